package run_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/store"
	"pagepair/core/zone"
)

func canonical(address string) string { return "<link rel=canonical href='" + address + "'>" }

// blog has a post whose title staging has changed, and two ways to reply to it. edit may replace a page.
func blog(t *testing.T, edit func(staging bool, name, page string) string) run.Options {
	_, o := fakeProject(t, func(staging bool, name string) string {
		page := "<a href=/post>Post</a>"
		if strings.HasPrefix(name, "/post") {
			page = canonical("http://production.test/post") + "<h1>" + either(staging, "Roast", "Toast") + "</h1>" + linksTo("/post?replytocom=%d", 1, 2) + either(name == "/post", "<p>Reply to Ann", "<p>Comment")
		}
		if edit != nil {
			page = edit(staging, name, page)
		}
		return page
	})
	return o
}

func copies(pairs ...result.Pair) (lines []string) {
	for _, pair := range pairs {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(pair.Name, " ", pair.Status, " ", pair.CopyOf)))
	}
	return lines
}

func TestCopiesOfACanonicalPageAreLeftOutAlikeInEveryWayOfRunning(t *testing.T) {
	want := []string{"/ same", "/post different", "/post?replytocom=1 skipped /post", "/post?replytocom=2 skipped /post"}
	o := blog(t, nil)
	whole := mustRun(t, o)
	expect(t, copies(whole.Pairs...), want...)
	expectStarts(t, whole.Pairs[2].Warnings, "left out as a copy of /post")
	again, err := run.Recapture(t.Context(), o, whole.Pairs[2])
	if expect(t, copies(again, rejudge(t, o.Out, whole.Pairs[3], o.App)), want[2:]...); err != nil {
		t.Error(err)
	}

	var folders []string
	for index := range 3 {
		shard := o
		shard.Shard, shard.Out = run.Shard{Index: index + 1, Count: 3}, filepath.Join(o.Dir, fmt.Sprint("shard", index))
		mustRun(t, shard)
		folders = append(folders, shard.Out)
	}
	merged, err := store.Merge(t.Context(), folders, filepath.Join(o.Dir, "merged"), nil)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, copies(merged.Pairs...), want...)

	o.App.Baseline = "baseline"
	mustUpdate(t, o)
	expect(t, copies(mustRun(t, o).Pairs...), want...)
	o.Only = []string{"/post*"}
	expect(t, copies(mustRun(t, o).Pairs...), want[1:]...)
}

func TestACopyHasTheZonesOfItsCanonicalPage(t *testing.T) {
	o := blog(t, nil)
	o.App.Exclude = []zone.Zone{{Selector: "h1", Paths: []string{"/post"}}}
	expect(t, copies(mustRun(t, o).Pairs[1:3]...), "/post same", "/post?replytocom=1 skipped /post")
}

func TestReplyingToACommentThatStagingLacksIsStillACopy(t *testing.T) {
	o := blog(t, func(staging bool, name, page string) string {
		if page = either(staging, page, strings.Replace(page, linksTo("/post?replytocom=%d", 2, 2), "", 1)); staging && strings.Contains(name, "?") {
			page = strings.Replace(page, "Ann", "Anonymous", 1)
		}
		return page
	})
	expect(t, copies(mustRun(t, o).Pairs[1:]...), "/post different", "/post?replytocom=1 different", "/post?replytocom=2 skipped /post")
}

func TestAPageThatDoesNotBearOutItsCanonicalAddressIsCompared(t *testing.T) {
	const first = "/post?replytocom=1"
	on := func(page string, edit func(staging bool, source string) string) func(bool, string, string) string {
		return func(staging bool, name, source string) string {
			return either(name == page, source, edit(staging, source))
		}
	}
	naming := func(source, address string) string {
		return strings.Replace(source, "http://production.test/post", address, 1)
	}
	for name, c := range map[string]struct {
		edit    func(staging bool, name, page string) string
		options func(*run.Options)
	}{
		"a fault of its own": {edit: on(first, func(staging bool, s string) string {
			return s + "<p style=color:" + either(staging, "red", "blue") + ">Ann"
		})},
		"other items":            {edit: on(first, func(_ bool, s string) string { return s + "<p>Seven more words about yet another bean" })},
		"the home page":          {edit: on(first, func(_ bool, s string) string { return naming(s, "/") })},
		"another site":           {edit: on(first, func(_ bool, s string) string { return naming(s, "http://other.test/post") })},
		"a page nothing shows":   {edit: on(first, func(_ bool, s string) string { return naming(s, "/post?all") })},
		"one side only":          {edit: on(first, func(staging bool, s string) string { return either(staging, s, naming(s, first)) })},
		"two addresses":          {edit: on(first, func(_ bool, s string) string { return canonical("/") + s })},
		"each names the other":   {edit: on("/post", func(_ bool, s string) string { return naming(s, first) })},
		"the canonical one dies": {edit: on("/post", func(staging bool, s string) string { return either(staging, s, "500") })},
		"it is listed": {options: func(o *run.Options) {
			o.App.Pages, o.App.Links = []project.Page{{Path: "/post"}, {Path: first}}, project.FollowLinks
		}},
		"only it is wanted": {options: func(o *run.Options) { o.Only = []string{"/post?replytocom=*"} }},
	} {
		t.Run(name, func(t *testing.T) {
			o := blog(t, c.edit)
			if c.options != nil {
				c.options(&o)
			}
			if got := copies(mustRun(t, o).Pairs...); !slices.Contains(got, first+" different") {
				t.Errorf("got %q", got)
			}
		})
	}
}
