package compare

import (
	"image"
	"image/color"
	"image/draw"
)

// The overlay's colours are from the Okabe-Ito palette, which people with any
// common colour blindness can tell apart.
var (
	changeColour = color.NRGBA{0xd5, 0x5e, 0x00, 0xff}
	zoneColour   = color.NRGBA{0x00, 0x72, 0xb2, 0xff}
)

// Overlay draws the comparison on a faded copy of staging: differing pixels in
// vermilion, a frame around each change, and zones framed in blue.
func (c *Comparison) Overlay(staging *image.NRGBA) *image.NRGBA {
	out := image.NewNRGBA(image.Rectangle{Max: c.Plain.Size()}.Union(staging.Rect))
	for y := range out.Rect.Dy() {
		for x := range out.Rect.Dx() {
			if c.Staging.At(x, y) {
				out.SetNRGBA(x, y, changeColour)
			} else {
				out.SetNRGBA(x, y, faded(staging.NRGBAAt(x, y)))
			}
		}
	}
	for _, area := range c.Areas {
		if !area.Staging.Empty() {
			frame(out, area.Staging, zoneColour)
		}
	}
	const clearance = 5 // keeps the frame off the pixels that it points at
	for _, change := range c.Changes {
		frame(out, change.Staging.Rect().Inset(-clearance).Intersect(out.Rect), changeColour)
	}
	return out
}

// faded is the pixel in grey, at a third of its strength on white.
func faded(c color.NRGBA) color.NRGBA {
	ink := (255 - (2*int(c.R)+5*int(c.G)+int(c.B))/8) * int(c.A) / 255
	grey := uint8(255 - ink/3)
	return color.NRGBA{grey, grey, grey, 0xff}
}

func frame(out *image.NRGBA, r image.Rectangle, c color.NRGBA) {
	const stroke = 2
	for _, edge := range []image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+stroke),
		image.Rect(r.Min.X, r.Max.Y-stroke, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, r.Min.Y, r.Min.X+stroke, r.Max.Y),
		image.Rect(r.Max.X-stroke, r.Min.Y, r.Max.X, r.Max.Y),
	} {
		draw.Draw(out, edge, image.NewUniform(c), image.Point{}, draw.Src)
	}
}
