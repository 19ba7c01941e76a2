package compare

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"pagepair/core/dom"
	"pagepair/core/layout"
	"pagepair/core/lazy"
	"pagepair/core/phrase"
	"pagepair/core/pixeldiff"
	"pagepair/core/result"
	"pagepair/core/zone"
)

// LayoutSettings say how to compare two captures by their elements.
type LayoutSettings struct {
	// Slack is how far a size or place may be off, in CSS pixels; 0 means the default.
	Slack int
	// OtherData lets texts, pictures and the lengths of lists differ. Leave it
	// unset for one page in two browsers.
	OtherData bool
	// The zones and what picks among them are as in Settings.
	Exclude, Include []zone.Zone
	// Only, if set, narrows the comparison to these zones, even if none is on the page.
	Only  []zone.Zone
	Name  string
	Width int
	// Screens is as in Settings.
	Screens [][2]Side
}

// ErrNoElements is for a side that is a plain picture.
var ErrNoElements = errors.New("a side has no list of its elements; capture it again")

// Layout compares two captures by the presence, size and place of their
// elements. It needs no pictures. The changes run from top to bottom.
func Layout(production, staging Side, s LayoutSettings) ([]result.Change, error) {
	here, leftOut := Settings{Exclude: s.Exclude, Include: s.Include, Name: s.Name, Width: s.Width, Screens: s.Screens}.onScreen(production, staging)
	if leftOut != nil {
		return nil, nil
	}
	s.Exclude, s.Include, s.Only = here.Exclude, here.Include, production.placed(s.Only)
	excluded, errOut := s.areas(s.Exclude, production, staging)
	included, errIn := s.areas(s.Include, production, staging)
	only, errOnly := s.areas(s.Only, production, staging)
	if err := errors.Join(errOut, errIn, errOnly); err != nil {
		return nil, err
	}
	faults, ok := layout.Compare(production.Elements, staging.Elements, layout.Rules{
		Slack: float64(s.Slack), OtherData: s.OtherData,
		Watched: func(a, b dom.Box) bool {
			return !excluded.meets(a, b, encloses) && (len(included[0])+len(included[1]) == 0 || included.meets(a, b, touches)) &&
				(s.Only == nil || only.meets(a, b, encloses))
		},
	})
	if !ok {
		return nil, ErrNoElements
	}
	changes := make([]result.Change, len(faults))
	for i, f := range faults {
		a, b := production.pixels(f.Production), staging.pixels(f.Staging)
		cause := &result.Cause{Selector: f.Selector, Properties: f.Properties}
		if f.Production[3] > f.Production[1] {
			cause.Production = a
		}
		if f.Staging[3] > f.Staging[1] {
			cause.Staging = b
		}
		summary := f.Selector + " " + f.Problem
		if f.Count > 1 {
			summary += fmt.Sprintf(", like %d more", f.Count-1)
		}
		if len(f.Properties) > 0 {
			summary += ": " + phrase.Properties(f.Properties)
		}
		id := FindingID(result.Layout, f.Selector, f.Problem, fmt.Sprint(f.Count, f.Properties))
		changes[i] = result.Change{ID: id, Oracle: result.Layout, Kind: f.Kind, Summary: summary, Production: a, Staging: b, Cause: cause}
		if changes[i].Category, changes[i].Edit = result.Design, layoutEdit(f); f.Broken {
			changes[i].Category = result.Broken
		}
	}
	return changes, nil
}

var amounts = lazy.Compile(`\d+`)

// layoutEdit goes by the styles that staging has or, if none differs, by what is wrong. By how much depends on the page and the width.
func layoutEdit(f layout.Fault) result.Edit {
	origin := []string{"edit", string(f.Kind), f.Family, fmt.Sprint(f.Broken)}
	for _, p := range f.Properties {
		origin = append(origin, p.Name, p.Staging)
	}
	summary := f.Selector + ": " + phrase.Properties(f.Properties)
	if len(f.Properties) == 0 {
		origin, summary = append(origin, amounts.ReplaceAllString(f.Problem, "")), f.Selector+" "+f.Problem
	}
	if len(f.Properties) == 0 && f.Kind != result.Changed { // like elements may come and go for many reasons
		origin = append(origin, amounts.ReplaceAllString(f.Title, ""))
	}
	return result.Edit{ID: FindingID(result.Layout, origin...), Title: f.Title, Summary: summary}
}

