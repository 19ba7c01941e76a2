package engine

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"pagepair/core/browser"
)

// Tracker follows what one tab is loading. An engine translates its protocol's
// events into calls, in the order of their arrival. It may be used concurrently.
type Tracker struct {
	// Traffic and Block are the tab's, for the engine to heed. Activity lists what Traffic holds.
	Traffic Traffic
	Block   browser.Blocks

	top   string
	alive context.Context
	end   context.CancelCauseFunc

	mu     sync.Mutex
	frames []frame
	loads  map[string]*load // by request
	// coming is nil unless the tab is navigating. overtaken is the navigation that
	// coming has replaced, whose commit may be told after the start of the next.
	shown, coming, overtaken *document
	// left is what was shown at Depart, and dropped is set if a navigation has ended with no document since.
	left    *document
	dropped bool
}

// Request is a request that has gone out. Its ids are the engine's own.
type Request struct {
	ID, URL string
	// Kind is empty for a request that changes nothing by itself, such as a script's fetch.
	Kind  Kind
	Frame string
	// Navigation is the one that asks for this document or, where the engine
	// tells, the one that brought the document that asks.
	Navigation string
}

type frame struct {
	id     string
	handle Frame
}

type load struct {
	Request
	started  time.Time
	answered bool
}

// document is a response for the top frame.
type document struct {
	Request
	status, bytes int
	// whole is set once no more of it will arrive.
	whole       bool
	unreachable string
	err         error
	// chains are of its style sheets and scripts, by request.
	chains map[string]*chain
}

// NewTracker follows the tab whose top frame has the given id, and which can be
// used until alive ends. It calls end for a document that is too large.
func NewTracker(alive context.Context, end context.CancelCauseFunc, top string) *Tracker {
	return &Tracker{Traffic: Unwatched{}, top: top, alive: alive, end: end, loads: map[string]*load{}, shown: &document{}}
}

// Watch gives the tab the Traffic of its setup, if that has any. It must come before the first event.
func (t *Tracker) Watch(setup Setup) {
	if t.Block = setup.Block; setup.Traffic != nil {
		t.Traffic = setup.Traffic
	}
}

// document returns the top document that a request is for, or nil.
func (t *Tracker) document(request string) *document {
	for _, doc := range []*document{t.coming, t.overtaken, t.shown} {
		if doc != nil && doc.ID == request && request != "" {
			return doc
		}
	}
	return nil
}

// Started notes a request. One that is redirected starts again under the same id.
func (t *Tracker) Started(r Request) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case r.Kind == Document && r.Frame == t.top && r.Navigation != "":
		if t.coming != nil && t.coming.ID != r.ID {
			t.overtaken = t.coming
		}
		t.coming = &document{Request: r}
	case r.Kind != "" && strings.HasPrefix(r.URL, "http"):
		t.loads[r.ID] = &load{Request: r, started: time.Now()}
		t.followChain(r)
	}
}

// Answered notes the status of a response, and the address that it came from. A
// browser that has remembered a redirect may tell of it in no other way.
func (t *Tracker) Answered(request, url string, status int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if c := t.chain(request); c != nil && url != "" {
		c.To = url
	}
	if l := t.loads[request]; l != nil {
		l.answered = true
	}
	if doc := t.document(request); doc != nil {
		doc.status = status
		if doc == t.coming && (status == http.StatusNoContent || status == http.StatusResetContent) {
			t.drop()
		}
	}
}

// Overheard notes a status that was seen on the wire, and may be of an earlier hop.
// It counts for an error that Answered is never told of, as one with no body.
func (t *Tracker) Overheard(request string, status int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if doc := t.document(request); doc != nil && doc.status == 0 && status >= http.StatusBadRequest {
		doc.status = status
	}
}

// Received notes more bytes of a response's body.
func (t *Tracker) Received(request string, bytes int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if doc := t.document(request); doc != nil {
		if doc.bytes += bytes; doc.bytes > browser.MaxHTML {
			t.end(ErrTooLarge)
		}
	}
}

// Finished notes that a response has arrived whole.
func (t *Tracker) Finished(request string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.finish(request)
}

// Failed notes a request's failure, in the browser's own words. A navigation
// that fails lasts until its error page is shown.
func (t *Tracker) Failed(request, reason string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if doc := t.finish(request); doc != nil {
		doc.err = LoadError(reason)
	}
}

// Cancelled notes a request that was given up. If it was a navigation, the page stays.
func (t *Tracker) Cancelled(request string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if doc := t.finish(request); doc != nil && doc == t.coming {
		t.drop()
	}
}

