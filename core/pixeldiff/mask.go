package pixeldiff

import (
	"image"
	"math/bits"
)

// Mask is a set of pixels. Empty rows take no memory, and a nil Mask is empty.
type Mask struct {
	width int
	rows  [][]uint64
}

// NewMask returns an empty mask for a picture of the given size.
func NewMask(size image.Point) *Mask {
	return &Mask{width: size.X, rows: make([][]uint64, size.Y)}
}

// Size is that of the picture that the mask belongs to.
func (m *Mask) Size() image.Point {
	if m == nil {
		return image.Point{}
	}
	return image.Pt(m.width, len(m.rows))
}

// At reports whether the pixel is in the set.
func (m *Mask) At(x, y int) bool {
	row := m.Row(y)
	return row != nil && x >= 0 && x < m.width && row[x/64]&(1<<(x%64)) != 0
}

// Row holds pixel x in bit x%64 of word x/64. It is nil for an empty row.
func (m *Mask) Row(y int) []uint64 {
	if m == nil || y < 0 || y >= len(m.rows) {
		return nil
	}
	return m.rows[y]
}

// Count is the number of pixels in the set.
func (m *Mask) Count() int {
	n := 0
	for y := range m.Size().Y {
		for _, word := range m.rows[y] {
			n += bits.OnesCount64(word)
		}
	}
	return n
}

// Fill adds the part of r that lies in the picture.
func (m *Mask) Fill(r image.Rectangle) {
	r = r.Intersect(image.Rectangle{Max: m.Size()})
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := m.writableRow(y)
		for w := r.Min.X / 64; w*64 < r.Max.X; w++ {
			row[w] |= spanBits(w, r.Min.X, r.Max.X)
		}
	}
}

func (m *Mask) writableRow(y int) []uint64 {
	if m.rows[y] == nil {
		m.rows[y] = make([]uint64, (m.width+63)/64)
	}
	return m.rows[y]
}

// spanBits is the part of word w that holds the pixels from x0 up to x1.
func spanBits(w, x0, x1 int) uint64 {
	from, to := max(x0-w*64, 0), min(x1-w*64, 64)
	return (1<<to - 1) &^ (1<<from - 1)
}
