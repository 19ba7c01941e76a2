package dom

import (
	"math"
	"slices"

	"pagepair/core/result"
)

// shift is how much further from its owner's near edge a member is on staging.
func (c *layoutCheck) shift(m, axis int) float64 {
	owner := c.a.owner[m]
	return c.b.box(c.to[m])[axis] - c.b.box(c.to[owner])[axis] - (c.a.box(m)[axis] - c.a.box(owner)[axis])
}

// findRearranged names an element whose own styles have moved what is in it, and
// not each of the things that have moved.
func (c *layoutCheck) findRearranged(i int) bool {
	j := c.to[i]
	changed := c.restyling(i, arranging...)
	if len(changed) == 0 || c.a.whole(i) {
		return false
	}
	moved := false
	c.a.walk(i, func(e int) bool {
		if f := c.to[e]; f >= 0 && c.a.drawn[e] && !moved && !c.a.pseudo(e) {
			for _, boxes := range [][2]Box{{c.a.box(e), c.b.box(f)}, {c.a.Elements[e].TextBox, c.b.Elements[f].TextBox}} {
				for axis := range 2 {
					near := boxes[1][axis] - c.b.box(j)[axis] - (boxes[0][axis] - c.a.box(i)[axis])
					moved = moved || boxes[0] != Box{} && boxes[1] != Box{} && math.Abs(near) > c.Slack
				}
			}
		}
		// Only the alignment of text reaches further down than the members.
		return !moved && (e == i || c.a.inline(e) || changed[len(changed)-1].Name == "text-align")
	})
	if moved {
		c.report(i, result.Moved, "arranges its content differently")
	}
	return moved
}

// neighbours is what holds for all members of one owner.
type neighbours struct {
	above map[int]int // see stackOf
	// play is how far the members' own changes of size can have pushed each other.
	play      [2]float64
	rewrapped bool
	leading   float64
}

// findMoved compares each member's place with its neighbours', so that what
// rewrapped text has pushed further down stays unremarked.
func (c *layoutCheck) findMoved(owner int, members []int) {
	var play [2]float64
	for _, m := range members {
		for axis := range 2 {
			if !c.a.outOfFlow(m) {
				play[axis] += math.Abs(c.growth(m, axis))
			}
		}
	}
	for axis := range 2 {
		play[axis] += math.Abs(c.b.text[c.to[owner]].extent(axis) - c.a.text[owner].extent(axis))
	}
	order := slices.Clone(members)
	slices.SortStableFunc(order, func(m, n int) int { return rank(c.placedAnew(n)) - rank(c.placedAnew(m)) })
	upset := c.parts[owner].regrouped || slices.ContainsFunc(members, func(m int) bool { return c.parts[m].fault != nil })
	among := neighbours{above: c.stackOf(owner), play: play, rewrapped: c.rewrapped(owner), leading: c.leading(owner, down)}
	for _, m := range order {
		if c.parts[m].fault != nil || !c.a.drawn[m] || !c.b.drawn[c.to[m]] || c.a.tablePart(m) {
			continue
		}
		for axis := range 2 {
			by, off := c.displacement(m, axis, among, upset)
			if off {
				c.reportMove(m, among.above, axis, by)
			}
		}
		upset = upset || c.parts[m].fault != nil
	}
}

// placedAnew reports whether an element's own styles put it somewhere else.
func (c *layoutCheck) placedAnew(m int) bool { return shiftOf(c.restyling(m, placing...)) > c.Slack }

// stackOf maps each stacked member to what is right above it: another, or the
// owner. A member below a line of text or a float is left out, as those rewrap.
func (c *layoutCheck) stackOf(owner int) map[int]int {
	above := map[int]int{}
	before := func(f *flow, owner int) map[int]int {
		found, last, text := map[int]int{}, owner, f.text[owner]
		for _, m := range f.members[owner] {
			if f.outOfFlow(m) {
				continue
			}
			box, from := f.box(m), f.box(owner)[1]
			if last != owner && last >= 0 {
				from = f.box(last)[3]
			}
			lineBetween := text != Box{} && text[1] < box[1] && text[3] > from
			if !f.stacked(m) {
				last = -1
				continue
			} else if box.height() == 0 && absent(f.style(m, "clear")) && f.spill[m] == (Box{}) {
				continue // where such a box lies among collapsed margins is up to the browser
			}
			if last >= 0 && !lineBetween && absent(f.style(m, "clear")) {
				found[m] = last
			}
			last = m
		}
		return found
	}
	onStaging := before(c.b, c.to[owner])
	for m, last := range before(c.a, owner) {
		if there, ok := onStaging[c.to[m]]; ok && there == c.to[last] {
			above[m] = last
		}
	}
	return above
}

