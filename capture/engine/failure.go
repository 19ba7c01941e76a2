package engine

import (
	"errors"
	"fmt"
	"strings"

	"pagepair/core/lazy"
)

// What an engine's errors may wrap, beside browser.ErrDownload.
var (
	ErrCrashed = errors.New("the browser crashed")
	// ErrHung counts as a crash: a browser that cannot open a blank tab is of no more use.
	ErrHung = fmt.Errorf("%w or hangs", ErrCrashed)
	// ErrGone is from a call whose document was replaced or removed meanwhile.
	ErrGone = errors.New("the page was replaced")

	// ErrNoSource is from an engine that keeps no responses.
	ErrNoSource = errors.New("the browser does not tell the page's source")

	ErrRefused      = errors.New("the connection was refused; check the address, and that the site is running")
	ErrUnknownHost  = errors.New("the host name was not found; check its spelling, and your network or VPN")
	ErrCertificate  = errors.New("the site's certificate is not trusted; give this side its ca, or self_signed: true, under auth")
	ErrRedirectLoop = errors.New("the page redirects in a loop; check its redirects, and the project's cookies and login")
	ErrTooLarge     = errors.New("the page's HTML is larger than the limit of 32 MB; leave it out with ignore-paths")
)

// ErrFrameThrew is a frame in which our script has failed. That spoils only the frame, so it counts as gone.
var ErrFrameThrew = fmt.Errorf("%w or could not be examined", ErrGone)

// Thrown is the error for an exception of our script.
func Thrown(frame Frame, text string) error {
	if frame != Top {
		return ErrFrameThrew
	}
	return fmt.Errorf("the page could not be examined: %s", text)
}

var failureCode = lazy.Compile(`\b[A-Z_]*ERR(OR)?_[A-Z_0-9]+`)

// LoadError explains a browser's own words for a page that did not load. It is
// nil for no words, and for failures that come with an HTTP status, which says more.
func LoadError(text string) error {
	if code := failureCode.FindString(text); code != "" {
		text = code
	}
	has := func(signs ...string) bool {
		for _, sign := range signs {
			if strings.Contains(strings.ToUpper(strings.ReplaceAll(text, " ", "_")), sign) {
				return true
			}
		}
		return false
	}
	switch {
	case text == "" || has("HTTP_RESPONSE_CODE_FAILURE", "INVALID_AUTH_CREDENTIALS", "NET_ERROR_RESPONSE", "NET_EMPTY_RESPONSE"):
		return nil
	case has("PROXY", "TUNNEL_CONNECTION"):
		return fmt.Errorf("the proxy did not pass the request on (%s); check this computer's proxy settings, and try \"pagepair doctor\" with the project", text)
	case has("CLIENT_AUTH_CERT", "CERTIFICATE_REQUIRED"):
		return errors.New("the site asks for a client certificate, which pagepair cannot present; have it let this computer in without one")
	case has("CONNECTION_REFUSED", "CONNECTIONFAILURE", "ACTIVELY_REFUSED"):
		return ErrRefused
	case has("NAME_NOT_RESOLVED", "NAME_RESOLUTION_FAILED", "UNKNOWN_HOST", "ERROR_RESOLVING", "DNSNOTFOUND", "NO_SUCH_HOST"):
		return ErrUnknownHost
	case has("TOO_MANY_REDIRECTS", "REDIRECT_LOOP", "REDIRECTLOOP", "STOPPED_AFTER_10_REDIRECTS"):
		return ErrRedirectLoop
	case has("CONNECTION_RESET", "CONNECTION_CLOSED", "ERR_EMPTY_RESPONSE", "NET_RESET", "CONTENT_LENGTH_MISMATCH", "PARTIAL_TRANSFER", "INCOMPLETE_CHUNKED"):
		return fmt.Errorf("the server dropped the connection (%s); check that it is up, and run again", text)
	case has("UNSAFE_PORT", "PORT_ACCESS_NOT_ALLOWED", "RESTRICTED_NETWORK_PORT"):
		return errors.New("browsers refuse to connect to this port; serve the site on another, such as 8080")
	case has("SSL_PROTOCOL_ERROR", "RX_RECORD_TOO_LONG"):
		return errors.New("the site does not speak HTTPS on this port; try its address with http://")
	case has("CERT", "SEC_ERROR", "PKIX", "MODULE_SECURITY", "NS_ERROR_GENERATE_FAILURE"):
		return fmt.Errorf("%w (%s)", ErrCertificate, text)
	}
	return fmt.Errorf("the page could not be loaded (%s); check that it opens in your browser", text)
}
