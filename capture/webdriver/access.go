package webdriver

import (
	"context"
	"crypto/x509"
	"errors"
	"strings"

	"golang.org/x/net/idna"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// Access is what a browser must know of a site when it starts.
type Access struct {
	// Certificate, if set, is the site's own, and the only one to accept without a trusted authority.
	Certificate *x509.Certificate
	// SigningIn is set if the page is about to be given a session's cookies.
	SigningIn bool
}

// With returns an engine whose tabs have that access. One of another package is returned as it is.
func With(e engine.Engine, access Access) engine.Engine {
	if p, ok := e.(*pool); ok {
		return admitted{p, access}
	}
	return e
}

type admitted struct {
	*pool
	access Access
}

func (a admitted) Open(ctx context.Context, setup engine.Setup) (engine.Tab, error) {
	return a.openWith(ctx, setup, a.access)
}

// Refusal says why an engine cannot be let into a site safely, or is nil. It reads on from the browser's name.
func Refusal(e engine.Engine, site browser.Site) error {
	if p, ok := e.(*pool); ok {
		return p.safeguards.refusal(site, Access{})
	}
	return nil
}

// safeguards are what a browser can be made to keep to.
type safeguards struct {
	// oneCertificate is set if it can accept one certificate without accepting all.
	oneCertificate bool
	// ownPort is set if it can keep cookies from the other ports of their host.
	ownPort bool
}

func (s safeguards) refusal(site browser.Site, access Access) error {
	switch {
	case !s.oneCertificate && (site.Auth.CA != "" || site.Auth.SelfSigned):
		return errors.New("cannot accept the site's certificate without accepting every other server's; trust it in the system here and where the browser runs, and take ca and self_signed out of auth, or leave this browser out")
	case !s.ownPort && signedIn(site, access):
		return errors.New("cannot keep the site's cookies from the other ports of its host, as classic WebDriver has no way to; let it in with a user and password in place of cookies or a sign-in, or leave this browser out")
	}
	return nil
}

func signedIn(site browser.Site, access Access) bool {
	return access.SigningIn || len(site.Auth.Cookies) > 0 || !site.Session.Empty()
}

// spelled is a host as a browser has it: in lower case and ASCII.
func spelled(host string) string {
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		return ascii
	}
	return strings.ToLower(host) // such as an IPv6 address
}
