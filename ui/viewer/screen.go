package viewer

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
)

// screen converts the layout's units to the pixels on which Fyne draws.
type screen struct {
	// scale is pixels per unit. It includes a Retina display's factor.
	scale float64
	// canvas is in units, and viewport is the same area in pixels. Fyne rounds
	// both up, so the viewport can be a little larger than the window.
	canvas   fyne.Size
	viewport image.Point
}

func screenOf(o fyne.CanvasObject) screen {
	c := fyne.CurrentApp().Driver().CanvasForObject(o)
	if c == nil || c.Size().IsZero() {
		return screen{1, fyne.NewSquareSize(1), image.Pt(1, 1)}
	}
	const far = 10000 // units; makes the rounding of the answer negligible
	pixels, _ := c.PixelCoordinateForPosition(fyne.NewPos(far, 0))
	s := screen{scale: float64(pixels) / far, canvas: c.Size()}
	retina := math.Round(s.scale / float64(c.Scale()))
	whole := func(units float32) int { return int(math.Ceil(float64(units*c.Scale())) * retina) }
	s.viewport = image.Pt(whole(s.canvas.Width), whole(s.canvas.Height))
	return s
}

// pixel is the window's pixel for a position that a mouse event reports.
func (s screen) pixel(p fyne.Position) image.Point {
	return image.Pt(int(math.Round(float64(p.X)*s.scale)), int(math.Round(float64(p.Y)*s.scale)))
}

// drawnAt is the viewport's pixel at which a corner at p is drawn: Fyne rounds
// it to a pixel, and then stretches the canvas over the viewport.
func (s screen) drawnAt(p fyne.Position) image.Point {
	at := s.pixel(p)
	stretch := func(n, viewport int, canvas float32) int {
		return int(math.Round(float64(n) * float64(viewport) / (float64(canvas) * s.scale)))
	}
	return image.Pt(stretch(at.X, s.viewport.X, s.canvas.Width), stretch(at.Y, s.viewport.Y, s.canvas.Height))
}

// area is the viewport's pixels that an object covers.
func (s screen) area(o fyne.CanvasObject) image.Rectangle {
	corner := fyne.CurrentApp().Driver().AbsolutePositionForObject(o)
	return image.Rectangle{s.drawnAt(corner), s.drawnAt(corner.Add(o.Size()))}
}

// reuse gives an image of that size, which is the old one if that fits.
func reuse(old *image.RGBA, size image.Point) *image.RGBA {
	size = image.Pt(max(size.X, 1), max(size.Y, 1))
	if old != nil && old.Rect.Size() == size {
		return old
	}
	return image.NewRGBA(image.Rectangle{Max: size})
}
