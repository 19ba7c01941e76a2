package pixeldiff

import (
	"bytes"
	"encoding/binary"
	"image"
	"iter"

	"pagepair/core/picture"
)

// A pixel is red, green, blue and alpha from the lowest byte up, not premultiplied.
type pixel uint32

// block is the eight pixels that a vector holds, in bytes.
const block = 32

func pixelAt(m *image.NRGBA, x, y int) pixel {
	return pixel(binary.LittleEndian.Uint32(m.Pix[y*m.Stride+4*x:]))
}

// rowOf serves every fast pass over a picture, and so keeps a tall one from piling up in memory.
func rowOf(m *image.NRGBA, y, x0, x1 int) []byte {
	if y%2048 == 2047 {
		picture.Shed()
	}
	return m.Pix[y*m.Stride+4*x0 : y*m.Stride+4*x1]
}

// unequal yields the places at which two rows have other pixels.
func unequal(a, b []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		const batch = 4 * 32
		for from := 0; from < len(a); from += batch {
			to := min(from+batch, len(a))
			if bytes.Equal(a[from:to], b[from:to]) {
				continue
			}
			for i := from; i < to; i += 4 {
				if binary.LittleEndian.Uint32(a[i:]) != binary.LittleEndian.Uint32(b[i:]) && !yield(i/4) {
					return
				}
			}
		}
	}
}

func (p pixel) bytes() (r, g, b, a int) {
	return int(p & 0xff), int(p >> 8 & 0xff), int(p >> 16 & 0xff), int(p >> 24)
}

// channels are premultiplied, so that colour that cannot be seen does not count.
// Alpha is a channel like the others, so transparent is neither white nor black.
func (p pixel) channels() (r, g, b, a int) {
	r, g, b, a = p.bytes()
	if a != 0xff {
		r, g, b = r*a/0xff, g*a/0xff, b*a/0xff
	}
	return r, g, b, a
}

// luma is brightness by the weights of JPEG (ITU-T T.871), from 0 to 255.
func (p pixel) luma() int {
	r, g, b, _ := p.channels()
	return (77*r + 150*g + 29*b) >> 8
}

// distance is the largest difference in any channel.
func distance(p, q pixel) int {
	if p == q {
		return 0
	} else if (p&q)>>24 == 0xff {
		return max(abs(int(p&0xff)-int(q&0xff)), abs(int(p>>8&0xff)-int(q>>8&0xff)), abs(int(p>>16&0xff)-int(q>>16&0xff)))
	}
	pr, pg, pb, pa := p.channels()
	qr, qg, qb, qa := q.channels()
	return max(abs(pr-qr), abs(pg-qg), abs(pb-qb), abs(pa-qa))
}

func abs(n int) int { return max(n, -n) }

// A view lays part of production over staging.
type view struct {
	a, b *image.NRGBA
	// rect is in production; rect.Add(shift) lies within staging.
	rect  image.Rectangle
	shift image.Point
	// equal counts the rows of rect that are known to be equal.
	equal ends
}

func (v *view) pair(x, y int) (pixel, pixel) {
	return pixelAt(v.a, x, y), pixelAt(v.b, x+v.shift.X, y+v.shift.Y)
}
