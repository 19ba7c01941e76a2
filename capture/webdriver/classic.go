package webdriver

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"pagepair/capture/engine"
	"pagepair/capture/relay"
	"pagepair/core/browser"
)

//go:embed classic.js
var classicScript string

// classicSession is a browser that shows one page and is then ended, as classic
// WebDriver has no other way to a clean profile.
type classicSession struct {
	server  *server
	address *url.URL
	about   string
	end     func()
}

func (c *classicSession) version() string { return c.about }

func (c *classicSession) classic() bool { return true }

func (c *classicSession) safeguards() safeguards { return c.server.safeguards() }

func (c *classicSession) close() { c.end() }

// classicTab is the session's only page.
type classicTab struct {
	address      *url.URL
	chromeVendor string
	setup        engine.Setup
	last         reading // of the top document
	// Both are nil unless the browser has a relay.
	relay  *relay.Relay
	onward engine.Transport
}

// reading is what classic.js answers.
type reading struct {
	Text   string
	Thrown string
	Frames []engine.Frame
	Status int
	// Failed is set on a page that is the browser's own.
	Failed bool
}

func post[Answer, Body any](ctx context.Context, t *classicTab, path string, body Body) (Answer, error) {
	answer, err := command[Answer](ctx, t.address, http.MethodPost, path, body)
	return answer, classify(err)
}

func get[Answer any](ctx context.Context, t *classicTab, path string) (Answer, error) {
	answer, err := command[Answer](ctx, t.address, http.MethodGet, path, nothing{})
	return answer, classify(err)
}

func classify(err error) error {
	r, _ := errors.AsType[*refusal](err)
	wordless := r != nil && r.Code == "unknown error" && r.Message == "" // WebKit's answer while a page's process dies
	switch {
	case errors.Is(err, errUnreachable), wordless, refused(err, "invalid session id", "no such window", "crash", "disconnected", "not reachable", "unable to execute request", "connectexception", "could not parse script result"):
		return fmt.Errorf("%w: %w", engine.ErrCrashed, err)
	case refused(err, "no such frame", "unload", "navigat", "detached", "context was destroyed", "no such execution context", "stale element"):
		return engine.ErrGone
	}
	return err
}

func (c *classicSession) open(ctx context.Context, setup engine.Setup) (page, error) {
	t := &classicTab{address: c.address, chromeVendor: c.server.chromeVendor(), setup: setup}
	if t.relay = c.server.relay; t.relay != nil {
		var err error
		if t.onward, err = setup.Onward(); err != nil {
			return nil, err
		}
		t.relay.Serve(setup.Allow, t.onward)
	}
	// Our own deadlines come first. These free a driver that we have stopped waiting for.
	limit := (setup.Timeout + time.Second).Milliseconds()
	if _, err := post[json.RawMessage](ctx, t, "timeouts", object{"pageLoad": raw(limit), "script": raw(limit)}); err != nil {
		return nil, err
	}
	return t, t.resize(ctx, size{setup.Viewport.Width, setup.Viewport.Height})
}

// resize sets the window, measures what is left for the page, and corrects.
func (t *classicTab) resize(ctx context.Context, wanted size) error {
	window := wanted
	for range 3 {
		if _, err := post[json.RawMessage](ctx, t, "window/rect", window); err != nil {
			return optional(err) // a phone's window has the one size
		}
		text, err := t.Eval(ctx, engine.Top, "new Promise(done => setTimeout(() => done(JSON.stringify({width: innerWidth, height: innerHeight})), 50))")
		var got size
		if err != nil || json.Unmarshal([]byte(text), &got) != nil || got == wanted {
			return err
		}
		window = size{max(1, window.Width+wanted.Width-got.Width), max(1, window.Height+wanted.Height-got.Height)}
	}
	return nil // the recipe reports a size that could not be had
}

func (t *classicTab) leave() bool {
	if t.onward != nil {
		t.onward.CloseIdleConnections()
	}
	return false
}

