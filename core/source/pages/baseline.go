package pages

import (
	"context"
	"errors"
	"slices"
	"sync"

	"pagepair/core/action"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/source"
	"pagepair/core/store"
	"pagepair/core/verdict"
	"pagepair/core/visit"
)

// BaselineUpdate says what an update did, by page name.
type BaselineUpdate struct {
	Dir      string   `json:"dir"`
	Stored   []string `json:"stored"`
	Removed  []string `json:"removed"`
	Warnings []string `json:"warnings"`
	// Failed pages keep what the baseline held for them.
	Failed []BaselineFailure `json:"failed"`
}

// BaselineFailure is a page that could not be stored.
type BaselineFailure struct {
	Name  string `json:"name"`
	Error string `json:"error"`
}

// Storing is the source that captures production, or the project's only site, for its baseline.
type Storing struct {
	*Walk
	baseline *store.Baseline

	mu    sync.Mutex
	fresh map[string]store.BaselinePage // by key
}

// OpenStoring waits for the baseline's other writer, if it has one, and signs in.
func OpenStoring(ctx context.Context, env *source.Env) (*Storing, error) {
	if env.App.Baseline == "" {
		return nil, errors.New("the project names no baseline; add a folder for it, such as baseline: pagepair-baseline")
	}
	dir := project.Resolve(env.Dir, env.App.Baseline)
	baseline, err := store.HoldBaseline(ctx, dir, func() {
		env.Progress.Alert("Waiting for another update", "another pagepair is updating "+dir+"; waiting for it to end")
	})
	if err != nil {
		return nil, err
	}
	v, err := visit.Open(ctx, &env.Options, result.Production)
	if err != nil {
		baseline.Close()
		return nil, err
	}
	s := &Storing{baseline: baseline, fresh: map[string]store.BaselinePage{}}
	s.Walk = NewWalk(env, v, s.store)
	return s, nil
}

// Close leaves the baseline as it was, unless Commit came first.
func (s *Storing) Close() {
	s.Walk.Close()
	s.baseline.Close()
}

// store gives a pair that only says whether the page failed.
func (s *Storing) store(ctx context.Context, t Task) (result.Pair, Links, error) {
	t.View.Chance = s.v.ChanceOf(t.View)
	shot := t.shots.shoot(ctx, s.v, s.v.Sites[0], t.View)
	pair, links := result.NewPair(result.Sites, t.Key, t.Name), Links{Production: shot.Links}
	usable, err := verdict.Usable(t.Asked(), shot.Arrival)
	if err != nil {
		verdict.Fail(&pair, err.Error())
	}
	if !usable || t.View.LinksOnly || ctx.Err() != nil {
		return pair, links, nil
	}
	stored := store.BaselinePage{Key: t.Key, Name: t.Name, BrowserVersion: t.View.Browser.Version(), System: store.System, Arrived: shot.Arrival.Arrived, Recipe: store.Recipe}
	for _, l := range shot.PlacedLinks() {
		if l.Sign.Kind == action.Page && s.env.Secrets.Text(l.Name) == l.Name {
			if stored.Links = append(stored.Links, l.Name); l.Place == visit.InList {
				stored.InLists = append(stored.InLists, l.Name)
			}
		}
	}
	stored.Browser = t.View.Browser.Name
	shot.Describe(&stored.Side)
	err = store.SaveCapture(s.baseline, t.Name, shot.Capture, &stored.Side)
	stored.Clock, stored.Seed = t.View.Chance.Clock, t.View.Chance.Seed
	if old, ok := s.baseline.Page(t.Key); ok && len(t.Page.stages) < 2 && !old.Clock.IsZero() && slices.Equal(old.AllScreens(), stored.AllScreens()) {
		stored.Clock = old.Clock // the time does not show
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fresh[t.Key] = stored
	return pair, links, err
}

// Commit stores the pages of a walk that has ended, given its pairs. If Only left
// none out, it also drops those that the site no longer has. A page that failed keeps its old capture.
func (s *Storing) Commit(pairs []result.Pair) (*BaselineUpdate, error) {
	update := &BaselineUpdate{Dir: s.baseline.Dir(), Stored: []string{}, Removed: []string{}, Failed: []BaselineFailure{}, Warnings: []string{}}
	for _, gap := range s.gaps() {
		s.env.Progress.Warn(gap.Why)
	}
	var put []store.BaselinePage
	visited, failed := map[string]bool{}, map[string]bool{}
	for _, pair := range pairs {
		visited[pair.Key], failed[pair.Key] = true, pair.Error != ""
		if page, ok := s.fresh[pair.Key]; ok {
			put, update.Stored = append(put, page), append(update.Stored, pair.Name)
			for _, warning := range page.Warnings {
				update.Warnings = append(update.Warnings, pair.Name+": "+warning)
			}
			for _, gap := range page.Gaps {
				update.Warnings = append(update.Warnings, pair.Name+": "+gap.Why)
			}
		} else if pair.Error != "" {
			update.Failed = append(update.Failed, BaselineFailure{pair.Name, pair.Error})
		}
	}
	// After a failure the crawl may have missed pages that still exist.
	complete := len(s.env.Only) == 0 && len(update.Failed) == 0
	var drop []string
	for _, old := range s.baseline.Pages() {
		if _, stored := s.fresh[old.Key]; !stored && !failed[old.Key] && (visited[old.Key] || complete) {
			drop, update.Removed = append(drop, old.Key), append(update.Removed, old.Name)
		}
	}
	update.Stored, update.Removed, update.Failed = slices.Compact(update.Stored), slices.Compact(update.Removed), slices.Compact(update.Failed)
	return update, s.baseline.Commit(put, drop)
}
