package cause

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pagepair/core/content"
	"pagepair/core/dom"
	"pagepair/core/lazy"
)

// What differs between two other items is content, unless their template or its rules have changed.

func (c *Comparison) groupByList(e *Edit) {
	if e.Origin != nil && e.Origin.list != nil && !c.counts[e] {
		e.Group = fmt.Sprint("list ", e.Origin.list.Holders)
	}
}

// inTemplate reports whether a difference between two other items is one of their design.
func (c *Comparison) inTemplate(i, j int, d delta, l lead) bool {
	inEvery := func(side, i int, detail string) bool {
		asRule, _ := c.drift.InEvery(side, i, detail)
		return asRule
	}
	switch {
	case l.proof != "":
		return true
	case d.Name == "text":
		_, before := c.drift.InEvery(0, i, `"`+c.a.Words(i)+`"`)
		_, after := c.drift.InEvery(1, j, `"`+c.b.Words(j)+`"`)
		label := c.a.control(i) && inEvery(0, i, `"`+c.a.Words(i)+`"`) && inEvery(1, j, `"`+c.b.Words(j)+`"`)
		return label || before && after && !strings.ContainsAny(d.Production, "0123456789") || c.drift.Flattens(i, j)
	case d.Name == "src" || d.measured || l.pushed:
		return false
	}
	changes := c.markupAround(i)
	if l.origin != nil && l.origin.markup != nil {
		changes = slices.DeleteFunc(slices.Clone(changes), func(m *markupChange) bool { return c.markupOrigin(m) != l.origin })
	} else if l.origin != nil {
		return false
	}
	own := false // a class of its own, or of an element around it in the item
	for _, m := range changes {
		if c.drift.Other(0, m.i) == nil {
			return l.origin != nil || !own && !d.shown() && !l.inline && !c.ruled
		}
		// A status has its words and its class from the data.
		status := len(c.a.Children[m.i]) == 0 && !c.a.control(m.i) && letters.MatchString(c.a.Elements[m.i].Text) && c.a.Elements[m.i].Text != c.b.Elements[c.To[m.i]].Text && c.a.Decorated(m.i)
		for side, names := range m.names {
			for _, name := range names {
				if (name[0] == '.' && !status || m.i == i && templateAttribute.MatchString(name)) && inEvery(side, [2]int{m.i, c.To[m.i]}[side], name) {
					return true
				}
				own = own || name[0] == '.' && !strings.ContainsAny(name, "0123456789") || strings.HasPrefix(name, "[style=")
			}
		}
	}
	return l.origin == nil && !own && !c.ruled && !d.shown()
}

var templateAttribute = lazy.Compile(`^\[(style|width|height|disabled|type|placeholder)=`)

// byPlace is the list in which an item has moved, if that is why its class or its rank differs. It may be nil.
func (c *Comparison) byPlace(i, j int, d delta, l lead) *content.List {
	list, places := c.drift.Shifted(i, j)
	switch {
	case list == nil:
		return nil
	case d.Name == "text":
		before, errA := strconv.Atoi(strings.Trim(d.Production, "#."))
		after, errB := strconv.Atoi(strings.Trim(d.Staging, "#."))
		if errA != nil || errB != nil || before != places[0]+1 || after != places[1]+1 {
			return nil
		}
	case l.origin == nil || l.origin.markup == nil:
		return nil
	case slices.ContainsFunc(slices.Concat(l.origin.markup.names[:]...), func(name string) bool { return !list.ByPlace(c.a.Tag(l.origin.markup.i) + " " + name) }):
		return nil
	}
	return list
}

// Holder is the list or drawing that the edits of a Group are in, with its box on each side.
func (c *Comparison) Holder(e *Edit) (selector string, boxes [2]dom.Box, ok bool) {
	holders := [2]int{c.drawingAround(c.anchor(e)), -1}
	if l := e.Origin.list; l != nil {
		holders = l.Holders
	} else if holders[0] >= 0 {
		holders[1] = c.To[holders[0]]
	}
	for side, i := range holders {
		if i >= 0 {
			selector, boxes[side], ok = c.Tree(side).Selector(i), c.Tree(side).Box(i), true
		}
	}
	return selector, boxes, ok
}

// OtherItems are the boxes of the items that only one side has, with the origin of each.
func (c *Comparison) OtherItems(side int) (boxes []dom.Box, origins []*Origin) {
	for _, l := range c.drift.Lists {
		for _, i := range l.Others[side] {
			boxes, origins = append(boxes, c.Tree(side).Bounds(i)), append(origins, c.listOrigin(l))
		}
	}
	return boxes, origins
}

// shownAgain reports whether an element that one side lacks is only cut by the edge of a stop, and so shown at two.
func (c *Comparison) shownAgain(e *Edit) bool {
	side, i := e.half()
	t, other, holder := c.Tree(side), c.Tree(1-side), c.anchor(e)
	return t.Repeated(i) && c.To[holder] >= 0 && slices.ContainsFunc(other.Children[[2]int{c.To[holder], holder}[side]], func(k int) bool {
		return other.Rendered(k) && other.Tag(k) == t.Tag(i) && other.Words(k) == t.Words(i)
	})
}
