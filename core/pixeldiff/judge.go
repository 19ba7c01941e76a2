package pixeldiff

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"math/bits"
)

// Levels, of 255, by which a channel may differ anywhere. Dithering moves each
// side by one; JPEG rounds a flat colour by a few.
const (
	ditherLevels = 2
	jpegLevels   = 6
)

func (t Tolerance) floor() int {
	switch t {
	case Exact:
		return 0
	case Relaxed:
		return jpegLevels
	default:
		return ditherLevels
	}
}

// Pixels are judged in square cells. A cell's row is one byte of a Mask.
const cellSize = 8

// cellPixels are some of a cell's, with a bit for each, row by row.
type cellPixels struct {
	corner image.Point
	bits   uint64
}

func (c cellPixels) count() int { return bits.OnesCount64(c.bits) }

func (c cellPixels) first() image.Point {
	i := uint(bits.TrailingZeros64(c.bits))
	return c.corner.Add(image.Pt(int(i%cellSize), int(i/cellSize)))
}

// next leaves out the first.
func (c cellPixels) next() cellPixels { return cellPixels{c.corner, c.bits & (c.bits - 1)} }

// The window in which ink is balanced reaches this many cells each way: about a
// word wide and a line high.
const windowX, windowY = 2, 1

type verdict uint8

const (
	// doubtful cells differ no more than smoothing could explain, pixel by pixel. Clean ones are zero.
	doubtful verdict = iota + 1
	guilty
)

// differences marks in out, in production's coordinates, the pixels of the view
// that are beyond the tolerance and in neither of the masks skipA and skipB.
// The view's part of out must be empty, and skipB needs a vertical shift.
func (t Tolerance) differences(ctx context.Context, v view, skipA, skipB, out *Mask) {
	if v.rect.Empty() {
		return
	}
	g := grid{view: v, tolerance: t, mask: out, left: v.rect.Min.X / cellSize}
	g.width = (v.rect.Max.X+cellSize-1)/cellSize - g.left
	g.verdicts = make([][]verdict, (v.rect.Dy()+cellSize-1)/cellSize)
	g.inks = make([][]ink, len(g.verdicts))
	share(len(g.verdicts), func(j int) { // rows of cells write to nothing in common
		if ctx.Err() != nil {
			return
		}
		if g.markUnequal(j, skipA, skipB) && t != Exact {
			g.examineRow(j)
		}
	})
	g.convictUnbalanced()
	g.forgiveTheRest()
}

func (g *grid) markUnequal(j int, skipA, skipB *Mask) (marked bool) {
	v, r, floor := &g.view, g.rect, g.tolerance.floor()
	for y := r.Min.Y + max(j*cellSize, v.equal.top); y < min(r.Min.Y+(j+1)*cellSize, r.Max.Y-v.equal.tail); y++ {
		a, b := rowOf(v.a, y, r.Min.X, r.Max.X), rowOf(v.b, y+v.shift.Y, r.Min.X+v.shift.X, r.Max.X+v.shift.X)
		if bytes.Equal(a, b) {
			continue
		}
		for w := r.Min.X / 64; w*64 < r.Max.X; w++ {
			x0, x1 := max(w*64, r.Min.X), min(w*64+64, r.Max.X)
			from, to := 4*(x0-r.Min.X), 4*(x1-r.Min.X)
			if bytes.Equal(a[from:to], b[from:to]) {
				continue
			}
			word := unequalBits(a[from:to], b[from:to], floor) << (x0 % 64)
			if word &^= skipA.word(w, y) | skipB.word(w, y+v.shift.Y); word != 0 {
				g.mask.writableRow(y)[w] |= word
				marked = true
			}
		}
	}
	return marked
}

