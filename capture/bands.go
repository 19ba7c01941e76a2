package capture

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"pagepair/capture/engine"
	"pagepair/core/dom"
)

// band is some rows of a page, in CSS pixels.
type band struct {
	top, bottom int
	// far is set if they hold a frame that is out of view. Chromium draws one of
	// another origin only while some of it is in the viewport.
	far bool
}

// bandsOf cuts a page of some height so that scrolling to the top of a far band brings
// all of its frames into view. seen are the rows in view now, and each cut is a multiple of unit.
func bandsOf(elements []dom.Element, height int, seen [2]int, unit int) (bands []band) {
	var frames []band
	for _, e := range elements {
		top, bottom := max(int(e.Box[1]), 0), min(int(math.Ceil(e.Box[3])), height)
		if (e.Tag == "iframe" || e.Tag == "frame") && e.Box[2]-e.Box[0] > 2 && bottom-top > 2 && (top >= seen[1]-1 || bottom <= seen[0]) {
			frames = append(frames, band{top / unit * unit, min((bottom+unit-1)/unit*unit, height), true})
		}
	}
	slices.SortFunc(frames, func(a, b band) int { return cmp.Compare(a.top, b.top) })
	bands = []band{{}}
	for _, f := range frames {
		switch last := &bands[len(bands)-1]; {
		case last.far && f.top+unit+1 < last.top+seen[1]-seen[0]:
			last.bottom = max(last.bottom, f.bottom)
		case f.top < last.bottom:
			f.bottom, last.bottom = max(f.bottom, last.bottom), f.top
			bands = append(bands, f)
		default:
			bands = append(bands, band{last.bottom, f.top, false}, f)
		}
	}
	bands = append(bands, band{bands[len(bands)-1].bottom, height, false})
	return slices.DeleteFunc(bands, func(b band) bool { return b.top >= b.bottom })
}

// shootBands returns the strips of an area that starts at the page's corner.
func (t *tab) shootBands(ctx context.Context, area image.Rectangle, page *dom.Snapshot, scale float64) ([][]byte, error) {
	bands := []band{{0, area.Dy(), false}}
	if unit := 1; !t.stitched {
		if scale != math.Trunc(scale) {
			unit = wholePixels
		}
		bands = bandsOf(page.Elements, area.Dy(), t.seen, unit)
	}
	strips := make([][][]byte, len(bands))
	// Fixed bars are hidden once the page is scrolled, so the near bands come first.
	for _, far := range []bool{false, true} {
		for i, b := range bands {
			if b.far != far {
				continue
			}
			if far {
				if err := t.within(ctx, "a frame to be drawn", func(ctx context.Context) error {
					_, err := call[view](ctx, t, engine.Top, "panTo", [2]int{0, b.top})
					return err
				}); err != nil {
					return nil, err
				}
			}
			if err := t.shootStrips(ctx, image.Rect(0, b.top, area.Dx(), b.bottom), scale, func(strip []byte) { strips[i] = append(strips[i], strip) }); err != nil {
				return nil, err
			}
		}
	}
	if !slices.ContainsFunc(bands, func(b band) bool { return b.far }) {
		return slices.Concat(strips...), nil
	}
	return slices.Concat(strips...), t.within(ctx, "the page to scroll back", func(ctx context.Context) error { return t.tell(ctx, "panBack") })
}
