package capture

import (
	"cmp"
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"
	"time"

	"golang.org/x/net/html/charset"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// answer is the top document's response, asked for a second time. That is the
// only way to its status and source in a browser that sends no word of its requests.
type answer struct {
	Document, URL string
	// Status is 0 if the page could not ask.
	Status   int
	Source   string
	Robots   string // its X-Robots-Tag header
	Download bool
	// Restricted is set if a content security policy or a redirect to another origin may be why it could not.
	Restricted bool
}

func (a answer) tooLarge() bool { return len(a.Source) > browser.MaxHTML }

// untilTooLarge returns a context that ends if the top document proves to be past
// the limit. A browser lays an endless page out as it comes, and takes minutes to
// get that far, so one that is slow to arrive is measured from here.
func (t *tab) untilTooLarge(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(time.Second, func() {
		if address := t.Activity().Arriving; address != "" {
			if a, _ := askFromHere(ctx, t.request.Site, address); a.tooLarge() { // any other failure is the browser's to meet
				cancel(engine.ErrTooLarge)
			}
		}
	})
	return ctx, func() { timer.Stop(); cancel(nil) }
}

// askAgain asks once for each document: from within it, and failing that from here.
func (t *tab) askAgain(ctx context.Context) (answer, error) {
	if t.answer.Document != "" && t.answer.Document == t.document {
		return t.answer, nil
	}
	t.guard.forgetClicks() // this request follows from none
	a, err := call[answer](ctx, t, engine.Top, "askAgain", browser.MaxHTML)
	if err != nil {
		return a, err
	}
	if !strings.HasPrefix(a.URL, "http") {
		a.URL = t.request.URL
	}
	if a.Status == 0 && strings.HasPrefix(a.URL, "http") {
		if a, err = t.askInstead(ctx, a); err != nil {
			return a, err
		}
	}
	switch {
	case a.Download:
		return a, browser.ErrDownload
	case a.tooLarge():
		return a, engine.ErrTooLarge
	case a.Status == http.StatusMethodNotAllowed: // it was the answer to a form
		a.Status, a.Source = http.StatusOK, ""
	}
	t.answer = a
	return a, nil
}

var errOnlyFromHere = errors.New("the browser could not load the page, though pagepair can; check that the site can be reached from where the browser runs")

// askInstead also learns why a page did not load, which a classic browser does not tell.
func (t *tab) askInstead(ctx context.Context, failed answer) (answer, error) {
	site := t.request.Site
	if cookies, err := t.Cookies(ctx); err == nil {
		site = withCookies(site, cookies)
	}
	a, err := askFromHere(ctx, site, failed.URL)
	// Two of the browser's own error pages would pass for equal.
	if err == nil && !a.Download && a.Status < 400 && (t.Activity().Failed != "" || !a.Restricted && !failed.Restricted) {
		err = errOnlyFromHere
	}
	a.Document = failed.Document
	return a, err
}

// withCookies is the site with the cookies that the browser holds by now, if any, in place of its first ones.
func withCookies(site browser.Site, cookies []browser.Cookie) browser.Site {
	if len(cookies) > 0 {
		site.Auth.Cookies, site.Session.Cookies = nil, cookies
	}
	return site
}

func askFromHere(ctx context.Context, site browser.Site, address string) (answer, error) {
	a := answer{URL: address}
	transport, err := newSiteTransport(site)
	if err != nil {
		return a, err
	}
	defer transport.CloseIdleConnections()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return a, err
	}
	response, err := (&http.Client{Transport: transport}).Do(request)
	if err != nil {
		return a, cmp.Or(context.Cause(ctx), engine.LoadError(errors.Unwrap(err).Error())) // without the address
	}
	defer response.Body.Close()
	kind := response.Header.Get("Content-Type")
	media, _, _ := mime.ParseMediaType(kind) // an odd one is not taken for a download
	a.Status, a.Restricted = response.StatusCode, response.Header.Get("Content-Security-Policy") != "" || response.Request.URL.Host != request.URL.Host
	a.Robots = strings.Join(response.Header.Values("X-Robots-Tag"), ",")
	a.Download = a.Status < 400 && (a.Status == http.StatusNoContent || strings.HasPrefix(response.Header.Get("Content-Disposition"), "attachment") ||
		strings.HasPrefix(media, "application/") && !strings.HasSuffix(media, "xml") && !strings.HasSuffix(media, "json"))
	if text, err := charset.NewReader(io.LimitReader(response.Body, browser.MaxHTML+1), kind); err == nil && !a.Download {
		source, _ := io.ReadAll(text) // a part of the source spoils nothing
		a.Source = string(source)
	}
	return a, nil
}

// load opens the request's page, and explains a browser's own error page.
func (t *tab) load(ctx context.Context) error {
	if err := t.Navigate(ctx, t.request.URL); err != nil || !t.classic {
		return err
	}
	return t.persist(func() error {
		f, err := t.facts(ctx)
		if t.document = f.Document; err == nil && t.Activity().Failed != "" {
			_, err = t.status(ctx)
		}
		return err
	})
}

// status is the top document's HTTP status.
func (t *tab) status(ctx context.Context) (int, error) {
	activity := t.Activity()
	if !t.classic || activity.Status != 0 && activity.Failed == "" {
		return activity.Status, nil
	}
	a, err := t.askAgain(ctx)
	return a.Status, err
}

// source is the top document's response as text.
func (t *tab) source(ctx context.Context) ([]byte, error) {
	source, err := t.Source(ctx, t.Activity().Request)
	if !errors.Is(err, engine.ErrNoSource) {
		return source, err
	}
	a, err := t.askAgain(ctx)
	return []byte(a.Source), err
}
