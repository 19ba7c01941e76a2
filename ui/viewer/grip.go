package viewer

import "image"

// grip is the part of a rectangle that is held: -1 is the left or top edge, 1
// the right or bottom one. The zero grip holds the whole rectangle.
type grip struct{ x, y int }

// Corners come first, so that they win on a small rectangle.
var handles = []grip{{1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}}

// on is where the grip's handle sits on r.
func (g grip) on(r image.Rectangle) image.Point {
	return image.Pt(r.Min.X+r.Dx()*(g.x+1)/2, r.Min.Y+r.Dy()*(g.y+1)/2)
}

// gripAt finds the handle or the edge of r that lies within reach of p.
func gripAt(r image.Rectangle, p image.Point, reach int) (grip, bool) {
	for _, g := range handles {
		near := image.Rectangle{g.on(r), g.on(r)}
		if g.x == 0 {
			near.Min.X, near.Max.X = r.Min.X, r.Max.X
		}
		if g.y == 0 {
			near.Min.Y, near.Max.Y = r.Min.Y, r.Max.Y
		}
		if p.In(near.Inset(-reach)) {
			return g, true
		}
	}
	return grip{}, false
}

// drag gives r after the grip has gone from one pixel to another, inside bounds.
// A held edge takes in the pixel under the mouse.
func (g grip) drag(r image.Rectangle, from, to image.Point, bounds image.Rectangle) image.Rectangle {
	if g == (grip{}) {
		d := to.Sub(from)
		d.X = max(min(d.X, max(bounds.Max.X-r.Max.X, 0)), min(bounds.Min.X-r.Min.X, 0))
		d.Y = max(min(d.Y, max(bounds.Max.Y-r.Max.Y, 0)), min(bounds.Min.Y-r.Min.Y, 0))
		return r.Add(d)
	}
	r.Min.X, r.Max.X = pull(g.x, r.Min.X, r.Max.X, to.X)
	r.Min.Y, r.Max.Y = pull(g.y, r.Min.Y, r.Max.Y, to.Y)
	return r.Intersect(bounds)
}

func pull(edge, low, high, to int) (newLow, newHigh int) {
	switch edge {
	case -1:
		return min(to, high-1), max(to+1, high)
	case 1:
		return min(to, low), max(to, low) + 1
	}
	return low, high
}