// DownloadBegan notes that the top frame's navigation has turned into a download.
func (t *Tracker) DownloadBegan() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.drop()
}

func (t *Tracker) finish(request string) *document {
	delete(t.loads, request)
	doc := t.document(request)
	if doc != nil {
		doc.whole = true
	}
	return doc
}

func (t *Tracker) drop() { t.coming, t.dropped = nil, true }

// Committed notes that a frame shows a navigation's document or, if unreachable
// is set, the browser's error page for that address. Browsers need not tell of
// the end of what the last document was loading, so that is forgotten.
func (t *Tracker) Committed(frame, navigation, unreachable string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.commit(frame, navigation, unreachable)
}

// ErrorPageShown stands in for the commit of a request that has failed, in a
// browser that tells of none. It does nothing unless the tab was navigating by that request.
func (t *Tracker) ErrorPageShown(request string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if doc := t.coming; doc != nil && doc.ID == request {
		t.commit(t.top, doc.Navigation, doc.URL)
	}
}

// Parsed stands in for the top frame's commit in a browser that tells of none.
// The new document has frames and loads by now, so none is forgotten.
func (t *Tracker) Parsed(navigation string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.show(navigation)
}

func (t *Tracker) commit(frame, navigation, unreachable string) {
	if navigation != "" && navigation == t.shown.Navigation {
		return // Parsed came first
	}
	if frame == t.top && t.show(navigation) {
		t.shown.unreachable, t.frames = unreachable, nil
	}
	maps.DeleteFunc(t.loads, func(_ string, l *load) bool {
		own := navigation != "" && l.Navigation == navigation
		next := l.Kind == Document && !l.answered
		return !own && (frame == t.top || l.Frame == frame && !next)
	})
}

// show reports whether the navigation was awaited.
func (t *Tracker) show(navigation string) bool {
	switch {
	case t.coming != nil && t.coming.Navigation == navigation:
		t.shown, t.coming, t.overtaken = t.coming, nil, nil
	case t.overtaken != nil && t.overtaken.Navigation == navigation:
		t.shown, t.overtaken = t.overtaken, nil
	default:
		return false
	}
	return true
}

// FrameAttached notes a frame below the top, and the handle by which Eval reaches its document.
func (t *Tracker) FrameAttached(id string, handle Frame) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.frames = append(t.frames, frame{id, handle})
}

// FrameDetached forgets a frame and what it was loading.
func (t *Tracker) FrameDetached(id string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.frames = slices.DeleteFunc(t.frames, func(f frame) bool { return f.id == id })
	maps.DeleteFunc(t.loads, func(_ string, l *load) bool { return l.Frame == id })
}

// HandleExpired forgets the handle of a frame's document. The frame may go on to load another.
func (t *Tracker) HandleExpired(handle Frame) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.frames = slices.DeleteFunc(t.frames, func(f frame) bool { return f.handle == handle })
}

// AllHandlesExpired is HandleExpired for every frame.
func (t *Tracker) AllHandlesExpired() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.frames = nil
}

// HasFrame reports whether a frame is the tab's top or one below it.
func (t *Tracker) HasFrame(id string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return id == t.top || slices.ContainsFunc(t.frames, func(f frame) bool { return f.id == id })
}

// Depart notes that the tab is about to be sent to another address.
func (t *Tracker) Depart() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.left, t.dropped = t.shown, false
}

// Arrived reports whether a navigation has ended since Depart, and why it shows no page.
func (t *Tracker) Arrived() (bool, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.shown != t.left:
		return true, t.shown.err
	case t.dropped:
		return true, browser.ErrDownload
	}
	return false, nil
}

// Activity is a copy of the state.
func (t *Tracker) Activity() Activity {
	t.mu.Lock()
	defer t.mu.Unlock()
	a := Activity{Navigating: t.coming != nil, Request: t.shown.ID, Status: t.shown.status, Failed: t.shown.unreachable, Err: t.shown.err, Redirects: t.shown.redirects()}
	if !t.shown.whole {
		a.Arriving = t.shown.URL
	}
	if t.alive.Err() != nil {
		a.Err = context.Cause(t.alive)
	}
	for _, f := range t.frames {
		a.Frames = append(a.Frames, f.handle)
	}
	a.Loads = t.Traffic.Held()
	held := len(a.Loads)
	for _, l := range t.loads {
		if slices.ContainsFunc(a.Loads[:held], func(h Load) bool { return h.URL == l.URL }) {
			l.started = time.Now() // our own waiting is not the server's slowness
		} else {
			a.Loads = append(a.Loads, Load{Kind: l.Kind, URL: l.URL, Started: l.started})
		}
	}
	return a
}
