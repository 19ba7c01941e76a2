package chromium

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// document is a response for the top frame.
type document struct {
	request proto.NetworkRequestID
	status  int
	bytes   int
	failed  string
	err     error
}

type load struct {
	engine.Load
	frame  proto.PageFrameID
	loader proto.NetworkLoaderID
}

// event holds the few fields that are read from any event. The protocol's own
// types would cost more to fill, and fail whenever a field we ignore changes.
type event struct {
	RequestID  proto.NetworkRequestID
	LoaderID   proto.NetworkLoaderID
	FrameID    proto.PageFrameID
	Type       string
	Request    struct{ URL string }
	Response   struct{ Status int }
	StatusCode int
	DataLength int
	ErrorText  string
	Frame      struct {
		ID             proto.PageFrameID
		LoaderID       proto.NetworkLoaderID
		UnreachableURL string
	}
	Context struct {
		UniqueID engine.Frame
		AuxData  struct {
			IsDefault bool
			FrameID   proto.PageFrameID
		}
	}
	ExecutionContextUniqueID engine.Frame
	DefaultPrompt            string
}

// loadKinds are the requests that change how a page looks when they end.
var loadKinds = map[string]string{"Document": "frame", "Stylesheet": "style sheet", "Script": "script", "Image": "image", "Font": "font"}

func (t *tab) handle(message *cdp.Event) {
	if strings.HasPrefix(message.Method, "Fetch.") {
		go t.intercept(message)
		return
	}
	var e event
	_ = json.Unmarshal(message.Params, &e) // a field of another type, in an event that is not read, stays zero
	t.mu.Lock()
	defer t.mu.Unlock()
	switch message.Method {
	case "Inspector.targetCrashed", "Inspector.detached":
		t.end(engine.ErrCrashed)
	case "Page.javascriptDialogOpening":
		if !t.browser.visible {
			go func() { // it fails only if the dialog or the tab is already gone
				_ = proto.PageHandleJavaScriptDialog{Accept: true, PromptText: e.DefaultPrompt}.Call(t.in(context.Background()))
			}()
		}
	case "Runtime.executionContextCreated":
		if c := e.Context; c.AuxData.IsDefault && c.AuxData.FrameID != t.top {
			t.frames = append(t.frames, c.UniqueID)
		}
	case "Runtime.executionContextDestroyed":
		t.frames = slices.DeleteFunc(t.frames, func(f engine.Frame) bool { return f == e.ExecutionContextUniqueID })
	case "Runtime.executionContextsCleared":
		t.frames = nil
	case "Page.frameNavigated":
		if e.Frame.ID == t.top && t.coming.request != "" {
			t.shown, t.coming = t.coming, document{}
			t.shown.failed = e.Frame.UnreachableURL
		}
		maps.DeleteFunc(t.loads, func(_ proto.NetworkRequestID, l load) bool {
			return (e.Frame.ID == t.top || l.frame == e.Frame.ID) && l.loader != e.Frame.LoaderID
		})
	case "Page.frameDetached":
		maps.DeleteFunc(t.loads, func(_ proto.NetworkRequestID, l load) bool { return l.frame == e.FrameID })
	default:
		t.handleNetwork(message.Method, &e)
	}
}

func (t *tab) handleNetwork(method string, e *event) {
	doc := &document{} // a request for anything else
	switch e.RequestID {
	case t.coming.request:
		doc = &t.coming
	case t.shown.request:
		doc = &t.shown
	}
	switch method {
	case "Network.requestWillBeSent":
		// A worker's script has no loader, and its end is reported to the worker alone.
		if e.Type == "Document" && e.FrameID == t.top {
			t.coming = document{request: e.RequestID}
		} else if kind := loadKinds[e.Type]; kind != "" && e.LoaderID != "" && strings.HasPrefix(e.Request.URL, "http") {
			t.loads[e.RequestID] = load{engine.Load{Kind: kind, URL: e.Request.URL, Started: time.Now()}, e.FrameID, e.LoaderID}
		}
	case "Network.responseReceived":
		doc.status = e.Response.Status
	case "Network.responseReceivedExtraInfo": // the only word of an error status with no body
		if doc.status == 0 && e.StatusCode >= 400 {
			doc.status = e.StatusCode
		}
	case "Network.dataReceived":
		if doc.bytes += e.DataLength; doc.bytes > browser.MaxHTML && doc.request != "" {
			t.end(engine.ErrTooLarge)
		}
	case "Network.loadingFinished":
		delete(t.loads, e.RequestID)
	case "Network.loadingFailed":
		delete(t.loads, e.RequestID)
		if e.ErrorText != "net::ERR_ABORTED" {
			doc.err = engine.LoadError(e.ErrorText)
		} else if doc == &t.coming { // a download or a cancelled navigation: the page stays
			t.coming = document{}
		}
	}
}

func (t *tab) Activity() engine.Activity {
	select {
	case <-t.browser.caughtUp:
	case <-t.alive.Done():
	}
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
