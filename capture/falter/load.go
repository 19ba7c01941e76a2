package falter

import (
	"context"
	"time"

	"pagepair/core/browser"
)

// page is what lasts from one load of a page to the next.
type page struct {
	servers *Servers
	request browser.Request
	// deadline is the last moment at which a load may begin.
	deadline time.Time
	// failures counts, by file, the loads that it was lost in.
	failures map[string]int
}

func (all *Servers) pageOf(request browser.Request) *page {
	return &page{servers: all, request: request, deadline: time.Now().Add(request.Timeout), failures: map[string]int{}}
}

// Load has a page loaded in a new tab, which tells the watch of its requests. It does so
// again while something was lost that may yet come, unless the page has sent a write.
// The watch and the error are those of the last load.
func (all *Servers) Load(ctx context.Context, request browser.Request, load func(*Watch) error) (*Watch, error) {
	p := all.pageOf(request)
	for {
		w, queued := newWatch(p), time.Now()
		leave, err := all.enter(ctx, placeOf(request.URL).host)
		if err != nil {
			return w, err
		}
		p.deadline = p.deadline.Add(time.Since(queued))
		err = load(w)
		leave()
		due, again := w.end()
		if !again || ctx.Err() != nil {
			return w, err
		}
		if err := SleepUntil(ctx, due); err != nil {
			return w, err
		}
	}
}

// WillReload reports whether the page is to be loaded again, as things stand. If so, it
// stays that way unless the page sends a write, and no more need be done in this tab.
func (w *Watch) WillReload() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, again := w.reload()
	return again
}

// reload needs the lock.
func (w *Watch) reload() (at time.Time, again bool) {
	if w.wrote || w.touched && w.socket {
		return at, false
	}
	for _, x := range w.faulty() {
		if due, ok := w.servers.due(x.place, x.fault, w.failures[x.file]+1, w.deadline); ok && !x.spent {
			w.reloadAt = later(w.reloadAt, due)
		}
	}
	return w.reloadAt, !w.reloadAt.IsZero()
}

// end is for a tab that has been closed.
func (w *Watch) end() (reloadAt time.Time, again bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	reloadAt, again = w.reload()
	if w.ended = true; w.wrote {
		w.servers.writing.Store(true)
	}
	lost := map[place]bool{}
	for _, x := range w.faulty() {
		lost[x.place] = !x.spent
	}
	for p, counts := range lost {
		if w.failures[p.file]++; counts && !again && !w.wrote {
			w.servers.giveUp(p)
		}
	}
	return reloadAt, again
}
