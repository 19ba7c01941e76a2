package model

import (
	"cmp"
	"image"

	"pagepair/core/result"
	"pagepair/core/store"
	"pagepair/ui/viewer"
)

// Scene is what the panes show of the selected pair, with what each mark and
// zone in it stands for.
type Scene struct {
	viewer.Scene
	// Changes and Refs run parallel to Marks and Zones.
	Changes []Occurrence
	Refs    []ZoneRef
	// Focus is the selected change or zone on each side.
	Focus [2]image.Rectangle
}

// Occurrence is one place of a change on the selected pair.
type Occurrence struct {
	ID    string
	Index int
}

// State is how far the review of the change has come on this pair.
func (c Change) State() viewer.State {
	switch c.Decision.Verdict {
	case store.Accepted:
		return viewer.Accepted
	case store.Rejected:
		return viewer.Rejected
	}
	return viewer.Open
}

// Mark is the change as the viewer draws it.
func (c Change) Mark() viewer.Mark {
	return viewer.Mark{Boxes: boxes(c.Production, c.Staging), Number: c.Number, State: c.State()}
}

func boxes(production, staging result.Box) [2]image.Rectangle {
	return [2]image.Rectangle{production.Rect(), staging.Rect()}
}

// Scene describes the selected pair; it is nil until that is loaded.
func (m *Model) Scene() *Scene {
	sheet := m.sheetOf(m.Current())
	if sheet == nil || sheet.inspection == nil {
		return nil
	}
	s := &Scene{Scene: viewer.Scene{Pictures: sheet.pictures}}
	c := sheet.inspection.Comparison
	if c == nil {
		return s
	}
	s.Alignment, s.Plain, s.Probes, s.Hit = c.Alignment, c.Plain, c.Probes, c.FirstFailure != nil
	s.Masks[viewer.Production], s.Masks[viewer.Staging] = c.Production, c.Staging
	if measured, shown := m.Study(); shown >= 0 {
		s.Probes, s.Hit = measured.Selectors[shown].Probes, true
	}
	m.addMarks(s)
	m.addZones(s, sheet)
	return s
}

func (m *Model) addMarks(s *Scene) {
	for _, c := range m.Changes() {
		for i, place := range c.Places {
			c.Change = place
			mark := c.Mark()
			if mark.Selected = c.ID == m.change && i == m.occurrence && m.zone == NoZone; mark.Selected {
				s.Focus = mark.Boxes
				if c.Cause != nil {
					s.Element = boxes(c.Cause.Production, c.Cause.Staging)
				}
			}
			s.Marks, s.Changes = append(s.Marks, mark), append(s.Changes, Occurrence{c.ID, i})
		}
	}
}

// addZones draws rectangles from the settings, so that one stays where it was
// dropped while the comparison catches up. Elements' areas come from the comparison.
func (m *Model) addZones(s *Scene, sheet *sheet) {
	for _, ref := range m.Zones() {
		z, _ := m.Zone(ref)
		if !m.AppliesHere(ref) {
			break
		}
		add := func(production, staging image.Rectangle) {
			shown := viewer.Zone{
				Boxes: [2]image.Rectangle{production, staging}, Label: cmp.Or(z.Name, z.Selector),
				Include: ref.Include, Selected: ref == m.zone, Movable: z.Selector == "",
			}
			if shown.Selected && s.Focus == [2]image.Rectangle{} {
				s.Focus = shown.Boxes
			}
			s.Zones, s.Refs = append(s.Zones, shown), append(s.Refs, ref)
		}
		known := false
		for _, area := range sheet.inspection.Comparison.Areas {
			if then, _ := (ZoneRef{area.Include, area.Zone}).in(sheet.app); area.Include == ref.Include && then.Rect == z.Rect && then.Selector == z.Selector {
				if !known || z.Selector != "" {
					add(area.Production, area.Staging)
				}
				known = true
			}
		}
		if !known && z.Selector == "" {
			r := inPixels(boxOf(z.Rect), sheet.pair.Production.Scale)
			add(r, image.Rect(r.Min.X, s.Alignment.ToStaging(r.Min.Y), r.Max.X, s.Alignment.ToStaging(r.Max.Y-1)+1))
		}
	}
}
