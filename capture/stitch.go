package capture

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math"

	"github.com/disintegration/imaging"

	"pagepair/capture/engine"
	"pagepair/core/picture"
)

// view is the part of the document that the viewport shows, in CSS pixels.
type view struct {
	X, Y, Width, Height int
	Density             float64
}

// stitch is Shoot for an engine that sees only the viewport: it scrolls over
// the clip and joins what it sees.
func (t *tab) stitch(ctx context.Context, clip image.Rectangle) ([]byte, error) {
	scale := density(t.request.Viewport)
	scaled := func(x, y int) image.Point {
		return image.Pt(int(math.Round(float64(x)*scale)), int(math.Round(float64(y)*scale)))
	}
	whole := image.NewRGBA(image.Rectangle{scaled(clip.Min.X, clip.Min.Y), scaled(clip.Max.X, clip.Max.Y)})
	draw.Draw(whole, whole.Rect, image.White, image.Point{}, draw.Src)
	for at := clip.Min; at.Y < clip.Max.Y; {
		v, err := call[view](ctx, t, engine.Top, "panTo", [2]int{at.X, at.Y})
		if err != nil {
			return nil, err
		}
		// White in place of what could not be seen would pass for equal on both sides.
		seen := image.Rect(v.X, v.Y, v.X+v.Width, v.Y+v.Height)
		if !at.In(seen) {
			return nil, fmt.Errorf("the page cannot be scrolled to %d, %d, which this browser needs to see all of it; capture it with chrome or firefox", at.X, at.Y)
		}
		data, err := t.Shoot(ctx, image.Rectangle{})
		if err != nil {
			return nil, err
		}
		shot, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			return nil, fmt.Errorf("%w: %w", picture.ErrNotAStrip, err)
		}
		if v.Density > scale+sameDensity { // Safari draws at its display's
			size := shot.Bounds().Size()
			shot = imaging.Resize(shot, int(math.Round(float64(size.X)*scale/v.Density)), int(math.Round(float64(size.Y)*scale/v.Density)), imaging.Box)
		}
		// The last stop overlaps the one before, whose fixed bars must stay.
		from := scaled(at.X, at.Y)
		draw.Draw(whole, image.Rectangle{from, scaled(seen.Max.X, seen.Max.Y)}, shot, from.Sub(scaled(v.X, v.Y)), draw.Over)
		if at.X = seen.Max.X; at.X >= clip.Max.X {
			at = image.Pt(clip.Min.X, seen.Max.Y)
		}
	}
	if err := t.tell(ctx, "panBack"); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, whole)
	return out.Bytes(), err
}
