package model

import (
	"image"
	"math"
	"slices"

	"pagepair/core/compare"
	"pagepair/core/dom"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/zone"
	"pagepair/ui/viewer"
)

// ZoneRef is a zone's place in the project's exclude or include list.
type ZoneRef struct {
	Include bool
	Index   int
}

// NoZone is the selection when no zone is selected.
var NoZone = ZoneRef{Index: -1}

func (r ZoneRef) list(app *project.App) *[]zone.Zone {
	if r.Include {
		return &app.Include
	}
	return &app.Exclude
}

// Zone looks a zone up.
func (m *Model) Zone(ref ZoneRef) (zone.Zone, bool) { return ref.in(m.doc.App) }

func (r ZoneRef) in(app project.App) (zone.Zone, bool) {
	if list := *r.list(&app); r.Index >= 0 && r.Index < len(list) {
		return list[r.Index], true
	}
	return zone.Zone{}, false
}

// Zones lists all zones, those that apply to the selected pair first.
func (m *Model) Zones() []ZoneRef {
	var here, elsewhere []ZoneRef
	for _, ref := range []ZoneRef{{}, {Include: true}} {
		for ref.Index = range *ref.list(&m.doc.App) {
			if m.AppliesHere(ref) {
				here = append(here, ref)
			} else {
				elsewhere = append(elsewhere, ref)
			}
		}
	}
	return append(here, elsewhere...)
}

// AppliesHere reports whether a zone is in force on the selected pair.
func (m *Model) AppliesHere(ref ZoneRef) bool {
	z, exists := m.Zone(ref)
	pair := m.Current()
	return exists && pair != nil && z.AppliesTo(pair.Name, widthOf(*pair))
}

// SelectedZone is the selected zone, or NoZone.
func (m *Model) SelectedZone() ZoneRef { return m.zone }

// SelectZone selects a zone, and scrolls to it if reveal is set.
func (m *Model) SelectZone(ref ZoneRef, reveal bool) {
	if m.zone = ref; reveal {
		m.moves++
	}
	if ref == NoZone {
		m.leaveZones()
	} else {
		m.display.Tab = ZonesTab
	}
	m.announce(Selection)
}

// leaveZones brings the changes back into view when the tester turns to them.
func (m *Model) leaveZones() {
	m.display.Reading.Oracle = "" // the change's own oracle shows it
	if m.zone = NoZone; m.display.Tab == ZonesTab {
		m.display.Tab = ChangesTab
	}
}

// HereOnly is the scope of the selected pair alone: its name and, for a page, its width.
func (m *Model) HereOnly() (paths []string, widths []int) { return m.scopeOf([]string{m.key}) }

func (m *Model) scopeOf(keys []string) (paths []string, widths []int) {
	listed := map[string]bool{}
	for _, key := range keys {
		pair := m.Pair(key)
		if pair == nil {
			continue
		}
		if !listed[pair.Name] {
			paths, listed[pair.Name] = append(paths, zone.Literal(pair.Name)), true
		}
		if width := pair.Viewport[0]; width > 0 && !slices.Contains(widths, width) {
			widths = append(widths, width)
		}
	}
	return paths, widths
}

// AddZones adds exclusion zones in one step, and selects the last.
func (m *Model) AddZones(label string, zones ...zone.Zone) {
	m.Edit(label, func(app *project.App) { app.Exclude = append(app.Exclude, zones...) })
	m.SelectZone(ZoneRef{Index: len(m.doc.App.Exclude) - 1}, false)
}

// DrawZone excludes a rectangle, in production's image pixels, on the selected pair.
func (m *Model) DrawZone(r image.Rectangle) {
	if pair := m.Current(); pair != nil {
		z := zone.Zone{Rect: inCSS(r, pair.Production)}
		z.Paths, z.Widths = m.HereOnly()
		m.AddZones("Draw a zone", z)
	}
}

// inCSS is the smallest rectangle of CSS pixels that covers one of image pixels.
func inCSS(r image.Rectangle, side result.Side) image.Rectangle {
	scale := scaleOr1(side.Scale)
	down := func(n int) int { return int(math.Floor(float64(n) / scale)) }
	up := func(n int) int { return int(math.Ceil(float64(n) / scale)) }
	return image.Rect(down(r.Min.X), down(r.Min.Y), up(r.Max.X), up(r.Max.Y))
}

