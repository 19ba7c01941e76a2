package browser

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"pagepair/core/dom"
	"pagepair/core/result"
)

// Launcher starts browsers.
type Launcher interface {
	// Launch starts a browser with no window.
	Launch(ctx context.Context, choice Choice) (Browser, error)
	// SignIn shows the page in a visible browser until done is closed or the
	// tester closes it, and returns the sign-in that was made there.
	SignIn(ctx context.Context, choice Choice, page Request, done <-chan struct{}) (Session, error)
}

// Choice names a browser.
type Choice struct {
	Name      string
	WebDriver string // address of a WebDriver server; empty for a local browser
	// Capabilities is a JSON object to ask that server for, beside our own.
	Capabilities string
}

// Browser captures pages, several at once if asked. Every page starts from a
// clean profile, so no page can change how another looks.
type Browser interface {
	Version() string
	// Check says, without loading the page, what the browser cannot do of what
	// is asked. The error is ErrUnsupported if it cannot show that viewport.
	Check(ctx context.Context, page Request) ([]Limit, error)
	Capture(ctx context.Context, page Request) (*Capture, error)
	// LogIn fills the form on the page and checks that it worked.
	LogIn(ctx context.Context, page Request, form Login) (Session, error)
	// Client reaches the site without a browser, with the same credentials and trust.
	Client(site Site) (*http.Client, error)
	// Close ends the browser's processes and removes its profile.
	Close()
}

// Limit is something that a browser cannot do.
type Limit struct {
	Text string
	// Setting is the part of the request that it cannot follow, if it is one.
	Setting Setting
}

// Setting is named as in the project.
type Setting string

// The settings that a browser may be unable to follow.
const (
	Locale   Setting = "locale"
	TimeZone Setting = "timezone"
	Scheme   Setting = "dark"
)

// Errors that callers tell apart.
var (
	ErrUnsupported = errors.New("the browser cannot show this window")
	// ErrLost ends a run: no later page could be captured either.
	ErrLost     = errors.New("the WebDriver server gives no more browsers")
	ErrDownload = errors.New("the address is a download, not a page")
)

// Site is one side's origin and its way in.
type Site struct {
	// Origin has only a scheme and a host.
	Origin  url.URL
	Auth    Auth
	Session Session
}

// Owns reports whether credentials may go to an address: it has the site's
// origin, or is that origin's upgrade from HTTP to HTTPS on the usual ports.
func (s Site) Owns(u *url.URL) bool {
	if Spelled(u.Hostname()) != Spelled(s.Origin.Hostname()) {
		return false
	}
	own, other := s.Origin.Scheme+":"+Port(&s.Origin), u.Scheme+":"+Port(u)
	return own == other || own == "http:80" && other == "https:443"
}

// Neighbours reports whether an address lies in the site's registered domain, as its API or its files often do.
func (s Site) Neighbours(u *url.URL) bool {
	domain := func(host string) string {
		if registered, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil && net.ParseIP(host) == nil {
			return registered
		}
		return host
	}
	return domain(Spelled(u.Hostname())) == domain(Spelled(s.Origin.Hostname()))
}

// Spelled is a host, with or without its port, as a browser has it: in lower case and ASCII.
func Spelled(host string) string {
	name, _, _ := strings.Cut(host, ":")
	if ascii, err := idna.Lookup.ToASCII(name); err == nil {
		host = ascii + host[len(name):]
	}
	return strings.ToLower(host)
}

// WithoutQuery is an address up to its query or fragment.
func WithoutQuery(address string) string {
	if i := strings.IndexAny(address, "?#"); i >= 0 {
		return address[:i]
	}
	return address
}

// Port is the address's port, also where it is implied.
func Port(u *url.URL) string {
	switch {
	case u.Port() != "":
		return u.Port()
	case u.Scheme == "https":
		return "443"
	default:
		return "80"
	}
}

