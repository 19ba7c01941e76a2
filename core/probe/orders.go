package probe

import (
	"image"
	"iter"
	"math"
	"math/bits"
	"math/rand/v2"
)

func byRows(size image.Point, _ *rand.Rand) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := range size.Y {
			for x := range size.X {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

func byColumnsBackwards(size image.Point, _ *rand.Rand) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for x := size.X - 1; x >= 0; x-- {
			for y := size.Y - 1; y >= 0; y-- {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

func uniform(size image.Point, random *rand.Rand) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for pixels := newUrn(size, random); pixels.left > 0; {
			if !yield(pixels.draw()) {
				return
			}
		}
	}
}

// The published sizes of the candidate set and of the memory of FSCS.
const candidates, remembered = 10, 10

// farthestOfTen is fixed-size candidate set selection with forgetting.
func farthestOfTen(size image.Point, random *rand.Rand) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		pixels := newUrn(size, random)
		var memory [remembered]image.Point
		var drawn [candidates]image.Point
		for n := 0; pixels.left > 0; n++ {
			set := drawn[:min(candidates, pixels.left)]
			for i := range set {
				set[i] = pixels.draw()
			}
			best := farthest(set, memory[:min(n, remembered)])
			for _, p := range set {
				if p != best {
					pixels.putBack(p)
				}
			}
			memory[n%remembered] = best
			if !yield(best) {
				return
			}
		}
	}
}

// farthest takes the first of equals, which is a random one because the
// candidates come in random order.
func farthest(set, memory []image.Point) image.Point {
	best, bestDistance := set[0], -1
	for _, c := range set {
		nearest := math.MaxInt
		for _, m := range memory {
			d := c.Sub(m)
			nearest = min(nearest, d.X*d.X+d.Y*d.Y)
		}
		if nearest > bestDistance {
			best, bestDistance = c, nearest
		}
	}
	return best
}

func mirrored(n int) order {
	return inCells(n, func(i int) image.Point { return image.Pt(i%n, i/n) })
}

// mirroredBackwards goes through the cells column by column, on a picture turned
// by half a circle. Turning keeps the copies translations of each other.
func mirroredBackwards(n int) order {
	turned := inCells(n, func(i int) image.Point { return image.Pt(i/n, i%n) })
	return func(size image.Point, random *rand.Rand) iter.Seq[image.Point] {
		return func(yield func(image.Point) bool) {
			for p := range turned(size, random) {
				if !yield(image.Pt(size.X-1-p.X, size.Y-1-p.Y)) {
					return
				}
			}
		}
	}
}

// inCells repeats each FSCS point of the first cell in all n by n cells. Cells
// are rounded up, so the last ones may reach past the picture.
func inCells(n int, cellAt func(i int) image.Point) order {
	return func(size image.Point, random *rand.Rand) iter.Seq[image.Point] {
		cell := image.Pt((size.X+n-1)/n, (size.Y+n-1)/n)
		return func(yield func(image.Point) bool) {
			for source := range farthestOfTen(cell, random) {
				for i := range n * n {
					at := cellAt(i)
					p := source.Add(image.Pt(at.X*cell.X, at.Y*cell.Y))
					if p.X < size.X && p.Y < size.Y && !yield(p) {
						return
					}
				}
			}
		}
	}
}

// sobol is the two-dimensional Sobol sequence in Gray code order, shifted by a
// seeded XOR. Its first 2^(a+b) points fall in each cell of a 2^a by 2^b grid
// exactly once, so it needs no record of the pixels that it has visited.
func sobol(size image.Point, random *rand.Rand) iter.Seq[image.Point] {
	a, b := bits.Len(uint(size.X-1)), bits.Len(uint(size.Y-1))
	var stepX, stepY [65]uint64
	stepX[0], stepY[0] = 1<<63, 1<<63
	for i := 1; i < len(stepX); i++ {
		stepX[i], stepY[i] = stepX[i-1]>>1, stepY[i-1]^stepY[i-1]>>1
	}
	return func(yield func(image.Point) bool) {
		x, y := random.Uint64(), random.Uint64()
		for i := uint64(1); i <= 1<<(a+b); i++ {
			p := image.Pt(int(x>>(64-a)), int(y>>(64-b)))
			if p.X < size.X && p.Y < size.Y && !yield(p) {
				return
			}
			bit := bits.TrailingZeros64(i)
			x, y = x^stepX[bit], y^stepY[bit]
		}
	}
}
