package cause

import (
	"slices"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
)

// Builds and scripts make names up. Those are no cause, and no part of an id.

// siteOf is equal for the rules with one selector under the same conditions, in any build.
func (t *tracer) siteOf(r *dom.Rule) string {
	return r.Within + "{" + t.lastingSelector(r.Selector).text + "{" + r.Pseudo
}

// A lastingSelector is without the names that builds make up. If those were all that it had, it keeps them and is madeUp.
type lastingSelector struct {
	text   string
	madeUp bool
}

func (t *tracer) lastingSelector(selector string) lastingSelector {
	if known, ok := t.selectors[selector]; ok {
		return known
	}
	kept, dropped := 0, 0
	s := lastingSelector{text: simpleSelector.ReplaceAllStringFunc(selector, func(name string) string {
		if dom.MadeUp(strings.Trim(name, ".#[]")) {
			dropped++
			return ""
		}
		kept++
		return name
	})}
	if dropped > 0 && kept == 0 {
		s = lastingSelector{selector, true}
	}
	if !strings.ContainsAny(s.text, "([") { // a build may sort the list
		s.text = strings.Join(slices.Sorted(strings.SplitSeq(s.text, ", ")), ", ")
	}
	t.selectors[selector] = s
	return s
}

// lastingValue drops the names that builds and scripts make up.
func lastingValue(name, value string) string {
	switch {
	case name == "src":
		return dom.Unhashed(value)
	case name == "text" || !strings.Contains(value, "url(") || strings.Contains(value, "data:"):
		return value
	}
	return anyAddress.ReplaceAllStringFunc(ownReference.ReplaceAllString(value, "url(#)"), dom.Unhashed)
}

var anyAddress = lazy.Compile(`url\([^)]*\)`)

// renamed reports whether a rule asks for a name that the build has made up anew.
func (c *Comparison) renamed(q question, rule *dom.Rule) bool {
	m, name := c.mentioned(q, c.lastingSelector(rule.Selector).text)
	return m != nil && c.madeUp(m, name)
}

// madeUp also knows a digest of letters alone: one of the same length has taken its place, and neither is on the other side.
func (c *Comparison) madeUp(m *markupChange, name string) bool {
	const shortest = 5
	if dom.MadeUp(strings.Trim(name, ".#[]")) {
		return true
	}
	lone := func(side int) bool {
		return slices.ContainsFunc(m.names[side], func(n string) bool {
			return n[0] == '.' && len(n) == len(name) && len(n) > shortest && !strings.Contains(n, "-") && !c.hasClass(1-side, n)
		})
	}
	return name[0] == '.' && lone(0) && lone(1)
}

// hasClass takes the class with its dot.
func (c *Comparison) hasClass(side int, class string) bool {
	if t := c.Tree(side); c.classes[side] == nil {
		c.classes[side] = map[string]bool{}
		for i := range t.Elements {
			classes, _ := t.Attribute(i, "class")
			for name := range strings.FieldsSeq(classes) {
				c.classes[side]["."+name] = true
			}
		}
	}
	return c.classes[side][class]
}
