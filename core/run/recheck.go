package run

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
	task        task
	suggestions []Suggestion
	err         error
}

func (s *sighting) file() string { return strconv.Itoa(s.task.place) }

func (s *sighting) keepElements(dir string, elements *dom.Snapshot) error {
	data, err := json.Marshal(elements)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, s.file()), compress(data), 0o600)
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
func (v *visitor) recheck(ctx context.Context, dir string, sightings []*sighting) error {
	var mu sync.Mutex
	credit := map[string]int{}
	for _, s := range sightings {
		for _, suggestion := range s.suggestions {
			if selector := suggestion.Zone.Selector; selector != "" {
				credit[selector] = patience
			}
		}
	}
	if len(credit) == 0 {
		return nil
	}
	var group errgroup.Group
	group.SetLimit(v.Jobs)
	for _, s := range sightings {
		if s.err != nil {
			continue
		}
		group.Go(func() error {
			elements, err := readElements(dir, s.file())
			if err != nil {
				return err
			}
			var doubted []string
			mu.Lock()
			for selector, left := range credit {
				if left > 0 && !covered(elements, selector, s.suggestions) {
					doubted = append(doubted, selector)
				}
			}
			mu.Unlock()
			still := v.watch(ctx, s, elements, slices.Clone(doubted))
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
func (v *visitor) watch(ctx context.Context, s *sighting, elements *dom.Snapshot, doubted []string) (still []string) {
	if len(doubted) == 0 || ctx.Err() != nil {
		return nil
	}
	v.announce("Looking again at " + s.task.name)
	first := v.shoot(ctx, v.sites[0], s.task, nil)
	for look := 0; look < furtherLooks && len(doubted) > 0 && s.err == nil; look++ {
		var more []Suggestion
		more, s.err = v.lookAgain(ctx, s.task, first)
		for _, wider := range more {
			if slices.Contains(doubted, wider.Zone.Selector) {
				s.suggestions = append(slices.DeleteFunc(s.suggestions, func(o Suggestion) bool {
					return o.Zone.Selector != "" && covered(elements, o.Zone.Selector, []Suggestion{wider})
				}), wider)
			}
		}
		doubted = slices.DeleteFunc(doubted, func(selector string) bool { return covered(elements, selector, s.suggestions) })
	}
	return doubted
}
