// Package fake is a browser for tests. It asks an http.Handler in place of the
// network, runs no script, and draws each element of the body as a bar.
package fake

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"pagepair/core/browser"
)

// StepHeader holds, in the request that follows a step, that step's selector.
const StepHeader = "Fake-Step"

// Launcher starts fake browsers, which all show the same sites.
type Launcher struct {
	// Sites answers for every host. A request's User-Agent is the browser's name.
	Sites http.Handler
	// Check, if set, says what the browser of that name cannot do.
	Check func(name string, page browser.Request) ([]browser.Limit, error)
	// Hear, if set, is told of each page before it is captured.
	Hear func(browser.Request)
	// Admit, if set, makes each sign-in.
	Admit func(host string, login browser.Login) browser.Session
	// Amend, if set, may change each capture.
	Amend func(*browser.Capture)

	mu    sync.Mutex
	asked []string
}

// Asked lists the paths and queries that a host was asked for, as often as it was, in order of name.
func (l *Launcher) Asked(host string) (names []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, address := range l.asked {
		if name, ok := strings.CutPrefix(address, host+" "); ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// RoundTrip asks Sites.
func (l *Launcher) RoundTrip(r *http.Request) (*http.Response, error) {
	l.mu.Lock()
	l.asked = append(l.asked, r.URL.Host+" "+r.URL.RequestURI())
	l.mu.Unlock()
	answer, incoming := httptest.NewRecorder(), r.Clone(r.Context())
	incoming.Host = r.URL.Host
	l.Sites.ServeHTTP(answer, incoming)
	response := answer.Result()
	response.Request = r
	return response, r.Context().Err()
}

// Launch starts nothing.
func (l *Launcher) Launch(_ context.Context, choice browser.Choice) (browser.Browser, error) {
	return &started{l, choice.Name}, nil
}

// SignIn needs a tester, whom a test does not have.
func (l *Launcher) SignIn(context.Context, browser.Choice, browser.Request, <-chan struct{}) (browser.Session, error) {
	return browser.Session{}, errors.ErrUnsupported
}

type started struct {
	launcher *Launcher
	name     string
}

func (b *started) Version() string { return "Fake/1" }
func (b *started) Close()          {}

func (b *started) Client(browser.Site) (*http.Client, error) {
	return &http.Client{Transport: b.launcher}, nil
}

func (b *started) Check(_ context.Context, page browser.Request) ([]browser.Limit, error) {
	if b.launcher.Check == nil {
		return nil, nil
	}
	return b.launcher.Check(b.name, page)
}

// LogIn always works. With no Admit it gives a cookie that names the host.
func (b *started) LogIn(_ context.Context, page browser.Request, login browser.Login) (browser.Session, error) {
	if b.launcher.Admit != nil {
		return b.launcher.Admit(page.Site.Origin.Host, login), nil
	}
	return browser.Session{Cookies: []browser.Cookie{{Name: "session", Value: "signed-in-to-" + page.Site.Origin.Host}}}, nil
}

// document is an answer, parsed.
type document struct {
	at     *url.URL
	status int
	source string
	root   *html.Node
}

func (b *started) get(ctx context.Context, page browser.Request, address, step string, allow func(browser.Outgoing) bool) (d document, err error) {
	client := http.Client{Transport: b.launcher, CheckRedirect: func(next *http.Request, before []*http.Request) error {
		if len(before) > 20 {
			return errors.New("it redirects in a loop")
		}
		if allow != nil && !allow(browser.Outgoing{Method: http.MethodGet, URL: next.URL.String(), Page: true, Loading: true}) {
			return errors.New("the request was held back")
		}
		return nil
	}}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return d, err
	}
	request.Header = http.Header{"User-Agent": {b.name}, StepHeader: {step}}
	for _, c := range page.Site.Session.Cookies {
		request.AddCookie(&http.Cookie{Name: c.Name, Value: c.Value})
	}
	response, err := client.Do(request)
	if err != nil {
		return d, err
	}
	defer response.Body.Close()
	if response.Header.Get("Content-Disposition") != "" {
		return d, browser.ErrDownload
	}
	source, err := io.ReadAll(response.Body)
	d = document{at: response.Request.URL, status: response.StatusCode, source: string(source)}
	if err == nil {
		d.root, err = html.Parse(strings.NewReader(d.source))
	}
	return d, err
}

func (d document) all(selector string) []*html.Node {
	matcher, err := cascadia.Compile(selector)
	if err != nil {
		return nil
	}
	return cascadia.QueryAll(d.root, matcher)
}

func (d document) resolve(reference string) string {
	to, err := d.at.Parse(reference)
	if err != nil {
		return ""
	}
	return to.String()
}

// Capture takes a step by asking for the page again, if its selector matches. A step on a form asks whether it may be sent.
func (b *started) Capture(ctx context.Context, page browser.Request) (*browser.Capture, error) {
	if b.launcher.Hear != nil {
		b.launcher.Hear(page)
	}
	d, err := b.get(ctx, page, page.URL, "", page.Allow)
	if err != nil {
		return nil, err
	}
	loaded, stage := browser.Capture{Arrived: d.at.String(), Scale: 1, Session: page.Site.Session, Landing: d.landing()}, 0
	for n, step := range page.Steps {
		switch {
		case step.Action == browser.Shot && n < len(page.Steps)-1 && page.Shots != nil:
			c, err := b.picture(ctx, page, d, loaded)
			if err != nil {
				return nil, err
			}
			page.Shots(stage, c)
			stage++
		case step.Action == browser.Shot:
		case len(d.all(step.Selector)) == 0:
			loaded.FailedStep = "nothing matches " + step.Selector
			return b.picture(ctx, page, d, loaded)
		case page.Guarded && d.all(step.Selector)[0].Data == "form" && !page.Allow(browser.Outgoing{Method: http.MethodPost, URL: d.at.String(), Page: true}):
			loaded.HaltedAt = n + 1
			return b.picture(ctx, page, d, loaded)
		default:
			if d, err = b.get(ctx, page, d.at.String(), step.Selector, nil); err != nil {
				return nil, err
			}
			if d.status >= http.StatusBadRequest {
				failure := browser.Failure{Step: n + 1, During: fmt.Sprint("step ", n+1), Method: http.MethodGet, URL: d.at.String(), Page: true, Status: d.status}
				loaded.Traffic.Failures = append(slices.Clip(loaded.Traffic.Failures), failure)
			}
		}
	}
	return b.picture(ctx, page, d, loaded)
}

func (d document) landing() browser.Landing {
	return browser.Landing{URL: d.at.String(), SignOut: len(d.all("a[href*=logout]")) > 0, SignIn: len(d.all("a[href*=login]")) > 0}
}

func (b *started) picture(ctx context.Context, page browser.Request, d document, loaded browser.Capture) (_ *browser.Capture, err error) {
	c := &loaded
	c.End = d.landing()
	c.URL, c.Status, c.HTML, c.Links = d.at.String(), d.status, []byte(d.source), linksOf(d)
	c.AsksPassword = len(d.all("input[type=password]")) > 0 && len(c.Links) == 0
	for _, sheet := range d.all("link[rel=stylesheet]") {
		from := d.resolve(attribute(sheet, "href"))
		if loaded, err := b.get(ctx, page, from, "", nil); err == nil && loaded.at.String() != from {
			c.Redirects = append(c.Redirects, browser.Redirect{From: from, To: loaded.at.String()})
		}
	}
	if !page.LinksOnly || page.Outline {
		// A page that a test has left empty stands for an ordinary one, and so must not be blank.
		if len(d.all("body > *, title")) == 0 {
			d.all("body")[0].AppendChild(&html.Node{Type: html.ElementNode, Data: "p"})
		}
		if c.Screens, err = draw(d, page.Viewport); err == nil && page.LinksOnly {
			c.Outline, c.Screens = c.Screens[0].Elements, nil
		}
	}
	if b.launcher.Amend != nil {
		b.launcher.Amend(c)
	}
	return c, err
}

func linksOf(d document) (links []browser.Link) {
	for _, a := range d.all("a[href]") {
		link := browser.Link{URL: d.resolve(attribute(a, "href")), Href: attribute(a, "href")}
		link.Attributes = slices.DeleteFunc(attributes(a), func(pair [2]string) bool { return pair[0] == "href" })
		if words := text(a); words != "" {
			link.Words = []string{words}
		}
		links = append(links, link)
	}
	return links
}
