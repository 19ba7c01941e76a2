package webdriver

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"pagepair/core/browser"
)

type ofRequest struct {
	Request string `json:"request"`
}

var assetDestinations = []string{"image", "style", "script", "font", "audio", "video"}

// release lets a paused request go on, with credentials if it is for the site
// and without them if it is not. Its commands fail only if the request has gone.
func (t *bidiTab) release(method string, e *event) {
	blocked := t.tracker.Block.Cover(e.Request.URL)
	if method == "network.beforeRequestSent" && !blocked {
		t.tracker.Traffic.Turn(t.alive, t.outgoing(e))
	}
	ctx, cancel := context.WithTimeout(context.Background(), startTimeout)
	defer cancel()
	s, request := t.browser.socket, ofRequest{e.Request.ID}
	address, err := url.Parse(e.Request.URL)
	if err != nil {
		address = &url.URL{}
	}
	switch {
	case method == "network.authRequired":
		_ = tell(ctx, s, "network.continueWithAuth", t.answerChallenge(request, t.site.Owns(address) && e.Response.Status != http.StatusProxyAuthRequired))
	case method == "network.responseStarted" && t.mayFollow(e, address):
		_ = tell(ctx, s, "network.continueResponse", request)
	case method == "network.responseStarted":
		_ = tell(ctx, s, "network.failRequest", request)
	case blocked || t.allow != nil && !t.allow(browser.Outgoing{Method: e.Request.Method, URL: e.Request.URL, Page: e.Context == t.top && e.Navigation != "", Asset: slices.Contains(assetDestinations, e.Request.Destination)}):
		if e.Navigation == "" {
			_ = tell(ctx, s, "network.failRequest", request)
			return
		}
		t.refused.Store(true)
		// A navigation that gets no content leaves the page as it is, where a failed one shows an error page.
		_ = tell(ctx, s, "network.provideResponse", struct {
			ofRequest
			Status int        `json:"statusCode"`
			Body   bytesValue `json:"body"`
		}{request, http.StatusNoContent, plain("")})
	default:
		onward := struct {
			ofRequest
			Headers []header `json:"headers,omitempty"`
		}{request, t.headersFor(address, e.Request.Headers)}
		if slices.Equal(onward.Headers, e.Request.Headers) {
			onward.Headers = nil
		}
		_ = tell(ctx, s, "network.continueRequest", onward)
	}
}

// mayFollow is false for an answer that sends a script's write on to where it may not go.
// Chrome's driver now and then lets the next hop of a script's request out unasked.
func (t *bidiTab) mayFollow(e *event, from *url.URL) bool {
	keepsMethod := e.Response.Status == http.StatusTemporaryRedirect || e.Response.Status == http.StatusPermanentRedirect
	to, err := from.Parse(headerOf(e.Response.Headers).Get("Location"))
	return !keepsMethod || err != nil || e.Navigation != "" || e.Request.Method == http.MethodGet || t.allow(browser.Outgoing{Method: e.Request.Method, URL: to.String()})
}

type password struct {
	Type     string `json:"type"`
	User     string `json:"username"`
	Password string `json:"password"`
}

type challengeAnswer struct {
	ofRequest
	Action      string   `json:"action"`
	Credentials password `json:"credentials,omitzero"`
}

func (t *bidiTab) answerChallenge(request ofRequest, own bool) challengeAnswer {
	t.mu.Lock()
	defer t.mu.Unlock()
	again := t.challenged[request.Request]
	t.challenged[request.Request] = true
	switch auth := t.site.Auth; {
	case own && auth.User != "" && !again:
		return challengeAnswer{request, "provideCredentials", password{"password", auth.User, auth.Password}}
	case t.browser.visible:
		return challengeAnswer{ofRequest: request, Action: "default"}
	}
	return challengeAnswer{ofRequest: request, Action: "cancel"}
}

// headersFor adds the site's headers to its own requests, and takes them from
// the others: Firefox carries headers along a redirect, and cookies to every port of a host.
func (t *bidiTab) headersFor(address *url.URL, sent []header) (headers []header) {
	own := t.site.Owns(address)
	for _, h := range sent {
		if slices.ContainsFunc(t.site.Auth.Headers, func(ours browser.Pair) bool {
			return strings.EqualFold(ours.Name, h.Name) && (own || ours.Value == h.Value.text())
		}) {
			continue
		}
		if !own && strings.EqualFold(h.Name, "Cookie") {
			kept := slices.DeleteFunc(strings.Split(h.Value.text(), "; "), func(cookie string) bool { return t.strays(cookie, address) })
			if h.Value = plain(strings.Join(kept, "; ")); len(kept) == 0 {
				continue
			}
		}
		headers = append(headers, h)
	}
	for _, h := range t.site.Auth.Headers {
		if own {
			headers = append(headers, header{h.Name, plain(h.Value)})
		}
	}
	return headers
}

