package compare

import (
	"context"
	"image"
	"math"
	"slices"

	"pagepair/core/cause"
	"pagepair/core/dom"
	"pagepair/core/pixeldiff"
	"pagepair/core/result"
)

// An explanation shares out the differing pixels among the edits that the two
// snapshots show. Pixels decide what can be seen, and elements say why. What no
// edit accounts for stays in the diff, to be reported by its pixels.
type explanation struct {
	*pair
	elements *cause.Comparison
	// seen are the edits that show. Silent ones are in zones or out of view, but may push.
	seen, silent []*finding
	// shownA and shownB are the differing pixels of the changes that were found.
	shownA, shownB *pixeldiff.Mask
	// outOfView are the edits that a visitor has to scroll to, and inView the others of styles, by lookOf.
	outOfView []outOfView
	inView    map[string][]*cause.Edit
}

type finding struct {
	*cause.Edit
	production, staging image.Rectangle
	// prints are of the pictures that are part of the change.
	prints []string
	// outOfView is set if a scroller hides it. The rectangles are then the scroller's.
	outOfView bool
}

func (p *pair) explain(ctx context.Context, elements *cause.Comparison) *explanation {
	x := &explanation{
		pair: p, elements: elements,
		shownA: pixeldiff.NewMask(p.diff.Production.Size()), shownB: pixeldiff.NewMask(p.diff.Staging.Size()),
	}
	// All evidence is weighed before any is cleared, so that no edit hides another.
	seams := p.diff.Seams()
	x.surveyOutOfView()
	hidden := map[*cause.Edit]bool{}
	for _, v := range x.outOfView {
		hidden[v.Edit] = v.wholly
	}
	var doubtful []*cause.Edit
	for _, e := range elements.Edits {
		if hidden[e] { // the pixels at its coordinates are those of others
			e.Paints = cause.Areas{}
			x.silent = append(x.silent, &finding{Edit: e, outOfView: true})
		} else if e.Doubtful {
			doubtful = append(doubtful, e)
		} else if ctx.Err() == nil {
			x.weigh(e, seams)
		}
	}
	parts := slices.Collect(elements.Parts())
	pictures := x.changedPictures(ctx, parts)

	for _, f := range slices.Concat(x.seen, x.silent) {
		x.clear(f.Paints)
	}
	for _, part := range pictures {
		p.diff.Explain(p.cover(part.Production), p.cover(part.Staging))
	}
	x.clearPushed(ctx, parts)
	for _, e := range doubtful {
		if x.weigh(e, seams) {
			x.clear(e.Paints)
		}
	}
	x.report(pictures)
	return x
}

// weigh files an edit as seen or silent, or drops it.
func (x *explanation) weigh(e *cause.Edit, seams *pixeldiff.Mask) (kept bool) {
	const inZone = 0.95 // a rectangle is drawn by hand
	f := &finding{Edit: e, production: x.snap(e.Production), staging: x.snap(e.Staging)}
	zoned := x.diff.Zoned(f.production, f.staging)
	paintedA, paintedB := x.extent(x.diff.Production, e.Paints.Production), x.extent(x.diff.Staging, e.Paints.Staging)
	evident := !paintedA.Empty() || !paintedB.Empty() ||
		x.touches(seams, e.Near.Production) || x.touches(x.diff.Production, e.Near.Production) || x.touches(x.diff.Staging, e.Near.Staging)
	switch {
	case x.isExcluded(e):
		e.Paints = x.sparingWhatLiesOver(e)
		x.silent = append(x.silent, f)
		return true
	case x.showsInZone(e):
	case zoned >= inZone || zoned > 0 && !evident:
		x.silent = append(x.silent, f)
		return true
	case !evident:
		return false
	}

	// Point at the pixels that changed, unless the element's box is the change.
	textual := e.Kind == result.Changed && (!e.Pushes || e.Properties[0].Name == "text")
	if textual && !paintedA.Empty() && !paintedB.Empty() {
		f.production, f.staging = paintedA, paintedB
	}
	x.show(f.production.Union(paintedA), f.staging.Union(paintedB))
	for _, b := range e.Pictures.Production {
		f.prints = append(f.prints, pixeldiff.Print(x.production.Image, x.snap(b)))
	}
	for _, b := range e.Pictures.Staging {
		f.prints = append(f.prints, pixeldiff.Print(x.staging.Image, x.snap(b)))
	}
	x.seen = append(x.seen, f)
	return true
}

func (x *explanation) show(production, staging image.Rectangle) {
	x.shownA.Add(x.diff.Production, production)
	x.shownB.Add(x.diff.Staging, staging)
}

