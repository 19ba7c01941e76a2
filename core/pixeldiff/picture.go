package pixeldiff

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"image"
)

// Print is a digest of the pixels in r.
func Print(m *image.NRGBA, r image.Rectangle) string {
	rows, repeats := digest(m, r)
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(rows, repeats)))
}

// printRows is a digest of the rows in r that ignores how often each is repeated.
func printRows(m *image.NRGBA, r image.Rectangle) string {
	rows, _ := digest(m, r)
	return fmt.Sprintf("%x", rows)
}

func digest(m *image.NRGBA, r image.Rectangle) (rows []byte, repeats []int) {
	r = r.Intersect(m.Rect)
	sum := sha256.New()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		if row := rowOf(m, y, r.Min.X, r.Max.X); y > r.Min.Y && bytes.Equal(row, rowOf(m, y-1, r.Min.X, r.Max.X)) {
			repeats[len(repeats)-1]++
		} else {
			sum.Write(row)
			repeats = append(repeats, 1)
		}
	}
	return sum.Sum(nil), repeats
}

// SamePicture reports whether two rectangles show the same picture, perhaps at
// another place or size. What zones hide, and the rectangles in except, are left out.
func (d *Diff) SamePicture(ctx context.Context, a, b image.Rectangle, exceptA, exceptB []image.Rectangle) bool {
	if a.Size() != b.Size() {
		return d.sameThumbnail(a.Intersect(d.a.Rect), b.Intersect(d.b.Rect))
	}
	shift := b.Min.Sub(a.Min)
	a = a.Intersect(d.a.Rect).Intersect(d.b.Rect.Sub(shift))
	if a.Empty() {
		return true
	}
	// Cropping puts the rectangle at the origin, so the mask is no larger than it.
	crop := func(m *image.NRGBA, r image.Rectangle) *image.NRGBA {
		return &image.NRGBA{Pix: m.Pix[m.PixOffset(r.Min.X, r.Min.Y):], Stride: m.Stride, Rect: image.Rectangle{Max: r.Size()}}
	}
	found := NewMask(a.Size())
	d.tolerance.differences(ctx, view{a: crop(d.a, a), b: crop(d.b, a.Add(shift)), rect: found.bounds()}, nil, nil, found)
	for _, r := range exceptA {
		found.Clear(r.Sub(a.Min))
	}
	for _, r := range exceptB {
		found.Clear(r.Sub(shift).Sub(a.Min))
	}
	for p := range found.points(found.bounds()) {
		if p = p.Add(a.Min); !d.skipA.At(p.X, p.Y) && !d.skipB.At(p.X+shift.X, p.Y+shift.Y) {
			return false
		}
	}
	return true
}

// sameThumbnail compares mean colours on a grid, which scaling leaves nearly alone.
func (d *Diff) sameThumbnail(a, b image.Rectangle) bool {
	const leastCell, mostCells, levels = 12, 24, 20
	if a.Empty() || b.Empty() {
		return a.Empty() == b.Empty()
	}
	nx := min(max(min(a.Dx(), b.Dx())/leastCell, 1), mostCells)
	ny := min(max(min(a.Dy(), b.Dy())/leastCell, 1), mostCells)
	mean := func(m *image.NRGBA, r image.Rectangle, i, j int) pixel {
		cell := image.Rect(r.Dx()*i/nx, r.Dy()*j/ny, r.Dx()*(i+1)/nx, r.Dy()*(j+1)/ny).Add(r.Min)
		var red, green, blue int
		for y := cell.Min.Y; y < cell.Max.Y; y++ {
			for x := cell.Min.X; x < cell.Max.X; x++ {
				r, g, b, _ := pixelAt(m, x, y).channels()
				red, green, blue = red+r, green+g, blue+b
			}
		}
		n := cell.Dx() * cell.Dy()
		return pixel(red/n) | pixel(green/n)<<8 | pixel(blue/n)<<16 | 0xff<<24
	}
	for j := range ny {
		for i := range nx {
			if distance(mean(d.a, a, i, j), mean(d.b, b, i, j)) > levels {
				return false
			}
		}
	}
	return true
}
