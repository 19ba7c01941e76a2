package run

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"slices"
	"time"

	"pagepair/core/compare"
	"pagepair/core/dom"
	"pagepair/core/picture"
	"pagepair/core/result"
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

// Suggest captures production, or the project's only site, twice or more, and proposes
// a zone for each thing that differs outside the project's zones. It stores and
// excludes nothing. Pages that could not be looked at are named in the error,
// beside the suggestions from the others.
func Suggest(ctx context.Context, o Options) ([]Suggestion, error) {
	o.Shard = Shard{}
	return call(o, func(p *pipeline) ([]Suggestion, error) { return p.suggest(ctx) })
}

func (p *pipeline) suggest(ctx context.Context) ([]Suggestion, error) {
	v, err := p.visit(ctx, Production)
	if err != nil {
		return nil, err
	}
	defer v.close()
	dir, err := os.MkdirTemp("", "pagepair-suggest-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	var sightings []*sighting
	err = v.walk(ctx, func(ctx context.Context, t task) ([]link, error) {
		first := v.shoot(ctx, v.sites[0], t, nil)
		if !t.ours {
			return first.links, nil
		}
		s := &sighting{task: t}
		if s.suggestions, s.err = v.lookAgain(ctx, t, first); first.err == nil {
			if err := s.keepElements(dir, first.Elements); err != nil {
				return nil, err
			}
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		if first.err == nil || s.err != nil { // a skipped page has neither
			sightings = append(sightings, s)
		}
		p.done++
		p.emit(Event{Doing: t.name})
		return first.links, nil
	})
	if err == nil && len(p.keys) == 0 {
		err = p.nothingFound()
	}
	if err == nil {
		slices.SortFunc(sightings, func(a, b *sighting) int { return a.task.place - b.task.place })
		err = v.recheck(ctx, dir, sightings)
	}
	if err != nil {
		return nil, err
	}
	var all []Suggestion
	for _, seen := range sightings {
		err = errors.Join(err, seen.err)
		for _, s := range seen.suggestions {
			all = addSuggestion(all, s)
		}
	}
	return all, err
}

func (v *visitor) lookAgain(ctx context.Context, t task, first shot) ([]Suggestion, error) {
	pair := newPair(result.Sites, t.key, t.name)
	pair.Viewport = [2]int{t.viewport.Width, t.viewport.Height}
	second := first
	if first.err == nil {
		select {
		case <-time.After(betweenLooks):
		case <-ctx.Done():
		}
		second = v.shoot(ctx, v.sites[0], t, first.PNG)
	}
	switch v.rule(&pair, t.page, first, second); {
	case pair.Status == result.Skipped:
		return nil, nil
	case !pixelsCount(pair):
		bad := first
		if first.err == nil && t.page.expects(first.Status) {
			bad = second
		}
		return nil, fmt.Errorf("%s: %s", t.name, whyNoReference(t.page, bad, pair.Error))
	case second.Elements == nil: // the twin of the first
		return nil, nil
	}
	pair.Production.Scale, pair.Staging.Scale = first.Scale, second.Scale
	v.judging <- struct{}{}
	defer func() { <-v.judging }()
	var scratch picture.Scratch
	defer scratch.Release()
	app := v.app
	app.Budget = 0 // a sample could miss what a later run finds
	i, err := inspect(ctx, pair, encoded{first.PNG, first.Elements}, encoded{second.PNG, second.Elements}, app, scratch.Decode)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.name, err)
	}
	var suggestions []Suggestion
	for _, change := range i.Comparison.Changes {
		z := zoneFor(change, i.Production, i.Staging)
		z.Paths = []string{zone.Literal(t.name)}
		if z.Selector == "" {
			z.Widths = []int{t.viewport.Width}
		}
		suggestions = append(suggestions, Suggestion{Zone: z, Reason: "Changes by itself: " + change.Summary, Pages: []string{t.name}})
	}
	return suggestions, nil
}

// zoneFor ties a change to the innermost element around it that both looks can
// name, unless that would exclude far more than what changed.
func zoneFor(change result.Change, first, second compare.Side) zone.Zone {
	css := func(b result.Box, scale float64) dom.Box {
		return dom.Box{float64(b[0]) / scale, float64(b[1]) / scale, float64(b[2]) / scale, float64(b[3]) / scale}
	}
	a, b := css(change.Production, first.Scale), css(change.Staging, second.Scale)
	var candidates []string
	if change.Cause != nil {
		candidates = append(candidates, change.Cause.Selector)
	}
	for _, target := range first.Elements.At((a[0]+a[2])/2, (a[1]+a[3])/2) {
		candidates = append(candidates, target.Selector)
	}
	for _, selector := range candidates {
		if covers(first.Elements, selector, a) && covers(second.Elements, selector, b) {
			return zone.Zone{Name: "Changes by itself", Selector: selector}
		}
	}
	const margin = 4 // CSS pixels, for a next value that is a little wider
	r := image.Rect(int(a[0]), int(a[1]), int(math.Ceil(max(a[2], a[0]+b[2]-b[0]))), int(math.Ceil(max(a[3], a[1]+b[3]-b[1])))).Inset(-margin)
	r.Min = image.Pt(max(r.Min.X, 0), max(r.Min.Y, 0))
	return zone.Zone{Name: "Changes by itself", Rect: r}
}

// overhang is how far shadows and glyphs may reach past their element, in CSS pixels.
const overhang = 3

// covers reports whether an element that the selector matches holds the area
// and is of about its height. An area of no height needs no element.
func covers(elements *dom.Snapshot, selector string, area dom.Box) bool {
	boxes, err := elements.Match(selector)
	height := area[3] - area[1]
	return err == nil && (height == 0 || slices.ContainsFunc(boxes, func(b dom.Box) bool {
		return b.Covers(area, overhang) && b[3]-b[1] <= max(4*height, 320)
	}))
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
