package capture

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"image"

	"pagepair/capture/engine"
	"pagepair/core/browser"
	"pagepair/core/picture"
)

// Limits in image pixels.
const (
	// usualStrip and maxStripPixels keep each screenshot within the browser's tile memory.
	usualStrip     = 4096
	maxStrip       = 4 * usualStrip
	maxStripPixels = 32_000_000
	// maxWidth and maxPixels bound a picture, and maxPagePixels what is looked at.
	maxWidth      = 16000
	maxPixels     = 250_000_000
	maxPagePixels = 4 * maxPixels
)

// wholePixels is a number of CSS pixels that is a whole number of image pixels at every usual density.
const wholePixels = 40

func density(v browser.Viewport) float64 { return cmp.Or(v.Density, 1) }

// record takes the frozen page's screenshot, elements and HTML.
func (t *tab) record(ctx context.Context, c *browser.Capture) error {
	c.Scale = density(t.request.Viewport)
	page := image.Rect(0, 0, t.size[0], t.size[1])
	if float64(page.Dx())*float64(page.Dy())*c.Scale*c.Scale > maxPagePixels {
		return fmt.Errorf("the page is %d x %d pixels, over the limit of 1,000 megapixels; hide the element that makes it so large", page.Dx(), page.Dy())
	}
	width := min(page.Dx(), int(maxWidth/c.Scale))
	shown := image.Rect(0, 0, width, min(page.Dy(), int(maxPixels/(float64(width+1)*c.Scale*c.Scale))))
	c.Screens = make([]browser.Screen, 1)
	screen := &c.Screens[0]
	err := t.within(ctx, "the list of the page's elements", func(ctx context.Context) (err error) {
		if screen.Elements, err = t.snapshot(ctx); err != nil {
			return err
		}
		// An answer with no body has no source, which spoils nothing.
		if c.HTML, err = t.source(ctx); errors.Is(err, engine.ErrCrashed) {
			return err
		}
		return context.Cause(ctx)
	})
	if err != nil {
		return err
	}
	strips, err := t.shootBands(ctx, shown, screen.Elements, c.Scale)
	if err != nil {
		return err
	}
	if screen.PNG, screen.Size, err = picture.Stack(strips); err != nil {
		return err
	}
	if shown != page {
		t.warn("the page is %d x %d pixels and only its top left %d x %d fit into a picture; the rest must be exactly equal, and zones do not reach it", page.Dx(), page.Dy(), shown.Dx(), shown.Dy())
		c.Rest, err = t.digestRest(ctx, page, shown, c.Scale)
	}
	return err
}

// shootStrips photographs an area, given in CSS pixels, from top to bottom.
func (t *tab) shootStrips(ctx context.Context, area image.Rectangle, scale float64, take func(strip []byte)) error {
	shoot := t.Shoot
	if t.stitched {
		shoot = t.stitch
	}
	step := stripHeight(area.Dx(), area.Dy(), scale)
	for top := area.Min.Y; top < area.Max.Y; top += step {
		err := t.within(ctx, "the screenshot", func(ctx context.Context) error {
			strip, err := shoot(ctx, image.Rect(area.Min.X, top, area.Max.X, min(top+step, area.Max.Y)))
			take(strip)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// digestRest looks at the part of a page that its picture has no room for, so
// that a pass still speaks for all of the page.
func (t *tab) digestRest(ctx context.Context, page, shown image.Rectangle, scale float64) (string, error) {
	sum := sha256.New()
	for left := 0; left < page.Max.X; left += shown.Dx() {
		column := image.Rect(left, 0, min(left+shown.Dx(), page.Max.X), page.Max.Y)
		if left == 0 {
			column.Min.Y = shown.Max.Y
		}
		if err := t.shootStrips(ctx, column, scale, func(strip []byte) { sum.Write(strip) }); err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:8]), nil
}

// stripHeight is in CSS pixels. The browser paints the whole page anew for each
// strip, so a tall page takes taller ones.
func stripHeight(width, height int, scale float64) int {
	rows := float64(usualStrip)
	for rows < maxStrip && float64(height)*scale > 3*rows && 2*rows*float64(width)*scale <= maxStripPixels {
		rows *= 2
	}
	return int(rows/scale) / wholePixels * wholePixels
}
