package cause

import (
	"slices"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

// A rule may be as it was, and match other elements: because a class or attribute has changed, or a neighbour has come or gone.

// A markupChange is the classes, id and attributes that only one side's element has, spelled as in a selector.
type markupChange struct {
	i     int
	names [2][]string
}

var (
	simpleSelector = lazy.Compile(`[.#](?:[\w-]|\\.|[^\x00-\x7f])+|\[[\w:-]+[^\]]*\]`)
	byNeighbours   = lazy.Compile(`:(first|last|only|nth)-(child|of-type|last)|:empty|:has\(|[+~][^=]`)
	ownReference   = lazy.Compile(`url\("?#[^)]*\)`)
)

// markupAround lists the changes of an element of production and of its ancestors, the nearest first.
func (c *Comparison) markupAround(i int) []*markupChange {
	if i < 0 {
		return nil
	}
	changes, known := c.markups[i]
	if known {
		return changes
	}
	changes = c.markupAround(c.a.Parent(i))
	if j := c.To[i]; j >= 0 && !slices.Equal(c.a.Elements[i].Attributes, c.b.Elements[j].Attributes) {
		before, after := c.a.Marks(i), c.b.Marks(j)
		only := func(own, other []string) []string {
			return slices.DeleteFunc(slices.Clone(own), func(name string) bool { return slices.Contains(other, name) })
		}
		changes = append([]*markupChange{{i, [2][]string{only(before, after), only(after, before)}}}, changes...)
	}
	c.markups[i] = changes
	return changes
}

// mentioned finds the change whose names a selector asks for, and one of those names.
func (c *Comparison) mentioned(q question, selector string) (*markupChange, string) {
	i := q.i
	if i < 0 {
		i = c.From[c.b.Parent(q.j)]
	}
	changes := c.markupAround(i)
	if len(changes) == 0 {
		return nil, ""
	}
	asked := simpleSelector.FindAllString(selector, -1)
	for _, m := range changes {
		for _, name := range slices.Concat(m.names[0], m.names[1]) {
			attribute, _, _ := strings.Cut(name, "=")
			if slices.ContainsFunc(asked, func(simple string) bool {
				if name[0] == '[' || simple[0] == '[' {
					return strings.TrimRight(strings.SplitN(simple, "=", 2)[0], "~|^$*]") == attribute
				}
				return strings.ReplaceAll(simple, `\`, "") == name
			}) {
				return m, name
			}
		}
	}
	return nil, ""
}

// rematched says why a rule that one side's element matches is not among the other's, if the rule itself is as it was.
func (c *Comparison) rematched(q question, side int, rule *dom.Rule) lead {
	site, other := c.siteOf(rule), [2]int{q.i, q.j}[1-side]
	if rule.Selector == "" || slices.ContainsFunc(c.Tree(1-side).RulesOf(other), func(r *dom.Rule) bool { return c.siteOf(r) == site }) {
		return lead{}
	}
	if m, name := c.mentioned(q, rule.Selector); m != nil {
		if c.madeUp(m, name) {
			return lead{}
		}
		return lead{origin: c.markupOrigin(m)}
	}
	if !byNeighbours.MatchString(rule.Selector) || c.sites[1-side][site] == nil && c.selects(1-side, rule.Selector, q) {
		return lead{}
	}
	i := q.i
	if i < 0 {
		i = c.From[c.b.Parent(q.j)]
	}
	for ; i >= 0; i = c.a.Parent(i) {
		if o := c.structure[i]; o != nil {
			return lead{origin: o, follows: true}
		}
	}
	return lead{}
}

var pseudoElement = lazy.Compile(`::[\w-]+`)

// selects is also true if the selector cannot be read.
func (c *Comparison) selects(side int, selector string, q question) bool {
	t, elements := c.Tree(side), [2]int{q.i, q.j}
	i := elements[side]
	if i < 0 { // a ::before or ::after that this side lacks
		i = [2][]int{c.From, c.To}[side][c.Tree(1-side).Parent(elements[1-side])]
	} else if t.Pseudo(i) {
		i = t.Parent(i)
	}
	set, known := c.selected[side][selector]
	if !known {
		if matched, err := t.Select(pseudoElement.ReplaceAllString(selector, "")); err == nil {
			set = map[int]bool{}
			for _, k := range matched {
				set[k] = true
			}
		}
		c.selected[side][selector] = set
	}
	return set == nil || set[i]
}

// markupOrigin leaves out what differs from element to element, such as numbers and addresses.
func (c *Comparison) markupOrigin(m *markupChange) *Origin {
	lasting := &markupChange{i: m.i}
	for side, names := range m.names {
		lasting.names[side] = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return c.madeUp(m, name) || name[0] == '[' && !stateAttribute.MatchString(name)
		})
	}
	before, after := strings.Join(lasting.names[0], ""), strings.Join(lasting.names[1], "")
	if before+after == "" {
		before = c.a.Tag(m.i) + c.a.firstClass(m.i)
	}
	return c.origin(Origin{Category: result.Design, markup: lasting}, "markup", before, after)
}

var stateAttribute = lazy.Compile(`^\[(open|hidden|disabled|checked|readonly|type|dir|role|aria-(current|selected|expanded|disabled|invalid)|data-[\w-]+)=[\w-]{0,20}\]$`)
