package dom

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"pagepair/core/result"
)

// A snapshot cannot say what width or height a style sheet asked for, only what
// came of it. So a box that differs is blamed when no edit in it or around it
// accounts for that.

func (c *Comparison) boxes(i int) (before, after Box) { return c.a.box(i), c.b.box(c.to[i]) }

func (c *Comparison) growth(i int) (width, height float64) {
	if i < 0 || c.to[i] < 0 {
		return 0, 0
	}
	before, after := c.boxes(i)
	return after.width() - before.width(), after.height() - before.height()
}

func (c *Comparison) resized(i int) bool {
	width, height := c.growth(i)
	return differ(width, 0) || differ(height, 0)
}

// displacement is how far an element has moved within another; -1 is the page.
func (c *Comparison) displacement(i, within int) (x, y float64) {
	before, after := c.boxes(i)
	x, y = after[0]-before[0], after[1]-before[1]
	if within >= 0 && c.to[within] >= 0 {
		outerX, outerY := c.displacement(within, -1)
		x, y = x-outerX, y-outerY
	}
	return x, y
}

func (c *Comparison) displaced(i, within int) bool {
	x, y := c.displacement(i, within)
	return differ(x, 0) || differ(y, 0)
}

// measurable leaves out lines of text, whose boxes follow from the wrapping.
func (c *Comparison) measurable(i int) bool {
	j := c.to[i]
	return j >= 0 && c.a.box(i) != Box{} && c.b.box(j) != Box{} && c.a.container(i) >= 0 &&
		(!c.a.inline(i) || c.a.picture(i) || c.a.widget(i))
}

// frame is the element whose size and content decide where i goes.
func (c *Comparison) frame(i int) int {
	up := c.a.container(i)
	if up < 0 {
		return up
	}
	for c.a.outOfFlow(i) && c.a.style(up, "position") == "static" && c.a.container(up) >= 0 {
		up = c.a.container(up)
	}
	return c.a.block(up)
}

// sharesRoom reports whether an element's size depends on that of its siblings.
func (c *Comparison) sharesRoom(i int, height bool) bool {
	up := c.frame(i)
	display, column := c.a.style(up, "display"), strings.HasPrefix(c.a.style(up, "flex-direction"), "column")
	_, outerGrowth := c.growth(up)
	stacked := height && differ(outerGrowth, 0) && c.a.style(i, "flex-grow") == "0"
	switch {
	case c.a.outOfFlow(i):
		return c.resized(up)
	case strings.HasSuffix(display, "flex"):
		return !column || !stacked
	case strings.HasSuffix(display, "grid"):
		return !(stacked && c.a.box(i).width() > 0.9*c.a.box(up).width())
	}
	return strings.Contains(display, "table")
}

func (c *Comparison) markDisturbed() {
	for i := range c.state {
		up, s := c.frame(i), &c.state[i]
		s.disturbed = s.stirred || c.resized(i) || up >= 0 && c.state[up].disturbed && strings.HasPrefix(c.a.style(i, "display"), "table-")
	}
}

func (c *Comparison) findGeometry(postponed map[int][]delta) {
	c.markDisturbed()
	for i := range c.state {
		if deltas := postponed[i]; deltas != nil && !c.spacingFollows(i, deltas) {
			c.blame(i, deltas...)
			c.touch(i)
		}
	}
	c.markDisturbed()
	c.blameWidths()
	c.blameHeights(false)
	c.blameHeights(true)
	c.markDisturbed()
	c.blameMoves()
}

// spacingFollows reports whether margins that look automatic had a reason to change.
func (c *Comparison) spacingFollows(i int, deltas []delta) bool {
	up := c.frame(i)
	outerWidth, _ := c.growth(up)
	width, _ := c.growth(i)
	sideMargins := !slices.ContainsFunc(deltas, func(d delta) bool { return d.Name != "margin-left" && d.Name != "margin-right" })
	margins := !slices.ContainsFunc(deltas, func(d delta) bool { return !strings.HasPrefix(d.Name, "margin-") })
	centred := sideMargins && len(deltas) == 2 && deltas[0].Staging == deltas[1].Staging
	return up >= 0 && (differ(outerWidth, 0) || sideMargins && differ(width, 0) && (centred || c.state[i].stirred) ||
		sideMargins && c.state[up].touched || margins && c.sharesRoom(i, false) && c.state[up].disturbed)
}

func (c *Comparison) blameLength(i int, name string, before, after float64) {
	px := func(n float64) string { return strconv.FormatFloat(math.Round(n*10)/10, 'f', -1, 64) + "px" }
	c.blame(i, delta{result.Property{Name: name, Production: px(before), Staging: px(after)}, layout})
	c.touch(i)
}

// A box counts as changed from half a pixel, where it may round to another.
func noticeable(length float64) bool { return math.Abs(length) >= 0.5 }