// strays reports whether "name=value" is a cookie of another server than this one, which is not the site.
func (t *bidiTab) strays(cookie string, address *url.URL) bool {
	port := browser.PortNumber(address)
	// The site sets and renews cookies as it goes, so another port of its host gets only those known to be its own.
	if strings.EqualFold(address.Hostname(), t.site.Origin.Hostname()) {
		name, _, _ := strings.Cut(cookie, "=")
		t.mu.Lock()
		defer t.mu.Unlock()
		if setBy, known := t.cookiePorts[name]; known {
			return setBy != port
		}
		return !slices.ContainsFunc(t.site.Session.Cookies, func(c browser.Cookie) bool { return cookie == c.Name+"="+c.Value && c.Port == port })
	}
	return slices.ContainsFunc(t.site.Auth.Cookies, func(c browser.Pair) bool { return cookie == c.Name+"="+c.Value }) ||
		slices.ContainsFunc(t.site.Session.Cookies, func(c browser.Cookie) bool {
			return cookie == c.Name+"="+c.Value && c.Port > 0 && c.Port != port && !strings.HasPrefix(c.Domain, ".")
		})
}

func (t *bidiTab) noteCookies(e *event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	address, err := url.Parse(e.Request.URL)
	for _, h := range e.Response.Headers {
		if name, _, _ := strings.Cut(h.Value.text(), "="); err == nil && strings.EqualFold(h.Name, "Set-Cookie") {
			t.cookiePorts[name] = browser.PortNumber(address)
		}
	}
}

// cookie is a cookie in either protocol; they differ in the type of its value.
type cookie[Value any] struct {
	Name     string `json:"name"`
	Value    Value  `json:"value"`
	Domain   string `json:"domain,omitempty"`
	Path     string `json:"path"`
	Secure   bool   `json:"secure"`
	HTTPOnly bool   `json:"httpOnly"`
	SameSite string `json:"sameSite,omitempty"`
	// Chrome's BiDi binds a cookie to its port and scheme. Other browsers ignore these.
	Port   int    `json:"goog:sourcePort,omitempty"`
	Scheme string `json:"goog:sourceScheme,omitempty"`
}

func cookieOf[Value any](c browser.Cookie, value Value, sameSite func(string) string) cookie[Value] {
	if c.SameSite == "None" && !c.Secure { // how some browsers report one that named no SameSite
		c.SameSite = ""
	}
	return cookie[Value]{Name: c.Name, Value: value, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HTTPOnly, SameSite: sameSite(c.SameSite)}
}

// kept converts a cookie for a session. It is bound to the site's port unless another is known.
func (c cookie[Value]) kept(value string, site browser.Site, port int) browser.Cookie {
	sameSite := map[string]string{"strict": "Strict", "lax": "Lax", "none": "None"}[strings.ToLower(c.SameSite)]
	if !c.Secure && sameSite == "None" {
		sameSite = ""
	}
	out := browser.Cookie{Name: c.Name, Value: value, Domain: c.Domain, Path: c.Path, Port: port, FromHTTPS: c.Secure, Secure: c.Secure, HTTPOnly: c.HTTPOnly, SameSite: sameSite}
	if strings.EqualFold(c.Domain, site.Origin.Hostname()) {
		out.Port, out.FromHTTPS = cmp.Or(port, browser.PortNumber(&site.Origin)), c.Secure || site.Origin.Scheme == "https"
	}
	return out
}

func cookieError(name string, err error) error {
	return fmt.Errorf("cannot set the cookie %q; check its name and value: %w", name, err)
}

type partition struct {
	Type string `json:"type"`
	ofUserContext
}

func (t *bidiTab) setCookies(ctx context.Context) error {
	for _, c := range t.site.Cookies() {
		if address, err := netip.ParseAddr(c.Domain); err == nil && address.Is6() {
			c.Domain = "[" + c.Domain + "]"
		}
		stored := cookieOf(c, plain(c.Value), strings.ToLower)
		if stored.Port = cmp.Or(c.Port, -1); c.FromHTTPS { // -1 stands for any
			stored.Scheme = "Secure"
		}
		err := tell(ctx, t.browser.socket, "storage.setCookie", struct {
			Cookie    cookie[bytesValue] `json:"cookie"`
			Partition partition          `json:"partition"`
		}{stored, partition{"storageKey", t.user}})
		if err != nil {
			return cookieError(c.Name, err)
		}
	}
	return nil
}

func (t *bidiTab) Cookies(ctx context.Context) (cookies []browser.Cookie, err error) {
	jar, err := askTab[struct{ Cookies []cookie[bytesValue] }](ctx, t, "storage.getCookies", struct {
		Partition partition `json:"partition"`
	}{partition{"storageKey", t.user}})
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, c := range jar.Cookies {
		cookies = append(cookies, c.kept(c.Value.text(), t.site, cmp.Or(c.Port, t.cookiePorts[c.Name])))
	}
	return cookies, err
}