// unequalBits takes up to 64 pixels of each side.
func unequalBits(a, b []byte, floor int) (word uint64) {
	if vectors && len(a)%block == 0 {
		if word, opaque := unequalBlocks(a, b[:len(a)], floor); opaque {
			return word
		}
	}
	var lastP, lastQ pixel
	var last uint64 // pages are mostly runs of one colour
	for i := 0; len(a) >= 4 && len(b) >= 4; i, a, b = i+1, a[4:], b[4:] {
		for len(a) > 16 && len(b) > 16 && [16]byte(a) == [16]byte(b) {
			i, a, b = i+4, a[16:], b[16:]
		}
		p, q := pixel(binary.LittleEndian.Uint32(a)), pixel(binary.LittleEndian.Uint32(b))
		if p == q {
			continue
		}
		if p != lastP || q != lastQ {
			lastP, lastQ, last = p, q, 0
			if floor == 0 && (p|q)>>24 != 0 || distance(p, q) > floor {
				last = 1
			}
		}
		word |= last << (i & 63)
	}
	return word
}

// A grid holds the cells of a view. Rows without a difference are nil.
type grid struct {
	view
	tolerance   Tolerance
	mask        *Mask
	left, width int // in cells
	verdicts    [][]verdict
	inks        [][]ink // of doubtful cells
}

func (g *grid) cell(i, j int) image.Rectangle {
	x, y := (g.left+i)*cellSize, g.rect.Min.Y+j*cellSize
	return image.Rect(x, y, x+cellSize, y+cellSize).Intersect(g.rect)
}

func (g *grid) examineRow(j int) {
	top := g.rect.Min.Y + j*cellSize
	bottom := min(top+cellSize, g.rect.Max.Y)
	for w := g.rect.Min.X / 64; w*64 < g.rect.Max.X; w++ {
		var words [cellSize]uint64
		var union uint64
		span := spanBits(w, g.rect.Min.X, g.rect.Max.X)
		for y := top; y < bottom; y++ {
			words[y-top] = g.mask.word(w, y) & span
			union |= words[y-top]
		}
		for union != 0 {
			shift := bits.TrailingZeros64(union) / cellSize * cellSize
			union &^= 0xff << shift
			cell := cellPixels{corner: image.Pt(w*64+shift, top)}
			for dy, word := range &words {
				cell.bits |= word >> shift & 0xff << (dy * cellSize)
			}
			g.examineCell(cell.corner.X/cellSize-g.left, j, cell)
		}
	}
}

func (g *grid) examineCell(i, j int, cell cellPixels) {
	if g.verdicts[j] == nil {
		g.verdicts[j] = make([]verdict, g.width)
	}
	sum, smoothing := g.tolerance.weigh(&g.view, cell)
	if !smoothing {
		g.verdicts[j][i] = guilty
		return
	}
	if g.inks[j] == nil {
		g.inks[j] = make([]ink, g.width)
	}
	g.verdicts[j][i], g.inks[j][i] = doubtful, sum
}

func (g *grid) convictUnbalanced() {
	for j, row := range g.verdicts {
		for i, v := range row {
			if v != doubtful {
				continue
			}
			var sum ink
			for _, inks := range g.inks[max(j-windowY, 0):min(j+windowY+1, len(g.inks))] {
				for k := max(i-windowX, 0); k <= i+windowX && k < len(inks); k++ {
					sum.add(&inks[k])
				}
			}
			if g.tolerance.unbalanced(&sum) {
				row[i] = guilty
			}
		}
	}
}

// forgiveTheRest keeps doubtful cells near a guilty one: they are the faint rim
// of the same change, and dropping them would make its box depend on the grid.
func (g *grid) forgiveTheRest() {
	for j, row := range g.verdicts {
		for i, v := range row {
			if v == doubtful && !g.nearGuilty(i, j) {
				g.mask.Clear(g.cell(i, j))
			}
		}
	}
}

func (g *grid) nearGuilty(i, j int) bool {
	for _, row := range g.verdicts[max(j-windowY, 0):min(j+windowY+1, len(g.verdicts))] {
		for k := max(i-windowX, 0); k <= i+windowX && k < len(row); k++ {
			if row[k] == guilty {
				return true
			}
		}
	}
	return false
}
