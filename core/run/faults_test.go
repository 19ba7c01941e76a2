package run_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/run"
	"pagepair/core/store"
)

const shop = "<p>About us</p>"

// faulty is a project of one page, whose captures have the given traffic.
func faulty(t *testing.T, pages [2]string, traffic [2]browser.Traffic) run.Options {
	sites, o := fakeProject(t, func(staging bool, _ string) string { return either(staging, pages[0], pages[1]) })
	sites.Amend = func(c *browser.Capture) {
		c.Traffic = traffic[0]
		if strings.Contains(c.URL, "staging") {
			c.Traffic = traffic[1]
		}
		c.Traffic.Lost = slices.Clone(c.Traffic.Lost)
		for i, l := range c.Traffic.Lost {
			if path, own := strings.CutPrefix(l.URL, "/"); own {
				c.Traffic.Lost[i].URL = c.URL + path
			}
		}
	}
	o.App.Pages = []project.Page{{Path: "/"}}
	return o
}

func TestALostFileIsNamedAndIsNoChange(t *testing.T) {
	lost := func(kind, address string, status int) browser.Traffic {
		return browser.Traffic{Lost: []browser.Loss{{Kind: kind, URL: address, Status: status}}}
	}
	offline := func(kind string) browser.Traffic {
		return browser.Traffic{Lost: []browser.Loss{{Kind: kind, URL: "https://cdn.example/a", Unreachable: true}}}
	}
	none, sheet, throttled := browser.Traffic{}, lost("style sheet", "/a.css", 503), lost("image", "/a.png", 429)
	report := browser.Traffic{Lost: []browser.Loss{{Kind: "request", URL: "https://cdn.example/log", Write: "POST", Status: 429}}}
	for name, c := range map[string]struct {
		production, staging browser.Traffic
		want                []string
	}{
		"on one side":             {none, sheet, []string{"/ error: on staging, the style sheet /a.css was lost: its server answered 503"}},
		"on both":                 {sheet, sheet, []string{"unseen the style sheet /a.css was lost"}},
		"throttled on both":       {throttled, throttled, []string{"/ error: on both sides, the image /a.png was lost: its server answered 429"}},
		"a stranger's":            {lost("font", "https://cdn.example/a.woff", 0), none, []string{"/ error: on production, the font cdn.example/a.woff was lost: its server dropped"}},
		"offline":                 {offline("style sheet"), offline("style sheet"), nil},
		"a new tracker, offline":  {none, offline("script"), nil},
		"a stranger that was up":  {browser.Traffic{Reached: []string{"cdn.example"}}, offline("script"), []string{"/ error: on staging, the script cdn.example/a was lost"}},
		"a report is turned down": {report, report, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r, _ := run.Run(t.Context(), faulty(t, [2]string{shop, shop}, [2]browser.Traffic{c.production, c.staging}))
			if expectStarts(t, failing(r), c.want...); len(r.Pairs) != 1 {
				t.Error(r.Error)
			}
		})
	}
}

func TestWhatIsNoPageIsAnErrorAndNoBaseline(t *testing.T) {
	for name, c := range map[string]struct {
		production, staging string
		traffic             browser.Traffic
		want, refusal       string
	}{
		"429":        {"429", shop, browser.Traffic{}, "production answered 429", "it answered 429"},
		"blank":      {"<title>Shop</title>", "<title>Shop</title>", browser.Traffic{}, "both sides are blank", "it is blank"},
		"header":     {shop, shop, browser.Traffic{BotHeader: "cf-mitigated"}, "production showed a bot check (by its header cf-mitigated)", "bot check"},
		"title":      {"<title>Just a moment...</title><p>Wait", "<title>Just a moment...</title><p>Wait", browser.Traffic{}, "both sides showed a bot check", "bot check"},
		"words":      {"<h1>Please confirm that you are human</h1>", shop, browser.Traffic{}, "production showed a bot check", "bot check"},
		"widget":     {"<div class=h-captcha></div>", shop, browser.Traffic{}, "production showed a bot check", "bot check"},
		"lost sheet": {shop, shop, browser.Traffic{Lost: []browser.Loss{{Kind: "style sheet", URL: "/a.css"}}}, "on production, the style sheet", "/a.css was lost"},
	} {
		t.Run(name, func(t *testing.T) {
			o := faulty(t, [2]string{c.production, c.staging}, [2]browser.Traffic{c.traffic})
			r, _ := run.Run(t.Context(), o)
			expectStarts(t, failing(r), "/ error: "+c.want)
			o.App.Baseline = "baseline"
			if update, err := run.UpdateBaseline(t.Context(), o); !strings.Contains(fmt.Sprint(update, err), c.refusal) {
				t.Errorf("storing gave %+v and %v, want %q", update, err, c.refusal)
			}
		})
	}
}

func TestAPageAboutCaptchasIsAPage(t *testing.T) {
	for _, page := range []string{
		"<title>Are you a robot?</title><article>Verify you are human, they say.</article>",
		"<title>Just a moment</title><h1>Verify you are human</h1><p>" + strings.Repeat("That is what a captcha asks. ", 30),
		"<title>Why sites say Just a moment</title><p>They ask you to verify you are human.",
		"<h1>Contact</h1><textarea></textarea><p>Confirm that you are human</p><div class=g-recaptcha></div>",
		"<div style='background:teal'></div>",
	} {
		r, err := run.Run(t.Context(), faulty(t, [2]string{page, page}, [2]browser.Traffic{}))
		if err != nil || r.Count().Same != 1 {
			t.Errorf("%.50s: got %q and %v", page, failing(r), err)
		}
	}
}

func TestARunListsItsThirdParties(t *testing.T) {
	o := faulty(t, [2]string{shop, shop}, [2]browser.Traffic{{Hosts: []string{"stats.example"}}, {Hosts: []string{"ads.example", "production.test", "stats.example"}}})
	o.Shard = run.Shard{Index: 1, Count: 1}
	if _, err := run.Run(t.Context(), o); err != nil {
		t.Fatal(err)
	}
	if r, err := store.Merge(t.Context(), []string{o.Out}, o.Out+"-merged", nil); err != nil || !slices.Equal(r.ThirdParties, []string{"ads.example", "stats.example"}) {
		t.Errorf("got %+v and %v", r, err)
	}
	o.App.Block = []string{"ads.example", "Staging.test"}
	if problems := o.App.Check(); len(problems) != 1 || problems[0].Key != "block.1" || !strings.Contains(problems[0].Message, "staging itself") {
		t.Errorf("blocking a side gave %v", problems)
	}
}
