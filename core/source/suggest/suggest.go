// Package suggest proposes zones: for the slots of adverts, and for what else changes by
// itself. It looks at each page of a site twice or more, or at the two sides of a stored run.
package suggest

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"pagepair/core/atomicfile"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/source"
	"pagepair/core/source/pages"
	"pagepair/core/source/unsteady"
	"pagepair/core/store"
	"pagepair/core/verdict"
	"pagepair/core/visit"
	"pagepair/core/zone"
)

// Suggestion is a zone for something that changes by itself.
type Suggestion struct {
	Zone   zone.Zone
	Reason string
	// Pages are those on which it was seen.
	Pages []string
	// Floats is set for an advert that later captures hide.
	Floats bool
	// Pictures show it once or, if it takes two to see the change, twice.
	Pictures []image.Image

	// shown is where to take the pictures from.
	shown []cutting
}

// betweenLooks lets a clock that shows seconds move on.
const betweenLooks = 1100 * time.Millisecond

// Source walks a project's pages, and compares each side with itself.
type Source struct {
	*pages.Walk
	env *source.Env
	v   *visit.Visitor
	// dir holds the looks, since a site may have thousands of pages.
	dir scratch
	// adverts are the zones for the slots that were found.
	adverts []zone.Zone

	mu        sync.Mutex
	sightings []*sighting
}

// A sighting is one page on one side, and what looking at it found.
type sighting struct {
	task        pages.Task
	site        *visit.Site
	looks       []result.Side
	suggestions []Suggestion
	err         error
}

// scratch is a folder of captures that goes when the work ends.
type scratch string

func (dir scratch) Put(_, ext string, data []byte) (string, error) {
	name := store.Digest(data) + ext
	return name, atomicfile.Write(filepath.Join(string(dir), name), data)
}

// Open starts the browsers and signs in on production, or the project's only site.
// With bothSides it takes every site that a run would.
func Open(ctx context.Context, env *source.Env, bothSides bool) (s *Source, err error) {
	s = &Source{env: env}
	if bothSides {
		s.v, err = env.OpenSites(ctx)
	} else {
		s.v, err = visit.Open(ctx, &env.Options, result.Production)
	}
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "pagepair-suggest-")
	if err != nil {
		s.v.Close()
		return nil, err
	}
	s.dir, s.Walk = scratch(dir), pages.NewWalk(env, s.v, s.lookTwice)
	return s, nil
}

// Close ends the browsers and leaves no file behind.
func (s *Source) Close() {
	s.Walk.Close()
	_ = os.RemoveAll(string(s.dir)) // it only takes room
}

func (s *Source) lookTwice(ctx context.Context, t pages.Task) (pair result.Pair, links pages.Links, _ error) {
	if t.View.Page.Writes != "" { // a look is no reason to send a flow's forms again and again
		t.View.Page.Writes = project.NoWrites
	}
	for _, site := range s.v.Sites {
		seen := &sighting{task: t, site: site}
		first := s.v.Shoot(ctx, site, t.View)
		if links.Production = append(links.Production, first.Links...); t.View.LinksOnly {
			continue
		}
		if s.keep(seen, first) {
			s.lookAgain(ctx, seen, betweenLooks)
		}
		s.mu.Lock()
		s.sightings = append(s.sightings, seen)
		s.mu.Unlock()
	}
	return result.NewPair(result.Sites, t.Key, t.Name), links, nil
}

// keep adds a look to a sighting, unless the page is skipped or failed.
func (s *Source) keep(seen *sighting, shot visit.Shot) (kept bool) {
	var look result.Side
	usable, err := verdict.Usable(seen.task.Asked(), shot.Arrival)
	if usable && err == nil {
		shot.Describe(&look)
		err = store.SaveCapture(s.dir, "", shot.Capture, &look)
	}
	if err != nil {
		seen.err = fmt.Errorf("%s: %w", seen.task.Name, err)
	} else if usable {
		seen.looks = append(seen.looks, look)
	}
	return usable && err == nil
}

func (s *Source) lookAgain(ctx context.Context, seen *sighting, after time.Duration) (kept bool) {
	select {
	case <-time.After(after):
	case <-ctx.Done():
		return false
	}
	return s.keep(seen, s.v.Shoot(ctx, seen.site, seen.task.View))
}

