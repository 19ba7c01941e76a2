package pixeldiff

import (
	"context"
	"image"
	"math"
	"slices"
	"sort"
)

// Diff is the comparison of two pictures. New compares them at equal
// coordinates; Align then sets aside what was only pushed.
type Diff struct {
	// Plain is what differs at equal coordinates, on the union of both pictures.
	// Unwatched is what the zones leave out of it.
	Plain, Unwatched *Mask
	// Production and Staging are what differs after alignment, on each side.
	Production, Staging *Mask
	// Alignment is that of the column with the most content.
	Alignment Alignment
	// Zones are those given, with Staging found for those that follow.
	Zones []Zone

	a, b       *image.NRGBA
	equal      ends
	tolerance  Tolerance
	scale      float64
	columns    []*column
	alignments []Alignment // of the columns
	steps      []*step
	// skipA and skipB are what the zones leave out of each side, once aligned.
	skipA, skipB *Mask
	// overhang is what is watched of the strip that only the wider picture has.
	overhang image.Rectangle
}

// New compares two pictures, whose origins are at 0,0, at equal coordinates.
// Scale is image pixels per CSS pixel.
func New(ctx context.Context, production, staging *image.NRGBA, t Tolerance, scale float64, zones []Zone) (*Diff, error) {
	a, b := production.Rect, staging.Rect
	d := &Diff{
		a: production, b: staging, equal: equalEnds(production, staging), tolerance: t, scale: scale, Zones: slices.Clone(zones),
		Plain: NewMask(a.Union(b).Max), Production: NewMask(a.Max), Staging: NewMask(b.Max),
		Alignment: Alignment{{ProductionHeight: a.Dy(), StagingHeight: b.Dy()}},
	}
	for i, z := range d.Zones {
		if z.Follow {
			d.Zones[i].Staging = z.Production
		}
	}
	d.Unwatched = d.unwatched(d.Plain.Size(), func(z Zone) []image.Rectangle { return []image.Rectangle{z.Production, z.Staging} })
	both := a.Intersect(b)
	t.differences(ctx, d.view(both, 0), d.Unwatched, nil, d.Plain)
	for _, r := range []image.Rectangle{a, b} {
		d.Plain.fillExcept(image.Rect(both.Max.X, 0, r.Max.X, r.Max.Y), d.Unwatched)
		d.Plain.fillExcept(image.Rect(0, both.Max.Y, r.Max.X, r.Max.Y), d.Unwatched)
	}
	return d, ctx.Err()
}

// view lays r over staging, shift rows lower, and notes which of its rows lie in the equal ends.
func (d *Diff) view(r image.Rectangle, shift int) view {
	v := view{a: d.a, b: d.b, rect: r, shift: image.Pt(0, shift)}
	if shift == 0 {
		v.equal.top = max(0, d.equal.top-r.Min.Y)
	}
	if shift == d.b.Rect.Dy()-d.a.Rect.Dy() {
		v.equal.tail = max(0, d.equal.tail-(d.a.Rect.Dy()-r.Max.Y))
	}
	return v
}

func (m *Mask) fillExcept(r image.Rectangle, except *Mask) {
	for y := r.Min.Y; y < r.Max.Y && !r.Empty(); y++ {
		for w := r.Min.X / 64; w*64 < r.Max.X; w++ {
			if word := spanBits(w, r.Min.X, r.Max.X) &^ except.word(w, y); word != 0 {
				m.writableRow(y)[w] |= word
			}
		}
	}
}

func (d *Diff) px(css int) int { return int(math.Round(float64(css) * d.scale)) }