func (x *explanation) extent(m *pixeldiff.Mask, boxes []dom.Box) image.Rectangle {
	var all image.Rectangle
	for _, b := range boxes {
		if r := x.cover(b); !r.In(all) {
			all = all.Union(m.Extent(r))
		}
	}
	return all
}

func (x *explanation) touches(m *pixeldiff.Mask, boxes []dom.Box) bool {
	return slices.ContainsFunc(boxes, func(b dom.Box) bool { return m.Any(x.cover(b)) })
}

func (x *explanation) clear(areas cause.Areas) {
	for _, b := range areas.Production {
		x.diff.Explain(x.cover(b), image.Rectangle{})
	}
	for _, b := range areas.Staging {
		x.diff.Explain(image.Rectangle{}, x.cover(b))
	}
}

// snap is the pixels that a browser paints for a box.
func (p *pair) snap(b dom.Box) image.Rectangle {
	at := func(k int) int { return int(math.Floor(b[k]*p.production.Scale + 0.5)) }
	return image.Rect(at(0), at(1), at(2), at(3))
}

// changedPictures compares each picture with itself, wherever it went. No edit
// of a style can vouch for a picture, so one that differs is a change of its own,
// or its pixels become part of the edit that was made to it.
func (x *explanation) changedPictures(ctx context.Context, parts []cause.Part) []cause.Part {
	var changed []cause.Part
	resized, findings := x.resized(parts), slices.Concat(x.seen, x.silent)
	for _, part := range parts {
		a, b := x.snap(part.Production), x.snap(part.Staging)
		if !part.Picture || !x.diff.Production.Any(a) && !x.diff.Staging.Any(b) {
			continue
		}
		var own *finding
		var overA, overB []image.Rectangle
		for _, f := range findings {
			switch {
			case f.Edit == part.Edit:
				own = f
			case !x.elements.Encloses(f.Edit, part):
				// Something that lies over the picture, such as a caption.
				overA, overB = x.appendOverlapping(overA, f.Paints.Production, a), x.appendOverlapping(overB, f.Paints.Staging, b)
			}
		}
		for _, over := range resized {
			// A menu that has lost an item uncovers more of what lies under it.
			if by := b.Min.Sub(a.Min); !a.In(over[0]) && !b.In(over[1]) && (a.Overlaps(over[0]) || b.Overlaps(over[1])) {
				overA, overB = append(overA, over[0], over[1].Sub(by)), append(overB, over[1], over[0].Add(by))
			}
		}
		switch {
		case x.diff.Zoned(a, b) == 1 || x.diff.SamePicture(ctx, a, b, overA, overB):
		case own != nil:
			own.prints = append(own.prints, pixeldiff.Print(x.staging.Image, b))
			x.show(a, b)
			own.Paints.Production, own.Paints.Staging = append(own.Paints.Production, part.Production), append(own.Paints.Staging, part.Staging)
		case !x.hiddenByEdit(part):
			changed = append(changed, part)
			x.show(a, b)
		}
	}
	return changed
}

// resized lists, on each side and with their shadows, the boxes that a seen edit may have given another size.
func (x *explanation) resized(parts []cause.Part) (boxes [][2]image.Rectangle) {
	if !slices.ContainsFunc(x.seen, func(f *finding) bool { return f.Pushes }) {
		return nil
	}
	for _, part := range parts {
		if a, b, reach := x.snap(part.Production), x.snap(part.Staging), int(math.Ceil(part.Reach*x.production.Scale)); !part.Picture && a.Size() != b.Size() {
			boxes = append(boxes, [2]image.Rectangle{a.Inset(-reach), b.Inset(-reach)})
		}
	}
	return boxes
}

// hiddenByEdit reports whether an ancestor's edit has made the picture appear or vanish.
func (x *explanation) hiddenByEdit(part cause.Part) bool {
	for _, f := range x.seen {
		if x.elements.Encloses(f.Edit, part) && slices.ContainsFunc(f.Properties, func(p result.Property) bool { return p.Name == "visibility" || p.Name == "opacity" }) {
			f.prints = append(f.prints, pixeldiff.Print(x.staging.Image, x.snap(part.Staging)))
			return true
		}
	}
	return false
}

func (x *explanation) appendOverlapping(list []image.Rectangle, boxes []dom.Box, with image.Rectangle) []image.Rectangle {
	for _, b := range boxes {
		if r := x.cover(b); r.Overlaps(with) {
			list = append(list, r)
		}
	}
	return list
}
