package capture

import (
	"context"
	"errors"

	"pagepair/capture/engine"
	"pagepair/capture/falter"
	"pagepair/core/browser"
)

var (
	errReload  = errors.New("a server faltered while the page was sending a write, so it was not loaded again; run it again")
	errBlocked = blockedError{}
)

// blockedError counts as a download: a link that leads there is no page to compare.
type blockedError struct{}

func (blockedError) Error() string {
	return "it leads to an address that the project blocks; take that out of block, or leave the page out"
}

func (blockedError) Unwrap() error { return browser.ErrDownload }

// watched does some work in a tab whose clicks and keys the watch knows of.
func (t *tab) watched(ctx context.Context, watch *falter.Watch, work func(*tab) error) error {
	t.Tab, t.watch = watchedTab{t.Tab, t}, watch
	err := work(t)
	if t.classic && (err != nil || t.spans > 0) {
		return t.lookBack(ctx, err)
	}
	return err
}

// watchedTab takes no step on a page that is to be loaded again, as a write of that step would forbid it.
type watchedTab struct {
	engine.Tab
	tab *tab
}

func (w watchedTab) Point(ctx context.Context, x, y float64, click bool) error {
	if click {
		if w.tab.watch.WillReload() {
			return errReload
		}
		link, err := call[browser.Link](ctx, w.tab, engine.Top, "aimedLink", none(nil))
		if err != nil {
			return err
		}
		w.touched(link)
	}
	return w.Tab.Point(ctx, x, y, click)
}

func (w watchedTab) touched(clicked ...browser.Link) {
	if w.tab.watch.Touched(clicked...); w.tab.classic {
		w.tab.watch.MayHaveWritten()
	}
}

func (w watchedTab) Press(ctx context.Context, key engine.Key) error {
	if w.tab.watch.WillReload() {
		return errReload
	}
	w.touched()
	return w.Tab.Press(ctx, key)
}