// Align pairs the rows of each column of the page and compares them again.
func (d *Diff) Align(ctx context.Context) error {
	hiddenA, hiddenB := d.hidden()
	d.columns = alignColumns(d.a, d.b, d.equal, d.tolerance, hiddenA, hiddenB)
	heaviest := -1
	for _, c := range d.columns {
		d.steps = append(d.steps, c.steps...)
		d.alignments = append(d.alignments, c.alignment(d.a.Rect.Dy()))
		if c.weight > heaviest {
			heaviest, d.Alignment = c.weight, d.alignments[len(d.alignments)-1]
		}
	}
	for _, c := range d.columns {
		share(len(c.steps), func(i int) { // those of one column have no row in common
			if ctx.Err() == nil {
				d.markInk(c.steps[i])
			}
		})
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	d.placeZones()

	// An area that either side includes is compared, so each side takes both rectangles.
	skipA := d.unwatched(d.a.Rect.Max, func(z Zone) []image.Rectangle {
		if z.Include {
			return []image.Rectangle{z.Production, d.toProduction(z.Staging)}
		}
		return []image.Rectangle{z.Production}
	})
	skipB := d.unwatched(d.b.Rect.Max, func(z Zone) []image.Rectangle {
		if z.Include {
			return []image.Rectangle{z.Staging, d.toStaging(z.Production)}
		}
		return []image.Rectangle{z.Staging}
	})
	d.skipA, d.skipB = skipA, skipB
	d.Production.subtract(skipA)
	d.Staging.subtract(skipB)
	for _, s := range d.steps {
		if s.extra > 0 {
			s.ink = d.Staging.Extent(s.ink)
		} else {
			s.ink = d.Production.Extent(s.ink)
		}
	}
	d.assignRoles()
	d.comparePaired(ctx)

	wider, skip := d.a, skipA
	if d.b.Rect.Dx() > d.a.Rect.Dx() {
		wider, skip = d.b, skipB
	}
	strip := NewMask(wider.Rect.Max)
	strip.fillExcept(image.Rect(min(d.a.Rect.Dx(), d.b.Rect.Dx()), 0, wider.Rect.Dx(), wider.Rect.Dy()), skip)
	d.overhang = strip.Extent(wider.Rect)
	return ctx.Err()
}

func (m *Mask) subtract(other *Mask) {
	for y, row := range m.rows {
		for w := range row {
			row[w] &^= other.word(w, y)
		}
	}
}

func (d *Diff) comparePaired(ctx context.Context) {
	for i, c := range d.columns {
		share(len(d.alignments[i]), func(j int) { // the bands of one column have no row in common
			band := d.alignments[i][j]
			if band.ProductionHeight != band.StagingHeight {
				return
			}
			v := d.view(image.Rect(c.x0, band.Production, c.x1, band.Production+band.ProductionHeight), band.Staging-band.Production)
			if len(d.steps) == 0 && len(d.Zones) == 0 {
				d.Production.copyRows(d.Plain, v.rect, 0)
			} else {
				d.tolerance.differences(ctx, v, d.skipA, d.skipB, d.Production)
				d.forgiveBackdrop(v)
			}
			d.Staging.copyRows(d.Production, v.rect, v.shift.Y)
		})
	}
}

// copyRows adds the pixels that from has in r, shift rows lower.
func (m *Mask) copyRows(from *Mask, r image.Rectangle, shift int) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for w := r.Min.X / 64; from.rows[y] != nil && w*64 < r.Max.X; w++ {
			if word := from.rows[y][w] & spanBits(w, r.Min.X, r.Max.X); word != 0 {
				m.writableRow(y + shift)[w] |= word
			}
		}
	}
}

func (d *Diff) columnIndex(r image.Rectangle) int {
	x := (r.Min.X + r.Max.X) / 2
	return sort.Search(len(d.columns)-1, func(i int) bool { return d.columns[i].x1 > x })
}

func (d *Diff) columnAt(r image.Rectangle) *column { return d.columns[d.columnIndex(r)] }

func (d *Diff) toStaging(r image.Rectangle) image.Rectangle {
	return d.alignments[d.columnIndex(r)].carryRect(r, func(b Band) Band { return b })
}

func (d *Diff) toProduction(r image.Rectangle) image.Rectangle {
	return d.alignments[d.columnIndex(r)].carryRect(r, Band.swapped)
}

// carryRect maps a rectangle without taking in rows that are inserted right below it.
func (a Alignment) carryRect(r image.Rectangle, view func(Band) Band) image.Rectangle {
	if r.Empty() {
		return r
	}
	top, last := a.carry(r.Min.Y, view), a.carry(r.Max.Y-1, view)
	return image.Rect(r.Min.X, top, r.Max.X, min(last+1, a.carry(r.Max.Y, view)))
}
