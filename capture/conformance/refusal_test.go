package conformance

import (
	"io"
	"net/http"
	"testing"

	"pagepair/capture"
	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/run"
)

func TestABrowserThatCannotBeMadeSafeIsRefusedBeforeTheRun(t *testing.T) {
	const cookies, certificate = "cannot keep the site's cookies from the other ports", "without accepting every other server's"
	for name, c := range map[string]struct {
		browser, want string
		give          func(*project.App)
	}{
		"cookies": {"safari", cookies, func(a *project.App) { a.Auth.Staging.Cookies = []browser.Pair{{Name: "key", Value: "k"}} }},
		"header":  {"webkit", cookies, func(a *project.App) { a.Auth.Production.Headers = []browser.Pair{{Name: "Cookie", Value: "key=k"}} }},
		"login": {"firefox", cookies, func(a *project.App) {
			a.Login.Both = &browser.Login{Path: "/login", Fields: []browser.Pair{{Name: "#user", Value: "qa"}}}
		}},
		"self-signed": {"webkit", certificate, func(a *project.App) { a.Auth.Staging.SelfSigned = true }},
		"authority":   {"safari", certificate, func(a *project.App) { a.Auth.Production.CA = serveSecurely(t, nil).certificateFile }},
	} {
		t.Run(name, func(t *testing.T) {
			// It stands for a server that gives classic sessions, since no Safari is at hand.
			driver := serve(t, routes{"/": func(w http.ResponseWriter, _ *http.Request) {
				_, _ = io.WriteString(w, `{"value": {"sessionId": "1"}}`)
			}})
			var heard journal
			app := project.App{
				URL: serve(t, routes{"/": heard.note}), StagingURL: serve(t, routes{"/": heard.note}), Pages: []project.Page{{Path: "/"}},
				Browsers: []project.Browser{{Name: c.browser, WebDriver: driver}},
			}
			c.give(&app)
			_, err := run.Run(t.Context(), run.Options{Browsers: capture.NewLauncher(), App: app})
			wantError(t, err, c.browser+" cannot")
			if wantError(t, err, c.want); len(heard.sorted()) > 0 {
				t.Errorf("the site was asked for %q", heard.sorted())
			}
		})
	}
}
