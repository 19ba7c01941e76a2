package verdict_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pagepair/core/browser"
	"pagepair/core/picture"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/verdict"
	"pagepair/core/zone"
)

// screen is a white picture with a black square at x, if that is not 0.
func screen(t *testing.T, x int) verdict.Screen {
	t.Helper()
	img := image.NewNRGBA(image.Rect(0, 0, 100, 40))
	for i := range img.Pix {
		if column, row := i/4%100, i/400; i%4 == 3 || x == 0 || column < x || column >= x+8 || row < 8 || row >= 16 {
			img.Pix[i] = 0xff
		}
	}
	var file bytes.Buffer
	if err := picture.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return verdict.Screen{File: file.Bytes()}
}

func capturedPair(t *testing.T) (result.Pair, verdict.Evidence) {
	t.Helper()
	pair := result.NewPair(result.Sites, "key", "/")
	pair.Viewport, pair.Production.Ended, pair.Staging.Ended = [2]int{100, 40}, "/", "/welcome"
	return pair, verdict.Evidence{
		Screens: [2][]verdict.Screen{{screen(t, 0)}, {screen(t, 10)}},
		Sources: verdict.Sources{{Source: "<p>On 1 May", Type: "text/html"}, {Source: "<p>On 2 May", Type: "text/html"}},
	}
}

func said(pair result.Pair) string {
	words := []string{string(pair.Status)}
	for _, c := range pair.Changes {
		words = append(words, string(c.Oracle))
	}
	return strings.Join(words, " ")
}

func TestAVerdictFollowsFromTheRulesWhateverCameBefore(t *testing.T) {
	pair, evidence := capturedPair(t)
	text := []result.Oracle{result.Text}
	apps := map[string]project.App{
		"different path pixels": {},
		"different pixels":      {Oracles: []result.Oracle{result.Pixels}},
		"different path":        {Exclude: []zone.Zone{{Rect: image.Rect(0, 0, 30, 30)}}},
		"error path":            {Exclude: []zone.Zone{{Rect: image.Rect(0, 0, 100, 40)}}},
		"different text":        {Oracles: text},
		"same":                  {Oracles: text, IgnoreText: []string{`\d May`}},
		"error path pixels":     {CustomOracles: []browser.Pair{{Name: "own", Value: "cat"}}},
	}
	for _, first := range apps {
		before, err := verdict.Inspect(t.Context(), verdict.RulesFor(first, &pair), pair, evidence)
		if err != nil {
			t.Fatal(err)
		}
		for want, app := range apps {
			rules := verdict.RulesFor(app, &pair)
			judged := verdict.Judge(t.Context(), rules, before.Pair, evidence)
			inspected, err := before.Again(t.Context(), rules)
			if err != nil || said(judged) != want || said(inspected.Pair) != want || !cmp.Equal(judged.Oracles, inspected.Pair.Oracles) {
				t.Errorf("after %q: judged %q and inspected %q (%v), want %q", said(before.Pair), said(judged), said(inspected.Pair), err, want)
			}
		}
	}
}

func TestAnUnreadablePairNeverPasses(t *testing.T) {
	pair, evidence := capturedPair(t)
	evidence.Screens[1][0].File = []byte("cut off")
	rules := verdict.RulesFor(project.App{}, &pair)
	pair = verdict.Judge(t.Context(), rules, pair, evidence)
	again := verdict.Judge(t.Context(), rules, verdict.Unreadable(pair, errors.New("it is gone")), verdict.Evidence{})
	if pair.Status != result.Error || again.Error != "it is gone" {
		t.Errorf("got %s, and then %s: %s", pair.Status, again.Status, again.Error)
	}
}

// A new setting has to be sorted here, so that the window cannot miss it.
func TestEverySettingIsARuleOrNeedsACapture(t *testing.T) {
	needCapture := strings.Fields("URL StagingURL Files Baseline Pages Sitemap Links MaxPages IgnorePaths Viewports Browsers Locale TimeZone Timeout Hide Block Auth Login Roles Prepare Reads Sample Moved CustomOracles Writes Replay Explore OutputPath")
	all := project.App{
		Algorithm: "random", Seed: 2, Budget: 3, Tolerance: "exact", Oracles: []result.Oracle{result.Text}, LayoutSlack: 4, CrossBrowser: project.CrossBrowser{Slack: 5},
		Exclude: []zone.Zone{{Selector: "a"}}, Include: []zone.Zone{{Selector: "b"}}, Attributes: []string{"c"}, IgnoreText: []string{"d"}, Content: zone.IgnoreContent,
	}
	keys := func(app project.App) string {
		return fmt.Sprint(verdict.RulesFor(app, &result.Pair{Kind: result.Sites}).Key(), verdict.RulesFor(app, &result.Pair{Kind: result.Browsers}).Key())
	}
	for field, value := range reflect.ValueOf(all).Fields() {
		var one project.App
		reflect.ValueOf(&one).Elem().FieldByIndex(field.Index).Set(value)
		if isRule := keys(verdict.WithRules(project.App{}, one)) != keys(project.App{}); isRule == slices.Contains(needCapture, field.Name) {
			t.Errorf("%s changes the rules: %t", field.Name, isRule)
		}
	}
}

func TestAnotherPagesZoneLeavesTheRulesAsTheyAre(t *testing.T) {
	pair := &result.Pair{Kind: result.Sites, Name: "/cart"}
	one := project.App{Exclude: []zone.Zone{{Selector: ".ad", Paths: []string{"/cart"}}}}
	two := project.App{Exclude: []zone.Zone{{Selector: ".clock", Paths: []string{"/"}}, {Selector: ".ad", Name: "Advert", Paths: []string{"/c*"}}}}
	if a, b := verdict.RulesFor(one, pair).Key(), verdict.RulesFor(two, pair).Key(); a != b {
		t.Errorf("%s\n%s", a, b)
	}
}

func TestARunOfWhichNothingWasLookedAtIsAnError(t *testing.T) {
	open := verdict.Unvisited(result.Sites, "more", "More", []result.Gap{{What: "limit", Why: "too many"}})
	accepted, same, skipped := open, result.Pair{}, result.Pair{Skipped: "held back"}
	accepted.Changes = []result.Change{{Approved: true}}
	for i, c := range []struct {
		run  result.Run
		want result.Status
	}{
		{result.Run{Finished: true, Pairs: []result.Pair{same, skipped}}, result.Same},
		{result.Run{Finished: true, Pairs: []result.Pair{same, open}}, result.Different},
		{result.Run{Finished: true, Pairs: []result.Pair{same, accepted}}, result.Approved},
		{result.Run{Finished: true, Pairs: []result.Pair{skipped, accepted}}, result.Error},
		{result.Run{Finished: true, Pairs: []result.Pair{open, {Error: "refused"}}}, result.Error},
		{result.Run{Finished: true}, result.Error},
		{result.Run{Finished: true, Shard: &result.Shard{}}, result.Same},
		{result.Run{Pairs: []result.Pair{same}}, result.Error},
	} {
		for i := range c.run.Pairs {
			verdict.Settle(&c.run.Pairs[i])
		}
		if verdict.Conclude(&c.run, verdict.Settle); c.run.Status != c.want {
			t.Errorf("run %d is %s, want %s", i, c.run.Status, c.want)
		}
	}
}
