package relay

import (
	"bufio"
	"io"
	"net/http"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/lazy"
)

var (
	assetDestination = lazy.Compile(`^(image|style|script|font|video|audio|track|worker)$`)
	assetAddress     = lazy.Compile(`(?i)\.(m?js|woff2?|[ot]tf|mp[34]|webm)$`)
	mutation         = lazy.Compile(`(^|"query"\s*:\s*"|\})(\\[nrt]|[\s,])*mutation\b`)
)

// bodyLookedAt is in bytes.
const bodyLookedAt = 1 << 20

// outgoing tells what a request is for by its headers. Over plain HTTP a
// browser names no destination, and a frame then cannot be told from the page.
func outgoing(r *http.Request) browser.Outgoing {
	o := browser.Outgoing{Method: r.Method, URL: r.URL.String()}
	// A script that took hold of fetch before ours came has got past the page's look at the body.
	if r.ContentLength != 0 {
		body := bufio.NewReaderSize(r.Body, bodyLookedAt)
		r.Body = io.NopCloser(body)                                     // the server closes its own
		if start, _ := body.Peek(bodyLookedAt); mutation.Match(start) { // a short one comes with an error
			o.Operation, o.Held = "mutation", true
		}
	}
	if destination := r.Header.Get("Sec-Fetch-Dest"); destination != "" {
		o.Page, o.Asset = destination == "document", assetDestination.MatchString(destination)
		return o
	}
	accepts := r.Header.Get("Accept")
	o.Page = strings.HasPrefix(accepts, "text/html,application/xhtml+xml,")
	o.Asset = !o.Page && (strings.HasPrefix(accepts, "image/") || strings.HasPrefix(accepts, "text/css") || assetAddress.MatchString(r.URL.Path))
	return o
}