// blameWidths goes down the tree, as widths do.
func (c *Comparison) blameWidths() {
	for i := range c.state {
		if width, _ := c.growth(i); !noticeable(width) || !c.measurable(i) || c.state[i].stirred {
			continue
		}
		up := c.frame(i)
		outer, _ := c.growth(up)
		shared := c.sharesRoom(i, false) && (c.state[up].stirred || c.a.outOfFlow(i) || strings.HasPrefix(c.a.style(i, "display"), "table-") && c.tableStirred(i))
		if !differ(outer, 0) && !c.state[up].touched && !shared {
			before, after := c.boxes(i)
			c.blameLength(i, "width", before.width(), after.width())
		}
	}
}

func (c *Comparison) tableStirred(i int) bool {
	for i >= 0 && strings.HasPrefix(c.a.style(i, "display"), "table-") {
		i = c.a.container(i)
	}
	return i >= 0 && c.state[i].stirred
}

// blameHeights goes up the tree, as heights do. An element that may have been
// stretched by its siblings is only blamed in the second round, if none of them was.
func (c *Comparison) blameHeights(stretchable bool) {
	// rewrapped marks elements in which some width differs; stretched, those whose
	// height was set from outside.
	rewrapped, stretched := make([]bool, len(c.state)), make([]bool, len(c.state))
	for i := len(c.state) - 1; i > 0; i-- {
		if width, _ := c.growth(i); (rewrapped[i] || differ(width, 0) && c.measurable(i)) && c.a.parent(i) >= 0 {
			rewrapped[i], rewrapped[c.a.parent(i)] = true, true
		}
	}
	for i := range c.state {
		up := c.frame(i)
		_, height := c.growth(i)
		_, outer := c.growth(up)
		if up >= 0 && differ(height, 0) {
			reason := c.state[up].stirred || rewrapped[up] || stretched[up]
			fills := !differ(height, outer) && c.a.box(i).height() > 0.8*c.a.box(up).height()
			stretched[i] = reason && (c.sharesRoom(i, true) || fills || c.state[up].touched && !c.flows(up))
		}
	}
	for i := len(c.state) - 1; i > 0; i-- {
		_, height := c.growth(i)
		if !noticeable(height) || !c.measurable(i) || c.state[i].stirred || rewrapped[i] || stretched[i] || c.floatsAround(i) {
			continue
		}
		if shares := c.sharesRoom(i, true); !shares || stretchable && !c.state[c.frame(i)].stirred {
			before, after := c.boxes(i)
			c.blameLength(i, "height", before.height(), after.height())
		}
	}
}

// flows reports whether an element stacks its children as plain blocks on both sides.
func (c *Comparison) flows(i int) bool {
	return c.a.style(i, "display") == "block" && c.b.style(c.to[i], "display") == "block"
}

// blameMoves finds elements that moved although nothing around them changed.
func (c *Comparison) blameMoves() {
	for i := range c.state {
		if !c.measurable(i) || c.state[i].stirred || c.resized(i) {
			continue
		}
		parent, up := c.a.block(c.a.container(i)), c.frame(i)
		x, y := c.displacement(i, parent)
		if !noticeable(x) && !noticeable(y) {
			continue
		}
		if c.a.outOfFlow(i) {
			fixed := c.a.style(i, "position") == "fixed"
			if fixed && !c.displaced(i, -1) || !fixed && (c.resized(up) || !c.displaced(i, up)) || !fixed && c.state[parent].disturbed && parent != up {
				continue
			}
		} else if c.state[parent].disturbed || c.state[parent].stirred || c.a.style(i, "position") == "sticky" || c.floatsAround(parent) {
			continue
		}
		before, outer := c.a.box(i), c.a.box(parent)
		if noticeable(x) {
			c.blameLength(i, "left", before[0]-outer[0], before[0]-outer[0]+x)
		}
		if noticeable(y) {
			c.blameLength(i, "top", before[1]-outer[1], before[1]-outer[1]+y)
		}
	}
}

// floatsAround reports whether the lines of a block may have met a float elsewhere than before.
func (c *Comparison) floatsAround(block int) bool {
	if c.floatsA == nil {
		c.floatsA, c.floatsB, c.metFloat = bands{}, bands{}, map[int]bool{}
		for i, j := range c.to {
			if float := c.a.style(i, "float"); j >= 0 && float != "" && float != "none" {
				c.floatsA.add(i, c.a.marginBox(i))
				c.floatsB.add(i, c.b.marginBox(j))
			}
		}
	}
	if met, known := c.metFloat[block]; known || c.to[block] < 0 {
		return met
	}
	before, after := c.boxes(block)
	meets := func(f int) bool {
		return f != block && (c.resized(f) || c.displaced(f, block)) && !c.a.box(f).holds(before) && !before.holds(c.a.box(f))
	}
	c.metFloat[block] = c.floatsA.any(before, meets) || c.floatsB.any(after, meets)
	return c.metFloat[block]
}