// displacement is how far a member has moved, and whether nothing accounts for that.
func (c *layoutCheck) displacement(m, axis int, among neighbours, upset bool) (by float64, off bool) {
	a, owner, j, play := c.a, c.a.owner[m], c.to[m], among.play
	by = c.shift(m, axis)
	if last, ok := among.above[m]; ok && axis == down {
		if last != owner {
			by = c.b.box(j)[1] - c.b.box(c.to[last])[3] - (a.box(m)[1] - a.box(last)[3])
		}
		// A cell or button centres its content, and a sibling that was moved leaves its gap behind.
		centred := last == owner && (a.tablePart(owner) || a.tag(owner) == "button")
		return by, math.Abs(by) > c.Slack && !centred && (last == owner || c.parts[last].fault == nil || c.placedAnew(m)) && !c.marginsRegrouped(m, last)
	}
	if c.placedAnew(m) {
		return by, math.Abs(by) > c.Slack && !(interval{}).with(c.growth(owner, axis)-c.growth(m, axis)).holds(by, -c.Slack)
	}
	// It may keep to either edge or to the middle.
	room := interval{}.with(c.growth(owner, axis) - c.growth(m, axis)).with(-c.growth(m, axis))
	switch {
	case a.style(m, "position") == "fixed":
		by = c.b.box(j)[axis] - a.box(m)[axis]
		room = room.with(c.b.box(c.to[owner])[axis] - a.box(owner)[axis])
		return by, !room.holds(by, c.Slack)
	case a.outOfFlow(m):
		// It may hang on any ancestor's edge, or stay where the flow would have had it.
		for up := owner; up >= 0 && c.to[up] >= 0; up = a.owner[up] {
			near := c.b.box(c.to[up])[axis] - c.b.box(c.to[owner])[axis] - (a.box(up)[axis] - a.box(owner)[axis])
			room = room.with(near).with(near + c.growth(up, axis) - c.growth(m, axis))
			if a.style(up, "position") != "static" {
				break
			}
		}
		inText := a.text[owner] != Box{} && (play[across] > 0.5 || play[down] > 0.5 || a.parent(m) != owner)
		return by, !inText && !upset && !room.holds(by, c.Slack+play[axis])
	case a.stacked(m):
		return by, axis == across && !room.holds(by, c.Slack) && !c.besideFloat(m) && !a.avoidsFloat(m) && !c.b.avoidsFloat(j)
	}
	wraps := !a.arranges(owner) || a.displays(owner, "flex") && a.style(owner, "flex-wrap") != "nowrap"
	if upset || wraps && (a.text[owner] != Box{} || among.rewrapped) {
		return by, false
	}
	return by, !room.holds(by, c.Slack+play[axis]+[2]float64{down: among.leading}[axis])
}

// rewrapped reports whether members that stand in lines may have been dealt to them anew.
func (c *layoutCheck) rewrapped(owner int) bool {
	members := c.both(owner)
	if len(members) < 2 {
		return false
	}
	// The spaces between inline members are as wide as the font has them.
	return differ(c.growth(owner, across), 0) || slices.ContainsFunc(members, func(m int) bool {
		return differ(c.growth(m, across), 0) || c.a.floats(m) && differ(c.growth(m, down), 0) || c.a.inLine(m) && len(members) > 2
	})
}

// marginsRegrouped reports whether the gap between two is made of the margins of
// members that came, went or were named: those reach through their owners' edges.
func (c *layoutCheck) marginsRegrouped(m, last int) bool {
	edge := func(e int, pick func([]int) int) bool {
		for ; !c.parts[e].regrouped && c.parts[e].fault == nil; e = pick(c.a.members[e]) {
			if len(c.a.members[e]) == 0 {
				return false
			}
		}
		return true
	}
	return c.parts[m].fault == nil && edge(m, func(ms []int) int { return ms[0] }) ||
		last != c.a.owner[m] && c.parts[last].fault == nil && edge(last, func(ms []int) int { return ms[len(ms)-1] })
}

// reportMove names the element whose margin makes the gap, which need not be the one that moved.
func (c *layoutCheck) reportMove(m int, above map[int]int, axis int, by float64) {
	if last, ok := above[m]; ok && axis == down && !c.placedAnew(m) {
		for _, way := range []struct {
			from   int
			margin string
			pick   func([]int) int
		}{{m, "margin-top", func(ms []int) int { return ms[0] }}, {last, "margin-bottom", func(ms []int) int { return ms[len(ms)-1] }}} {
			for e := way.from; c.to[e] >= 0; e = way.pick(c.a.members[e]) {
				if shiftOf(c.restyling(e, way.margin)) > c.Slack {
					c.report(e, result.Moved, "has another distance from its neighbours")
					return
				} else if len(c.a.members[e]) == 0 {
					break
				}
			}
		}
	}
	c.report(m, result.Moved, "is %.0f px further %s", math.Abs(by), [2][2]string{{"left", "right"}, {"up", "down"}}[axis][direction(by)])
}
