// Package render shows responses, which have no picture of their own, in a browser.
package render

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"pagepair/core/browser"
	"pagepair/core/markup"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/verdict"
	"pagepair/core/zone"
)

// renderWidth is narrow, since a page with no style sheet fills any width with text.
const renderWidth = 420

// Renderer shows responses in a browser with scripts and the network off. It starts
// the browser when it is first needed.
type Renderer struct {
	Browsers browser.Launcher

	mu      sync.Mutex
	browser browser.Browser
}

// Render returns pictures of both sources and their comparison, which decides nothing.
func (r *Renderer) Render(ctx context.Context, s *verdict.Sources, name string, app project.App) (*verdict.Inspection, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if r.browser == nil {
		b, err := r.Browsers.Launch(context.WithoutCancel(ctx), browser.Choice(app.WithDefaults().Browsers[0]))
		if err != nil {
			return nil, err
		}
		r.browser = b
	}
	var e verdict.Evidence
	for i, response := range s {
		var err error
		if i == 1 && response.Type == s[0].Type && response.Source == s[0].Source {
			e.Screens[1] = e.Screens[0]
		} else if response.Type != "" {
			e.Screens[i], err = r.shoot(ctx, response)
		}
		if err != nil {
			return nil, err
		}
	}
	// Rectangles were drawn on the page with its styles, and mean nothing here.
	selectors := slices.DeleteFunc(slices.Clone(app.Exclude), func(z zone.Zone) bool { return z.Selector == "" })
	pair := result.NewPair(result.Files, "", name)
	pair.Viewport[0] = renderWidth
	return verdict.Inspect(ctx, verdict.RulesFor(project.App{Exclude: selectors}, &pair), pair, e)
}

// shoot serves the page on loopback for as long as the browser looks at it.
func (r *Renderer) shoot(ctx context.Context, response markup.Response) ([]verdict.Screen, error) {
	page, err := markup.Inert(response)
	if err != nil {
		return nil, fmt.Errorf("the markup cannot be parsed (%w); read its source instead", err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	// Other programs on this computer cannot guess the path.
	origin, path, mux := url.URL{Scheme: "http", Host: listener.Addr().String()}, "/"+rand.Text(), http.NewServeMux()
	mux.HandleFunc("GET "+path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", markup.InertPolicy)
		_, _ = io.WriteString(w, page) // fails only if the browser has left
	})
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // ends with ErrServerClosed
	c, err := r.browser.Capture(ctx, browser.Request{
		URL: origin.String() + path, Site: browser.Site{Origin: origin}, Viewport: browser.Viewport{Width: renderWidth, Height: 600}, Locale: "en-US", TimeZone: "UTC",
	})
	if err = errors.Join(err, server.Close()); err != nil {
		return nil, err
	}
	return []verdict.Screen{{File: c.Screens[0].PNG, Elements: c.Screens[0].Elements}}, nil
}

// Close ends the browser.
func (r *Renderer) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.browser != nil {
		r.browser.Close()
	}
}
