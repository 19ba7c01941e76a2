package compare

import (
	"image"
	"slices"

	"pagepair/core/dom"
	"pagepair/core/pixeldiff"
	"pagepair/core/zone"
)

// Zones are written for the whole page. These functions say what they mean on one of its screens.

// leftOut stands for a screen of which the zones leave nothing. by indexes the exclusion that
// does so, or is -1 if the screen lies outside the include zones.
type leftOut struct{ by int }

// onScreen gives the settings with their rectangles in a screen's own coordinates, or says why it is left out.
func (s Settings) onScreen(production, staging Side) (Settings, *leftOut) {
	if len(s.Screens) < 2 && !production.later() {
		return s, nil
	}
	for n, z := range s.Exclude {
		if !production.Part.OfElement() || !z.AppliesTo(s.Name, s.Width) {
			continue
		}
		if z.Selector == "" && production.nearlyUnder(z.Rect) || production.liesIn(z.Selector) && staging.liesIn(z.Selector) {
			return s, &leftOut{n}
		}
	}
	here, anywhere := false, false
	for _, z := range s.Include {
		switch {
		case !z.AppliesTo(s.Name, s.Width):
		case z.Selector == "":
			inPage := len(s.Screens) == 0 || s.Screens[0][0].meets(z.Rect) || s.Screens[0][1].meets(z.Rect)
			here, anywhere = here || production.meets(production.place(z.Rect)) || staging.meets(production.place(z.Rect)), anywhere || inPage
		case production.has(z.Selector) || staging.has(z.Selector):
			here = true
		default:
			anywhere = anywhere || s.onAnyScreen(z.Selector)
		}
	}
	if anywhere && !here {
		return s, &leftOut{-1}
	}
	s.Exclude, s.Include = production.placed(s.Exclude), production.placed(s.Include)
	return s, nil
}

func (s Side) partBox() dom.Box { return dom.BoxOf(s.Part.Box.Rect(), s.scale()) }

func (s Side) nearlyUnder(r image.Rectangle) bool { return nearlyCovered(s.partBox(), dom.BoxOf(r, 1)) }

func (s Side) meets(r image.Rectangle) bool {
	return dom.BoxOf(r, 1).Intersect(dom.BoxOf(s.bounds(), s.scale())).Area() > 0
}

// place carries a zone's rectangle to this screen, where it may be empty. Both are in CSS pixels.
func (s Side) place(r image.Rectangle) image.Rectangle {
	inCSS := func(b dom.Box) image.Rectangle { return Side{}.pixels(b).Rect() }
	switch {
	case !s.Part.OfElement():
		return r
	case s.nearlyUnder(r):
		return inCSS(dom.BoxOf(s.bounds(), s.scale()))
	}
	part, drawn := s.partBox(), dom.BoxOf(r, 1)
	if b := drawn.Intersect(part); b.Area() > 0 {
		return inCSS(dom.Box{b[0] - part[0], b[1] - part[1], b[2] - part[0], b[3] - part[1]})
	}
	return image.Rectangle{}
}

func (s Side) placed(zones []zone.Zone) []zone.Zone {
	zones = slices.Clone(zones)
	for i := range zones {
		zones[i].Rect = s.place(zones[i].Rect)
	}
	return zones
}

// matching lists the rendered elements that a selector matches. The comparison names a bad one.
func (s Side) matching(selector string) (t *dom.Tree, matched []int) {
	t = dom.NewTree(s.Elements)
	matched, _ = t.Select(selector)
	return t, slices.DeleteFunc(matched, func(i int) bool { return !t.Rendered(i) })
}

func (s Side) has(selector string) bool {
	_, matched := s.matching(selector)
	return len(matched) > 0
}

// liesIn reports whether a selector matches the screen's element, or an ancestor of it.
func (s Side) liesIn(selector string) bool {
	if s.piece == nil {
		return false
	}
	t, matched := s.matching(selector)
	return slices.ContainsFunc(matched, func(i int) bool { return t.Encloses(i, s.piece.Element) })
}

func (s Settings) onAnyScreen(selector string) bool {
	return slices.ContainsFunc(s.Screens, func(screen [2]Side) bool {
		return screen[0].Within(s.Screens[0][0]).has(selector) || screen[1].Within(s.Screens[0][1]).has(selector)
	})
}

// excludesAllDrawn reports whether the zones' elements hold all the text and pictures of a screen,
// as an advert does that has a bar to itself.
func (s Settings) excludesAllDrawn(side Side) bool {
	t := dom.NewTree(side.Elements)
	var excluded []int
	for _, z := range s.Exclude {
		if z.Selector != "" && z.AppliesTo(s.Name, s.Width) {
			_, matched := side.matching(z.Selector)
			excluded = append(excluded, matched...)
		}
	}
	all := len(excluded) > 0
	if all {
		t.Walk(0, func(i int) bool {
			if slices.Contains(excluded, i) {
				return false
			}
			all = all && (t.ContentBox(i).Area() == 0 || t.Invisible(i))
			return all
		})
	}
	return all
}

// comparison is what there is to draw of a screen that is left out.
func (l leftOut) comparison(production, staging Side) *Comparison {
	a, b := production.bounds(), staging.bounds()
	size := a.Union(b).Max
	c := &Comparison{
		Alignment: pixeldiff.Alignment{{ProductionHeight: a.Dy(), StagingHeight: b.Dy()}},
		Plain:     pixeldiff.NewMask(size), Unwatched: pixeldiff.NewMask(size), Production: pixeldiff.NewMask(a.Max), Staging: pixeldiff.NewMask(b.Max),
	}
	if c.Unwatched.Fill(a.Union(b)); l.by >= 0 {
		c.Areas = []Area{{Zone: l.by, Production: a, Staging: b}}
	}
	return c
}

// barsLeftOn has a zone for each bar that one side's Covered screen still shows and the other's
// lacks. The first screen has compared the bars themselves.
func barsLeftOn(production, staging *dom.Snapshot) (zones []zone.Zone) {
	trees := [2]*dom.Tree{dom.NewTree(production), dom.NewTree(staging)}
	if trees[0] == nil || trees[1] == nil {
		return nil
	}
	pairing := dom.Pair(trees[0], trees[1])
	for side, t := range trees {
		t.Walk(0, func(i int) bool {
			left := t.Follows(i) && !t.Pseudo(i) && t.Rendered(i) && !t.Invisible(i) && [2][]int{pairing.To, pairing.From}[side][i] < 0
			if left {
				zones = append(zones, zone.Zone{Selector: t.Selector(i)})
			}
			return !left
		})
	}
	return zones
}
