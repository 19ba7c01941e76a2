package run_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"pagepair/core/browser"
	"pagepair/core/browser/fake"
	"pagepair/core/project"
	"pagepair/core/run"
)

// heard lists the requests of a run whose visits come one after the other.
func heard(t *testing.T, o run.Options) (requests []browser.Request) {
	t.Helper()
	o.Browsers.(*fake.Launcher).Hear = func(r browser.Request) { requests = append(requests, r) }
	defer func() { o.Browsers.(*fake.Launcher).Hear = nil }()
	mustRun(t, o)
	return requests
}

func TestBothSidesAreToldTheSame(t *testing.T) {
	_, o := fakeProject(t, func(bool, string) string { return "<p>Home" })
	o.App.Pages, o.App.Seed = []project.Page{{Path: "/"}}, 7
	both := heard(t, o)
	a, b := both[0], both[1]
	if a.Clock.IsZero() || a.Clock != b.Clock || a.Seed != 7 || b.Seed != 7 || !slices.Equal(a.Aliases, b.Aliases) {
		t.Errorf("production got %+v, and staging %+v", a, b)
	}
	if want := (browser.Pair{Name: b.Site.Origin.Host, Value: a.Site.Origin.Host}); !slices.Contains(b.Aliases, want) {
		t.Errorf("got the aliases %v, want %v among them", b.Aliases, want)
	}
}

// editBaseline replaces what a pattern matches in the baseline's index, and returns the new text.
func editBaseline(t *testing.T, o run.Options, pattern, replacement string) string {
	t.Helper()
	file := filepath.Join(o.Dir, "baseline", "baseline.json")
	text, err := os.ReadFile(file)
	if err == nil {
		text = regexp.MustCompile(pattern).ReplaceAll(text, []byte(replacement))
		err = os.WriteFile(file, text, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestABaselineKeepsItsClockAndSeed(t *testing.T) {
	site, o := shopWithBaseline(t, func(a *project.App) { a.Sitemap, a.Pages, a.Seed = "", []project.Page{{Path: "/"}}, 7 })
	stored := editBaseline(t, o, `"clock": "[^"]+"`, `"clock": "2020-02-02T00:00:00Z"`)
	later := o
	later.App.Seed = 8
	if r := heard(t, later)[0]; r.Clock != time.Date(2020, 2, 2, 0, 0, 0, 0, time.UTC) || r.Seed != 7 {
		t.Errorf("the page was told %v and %d", r.Clock, r.Seed)
	}
	if mustUpdate(t, o); editBaseline(t, o, `^`, "") != stored {
		t.Error("storing an unchanged page has changed the baseline")
	}
	site["/"] = "<p>Today"
	if mustUpdate(t, o); heard(t, o)[0].Clock.Year() == 2020 {
		t.Error("a page that was stored anew has kept its old clock")
	}
}

func TestABaselineOfAnOlderRecipeIsComparedByItsOneScreen(t *testing.T) {
	site, o := shopWithBaseline(t, func(*project.App) {})
	editBaseline(t, o, `"recipe": \d+`, `"recipe": 0`)
	const later = `<template title=More data-kind=%s data-element=p data-box="0 0 64 8"><p>Rest</template>`
	site["/"] += "</p>" + fmt.Sprintf(later, "covered")
	site["/cart"] += "</p>" + fmt.Sprintf(later, "scripted")
	r := mustRun(t, o)
	expect(t, statuses(r), "/ same", "/cart different")
	expectStarts(t, r.Pairs[0].Warnings, "Current: an older pagepair stored only one picture")
	expectStarts(t, failing(r), "unseen an older pagepair stored only one picture")
}
