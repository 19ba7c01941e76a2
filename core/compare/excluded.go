package compare

import (
	"slices"

	"pagepair/core/advert"
	"pagepair/core/dom"
)

// A zonedPage is one side's elements, and those among them that zones exclude. It is nil for a plain picture.
type zonedPage struct {
	*dom.Tree
	excluded []excludedElement
	// holders gives the excluded elements and their descendants a place in excluded, and all others -1.
	holders []int
	// around marks the ancestors of the excluded elements.
	around []bool
	// boxes files the elements that have no holder.
	boxes dom.BoxIndex
	// hidden files each excluded element's areas, by its place in excluded.
	hidden dom.BoxIndex
}

// An excludedElement takes its own pixels out of the comparison, and no others.
type excludedElement struct {
	index, zone int
	areas       []dom.Box
	// over are the page's own solid boxes that lie on it, such as an open menu's.
	over []dom.Box
}

func newZonedPage(s *dom.Snapshot) *zonedPage {
	t := dom.NewTree(s)
	if t == nil {
		return nil
	}
	return &zonedPage{Tree: t, holders: slices.Repeat([]int{-1}, len(t.Elements)), around: make([]bool, len(t.Elements))}
}

// rendered lists the elements that a selector matches and that take part in the page.
func (z *zonedPage) rendered(selector string) ([]int, error) {
	if z == nil {
		return nil, dom.CheckSelector(selector)
	}
	matched, err := z.Select(selector)
	return slices.DeleteFunc(matched, func(i int) bool { return !z.Rendered(i) }), err
}

// withLabels adds those that stand beside slots.
func (z *zonedPage) withLabels(slots []int) []int {
	for _, slot := range slots {
		slots = append(slots, advert.Labels(z.Tree, slot)...)
	}
	slices.Sort(slots)
	return slices.Compact(slots)
}

// emptyTwins are this side's unfilled slots where the other side has one. A selector
// that asks for the advert in a wrapper cannot match them.
func (z *zonedPage) emptyTwins(other *zonedPage, slots, counterpart []int) (twins []int) {
	for _, slot := range slots {
		if twin := counterpart[slot]; twin >= 0 && z.Tag(twin) == other.Tag(slot) && !advert.Filled(z.Tree, twin) {
			twins = append(twins, twin)
		}
	}
	return twins
}

func (z *zonedPage) exclude(i, zone int) {
	z.Walk(i, func(k int) bool { z.holders[k] = len(z.excluded); return true })
	z.excluded = append(z.excluded, excludedElement{index: i, zone: zone, areas: z.areas(i)})
	for up := z.Parent(i); up >= 0 && !z.around[up]; up = z.Parent(up) {
		z.around[up] = true
	}
}

// draws takes a frame as drawn whole, whatever its document shows.
func (z *zonedPage) draws(i int) bool { return z.Draws(i) || z.Frame(i) }

// areas are the room that an element takes in the flow, and what it draws outside that.
func (z *zonedPage) areas(root int) []dom.Box {
	if (z.OutOfFlow(root) || z.Floats(root)) && z.Invisible(root) { // a closed dialog, or an advert that was hidden
		return nil
	}
	if z.Box(root).Area() > 0 && z.Bounds(root).Intersect(z.Clip(root)).Area() == 0 { // scrolled out of view
		return nil
	}
	return z.WithOverflow(root, func(i int) dom.Box {
		for up := i; up >= root; up = z.Parent(up) {
			switch {
			case !z.OutOfFlow(up):
			case !z.draws(i) || z.Box(i) == dom.Box{}:
				return dom.Box{}
			case !dom.None(z.Style(i, "box-shadow")):
				return z.Box(i).Grown(z.InkReach(i)).Intersect(z.Clip(i))
			}
		}
		return z.Box(i)
	})
}

// survey finds what lies over the excluded elements, once all are known.
func (z *zonedPage) survey() {
	if z == nil || len(z.excluded) == 0 {
		return
	}
	z.boxes, z.hidden = dom.BoxIndex{}, dom.BoxIndex{}
	for i, holder := range z.holders {
		if b := z.Box(i).Joined(z.Elements[i].TextBox); holder < 0 && b.Area() > 0 {
			z.boxes.Add(i, b)
		}
	}
	for n := range z.excluded {
		e, top := &z.excluded[n], 0
		z.Walk(e.index, func(i int) bool {
			if z.draws(i) {
				top = max(top, z.Layer(i))
			}
			return !z.Frame(i)
		})
		for _, i := range z.boxes.Near(e.areas...) {
			if z.Layer(i) <= top || z.Encloses(i, e.index) {
				continue
			}
			if solid := z.Solid(i); solid.Area() > 0 && !slices.ContainsFunc(e.over, func(b dom.Box) bool { return b.Holds(solid) }) {
				e.over = append(e.over, solid)
			}
		}
		for _, area := range e.areas {
			z.hidden.Add(n, area)
		}
	}
}

// holder is the excluded element that i is in, or nil.
func (z *zonedPage) holder(i int) *excludedElement {
	if z == nil || i < 0 || z.holders[i] < 0 {
		return nil
	}
	return &z.excluded[z.holders[i]]
}

// shares reports whether some of the given boxes of an excluded element lie on the same
// pixels as a box of the page's own element i.
func (z *zonedPage) shares(e *excludedElement, boxes []dom.Box, i int, own dom.Box) bool {
	const least = 4 // CSS pixels; a line of text has room above and below its letters
	// The box around several lines also holds what they make way for.
	for up := e.index; z.Elements[i].Text != "" && up >= 0 && !z.Encloses(up, i) && !z.OutOfFlow(up); up = z.Parent(up) {
		if !dom.None(z.Style(up, "float")) || z.InLine(up) && z.Block(z.Parent(up)) == z.Block(i) {
			boxes = dom.Without(boxes, []dom.Box{z.Box(up)})
		}
	}
	return slices.ContainsFunc(boxes, func(b dom.Box) bool {
		both := b.Intersect(own)
		return both.Width() >= least && both.Height() >= least
	})
}

// unwatched reports whether a zone takes some of a box of the page's own element out of the comparison.
// What lies over the zone is compared only if it is steady: there on both sides.
func (z *zonedPage) unwatched(i int, own dom.Box, steady bool) bool {
	return slices.ContainsFunc(z.hidden.Near(own), func(n int) bool {
		e := &z.excluded[n]
		areas := e.areas
		if steady {
			areas = dom.Without(areas, e.over)
		}
		return z.shares(e, areas, i, own)
	})
}
