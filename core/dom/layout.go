package dom

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pagepair/core/result"
)

// DefaultSlack is how far, in CSS pixels, a size or place may be off.
const DefaultSlack = 8

// LayoutRules say what a comparison of layouts lets pass.
type LayoutRules struct {
	// Slack is in CSS pixels; 0 means DefaultSlack.
	Slack float64
	// OtherData is set if the sides may show other texts, other pictures, and
	// more or fewer of a list's items. Without it only their fonts may differ.
	OtherData bool
	// Watched, if set, picks the faults that count.
	Watched func(production, staging Box) bool
}

// LayoutFault is one thing that is wrong with staging's layout.
type LayoutFault struct {
	Kind result.ChangeKind
	// Selector matches the first of the Count elements that have this fault.
	Selector string
	Count    int
	// Problem reads on from the selector, as in "is 40 px narrower".
	Problem string
	// Properties are the element's styles that differ and bear on layout.
	Properties []result.Property
	// The side that lacks the element has a box of no height where it would be.
	Production, Staging Box
}

// CompareLayout finds the elements that are missing, hidden or extra, have
// another size or another place among their neighbours, or newly overlap or are
// cut off. What follows from other text, or from another fault, is left out.
// It reports false unless both snapshots are usable.
//
// The method is that of Dallmeier, Burger, Orth and Zeller, "WebMate: Generating
// Test Cases for Web 2.0": elements are compared, and pixels are not.
func CompareLayout(production, staging *Snapshot, rules LayoutRules) ([]LayoutFault, bool) {
	a, b := newTree(production), newTree(staging)
	if a == nil || b == nil {
		return nil, false
	}
	rules.Slack = cmp.Or(rules.Slack, DefaultSlack)
	c := &layoutCheck{LayoutRules: rules, parts: make([]part, len(a.Elements))}
	if c.pairing = pairElements(a, b); rules.OtherData {
		c.pairByNames()
	}
	c.a, c.b = newFlow(a, c.wrappersA), newFlow(b, c.wrappersB)
	c.findAbsent()
	c.findLettering()
	c.ground(0)
	c.inspect(0, [2]interval{})
	c.findClashes()
	return c.faults(), true
}

// layoutCheck is a comparison of layouts being made. Elements are named by
// their index in production, unless they are called j.
type layoutCheck struct {
	LayoutRules
	*pairing
	a, b  *flow
	parts []part
	found []*fault
}

// part is what is known of an element that both sides have.
type part struct {
	fault *fault
	// troubled is set if there is a fault here or below, and regrouped if members came or went.
	troubled, regrouped bool
	// restyled is set if a style that bears on layout differs, here or below.
	restyled bool
	// firm is set if a size that nothing around it can stretch has changed, here or below.
	firm bool
	// By axis: a suspect has changed size though its content has not. A tainted
	// element is one, or has changed size only because one is in it.
	suspect, tainted [2]bool
}

type fault struct {
	i, j     int // -1 on the side that lacks it
	kind     result.ChangeKind
	problems []string
	overlaps bool // one overlap is enough to name
}

// pairByNames pairs anew, blind to texts: the third product of a list is then
// compared with the third, and not with the same product in another place.
func (c *layoutCheck) pairByNames() {
	for _, keys := range [][][levels]uint64{c.keysA, c.keysB} {
		for i := range keys {
			keys[i][sameContent], keys[i][sameNamesAndText] = keys[i][sameNames], keys[i][sameNames]
		}
	}
	c.to, c.from, c.reordered = slices.Repeat([]int{-1}, len(c.to)), slices.Repeat([]int{-1}, len(c.from)), nil
	clear(c.wrappersA)
	clear(c.wrappersB)
	c.link(0, 0)
}

// report notes a problem of a paired element. An element has one fault, however many problems.
func (c *layoutCheck) report(i int, kind result.ChangeKind, format string, args ...any) {
	p := &c.parts[i]
	if p.fault == nil {
		p.fault = &fault{i: i, j: c.to[i], kind: kind}
		c.found = append(c.found, p.fault)
	}
	p.fault.problems = append(p.fault.problems, fmt.Sprintf(format, args...))
	c.trouble(i)
}

