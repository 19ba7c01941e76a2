package run_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"testing"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/store"
)

func keys(r *result.Run) (all []string) {
	for _, pair := range r.Pairs {
		all = append(all, fmt.Sprint(pair.Key, " ", pair.Status, " ", pair.LinkedFrom))
	}
	return all
}

// theatre has a page that only production links to, and one that staging links to only from there.
func theatre(staging bool, name string) string {
	return map[string]string{
		"/":      "<a href=/shows>Shows</a>" + either(staging, "<a href=/old>Old</a><a href=/hours>Hours</a>", ""),
		"/shows": either(staging, "", "<a href=/hours>Hours</a>"),
	}[name]
}

func TestAPairKnowsWhichSidesLinkToIt(t *testing.T) {
	_, o := fakeProject(t, theatre)
	expect(t, keys(mustRun(t, o)), "sites/chrome/1600x900/ different []", "sites/chrome/1600x900/shows different [production staging]",
		"sites/chrome/1600x900/old same [production]", "sites/chrome/1600x900/hours same [production staging]")
}

func TestShardsDealOutVisitsAndMergeIntoTheWholeRun(t *testing.T) {
	b, o := fakeProject(t, theatre)
	o.App.Browsers, o.App.CrossBrowser.Reference = []project.Browser{{Name: "chrome"}, {Name: "firefox"}}, "chrome"
	taken := countShots(b)
	whole := mustRun(t, o)
	if shots := taken("staging.test"); len(whole.Pairs) != 4*3 || shots != 4*2 {
		t.Errorf("%d pairs took %d shots of staging; want one for each page and browser", len(whole.Pairs), shots)
	}
	var folders []string
	for index, pairs := range []int{6, 3, 3} {
		o.Shard, o.Out = run.Shard{Index: index + 1, Count: 3}, filepath.Join(o.Dir, fmt.Sprint("shard", index))
		if got := len(mustRun(t, o).Pairs); got != pairs {
			t.Errorf("shard %d has %d pairs, want %d", index+1, got, pairs)
		}
		folders = append(folders, o.Out)
	}
	merged, err := store.Merge(t.Context(), folders, filepath.Join(o.Dir, "merged"), nil)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, append(keys(merged), string(merged.Status)), append(keys(whole), string(whole.Status))...)
}

func TestEachSideHasItsOwnEvidence(t *testing.T) {
	_, o := fakeProject(t, func(staging bool, _ string) string { return "<p class=" + either(staging, "old", "new") + ">Hello" })
	o.App.Oracles = []result.Oracle{result.Pixels, result.Layout}
	pair := mustRun(t, o).Pairs[0]
	if pair.Status != result.Same || pair.Production.Image != pair.Staging.Image || pair.Production.Elements == pair.Staging.Elements {
		t.Errorf("want one picture and two lists of elements: %+v", pair)
	}
}

func TestAChangeNamesItsScreen(t *testing.T) {
	_, o := fakeProject(t, func(staging bool, _ string) string {
		return "<p>Top</p><template title=Middle><p>" + either(staging, "Open", "Closed") + "</p></template>" + either(staging, "", "<template title=End><p>More</p></template>")
	})
	first := mustRun(t, o).Pairs[0]
	o.App.Baseline = "baseline"
	mustUpdate(t, o)
	stored := mustRun(t, o).Pairs[0]
	for _, pair := range []result.Pair{first, stored, rejudge(t, o.Out, stored, o.App)} {
		var got []string
		for _, c := range pair.Changes {
			got = append(got, fmt.Sprint(c.Screen, " ", c.Summary))
		}
		expectStarts(t, got, "1 Middle: p: text", "2 End is new on staging")
		if screens := pair.Staging.Screens; len(screens) != 3 || screens[0].Image != pair.Staging.Image || pair.FirstFailure.Screen != 1 {
			t.Errorf("staging is %+v, and first fails at %+v", pair.Staging, pair.FirstFailure)
		}
	}
}

func TestACancelledRunKeepsItsFinishedPairs(t *testing.T) {
	_, o := fakeProject(t, brokenAt("", linksTo("/page/%d", 1, 50)))
	ctx, cancel := context.WithCancel(t.Context())
	o.Jobs, o.Progress = 1, func(e run.Event) {
		if e.Done == 3 {
			cancel()
		}
	}
	if r, err := run.Run(ctx, o); !errors.Is(err, context.Canceled) || r.Finished || r.Status != result.Error || len(r.Pairs) != 3 {
		t.Errorf("got %q: %v", statuses(r), err)
	}
}

func TestOnePairIsCapturedAgain(t *testing.T) {
	price := "12"
	b, o := fakeProject(t, func(staging bool, _ string) string { return "<p id=go>" + either(staging, "10", price) })
	o.App.Pages = []project.Page{{Path: "/"}, {Path: "/cart", Steps: []browser.Step{click("#go")}}}
	before, taken := mustRun(t, o).Pairs[1], countShots(b)
	price = "10"
	after, err := run.Recapture(t.Context(), o, before)
	if err != nil || before.Status != result.Different || after.Status != result.Same || after.Key != before.Key || after.Item != before.Item {
		t.Errorf("before: %+v\nafter: %+v\n%v", before, after, err)
	}
	if all, cart := taken("staging.test"), taken("staging.test/cart"); all != 1 || cart != 1 {
		t.Errorf("took %d shots of staging, %d of them of the cart", all, cart)
	}
}
