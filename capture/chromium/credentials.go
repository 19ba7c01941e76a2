package chromium

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"pagepair/core/browser"
)

var assetTypes = []proto.NetworkResourceType{
	proto.NetworkResourceTypeImage, proto.NetworkResourceTypeStylesheet, proto.NetworkResourceTypeScript, proto.NetworkResourceTypeFont, proto.NetworkResourceTypeMedia,
}

// intercept lets a paused request go on, with credentials if it is for the site.
// The browser pauses each hop of a redirect anew, without what was added to the last.
func (t *tab) intercept(message *cdp.Event) {
	var paused pausedEvent
	if json.Unmarshal(message.Params, &paused) != nil {
		return
	}
	address, err := url.Parse(paused.Request.URL)
	own, auth := err == nil && t.site.Owns(address), t.site.Auth
	// The calls below fail only if the request or the tab is already gone.
	if message.Method == "Fetch.authRequired" {
		t.mu.Lock()
		again := t.challenged[paused.RequestID]
		t.challenged[paused.RequestID] = true
		t.mu.Unlock()
		answer := proto.FetchAuthChallengeResponse{Response: proto.FetchAuthChallengeResponseResponseCancelAuth}
		if own && auth.User != "" && !again && paused.AuthChallenge.Source != "Proxy" {
			answer = proto.FetchAuthChallengeResponse{Response: proto.FetchAuthChallengeResponseResponseProvideCredentials, Username: auth.User, Password: auth.Password}
		}
		_ = proto.FetchContinueWithAuth{RequestID: paused.RequestID, AuthChallengeResponse: &answer}.Call(t.in(context.Background()))
		return
	}
	request := t.outgoing(paused.NetworkID, paused.Request.Method, paused.Request.URL, string(paused.ResourceType), paused.FrameID)
	if paused.ResponseStatusCode != 0 || paused.ResponseErrorReason != "" {
		t.answerOrRepeat(&paused, request)
		return
	}
	isAsset := slices.Contains(assetTypes, paused.ResourceType)
	if t.tracker.Block.Cover(request.URL) || t.allow != nil && !t.allow(browser.Outgoing{Method: request.Method, URL: request.URL, Page: request.Page, Asset: isAsset}) {
		// An aborted navigation leaves the page as it is, where any other reason shows an error page.
		_ = proto.FetchFailRequest{RequestID: paused.RequestID, ErrorReason: proto.NetworkErrorReasonAborted}.Call(t.in(context.Background()))
		return
	}
	if request.ID != "" {
		t.tracker.Traffic.Turn(t.alive, request)
	}
	onward := proto.FetchContinueRequest{RequestID: paused.RequestID}
	if own && len(auth.Headers) > 0 {
		for name, value := range paused.Request.Headers {
			if !slices.ContainsFunc(auth.Headers, func(h browser.Pair) bool { return strings.EqualFold(h.Name, name) }) {
				onward.Headers = append(onward.Headers, &proto.FetchHeaderEntry{Name: name, Value: value})
			}
		}
		for _, h := range auth.Headers {
			onward.Headers = append(onward.Headers, &proto.FetchHeaderEntry{Name: h.Name, Value: h.Value})
		}
	}
	_ = onward.Call(t.in(context.Background()))
}

// setCookies stores the project's cookies, and then those of the sign-in.
func (t *tab) setCookies(ctx context.Context) error {
	origin := t.site.Origin
	port := browser.PortNumber(&origin)
	secure := origin.Scheme == "https"
	for _, given := range t.site.Auth.Cookies {
		cookies := []browser.Cookie{{Name: given.Name, Value: given.Value, Domain: origin.Hostname(), Path: "/", Port: port, FromHTTPS: secure, Secure: secure}}
		if !secure && port == 80 { // the site's own upgrade to HTTPS
			cookies = append(cookies, cookies[0])
			cookies[1].Port, cookies[1].FromHTTPS = 443, true
		}
		if err := t.storeCookies(ctx, cookies); err != nil {
			return fmt.Errorf("cannot set the cookie %q; check its name and value: %w", given.Name, err)
		}
	}
	return t.storeCookies(ctx, t.site.Session.Cookies)
}

func (t *tab) storeCookies(ctx context.Context, cookies []browser.Cookie) error {
	if len(cookies) == 0 {
		return nil
	}
	set := proto.StorageSetCookies{BrowserContextID: t.profile}
	for _, c := range cookies {
		p := &proto.NetworkCookieParam{Name: c.Name, Value: c.Value, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HTTPOnly, SameSite: proto.NetworkCookieSameSite(c.SameSite)}
		// An address with no domain makes a cookie for that host alone, bound to its port.
		from := url.URL{Scheme: "http", Host: strings.TrimPrefix(c.Domain, "."), Path: "/"}
		if strings.Contains(from.Host, ":") && !strings.HasPrefix(from.Host, "[") {
			from.Host = "[" + from.Host + "]"
		}
		if c.Secure {
			from.Scheme = "https"
		}
		if c.FromHTTPS {
			p.SourceScheme = proto.NetworkCookieSourceSchemeSecure
		}
		port := cmp.Or(c.Port, -1) // -1 stands for any
		if p.SourcePort = &port; port > 0 {
			from.Host += ":" + strconv.Itoa(port)
		}
		if p.URL = from.String(); strings.HasPrefix(c.Domain, ".") {
			p.Domain = c.Domain
		}
		set.Cookies = append(set.Cookies, p)
	}
	return set.Call(t.browser.in(ctx))
}

func (t *tab) Cookies(ctx context.Context) ([]browser.Cookie, error) {
	get := proto.StorageGetCookies{BrowserContextID: t.profile}
	answer, err := t.browser.in(ctx).Call(ctx, "", get.ProtoReq(), get)
	if err != nil {
		return nil, err
	}
	var jar struct {
		Cookies []struct {
			browser.Cookie
			SourcePort   int
			SourceScheme proto.NetworkCookieSourceScheme
		}
	}
	if err := json.Unmarshal(answer, &jar); err != nil {
		return nil, err
	}
	var cookies []browser.Cookie
	for _, c := range jar.Cookies {
		c.Port, c.FromHTTPS = c.SourcePort, c.SourceScheme == proto.NetworkCookieSourceSchemeSecure
		cookies = append(cookies, c.Cookie)
	}
	return cookies, nil
}
