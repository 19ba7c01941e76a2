package model

import (
	"fmt"
	"slices"

	"pagepair/core/dom"
	"pagepair/core/markup"
	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/zone"
)

// CanExclude reports whether the selected change has a place that a zone can cover.
func (zs *Zones) CanExclude() bool {
	c, _, _ := zs.view.Selected()
	return zs.decisions.CanDecide() && (c.Production != result.Box{} || c.Staging != result.Box{} || inElement(c.Change))
}

// inElement reports whether an HTML oracle's change lies in an element that is less than the whole page.
func inElement(c result.Change) bool {
	return slices.Contains(markup.Oracles(), c.Oracle) && c.Cause != nil && !slices.Contains([]string{"", "html", "head", "body"}, c.Cause.Selector)
}

// Exclude covers the selected change with zones, tied to its element where that
// is not much larger than the change, and moves on to the next open change.
func (zs *Zones) Exclude(scope Scope) {
	if !zs.CanExclude() {
		return
	}
	selected, _, _ := zs.view.Selected()
	keys := zs.decisions.Reach(selected, scope)
	var zones []zone.Zone
	var keysOf [][]string
	for _, key := range keys {
		pair := zs.review.Pair(key)
		for _, c := range pair.Changes {
			if c.ID != selected.ID {
				continue
			}
			z := cover(c, pair.Production)
			i := slices.IndexFunc(zones, func(other zone.Zone) bool { return other.Rect == z.Rect && other.Selector == z.Selector })
			if i < 0 {
				i, zones, keysOf = len(zones), append(zones, z), append(keysOf, nil)
			}
			keysOf[i] = append(keysOf[i], key)
		}
	}
	if scope == WholeGroup {
		for i, z := range zones {
			keysOf[i] = append(keysOf[i], zs.review.whereChanged(z.Selector)...)
			keys = append(keys, keysOf[i]...)
		}
		slices.Sort(keys)
		keys = slices.Compact(keys)
	}
	everyPath, _ := zs.review.scopeOf(zs.review.allKeys())
	for i := range zones {
		z := &zones[i]
		if z.Paths, z.Widths = zs.review.scopeOf(keysOf[i]); z.Selector != "" {
			z.Widths = nil
		}
		if len(z.Paths) > 1 && len(z.Paths) == len(everyPath) {
			z.Paths = nil
		}
	}
	label := fmt.Sprintf("Excluded on %s: %s", report.Plural(len(keys), "page"), selected.Summary)
	zs.doc.Edit(label, func(app *project.App) { app.Exclude = append(app.Exclude, zones...) })
	zs.events.Say(label)
	zs.view.moveOn(func(key string, c Change) bool {
		return (c.ID == selected.ID || within(c.Change, selected.Change)) && slices.Contains(keys, key)
	})
}

// within reports whether a change will go with the element of another.
func within(c, other result.Change) bool {
	return other.Cause != nil && !c.Staging.Rect().Empty() && c.Staging.Rect().In(other.Cause.Staging.Rect())
}

// cover is the zone that takes one change out of the comparison.
func cover(c result.Change, production result.Side) zone.Zone {
	if inElement(c) {
		return zone.Zone{Selector: c.Cause.Selector}
	}
	if c.Cause != nil && dom.CheckSelector(c.Cause.Selector) == nil {
		const mostOfThePage = 0.4
		area := func(b result.Box) float64 { return float64(b.Rect().Dx() * b.Rect().Dy()) }
		if max(area(c.Cause.Production), area(c.Cause.Staging)) < mostOfThePage*float64(production.Size[0]*production.Size[1]) {
			return zone.Zone{Selector: c.Cause.Selector}
		}
	}
	const margin = 2 // also gives a box of no height a row on each side of its gap
	r, other := c.Production.Rect(), c.Staging.Rect()
	r.Min.X, r.Max.X = min(r.Min.X, other.Min.X), max(r.Max.X, other.Max.X)
	r = r.Inset(-margin)
	r.Min.X, r.Min.Y = max(r.Min.X, 0), max(r.Min.Y, 0)
	return zone.Zone{Rect: inCSS(r, production)}
}