func (c *layoutCheck) trouble(i int) {
	for ; i >= 0 && !c.parts[i].troubled; i = c.a.parent(i) {
		c.parts[i].troubled = true
	}
}

// both lists the members of an element that both sides lay out.
func (c *layoutCheck) both(i int) []int {
	return slices.DeleteFunc(slices.Clone(c.a.members[i]), func(m int) bool { return c.to[m] < 0 || c.b.box(c.to[m]) == Box{} })
}

// faults joins those that one rule has caused in many elements.
func (c *layoutCheck) faults() []LayoutFault {
	var all []LayoutFault
	seen := map[string]int{}
	for _, f := range c.found {
		out, t, e := LayoutFault{Kind: f.kind, Count: 1, Problem: strings.Join(f.problems, " and "), Properties: []result.Property{}}, c.b, f.j
		switch {
		case f.j < 0:
			out.Production, out.Staging, t, e = c.a.visibleBox(f.i), gapFor(c.a, c.b, c.to, f.i), c.a, f.i
		case f.i < 0:
			out.Production, out.Staging = gapFor(c.b, c.a, c.from, f.j), c.b.visibleBox(f.j)
		default:
			out.Production, out.Staging, out.Properties = c.a.visibleBox(f.i), c.b.visibleBox(f.j), c.restyling(f.i)
		}
		if c.Watched != nil && !c.Watched(out.Production, out.Staging) {
			continue
		}
		what := fmt.Sprint(out.Properties)
		if len(out.Properties) == 0 {
			what = out.Problem
		}
		key := fmt.Sprint(f.kind, t.family(e), what)
		if first, again := seen[key]; again {
			all[first].Count++
			continue
		}
		seen[key], out.Selector = len(all), t.selector(e)
		all = append(all, out)
	}
	slices.SortStableFunc(all, func(f, g LayoutFault) int { return cmp.Compare(f.Staging[1], g.Staging[1]) })
	return all
}

// gapFor is where on the other side an element would be: as far from the
// nearest earlier sibling, or else ancestor, that both sides have.
func gapFor(own, other *flow, partner []int, e int) Box {
	box := own.visibleBox(e)
	at := func(known int) Box {
		from, to := own.box(known), other.box(partner[known])
		x, y := to[0]-from[0], to[1]-from[1]
		if box[1] >= from[3] {
			y = to[3] - from[3]
		}
		return Box{box[0] + x, box[1] + y, box[2] + x, box[1] + y}
	}
	placed := func(k int) bool { return partner[k] >= 0 && own.box(k) != Box{} && other.box(partner[k]) != Box{} }
	for up := own.parent(e); up >= 0; up = own.parent(up) {
		for _, sibling := range slices.Backward(own.children[up]) {
			if sibling < e && !own.pseudo(sibling) && !own.outOfFlow(sibling) && own.box(sibling)[3] <= box[3] && placed(sibling) {
				return at(sibling)
			}
		}
		if placed(up) {
			return at(up)
		}
	}
	return Box{box[0], box[1], box[2], box[1]}
}

// Levels lists, from top to bottom, the heights at which the same block starts
// in production and in staging. Only blocks of the main column count.
func Levels(production, staging *Snapshot) (levels [][2]float64) {
	a, b := newTree(production), newTree(staging)
	if a == nil || b == nil {
		return nil
	}
	p, last := pairElements(a, b), [2]float64{}
	a.walk(0, func(i int) bool {
		j := p.to[i]
		if j < 0 || a.inline(i) || a.outOfFlow(i) || a.box(i).width() < a.box(0).width()*0.4 || b.box(j).area() == 0 {
			return p.wrappersA[i] || j >= 0 && a.box(i).area() == 0
		}
		if here := [2]float64{a.box(i)[1], b.box(j)[1]}; here[0] > last[0] && here[1] > last[1] {
			levels, last = append(levels, here), here
		}
		return !a.clips(i) || a.box(i).height() > a.box(0).height()/2
	})
	return levels
}
