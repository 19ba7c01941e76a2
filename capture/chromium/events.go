package chromium

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"pagepair/capture/engine"
)

// event holds the few fields that are read from any event. The protocol's own
// types would cost more to fill, and fail whenever a field we ignore changes.
type event struct {
	RequestID string
	LoaderID  string
	FrameID   proto.PageFrameID
	Type      string
	Request   struct{ URL, Method string }
	Response  struct {
		URL     string
		Status  int
		Headers map[string]string
	}
	Headers    map[string]string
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
	DefaultPrompt, Payload   string
}

var kinds = map[string]engine.Kind{"Document": engine.Document, "Stylesheet": engine.StyleSheet, "Script": engine.Script, "Image": engine.Image, "Font": engine.Font}

func (t *tab) handle(message *cdp.Event) {
	if strings.HasPrefix(message.Method, "Fetch.") {
		go t.intercept(message)
		return
	}
	var e event
	_ = json.Unmarshal(message.Params, &e) // a field of another type, in an event that is not read, stays zero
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
	case "Runtime.bindingCalled":
		if hear := t.hear.Load(); hear != nil {
			(*hear)(e.Payload)
		}
	case "Runtime.executionContextCreated":
		if c := e.Context; c.AuxData.IsDefault && c.AuxData.FrameID != t.top {
			t.tracker.FrameAttached(string(c.AuxData.FrameID), c.UniqueID)
		}
	case "Runtime.executionContextDestroyed":
		t.tracker.HandleExpired(e.ExecutionContextUniqueID)
	case "Runtime.executionContextsCleared":
		t.tracker.AllHandlesExpired()
	case "Page.frameNavigated":
		t.tracker.Committed(string(e.Frame.ID), e.Frame.LoaderID, e.Frame.UnreachableURL)
	case "Page.frameDetached":
		t.tracker.FrameDetached(string(e.FrameID))
	default:
		t.handleNetwork(message.Method, &e)
	}
}

func (t *tab) handleNetwork(method string, e *event) {
	traffic := t.tracker.Traffic
	switch method {
	case "Network.webSocketCreated":
		traffic.SocketOpened()
	case "Network.requestWillBeSent":
		traffic.Sent(t.outgoing(e.RequestID, e.Request.Method, e.Request.URL, e.Type, e.FrameID))
		// A worker's script has no loader, and its end is reported to the worker alone.
		if e.LoaderID != "" {
			t.tracker.Started(engine.Request{ID: e.RequestID, URL: e.Request.URL, Kind: kinds[e.Type], Frame: string(e.FrameID), Navigation: e.LoaderID})
		}
	case "Network.responseReceived":
		traffic.Answered(e.RequestID, e.Response.Status, headerOf(e.Response.Headers))
		t.tracker.Answered(e.RequestID, e.Response.URL, e.Response.Status)
	case "Network.responseReceivedExtraInfo":
		if e.StatusCode >= http.StatusBadRequest { // the page is not told of one that it may not read
			traffic.Answered(e.RequestID, e.StatusCode, headerOf(e.Headers))
		}
		t.tracker.Overheard(e.RequestID, e.StatusCode)
	case "Network.dataReceived":
		t.tracker.Received(e.RequestID, e.DataLength)
	case "Network.loadingFinished":
		traffic.Ended(e.RequestID, "")
		t.tracker.Finished(e.RequestID)
	case "Network.loadingFailed":
		traffic.Ended(e.RequestID, e.ErrorText)
		if e.ErrorText == "net::ERR_ABORTED" { // also a download
			t.tracker.Cancelled(e.RequestID)
		} else {
			t.tracker.Failed(e.RequestID, e.ErrorText)
		}
	}
}

func (t *tab) Activity() engine.Activity {
	select {
	case <-t.browser.caughtUp:
	case <-t.alive.Done():
	}
	return t.tracker.Activity()
}
