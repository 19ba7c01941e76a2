package pixeldiff

import (
	"image"
	"slices"

	"pagepair/core/result"
)

// How far, in CSS pixels, a region is looked for along its line, and around it.
const farthestAlong, farthestAround = 320, 8

// foldSideways finds the regions whose content only moved. Those that a change
// on the same line pushed are dropped, and those that moved together are joined.
func (d *Diff) foldSideways(regions []Region) []Region {
	moves := make([]image.Point, len(regions))
	share(len(regions), func(i int) {
		if r := regions[i]; r.Kind == result.Changed && r.Growth == (image.Point{}) && r.Production.Size() == r.Staging.Size() {
			moves[i] = d.findMove(r)
		}
	})
	var moved, rest []Region
	for i, r := range regions {
		if moves[i] == (image.Point{}) {
			rest = append(rest, r)
			continue
		}
		r.Kind, r.Move = result.Moved, moves[i]
		moved = append(moved, r)
	}
	slices.SortStableFunc(moved, func(p, q Region) int { return p.Staging.Min.Y - q.Staging.Min.Y })

	var groups []Region
	for _, r := range moved {
		// A fraction of a pixel is rounded one way here and the other way there.
		i := slices.IndexFunc(groups, func(g Region) bool {
			return abs(g.Move.X-r.Move.X) <= 1 && g.Move.Y == r.Move.Y && r.Staging.Min.Y <= g.Staging.Max.Y+d.px(2*roomy)
		})
		if i < 0 {
			groups = append(groups, r)
			continue
		}
		groups[i].Production, groups[i].Staging = hull(groups[i].Production, r.Production), hull(groups[i].Staging, r.Staging)
	}

	changes := len(rest)
	for _, g := range groups {
		i := slices.IndexFunc(rest[:changes], func(r Region) bool {
			return g.Move.Y == 0 && r.Kind == result.Changed && r.Staging.Min.Y < g.Staging.Max.Y && g.Staging.Min.Y < r.Staging.Max.Y &&
				r.Staging.Dx() >= abs(g.Move.X) && d.reshaped(r)
		})
		if i < 0 {
			rest = append(rest, g)
			continue
		}
		rest[i].pushes = append(rest[i].pushes, g.Move.X)
		for _, r := range moved {
			if r.Staging.In(g.Staging) {
				d.Production.Clear(r.Production)
				d.Staging.Clear(r.Staging)
			}
		}
	}
	return rest
}

// reshaped reports whether a region's content differs in shape, and not only in
// colour, at its left or right end. Otherwise it has pushed nothing.
func (d *Diff) reshaped(r Region) bool {
	if r.Production.Size() != r.Staging.Size() {
		return true
	}
	groundA, groundB := groundOf(d.a, r.Production), groundOf(d.b, r.Staging)
	inked := func(m *image.NRGBA, ground pixel, r image.Rectangle, x, y int) bool {
		return distance(pixelAt(m, r.Min.X+x, r.Min.Y+y), ground) > d.tolerance.floor()
	}
	unlike, ink := 0, 0
	for y := range r.Staging.Dy() {
		for x := range r.Staging.Dx() {
			onA, onB := inked(d.a, groundA, r.Production, x, y), inked(d.b, groundB, r.Staging, x, y)
			if onA || onB {
				ink++
			}
			if onA != onB {
				unlike++
			}
		}
	}
	return 20*unlike > ink
}

// groundOf is the colour that most of the pixels around r have.
func groundOf(m *image.NRGBA, r image.Rectangle) pixel {
	r = r.Inset(-1).Intersect(m.Rect)
	var ground pixel
	lead := 0
	count := func(x, y int) {
		switch p := pixelAt(m, x, y); {
		case lead == 0:
			ground, lead = p, 1
		case p == ground:
			lead++
		default:
			lead--
		}
	}
	for x := r.Min.X; x < r.Max.X; x++ {
		count(x, r.Min.Y)
		count(x, r.Max.Y-1)
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		count(r.Min.X, y)
		count(r.Max.X-1, y)
	}
	return ground
}

