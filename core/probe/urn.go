package probe

import (
	"image"
	"math/rand/v2"
)

// An urn draws pixels uniformly without replacement. It starts by redrawing
// taken pixels, at one bit a pixel, and lists the rest once redrawing gets slow.
type urn struct {
	size   image.Point
	random *rand.Rand
	left   int
	taken  []uint64
	listed []uint32 // the pixels left; in use once taken is nil
}

// listBelow is the share of pixels left, as one in so many, at which they are listed.
const listBelow = 4

func newUrn(size image.Point, random *rand.Rand) *urn {
	n := size.X * size.Y
	return &urn{size: size, random: random, left: n, taken: make([]uint64, (n+63)/64)}
}

func (u *urn) draw() image.Point {
	total := u.size.X * u.size.Y
	if u.taken != nil && u.left*listBelow < total {
		u.list(total)
	}
	u.left--
	if u.taken == nil {
		at := u.random.IntN(len(u.listed))
		i := int(u.listed[at])
		u.listed[at] = u.listed[u.left]
		u.listed = u.listed[:u.left]
		return image.Pt(i%u.size.X, i/u.size.X)
	}
	for {
		if i := u.random.IntN(total); u.taken[i/64]&(1<<(i%64)) == 0 {
			u.taken[i/64] |= 1 << (i % 64)
			return image.Pt(i%u.size.X, i/u.size.X)
		}
	}
}

func (u *urn) putBack(p image.Point) {
	i := p.Y*u.size.X + p.X
	u.left++
	if u.taken == nil {
		u.listed = append(u.listed, uint32(i))
		return
	}
	u.taken[i/64] &^= 1 << (i % 64)
}

func (u *urn) list(total int) {
	u.listed = make([]uint32, 0, u.left+candidates)
	for i := range total {
		if u.taken[i/64]&(1<<(i%64)) == 0 {
			u.listed = append(u.listed, uint32(i))
		}
	}
	u.taken = nil
}
