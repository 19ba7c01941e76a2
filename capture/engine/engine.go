// Package engine is the little that a browser must offer. Everything that makes
// a capture trustworthy is written once above it, in package capture.
package engine

import (
	"context"
	"crypto/x509"
	"image"
	"net/http"
	"time"

	"pagepair/core/browser"
)

// Options say how to start a browser.
type Options struct {
	// Visible gives it windows, for a tester to use.
	Visible bool
	// Trust is a public key to accept in any certificate, as the base64 of its
	// SHA-256 digest, or empty.
	Trust string
	// Unhinted has it draw all text as on a dense screen.
	Unhinted bool
}

// Start starts a browser.
type Start func(context.Context, Options) (Engine, error)

// Engine is a running browser. Its methods may be called concurrently.
type Engine interface {
	// Version is a product and a number, such as "Chrome/140.0.7339.80".
	Version() string
	Traits() Traits
	// Answers reports whether the browser is still alive.
	Answers(context.Context) bool
	// Open returns a blank tab that shares no cookies, storage or cache with another.
	// It may wait for a turn, and keeps its own deadlines.
	Open(context.Context, Setup) (Tab, error)
	// Close leaves no process or file behind. It may be called twice.
	Close()
}

// Traits are what the recipe must know of an engine.
type Traits struct {
	// Exact engines honour all of a Setup. Others do what they can, and are asked what came of it.
	Exact bool
	// Pooled engines keep several browsers, replace those that die, and heed Access.Certificate.
	Pooled bool
	// Classic engines run no Preload, see no requests, and shoot only the viewport.
	Classic bool
}

// Setup is how a tab presents itself.
type Setup struct {
	// Site's credentials and cookies go only to addresses that it owns.
	Site browser.Site
	// Viewport may be zero in a visible browser, which then keeps its own.
	Viewport         browser.Viewport
	Locale, TimeZone string
	// Timeout is the longest that any call will be waited for.
	Timeout time.Duration
	// Probe asks for an address without the browser, for an engine that cannot
	// tell a slow page from a download or a bad certificate. It returns why there is no page.
	Probe func(ctx context.Context, url string) error
	// Preload is an expression to run in each frame before the page's own.
	Preload string
	Access  Access
	// Allow, if set, decides on each request. It is called from many goroutines.
	Allow func(browser.Outgoing) bool
	// PagesOnly says that Allow lets all but pages through, so it need not be asked about the rest.
	PagesOnly bool
	// Confirming, which goes with Allow, is called before a confirm dialog is accepted.
	Confirming func()
	// HoldsWrites is set if Allow has a site to keep from harm. An engine that cannot ask it must then refuse the tab.
	HoldsWrites bool
	// Onward, which goes with Allow, sends requests as they are, with the browser's proxy and trust.
	Onward func() (Transport, error)
	// Beacons is set if the page may send them. Otherwise Preload holds them back.
	Beacons bool
	// Block is what is never loaded. Allow is not asked about it.
	Block browser.Blocks
	// Traffic, if set, is told of each request. A classic engine tells of none.
	Traffic Traffic
}

// Transport is an http.Transport or its like.
type Transport interface {
	http.RoundTripper
	CloseIdleConnections()
}

// Access is what a browser must know of a site when it starts.
type Access struct {
	// Certificate, if set, is the site's own, and the only one to accept without a trusted authority.
	Certificate *x509.Certificate
	// SigningIn is set if the page is about to be given a session's cookies.
	SigningIn bool
}

// Frame identifies a frame's current document.
type Frame string

// Top is the tab's own document.
const Top Frame = ""

// Tab is one page. Unless its browser is visible it answers dialogs by itself,
// shows no scroll bars, and keeps animated pictures on their first frame.
type Tab interface {
	// Navigate returns once the answer has begun to arrive, whatever its status.
	Navigate(ctx context.Context, url string) error
	// Activity is the state of the tab's loading, as of the last Eval or later.
	Activity() Activity
	// Eval awaits an expression whose value is a string.
	Eval(ctx context.Context, frame Frame, expression string) (string, error)
	// Shoot returns a PNG of a part of the document, given in CSS pixels. For an
	// empty one it returns the viewport, as a classic engine always does.
	Shoot(ctx context.Context, clip image.Rectangle) ([]byte, error)
	// Source is the response to a request as text, or ErrNoSource.
	Source(ctx context.Context, request string) ([]byte, error)
	// Point moves the mouse within the viewport, and clicks there if asked.
	Point(ctx context.Context, x, y float64, click bool) error
	// Wheel turns the mouse's wheel at a point of the viewport, by CSS pixels downwards.
	Wheel(ctx context.Context, x, y float64, by int) error
	Press(ctx context.Context, key Key) error
	Cookies(ctx context.Context) ([]browser.Cookie, error)
	Close()
}

// Activity is what a tab is doing.
type Activity struct {
	// Frames are those below the top.
	Frames []Frame
	// Navigating is set while another top document is on its way.
	Navigating bool
	// Loads are the frames, styles, scripts, pictures and fonts in flight. What
	// scripts fetch is watched inside the page instead.
	Loads []Load
	// Redirects are those of the style sheets and scripts that the top document has
	// asked for, and that its frames have asked of its origin. They are in no order, and may repeat.
	Redirects []browser.Redirect
	// Arriving is the top document's address while its body is still on its way.
	Arriving string
	// Request is the id of the one that brought the top document, and Status its HTTP status.
	Request string
	Status  int
	// Failed is the address for which the browser shows an error page of its own.
	Failed string
	// Err is why the top document could not be loaded.
	Err error
}

// Load is a request in flight.
type Load struct {
	Kind    Kind
	URL     string
	Started time.Time
}

// Kind is what a request is for, as messages call it.
type Kind string

// The kinds of request that change how a page looks when they end.
const (
	Document   Kind = "frame"
	StyleSheet Kind = "style sheet"
	Script     Kind = "script"
	Image      Kind = "image"
	Font       Kind = "font"
)

// Key is one key, with the modifiers that are held while it is pressed.
type Key struct {
	// Name is a character, or a name of KeyboardEvent.key such as "Enter".
	Name                      string
	Alt, Control, Meta, Shift bool
}
