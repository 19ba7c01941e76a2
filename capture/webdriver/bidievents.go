package webdriver

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// document is a response for the top frame.
type document struct {
	request, navigation, url string
	status                   int
	failed                   string
	err                      error
}

type load struct {
	engine.Load
	context string
	// navigation is set for a frame's own document.
	navigation string
}

type header struct {
	Name  string     `json:"name"`
	Value bytesValue `json:"value"`
}

// event holds the few fields that are read from any event.
type event struct {
	Context, Parent, Navigation, URL, ErrorText string
	IsBlocked                                   bool
	Request                                     struct {
		ID                                      string `json:"request"`
		URL, Method, Destination, InitiatorType string
		Headers                                 []header
	}
	Response struct {
		Status  int
		Headers []header
		Content struct{ Size int }
	}
}

// loadKinds are the destinations of requests that change how a page looks when they end.
var loadKinds = map[string]string{"iframe": "frame", "frame": "frame", "document": "frame", "style": "style sheet", "script": "script", "image": "image", "font": "font"}

func (t *bidiTab) handle(method string, params json.RawMessage) {
	var e event
	_ = json.Unmarshal(params, &e) // a field of another type, in an event that is not read, stays zero
	if e.IsBlocked {
		go t.release(method, &e)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	ours := func(context string) bool { return context == t.top || slices.Contains(t.frames, engine.Frame(context)) }
	switch {
	case method == "browsingContext.contextCreated" && ours(e.Parent):
		t.frames = append(t.frames, engine.Frame(e.Context))
	case strings.HasPrefix(method, "network."):
		t.handleNetwork(method, &e, ours(e.Context))
	case e.Context == t.top:
		t.handleTop(method, &e)
	case method == "browsingContext.contextDestroyed":
		t.frames = slices.DeleteFunc(t.frames, func(f engine.Frame) bool { return f == engine.Frame(e.Context) })
		maps.DeleteFunc(t.loads, func(_ string, l load) bool { return l.context == e.Context })
	case method == "browsingContext.navigationCommitted":
		maps.DeleteFunc(t.loads, func(_ string, l load) bool { return l.context == e.Context && l.navigation == "" })
	}
}

func (t *bidiTab) handleTop(method string, e *event) {
	awaited := t.coming.request != "" && e.Navigation == t.coming.navigation
	switch method {
	case "browsingContext.contextDestroyed":
		t.end(engine.ErrCrashed)
	case "browsingContext.navigationCommitted":
		if awaited {
			t.shown, t.coming, t.frames = t.coming, document{}, nil
			clear(t.loads)
		}
	case "browsingContext.domContentLoaded": // in browsers that do not tell of the commit
		if awaited {
			t.shown, t.coming = t.coming, document{}
		}
	case "browsingContext.downloadWillBegin":
		t.coming, t.dropped = document{}, browser.ErrDownload
	}
}

func (t *bidiTab) handleNetwork(method string, e *event, ours bool) {
	id, doc := e.Request.ID, &document{} // a request for anything else
	switch id {
	case t.coming.request:
		doc = &t.coming
	case t.shown.request:
		doc = &t.shown
	}
	switch method {
	case "network.beforeRequestSent":
		kind := loadKinds[e.Request.Destination]
		if e.Navigation != "" {
			kind = "frame"
		}
		if !ours || !strings.HasPrefix(e.Request.URL, "http") {
			return
		} else if e.Context == t.top && e.Navigation != "" {
			t.coming = document{request: id, navigation: e.Navigation, url: e.Request.URL}
		} else if kind != "" {
			t.loads[id] = load{engine.Load{Kind: kind, URL: e.Request.URL, Started: time.Now()}, e.Context, e.Navigation}
		}
	case "network.responseStarted", "network.authRequired":
		t.noteCookies(e)
		if doc.status = e.Response.Status; doc == &t.coming && (doc.status == http.StatusNoContent || doc.status == http.StatusResetContent) {
			t.coming, t.dropped = document{}, browser.ErrDownload // nothing to show either
		}
	case "network.responseCompleted":
		if doc.status = e.Response.Status; doc.request != "" && e.Response.Content.Size > browser.MaxHTML {
			t.end(engine.ErrTooLarge)
		}
		// A redirect goes on under the same id.
		if redirected := e.Response.Status/100 == 3 && slices.ContainsFunc(e.Response.Headers, func(h header) bool { return strings.EqualFold(h.Name, "Location") }); !redirected {
			delete(t.loads, id)
		}
	case "network.fetchError":
		delete(t.loads, id)
		if doc == &t.coming {
			t.noteFailure(e.ErrorText)
		}
	}
}

// noteFailure ends a navigation that brought no document.
func (t *bidiTab) noteFailure(text string) {
	doc := t.coming
	t.coming = document{}
	if strings.Contains(text, "ABORT") || strings.Contains(text, "ERR_FAILED") && t.guarded.Load() { // a download or a cancelled navigation: the page stays
		t.dropped = browser.ErrDownload
		return
	}
	doc.failed, doc.err = doc.url, engine.LoadError(text)
	t.shown = doc
}

func (t *bidiTab) Activity() engine.Activity {
	t.mu.Lock()
	defer t.mu.Unlock()
	a := engine.Activity{Frames: slices.Clone(t.frames), Navigating: t.coming.request != "", Status: t.shown.status, Failed: t.shown.failed, Err: t.shown.err, Blocked: slices.Clone(t.blocked)}
	if t.alive.Err() != nil {
		a.Err = context.Cause(t.alive)
	}
	for _, l := range t.loads {
		a.Loads = append(a.Loads, l.Load)
	}
	return a
}
