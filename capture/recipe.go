package capture

import (
	"cmp"
	"context"
	"slices"
	"time"

	"pagepair/capture/engine"
	"pagepair/core/browser"
	"pagepair/core/dom"
	"pagepair/core/result"
)

// The spans of page time, in ms. They are the same for every page, so that
// whatever runs in a loop has got equally far on both sides.
const (
	afterLoad   = 5000
	atEachStop  = 300 // for scroll handlers that are throttled
	afterScroll = 3000
	beforeShot  = 2000
)

// capture is the recipe: load, scroll through, take the steps, shoot, and add what that picture lacks.
func (t *tab) capture(ctx context.Context) (*browser.Capture, error) {
	var c browser.Capture
	err := t.within(ctx, "the server's answer", func(ctx context.Context) error {
		if err := t.load(ctx); err != nil {
			return err
		}
		ctx, stop := t.untilTooLarge(ctx)
		defer stop()
		return t.persist(func() (err error) {
			if err = t.setGate(ctx, true); err != nil {
				return err
			}
			if err = t.unroll(ctx, shortTimers, !hasSteps(t.request)); err != nil || !hasSteps(t.request) {
				return err
			}
			if c.Landing, err = t.landing(ctx); err == nil {
				t.toured, err = t.facts(ctx)
			}
			return err
		})
	})
	if err != nil {
		return nil, err
	} else if c.Arrived = t.toured.URL; hasSteps(t.request) {
		return t.follow(ctx, c)
	}
	err = t.picture(ctx, &c)
	c.Arrived, c.Landing = c.URL, c.End
	return &c, err
}

// picture freezes a settled page, and fills in all that is kept of it.
func (t *tab) picture(ctx context.Context, c *browser.Capture) error {
	err := t.within(ctx, "the page to hold still", func(ctx context.Context) error { return t.freeze(ctx, c) })
	if err == nil && t.guard.hasTurnedBack() {
		err = errTurnedBack
	}
	if err == nil {
		err = t.within(ctx, "the list of the page's functions", func(ctx context.Context) error { return t.survey(ctx, c) })
	}
	if err == nil && !t.request.LinksOnly {
		if err = t.record(ctx, c); err == nil {
			err = t.addScreens(ctx, c)
		}
	} else if err == nil && t.request.Outline {
		err = t.within(ctx, "the list of the page's elements", func(ctx context.Context) (err error) {
			c.Outline, err = call[*dom.Snapshot](ctx, t, engine.Top, "snapshot", dom.Properties())
			return err
		})
	}
	c.Warnings, c.Gaps, c.Typed = t.warnings, t.gaps, t.typed
	return err
}

// conclude adds what only the page's requests tell.
func (t *tab) conclude(c *browser.Capture) {
	c.Traffic = t.watch.Traffic()
	t.concludeFiles(c.Screens)
	t.concludeVitals(c.Vitals)
}

// unroll lets a new document load and brings in all that appears on scrolling.
// If it is the last thing done to the page, inner scrollers are opened too.
func (t *tab) unroll(ctx context.Context, longest int, last bool) error {
	if err := t.settle(ctx, span{MS: afterLoad, Longest: longest}); err != nil {
		return err
	}
	if err := t.wake(ctx, longest); err != nil {
		return err
	}
	if err := t.awaitComing(ctx, longest); err != nil {
		return err
	}
	if err := t.prepare(ctx, longest); err != nil {
		return err
	}
	if last {
		if err := t.growFrames(ctx); err != nil {
			return err
		}
	}
	if err := t.tour(ctx, longest); err != nil {
		return err
	}
	// Some banners wait for the visitor to scroll.
	if err := t.prepare(ctx, longest); err != nil {
		return err
	}
	if last {
		return t.finish(ctx, longest, true)
	}
	return t.settle(ctx, span{MS: afterScroll, Longest: longest, Park: true})
}

