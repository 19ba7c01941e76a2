package content

import (
	"slices"

	"pagepair/core/lazy"
)

// These decide whether the items that one side lacks are other content.

var nothing = lazy.Compile(`(?i)^(sorry|no|nothing|none|there (is|are) no|0 )\b|\bempty\b|not found`)

// SaysNothing reports whether a text says that there are no items.
func SaysNothing(text string) bool { return nothing.MatchString(text) }

// dropNotice takes a lone "No results" for no item.
func (l *List) dropNotice() {
	for side, g := range l.groups {
		if full := l.groups[1-side]; len(g.items) == 1 && len(full.items) > 1 {
			lone, model := g.read().items[0], full.read().items[0]
			if 2*len(lone.texts) <= len(model.texts) && lone.number == "" && len(lone.links) == 0 || len(lone.texts) == 1 && nothing.MatchString(lone.texts[0]) {
				g.items = nil
			}
		}
	}
}

func (l *List) emptied() bool {
	const least = 3
	return l.sort >= links && len(l.groups[0].items) >= least && len(l.groups[1].items) == 0 && !l.groups[0].optional()
}

func (g *group) optional() bool {
	t, first := g.tree, g.items[0].root
	return optionalNames.MatchString(labels(t, first) + " " + labels(t, t.Parent(first)))
}

// drifts reports whether the items that only one side has are other content, and not an edit of the site.
func (l *List) drifts(others [2][]int) bool {
	s, counts := l.sort, [2]int{len(l.groups[0].items), len(l.groups[1].items)}
	differing, longer := len(others[0])+len(others[1]), max(counts[0], counts[1])
	full := l.groups[0]
	if counts[1] > counts[0] {
		full = l.groups[1]
	}
	// New items come in at one end, and push as many out at the other.
	first := func(side int) bool { return others[side][len(others[side])-1] == len(others[side])-1 }
	last := func(side int) bool { return others[side][0] == counts[side]-len(others[side]) }
	slid := len(others[0]) > 0 && len(others[0]) == len(others[1]) && longer > 1 && (first(0) && last(1) || last(0) && first(1))
	replaced := len(others[0]) == counts[0]
	linked := full.most(func(it *item) bool { return len(full.own(it.links)) > 0 })
	switch {
	case differing == 0, l.repeats(others):
		return false
	case min(counts[0], counts[1]) == 0:
		return s == records && (full.optional() || counts[0] > 0 && full.most(func(it *item) bool { return it.teaser }))
	case longer == 1:
		a, b := l.groups[0].items[0], l.groups[1].items[0]
		return s == records && (full.optional() || a.teaser && b.teaser && !slices.Equal(a.links, b.links))
	case s == records:
		// The middle one of three plans is no record.
		side := min(len(others[1]), 1)
		return differing > 1 || longer > 4 || first(side) || last(side) || full.most(func(it *item) bool { return it.number != "" || it.dated })
	case s == cards && differing == 1:
		side := min(len(others[1]), 1)
		return longer > 4 && linked && (first(side) || last(side))
	case s == cards:
		return longer > 2 || slid && !replaced
	case s == links:
		return slid || longer > 4 && differing > 1 || full.ofContent()
	case s == lines:
		return slid && !replaced && longer > 2 && !l.reworded(others)
	}
	return full.beside() || slid && !replaced && !inHeader(full.tree, full.items[0].root)
}

// repeats reports whether staging's other items only show again what it has shown.
func (l *List) repeats(others [2][]int) bool {
	g := l.groups[1]
	return len(others[0]) == 0 && !slices.ContainsFunc(others[1], func(m int) bool {
		return len(g.items[m].texts) == 0 || len(g.own(slices.Concat(g.items[m].texts, g.items[m].links))) > 0
	})
}

// reworded reports whether most of the other items have the same places on both sides.
func (l *List) reworded(others [2][]int) bool {
	same := 0
	for _, n := range others[0] {
		if _, found := slices.BinarySearch(others[1], n); found {
			same++
		}
	}
	return 2*same > len(others[0])
}

// Gone is the list that an element holds, if the other side lacks the element because it has no items for it. It may be nil.
// A list that pages often lack may have a heading. Any other must be all that the element holds, and is Emptied.
// Where staging has a notice in its place, it is Emptied whatever else the element holds.
func (d *Drift) Gone(side, root int, notice bool) *List {
	const mostBeside = 2 // texts
	t, beside := d.trees[side], 0
	l := &List{Holders: [2]int{-1, -1}, groups: [2]*group{{}, {}}}
	t.Walk(root, func(i int) bool {
		if t.Elements[i].Text != "" && !t.Pseudo(i) || t.Widget(i) && t.Tag(i) != "svg" && t.Rendered(i) {
			beside++
		}
		groups := groupsOf(t, t.RenderedChildren(i))
		if l.sort != noList || len(groups) != 1 || groups[0].sort() < cards {
			return beside <= mostBeside && t.Tag(i) != "thead"
		}
		l.Holders[side], l.groups[side], l.sort = root, groups[0], groups[0].sort()
		for _, it := range groups[0].items {
			l.Others[side] = append(l.Others[side], it.roots()...)
		}
		return false
	})
	if l.sort == noList {
		return nil
	}
	if l.Emptied = (notice || beside == 0 && l.sort == records) && l.emptied(); !l.Emptied && (beside > mostBeside || !l.groups[side].optional()) {
		return nil
	}
	d.Lists = append(d.Lists, l)
	d.add(l)
	return l
}
