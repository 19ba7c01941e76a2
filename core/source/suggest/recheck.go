package suggest

import (
	"context"
	"slices"
	"sync"

	"pagepair/core/dom"
	"pagepair/core/source/unsteady"
	"pagepair/core/store"
)

// A banner from a short list often shows the same thing twice. So an element
// that changed on one page gets further looks on the others that have it. It is
// never excluded on a page where it was not seen to change.
const (
	furtherLooks = 7
	// patience is the number of pages on which an element may stay the same,
	// beyond those on which it changed, before the rest are spared.
	patience = 3
)

// covered reports whether all that a selector matches lies in the zone of one of the suggestions.
func covered(elements *dom.Snapshot, selector string, by []Suggestion) bool {
	var zones []dom.Box
	for _, s := range by {
		if s.Zone.Selector != "" {
			boxes, _ := elements.Match(s.Zone.Selector) // a snapshot made the selector
			zones = append(zones, boxes...)
		}
	}
	boxes, _ := elements.Match(selector)
	return !slices.ContainsFunc(boxes, func(b dom.Box) bool {
		return !slices.ContainsFunc(zones, func(z dom.Box) bool { return z.Covers(b, unsteady.Overhang) })
	})
}

// recheck gives the further looks, and adds what they find to the sightings.
func (s *Source) recheck(ctx context.Context) {
	var mu sync.Mutex
	credit := map[string]int{}
	for _, seen := range s.sightings {
		for _, suggestion := range seen.suggestions {
			if selector := suggestion.Zone.Selector; selector != "" {
				credit[selector] = patience
			}
		}
	}
	if len(credit) == 0 {
		return
	}
	s.each(s.sightings, func(seen *sighting) {
		var elements *dom.Snapshot
		if elements, seen.err = store.ReadElements(string(s.dir), seen.looks[0].Elements); seen.err != nil {
			return
		}
		var doubted []string
		mu.Lock()
		for selector, left := range credit {
			if left > 0 && !covered(elements, selector, seen.suggestions) {
				doubted = append(doubted, selector)
			}
		}
		mu.Unlock()
		still := s.watch(ctx, seen, elements, slices.Clone(doubted))
		mu.Lock()
		defer mu.Unlock()
		for _, selector := range doubted {
			if slices.Contains(still, selector) {
				credit[selector]--
			} else {
				credit[selector]++
			}
		}
	})
}

// watch looks at a page until each of the doubted elements has changed, and returns those that did not.
func (s *Source) watch(ctx context.Context, seen *sighting, elements *dom.Snapshot, doubted []string) (still []string) {
	if len(doubted) == 0 {
		return nil
	}
	s.env.Progress.Doing("Looking again at " + seen.task.Name)
	for look := 0; look < furtherLooks && len(doubted) > 0 && seen.err == nil && s.lookAgain(ctx, seen, betweenLooks); look++ {
		for _, wider := range s.differences(ctx, seen, seen.looks[len(seen.looks)-1]) {
			if slices.Contains(doubted, wider.Zone.Selector) {
				seen.suggestions = append(slices.DeleteFunc(seen.suggestions, func(o Suggestion) bool {
					return o.Zone.Selector != "" && covered(elements, o.Zone.Selector, []Suggestion{wider})
				}), wider)
			}
		}
		doubted = slices.DeleteFunc(doubted, func(selector string) bool { return covered(elements, selector, seen.suggestions) })
	}
	return doubted
}
