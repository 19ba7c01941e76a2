package webdriver

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

type header struct {
	Name  string     `json:"name"`
	Value bytesValue `json:"value"`
}

// event holds the few fields that are read from any event.
type event struct {
	Context, Parent, Navigation, URL, ErrorText, Type string
	IsBlocked                                         bool
	Request                                           struct {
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
	ours := func(context string) bool {
		return context == t.top || slices.Contains(t.loading.Frames, engine.Frame(context))
	}
	switch {
	case method == "browsingContext.contextCreated" && ours(e.Parent):
		t.loading.Frames = append(t.loading.Frames, engine.Frame(e.Context))
	case method == "browsingContext.userPromptOpened" && e.Type == "confirm" && t.allow != nil:
		t.confirming()
	case strings.HasPrefix(method, "network."):
		t.handleNetwork(method, &e, ours(e.Context))
	case e.Context == t.top:
		t.handleTop(method, &e)
	case method == "browsingContext.contextDestroyed":
		t.loading.Frames = slices.DeleteFunc(t.loading.Frames, func(f engine.Frame) bool { return f == engine.Frame(e.Context) })
		maps.DeleteFunc(t.loading.Loads, func(_ string, l engine.Load) bool { return l.Frame == e.Context })
	case method == "browsingContext.navigationCommitted":
		maps.DeleteFunc(t.loading.Loads, func(_ string, l engine.Load) bool { return l.Frame == e.Context && l.Navigation == "" })
	}
}

func (t *bidiTab) handleTop(method string, e *event) {
	awaited := t.loading.Coming.Request != "" && e.Navigation == t.loading.Coming.Navigation
	switch method {
	case "browsingContext.contextDestroyed":
		t.end(engine.ErrCrashed)
	case "browsingContext.navigationCommitted":
		if awaited {
			t.loading.Shown, t.loading.Coming, t.loading.Frames = t.loading.Coming, engine.Document{}, nil
			clear(t.loading.Loads)
		}
	case "browsingContext.domContentLoaded": // in browsers that do not tell of the commit
		if awaited {
			t.loading.Shown, t.loading.Coming = t.loading.Coming, engine.Document{}
		}
	case "browsingContext.downloadWillBegin":
		t.loading.Coming, t.dropped = engine.Document{}, browser.ErrDownload
	}
}

func (t *bidiTab) handleNetwork(method string, e *event, ours bool) {
	id := e.Request.ID
	doc := t.loading.Document(id)
	switch method {
	case "network.beforeRequestSent":
		kind := loadKinds[e.Request.Destination]
		if e.Navigation != "" {
			kind = "frame"
		}
		if !ours || !strings.HasPrefix(e.Request.URL, "http") {
			return
		} else if e.Context == t.top && e.Navigation != "" {
			t.loading.Coming = engine.Document{Request: id, Navigation: e.Navigation, URL: e.Request.URL}
		} else if kind != "" {
			t.loading.Loads[id] = engine.Load{Kind: kind, URL: e.Request.URL, Started: time.Now(), Frame: e.Context, Navigation: e.Navigation}
		}
	case "network.responseStarted", "network.authRequired":
		t.noteCookies(e)
		if doc.Status = e.Response.Status; doc == &t.loading.Coming && (doc.Status == http.StatusNoContent || doc.Status == http.StatusResetContent) {
			t.loading.Coming, t.dropped = engine.Document{}, browser.ErrDownload // nothing to show either
		}
	case "network.responseCompleted":
		if doc.Status = e.Response.Status; doc.Request != "" && e.Response.Content.Size > browser.MaxHTML {
			t.end(engine.ErrTooLarge)
		}
		// A redirect goes on under the same id.
		if redirected := e.Response.Status/100 == 3 && slices.ContainsFunc(e.Response.Headers, func(h header) bool { return strings.EqualFold(h.Name, "Location") }); !redirected {
			delete(t.loading.Loads, id)
			doc.Whole = true
		}
	case "network.fetchError":
		delete(t.loading.Loads, id)
		if doc.Whole = true; doc == &t.loading.Coming {
			t.noteFailure(e.ErrorText)
		}
	}
}

// noteFailure ends a navigation that brought no document.
func (t *bidiTab) noteFailure(text string) {
	doc := t.loading.Coming
	t.loading.Coming = engine.Document{}
	if strings.Contains(text, "ABORT") || strings.Contains(text, "ERR_FAILED") && t.refused.Load() { // a download or a cancelled navigation: the page stays
		t.dropped = browser.ErrDownload
		return
	}
	doc.Failed, doc.Err = doc.URL, engine.LoadError(text)
	t.loading.Shown = doc
}

func (t *bidiTab) Activity() engine.Activity {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.loading.Activity(t.alive)
}
