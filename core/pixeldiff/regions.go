package pixeldiff

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"image"
	"slices"

	"pagepair/core/result"
)

// Region is one change as a person would count it.
type Region struct {
	Kind result.ChangeKind
	// The side that lacks an insertion has a rectangle of no height or no width.
	Production, Staging image.Rectangle
	// Growth is how much more room staging gives the region, and Move how far a
	// Moved region went.
	Growth, Move image.Point
	// Blank is set when only empty space was inserted or removed.
	Blank bool
	// Borders is set when the region is only the restyled borders in its box, and not what lies among them.
	Borders bool
	// Print is a digest of all that changed, and not of where.
	Print string

	// above is the row of production where the blank space around a step begins.
	above int
	// pushes are the distances by which the region pushed others sideways.
	pushes []int
}

// Differences closer than this, in CSS pixels, are one region: the words of a
// sentence and the lines of a paragraph, but not the rows of a list.
const gapX, gapY = 32, 14

// mostRegions is the length of list beyond which neighbours are joined more widely.
const mostRegions = 200

// Regions groups what differs after alignment, from the top down.
func (d *Diff) Regions() []Region {
	gap := image.Pt(d.px(gapX), d.px(gapY))
	var regions []Region
	for _, s := range d.steps {
		if s.role == cause {
			regions = append(regions, d.stepRegion(s))
		}
	}
	var ofBorders []Region
	onA := clusters(d.Production, gap)
	if borders := d.restyledBorders(onA); borders != nil {
		ofBorders, regions = d.apartFromBorders(borders, regions, gap)
	} else {
		regions = append(regions, d.seeds(onA, clusters(d.Staging, gap))...)
	}
	for regions = joinRegions(regions, gap); len(regions) > mostRegions; regions = joinRegions(regions, gap) {
		gap = gap.Mul(2).Add(image.Pt(1, 1))
	}
	for i := range regions {
		d.classify(&regions[i])
	}
	regions = append(d.joinMoves(d.foldSideways(regions)), ofBorders...)
	if o := d.overhang; !o.Empty() {
		r := Region{Kind: result.Inserted, Production: image.Rect(o.Min.X, 0, o.Min.X, d.a.Rect.Dy()), Staging: o, Growth: image.Pt(d.b.Rect.Dx()-d.a.Rect.Dx(), 0)}
		if r.Growth.X < 0 {
			r.Kind, r.Production, r.Staging = result.Removed, o, image.Rect(o.Min.X, 0, o.Min.X, d.b.Rect.Dy())
		}
		regions = append(regions, r)
	}
	return d.finish(regions)
}

// seeds makes a region of each cluster of either side.
func (d *Diff) seeds(onA, onB []image.Rectangle) (regions []Region) {
	for _, r := range onA {
		regions = append(regions, Region{Production: r, Staging: d.toStaging(r)})
	}
	for _, r := range onB {
		regions = append(regions, Region{Production: d.toProduction(r), Staging: r})
	}
	return regions
}

// PlainRegions groups what differs at equal coordinates. It is the last resort
// for a pair that differs although the alignment explains all of it.
func (d *Diff) PlainRegions() []Region {
	var regions []Region
	for _, r := range clusters(d.Plain, image.Pt(d.px(gapX), d.px(gapY))) {
		regions = append(regions, Region{Kind: result.Changed, Production: r.Intersect(d.a.Rect), Staging: r.Intersect(d.b.Rect)})
	}
	d.Production.copyRows(d.Plain, d.a.Rect, 0)
	d.Staging.copyRows(d.Plain, d.b.Rect, 0)
	return d.finish(regions)
}

func (d *Diff) finish(regions []Region) []Region {
	share(len(regions), func(i int) { regions[i].Print = d.print(regions[i]) })
	slices.SortStableFunc(regions, func(p, q Region) int {
		return cmp.Or(cmp.Compare(p.Staging.Min.Y, q.Staging.Min.Y), cmp.Compare(p.Staging.Min.X, q.Staging.Min.X))
	})
	return regions
}

func (d *Diff) stepRegion(s *step) Region {
	a, b := s.bands()
	across := s.ink
	if across.Empty() {
		across = s.pushed
	}
	a.Min.X, a.Max.X, b.Min.X, b.Max.X = across.Min.X, across.Max.X, across.Min.X, across.Max.X
	if end := s.closedBy; end != nil {
		a.Min.Y, a.Max.Y = s.last+max(-s.extra, 0), end.first
		return Region{Kind: result.Moved, Production: a, Staging: a.Add(image.Pt(0, s.after())), Move: image.Pt(0, s.extra)}
	}
	return Region{Production: a, Staging: b, Growth: image.Pt(0, s.extra), Blank: s.ink.Empty(), above: s.first}
}

func clusters(m *Mask, gap image.Point) []image.Rectangle {
	return join(m.spans(m.bounds(), gap.X), gap, func(r image.Rectangle) image.Rectangle { return r }, hull)
}

// hull is Union for rectangles that may have no height.
func hull(r, s image.Rectangle) image.Rectangle {
	return image.Rect(min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y), max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y))
}

