package chromium

import (
	"context"
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

//go:embed passwords.js
var passwordsScript string

const passwordsBinding = "__pagepairPassword"

// tape listens to the whole browser, so it also hears windows that a page opens.
type tape struct {
	tab *tab

	mu        sync.Mutex
	exchanges []browser.Exchange
	places    map[proto.FetchRequestID]int
	passwords map[string]string // by field
}

func (t *tab) Record(ctx context.Context) (engine.Tape, error) {
	p := &tape{tab: t, places: map[proto.FetchRequestID]int{}, passwords: map[string]string{}}
	t.browser.tape.Store(p)
	if err := (proto.RuntimeAddBinding{Name: passwordsBinding}).Call(t.in(ctx)); err != nil {
		return nil, err
	}
	if _, err := (proto.PageAddScriptToEvaluateOnNewDocument{Source: passwordsScript}).Call(t.in(ctx)); err != nil {
		return nil, err
	}
	return p, proto.FetchEnable{Patterns: []*proto.FetchRequestPattern{
		{RequestStage: proto.FetchRequestStageRequest}, {RequestStage: proto.FetchRequestStageResponse},
	}}.Call(t.browser.in(ctx))
}

func (p *tape) Ended() <-chan struct{} { return p.tab.alive.Done() }

func (p *tape) Recording() browser.Recording {
	p.mu.Lock()
	defer p.mu.Unlock()
	return browser.Recording{Exchanges: slices.Clone(p.exchanges), Passwords: slices.Sorted(maps.Values(p.passwords))}
}

// pausedRequest is a request on its way out, or with a status or an error on its way back.
type pausedRequest struct {
	RequestID    proto.FetchRequestID
	ResourceType string
	Request      struct {
		URL, Method     string
		Headers         map[string]string
		PostDataEntries []struct{ Bytes []byte }
	}
	ResponseStatusCode  int
	ResponseErrorReason string
	ResponseHeaders     []browser.Pair
}

// hear gets every event, and must not wait for the browser.
func (p *tape) hear(event *cdp.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case event.Method == "Runtime.bindingCalled":
		var call struct{ Name, Payload string }
		var typed struct{ Field, Value string }
		if json.Unmarshal(event.Params, &call) == nil && call.Name == passwordsBinding && json.Unmarshal([]byte(call.Payload), &typed) == nil {
			p.passwords[typed.Field] = typed.Value
		}
	case event.Method == "Fetch.requestPaused" && event.SessionID == "":
		var paused pausedRequest
		_ = json.Unmarshal(event.Params, &paused) // the request must go on even so
		p.note(&paused)
		go func() { // it fails only if the request is already gone
			_ = proto.FetchContinueRequest{RequestID: paused.RequestID}.Call(p.tab.browser.in(context.Background()))
		}()
	}
}

func (p *tape) note(paused *pausedRequest) {
	if paused.ResponseStatusCode == 0 && paused.ResponseErrorReason == "" {
		x := browser.Exchange{Started: time.Now(), Kind: strings.ToLower(paused.ResourceType), Method: paused.Request.Method, URL: paused.Request.URL}
		for _, name := range slices.Sorted(maps.Keys(paused.Request.Headers)) {
			x.Headers = append(x.Headers, browser.Pair{Name: name, Value: paused.Request.Headers[name]})
		}
		for _, part := range paused.Request.PostDataEntries {
			x.Body += string(part.Bytes)
		}
		p.places[paused.RequestID], p.exchanges = len(p.exchanges), append(p.exchanges, x)
		return
	}
	place, known := p.places[paused.RequestID]
	if !known {
		return
	}
	x := &p.exchanges[place]
	x.Status = paused.ResponseStatusCode
	for _, header := range paused.ResponseHeaders {
		switch strings.ToLower(header.Name) {
		case "location":
			x.Location = header.Value
		case "content-type":
			x.ContentType = header.Value
		}
	}
}
