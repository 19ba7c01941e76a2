package cause

import (
	"fmt"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/result"
)

// Identity is equal for the same edit of the same element in two screens of one page. It holds
// no place among siblings, since a virtual list has other rows in each.
func (c *Comparison) Identity(e *Edit) string {
	t, i := c.side(e)
	identity := fmt.Appendf(nil, "%s %q %q", e.Kind, t.identity(i), e.Properties)
	if e.Kind != result.Changed {
		t.Walk(i, func(k int) bool {
			identity = fmt.Appendf(identity, "%q%q", t.Elements[k].Text, t.source(k))
			return true
		})
	}
	return string(identity)
}

// PartIdentity is Identity for a picture that looks different. cut is set for one that
// an edge cuts, unless it may show something else once it is scrolled, as a canvas may.
func (c *Comparison) PartIdentity(p Part) (identity string, cut bool) {
	still := c.a.Tag(p.i) == "img" || !dom.None(c.a.Style(p.i, "background-image"))
	return fmt.Sprintf("%q %q", c.a.identity(p.i), c.a.Selector(p.i)), still && !c.a.Clip(p.i).Covers(p.Production, 1)
}

// identity is the names down to an element, and the words that tell it from its like.
func (t *page) identity(i int) []string {
	identity := []string{t.source(i), t.firstWords(i)}
	for up := i; up >= 0; up = t.Parent(up) {
		identity = append(identity, t.Names(up)[0])
	}
	if !strings.HasPrefix(t.Names(i)[0], "#") && t.Parent(i) >= 0 {
		identity = append(identity, t.firstWords(t.Parent(i)))
	}
	return identity
}

func (t *page) firstWords(i int) (text string) {
	t.Walk(i, func(k int) bool {
		if text == "" && !t.Pseudo(k) {
			text = t.Elements[k].Text
		}
		return text == ""
	})
	return text
}
