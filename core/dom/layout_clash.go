package dom

import (
	"cmp"
	"slices"

	"pagepair/core/result"
)

// findClashes finds what newly overlaps or is cut off.
func (c *layoutCheck) findClashes() {
	c.a.walk(0, func(i int) bool {
		j := c.to[i]
		if j < 0 {
			return c.wrappersA[i]
		}
		if !c.a.drawn[i] || !c.b.drawn[j] || c.a.whole(i) || c.a.inColumns(i) || c.b.inColumns(j) {
			return false
		}
		c.findCut(i)
		c.findOverlaps(i)
		return true
	})
}

// lost is how far an element's content reaches beyond the edges at which it is cut.
func (f *flow) lost(i int) (most float64) {
	box, content := f.box(i), f.spill[i]
	for axis := range 2 {
		if f.cutsOn(i, axis) && content != (Box{}) {
			most = max(most, content[axis+2]-box[axis+2], box[axis]-content[axis])
		}
	}
	return most
}

func (c *layoutCheck) findCut(i int) {
	j, p := c.to[i], c.parts[i]
	// Text that ends in an ellipsis is meant to be cut, wherever that falls.
	meant := c.a.cuts(i) && (c.a.style(i, "text-overflow") == "ellipsis" || c.a.displays(i, "box")) && !p.restyled
	if lost := c.b.lost(j); lost > c.Slack && c.a.lost(i) <= 1 && !meant && (p.fault != nil || !p.troubled && !c.underFault(i)) {
		c.report(i, result.Changed, "cuts off %.0f px of its content", lost)
	}
}

func (c *layoutCheck) underFault(i int) bool {
	for up := c.a.parent(i); up >= 0; up = c.a.parent(up) {
		if c.parts[up].fault != nil {
			return true
		}
	}
	return false
}

// depth is the shorter side of what two boxes share.
func depth(a, b Box) float64 {
	shared := a.intersect(b)
	return min(shared.width(), shared.height())
}

func (c *layoutCheck) findOverlaps(owner int) {
	members := slices.DeleteFunc(c.both(owner), func(m int) bool {
		return !c.a.drawn[m] || !c.b.drawn[c.to[m]] || c.a.style(m, "position") == "fixed" || c.a.tablePart(m) && !c.a.displays(m, "cell")
	})
	after := func(m int) Box { return c.b.reachBox(c.to[m]) }
	slices.SortStableFunc(members, func(m, n int) int { return cmp.Compare(after(m)[1], after(n)[1]) })
	for k, m := range members {
		for _, n := range members[k+1:] {
			if after(n)[1] >= after(m)[3] {
				break
			}
			if depth(after(m), after(n)) > c.Slack && depth(c.a.reachBox(m), c.a.reachBox(n)) <= 1 && !c.makesWay(m, n) && !c.makesWay(n, m) {
				c.reportOverlap(m, n)
			}
		}
	}
}

// makesWay reports whether n's lines flow around m, or around a float that sticks out of it.
func (c *layoutCheck) makesWay(m, n int) bool {
	if !c.b.stacked(c.to[n]) {
		return false
	}
	floats := false
	c.b.walk(c.to[m], func(e int) bool {
		floats = floats || c.b.floats(e) && depth(c.b.box(e), c.b.reachBox(c.to[n])) > 0
		return !floats
	})
	return floats
}

// reportOverlap adds to the fault that has caused the overlap, or else names the one that has spread.
func (c *layoutCheck) reportOverlap(m, n int) {
	spread := func(e int) float64 { return c.b.reachBox(c.to[e]).area() - c.b.box(c.to[e]).area() }
	if c.parts[m].fault == nil && (c.parts[n].fault != nil || spread(n) > spread(m)) {
		m, n = n, m
	}
	f := c.parts[m].fault
	if f != nil && !f.overlaps || f == nil && !c.parts[m].troubled && !c.parts[n].troubled && !c.underFault(m) {
		c.report(m, result.Changed, "overlaps %s", c.b.selector(c.to[n]))
		c.parts[m].fault.overlaps = true
	}
}
