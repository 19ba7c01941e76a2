package dom

import "math"

func (b Box) width() float64  { return b[2] - b[0] }
func (b Box) height() float64 { return b[3] - b[1] }
func (b Box) area() float64   { return max(b.width(), 0) * max(b.height(), 0) }

func (b Box) intersect(c Box) Box {
	return Box{max(b[0], c[0]), max(b[1], c[1]), min(b[2], c[2]), min(b[3], c[3])}
}

func (b Box) grown(by float64) Box { return Box{b[0] - by, b[1] - by, b[2] + by, b[3] + by} }

func (b Box) holds(c Box) bool { return b[0] <= c[0] && b[1] <= c[1] && c[2] <= b[2] && c[3] <= b[3] }

// Covers reports whether c overhangs b by no more than the slack.
func (b Box) Covers(c Box, slack float64) bool { return b.grown(slack).holds(c) }

// likeness is the area that two boxes share over the area that they cover.
func (b Box) likeness(c Box) float64 {
	shared := b.intersect(c).area()
	if shared == 0 {
		return 0
	}
	return shared / (b.area() + c.area() - shared)
}

// differ reports whether two lengths are further apart than layout's own rounding.
func differ(a, b float64) bool { return math.Abs(a-b) > 0.1 }

// everywhere holds any page.
var everywhere = Box{0, 0, 1 << 24, 1 << 24}
