package run

import (
	"cmp"
	"maps"
	"slices"

	"pagepair/core/compare"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/zone"
)

// ForPair returns the settings that judge a pair: its page may have oracles of its own.
func ForPair(app project.App, pair result.Pair) project.App {
	for _, pg := range app.Pages {
		if len(pg.Oracles) == 0 || pg.Name != pair.Title || pair.Kind != result.Sites {
			continue
		}
		if name, err := crawl.Listed(pg.Path, basesOf(app)...); err == nil && name == pair.Name {
			app.Oracles = pg.Oracles
			break
		}
	}
	return app
}

// layoutSettings reports false if the layout oracle has nothing to say of the pair.
func layoutSettings(app project.App, pair result.Pair) (compare.LayoutSettings, bool) {
	s := compare.LayoutSettings{Slack: app.LayoutSlack, OtherData: true, Include: app.Include, Name: pair.Name, Width: pair.Viewport[0]}
	var kept []zone.Zone
	for _, z := range app.Exclude {
		if !z.Layout {
			s.Exclude = append(s.Exclude, z)
		} else if z.AppliesTo(s.Name, s.Width) {
			kept = append(kept, z)
		}
	}
	switch {
	case pair.Kind == result.Browsers:
		s.Slack, s.OtherData = cmp.Or(app.CrossBrowser.Slack, s.Slack), false
	case pair.Kind == result.Files || pair.Kind == result.Response:
		return s, false
	case !app.Decides(pair.Kind, result.Layout):
		s.Only = kept
		return s, len(kept) > 0
	}
	return s, true
}

// weighLayout replaces what the layout oracle said of a pair. It shares no list
// with the pair as it was, and leaves its status to record.
func weighLayout(pair *result.Pair, production, staging compare.Side, app project.App) (err error) {
	pair.Changes = slices.DeleteFunc(slices.Clone(pair.Changes), func(c result.Change) bool { return c.Oracle == result.Layout })
	pair.Oracles = maps.Clone(pair.Oracles)
	delete(pair.Oracles, result.Layout)
	s, wanted := layoutSettings(ForPair(app, *pair), *pair)
	if !wanted || !pixelsCount(*pair) {
		return nil
	}
	if staging.Elements == nil { // it looks just like production
		staging.Elements = production.Elements
	}
	changes, err := compare.Layout(production, staging, s)
	if pair.Oracles == nil {
		pair.Oracles = map[result.Oracle]result.Status{}
	}
	if pair.Oracles[result.Layout] = result.Same; len(changes) > 0 {
		pair.Oracles[result.Layout], pair.Changes = result.Different, append(pair.Changes, changes...)
	}
	return err
}