func (t *classicTab) Close() {}

func (t *classicTab) Navigate(ctx context.Context, address string) error {
	if err := t.getIn(ctx, address); err != nil {
		return err
	}
	err := t.goTo(ctx, address)
	if err == nil && t.relay != nil && !t.relay.Used() {
		err = errors.New("this WebKit does not take the proxy that holds back a flow's writes; update WebKitGTK, or leave this browser out")
	}
	return err
}

// goTo returns once the document has been replaced, which not every driver waits for.
func (t *classicTab) goTo(ctx context.Context, address string) error {
	_, err := t.Eval(ctx, engine.Top, "(window.__pagepairLeft = 'yes')")
	if err == nil || errors.Is(err, engine.ErrGone) {
		_, err = post[json.RawMessage](ctx, t, "url", object{"url": raw(address)})
	}
	var r *refusal
	if errors.As(err, &r) && !errors.Is(err, engine.ErrCrashed) {
		return engine.LoadError(r.Code + ": " + r.Message)
	}
	// A browser may trust a certificate that we do not, so it gets longer to show the page.
	const beforeProbing, forCertificates = 2 * time.Second, 8 * time.Second
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	probe := sync.OnceValue(func() error { return t.setup.Probe(ctx, address) })
	// An endless page keeps the browser too busy to answer the loop below.
	defer time.AfterFunc(beforeProbing, func() {
		if errors.Is(probe(), engine.ErrTooLarge) {
			cancel(probe())
		}
	}).Stop()
	for began := time.Now(); err == nil || errors.Is(err, engine.ErrGone); {
		var left string
		if left, err = t.Eval(ctx, engine.Top, "window.__pagepairLeft ?? (document.readyState === 'loading' ? 'yes' : '')"); err == nil && left == "" {
			break
		}
		if waited := time.Since(began); waited > beforeProbing && errors.Is(probe(), browser.ErrDownload) || waited > forCertificates && errors.Is(probe(), engine.ErrCertificate) {
			return probe()
		}
		time.Sleep(25 * time.Millisecond)
	}
	return err
}

// getIn hands over the site's credentials, which a classic browser takes only
// while it shows one of the site's addresses.
func (t *classicTab) getIn(ctx context.Context, address string) error {
	site := t.setup.Site
	target, err := url.Parse(address)
	if err != nil || !site.Owns(target) {
		return err
	}
	if site.Auth.User != "" {
		// The browser remembers the password. The page is loaded again without it, since its scripts could read it.
		target.User = url.UserPassword(site.Auth.User, site.Auth.Password)
		if err := t.goTo(ctx, target.String()); err != nil {
			return err
		}
	}
	cookies := site.Cookies()
	if len(cookies)+len(site.Session.Storage) == 0 {
		return nil
	}
	// The first is seldom behind a sign-in and runs no script, but a browser's own error page may stand for it.
	for _, door := range []string{site.Origin.JoinPath("robots.txt").String(), address} {
		if err := t.goTo(ctx, door); err != nil {
			return err
		}
		origin, err := t.Eval(ctx, engine.Top, "location.origin")
		if here, _ := url.Parse(origin); err == nil && here != nil && site.Owns(here) {
			return t.store(ctx, cookies, here)
		}
	}
	return errors.New("the site sends the browser elsewhere before it can be given its cookies, which classic WebDriver needs a page of the site for; serve /robots.txt to everyone, or use chrome or firefox")
}

func (t *classicTab) store(ctx context.Context, cookies []browser.Cookie, here *url.URL) error {
	host := here.Hostname()
	for _, c := range cookies {
		if c.Domain == host {
			c.Domain = "" // naming it would send the cookie to the hosts under it too
		} else if !strings.HasPrefix(c.Domain, ".") || !strings.HasSuffix("."+host, c.Domain) {
			continue
		}
		if err := t.setCookie(ctx, c, here); err != nil {
			return cookieError(c.Name, err)
		}
	}
	_, err := t.Eval(ctx, engine.Top, "("+t.setup.Preload+", Promise.resolve(window.__pagepairFilled).then(() => ''))") // it fills the storage
	return err
}

