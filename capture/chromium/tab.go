package chromium

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"image"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-rod/rod/lib/proto"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// tab is a page in a browser context of its own.
type tab struct {
	browser *chromium
	site    browser.Site
	profile proto.BrowserBrowserContextID
	session string
	top     proto.PageFrameID
	tracker *engine.Tracker
	// alive ends with the reason why the tab can no longer be used.
	alive context.Context
	end   context.CancelCauseFunc

	allow      func(browser.Outgoing) bool
	confirming func()
	hear       atomic.Pointer[func(string)]

	mu         sync.Mutex
	challenged map[proto.FetchRequestID]bool
}

func (t *tab) in(ctx context.Context) caller {
	return caller{t.browser.client, &t.browser.process.answers, t.session, ctx, t.alive}
}

func (t *tab) Navigate(ctx context.Context, url string) error {
	arrival, err := proto.PageNavigate{URL: url}.Call(t.in(ctx))
	if err != nil {
		return err
	}
	if arrival.ErrorText == "net::ERR_ABORTED" { // also a 204, which leaves nothing to show either
		return browser.ErrDownload
	}
	return engine.LoadError(arrival.ErrorText)
}

func (t *tab) Eval(ctx context.Context, frame engine.Frame, expression string) (string, error) {
	order := proto.RuntimeEvaluate{Expression: expression, UniqueContextID: string(frame), AwaitPromise: true, ReturnByValue: true}
	text, err := t.in(ctx).Call(ctx, "", order.ProtoReq(), order)
	if err != nil {
		if frame != engine.Top && ctx.Err() == nil && t.alive.Err() == nil && !errors.Is(err, engine.ErrCrashed) {
			err = engine.ErrGone // the protocol has several wordings for a frame that has left
		}
		return "", err
	}
	var answer struct {
		Result           struct{ Value string }
		ExceptionDetails *proto.RuntimeExceptionDetails
	}
	err = json.Unmarshal(text, &answer)
	if thrown := answer.ExceptionDetails; thrown != nil {
		what := thrown.Text
		if thrown.Exception != nil {
			what, _, _ = strings.Cut(thrown.Exception.Description, "\n")
		}
		return "", engine.Thrown(frame, what)
	}
	return answer.Result.Value, err
}

func (t *tab) Shoot(ctx context.Context, clip image.Rectangle) ([]byte, error) {
	order := proto.PageCaptureScreenshot{Format: proto.PageCaptureScreenshotFormatPng, OptimizeForSpeed: true}
	if !clip.Empty() {
		order.Clip = &proto.PageViewport{X: float64(clip.Min.X), Y: float64(clip.Min.Y), Width: float64(clip.Dx()), Height: float64(clip.Dy()), Scale: 1}
	}
	answer, err := t.in(ctx).Call(ctx, "", order.ProtoReq(), order)
	if err != nil {
		return nil, err
	}
	// It has one field, whose megabytes a JSON decoder would scan twice.
	text, _, _ := bytes.Cut(bytes.TrimPrefix(answer, []byte(`{"data":"`)), []byte(`"`))
	return base64.StdEncoding.AppendDecode(nil, text)
}

func (t *tab) Source(ctx context.Context, request string) ([]byte, error) {
	body, err := proto.NetworkGetResponseBody{RequestID: proto.NetworkRequestID(request)}.Call(t.in(ctx))
	if err != nil {
		return nil, err
	}
	if body.Base64Encoded {
		return base64.StdEncoding.DecodeString(body.Body)
	}
	return []byte(body.Body), nil
}