// each works on those sightings that have two looks and no error, several at once.
func (s *Source) each(sightings []*sighting, work func(*sighting)) {
	var group errgroup.Group
	group.SetLimit(s.env.Jobs)
	for _, seen := range sightings {
		if seen.err == nil && len(seen.looks) > 1 {
			group.Go(func() error { work(seen); return nil })
		}
	}
	_ = group.Wait() // a failure is its sighting's
}

// Suggestions is for a walk that has ended. Pages that could not be looked at are named in the error.
func (s *Source) Suggestions(ctx context.Context) (all []Suggestion, err error) {
	slices.SortStableFunc(s.sightings, func(a, b *sighting) int { return a.task.Place - b.task.Place })
	all = s.findAdverts(ctx)
	for _, advert := range all {
		s.adverts = append(s.adverts, advert.Zone)
	}
	s.each(s.sightings, func(seen *sighting) { seen.suggestions = s.differences(ctx, seen, seen.looks[1]) })
	s.recheck(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	for _, seen := range s.sightings {
		err = errors.Join(err, seen.err)
		for _, suggestion := range seen.suggestions {
			all = addSuggestion(all, suggestion)
		}
	}
	return illustrated(string(s.dir), all), err
}

// findAdverts looks twice more at some pages of a site that has adverts, since a slot may be filled only now and then.
func (s *Source) findAdverts(ctx context.Context) []Suggestion {
	const mostPages = 16
	find := func() []Suggestion {
		site := make([]storedPage, len(s.sightings))
		for n, seen := range s.sightings {
			site[n] = storedPage{seen.task.Name, seen.task.View.Viewport.Width, seen.looks}
		}
		return advertsIn(ctx, string(s.dir), site, s.env.App.Exclude)
	}
	if len(find()) == 0 {
		return nil
	}
	s.each(spread(s.sightings, mostPages), func(seen *sighting) {
		s.env.Progress.Doing("Looking again at " + seen.task.Name)
		if s.lookAgain(ctx, seen, 0) {
			s.lookAgain(ctx, seen, 0)
		}
	})
	return find()
}

// differences proposes a zone for each change between a sighting's first look and another.
func (s *Source) differences(ctx context.Context, seen *sighting, other result.Side) (suggestions []Suggestion) {
	t := seen.task
	pair := result.NewPair(result.Sites, t.Key, t.Name)
	pair.Viewport, pair.Production, pair.Staging = [2]int{t.View.Viewport.Width, t.View.Viewport.Height}, seen.looks[0], other
	var found []unsteady.Difference
	evidence, err := store.ReadEvidence(string(s.dir), &pair)
	if err == nil {
		found, err = unsteady.Between(ctx, s.env, pair, evidence, s.adverts)
	}
	if err != nil {
		seen.err = fmt.Errorf("%s: %w", t.Name, err)
		return nil
	}
	for _, d := range found {
		change, z := d.Change, d.Zone
		if z.Paths = []string{zone.Literal(t.Name)}; z.Selector == "" {
			z.Widths = []int{t.View.Viewport.Width}
		}
		suggestions = append(suggestions, Suggestion{
			Zone: z, Reason: "Changes by itself: " + change.Summary, Pages: []string{t.Name},
			shown: []cutting{{pair.Production, change.Production.Rect()}, {pair.Staging, change.Staging.Rect()}},
		})
	}
	return suggestions
}

// addSuggestion joins the suggestions of one zone on several pages.
func addSuggestion(all []Suggestion, s Suggestion) []Suggestion {
	i := slices.IndexFunc(all, func(o Suggestion) bool {
		return o.Zone.Selector == s.Zone.Selector && o.Zone.Rect == s.Zone.Rect && slices.Equal(o.Zone.Widths, s.Zone.Widths)
	})
	if i < 0 {
		return append(all, s)
	}
	if !slices.Contains(all[i].Pages, s.Pages[0]) {
		all[i].Pages, all[i].Zone.Paths = append(all[i].Pages, s.Pages...), append(all[i].Zone.Paths, s.Zone.Paths...)
	}
	return all
}
