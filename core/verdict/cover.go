package verdict

import (
	"fmt"
	"slices"

	"pagepair/core/dom"
	"pagepair/core/markup"
	"pagepair/core/result"
)

// coverOpinion fails a page whose html or body element is excluded or hidden, since
// no oracle then has anything to look at. It speaks for the first oracle that decides.
func coverOpinion(r Rules, pair *result.Pair, e Evidence) []opinion {
	elements := e.screen(1, 0).Elements
	i := slices.IndexFunc(r.Deciding, func(o result.Oracle) bool { return o != result.Path })
	if i < 0 || elements == nil && (pair.Kind != result.Response || !markup.IsHTML(pair.Staging.ContentType)) {
		return nil
	}
	selectors := slices.Clone(r.Hide)
	for _, z := range r.applying(r.Exclude) {
		if z.Selector != "" && (!z.Layout || elements == nil) {
			selectors = append(selectors, z.Selector)
		}
	}
	for _, selector := range selectors {
		if boxes, _ := outline(elements).Match(selector); len(boxes) > 0 { // a selector that cannot be read matches nothing
			err := fmt.Errorf("the selector %s leaves out the whole page, so nothing was compared; choose a part of it, or leave the page out", selector)
			return []opinion{{oracle: r.Deciding[i], err: err, fatal: true}}
		}
	}
	return nil
}

// outline is a page's html and body elements alone. elements may be nil.
func outline(elements *dom.Snapshot) *dom.Snapshot {
	box := dom.Box{0, 0, 1, 1}
	s := &dom.Snapshot{Styles: [][]string{{}}, Elements: []dom.Element{{Parent: -1, Tag: "html", Box: box}, {Tag: "body", Box: box, Text: "…"}}}
	if elements == nil {
		return s
	}
	for _, e := range elements.Elements {
		if e.Parent < 0 {
			s.Elements[0].Attributes = e.Attributes
		} else if e.Parent == 0 && e.Tag == "body" {
			s.Elements[1].Attributes = e.Attributes
		}
	}
	return s
}
