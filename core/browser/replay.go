package browser

import (
	"context"
	"net/http"
	"time"
)

// Requester is a Launcher that also reaches a site with no browser.
type Requester interface {
	// Transport sends the site's credentials to its own origin only. It sends no
	// cookies; those of the site's Auth and Session are returned, for a jar.
	Transport(site Site) (http.RoundTripper, []Cookie, error)
}

// Recorder is a Launcher that can log what a tester does.
type Recorder interface {
	// Record shows the page in a visible browser until done is closed or the tester
	// closes it. A page with steps takes those instead, with no window.
	Record(ctx context.Context, choice Choice, page Request, done <-chan struct{}) (Recording, error)
}

// Recording is a browser's traffic as it was, secrets and all. It is kept in memory only.
type Recording struct {
	// Exchanges are in the order of their requests.
	Exchanges []Exchange
	// Passwords were typed into fields for passwords, cards and one-time codes.
	Passwords []string
}

// Exchange is a request, and the head of its answer.
type Exchange struct {
	Started time.Time
	// Kind is what the page wanted it for, such as "document", "fetch" or "image".
	Kind        string
	Method, URL string
	Headers     []Pair
	Body        string
	// Status is 0 if no answer came.
	Status                int
	Location, ContentType string
}
