package pages

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pagepair/core/crawl"
	"pagepair/core/result"
	"pagepair/core/source"
	"pagepair/core/verdict"
	"pagepair/core/visit"
)

// unvisitedKey is that of the pair which stands for all pages beyond a limit.
const unvisitedKey = "sites/more"

// gaps says which of the wanted pages pagepair's own limits left out. A max_pages
// that the project sets is the tester's choice, and only gets a warning.
func (w *Walk) gaps() (gaps []result.Gap) {
	wanted := func(names []string) []string {
		return slices.DeleteFunc(w.env.Secrets.Texts(slices.Clone(names)), func(name string) bool { return !w.env.Wants(name) })
	}
	if beyond := wanted(w.crawler.frontier.Beyond()); len(beyond) > 0 && w.env.Written.MaxPages > 0 {
		w.env.Progress.Warn(fmt.Sprintf("max_pages (%d) was reached and at least %d more were not compared; raise it, or add ignore-paths", w.env.App.MaxPages, len(beyond)))
	} else if len(beyond) > 0 {
		gaps = append(gaps, result.Gap{What: "max_pages", Why: fmt.Sprintf("the site has more than %d pages: at least %d more, such as %s, were not compared; set max_pages, or add ignore-paths",
			w.env.App.MaxPages, len(beyond), beyond[0])})
	}
	rows := map[string]bool{}
	for _, name := range wanted(w.crawler.frontier.Endless()) {
		where, _, _ := strings.Cut(name, "?")
		rows[where] = true
	}
	for _, where := range slices.Sorted(maps.Keys(rows)) {
		gaps = append(gaps, result.Gap{What: "queries " + where, Why: fmt.Sprintf("%s leads on from query to query, as a calendar does, and was followed for %d in a row only; accept that, or add it to ignore-paths", where, crawl.LongestChain)})
	}
	return gaps
}

// unvisited is the one pair for the pages beyond those limits, if there are any.
func (s *Sites) unvisited() []source.Visit {
	gaps := s.walk.gaps()
	if gaps == nil {
		return nil
	}
	return []source.Visit{source.One(unvisitedKey, "", func(context.Context) (result.Pair, error) {
		return verdict.Unvisited(result.Sites, unvisitedKey, "More pages", gaps), nil
	})}
}

// unreached has a pair for each page of the baseline that nothing led to. Those of
// other browsers and viewports are another run's, which may share the baseline.
func (s *Sites) unreached() (visits []source.Visit) {
	if s.baseline == nil || !s.walk.whole {
		return nil
	}
	views := map[string]visit.View{}
	for _, b := range s.v.Browsers {
		for _, viewport := range s.env.App.Viewports {
			views["sites/"+viewKey(b, viewport)] = visit.View{Browser: b, Viewport: viewport}
		}
	}
	frontier := s.walk.crawler.frontier
	for _, stored := range s.baseline.Pages() {
		parts := strings.SplitN(stored.Key, "/", 4) // sites, the browser, the viewport, the page
		view, ours := views[strings.Join(parts[:min(len(parts), 3)], "/")]
		var asked verdict.Asked
		switch {
		case !ours || s.walk.reached[stored.Key]:
			continue
		case crawl.Ignored(s.env.App.IgnorePaths, stored.Name):
			asked.Excused = "the baseline has this page, but ignore-paths leaves it out"
		case len(frontier.Beyond()) > 0 && s.env.Written.MaxPages > 0:
			asked.Excused = "the baseline has this page, but max_pages was reached first"
		case slices.Contains(frontier.Beyond(), stored.Name) || slices.Contains(frontier.Endless(), stored.Name):
			continue // it is one of the unvisited
		}
		view.Page.Name = stored.Name
		visits = append(visits, source.One(stored.Key, stored.Name, func(ctx context.Context) (result.Pair, error) {
			shots := [2]visit.Shot{s.v.Recall(s.baseline, stored.Key, view), {Arrival: verdict.Arrival{Fate: verdict.NotReached}}}
			pair := s.env.NewCaptured(s.v, result.Sites, stored.Key, view, nil)
			pair.Staging.URL = ""
			return s.env.CompareShots(ctx, s.v, pair, asked, shots)
		}))
	}
	return visits
}

// isUnreached reports whether staging was not asked for the pair's page.
func isUnreached(pair result.Pair) bool { return pair.Staging.URL == "" }