func (t *classicTab) setCookie(ctx context.Context, c browser.Cookie, here *url.URL) error {
	stored := cookieOf(c, c.Value, strings.Clone)
	if t.chromeVendor == "" {
		_, err := post[json.RawMessage](ctx, t, "cookie", object{"cookie": raw(stored)})
		return err
	}
	// Chrome binds a cookie to a port, which its driver's own command takes to be 80.
	_, err := post[json.RawMessage](ctx, t, t.chromeVendor+"/cdp/execute", object{"cmd": raw("Network.setCookie"), "params": raw(struct {
		cookie[string]
		URL  string `json:"url"`
		Port int    `json:"sourcePort"`
	}{stored, here.String(), browser.PortNumber(here)})})
	return err
}

func (t *classicTab) Activity() engine.Activity {
	a := engine.Activity{Frames: t.last.Frames, Status: t.last.Status}
	if t.last.Failed {
		a.Failed = "about:blank"
	}
	return a
}

// Eval takes a frame as the places of it and its ancestors among their siblings, such as "0/2".
func (t *classicTab) Eval(ctx context.Context, frame engine.Frame, expression string) (string, error) {
	if frame != engine.Top {
		defer func() { _, _ = post[json.RawMessage](ctx, t, "frame", object{"id": nil}) }() // the next command meets the same failure
		for place := range strings.SplitSeq(string(frame), "/") {
			index, _ := strconv.Atoi(place) // written by classic.js
			if _, err := post[json.RawMessage](ctx, t, "frame", object{"id": raw(index)}); err != nil {
				return "", err
			}
		}
	}
	script := object{"script": raw("return " + classicScript + "(() => " + expression + ")"), "args": raw([]string{})}
	r, err := post[*reading](ctx, t, "execute/sync", script)
	// A dialog interrupts a script, and is accepted by the next command.
	for try := 0; try < 20 && (err == nil && r == nil || refused(err, "unexpected alert")); try++ {
		r, err = post[*reading](ctx, t, "execute/sync", script)
	}
	switch {
	case refused(err, "timeout"): // some drivers say so of a script whose page was replaced
		return "", engine.ErrGone
	case err != nil:
		return "", err
	case r == nil:
		return "", errors.New("the page opens one dialog after another; capture it with chrome or firefox")
	case r.Thrown != "":
		return "", engine.Thrown(frame, r.Thrown)
	case frame == engine.Top:
		t.last = *r
	}
	return r.Text, nil
}

func (t *classicTab) Shoot(ctx context.Context, _ image.Rectangle) ([]byte, error) {
	return get[[]byte](ctx, t, "screenshot")
}

func (t *classicTab) Source(context.Context, string) ([]byte, error) { return nil, engine.ErrNoSource }

func (t *classicTab) Point(ctx context.Context, x, y float64, click bool) error {
	return t.perform(ctx, pointing(x, y, click))
}

func (t *classicTab) Wheel(ctx context.Context, x, y float64, by int) error {
	return t.perform(ctx, wheeling(x, y, by))
}

func (t *classicTab) Press(ctx context.Context, key engine.Key) error {
	return t.perform(ctx, pressing(key))
}

func (t *classicTab) perform(ctx context.Context, sources []source) error {
	_, err := post[json.RawMessage](ctx, t, "actions", object{"actions": raw(sources)})
	if errors.Is(err, engine.ErrGone) { // the click has led to another page
		return nil
	}
	return err
}

func (t *classicTab) Cookies(ctx context.Context) (cookies []browser.Cookie, err error) {
	jar, err := get[[]cookie[string]](ctx, t, "cookie")
	for _, c := range jar {
		cookies = append(cookies, c.kept(c.Value, t.setup.Site, 0))
	}
	return cookies, err
}
