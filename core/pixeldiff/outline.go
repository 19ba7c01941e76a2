package pixeldiff

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/bits"

	"pagepair/core/picture"
)

// Alignment looks at a page in upright strips of this many pixels.
const stripWidth = 32

// A mark describes one row of one strip by its edges, which stay the same when
// content is pushed over a gradient or dithered anew.
type mark struct {
	// rising has a bit for each pixel that is lighter than its left neighbour;
	// across, for each that is unlike the one above.
	rising, across uint32
	colour         pixel // of the first pixel
}

// inZone stands for the colour of whatever an exclusion zone hides.
const inZone pixel = 0x00fe01fd

// An outline is the marks of a range of rows.
type outline struct {
	top, bottom, strips int
	marks               []mark
}

func (o *outline) row(y int) []mark { return o.marks[(y-o.top)*o.strips:][:o.strips] }

func newOutline(m *image.NRGBA, top, bottom, width int, t Tolerance, hidden *Mask) *outline {
	threshold := 3 * ditherLevels
	if t == Relaxed {
		threshold = ringingLevels / 2
	}
	o := &outline{top: top, bottom: bottom, strips: (width + stripWidth - 1) / stripWidth}
	o.marks = picture.Large[mark]((bottom - top) * o.strips)
	for y := top; y < bottom; y++ {
		marks, row, above := o.row(y), rowOf(m, y, 0, width), rowOf(m, max(y-1, 0), 0, width)
		if y > top && bytes.Equal(row, above) {
			for s, m := range o.row(y - 1) {
				marks[s] = mark{rising: m.rising, colour: m.colour}
			}
			continue
		}
		for s := range marks {
			from, to := 4*s*stripWidth, min(4*(s+1)*stripWidth, len(row))
			if y > top && bytes.Equal(row[from:to], above[from:to]) {
				marks[s] = o.row(y - 1)[s]
				marks[s].across = 0
			} else {
				marks[s] = markOf(row[from:to], above[from:to], threshold)
			}
		}
	}
	for y := top; y < bottom; y++ {
		for s := 0; s < o.strips && hidden.Row(y) != nil; s++ {
			if uint32(hidden.word(s/2, y)>>(s%2*stripWidth)) != 0 {
				o.row(y)[s] = mark{colour: inZone}
			}
		}
	}
	return o
}

func markOf(row, above []byte, threshold int) mark {
	left := pixel(binary.LittleEndian.Uint32(row))
	if vectors && len(row)%block == 0 {
		if rising, across, opaque := edgeBlocks(row, above[:len(row)], threshold); opaque {
			return mark{rising, across, left}
		}
	}
	m, leftLuma := mark{colour: left}, left.luma()
	for i := 0; len(row) >= 4 && len(above) >= 4; i, row, above = i+1, row[4:], above[4:] {
		p, up := pixel(binary.LittleEndian.Uint32(row)), pixel(binary.LittleEndian.Uint32(above))
		if p != left {
			luma := p.luma()
			if luma-leftLuma > threshold {
				m.rising |= 1 << (i & 31)
			}
			left, leftLuma = p, luma
		}
		if p != up && abs(leftLuma-up.luma()) > threshold {
			m.across |= 1 << (i & 31)
		}
	}
	return m
}

// mismatch is the cost of pairing two rows of marks, in edges that only one has.
func mismatch(a, b []mark) int {
	const otherColour, colourLevels = 2, 6
	cost := 0
	for s, m := range a {
		n := b[s]
		switch {
		case m == n:
		case m.colour == inZone || n.colour == inZone:
			cost += stripWidth / 2
		default:
			cost += bits.OnesCount32(m.rising^n.rising) + bits.OnesCount32(m.across^n.across)
			if distance(m.colour, n.colour) > colourLevels {
				cost += otherColour
			}
		}
	}
	return cost
}