// Request is one page to capture.
type Request struct {
	URL      string
	Site     Site
	Viewport Viewport
	Locale   string
	TimeZone string
	// Clock is the time at which the page believes it begins to load; zero means now. Seed fixes its Math.random.
	Clock time.Time
	Seed  uint64
	// Aliases are texts that the page may print, each with the text to show in its place.
	Aliases []Pair
	// Timeout limits loading and settling. Each step has its own share on top.
	Timeout time.Duration
	// Steps name their files by paths that can be opened, and their pages by whole addresses.
	Steps []Step
	// Prepare are taken on every page where their element shows.
	Prepare []Step
	// Shots gets the capture of each Shot but one that is the last step, by its number among
	// the Stages. It may get one again, since a page is loaded again when its server falters.
	Shots func(stage int, c *Capture)
	// Live, if set, stands for Steps.
	Live Live
	// Expect is that of the site's login.
	Expect string
	Hide   []string
	Block  Blocks
	// Status is the one that the page should answer with, and so no reason to ask again. 0 means success.
	Status int
	// Acts, if set, reports whether a request may change something although its method only reads. Such a one is never repeated.
	Acts func(Outgoing) bool
	// Adverts select the adverts' slots. Those that float are made invisible, and their links are left out.
	Adverts []string
	// Allow, if set, decides on each page that loading leads on to, and with Guarded steps on
	// every request from the first step on. A refusal while loading makes the capture an error.
	// Classic WebDriver asks it only on a page with Guarded steps, and from afar only about their links and what the page holds back.
	Allow func(Outgoing) bool
	// Guarded is set if the steps are under Allow.
	Guarded bool
	// Halted, which goes with Guarded, reports whether Allow has refused what later steps depend on.
	Halted func() bool
	// Reads are requests that the page lets out though they look like writes.
	Reads []Read
	// Writes lets out what the page itself holds back otherwise: beacons, under Allow what
	// replaces or deletes as it loads, and with Guarded steps all other writes.
	Writes bool
	// Spares, which goes with Halted and Writes, is set if Allow still refuses writes to the other side.
	Spares bool
	// Secrets are covered where the page shows them, as is what a step types into a password field.
	Secrets []string
	// Exploring is set for steps that exploring came up with.
	Exploring *Exploring
	// LinksOnly stops before the screenshot. With Outline, the elements are listed all the same.
	LinksOnly, Outline bool
}

// Typed is a text that a step typed.
type Typed struct {
	Text string
	// Secret is set if its field was one for a password, a card or a one-time code.
	Secret bool
}

// Redirect is an address and the end of its chain of redirects. Both are absolute.
type Redirect struct{ From, To string }

// MaxHTML is the largest HTML response that is captured, in bytes.
const MaxHTML = 32 << 20

// Capture is a settled page.
type Capture struct {
	URL    string // after redirects and steps
	Status int
	// Arrived is the address after redirects, before any step.
	Arrived string
	Links   []Link
	// Redirects are the page's own style sheets and scripts whose addresses sent the browser on.
	Redirects []Redirect
	// AsksPassword is set for a page that is little more than a sign-in form.
	AsksPassword bool
	// Landing is of the page as it loaded, and End of the page after the steps.
	Landing, End Landing
	// FailedStep describes the step that could not be taken, and HaltedAt is the number
	// of the one whose request was refused. Later ones were not tried.
	FailedStep string
	HaltedAt   int
	Warnings   []string
	// Session is what the browser held at the end, and Typed what the steps typed.
	Session Session
	Typed   []Typed
	// Offer is filled for a request that is Exploring.
	Offer   Offer
	Traffic Traffic
	// Vitals may be nil. Its addresses are absolute.
	Vitals *result.Vitals

	// Screens is empty for LinksOnly. The first is the whole page, from its top.
	Screens []Screen
	// Outline is set in their place if it was asked for. It is never stored.
	Outline *dom.Snapshot
	Scale   float64
	HTML    []byte // the response, as text in UTF-8
	// Rest is a digest of the part of a page that is too large for a picture to hold.
	Rest string
	// Gaps are what a visitor can reach and the screens lack.
	Gaps []result.Gap
}

// Screen is one picture of a page, with the elements that it shows.
type Screen struct {
	Title    string
	PNG      []byte
	Size     [2]int // in image pixels
	Elements *dom.Snapshot
	Part     result.Part
}