func joinRegions(regions []Region, gap image.Point) []Region {
	unite := func(p, q Region) Region {
		if q.Growth != (image.Point{}) && p.Growth == (image.Point{}) {
			p, q = q, p
		}
		r := Region{Production: hull(p.Production, q.Production), Staging: hull(p.Staging, q.Staging), Blank: p.Blank && q.Blank, above: p.above}
		if p.Kind == result.Moved && q.Kind == result.Moved && p.Move == q.Move {
			r.Kind, r.Move = p.Kind, p.Move
		}
		// Steps side by side are one step; steps above each other add up.
		if r.Growth = p.Growth; p.Staging.Min.X < q.Staging.Max.X && q.Staging.Min.X < p.Staging.Max.X {
			r.Growth = p.Growth.Add(q.Growth)
		}
		return r
	}
	regions = join(regions, gap, func(r Region) image.Rectangle { return r.Staging }, unite)
	return join(regions, gap, func(r Region) image.Rectangle { return r.Production }, unite)
}

// join unites items until no two of their boxes are within gap of each other.
// It sweeps down the page, so only the items at one height are held together.
func join[T any](items []T, gap image.Point, box func(T) image.Rectangle, unite func(T, T) T) []T {
	for {
		slices.SortStableFunc(items, func(p, q T) int { return cmp.Compare(box(p).Min.Y, box(q).Min.Y) })
		var done, open []T
		for _, item := range items {
			top, kept := box(item).Min.Y, open[:0]
			for _, other := range open {
				switch r, o := box(item), box(other); {
				case o.Max.Y+gap.Y < top:
					done = append(done, other)
				case o.Min.X <= r.Max.X+gap.X && r.Min.X <= o.Max.X+gap.X:
					item = unite(other, item)
				default:
					kept = append(kept, other)
				}
			}
			open = append(kept, item)
		}
		if done = append(done, open...); len(done) == len(items) {
			return done
		}
		items = done
	}
}

func (d *Diff) classify(r *Region) {
	switch onA, onB := d.Production.Any(r.Production), d.Staging.Any(r.Staging); {
	case r.Kind == result.Moved:
	case r.Growth.Y > 0 && !onA:
		r.Kind = result.Inserted
		r.Production.Max.Y = r.Production.Min.Y
	case r.Growth.Y < 0 && !onB:
		r.Kind = result.Removed
		r.Staging.Max.Y = r.Staging.Min.Y
	default:
		r.Kind = result.Changed
	}
}

// joinMoves makes one region of a block that was removed here and inserted there.
func (d *Diff) joinMoves(regions []Region) []Region {
	for i, r := range regions {
		if r.Kind != result.Inserted || r.Blank {
			continue
		}
		for j, gone := range regions {
			if gone.Kind != result.Removed || gone.Blank || gone.Growth.Y != -r.Growth.Y {
				continue
			}
			if move, ok := d.moved(d.Production.Extent(gone.Production), d.Staging.Extent(r.Staging)); ok {
				regions[i], regions[j] = move, Region{}
				break
			}
		}
	}
	return slices.DeleteFunc(regions, func(r Region) bool { return r.Kind == "" })
}

// moved reports whether two boxes of ink show one block. Either box may lack a
// rim of it that looked like its neighbours there, so both corners are tried.
func (d *Diff) moved(from, to image.Rectangle) (Region, bool) {
	for _, by := range []image.Point{{0, to.Min.Y - from.Min.Y}, {0, to.Max.Y - from.Max.Y}, to.Min.Sub(from.Min), to.Max.Sub(from.Max)} {
		if box := from.Union(to.Sub(by)); Print(d.a, box) == Print(d.b, box.Add(by)) {
			return Region{Kind: result.Moved, Production: box, Staging: box.Add(by), Move: by}, true
		}
	}
	return Region{}, false
}

func (d *Diff) print(r Region) string {
	var pixels string
	switch {
	case r.Borders:
		pixels = r.Print
	case r.Blank:
		pixels = d.landmark(r)
	case r.Growth.X != 0:
		// The strip is as tall as the page, so its height says nothing about the change.
		pixels = printRows(d.a, r.Production) + printRows(d.b, r.Staging)
	case r.Kind == result.Inserted:
		pixels = Print(d.b, d.Staging.Extent(r.Staging))
	case r.Kind == result.Removed:
		pixels = Print(d.a, d.Production.Extent(r.Production))
	default:
		var prints [2]string
		share(2, func(i int) {
			prints[i] = Print([]*image.NRGBA{d.a, d.b}[i], []image.Rectangle{r.Production, r.Staging}[i])
		})
		pixels = prints[0] + prints[1]
	}
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, r.Kind, r.Growth, r.Move, r.pushes, pixels)))
}

// landmark tells one blank space from another by the content right above it or,
// at the top of the page, right below it.
func (d *Diff) landmark(r Region) string {
	const rows = 24
	if r.above > 0 {
		return printRows(d.a, image.Rect(0, r.above-d.px(rows), d.a.Rect.Dx(), r.above))
	}
	return printRows(d.a, image.Rect(0, r.Production.Max.Y, d.a.Rect.Dx(), r.Production.Max.Y+d.px(rows)))
}
