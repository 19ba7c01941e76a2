package webdriver

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"pagepair/capture/engine"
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
		// ResourceType is Chrome's, which gives an XMLHttpRequest no InitiatorType.
		ResourceType string `json:"goog:resourceType"`
	}
	Response struct {
		URL       string
		Status    int
		FromCache bool
		BodySize  int // before it is unpacked
		Headers   []header
		Content   struct{ Size int }
	}
}

// kinds are by a request's destination.
var kinds = map[string]engine.Kind{
	"iframe": engine.Document, "frame": engine.Document, "document": engine.Document,
	"style": engine.StyleSheet, "script": engine.Script, "image": engine.Image, "font": engine.Font,
}

// handle gets the events of all of the browser's tabs.
func (t *bidiTab) handle(method string, params json.RawMessage) {
	var e event
	_ = json.Unmarshal(params, &e) // a field of another type, in an event that is not read, stays zero
	if e.IsBlocked {
		go t.release(method, &e)
	}
	top := e.Context == t.top
	switch {
	case strings.HasPrefix(method, "network."):
		t.handleNetwork(method, &e)
	case method == "browsingContext.userPromptOpened" && e.Type == "confirm" && t.allow != nil:
		t.confirming()
	case method == "browsingContext.contextCreated" && t.tracker.HasFrame(e.Parent):
		t.tracker.FrameAttached(e.Context, engine.Frame(e.Context))
	case method == "browsingContext.navigationStarted" && top && e.URL == blankPage:
		t.toBlank = e.Navigation
	case method == "browsingContext.contextDestroyed" && top, method == "browsingContext.navigationCommitted" && top && t.showsCrash(&e):
		t.end(engine.ErrCrashed)
	case method == "browsingContext.contextDestroyed":
		t.tracker.FrameDetached(e.Context)
	case method == "browsingContext.navigationCommitted":
		t.tracker.Committed(e.Context, e.Navigation, "")
	case method == "browsingContext.domContentLoaded" && top:
		t.tracker.Parsed(e.Navigation)
	case method == "browsingContext.downloadWillBegin" && top:
		t.tracker.DownloadBegan()
	}
}

const blankPage = "about:blank"

// showsCrash is for the commit of a document. BiDi has no event for a crash. Firefox puts an
// empty page that nobody asked for in the place of the dead one, and then a page of its own.
func (t *bidiTab) showsCrash(e *event) bool {
	return t.browser.firefox && (e.URL == blankPage && e.Navigation != t.toBlank || strings.HasPrefix(e.URL, "about:tabcrashed"))
}

func (t *bidiTab) handleNetwork(method string, e *event) {
	id, traffic := e.Request.ID, t.tracker.Traffic
	switch method {
	case "network.beforeRequestSent":
		if strings.HasPrefix(e.Request.URL, "ws") || headerOf(e.Request.Headers).Get("Sec-WebSocket-Key") != "" {
			traffic.SocketOpened()
		}
		traffic.Sent(t.outgoing(e))
		if t.tracker.HasFrame(e.Context) && strings.HasPrefix(e.Request.URL, "http") {
			t.tracker.Started(engine.Request{ID: id, URL: e.Request.URL, Kind: e.kind(), Frame: e.Context, Navigation: e.Navigation})
		}
	case "network.responseStarted", "network.authRequired":
		t.noteCookies(e)
		traffic.Answered(id, e.Response.Status, headerOf(e.Response.Headers))
		t.tracker.Answered(id, e.Response.URL, e.Response.Status)
	case "network.responseCompleted":
		t.tracker.Answered(id, e.Response.URL, e.Response.Status)
		traffic.Answered(id, e.Response.Status, headerOf(e.Response.Headers))
		t.tracker.Received(id, e.Response.Content.Size)
		if !e.redirects() {
			traffic.Ended(id, e.untoldFailure())
			t.tracker.Finished(id)
		}
	case "network.fetchError":
		traffic.Ended(id, e.ErrorText)
		if strings.Contains(e.ErrorText, "ABORT") || strings.Contains(e.ErrorText, "ERR_FAILED") && t.refused.Load() { // also a download
			t.tracker.Cancelled(id)
		} else {
			t.tracker.Failed(id, e.ErrorText)
			t.tracker.ErrorPageShown(id)
		}
	}
}

// kind is what an event's request is for.
func (e *event) kind() engine.Kind {
	if e.Navigation != "" {
		return engine.Document
	}
	return kinds[e.Request.Destination]
}

func (t *bidiTab) outgoing(e *event) engine.Outgoing {
	request := engine.Outgoing{ID: e.Request.ID, Method: e.Request.Method, URL: e.Request.URL, Kind: e.kind(), Page: e.Context == t.top && e.Navigation != ""}
	switch {
	case !t.tracker.HasFrame(e.Context), request.Kind == engine.Image && strings.HasSuffix(request.URL, "/favicon.ico"):
		request.Kind = ""
	case e.scripted():
		request.Kind = engine.Fetch
	}
	return request
}

func headerOf(headers []header) http.Header {
	all := http.Header{}
	for _, h := range headers {
		all.Add(h.Name, h.Value.text())
	}
	return all
}

// untoldFailure is for what Firefox calls complete. Chrome tells its failures, and gives no size for a body that the page may not read.
func (e *event) untoldFailure() string {
	if e.Request.ResourceType != "" {
		return ""
	}
	return cmp.Or(e.cutShort(), e.withheld())
}

// cutShort is a failure for a body with fewer bytes than announced.
func (e *event) cutShort() string {
	announced, _ := strconv.Atoi(headerOf(e.Response.Headers).Get("Content-Length")) // none is 0
	if got := e.Response.BodySize; 0 < got && got < announced && !e.Response.FromCache {
		return "NS_ERROR_NET_PARTIAL_TRANSFER"
	}
	return ""
}

// withheld is a failure for an answer that CORS keeps from a script (Fetch standard, "CORS check").
func (e *event) withheld() string {
	asked, allowed := headerOf(e.Request.Headers), headerOf(e.Response.Headers).Get("Access-Control-Allow-Origin")
	from := asked.Get("Origin")
	crosses := strings.HasPrefix(from, "http") && !strings.HasPrefix(e.Request.URL, from+"/") && asked.Get("Sec-Fetch-Mode") != "no-cors"
	if e.scripted() && crosses && e.Response.Status/100 == 2 && allowed != "*" && allowed != from {
		return "NS_ERROR_DOM_BAD_URI"
	}
	return ""
}

func (e *event) scripted() bool {
	return e.Request.InitiatorType == "fetch" || e.Request.InitiatorType == "xmlhttprequest" || e.Request.ResourceType == "XHR"
}

// redirects reports whether an event's response sends its request on.
func (e *event) redirects() bool {
	return e.Response.Status/100 == 3 && slices.ContainsFunc(e.Response.Headers, func(h header) bool { return strings.EqualFold(h.Name, "Location") })
}

func (t *bidiTab) Activity() engine.Activity { return t.tracker.Activity() }
