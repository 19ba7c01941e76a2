package model

import (
	"fmt"
	"slices"

	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
)

// rules spells out the settings that one pair's verdict depends on.
type rules string

func rulesFor(app project.App, pair result.Pair) rules { return rulesByPair(app)(&pair) }

// rulesByPair is rulesFor for many pairs.
func rulesByPair(app project.App) func(*result.Pair) rules {
	app = app.WithDefaults()
	shared := fmt.Sprintf("%s %d %d %s %q %q %q %q", app.Algorithm, app.Seed, app.Budget, app.Tolerance, app.Oracles, app.Attributes, app.IgnoreText, app.AllOracles())
	shared += fmt.Sprint(app.LayoutSlack, app.CrossBrowser.Slack)
	zones := slices.Concat(app.Exclude, app.Include)
	spelled := make([]string, len(zones))
	for i, z := range zones {
		spelled[i] = fmt.Sprintf(" %t %v %q %t", i < len(app.Exclude), z.Rect, z.Selector, z.Layout)
	}
	return func(pair *result.Pair) rules {
		all := shared + fmt.Sprint(run.ForPair(app, *pair).Oracles)
		for i, z := range zones {
			if z.AppliesTo(pair.Name, widthOf(*pair)) {
				all += spelled[i]
			}
		}
		return rules(all)
	}
}

// widthOf is the width by which zones are scoped: the viewport's, or a file's own.
func widthOf(pair result.Pair) int {
	if pair.Viewport[0] > 0 {
		return pair.Viewport[0]
	}
	return pair.Production.Size[0]
}

// judgedBy is app with the settings that need no new capture taken from another.
func judgedBy(app, other project.App) project.App {
	app.Algorithm, app.Seed, app.Budget, app.Tolerance = other.Algorithm, other.Seed, other.Budget, other.Tolerance
	app.Attributes, app.IgnoreText = other.Attributes, other.IgnoreText
	app.LayoutSlack, app.CrossBrowser.Slack = other.LayoutSlack, other.CrossBrowser.Slack
	app.Oracles, app.Exclude, app.Include = other.Oracles, other.Exclude, other.Include
	return app
}

func (r *Review) stale(pair result.Pair) bool {
	return r.judged[pair.Key] != rulesFor(r.doc.App(), pair)
}

// Behind counts the pairs whose verdict does not yet follow the latest settings.
func (r *Review) Behind() int {
	if spelled := fmt.Sprint(judgedBy(project.App{CustomOracles: r.doc.App().CustomOracles}, r.doc.App())); r.behind == nil || spelled != r.behindFor {
		r.behind, r.behindFor = map[string]bool{}, spelled
		rulesOf := rulesByPair(r.doc.App())
		for i := range r.pairs() {
			if pair := &r.run.Pairs[i]; r.judged[pair.Key] != rulesOf(pair) {
				r.behind[pair.Key] = true
			}
		}
	}
	return len(r.behind)
}

// Outdated reports whether the settings have changed in a way that only new
// captures can follow.
func (r *Review) Outdated() bool {
	forCapture := func(app project.App) project.App {
		app, _ = judgedBy(app.WithDefaults(), project.App{}).ConcealedBut(r.captured.Types)
		app.Replay.Rate = 0
		// A run folder does not record the sign-in.
		app.OutputPath, app.Auth, app.Login, app.Timeout = "", project.SideAuth{}, nil, 0
		if r.Usage() != nil {
			app.Pages, app.Links = nil, "" // keeping the tests changes neither
		}
		return rebased(app, r.doc.dir(), "")
	}
	return r.run != nil && r.jobs.Current() == nil && !forCapture(r.captured).Equal(forCapture(r.doc.App()))
}
