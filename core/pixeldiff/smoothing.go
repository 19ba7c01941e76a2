package pixeldiff

import "image"

// Smoothing an edge in another way moves ink by less than a pixel and adds none.
// So a difference is real if one pixel changes by most of the contrast around
// it, or if the small differences of a neighbourhood all lean the same way.
const (
	// Half a pixel's shift changes a pixel by half the contrast; the rest allows
	// for the gamma curve that rasterisers apply to coverage.
	smoothingPercent = 60
	// leaningPercent of the differences, net of those of opposite sign, must agree.
	leaningPercent = 80
	// Leaning counts once it adds up to more ink than one stray pixel, in
	// hundredths of a pixel, or has recoloured more solid pixels than a 2x2 dot.
	strayInk, straySolids = 125, 5
	// No letter has a straight edge as long as these; borders and underlines do.
	lineWidth, lineHeight = 24, 64

	// JPEG rings by up to about this many levels of brightness beside sharp edges.
	ringingLevels = 72
	// jpegInk is the net difference, in levels times pixels, that compression
	// may leave in one window.
	jpegInk = 600
)

// ink sums up small differences.
type ink struct {
	net, gross [4]int32 // per channel: with and without their signs
	// cover is in hundredths of a pixel at the local contrast.
	cover int32
	// solids counts pixels that are the darkest or lightest around on both sides.
	solids int32
}

func (s *ink) add(o *ink) {
	for c := range s.net {
		s.net[c] += o.net[c]
		s.gross[c] += o.gross[c]
	}
	s.cover += o.cover
	s.solids += o.solids
}

// weigh reports whether smoothing could explain each of a cell's pixels, and if so
// what they add up to.
func (t Tolerance) weigh(v *view, cell cellPixels) (sum ink, smoothing bool) {
	// One pixel nearly always settles a cell: any of a filled one, or else the one that differs most.
	if cell.count() >= cellSize*cellSize/2 && !t.addInk(&ink{}, v, cell.first()) {
		return sum, false
	}
	largest, likeliest := 0, cell.first()
	for rest := cell; rest.bits != 0; rest = rest.next() {
		at := rest.first()
		if d := distance(v.pair(at.X, at.Y)); d > largest {
			if largest, likeliest = d, at; t != Relaxed && 100*d > smoothingPercent*255 {
				return sum, false
			}
		}
	}
	if !t.addInk(&sum, v, likeliest) {
		return sum, false
	}
	for rest := cell; rest.bits != 0; rest = rest.next() {
		if at := rest.first(); at != likeliest && !t.addInk(&sum, v, at) {
			return sum, false
		}
	}
	return sum, true
}

// addInk adds one pixel's difference, if smoothing could explain it.
func (t Tolerance) addInk(sum *ink, v *view, at image.Point) (smoothing bool) {
	p, q := v.pair(at.X, at.Y)
	if t == Relaxed {
		if d := max(abs(p.luma()-q.luma()), abs(int(p>>24)-int(q>>24))); d > ringingLevels && 100*d > smoothingPercent*v.surroundings(at).contrast {
			return false
		}
	} else {
		around, d := v.surroundings(at), distance(p, q)
		if 100*d > smoothingPercent*around.contrast || v.onLine(at) {
			return false
		}
		sum.cover += int32(100 * d / around.contrast)
		if around.solid {
			sum.solids++
		}
	}
	pr, pg, pb, pa := p.channels()
	qr, qg, qb, qa := q.channels()
	for c, d := range [4]int{qr - pr, qg - pg, qb - pb, qa - pa} {
		sum.net[c] += int32(d)
		sum.gross[c] += int32(abs(d))
	}
	return true
}

func (t Tolerance) unbalanced(s *ink) bool {
	// Only the channel that changed most is asked; the others may hold mere rounding.
	var net, gross int32
	for c := range s.net {
		if s.gross[c] > gross {
			net, gross = max(s.net[c], -s.net[c]), s.gross[c]
		}
	}
	if 100*net < leaningPercent*gross {
		return false
	}
	if t == Relaxed {
		return net > jpegInk
	}
	return s.cover > strayInk || s.solids > straySolids
}

type surroundings struct {
	// contrast is the widest range of any channel within two pixels, on either side.
	contrast int
	solid    bool
}

func (v *view) surroundings(at image.Point) surroundings {
	a, b := surroundingsIn(v.a, at), surroundingsIn(v.b, at.Add(v.shift))
	return surroundings{max(a.contrast, b.contrast), a.solid && b.solid}
}

func surroundingsIn(m *image.NRGBA, at image.Point) surroundings {
	low, high := rangeAround(m, at)
	r, g, b, _ := pixelAt(m, at.X, at.Y).channels()
	r0, g0, b0, a0 := low.bytes()
	r1, g1, b1, a1 := high.bytes()
	contrast := max(r1-r0, g1-g0, b1-b0, a1-a0)
	fromEnd := min(max(r-r0, g-g0, b-b0), max(r1-r, g1-g, b1-b))
	return surroundings{contrast, 8*fromEnd <= contrast}
}

// rangeAround gives the least and the greatest value of each channel, premultiplied, within two pixels.
func rangeAround(m *image.NRGBA, at image.Point) (low, high pixel) {
	const reach = 2
	x0, x1, y0, y1 := max(at.X-reach, 0), min(at.X+reach, m.Rect.Max.X-1), max(at.Y-reach, 0), min(at.Y+reach, m.Rect.Max.Y-1)
	if vectors && x1-x0 == 2*reach && y1-y0 == 2*reach {
		if low, high = rangeOfSquare(m.Pix[y0*m.Stride+4*x0:y1*m.Stride+4*x1+4], m.Stride); low>>24 == 0xff {
			return low, high
		}
	}
	last := pixelAt(m, at.X, at.Y)
	r0, g0, b0, a0 := last.channels()
	r1, g1, b1, a1 := r0, g0, b0, a0
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			if p := pixelAt(m, x, y); p != last {
				last = p
				r, g, b, a := p.channels()
				r0, r1, g0, g1 = min(r0, r), max(r1, r), min(g0, g), max(g1, g)
				b0, b1, a0, a1 = min(b0, b), max(b1, b), min(a0, a), max(a1, a)
			}
		}
	}
	return pixel(r0 | g0<<8 | b0<<16 | a0<<24), pixel(r1 | g1<<8 | b1<<16 | a1<<24)
}

// onLine reports whether a long straight run of pixels changed just as this one
// did. Browsers snap straight edges to whole pixels, so that is never smoothing.
func (v *view) onLine(at image.Point) bool {
	p, q := v.pair(at.X, at.Y)
	runs := func(step image.Point, length int) bool {
		next := at
		for range length - 1 {
			if next = next.Add(step); !next.In(v.rect) {
				return false
			}
			if nextP, nextQ := v.pair(next.X, next.Y); nextP != p || nextQ != q {
				return false
			}
		}
		return true
	}
	return runs(image.Pt(1, 0), lineWidth) || runs(image.Pt(-1, 0), lineWidth) || runs(image.Pt(0, 1), lineHeight) || runs(image.Pt(0, -1), lineHeight)
}