// wake moves the mouse on a page that listens for it, since some start their scripts only then.
func (t *tab) wake(ctx context.Context, longest int) error {
	if !t.wakes {
		return nil
	}
	if err := t.withMouse(ctx, nil); err != nil {
		return err
	}
	return t.settle(ctx, span{MS: afterLoad, Longest: longest, Park: true})
}

// tour scrolls through a page that listens for it. Its carousels and clocks are parked
// meanwhile, since the number of stops differs with the page's height.
func (t *tab) tour(ctx context.Context, longest int) error {
	more, err := call[bool](ctx, t, engine.Top, "startTour", none(nil))
	for more = more || t.scrolls; err == nil && more && !t.hurried; {
		if more, err = call[bool](ctx, t, engine.Top, "tourOn", none(nil)); err == nil && more {
			err = t.settle(ctx, span{MS: atEachStop, Longest: longest, Park: true, Stop: true})
		}
		if more && !t.hurried && time.Now().After(t.budget.settled) {
			t.miss("scrolling", "there was no time to scroll through all of the page, so what loads on scrolling may be missing; raise timeout")
			t.hurried = true
		}
	}
	return err
}

// finish opens inner scrollers and gives the page its last spans.
func (t *tab) finish(ctx context.Context, longest int, toTop bool) error {
	if toTop {
		if err := t.tell(ctx, "toTop"); err != nil {
			return err
		}
	}
	if err := t.growFrames(ctx); err != nil {
		return err
	}
	if err := t.tell(ctx, "unfold"); err != nil {
		return err
	}
	if err := t.settle(ctx, span{MS: afterScroll, Longest: longest, Park: true}); err != nil {
		return err
	}
	if err := t.tell(ctx, "endTour"); err != nil {
		return err
	}
	return t.settle(ctx, span{MS: beforeShot, Longest: longest})
}

// freeze stops the clock of every frame for good, and notes what the page has become.
func (t *tab) freeze(ctx context.Context, c *browser.Capture) error {
	activity := t.Activity()
	err := t.everywhere(func(frame engine.Frame) error {
		looping, err := call[bool](ctx, t, frame, "freeze", none(nil))
		if looping {
			t.warn("a script keeps changing the page, so it was stopped at a fixed moment")
		}
		if err != nil {
			return err
		}
		return t.cover(ctx, frame)
	})
	if err != nil {
		return err
	}
	f, err := t.facts(ctx)
	if f.FeedCut {
		t.miss("feed", "the page keeps growing as it is scrolled, so it was captured only as far as 100 more loads or 80,000 more pixels")
	}
	if f.HeldWrite != "" {
		t.miss("held "+numbers.ReplaceAllString(f.HeldWrite, ""), "the page's own "+f.HeldWrite+" was held back, so what it shows in answer is missing; list the page in the project to let that through")
	}
	if err == nil {
		c.Links, err = call[[]browser.Link](ctx, t, engine.Top, "links", none(nil))
	}
	if err == nil {
		c.Vitals, err = call[*result.Vitals](ctx, t, engine.Top, "vitals", none(nil))
	}
	if err == nil {
		c.End, err = t.landing(ctx)
	}
	if err == nil {
		keepsDatabases := slices.ContainsFunc(t.request.Site.Session.Storage, func(s browser.Storage) bool { return len(s.Databases) > 0 })
		err = readSession(ctx, t, &c.Session, keepsDatabases)
	}
	if err == nil {
		c.Redirects, err = t.redirects(ctx, c.Session.Cookies)
	}
	if err == nil {
		c.Status, err = t.status(ctx)
	}
	t.stitched = t.classic || f.Overhang && !t.exact
	c.URL, c.AsksPassword, t.size, t.seen = f.URL, f.AsksPassword, f.Size, f.Seen
	if activity.Failed != "" { // the browser's own error page has an address of its own
		c.URL = cmp.Or(t.answer.URL, activity.Failed)
	}
	return err
}
