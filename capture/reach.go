package capture

import (
	"context"
	"errors"
	"net/http"
	"time"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// Answer is what came of asking for a page once: an HTTP status, or why there is none.
type Answer struct {
	Status int
	Err    error
}

const reachPatience = 20 * time.Second

var errSilent = errors.New("it did not answer within 20 s; check the address, your VPN and your proxy settings")

func (p *pool) reach(ctx context.Context, page browser.Request) (a Answer) {
	ctx, cancel := context.WithTimeoutCause(ctx, reachPatience, errSilent)
	defer cancel()
	page.Timeout = reachPatience / 2 // for a certificate, which comes first
	a.Err = p.survivingCrash(ctx, page, engine.Access{}, engine.Unwatched{}, func(t *tab) (err error) {
		// The answer is heard of a moment after the navigation.
		for err = t.load(ctx); err == nil && a.Status == 0; time.Sleep(50 * time.Millisecond) {
			if a.Status, err = t.status(ctx); err == nil {
				err = context.Cause(ctx)
			}
		}
		return err
	})
	return a
}

// Reach asks for a page with no browser, as for a sitemap or a replay. proxy is empty if the request went straight to the site.
func Reach(ctx context.Context, page browser.Request) (a Answer, proxy string) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, page.URL, nil)
	if err == nil {
		page.Site, err = usable(page.Site)
	}
	if err != nil {
		return Answer{Err: err}, ""
	}
	if through, _ := proxyAsTheBrowser(request); through != nil { // the request meets the same error
		proxy = through.Host
	}
	ctx, cancel := context.WithTimeoutCause(ctx, reachPatience, errSilent)
	defer cancel()
	got, err := askFromHere(ctx, page.Site, page.URL)
	return Answer{got.Status, err}, proxy
}
