package capture

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"pagepair/capture/engine"
	"pagepair/capture/falter"
	"pagepair/core/browser"
)

var (
	_ browser.Requester = launcher(nil)
	_ browser.Recorder  = launcher(nil)
)

func (launcher) Transport(site browser.Site) (http.RoundTripper, []browser.Cookie, error) {
	site, err := usable(site)
	if err != nil {
		return nil, nil, err
	}
	cookies := site.Cookies()
	site.Auth.Cookies, site.Session = nil, browser.Session{}
	transport, err := newSiteTransport(site)
	if err != nil {
		return nil, nil, err
	}
	transport.own.MaxIdleConnsPerHost = 16
	return transport, cookies, nil
}

func (l launcher) Record(ctx context.Context, choice browser.Choice, page browser.Request, done <-chan struct{}) (nothing browser.Recording, err error) {
	if page.Site, err = usable(page.Site); err != nil {
		return nothing, err
	}
	e, access, err := l.startFor(ctx, choice, page.Site, len(page.Steps) == 0)
	if err != nil {
		return nothing, err
	}
	defer e.Close()
	if len(page.Steps) == 0 {
		return recordTester(ctx, e, page, access, done)
	}
	page.Timeout, page.LinksOnly = cmp.Or(page.Timeout, defaultTimeout), true
	t, err := openTab(ctx, e, page, access, &hopeless{strikes: map[string]int{}}, nil)
	if err != nil {
		return nothing, err
	}
	defer t.Close()
	tape, err := tapeOf(ctx, t.Tab)
	if err != nil {
		return nothing, err
	}
	t.watch = falter.Idle(page) // the tape is to hold what the server said the first time
	c, err := t.capture(ctx)
	if err == nil && c.FailedStep != "" {
		err = errors.New(c.FailedStep)
	}
	return tape.Recording(), err
}

// recordTester leaves the page as it is: nothing is hidden, frozen or hurried.
func recordTester(ctx context.Context, e engine.Engine, page browser.Request, access engine.Access, done <-chan struct{}) (nothing browser.Recording, err error) {
	t, err := e.Open(ctx, engine.Setup{Site: page.Site, Access: access, Preload: withStorage(page.Site.Session, "''")})
	if err != nil {
		return nothing, err
	}
	defer t.Close()
	tape, err := tapeOf(ctx, t)
	if err == nil {
		err = t.Navigate(ctx, page.URL)
	}
	if err != nil {
		return nothing, err
	}
	select {
	case <-ctx.Done():
		return nothing, ctx.Err()
	case <-done:
	case <-tape.Ended():
	}
	return tape.Recording(), nil
}

func tapeOf(ctx context.Context, t engine.Tab) (engine.Tape, error) {
	recorder, ok := t.(engine.Recorder)
	if !ok {
		return nil, errors.New("this browser cannot record; use chrome or edge")
	}
	return recorder.Record(ctx)
}
