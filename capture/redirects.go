package capture

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

const (
	maxHops      = 20 // as in the Fetch standard
	askedAtATime = 6  // as many connections as a browser opens to a host
)

// redirects lists the page's style sheets and scripts that came from another
// address than the one that it named. cookies are those that the browser holds.
func (t *tab) redirects(ctx context.Context, cookies []browser.Cookie) (found []browser.Redirect, err error) {
	if found = t.Activity().Redirects; t.classic {
		found, err = t.askForRedirects(ctx, cookies)
	}
	return tidyRedirects(found), err
}

// askForRedirects is for a browser that sends no word of its requests. The page
// tells which of its addresses may have been redirected, and those are followed from here.
func (t *tab) askForRedirects(ctx context.Context, cookies []browser.Cookie) ([]browser.Redirect, error) {
	addresses, err := call[[]string](ctx, t, engine.Top, "maybeRedirected", none(nil))
	if err != nil || len(addresses) == 0 {
		return nil, err
	}
	transport, err := newSiteTransport(withCookies(t.request.Site, cookies))
	if err != nil {
		return nil, err
	}
	defer transport.CloseIdleConnections()
	asking, cancel := context.WithTimeout(ctx, t.budget.request())
	defer cancel()
	found := make([]browser.Redirect, len(addresses))
	var all errgroup.Group
	all.SetLimit(askedAtATime)
	for i, address := range addresses {
		all.Go(func() error {
			found[i] = browser.Redirect{From: address, To: endOfChain(asking, transport, address)}
			return nil
		})
	}
	_ = all.Wait() // none returns an error
	if i := slices.IndexFunc(found, func(r browser.Redirect) bool { return r.To == "" }); i >= 0 {
		t.warn("could not find out whether %s is redirected; check that the site can be reached from this computer, or use chrome or firefox", brief(found[i].From))
	}
	return found, context.Cause(ctx)
}

// endOfChain is the last address that a request is sent to, whether or not that
// one answers. It is empty if the first does not.
func endOfChain(ctx context.Context, transport http.RoundTripper, address string) (end string) {
	client := http.Client{Transport: transport, CheckRedirect: func(next *http.Request, before []*http.Request) error {
		if len(before) > maxHops {
			return http.ErrUseLastResponse
		}
		end = next.URL.String()
		next.Header.Del("Referer") // it would tell another origin the whole of the last address
		return nil
	}}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return ""
	}
	response, err := client.Do(request)
	if err != nil {
		return end
	}
	defer response.Body.Close()
	return cmp.Or(end, address)
}

// tidyRedirects spells addresses alike for all browsers, and sorts what is left once each.
func tidyRedirects(all []browser.Redirect) (tidy []browser.Redirect) {
	for _, r := range all {
		if r.From, r.To = asSent(r.From), asSent(r.To); r.To != "" && r.To != r.From {
			tidy = append(tidy, r)
		}
	}
	slices.SortFunc(tidy, func(a, b browser.Redirect) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	return slices.Compact(tidy)
}

// asSent drops an address's fragment, user and password.
func asSent(address string) string {
	address, _, _ = strings.Cut(address, "#")
	if u, err := url.Parse(address); err == nil && u.User != nil {
		u.User = nil
		return u.String()
	}
	return address
}
