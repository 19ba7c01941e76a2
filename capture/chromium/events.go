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

// event holds the few fields that are read from any event. The protocol's own
// types would cost more to fill, and fail whenever a field we ignore changes.
type event struct {
	RequestID  string
	LoaderID   string
	FrameID    proto.PageFrameID
	Type       string
	Request    struct{ URL string }
	Response   struct{ Status int }
	StatusCode int
	DataLength int
	ErrorText  string
	Frame      struct {
		ID             proto.PageFrameID
		LoaderID       string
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
		if t.allow != nil && e.Type == "confirm" {
			t.confirming()
		}
		if !t.browser.visible {
			go func() { // it fails only if the dialog or the tab is already gone
				_ = proto.PageHandleJavaScriptDialog{Accept: true, PromptText: e.DefaultPrompt}.Call(t.in(context.Background()))
			}()
		}
	case "Runtime.executionContextCreated":
		if c := e.Context; c.AuxData.IsDefault && c.AuxData.FrameID != t.top {
			t.loading.Frames = append(t.loading.Frames, c.UniqueID)
		}
	case "Runtime.executionContextDestroyed":
		t.loading.Frames = slices.DeleteFunc(t.loading.Frames, func(f engine.Frame) bool { return f == e.ExecutionContextUniqueID })
	case "Runtime.executionContextsCleared":
		t.loading.Frames = nil
	case "Page.frameNavigated":
		if e.Frame.ID == t.top && t.loading.Coming.Request != "" {
			t.loading.Shown, t.loading.Coming = t.loading.Coming, engine.Document{}
			t.loading.Shown.Failed = e.Frame.UnreachableURL
		}
		maps.DeleteFunc(t.loading.Loads, func(_ string, l engine.Load) bool {
			return (e.Frame.ID == t.top || l.Frame == string(e.Frame.ID)) && l.Navigation != e.Frame.LoaderID
		})
	case "Page.frameDetached":
		maps.DeleteFunc(t.loading.Loads, func(_ string, l engine.Load) bool { return l.Frame == string(e.FrameID) })
	default:
		t.handleNetwork(message.Method, &e)
	}
}

func (t *tab) handleNetwork(method string, e *event) {
	doc := t.loading.Document(e.RequestID)
	switch method {
	case "Network.requestWillBeSent":
		// A worker's script has no loader, and its end is reported to the worker alone.
		if e.Type == "Document" && e.FrameID == t.top {
			t.loading.Coming = engine.Document{Request: e.RequestID, URL: e.Request.URL}
		} else if kind := loadKinds[e.Type]; kind != "" && e.LoaderID != "" && strings.HasPrefix(e.Request.URL, "http") {
			t.loading.Loads[e.RequestID] = engine.Load{Kind: kind, URL: e.Request.URL, Started: time.Now(), Frame: string(e.FrameID), Navigation: e.LoaderID}
		}
	case "Network.responseReceived":
		doc.Status = e.Response.Status
	case "Network.responseReceivedExtraInfo": // the only word of an error status with no body
		if doc.Status == 0 && e.StatusCode >= 400 {
			doc.Status = e.StatusCode
		}
	case "Network.dataReceived":
		if doc.Bytes += e.DataLength; doc.Bytes > browser.MaxHTML && doc.Request != "" {
			t.end(engine.ErrTooLarge)
		}
	case "Network.loadingFinished":
		delete(t.loading.Loads, e.RequestID)
		doc.Whole = true
	case "Network.loadingFailed":
		delete(t.loading.Loads, e.RequestID)
		doc.Whole = true
		if e.ErrorText != "net::ERR_ABORTED" {
			doc.Err = engine.LoadError(e.ErrorText)
		} else if doc == &t.loading.Coming { // a download or a cancelled navigation: the page stays
			t.loading.Coming = engine.Document{}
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
	return t.loading.Activity(t.alive)
}
