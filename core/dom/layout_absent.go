package dom

import (
	"slices"

	"pagepair/core/result"
)

// findAbsent finds what only one side shows.
func (c *layoutCheck) findAbsent() {
	c.findOnly(c.a, c.b, c.to, c.wrappersA, func(i, j int, hidden bool) (*fault, int) {
		return &fault{i: i, j: j, kind: result.Removed, problems: []string{map[bool]string{true: "is hidden", false: "is missing"}[hidden]}}, c.a.owner[i]
	})
	c.findOnly(c.b, c.a, c.from, c.wrappersB, func(j, i int, hidden bool) (*fault, int) {
		owner := c.b.owner[j]
		for owner > 0 && c.from[owner] < 0 {
			owner = c.b.owner[owner]
		}
		return &fault{i: i, j: j, kind: result.Inserted, problems: []string{map[bool]string{true: "is no longer hidden", false: "is extra"}[hidden]}}, c.from[max(owner, 0)]
	})
	for _, i := range c.reordered {
		if owner := c.a.owner[i]; c.a.drawn[i] && owner >= 0 && !c.a.outOfFlow(i) && (!c.OtherData || !c.a.inline(i)) {
			c.report(i, result.Moved, "has changed places with its neighbours")
			c.parts[owner].regrouped = true
		}
	}
}

// findOnly looks from one side. describe returns the fault, and the element of production that it is in.
func (c *layoutCheck) findOnly(own, other *flow, partner []int, wrappers map[int]bool, describe func(e, twin int, hidden bool) (*fault, int)) {
	families := map[string]bool{}
	for e := range other.Elements {
		if c.OtherData && other.drawn[e] {
			families[other.family(e)] = true
		}
	}
	own.walk(0, func(e int) bool {
		twin := partner[e]
		if own.pseudo(e) || !own.rendered(e) {
			return false
		}
		if e == 0 || wrappers[e] || twin >= 0 && (other.drawn[twin] || !own.drawn[e] || own.holdsOnlyOne(e, other, twin)) {
			return !own.whole(e)
		}
		f, owner := describe(e, twin, twin >= 0 || own.keptUnrendered(e, other, partner))
		if owner >= 0 {
			c.parts[owner].regrouped = true
		}
		// Other data brings other items, and other links and emphasis within a text.
		inText := own.inline(e) && !own.whole(e) && len(own.namesOf(e)) == 1 && own.Elements[own.parent(e)].Text != ""
		if data := c.OtherData && (families[own.family(e)] || inText); own.drawn[e] && !data {
			if c.found = append(c.found, f); f.i >= 0 {
				c.parts[f.i].fault = f
			}
			c.trouble(owner)
		}
		return false
	})
}

// holdsOnlyOne reports whether an element shows nothing on the other side merely
// because its one visible child has gone, which is then the one to name.
func (f *flow) holdsOnlyOne(e int, other *flow, twin int) bool {
	shown := slices.DeleteFunc(slices.Clone(f.children[e]), func(child int) bool { return !f.drawn[child] })
	box := other.box(twin)
	return len(shown) == 1 && !f.pseudo(shown[0]) && f.Elements[e].Text == "" && !other.invisible(twin) && !other.cuts(twin) && (box[2] > 0 || box == Box{}) && box[3] >= 0
}

// keptUnrendered reports whether the other side has the element, with "display: none".
func (f *flow) keptUnrendered(e int, other *flow, partner []int) bool {
	parent := partner[f.parent(e)]
	return parent >= 0 && slices.ContainsFunc(other.children[parent], func(twin int) bool {
		return !other.rendered(twin) && slices.Equal(other.namesOf(twin), f.namesOf(e))
	})
}
