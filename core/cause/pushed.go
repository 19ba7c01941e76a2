package cause

import (
	"slices"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

// A size or place that no declaration accounts for is put down to the nearest edit that has moved something.

// setByScript reports whether a style attribute holds only sizes and places in pixels, as scripts set them to fit the layout.
func (c *Comparison) setByScript(e *Edit) bool {
	fractional := false // nobody types 420.297px
	for _, d := range e.deltas {
		geometric := slices.Contains([]string{"width", "height", "top", "left", "right", "bottom", "max-height", "min-height", "max-width"}, d.Name)
		if d.Name != "transform" && (!geometric || !strings.HasSuffix(d.Production, "px") || !strings.HasSuffix(d.Staging, "px")) {
			return false
		}
		fractional = fractional || workedOutLength.MatchString(d.Production+" "+d.Staging)
	}
	return fractional || c.fitted(e.i) || c.a.OutOfFlow(e.i) && c.resized(c.containingBlock(e.i))
}

var workedOutLength = lazy.Compile(`\.\d{2,}px`)

// fitted reports whether an element's size is that of the room around it, or that of a table's column.
func (c *Comparison) fitted(i int) bool {
	own, _ := c.growth(i)
	outer, _ := c.growth(c.containingBlock(i))
	return strings.Contains(c.a.Style(i, "display"), "table") || dom.Differ(own, 0) && max(own-outer, outer-own) < 2
}

// followPushers gives each edit the origin of the nearest one that has moved something, or else its own.
func (c *Comparison) followPushers(pushed []*Edit) {
	c.pushers = map[int]*Origin{}
	for _, e := range c.Edits {
		if e.Pushes && e.Origin != nil && !e.Follows {
			for i := c.anchor(e); i >= 0 && c.pushers[i] == nil; i = c.a.Parent(i) {
				c.pushers[i] = e.Origin
			}
		}
	}
	for _, e := range pushed {
		if e.Origin = c.pusherNear(e.i); e.Origin == nil {
			e.Origin = c.ownOrigin(e)
			continue
		}
		// Where a script or an unknown style has put something, its place is still to be looked at.
		byRules := c.a.Elements[e.i].Rules == c.b.Elements[e.j].Rules && c.a.Style(e.i, "width") != "" && c.b.Style(e.j, "width") != ""
		if e.Follows = byRules || c.fitted(e.i) || !e.deltas[0].measured && !e.scripted; !e.Follows && e.Origin.Category != result.Design {
			e.Origin = c.ownOrigin(e)
		}
	}
}

func (c *Comparison) pusherNear(i int) *Origin {
	for ; i >= 0; i = c.a.Parent(i) {
		if o := c.pushers[i]; o != nil {
			return o
		}
	}
	return nil
}
