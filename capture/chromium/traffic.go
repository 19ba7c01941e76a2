package chromium

import (
	"context"
	"net/http"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"pagepair/capture/engine"
)

// pausedEvent is a request that waits on its way out, for a password, or with a status or an error on its way back.
type pausedEvent struct {
	RequestID proto.FetchRequestID
	NetworkID string
	Request   struct {
		URL, Method string
		Headers     map[string]string
	}
	AuthChallenge       struct{ Source string }
	FrameID             proto.PageFrameID
	ResourceType        proto.NetworkResourceType
	ResponseStatusCode  int
	ResponseErrorReason string
	ResponseHeaders     []proto.FetchHeaderEntry
}

// interception says which requests must wait for us. Each costs time, so they are as few as can be.
func interception(setup engine.Setup) (enable proto.FetchEnable) {
	add := func(p proto.FetchRequestPattern) { enable.Patterns = append(enable.Patterns, &p) }
	auth := setup.Site.Auth
	enable.HandleAuthRequests = auth.User != "" || len(auth.Headers) > 0 || setup.Allow != nil && !setup.PagesOnly
	if enable.HandleAuthRequests || setup.Traffic != nil && setup.Traffic.Paced() {
		add(proto.FetchRequestPattern{URLPattern: "*"})
	} else if setup.Allow != nil {
		add(proto.FetchRequestPattern{ResourceType: proto.NetworkResourceTypeDocument})
	}
	for _, b := range setup.Block {
		add(proto.FetchRequestPattern{URLPattern: "*" + b.Host + "*"})
	}
	if setup.Traffic != nil && setup.Traffic.Wary() { // any other page is mended by loading it again
		add(proto.FetchRequestPattern{URLPattern: "*", RequestStage: proto.FetchRequestStageResponse})
	}
	return enable
}

func (t *tab) outgoing(id, method, url, resourceType string, frame proto.PageFrameID) engine.Outgoing {
	request := engine.Outgoing{ID: id, Method: method, URL: url, Kind: kinds[resourceType]}
	if request.Page = request.Kind == engine.Document && frame == t.top; resourceType == "XHR" || resourceType == "Fetch" {
		request.Kind = engine.Fetch
	}
	return request
}

// overhearing is the time that the status of a response may take to be told, if the page is not allowed to see it.
const overhearing = 50 * time.Millisecond

// answerOrRepeat hands a paused response to the page, or has the browser ask again. A redirect
// to the same address does that with the request's own cookies and headers, and unknown to the page.
func (t *tab) answerOrRepeat(paused *pausedEvent, request engine.Outgoing) {
	traffic, here := t.tracker.Traffic, t.in(context.Background())
	if paused.ResponseErrorReason == string(proto.NetworkErrorReasonFailed) { // such as an error page from another origin
		time.Sleep(overhearing)
	}
	header := http.Header{}
	for _, h := range paused.ResponseHeaders {
		header.Add(h.Name, h.Value)
	}
	failed := paused.ResponseErrorReason != "" || paused.ResponseStatusCode >= http.StatusBadRequest
	if failed && request.ID != "" {
		traffic.Sent(request)
		traffic.Answered(request.ID, paused.ResponseStatusCode, header)
	}
	// The calls below fail only if the request or the tab is already gone.
	if !failed || request.ID == "" || !traffic.Again(t.alive, request, paused.ResponseErrorReason) {
		_ = proto.FetchContinueRequest{RequestID: paused.RequestID}.Call(here)
		return
	}
	redirect := proto.FetchFulfillRequest{RequestID: paused.RequestID, ResponseCode: http.StatusTemporaryRedirect, Body: []byte{}, ResponseHeaders: []*proto.FetchHeaderEntry{{Name: "Location", Value: request.URL}}}
	if origin := headerOf(paused.Request.Headers).Get("Origin"); origin != "" { // the real answer must still allow it
		redirect.ResponseHeaders = append(redirect.ResponseHeaders,
			&proto.FetchHeaderEntry{Name: "Access-Control-Allow-Origin", Value: origin}, &proto.FetchHeaderEntry{Name: "Access-Control-Allow-Credentials", Value: "true"})
	}
	_ = redirect.Call(here)
}

func headerOf(values map[string]string) http.Header {
	header := http.Header{}
	for name, value := range values {
		header.Set(name, value)
	}
	return header
}
