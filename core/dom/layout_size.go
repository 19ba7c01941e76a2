package dom

import (
	"math"
	"slices"
	"strings"

	"pagepair/core/result"
)

// How much a size may differ for no other reason than the browser, as a ratio.
const (
	fontsDiffer    = 1.4
	controlsDiffer = 1.7
)

func (c *layoutCheck) growth(i, axis int) float64 {
	return c.b.box(c.to[i]).extent(axis) - c.a.box(i).extent(axis)
}

func (c *layoutCheck) within(i, axis int, ratio float64) bool {
	a, b := c.a.box(i).extent(axis), c.b.box(c.to[i]).extent(axis)
	return max(a, b) <= min(a, b)*ratio+c.Slack
}

// ground works up from the text, and marks the changes of size that do not stem from it.
func (c *layoutCheck) ground(i int) {
	members, p := c.both(i), &c.parts[i]
	p.restyled = len(c.restyling(i)) > 0
	for _, m := range members {
		c.ground(m)
		p.restyled, p.firm = p.restyled || c.parts[m].restyled, p.firm || c.parts[m].firm
	}
	for axis := range 2 {
		grown := c.growth(i, axis)
		if math.Abs(grown) <= c.Slack || p.fault != nil {
			continue
		}
		p.suspect[axis] = !c.followsContent(i, axis)
		p.firm = p.firm || p.suspect[axis] && (c.a.fixed(i, axis) || c.b.fixed(c.to[i], axis) || c.a.whole(i))
		sound := interval{}.with(c.b.text[c.to[i]].extent(axis) - c.a.text[i].extent(axis))
		for _, m := range members {
			if c.parts[m].tainted[axis] {
				p.tainted[axis] = true
			} else {
				sound = sound.plus(c.growth(m, axis))
			}
		}
		switch grounded := sound.holds(grown, c.Slack); {
		case axis == across && c.a.tablePart(i): // a table deals out its width by all of its text
			p.tainted[axis] = false
		case axis == across && p.suspect[axis] && c.fills(i):
			// Its text may be what has widened the box that it fills.
			p.tainted[axis] = !grounded || !c.OtherData && !c.within(i, axis, fontsDiffer)
		default:
			p.tainted[axis] = p.suspect[axis] || p.tainted[axis] && !p.regrouped && !grounded
		}
	}
}

// fills reports whether an element simply takes the width of its owner.
func (c *layoutCheck) fills(i int) bool {
	return c.a.stacked(i) && !c.a.whole(i) && !c.a.fixed(i, across) && !c.b.fixed(c.to[i], across) && len(c.restyling(i, sizing...)) == 0
}

// followsContent reports whether what is in an element accounts for its size.
func (c *layoutCheck) followsContent(i, axis int) bool {
	j, a, b := c.to[i], c.a, c.b
	given := a.given(i, axis) || b.given(j, axis)
	switch {
	case i == 0 || axis == down && (a.tag(i) == "body" || a.tag(i) == "html"), axis == across && a.tablePart(i):
		return true
	case a.native(i):
		// Browsers size bars by their own style sheets, and by the font.
		return (!given || a.tag(i) == "progress" || a.tag(i) == "meter") && (c.within(i, axis, controlsDiffer) || c.OtherData && a.tag(i) == "select")
	case a.whole(i) || a.frame(i):
		before, _ := a.attribute(i, "src")
		after, _ := b.attribute(j, "src")
		return c.OtherData && !given && fileName(before) != fileName(after)
	case given && !a.displays(i, "table") && (a.fixed(i, axis) || b.fixed(j, axis) || axis == across) && !a.arranges(a.owner[i]):
		return false
	case axis == across && a.stacked(i) && !a.displays(i, "table") && a.tag(i) != "button" && a.tag(i) != "legend" && !strings.HasSuffix(a.style(i, "width"), "-content"):
		return false // it fills its container
	case axis == across && !c.OtherData && !c.parts[i].troubled && !c.within(i, axis, fontsDiffer):
		return false
	case c.OtherData && c.parts[i].regrouped:
		return len(c.restyling(i, sizing...)) == 0
	}
	var content interval
	for _, pair := range [][2]Box{{a.content(i, true), b.content(j, true)}, {a.content(i, false), b.content(j, false)}, {a.spill[i], b.spill[j]}} {
		content = content.with(pair[1].extent(axis) - pair[0].extent(axis))
	}
	// What the browser does not measure for us: margins of members that came or went, empty lines, and generated text.
	unmeasured := c.parts[i].regrouped || c.parts[i].troubled && len(c.restyling(i, sizing...)) == 0 || a.adorned(i) && c.within(i, axis, fontsDiffer) && len(c.restyling(i, sizing...)) == 0
	return unmeasured || content.holds(c.growth(i, axis), c.Slack+c.leading(i, axis))
}

// leading is how much more than its text a block may grow: a line is higher than its letters.
func (c *layoutCheck) leading(i, axis int) float64 {
	if axis == across || c.a.text[i] == (Box{}) && !slices.ContainsFunc(c.a.members[i], c.a.inLine) {
		return 0
	}
	return c.a.length(i, "font-size") / 4
}