// pixels converts a box to the side's picture. One of no height keeps none.
func (s Side) pixels(b dom.Box) result.Box {
	var out result.Box
	for i, edge := range b {
		out[i] = max(0, int(math.Round(edge*s.scale())))
	}
	if s.Image != nil {
		return clamped(image.Rect(out[0], out[1], out[2], out[3]), s.Image.Rect)
	}
	return out
}

// zoneBoxes are where zones lie on production and on staging, in CSS pixels.
type zoneBoxes [2][]dom.Box

func (s LayoutSettings) areas(zones []zone.Zone, sides ...Side) (found zoneBoxes, err error) {
	for _, z := range zones {
		if !z.AppliesTo(s.Name, s.Width) {
			continue
		}
		if z.Selector == "" {
			found[0] = append(found[0], dom.BoxOf(z.Rect, 1))
			continue
		}
		for i, side := range sides {
			boxes, err := side.Elements.Match(z.Selector)
			if err != nil {
				return found, fmt.Errorf("%s: %w", nameOf(z), err)
			}
			found[i] = append(found[i], boxes...)
		}
	}
	return found, nil
}

func (z zoneBoxes) meets(production, staging dom.Box, relation func(area, b dom.Box) bool) bool {
	return slices.ContainsFunc(z[0], func(area dom.Box) bool { return relation(area, production) }) ||
		slices.ContainsFunc(z[1], func(area dom.Box) bool { return relation(area, staging) })
}

// encloses allows for a rectangle drawn by hand. The gap that an element leaves
// on a zone's edge is not in that zone.
func encloses(area, b dom.Box) bool {
	slip := 2.0
	if b[3] == b[1] {
		slip = -1
	}
	return b[0] >= area[0]-2 && b[2] <= area[2]+2 && b[1] >= area[1]-slip && b[3] <= area[3]+slip
}

func touches(area, b dom.Box) bool {
	return b[0] < area[2] && b[2] > area[0] && b[1] < area[3] && b[3] > area[1]
}

// Unlike is what is needed to draw two captures whose pixels are not compared:
// where their zones lie, and an alignment that keeps the same blocks level.
func Unlike(production, staging Side, s Settings) (*Comparison, error) {
	const drift = 24 // pixels that may build up before a side is padded
	production.Scale = production.scale()
	s, leftOut := s.onScreen(production, staging)
	if leftOut != nil {
		return leftOut.comparison(production, staging), nil
	}
	p := &pair{production: production, staging: staging, settings: s}
	zones, err := p.resolveZones()
	if err != nil {
		return nil, err
	}
	a, b, from := production.Image.Rect.Size(), staging.Image.Rect.Size(), [2]int{}
	cut := func(y, z int) {
		p.Alignment = append(p.Alignment, pixeldiff.Band{Production: from[0], Staging: from[1], ProductionHeight: y - from[0], StagingHeight: z - from[1]})
		from = [2]int{y, z}
	}
	for _, level := range layout.Levels(production.Elements, staging.Elements) {
		y, z := int(level[0]*production.Scale), int(level[1]*production.Scale)
		if off := y - from[0] - (z - from[1]); max(off, -off) > drift && y < a.Y && z < b.Y {
			cut(y, z)
		}
	}
	cut(a.Y, b.Y)
	for i, z := range zones {
		if r := z.Production; z.Follow {
			z.Staging = image.Rect(r.Min.X, p.Alignment.ToStaging(r.Min.Y), r.Max.X, p.Alignment.ToStaging(r.Max.Y-1)+1)
		}
		p.Areas[i].Production, p.Areas[i].Staging = z.Production, z.Staging
	}
	none := pixeldiff.NewMask(image.Pt(max(a.X, b.X), max(a.Y, b.Y)))
	return &Comparison{Alignment: p.Alignment, Areas: p.Areas, Plain: none, Unwatched: none, Production: none, Staging: none}, nil
}
