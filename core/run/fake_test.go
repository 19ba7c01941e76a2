package run_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/run"
)

// paper is a browser that draws nothing and runs no script. It shows two sites of its own, and logs what they are asked.
type paper struct {
	// page gives the HTML at a path and query. One that starts with "->" is a redirect.
	page func(staging bool, name string) string

	mu    sync.Mutex
	asked [2][]string
}

func paperProject(t *testing.T, page func(staging bool, name string) string) (*paper, run.Options) {
	b, dir := &paper{page: page}, t.TempDir()
	return b, run.Options{Browsers: b, Dir: dir, Out: filepath.Join(dir, "out"), App: project.App{URL: "http://production.test", StagingURL: "http://staging.test"}}
}

// got lists, in order of name, what a side was asked for.
func (b *paper) got(staging bool) []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(b.asked[map[bool]int{true: 1}[staging]])))
}

func (b *paper) Capture(_ context.Context, r browser.Request) (*browser.Capture, error) {
	at, err := url.Parse(r.URL)
	if err != nil {
		return nil, err
	}
	staging := at.Host == "staging.test"
	b.mu.Lock()
	side := &b.asked[map[bool]int{true: 1}[staging]]
	*side = append(*side, at.RequestURI())
	b.mu.Unlock()
	source := b.page(staging, at.RequestURI())
	if to, redirects := strings.CutPrefix(source, "->"); redirects {
		if r.URL = "http://" + at.Host + to; r.Allow != nil && !r.Allow(browser.Outgoing{Method: http.MethodGet, URL: r.URL, Page: true, Loading: true}) {
			return nil, browser.ErrDownload
		}
		return b.Capture(context.Background(), r)
	}
	var picture bytes.Buffer
	document, err := html.Parse(strings.NewReader(source))
	if err = errors.Join(err, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1)))); err != nil {
		return nil, err
	}
	c := &browser.Capture{URL: r.URL, Arrived: r.URL, Status: http.StatusOK, HTML: []byte(source), PNG: picture.Bytes(), Size: [2]int{1, 1}, Scale: 1, Session: r.Site.Session}
	for _, a := range cascadia.QueryAll(document, cascadia.MustCompile("a")) {
		var link browser.Link
		for _, attribute := range a.Attr {
			if attribute.Key == "href" {
				link.URL = "http://" + at.Host + attribute.Val
			} else {
				link.Attributes = append(link.Attributes, [2]string{attribute.Key, attribute.Val})
			}
		}
		if a.FirstChild != nil {
			link.Words = []string{a.FirstChild.Data}
		}
		c.Links = append(c.Links, link)
	}
	return c, nil
}

func (b *paper) Launch(context.Context, browser.Choice) (browser.Browser, error) { return b, nil }
func (b *paper) Check(context.Context, browser.Request) ([]string, error)        { return nil, nil }
func (b *paper) Version() string                                                 { return "Paper/1" }
func (b *paper) Close()                                                          {}

func (b *paper) Client(browser.Site) (*http.Client, error) { return nil, errors.ErrUnsupported }

func (b *paper) LogIn(context.Context, browser.Request, browser.Login) (browser.Session, error) {
	return browser.Session{}, errors.ErrUnsupported
}

func (b *paper) SignIn(context.Context, browser.Choice, browser.Request, <-chan struct{}) (browser.Session, error) {
	return browser.Session{}, errors.ErrUnsupported
}

// signIn gives each side a session whose cookie is HUSH and the side's name.
func signIn(o *run.Options) {
	o.Sessions.Production.Cookies = []browser.Cookie{{Name: "session", Value: "HUSH-production"}}
	o.Sessions.Staging.Cookies = []browser.Cookie{{Name: "session", Value: "HUSH-of-staging"}}
}
