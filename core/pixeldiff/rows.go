package pixeldiff

import (
	"math"
	"math/bits"
)

// An aligner pairs the rows of two outlines that begin at the same row.
type aligner struct{ a, b *outline }

func (al aligner) cost(g stripRange, y, shift int) int {
	if y+shift < al.b.top || y+shift >= al.b.bottom {
		return (g.to - g.from) * stripWidth
	}
	return mismatch(al.a.row(y)[g.from:g.to], al.b.row(y + shift)[g.from:g.to])
}

// seam is the part of a row's cost that comes from the row above it. The first
// row under a step has another neighbour on each side, and is not to pay for that.
func (al aligner) seam(g stripRange, y, shift int) int {
	if y >= al.a.bottom || y+shift < al.b.top || y+shift >= al.b.bottom {
		return 0
	}
	cost, other := 0, al.b.row(y + shift)[g.from:g.to]
	for s, m := range al.a.row(y)[g.from:g.to] {
		if m.colour != inZone && other[s].colour != inZone {
			cost += bits.OnesCount32(m.across ^ other[s].across)
		}
	}
	return cost
}

// align finds the steps of one group of strips.
func (al aligner) align(g stripRange, anchors [][]anchor) *column {
	c := &column{}
	end := anchor{y: al.a.bottom, shift: al.b.bottom - al.a.bottom}
	runs := append(runsOf(heaviestChain(vote(anchors, al.a.top, al.a.bottom), al.b.bottom)), []anchor{end})
	last := anchor{y: al.a.top - 1}
	for i, run := range runs {
		if run[0].shift != last.shift {
			convincing := i+1 == len(runs) || al.beats(g, run, last.shift) && (runs[i+1][0].shift == last.shift || i+2 == len(runs) || al.beats(g, run, runs[i+1][0].shift))
			if !convincing {
				continue
			}
			s := al.placeStep(g, last, run[0])
			s.column, c.steps = c, append(c.steps, s)
		}
		last = run[len(run)-1]
		for _, a := range run {
			c.weight += a.weight
		}
	}
	return c
}

// beats reports whether a run's rows, over the whole width of the group, match
// clearly better at their own shift than at another.
func (al aligner) beats(g stripRange, run []anchor, other int) bool {
	const leastGain = 12
	own, rival, y := 0, 0, 0
	for _, a := range run {
		for y = max(y, a.y); y < a.y+keyRows; y++ {
			own, rival = own+al.cost(g, y, a.shift), rival+al.cost(g, y, other)
		}
	}
	return 3*own < 2*rival && rival-own >= leastGain
}

// placeStep puts the unpaired rows between two anchors where the rest match best.
func (al aligner) placeStep(g stripRange, above, below anchor) *step {
	s := &step{before: above.shift, extra: below.shift - above.shift}
	removed := max(-s.extra, 0)
	top, bottom := above.y+1, below.y-removed
	s.first, s.last = top, top
	sum, best, unbroken := 0, -al.seam(g, top+removed, below.shift), true
	for y := top; y < bottom; y++ {
		sum += al.cost(g, y, above.shift) - al.cost(g, y+removed, below.shift)
		switch here := sum - al.seam(g, y+1+removed, below.shift); {
		case here < best:
			s.first, s.last, best, unbroken = y+1, y+1, here, true
		case here == best && unbroken:
			s.last = y + 1
		default:
			unbroken = false
		}
	}

	// Among equally good places, cut between lines of text and not through one.
	side, offset := al.b, s.before
	if s.extra < 0 {
		side, offset = al.a, 0
	}
	fewest := math.MaxInt
	for y := s.first; y <= s.last; y++ {
		if edges := side.edges(g, y+offset) + side.edges(g, y+offset+abs(s.extra)); edges <= fewest {
			s.at, fewest = y, edges
		}
	}
	return s
}

// edges counts the upright edges in a row.
func (o *outline) edges(g stripRange, y int) int {
	n := 0
	if y < o.bottom {
		for _, m := range o.row(y)[g.from:g.to] {
			n += bits.OnesCount32(m.rising)
		}
	}
	return n
}
