package pages

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/source"
	"pagepair/core/source/unsteady"
	"pagepair/core/store"
	"pagepair/core/verdict"
	"pagepair/core/visit"
	"pagepair/core/zone"
)

// Sites is the source that compares each page on staging with what stands as production.
type Sites struct {
	env      *source.Env
	v        *visit.Visitor
	walk     *Walk
	baseline *store.Baseline // nil if production is a site
	ended    bool
	gists    gists
	watch    *unsteady.Watch
	// recapturing is set if a tester asked for one pair, and so has time for further looks.
	recapturing bool
}

// Open starts the browsers and signs in.
func Open(ctx context.Context, env *source.Env) (s *Sites, err error) {
	s = &Sites{env: env}
	if env.App.Baseline != "" {
		if s.baseline, err = store.OpenBaseline(project.Resolve(env.Dir, env.App.Baseline)); err != nil {
			return nil, err
		}
		if len(s.baseline.Pages()) == 0 {
			return nil, fmt.Errorf("the baseline %s holds no pages yet; store them with the baseline command first", s.baseline.Dir())
		}
	}
	if s.v, err = env.OpenSites(ctx); err != nil {
		return nil, err
	}
	s.walk = NewWalk(env, s.v, s.compare)
	s.walk.reference, s.watch = s.v.Reference(), unsteady.NewWatch(env, s.v)
	// A shard must load the other shards' pages to know their links, which is worth it only where a verdict rests on them.
	s.walk.listens = env.App.Sitemap != "" && len(env.Only) == 0 && (!env.Sharded || env.App.Content == zone.IgnoreContent)
	return s, nil
}

// Close ends the browsers.
func (s *Sites) Close() { s.walk.Close() }

// Next ends with what the walk did not reach.
func (s *Sites) Next(ctx context.Context) ([]source.Visit, error) {
	visits, err := s.walk.Next(ctx)
	if err != nil || len(visits) > 0 || s.ended {
		return visits, err
	}
	s.ended = true
	return append(s.unreached(), s.unvisited()...), nil
}

// Complete records how the sides link to the pair's page.
func (s *Sites) Complete(pair result.Pair) (result.Pair, bool) {
	return verdict.Linked(s.env.Rules.For(&pair), pair, s.walk.linking.linkedFrom(pair.Name), s.walk.linking.listedOn(pair.Name))
}

// Recapture compares one pair again.
func (s *Sites) Recapture(ctx context.Context, pair result.Pair) (result.Pair, error) {
	if pair.Key == unvisitedKey {
		return pair, errors.New("only a whole run can tell which pages it leaves out; capture all pages again")
	}
	if pair.Key == verdict.AdvertsKey {
		return pair, errors.New("only a whole run can tell whether the adverts are gone; capture all pages again")
	}
	pages, err := Listed(s.env, s.v)
	if err != nil || pair.HeldBack != nil && !s.v.Lists(pair.HeldBack.Name) {
		return pair, err // its link, which told what it is, is not at hand
	}
	if s.baseline != nil && isUnreached(pair) && pair.Template == "" {
		return pair, errors.New("only a whole run can tell whether anything leads to this page; capture all pages again")
	}
	linked := found(s.v.LinksTo([]string{pair.Name})[0])
	linked.Found = pair.Name != "/"
	if s.recapturing = true; pair.CopyOf != "" {
		s.walk.count(append(slices.Clone(pages), found(s.v.LinksTo([]string{pair.CopyOf})[0]))...)
	}
	for _, page := range append(pages, linked) {
		tasks := s.walk.tasks(page)
		if i := slices.IndexFunc(tasks, func(t Task) bool { return t.Key == pair.Key }); i >= 0 {
			fresh, _, err := s.compare(ctx, tasks[i])
			fresh, _ = verdict.Linked(s.env.Rules.For(&fresh), fresh, pair.LinkedFrom, [2]bool{pair.Production.Listed, pair.Staging.Listed})
			return fresh, err
		}
	}
	return pair, fmt.Errorf("the project no longer has %s with these steps, this browser and this window size; capture all pages again", pair.Name)
}

