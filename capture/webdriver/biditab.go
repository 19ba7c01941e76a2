package webdriver

import (
	"context"
	"encoding/base64"
	"errors"
	"image"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// bidiTab is a page in a user context of its own.
type bidiTab struct {
	browser    *bidiSession
	site       browser.Site
	user       ofUserContext
	top        string
	tracker    *engine.Tracker
	allow      func(browser.Outgoing) bool
	confirming func()
	// These are empty if they were not added.
	preload   ofScript
	intercept ofIntercept
	collector ofCollector
	// alive ends with the reason why the tab can no longer be used.
	alive context.Context
	end   context.CancelCauseFunc

	// refused is set once allow has stopped a page.
	refused atomic.Bool
	// hung is set if a script was still running at its deadline. Such a browser is not used again.
	hung atomic.Bool

	// toBlank is the latest navigation that set out for an empty page. Only events use it.
	toBlank string

	mu         sync.Mutex
	challenged map[string]bool
	// cookiePorts holds, by a cookie's name, the port of the server that set it.
	cookiePorts map[string]int
}

// askTab is ask for a command that also fails as soon as the tab is dead.
func askTab[Answer, Params any](ctx context.Context, t *bidiTab, method string, params Params) (Answer, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(t.alive, func() { cancel(context.Cause(t.alive)) })()
	answer, err := ask[Answer](ctx, t.browser.socket, method, params)
	if t.alive.Err() != nil { // whatever it has answered is not the page's
		err = context.Cause(t.alive)
	} else if refused(err, "no such frame", "context was destroyed", "cannot find context", "destroyed before", "navigated or closed", "discarded", "contexts cleared", "realm") {
		err = engine.ErrGone
	}
	return answer, err
}

func (t *bidiTab) Navigate(ctx context.Context, url string) error {
	t.tracker.Depart()
	_, err := askTab[nothing](ctx, t, "browsingContext.navigate", struct {
		ofContext
		URL  string `json:"url"`
		Wait string `json:"wait"`
	}{ofContext{t.top}, url, "none"})
	var r *refusal
	switch {
	case refused(err, "aborted", "cancel"): // by a download, or by the page's own redirect
	case errors.As(err, &r):
		if failure := engine.LoadError(r.Message); failure != nil {
			return failure
		}
	case err != nil || !strings.HasPrefix(url, "http"):
		return err
	}
	// Some browsers answer before the request has gone out.
	for {
		if arrived, err := t.tracker.Arrived(); arrived {
			return err
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-t.alive.Done():
			return context.Cause(t.alive)
		}
	}
}

func (t *bidiTab) Eval(ctx context.Context, frame engine.Frame, expression string) (string, error) {
	target := ofContext{string(frame)}
	if frame == engine.Top {
		target.Context = t.top
	}
	answer, err := askTab[struct {
		Result           struct{ Value jsonText }
		ExceptionDetails *struct{ Text string }
	}](ctx, t, "script.evaluate", struct {
		Expression string    `json:"expression"`
		Target     ofContext `json:"target"`
		Await      bool      `json:"awaitPromise"`
	}{expression, target, true})
	var r *refusal
	switch {
	case ctx.Err() != nil:
		t.hung.Store(true)
	case frame != engine.Top && errors.As(err, &r):
		err = engine.ErrGone // browsers have many wordings for a frame that has left
	case answer.ExceptionDetails != nil:
		err = engine.Thrown(frame, answer.ExceptionDetails.Text)
	}
	return string(answer.Result.Value), err
}

func (t *bidiTab) Shoot(ctx context.Context, clip image.Rectangle) ([]byte, error) {
	if clip.Empty() {
		shot, err := askTab[struct{ Data []byte }](ctx, t, "browsingContext.captureScreenshot", ofContext{t.top})
		return shot.Data, err
	}
	type box struct {
		Type string `json:"type"`
		X    int    `json:"x"`
		Y    int    `json:"y"`
		size
	}
	shot, err := askTab[struct{ Data []byte }](ctx, t, "browsingContext.captureScreenshot", struct {
		ofContext
		Origin string `json:"origin"`
		Clip   box    `json:"clip"`
	}{ofContext{t.top}, "document", box{"box", clip.Min.X, clip.Min.Y, size{clip.Dx(), clip.Dy()}}})
	return shot.Data, err
}

// bytesValue is BiDi's way to carry text or other bytes.
type bytesValue struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

func plain(text string) bytesValue { return bytesValue{"string", text} }

func (v bytesValue) text() string {
	if v.Type != "base64" {
		return v.Value
	}
	data, _ := base64.StdEncoding.DecodeString(v.Value) // the browser's own encoding
	return string(data)
}

func (t *bidiTab) Source(ctx context.Context, request string) ([]byte, error) {
	if t.collector.Collector == "" {
		return nil, engine.ErrNoSource
	}
	// The browser waits for the end of a response that may never have one.
	ctx, cancel := context.WithTimeoutCause(ctx, 5*time.Second, engine.ErrGone)
	defer cancel()
	data, err := askTab[struct{ Bytes bytesValue }](ctx, t, "network.getData", struct {
		Type string `json:"dataType"`
		ofRequest
	}{"response", ofRequest{request}})
	return []byte(data.Bytes.text()), err
}

func (t *bidiTab) Point(ctx context.Context, x, y float64, click bool) error {
	return t.perform(ctx, pointing(x, y, click))
}

func (t *bidiTab) Wheel(ctx context.Context, x, y float64, by int) error {
	return t.perform(ctx, wheeling(x, y, by))
}

func (t *bidiTab) Press(ctx context.Context, key engine.Key) error {
	return t.perform(ctx, pressing(key))
}

func (t *bidiTab) perform(ctx context.Context, sources []source) error {
	_, err := askTab[nothing](ctx, t, "input.performActions", struct {
		ofContext
		Actions []source `json:"actions"`
	}{ofContext{t.top}, sources})
	if errors.Is(err, engine.ErrGone) { // the click has led to another page
		return nil
	}
	return err
}
