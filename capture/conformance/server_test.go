package conformance

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"pagepair/capture"
	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
)

// gateway stands before a real WebDriver server, as a grid with few slots and a password does.
type gateway struct {
	*httptest.Server
	slots chan struct{}
	most  atomic.Int32

	mu       sync.Mutex
	sockets  []net.Conn
	sessions map[string]bool
}

const gatewayKey = "k3y-of-the-grid"

func newGateway(t *testing.T, behind string, slots int) *gateway {
	target, _ := url.Parse(behind) // the tests' own
	g := &gateway{slots: make(chan struct{}, slots), sessions: map[string]bool{}}
	proxy := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, ErrorLog: log.New(io.Discard, "", 0)}
	g.Server = httptest.NewUnstartedServer(guarded(func(r *http.Request) bool { _, key, _ := r.BasicAuth(); return key == gatewayKey }, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && r.URL.Path == "/session" {
			g.open(w, r, proxy)
			return
		}
		if proxy.ServeHTTP(w, r); r.Method == http.MethodDelete {
			g.mu.Lock()
			defer g.mu.Unlock()
			delete(g.sessions, strings.TrimPrefix(r.URL.Path, "/session/"))
			<-g.slots
		}
	}))
	g.Config.ConnState = func(c net.Conn, state http.ConnState) {
		if g.mu.Lock(); state == http.StateHijacked {
			g.sockets = append(g.sockets, c)
		}
		g.mu.Unlock()
	}
	g.Start()
	t.Cleanup(func() {
		stop(g.Server)
		for id := range g.sessions {
			proxy.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodDelete, "/session/"+id, nil))
		}
	})
	return g
}

// open serves a request for a session when there is a slot, whether or not its sender still waits.
func (g *gateway) open(w http.ResponseWriter, r *http.Request, proxy http.Handler) {
	g.slots <- struct{}{}
	g.most.Store(max(g.most.Load(), int32(len(g.slots))))
	answer := httptest.NewRecorder()
	proxy.ServeHTTP(answer, r.WithContext(context.Background()))
	var created struct{ Value struct{ SessionID string } }
	_ = json.Unmarshal(answer.Body.Bytes(), &created) // the browser's launch reports a failure
	g.mu.Lock()
	g.sessions[created.Value.SessionID] = true
	g.mu.Unlock()
	w.WriteHeader(answer.Code)
	_, _ = answer.Body.WriteTo(w)
}

// cut ends the BiDi connections, as the loss of a node does.
func (g *gateway) cut() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, c := range g.sockets {
		_ = c.Close()
	}
}

func (g *gateway) taken() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.sessions)
}

// fourPages runs /a to /d. It calls visited while /c is being asked for.
func fourPages(ctx context.Context, t *testing.T, browsers []project.Browser, jobs int, visited func()) (*result.Run, error) {
	site := func() string {
		return serve(t, routes{"/": html(green), "/c": func(w http.ResponseWriter, r *http.Request) {
			visited()
			html(green)(w, r)
		}})
	}
	return run.Run(ctx, run.Options{Jobs: jobs, Browsers: capture.NewLauncher(), Lookup: func(string) (string, bool) { return gatewayKey, true }, App: project.App{
		URL: site(), StagingURL: site(), Pages: []project.Page{{Path: "/a"}, {Path: "/b"}, {Path: "/c"}, {Path: "/d"}},
		Browsers: browsers, Viewports: []browser.Viewport{{Width: width, Height: height}},
	}})
}

func TestARunOnAServer(t *testing.T) {
	start := func(t *testing.T, slots int) (*gateway, []project.Browser) {
		b := choiceOf(t, map[bool]string{true: "chrome", false: "chromedriver"}[gridAddress != ""])
		g := newGateway(t, b.WebDriver, slots)
		b.WebDriver = strings.Replace(g.URL, "//", "//qa:${KEY}@", 1)
		return g, []project.Browser{b}
	}
	t.Run("a full server means waiting", func(t *testing.T) {
		g, browsers := start(t, 2)
		got, err := fourPages(t.Context(), t, browsers, 4, func() {})
		if err != nil || got.Count().Same != 4 || g.most.Load() != 2 || g.taken() != 0 {
			t.Errorf("got %+v and %v, with %d sessions at once and %d not given back", got.Count(), err, g.most.Load(), g.taken())
		}
	})
	t.Run("a lost node means a retry", func(t *testing.T) {
		g, browsers := start(t, 2)
		got, err := fourPages(t.Context(), t, browsers, 1, sync.OnceFunc(g.cut))
		if err != nil || got.Count().Same != 4 || g.taken() != 0 {
			t.Errorf("got %+v and %v, with %d sessions not given back", got.Pairs, err, g.taken())
		}
	})
	t.Run("a cancelled run gives back its slots and its place in the queue", func(t *testing.T) {
		g, browsers := start(t, 1)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		if _, err := fourPages(ctx, t, browsers, 3, cancel); !errors.Is(err, context.Canceled) || len(g.slots) != 0 {
			t.Errorf("got %v, with %d slots taken", err, len(g.slots))
		}
	})
	t.Run("a lost server ends the run", func(t *testing.T) {
		g, browsers := start(t, 2)
		got, err := fourPages(t.Context(), t, browsers, 1, func() { stop(g.Server); g.cut() })
		wantLost(t, got, err, 2)
		if text, _ := got.JSON(); strings.Contains(string(text), gatewayKey) {
			t.Errorf("the result holds the server's key: %s", text)
		}
	})
	t.Run("a wrong key is named", func(t *testing.T) {
		_, browsers := start(t, 1)
		browsers[0].WebDriver = strings.Replace(browsers[0].WebDriver, "${KEY}", "wrong", 1)
		_, err := fourPages(t.Context(), t, browsers, 1, func() {})
		wantError(t, err, "401 Unauthorized")
	})
}

func wantLost(t *testing.T, got *result.Run, err error, kept int) {
	t.Helper()
	if !errors.Is(err, browser.ErrLost) || got.Finished || got.Status != result.Error || got.Count().Same != kept {
		t.Errorf("got %v with %+v, finished %v; want the server lost and %d pairs kept", err, got.Count(), got.Finished, kept)
	}
}