func inPixels(b dom.Box, scale float64) image.Rectangle {
	scale = scaleOr1(scale)
	return image.Rect(int(math.Floor(b[0]*scale)), int(math.Floor(b[1]*scale)), int(math.Ceil(b[2]*scale)), int(math.Ceil(b[3]*scale)))
}

func scaleOr1(scale float64) float64 {
	if scale == 0 {
		return 1
	}
	return scale
}

func boxOf(r image.Rectangle) dom.Box {
	return dom.Box{float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)}
}

// EditZone changes one zone.
func (m *Model) EditZone(label string, ref ZoneRef, change func(*zone.Zone)) {
	if _, exists := m.Zone(ref); exists {
		m.Edit(label, func(app *project.App) { change(&(*ref.list(app))[ref.Index]) })
	}
}

// ReshapeZone gives a zone another rectangle, in production's image pixels.
func (m *Model) ReshapeZone(ref ZoneRef, r image.Rectangle) {
	m.EditZone("Move or resize a zone", ref, func(z *zone.Zone) { z.Rect = inCSS(r, m.Current().Production) })
}

// DeleteZone deletes the selected zone.
func (m *Model) DeleteZone() {
	ref := m.zone
	if _, exists := m.Zone(ref); exists {
		m.zone = NoZone
		m.Edit("Delete a zone", func(app *project.App) { *ref.list(app) = slices.Delete(*ref.list(app), ref.Index, ref.Index+1) })
	}
}

// InvertZone turns the selected exclusion into an inclusion, or back.
func (m *Model) InvertZone() {
	from := m.zone
	z, exists := m.Zone(from)
	if !exists {
		return
	}
	to := ZoneRef{Include: !from.Include}
	z.Layout = false
	m.Edit("Change what a zone does", func(app *project.App) {
		*from.list(app) = slices.Delete(*from.list(app), from.Index, from.Index+1)
		to.Index, *to.list(app) = len(*to.list(app)), append(*to.list(app), z)
	})
	m.SelectZone(to, false)
}

// Beneath is a selector for the element under a drawn zone, if the pair has one.
func (m *Model) Beneath(ref ZoneRef) (selector string, ok bool) {
	z, _ := m.Zone(ref)
	if i := m.Inspection(); i != nil && i.Production.Elements != nil && z.Selector == "" && m.AppliesHere(ref) {
		selector, _, ok = i.Production.Elements.Under(boxOf(z.Rect))
	}
	return selector, ok
}

// TieZone makes a drawn zone follow the element beneath it, at any width.
func (m *Model) TieZone(ref ZoneRef) {
	if selector, ok := m.Beneath(ref); ok {
		m.EditZone("Tie a zone to "+selector, ref, func(z *zone.Zone) { z.Selector, z.Rect, z.Widths = selector, image.Rectangle{}, nil })
	}
}

// Target is an element that the tester points at, with its box in image pixels.
type Target struct {
	Selector string
	Box      image.Rectangle
	Fixed    bool
}

// Targets lists the element at a spot and its ancestors, innermost first.
func (m *Model) Targets(spot viewer.Spot) []Target {
	i := m.Inspection()
	if i == nil {
		return nil
	}
	side := [2]compare.Side{i.Production, i.Staging}[spot.Side]
	if side.Elements == nil {
		return nil
	}
	var targets []Target
	scale := scaleOr1(side.Scale)
	for _, t := range side.Elements.At(float64(spot.At.X)/scale, float64(spot.At.Y)/scale) {
		targets = append(targets, Target{t.Selector, inPixels(t.Box, scale), t.Fixed})
	}
	return targets
}

// Hide has an element hidden before every capture.
func (m *Model) Hide(selector string) {
	m.Edit("Hide "+selector, func(app *project.App) {
		if !slices.Contains(app.Hide, selector) {
			app.Hide = append(app.Hide, selector)
		}
	})
}
