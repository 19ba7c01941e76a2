package capture

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"slices"

	"pagepair/capture/engine"
	"pagepair/core/browser"
	"pagepair/core/dom"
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
	var strips [][]byte
	err := t.shootStrips(ctx, shown, c.Scale, func(strip []byte) { strips = append(strips, strip) })
	if err != nil {
		return err
	}
	c.Screens = make([]browser.Screen, 1)
	screen := &c.Screens[0]
	if screen.PNG, screen.Size, err = stack(strips); err != nil {
		return err
	}
	if shown != page {
		t.warn("the page is %d x %d pixels and only its top left %d x %d fit into a picture; the rest must be exactly equal, and zones do not reach it", page.Dx(), page.Dy(), shown.Dx(), shown.Dy())
		if c.Rest, err = t.digestRest(ctx, page, shown, c.Scale); err != nil {
			return err
		}
	}
	return t.within(ctx, "the list of the page's elements", func(ctx context.Context) (err error) {
		if screen.Elements, err = t.snapshot(ctx); err != nil {
			return err
		}
		// An answer with no body has no source, which spoils nothing.
		if c.HTML, err = t.source(ctx); errors.Is(err, engine.ErrCrashed) {
			return err
		}
		return context.Cause(ctx)
	})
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
	// A multiple of 40 CSS pixels is a whole number of image pixels at every usual density.
	return int(rows/scale) / 40 * 40
}

// framed is one document's snapshot, and the places of the frames that it could not look into.
type framed struct {
	dom.Snapshot
	Token  string
	Frames []frameSlot
}

type frameSlot struct {
	Token string
	Index int
	X, Y  float64
}

func (t *tab) snapshot(ctx context.Context) (*dom.Snapshot, error) {
	top, err := call[*framed](ctx, t, engine.Top, "snapshot", dom.Properties())
	if err != nil {
		return nil, err
	}
	if len(top.Frames) == 0 {
		return &top.Snapshot, nil
	}
	byToken := map[string]*framed{}
	for _, frame := range t.Activity().Frames {
		inner, err := call[*framed](ctx, t, frame, "frameSnapshot", dom.Properties())
		if err != nil && !errors.Is(err, engine.ErrGone) {
			return nil, err
		}
		if inner != nil {
			byToken[inner.Token] = inner
		}
	}
	whole := &dom.Snapshot{Properties: top.Properties}
	graft(whole, top, -1, 0, 0, byToken)
	return whole, nil
}

// graft appends a document under a parent, and each frame's right after its element.
func graft(whole *dom.Snapshot, part *framed, parent int, x, y float64, byToken map[string]*framed) {
	firstStyle := len(whole.Styles)
	whole.Styles = append(whole.Styles, part.Styles...)
	placed := make([]int, len(part.Elements))
	for i, e := range part.Elements {
		if e.Parent < 0 {
			e.Parent, e.Inner = parent, parent >= 0
		} else {
			e.Parent = placed[e.Parent]
		}
		for _, b := range []*dom.Box{&e.Box, &e.TextBox} {
			if *b != (dom.Box{}) {
				*b = dom.Box{b[0] + x, b[1] + y, b[2] + x, b[3] + y}
			}
		}
		e.Style += firstStyle
		placed[i] = len(whole.Elements)
		whole.Elements = append(whole.Elements, e)
		if j := slices.IndexFunc(part.Frames, func(s frameSlot) bool { return s.Index == i }); j >= 0 {
			slot := part.Frames[j]
			if inner := byToken[slot.Token]; inner != nil {
				delete(byToken, slot.Token)
				graft(whole, inner, placed[i], x+slot.X, y+slot.Y, byToken)
			}
		}
	}
}
