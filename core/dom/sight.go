package dom

import (
	"slices"
	"strings"
)

// Sight says how a visitor comes to see something that an element draws.
type Sight struct {
	// Shown is set if some of it is in the picture.
	Shown bool
	// Inner and Outer are the scrollers, frames or carousels' windows that must be moved
	// to see all of it. They are -1 if there is none, or if moving them would not help.
	Inner, Outer int
	// Uncut is the share of it that no ellipsis or other fixed edge cuts off.
	Uncut float64
}

// An overflow is what an element does, along one axis, with content that does not fit.
type overflow int

const (
	spills overflow = iota
	scrolls
	hides
)

// Sight is for a box that element i draws in.
func (t *Tree) Sight(i int, b Box) Sight {
	const (
		overhang    = 4 // CSS pixels; letters and low lines reach out of their boxes
		leastWindow = 8
	)
	none := Sight{Inner: -1, Outer: -1}
	if b.Area() == 0 || t.Invisible(i) {
		return none
	}
	s, shown, position := Sight{Inner: -1, Outer: -1, Uncut: 1}, b, ""
	for up := i; up >= 0; up = t.Parent(up) {
		if t.shutByPath(up) || t.Frame(up) && t.Invisible(up) {
			return none
		}
		if t.escapes(position, up) {
			continue
		}
		position = t.Style(up, "position")
		for axis := range 2 {
			mode, window := t.overflow(up, axis), t.Box(up)
			if mode == spills {
				continue
			}
			shown = shown.within(window, axis)
			switch {
			case window.Extent(axis) < leastWindow && b.Extent(axis) > window.Extent(axis):
				return none
			case b[axis] >= window[axis]-overhang && b[axis+2] <= window[axis+2]+overhang:
			case mode == scrolls && !t.parked(i, up, axis), mode == hides && axis == 0 && t.slidesIn(i, up):
				if s.Outer = up; s.Inner < 0 {
					s.Inner = up
				}
				b[axis], b[axis+2] = window[axis], window[axis+2]
			default:
				cut := b.within(window, axis)
				if cut.Extent(axis) <= 1 {
					return none
				} else if s.Inner < 0 {
					s.Uncut *= cut.Extent(axis) / b.Extent(axis)
				}
				b = cut
			}
		}
	}
	s.Shown = shown.Width() > 0 && shown.Height() > 0
	return s
}

func (b Box) within(window Box, axis int) Box {
	b[axis], b[axis+2] = max(b[axis], window[axis]), min(b[axis+2], window[axis+2])
	return b
}

func (t *Tree) overflow(i, axis int) overflow {
	name := [2]string{"overflow-x", "overflow-y"}[axis]
	value, parent := t.Style(i, name), t.Parent(i)
	// A document's window takes the overflow of its html element, or else that of its body.
	lent := t.Tag(i) == "html" || t.Tag(i) == "body" && t.Style(parent, name) == "visible"
	switch {
	case t.Box(i) == Box{}:
		return spills
	case t.Frame(i):
		return t.frameOverflow(i, name)
	case t.Inline(i), lent && axis == 1:
		return spills
	case value == "hidden" || value == "clip":
		return hides
	case !lent && (value == "auto" || value == "scroll" || value == "overlay"):
		return scrolls
	}
	return spills
}

func (t *Tree) frameOverflow(frame int, name string) overflow {
	value := "visible"
	t.Walk(frame, func(i int) bool {
		if value == "visible" && (t.Tag(i) == "html" || t.Tag(i) == "body") {
			value = t.Style(i, name)
		}
		return i == frame || t.Tag(i) == "html"
	})
	if scrolling, _ := t.Attribute(frame, "scrolling"); strings.EqualFold(scrolling, "no") || value == "hidden" || value == "clip" {
		return hides
	}
	return scrolls
}

// shutByPath knows the ways in which text for screen readers is clipped to nothing.
func (t *Tree) shutByPath(i int) bool {
	path := t.Style(i, "clip-path")
	return strings.HasPrefix(path, "inset(50%") || strings.HasPrefix(path, "inset(") && strings.Contains(path, "100%") ||
		strings.HasPrefix(path, "circle(0px") || strings.HasPrefix(path, "circle(0%")
}

// parked reports whether i was put before a scroller's start, where no scrolling leads.
// What merely flows there is taken to have been scrolled past.
func (t *Tree) parked(i, scroller, axis int) bool {
	const farOff = -500 // CSS pixels
	if axis == 0 && t.Length(i, "text-indent") < farOff {
		return true
	}
	for ; i > scroller; i = t.Parent(i) {
		moved := t.OutOfFlow(i) || !None(t.Style(i, "transform")) || !None(t.Style(i, "translate")) || axis == 0 && t.Length(i, "margin-left")+t.Length(i, "left") < 0
		if moved && t.Box(i)[axis+2] <= t.Box(scroller)[axis]+1 {
			return true
		}
	}
	return false
}

// slidesIn reports whether i lies in a row of like siblings, another of which shows in a window.
func (t *Tree) slidesIn(i, window int) bool {
	if t.Style(window, "text-overflow") == "ellipsis" {
		return false
	}
	for slide := i; slide > window; slide = t.Parent(slide) {
		own := t.Box(slide)
		if own.Area() == 0 || t.Inline(slide) || t.Pseudo(slide) || t.Style(slide, "display") == "table-cell" {
			continue
		}
		if slices.ContainsFunc(t.Children[t.Parent(slide)], func(other int) bool {
			b := t.Box(other)
			shared := own.Intersect(b)
			return other != slide && b.Intersect(t.Box(window)).Area() > 0 && shared.Height() > 0 && shared.Width() < own.Width()/2 && t.likeSlides(slide, other)
		}) {
			return true
		}
	}
	return false
}

// likeSlides tells two slides from a page and the closed menu beside it.
func (t *Tree) likeSlides(i, j int) bool {
	classes := func(i int) []string { all, _ := t.Attribute(i, "class"); return strings.Fields(all) }
	a, b := classes(i), classes(j)
	switch {
	case t.Tag(i) != t.Tag(j):
		return false
	case len(a) > 0 && len(b) > 0 && a[0] == b[0], t.Tag(i) == "li", t.Tag(i) == "img":
		return true
	}
	related := len(a) == 0 || len(b) == 0 || slices.ContainsFunc(a, func(class string) bool { return slices.Contains(b, class) })
	return related && max(t.Box(i).Width()-t.Box(j).Width(), t.Box(j).Width()-t.Box(i).Width()) <= 1
}
