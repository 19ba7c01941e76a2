package conformance

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pagepair/capture"
	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/run"
)

const (
	formPassword = "pw-of-the-form"
	sitePassword = "pw-of-staging"
	sessionKey   = "0123456789abcdef0123456789abcdef"
)

// members is a site under a base path whose pages need a sign-in, and repeat its secrets.
func members(t *testing.T, base string, own routes) http.Handler {
	const form = `<form method=post><input id=user name=user><input id=pass name=pass type=password><button>Sign in</button></form>`
	links := script(`for(const to of ['same#top','Same','only-old','only-new','dead','down','crossed','expired','logout','list.pdf','admin/users','//elsewhere.invalid/'])` +
		`document.body.append(Object.assign(document.createElement('a'),{href:to,textContent:to+' '}))`)
	pages := routes{
		"/{$}": html(`<p class=account data-key=` + sessionKey + ` title=` + formPassword + `>Hello</p>` + links), "/same": html(green), "/Same": html(box),
		"/down": status(http.StatusInternalServerError, "Down"), "/expired": redirect(base + "/login"), "/crossed": html(green),
		"/logout": func(http.ResponseWriter, *http.Request) { t.Error("the crawl signed out") },
		"/admin/": func(http.ResponseWriter, *http.Request) { t.Error("the crawl went to an ignored path") },
	}
	for path, handler := range own {
		pages[path] = handler
	}
	return http.StripPrefix(base, routes{
		"GET /login": html(form),
		"POST /login": func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("pass") == formPassword {
				http.SetCookie(w, &http.Cookie{Name: "session", Value: sessionKey, Path: "/"})
			}
			redirect(base+"/")(w, r)
		},
		"/": func(w http.ResponseWriter, r *http.Request) {
			if hasCookie(r, "session", sessionKey) {
				pages.handler().ServeHTTP(w, r)
			} else {
				redirect(base+"/login")(w, r)
			}
		},
	}.handler())
}

func TestACrawlBehindALogin(t *testing.T) {
	production := serve(t, routes{"/": members(t, "", routes{"/only-old": html(green)}).ServeHTTP})
	staging := serve(t, routes{"/v2/": guarded(func(r *http.Request) bool { _, given, _ := r.BasicAuth(); return given == sitePassword },
		members(t, "/v2", routes{"/only-new": html(green), "/crossed": redirect(production + "/crossed")}).ServeHTTP)})
	out := t.TempDir()
	got, err := run.Run(t.Context(), run.Options{
		Browsers: capture.NewLauncher(), Out: out, Lookup: func(name string) (string, bool) {
			return map[string]string{"FORM": formPassword, "SITE": sitePassword}[name], true
		},
		App: project.App{
			URL: production, StagingURL: staging + "/v2/", IgnorePaths: []string{"admin"},
			Browsers: []project.Browser{choiceOf(t, "chrome")}, Viewports: []browser.Viewport{{Width: width, Height: height}},
			Auth:  project.SideAuth{Staging: browser.Auth{User: "qa", Password: "${SITE}"}},
			Login: project.Logins{Both: &browser.Login{Path: "/login", Fields: []browser.Pair{{Name: "#user", Value: "qa"}, {Name: "#pass", Value: "${FORM}"}}, Expect: ".account"}},
		},
	})
	if err != nil || report.Write(out, got) != nil {
		t.Fatal(err)
	}
	verdicts := map[string]result.Status{}
	for _, pair := range got.Pairs {
		verdicts[pair.Name] = pair.Status
	}
	if diff := cmp.Diff(map[string]result.Status{
		"/": result.Same, "/same": result.Same, "/Same": result.Same, "/only-old": result.Different, "/only-new": result.Different,
		"/dead": result.Skipped, "/logout": result.Skipped, "/down": result.Error, "/crossed": result.Error, "/expired": result.Error,
	}, verdicts); diff != "" {
		t.Error(diff)
	}
	wantNoSecrets(t, out, formPassword, sitePassword, sessionKey)
}

func wantNoSecrets(t *testing.T, dir string, secrets ...string) {
	t.Helper()
	unpacked := 0
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if packed, notPacked := gzip.NewReader(bytes.NewReader(data)); notPacked == nil {
			data, err = io.ReadAll(packed)
			unpacked++
		}
		for _, secret := range secrets {
			if strings.Contains(string(data), secret) {
				t.Errorf("%s holds %s", path, secret)
			}
		}
		return err
	})
	if err != nil || unpacked == 0 {
		t.Errorf("looked into %d packed files: %v", unpacked, err)
	}
}