// inspect works down from the root. room is, by axis, what the surroundings
// may have made of the element's size; it is passed on to its members.
func (c *layoutCheck) inspect(i int, room [2]interval) {
	p := &c.parts[i]
	if p.fault != nil && p.fault.kind != result.Changed && p.fault.kind != result.Moved || i > 0 && !c.a.drawn[i] && !c.b.drawn[c.to[i]] && c.a.spill[i] != (Box{}) {
		return
	}
	rearranged := c.findRearranged(i)
	for axis := range 2 {
		grown := c.growth(i, axis)
		excused := room[axis].holds(grown, c.Slack) || axis == down && c.keepsShape(i)
		if p.suspect[axis] && !excused && !rearranged && !c.blameMargins(i) {
			c.report(i, result.Changed, "is %.0f px %s", math.Abs(grown), [2][2]string{{"narrower", "wider"}, {"shorter", "taller"}}[axis][direction(grown)])
		}
		if excused || !p.tainted[axis] || p.suspect[axis] || p.fault != nil {
			room[axis] = interval{}.with(grown)
		}
	}
	if p.fault == nil && !c.a.whole(i) && c.a.drawn[i] && shiftOf(c.restyling(i, edging...)) > c.Slack {
		c.report(i, result.Changed, "keeps its content at another distance from its edge")
	}
	if c.a.inColumns(i) || c.b.inColumns(c.to[i]) {
		return
	}
	members := c.both(i)
	// Of several that have changed together, the first to be inspected is named.
	order := slices.Clone(members)
	slices.SortStableFunc(order, func(m, n int) int { return c.parts[n].likelihood() - c.parts[m].likelihood() })
	var shared [2]interval // what the members have taken from each other, or left
	share := func(m int, sound bool) {
		for axis := range 2 {
			if c.parts[m].tainted[axis] != sound && !c.a.outOfFlow(m) {
				shared[axis] = shared[axis].plus(c.growth(m, axis)).plus(-c.growth(m, axis))
			}
		}
	}
	for _, m := range members {
		share(m, true)
	}
	for _, m := range order {
		c.inspect(m, c.roomOf(m, room, shared))
		if c.parts[m].troubled {
			share(m, false)
			room = [2]interval{room[across].with(c.growth(i, across)), room[down].with(c.growth(i, down))}
		}
	}
	if p.fault == nil {
		c.findMoved(i, members)
	}
}

// likelihood orders siblings by how likely each is to hold the cause.
func (p part) likelihood() int { return rank(p.restyled) + rank(p.firm) + rank(p.troubled) }

func direction(d float64) int { return rank(d > 0) }

func rank(b bool) int {
	if b {
		return 1
	}
	return 0
}

// roomOf is what a member can take over from its owner and its siblings.
func (c *layoutCheck) roomOf(m int, owners, shared [2]interval) (room [2]interval) {
	a, b, j := c.a, c.b, c.to[m]
	owner := &c.parts[a.owner[m]]
	arranged := a.arranges(a.owner[m]) || a.tablePart(m)
	for axis := range 2 {
		fixed := (a.fixed(m, axis) || b.fixed(j, axis)) && !a.tablePart(m)
		restyled := len(c.restyling(m, sizing...)) > 0
		switch {
		case !restyled && (owner.fault != nil && len(c.restyling(a.owner[m], arranging...))+len(c.restyling(a.owner[m], edging...)) > 0 || owner.regrouped && (arranged || axis == across && !fixed && c.besideFloat(m))):
			room[axis] = interval{math.Inf(-1), math.Inf(1)}
		case axis == across && !restyled && (a.avoidsFloat(m) || b.avoidsFloat(j)):
			room[axis] = interval{math.Inf(-1), math.Inf(1)}
		case fixed && !arranged:
			room[axis].low = owners[axis].low // as with "max-width: 100%"
		case a.outOfFlow(m):
			for up := a.owner[m]; up >= 0 && c.to[up] >= 0; up = a.owner[up] {
				room[axis] = room[axis].with(c.growth(up, axis))
			}
		case arranged && !restyled || axis == across && c.besideFloat(m):
			room[axis] = interval{owners[axis].low + shared[axis].low, owners[axis].high + shared[axis].high}
		case axis == across || arranged || a.given(m, axis) || b.given(j, axis) || !a.asWritten && !b.asWritten || strings.HasSuffix(a.style(m, "min-height"), "%") || a.frame(a.owner[m]):
			room[axis] = owners[axis]
		}
	}
	return room
}

func (c *layoutCheck) besideFloat(m int) bool {
	return c.a.floatsIn[c.a.owner[m]] > rank(c.a.floats(m))
}

// keepsShape reports whether an element's height has merely followed its width.
func (c *layoutCheck) keepsShape(i int) bool {
	before, after := c.a.box(i), c.b.box(c.to[i])
	return before.width() > 0 && math.Abs(after.height()-before.height()*after.width()/before.width()) <= c.Slack
}

// blameMargins names a member whose margin has changed its owner's size, if there is one.
func (c *layoutCheck) blameMargins(i int) bool {
	if len(c.restyling(i, sizing...)) > 0 {
		return false
	}
	for _, m := range c.both(i) {
		if shift := shiftOf(c.restyling(m, "margin-top", "margin-right", "margin-bottom", "margin-left")); shift > c.Slack {
			if c.parts[m].fault == nil {
				c.report(m, result.Moved, "has another distance from its neighbours")
			}
			c.parts[i].regrouped = true
			return true
		}
	}
	return false
}
