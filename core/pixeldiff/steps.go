package pixeldiff

import (
	"cmp"
	"image"
	"slices"
)

// A role says whether a step is a change of its own.
type role uint8

const (
	// cause is a step that nothing else explains.
	cause role = iota
	// consequence is blank space that gave way to, or kept up with, an earlier step.
	consequence
	// zoned is a step made by what a zone hides.
	zoned
)

// Lengths in CSS pixels.
const (
	// lookBelow is how far under a step its pushed content is looked for.
	lookBelow = 48
	// roomy is blank space taller than the usual gap between two blocks.
	roomy = 40
	// tallestMove is the tallest block that is said to have moved; a taller one
	// reads better as space that was inserted above it.
	tallestMove = 240
)

// markInk records what a step's unpaired rows show: pixels that continue neither
// the row above nor the row below, and that did not simply stay where they were.
func (d *Diff) markInk(s *step) {
	bandA, band := s.bands()
	m, other, mask := d.b, d.a, d.Staging
	if s.extra < 0 {
		band, m, other, mask = bandA, d.a, d.b, d.Production
	}
	floor := d.tolerance.floor() + 1
	// The passes go along rows, as a band may be as tall as the page.
	moved := make([]bool, band.Max.X) // by column
	for y := band.Min.Y; y < band.Max.Y; y++ {
		for x := band.Min.X; x < band.Max.X; x++ {
			moved[x] = moved[x] || band.Max.Y > other.Rect.Dy() || distance(pixelAt(m, x, y), pixelAt(other, x, y)) > floor
		}
	}
	above, below := band.Min.Y-1, band.Max.Y
	if above < 0 {
		above = min(below, m.Rect.Dy()-1)
	}
	if below == m.Rect.Dy() {
		below = above
	}
	// A column's ground follows a gradient for as long as nothing is drawn on it.
	ground := make([]pixel, band.Max.X)
	startAt := func(y int) {
		for x := band.Min.X; x < band.Max.X; x++ {
			ground[x] = pixelAt(m, x, y)
		}
	}
	follow := func(y int, drawn func(x, y int)) {
		for x := band.Min.X; x < band.Max.X; x++ {
			if p := pixelAt(m, x, y); distance(p, ground[x]) <= floor {
				ground[x] = p
			} else if moved[x] {
				drawn(x, y)
			}
		}
	}
	fromAbove := NewMask(band.Size())
	startAt(above)
	for y := band.Min.Y; y < band.Max.Y; y++ {
		follow(y, func(x, y int) { fromAbove.set(x-band.Min.X, y-band.Min.Y) })
	}
	if below != above {
		startAt(below)
	}
	for y := band.Max.Y - 1; y >= band.Min.Y; y-- {
		follow(y, func(x, y int) {
			if fromAbove.At(x-band.Min.X, y-band.Min.Y) {
				mask.set(x, y)
			}
		})
	}
	s.ink = mask.Extent(band)
	s.pushed = d.pushedBy(s)
}

// pushedBy bounds the first content under a step that the step's shift is needed for.
func (d *Diff) pushedBy(s *step) image.Rectangle {
	var box image.Rectangle
	c, floor := s.column, d.tolerance.floor()+1
	top := s.last + max(-s.extra, 0)
	for y := top; y < min(top+d.px(lookBelow), d.a.Rect.Dy(), d.b.Rect.Dy()-s.before, d.b.Rect.Dy()-s.after()); y++ {
		for x := range unequal(rowOf(d.a, y, c.x0, c.x1), rowOf(d.b, y+s.before, c.x0, c.x1)) {
			if x += c.x0; image.Pt(x, y).In(box) {
				continue
			}
			if p := pixelAt(d.a, x, y); distance(p, pixelAt(d.b, x, y+s.before)) > floor && distance(p, pixelAt(d.b, x, y+s.after())) <= floor {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if box.Empty() {
		return image.Rect(c.x0, top, c.x1, top+1)
	}
	return box
}

// assignRoles finds the blank steps that only follow from others. The first step
// of a page never does, so a shift always leaves a change or a zone to blame.
func (d *Diff) assignRoles() {
	slices.SortStableFunc(d.steps, func(s, t *step) int { return cmp.Compare(s.last, t.last) })
	for _, c := range d.columns {
		d.markRounding(c)
	}
	low, high, caused := 0, 0, false
	for i, s := range d.steps {
		if s.role == cause && s.ink.Empty() {
			within := low < high && low <= s.after() && s.after() <= high
			if d.hasTwin(i) || within && d.follows(s, caused) {
				s.role = consequence
			}
		}
		if s.role != consequence {
			low, high = min(low, s.after()), max(high, s.after())
			caused = caused || s.role == cause
		}
	}
	for _, c := range d.columns {
		for i, s := range c.steps[:max(len(c.steps)-1, 0)] {
			next := c.steps[i+1]
			if s.role == cause && next.role != zoned && s.ink.Empty() && next.ink.Empty() && next.after() == s.before && next.first-s.last <= d.px(tallestMove) && next.first > s.last {
				s.closedBy, next.role = next, consequence
			}
		}
	}
}

// markRounding finds content that was pushed by a fraction of a pixel: browsers
// then round each line by itself, and the shift wavers between two values. One
// step there and back is left alone, since a real nudge looks just like that.
func (d *Diff) markRounding(c *column) {
	const leastWavers = 3
	for i := 0; i < len(c.steps); {
		end := i + 1
		for ; end < len(c.steps); end++ {
			s := c.steps[end]
			if abs(s.extra) != 1 || !s.ink.Empty() || end > i+1 && s.extra == c.steps[end-1].extra {
				break
			}
		}
		if end-i-1 >= leastWavers && c.steps[i].role == cause {
			for _, s := range c.steps[i+1 : end] {
				s.role = consequence
			}
		}
		i = end
	}
}

// hasTwin reports whether another column takes the same step at the same place,
// and speaks for both.
func (d *Diff) hasTwin(i int) bool {
	s := d.steps[i]
	for j := max(i-2*len(d.columns), 0); j < min(i+2*len(d.columns), len(d.steps)); j++ {
		t := d.steps[j]
		if t.column == s.column || t.before != s.before || t.extra != s.extra || t.first > s.last+1 || s.first > t.last+1 {
			continue
		}
		if t.role == zoned || t.role == cause && (j < i || !t.ink.Empty()) {
			return true
		}
	}
	return false
}

// follows reports whether a blank step, to a shift no larger than earlier steps
// have made, is where spare room absorbs them or a shorter column catches up.
func (d *Diff) follows(s *step, caused bool) bool {
	room := s.last - s.first
	below := s.last + max(-s.extra, 0)
	switch {
	case s.after() == 0:
		return true
	case below >= d.a.Rect.Dy():
		return caused || s.before == 0 || room >= d.px(2*roomy)
	case room+abs(s.extra) < d.px(roomy) && abs(s.after()) > abs(s.before) && s.after() != d.b.Rect.Dy()-d.a.Rect.Dy():
		return false
	}
	return slices.ContainsFunc(d.columns, func(c *column) bool { return c != s.column && c.shiftAt(below) == s.after() })
}
