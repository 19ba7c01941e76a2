package unsteady

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/result"
	"pagepair/core/zone"
)

// ZoneFor ties a change to the innermost element around it that both looks can
// name, unless that would exclude far more than what changed.
func ZoneFor(change result.Change, pair *result.Pair, first, second *dom.Snapshot) zone.Zone {
	a, b := dom.BoxOf(change.Production.Rect(), pair.Production.Scale), dom.BoxOf(change.Staging.Rect(), pair.Staging.Scale)
	var candidates []string
	if change.Cause != nil {
		candidates = append(candidates, change.Cause.Selector)
	}
	for _, target := range first.At((a[0]+a[2])/2, (a[1]+a[3])/2) {
		candidates = append(candidates, target.Selector)
	}
	for _, selector := range candidates {
		if covers(first, selector, a) && covers(second, selector, b) {
			return zone.Zone{Name: nameFor(change), Selector: first.Narrowed(selector)}
		}
	}
	const margin = 4 // CSS pixels, for a next value that is a little wider
	r := image.Rect(int(a[0]), int(a[1]), int(math.Ceil(max(a[2], a[0]+b[2]-b[0]))), int(math.Ceil(max(a[3], a[1]+b[3]-b[1])))).Inset(-margin)
	r.Min = image.Pt(max(r.Min.X, 0), max(r.Min.Y, 0))
	return zone.Zone{Name: nameFor(change), Rect: r}
}

// nameFor says what sort of thing changes.
func nameFor(change result.Change) string {
	if change.Kind == result.Inserted || change.Kind == result.Removed {
		return "Part that comes and goes"
	}
	if change.Cause == nil {
		return "Changing area"
	}
	for _, p := range change.Cause.Properties {
		switch p.Name {
		case "text":
			return strings.TrimSpace(fmt.Sprintf("Changing text: %.32s", cmp.Or(p.Production, p.Staging)))
		case "src", "background-image":
			return "Changing picture"
		}
	}
	return "Changing area"
}

// Overhang is how far shadows and glyphs may reach past their element, in CSS pixels.
const Overhang = 3

// covers reports whether an element that the selector matches holds the area
// and is of about its height. An area of no height needs no element.
func covers(elements *dom.Snapshot, selector string, area dom.Box) bool {
	boxes, err := elements.Match(selector)
	height := area[3] - area[1]
	return err == nil && (height == 0 || slices.ContainsFunc(boxes, func(b dom.Box) bool {
		return b.Covers(area, Overhang) && b[3]-b[1] <= max(4*height, 320)
	}))
}
