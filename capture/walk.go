package capture

import (
	"context"
	"fmt"
	"image"
	"image/draw"

	"pagepair/capture/engine"
	"pagepair/core/dom"
	"pagepair/core/picture"
)

const (
	maxStops = 100
	notch    = 100 // CSS pixels
	// afterWheel is page time in ms. A deck of slides takes no notice of the wheel until its last move has ended.
	afterWheel = 1500
)

// walked is what came of going through a part.
type walked struct {
	stops stops
	// fresh is set if they show what the first screen lacks.
	fresh bool
	// cut says why it ended early, if it did.
	cut string
}

// move is how to get to the next stop. Without notches, the page has scrolled there already.
type move struct {
	Wheel   [2]float64
	Notches int
}

// walk goes through the page's part number i as a visitor would; see page/walk.js. Each stop
// has a timeout of its own, so that where a long part is cut does not depend on the machine's speed.
func (t *tab) walk(ctx context.Context, i int, p part, w *walked) error {
	const doing = "a part of the page to scroll"
	rest := span{MS: atEachStop, Longest: shortTimers, Park: true, Stop: true}
	next := &move{}
	err := t.within(ctx, doing, func(ctx context.Context) error {
		try, err := call[bool](ctx, t, engine.Top, "beginWalk", i)
		if err == nil && try {
			err = t.settle(ctx, rest)
		}
		if err != nil || p.By != "itself" {
			return err
		}
		drew, err := call[bool](ctx, t, engine.Top, "afterTry", none(nil))
		if try && !drew {
			next = nil
		}
		return err
	})
	for err == nil && next != nil {
		if len(w.stops) == maxStops || w.stops.pixels() > maxPixels/2 {
			w.cut = fmt.Sprintf("it goes on after %d screenfuls", len(w.stops))
			break
		}
		err = t.within(ctx, doing, func(ctx context.Context) (err error) {
			if next.Notches > 0 {
				rest.MS, err = afterWheel, t.turnWheel(ctx, *next)
			}
			if next = nil; err == nil {
				err = t.settle(ctx, rest)
			}
			more := false
			if err == nil {
				more, err = t.takeStop(ctx, w)
			}
			if err == nil && more {
				next, err = call[*move](ctx, t, engine.Top, "walkOn", none(nil))
			}
			return err
		})
	}
	if err != nil {
		return err
	}
	return t.within(ctx, doing, func(ctx context.Context) error { return t.tell(ctx, "endWalk") })
}

// turnWheel gives each notch an event of its own, since some scripts count events and not pixels.
func (t *tab) turnWheel(ctx context.Context, m move) error {
	return t.withMouse(ctx, func() (err error) {
		for range m.Notches {
			if err == nil {
				err = t.Wheel(ctx, m.Wheel[0], m.Wheel[1], notch)
			}
		}
		return err
	})
}

// takeStop reports false if the part has nothing more to show.
func (t *tab) takeStop(ctx context.Context, w *walked) (bool, error) {
	err := t.tell(ctx, "prepareStop")
	if err == nil {
		err = t.everywhere(func(frame engine.Frame) error { return t.cover(ctx, frame) })
	}
	if err != nil {
		return false, err
	}
	s, err := call[*stop](ctx, t, engine.Top, "lookAtStop", dom.Properties())
	if err != nil || s == nil || s.Again {
		return s != nil, err
	}
	if s.picture, err = t.shootView(ctx, s); err != nil {
		return false, err
	}
	w.stops, w.fresh = append(w.stops, s), s.Fresh
	return true, t.addMaterials(ctx, engine.Top, s.Elements)
}

// shootView photographs what a stop shows of the viewport.
func (t *tab) shootView(ctx context.Context, s *stop) (*image.NRGBA, error) {
	var clip image.Rectangle
	if t.exact {
		clip = s.View.Rect().Add(image.Pt(s.Scrolled[0], s.Scrolled[1]))
	}
	data, err := t.Shoot(ctx, clip)
	if err != nil {
		return nil, err
	}
	shot, err := picture.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", picture.ErrNotAStrip, err)
	} else if t.exact {
		return shot, nil
	}
	area := scaled(dom.BoxOf(s.View.Rect(), 1), density(t.request.Viewport)).Rect()
	cut := image.NewNRGBA(area)
	draw.Draw(cut, area, shot, area.Min, draw.Src)
	return cut, nil
}
