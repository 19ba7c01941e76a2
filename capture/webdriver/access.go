package webdriver

import (
	"errors"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// Refusal says why an engine cannot be let into a site safely, or is nil. It reads on from the browser's name.
func Refusal(e engine.Engine, site browser.Site, blocks browser.Blocks) error {
	if p, ok := e.(*pool); ok {
		return p.safeguards.refusal(site, engine.Access{}, blocks)
	}
	return nil
}

// safeguards are what a browser can be made to keep to.
type safeguards struct {
	// oneCertificate is set if it can accept one certificate without accepting all.
	oneCertificate bool
	// ownPort is set if it can keep cookies from the other ports of their host.
	ownPort bool
	// blocks is set if it can be kept from loading an address.
	blocks bool
	// asks is set if each of its requests can be put to Setup.Allow.
	asks bool
}

func (s safeguards) refusal(site browser.Site, access engine.Access, blocks browser.Blocks) error {
	switch {
	case !s.oneCertificate && (site.Auth.CA != "" || site.Auth.SelfSigned):
		return errors.New("cannot accept the site's certificate without accepting every other server's; trust it in the system here and where the browser runs, and take ca and self_signed out of auth, or leave this browser out")
	case !s.ownPort && signedIn(site, access):
		return errors.New("cannot keep the site's cookies from the other ports of its host, as classic WebDriver has no way to; let it in with a user and password in place of cookies or a sign-in, or leave this browser out")
	case !s.blocks && len(blocks) > 0:
		return errors.New("cannot keep hosts from loading, as classic WebDriver has no way to; take block out of the project, or leave this browser out")
	}
	return nil
}

func signedIn(site browser.Site, access engine.Access) bool {
	return access.SigningIn || len(site.Auth.Cookies) > 0 || !site.Session.Empty()
}