// A mover tests whether a region's content is found a short way off.
type mover struct {
	*Diff
	// points are the region's differing pixels on production; they are paired
	// with those at shift on staging.
	points []image.Point
	box    image.Rectangle // around the points
	shift  image.Point
	ground pixel
}

// findMove is zero if the content is not found.
func (d *Diff) findMove(r Region) image.Point {
	const largest = 1 << 20 // pixels; bounds the work on a page that changed all over
	m := mover{Diff: d, box: r.Production, shift: r.Staging.Min.Sub(r.Production.Min), ground: groundOf(d.a, r.Production)}
	count := d.Production.countIn(r.Production)
	if count > largest {
		return image.Point{}
	}
	m.points = slices.AppendSeq(make([]image.Point, 0, count), d.Production.points(r.Production))
	// Neighbours agree too often; a scattered order finds the misfit sooner.
	for i := range m.points {
		j := int(uint64(i) * 0x9e3779b1 % uint64(len(m.points)))
		m.points[i], m.points[j] = m.points[j], m.points[i]
	}
	for _, rounded := range []bool{false, true} {
		for n := 1; n <= d.px(farthestAlong); n++ {
			for _, by := range []image.Point{{n, 0}, {-n, 0}} {
				if m.explains(by, rounded) {
					return by
				}
			}
		}
		for n, reach := 1, d.px(farthestAround); n <= reach && !rounded; n++ {
			for dx := -reach; dx <= reach; dx++ {
				for _, by := range []image.Point{{dx, n}, {dx, -n}} {
					if m.explains(by, false) {
						return by
					}
				}
			}
		}
	}
	return image.Point{}
}

// explains reports whether all that left the region arrives by further on, and all
// that arrived came from there. If rounded, each letter may be up to a pixel short.
func (m *mover) explains(by image.Point, rounded bool) bool {
	short := image.Pt(-by.X/max(abs(by.X), 1), 0)
	arrives := false
	for i, p := range m.points {
		// Inside a long block of one colour every point is found, and none can arrive.
		const soon = 32
		if i == soon && !arrives && !m.Staging.Any(m.box.Add(m.shift).Add(by)) && !m.Production.Any(m.box.Sub(by)) {
			return false
		}
		q := p.Add(m.shift)
		if !q.In(m.b.Rect) {
			return false
		}
		from, to := pixelAt(m.a, p.X, p.Y), pixelAt(m.b, q.X, q.Y)
		if distance(from, m.ground) > m.tolerance.floor() {
			if !m.found(from, m.b, q.Add(by), short, rounded) {
				return false
			}
			arrives = arrives || m.Staging.At(q.X+by.X, q.Y+by.Y)
		}
		if distance(to, m.ground) > m.tolerance.floor() {
			if !m.found(to, m.a, p.Sub(by), short.Mul(-1), rounded) {
				return false
			}
			arrives = arrives || m.Production.At(p.X-by.X, p.Y-by.Y)
		}
	}
	// Otherwise the match is with a look-alike that stood there all along.
	return arrives
}

func (m *mover) found(want pixel, in *image.NRGBA, at, short image.Point, rounded bool) bool {
	if !at.In(in.Rect) {
		return false
	}
	p := pixelAt(in, at.X, at.Y)
	if distance(want, p) <= m.tolerance.floor() {
		return true
	}
	if at = at.Add(short); !rounded || !at.In(in.Rect) {
		return false
	}
	// Smoothed anew, a pixel is a blend of two, and a thin stroke may be sharper than both.
	q := pixelAt(in, at.X, at.Y)
	if onward, back := at.Add(short), at.Sub(short.Mul(2)); onward.In(in.Rect) && back.In(in.Rect) &&
		p == q && p == pixelAt(in, onward.X, onward.Y) && p == pixelAt(in, back.X, back.Y) && distance(p, m.ground) > jpegLevels {
		return distance(want, p) <= jpegLevels // the inside of a block has no edge to be smoothed
	}
	spare := max(distance(p, m.ground), distance(q, m.ground))/2 + jpegLevels
	return distance(want, p)+distance(want, q) <= distance(p, q)+2*spare
}
