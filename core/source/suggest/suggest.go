// Package suggest finds what changes by itself, by looking at each page of one site twice or more.
package suggest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"pagepair/core/result"
	"pagepair/core/source"
	"pagepair/core/source/pages"
	"pagepair/core/verdict"
	"pagepair/core/visit"
	"pagepair/core/zone"
)

// Suggestion is a zone for something that changes by itself.
type Suggestion struct {
	Zone   zone.Zone
	Reason string
	// Pages are those on which it was seen to change.
	Pages []string
}

// betweenLooks lets a clock that shows seconds move on.
const betweenLooks = 1100 * time.Millisecond

// Source walks production, or the project's only site.
type Source struct {
	*pages.Walk
	env *source.Env
	v   *visit.Visitor
	// dir holds the sightings' elements.
	dir string

	mu        sync.Mutex
	sightings []*sighting
}

// Open starts the browsers and signs in.
func Open(ctx context.Context, env *source.Env) (s *Source, err error) {
	s = &Source{env: env}
	if s.v, err = visit.Open(ctx, &env.Options, result.Production); err != nil {
		return nil, err
	}
	if s.dir, err = os.MkdirTemp("", "pagepair-suggest-"); err != nil {
		s.v.Close()
		return nil, err
	}
	s.Walk = pages.NewWalk(env, s.v, s.look)
	return s, nil
}

// Close ends the browsers and leaves no file behind.
func (s *Source) Close() {
	s.Walk.Close()
	_ = os.RemoveAll(s.dir) // it only takes room
}

func (s *Source) look(ctx context.Context, t pages.Task) (result.Pair, pages.Links, error) {
	first := s.v.Shoot(ctx, s.v.Sites[0], t.View)
	pair, links := result.NewPair(result.Sites, t.Key, t.Name), pages.Links{Production: first.Links}
	if t.View.LinksOnly {
		return pair, links, nil
	}
	seen := &sighting{task: t}
	if seen.suggestions, seen.err = s.lookAgain(ctx, t, first); first.Capture != nil {
		if err := seen.keepElements(s.dir, first.Capture.Screens[0].Elements); err != nil {
			return pair, links, err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if first.Capture != nil || seen.err != nil { // a skipped page has neither
		s.sightings = append(s.sightings, seen)
	}
	return pair, links, nil
}

// Suggestions is for a walk that has ended. Pages that could not be looked at are named in the error.
func (s *Source) Suggestions(ctx context.Context) (all []Suggestion, err error) {
	slices.SortFunc(s.sightings, func(a, b *sighting) int { return a.task.Place - b.task.Place })
	if err := s.recheck(ctx); err != nil {
		return nil, err
	}
	for _, seen := range s.sightings {
		err = errors.Join(err, seen.err)
		for _, suggestion := range seen.suggestions {
			all = addSuggestion(all, suggestion)
		}
	}
	return all, err
}

func (s *Source) lookAgain(ctx context.Context, t pages.Task, first visit.Shot) ([]Suggestion, error) {
	second := first
	usable, err := verdict.Usable(t.Asked(), first.Arrival)
	if usable {
		select {
		case <-time.After(betweenLooks):
		case <-ctx.Done():
		}
		second = s.v.Shoot(ctx, s.v.Sites[0], t.View)
		usable, err = verdict.Usable(t.Asked(), second.Arrival)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.Name, err)
	} else if !usable {
		return nil, nil
	}
	pair := result.NewPair(result.Sites, t.Key, t.Name)
	pair.Viewport, pair.Production.Scale, pair.Staging.Scale = [2]int{t.View.Viewport.Width, t.View.Viewport.Height}, first.Capture.Scale, second.Capture.Scale
	rules := s.env.Rules.For(&pair)
	rules.Deciding, rules.HTML, rules.Budget = []result.Oracle{result.Pixels}, nil, 0 // a sample could miss what a later run finds
	if pair = s.env.Judge(ctx, rules, pair, verdict.Evidence{Screens: [2][]verdict.Screen{first.Screens()[:1], second.Screens()[:1]}}); pair.Error != "" {
		return nil, fmt.Errorf("%s: %s", t.Name, pair.Error)
	}
	var suggestions []Suggestion
	for _, change := range pair.Changes {
		if change.Oracle != result.Pixels {
			continue
		}
		z := zoneFor(change, first.Capture, second.Capture)
		if z.Paths = []string{zone.Literal(t.Name)}; z.Selector == "" {
			z.Widths = []int{t.View.Viewport.Width}
		}
		suggestions = append(suggestions, Suggestion{Zone: z, Reason: "Changes by itself: " + change.Summary, Pages: []string{t.Name}})
	}
	return suggestions, nil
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
