package suggest

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"pagepair/core/dom"
	"pagepair/core/source/pages"
	"pagepair/core/store"
)

// An advert from a short list often shows the same thing twice. So an element
// that changed on one page gets further looks on the others that have it. It is
// never excluded on a page where it was not seen to change.
const (
	furtherLooks = 7
	// patience is the number of pages on which an element may stay the same,
	// beyond those on which it changed, before the rest are spared.
	patience = 3
)

// A sighting is what looking at one page found. Its elements wait in a file,
// since a site may have thousands of pages.
type sighting struct {
	task        pages.Task
	suggestions []Suggestion
	err         error
}

func (s *sighting) file() string { return strconv.Itoa(s.task.Place) }

func (s *sighting) keepElements(dir string, elements *dom.Snapshot) error {
	data, err := json.Marshal(elements)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, s.file()), store.Pack(data), 0o600)
}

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
		return !slices.ContainsFunc(zones, func(z dom.Box) bool { return z.Covers(b, overhang) })
	})
}

// recheck gives the further looks, and adds what they find to the sightings.
func (s *Source) recheck(ctx context.Context) error {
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
		return nil
	}
	var group errgroup.Group
	group.SetLimit(s.env.Jobs)
	for _, seen := range s.sightings {
		if seen.err != nil {
			continue
		}
		group.Go(func() error {
			elements, err := store.ReadElements(s.dir, seen.file())
			if err != nil {
				return err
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
			return ctx.Err()
		})
	}
	return group.Wait()
}

// watch looks at a page until each of the doubted elements has changed, and returns those that did not.
func (s *Source) watch(ctx context.Context, seen *sighting, elements *dom.Snapshot, doubted []string) (still []string) {
	if len(doubted) == 0 || ctx.Err() != nil {
		return nil
	}
	s.env.Progress.Doing("Looking again at " + seen.task.Name)
	first := s.v.Shoot(ctx, s.v.Sites[0], seen.task.View)
	for look := 0; look < furtherLooks && len(doubted) > 0 && seen.err == nil; look++ {
		var more []Suggestion
		more, seen.err = s.lookAgain(ctx, seen.task, first)
		for _, wider := range more {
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