// compare returns an error only if the run folder cannot be written.
func (s *Sites) compare(ctx context.Context, t Task) (pair result.Pair, links Links, err error) {
	var awaited *promise
	if !t.View.LinksOnly {
		if p, mine := s.gists.claim(t.Key); mine {
			awaited = p
		}
	}
	pair, shots, err := s.judge(ctx, t)
	links = linksOf(t, shots)
	own := gistOf(&pair, shots, s.v.Bases)
	if awaited != nil {
		awaited.keep(own)
	}
	if err != nil || t.View.LinksOnly || ctx.Err() != nil {
		return pair, links, err
	}
	if err = s.leaveOutCopy(ctx, t, &pair, own); err == nil {
		s.watch.Mark(ctx, &pair, s.viewOf(t), shots, s.recapturing)
	}
	return pair, links, err
}

// linksOf places the links only where the sides differ in them, as a page that both link to is no list's alone.
func linksOf(t Task, shots [2]visit.Shot) Links {
	a, b := shots[0], shots[1]
	// A page that has always been in the folder that others have moved to keeps its name.
	for i, l := range b.Links {
		if l.Moved != "" && slices.ContainsFunc(a.Links, func(own visit.Link) bool { return own.Name == l.Moved }) {
			b.Links = slices.Clone(b.Links)
			b.Links[i].Name = l.Moved
		}
	}
	switch {
	case t.reference != nil:
		return Links{Staging: slices.Concat(a.Links, b.Links)}
	case slices.EqualFunc(a.Links, b.Links, func(x, y visit.Link) bool { return x.Name == y.Name }):
		return Links{a.Links, b.Links, verdict.OnlyOn(a.Arrival, b.Arrival)}
	}
	return Links{a.PlacedLinks(), b.PlacedLinks(), verdict.OnlyOn(a.Arrival, b.Arrival)}
}

// judge captures both sides and compares them. The pair is zero if the view is LinksOnly, or ctx has ended.
func (s *Sites) judge(ctx context.Context, t Task) (pair result.Pair, shots [2]visit.Shot, err error) {
	t.View = s.viewOf(t)
	t.View.Placing = !s.env.App.OneSite()
	switch {
	case t.reference != nil:
		view := t.View
		view.Browser = *t.reference
		shots[0] = t.shots.shoot(ctx, s.v, s.v.Staging(), view)
	case s.baseline != nil:
		shots[0] = s.v.Recall(s.baseline, t.Key, t.View)
	default:
		shots[0] = t.shots.shoot(ctx, s.v, s.v.Sites[0], t.View)
	}
	shots[1] = t.shots.shoot(ctx, s.v, s.v.Staging(), t.View)
	if t.View.LinksOnly || ctx.Err() != nil {
		return pair, shots, nil
	}
	pair = s.env.NewCaptured(s.v, result.Sites, t.Key, t.View, t.reference)
	pair.Title, pair.Item = t.Title, t.Page.Item
	stored := s.stored(t)
	older := t.reference == nil && stored.Key != "" && stored.Recipe < store.Recipe
	if older {
		shots[1] = withOneScreen(shots[1])
	}
	if pair, err = s.env.CompareShots(ctx, s.v, pair, t.Asked(), shots); older {
		noteOlderRecipe(&pair)
	}
	return pair, shots, err
}

// viewOf is a task's view, with the clock and seed of the baseline's page.
func (s *Sites) viewOf(t Task) visit.View {
	stored := s.stored(t)
	t.View.Chance = visit.Chance{Clock: stored.Clock, Seed: stored.Seed}
	return t.View
}

// stored is the baseline's page for a task's browser, or zero.
func (s *Sites) stored(t Task) (page store.BaselinePage) {
	if s.baseline != nil {
		page, _ = s.baseline.Page(t.Key)
	}
	return page
}
