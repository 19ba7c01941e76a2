package run_test

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/klauspost/compress/gzip"

	"pagepair/capture"
	"pagepair/core/browser"
	"pagepair/core/markup"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
)

// replayOf serves both sides and writes a log. Each request is like "ann GET / 200".
func replayOf(t *testing.T, handle func(staging bool, w http.ResponseWriter, r *http.Request), requests ...string) run.Options {
	t.Helper()
	dir := t.TempDir()
	o := run.Options{Dir: dir, Out: filepath.Join(dir, "out"), Browsers: capture.NewLauncher(), Replay: []string{filepath.Join(dir, "access.log")}}
	o.App.Replay.Rate = 10_000
	for _, address := range []*string{&o.App.URL, &o.App.StagingURL} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			handle(address == &o.App.StagingURL, w, r)
		}))
		t.Cleanup(server.Close)
		*address = server.URL
	}
	var log strings.Builder
	for _, request := range requests {
		f := strings.Fields(request)
		fmt.Fprintf(&log, "192.0.2.1 - %s [10/Oct/2025:13:00:00 +0000] \"%s %s HTTP/1.1\" %s 1\n", f[0], f[1], f[2], f[3])
	}
	if err := os.WriteFile(o.Replay[0], []byte(log.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return o
}

func either(staging bool, onProduction, onStaging string) string {
	if staging {
		return onStaging
	}
	return onProduction
}

func TestWhichOracleSeesWhichChange(t *testing.T) {
	o := replayOf(t, func(staging bool, w http.ResponseWriter, r *http.Request) {
		switch page := map[string][2]string{
			"/text":    {"<p>$36</p>", "<p>$38</p>"},
			"/tag":     {"<b>Sale</b>", "<i>Sale</i>"},
			"/href":    {`<a href="/a">Go</a>`, `<a href="/b">Go</a>`},
			"/style":   {`<p style="color:red">a</p>`, `<p style="color:blue">a</p>`},
			"/entity":  {"<p>&copy;</p>", "<p>&#169;</p>"},
			"/missing": {"", ""},
			"/base":    {`<a href="http://` + r.Host + `/a">`, `<a href="http://` + r.Host + `/a">`},
		}[r.URL.Path]; {
		case r.URL.Path == "/missing" && staging:
			w.WriteHeader(http.StatusNotFound)
		case r.URL.Path == "/redirect":
			w.Header().Set("Location", either(staging, "/a", "/b"))
			w.WriteHeader(http.StatusFound)
		default:
			fmt.Fprint(w, either(staging, page[0], page[1]))
		}
	}, "a GET /text 200", "a GET /tag 200", "a GET /href 200", "a GET /style 200", "a GET /entity 200", "a GET /missing 200", "a GET /redirect 302", "a GET /base 200")
	expect(t, verdicts(mustRun(t, o)),
		"/text different raw text",
		"/tag different raw tag tag++",
		"/href different raw tag++",
		"/style same raw",
		"/entity same raw",
		"/missing different path",
		"/redirect different path",
		"/base same")
}

func TestWritesReachOnlyTheSidesThatTheProjectNames(t *testing.T) {
	for writes, want := range map[project.Writes][]string{
		"":                    {"/ same", "/cart skipped", "/cart skipped", "/help same", "/item skipped", "/cart same", "0 0"},
		project.StagingWrites: {"/ same", "/cart skipped", "/cart skipped", "/help same", "/item skipped", "/cart skipped", "0 2"},
		project.BothWrite:     {"/ same", "/cart same", "/cart same", "/help same", "/item same", "/cart same", "2 2"},
	} {
		var written [2]atomic.Int32
		o := replayOf(t, func(staging bool, w http.ResponseWriter, r *http.Request) {
			count := &written[map[bool]int{true: 1}[staging]]
			if r.Method != http.MethodGet {
				count.Add(1)
			}
			if r.URL.Path == "/cart" {
				fmt.Fprint(w, count.Load())
			}
		}, "a GET / 200", "a POST /cart 303", "a GET /cart 200", "a GET /help 200", "a DELETE /item 200", "a GET /cart 200")
		o.App.Writes = writes
		expect(t, append(verdicts(mustRun(t, o)), fmt.Sprint(written[0].Load(), written[1].Load())), want...)
	}
}

func TestWhatCouldBeAFalsePassIsAnError(t *testing.T) {
	var o run.Options
	var crossed atomic.Bool
	o = replayOf(t, func(staging bool, w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case path == "/broken":
			w.WriteHeader(http.StatusInternalServerError)
		case path == "/dead" || path == "/probe":
			w.WriteHeader(http.StatusNotFound)
		case path == "/account":
			http.Redirect(w, r, "/login?next=/account", http.StatusFound)
		case path == "/away":
			http.Redirect(w, r, "http://other.invalid/", http.StatusFound)
		case path == "/cross" && staging:
			http.Redirect(w, r, o.App.URL+"/crossed", http.StatusTemporaryRedirect)
		case path == "/crossed":
			crossed.Store(true)
		case path == "/busy" && staging:
			w.WriteHeader(http.StatusTooManyRequests)
		case path == "/large":
			w.Header().Set("Content-Length", fmt.Sprint(markup.MaxBytes+1))
		case path == "/cut":
			w.Header().Set("Content-Length", "100")
		case path == "/type":
			w.Header().Set("Content-Type", either(staging, "text/html", "text/plain"))
		}
	}, "a GET /broken 500", "a GET /dead 200", "a GET /probe 404", "a GET /account 200", "a GET /account 302", "a GET /away 200", "a GET /away 302",
		"a POST /cross 200", "a GET /busy 200", "a GET /large 200", "a GET /cut 200", "a GET /type 200")
	o.App.Writes = project.BothWrite
	expect(t, verdicts(mustRun(t, o)), "/broken error", "/dead skipped", "/probe same", "/account error", "/account same", "/away error", "/away same",
		"/cross error", "/busy error", "/large error", "/cut error", "/type different path tag tag++")
	if crossed.Load() {
		t.Error("staging's redirect took a POST to production")
	}
}

// storedText is all that a folder holds, unpacked.
func storedText(t *testing.T, dir string) string {
	t.Helper()
	var all strings.Builder
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if unpacked, notPacked := gzip.NewReader(strings.NewReader(string(data))); notPacked == nil {
			data, err = io.ReadAll(unpacked)
		}
		all.Write(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all.String()
}

func TestEachTestCaseHasItsOwnCookiesAndNoSecretIsStored(t *testing.T) {
	o := replayOf(t, func(staging bool, w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		preview, _ := r.Cookie("preview")
		if password != either(staging, "", "HUSH-password") || (preview != nil) != staging {
			w.WriteHeader(http.StatusUnauthorized)
		}
		if session, err := r.Cookie("session"); err == nil {
			fmt.Fprint(w, "<p>again ", session.Value, "<!--", password, "-->")
			return
		}
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "HUSH" + rand.Text()})
		fmt.Fprint(w, "<p>welcome<input name=csrf value=HUSH", rand.Text(), ">")
	}, "ann GET / 200", "bob GET /?password=HUSH-typed 200", "ann GET / 200", "ann GET /logout 302")
	o.App.Auth.Staging = browser.Auth{User: "qa", Password: "HUSH-password", Cookies: []browser.Pair{{Name: "preview", Value: "on"}}}
	r := mustRun(t, o)
	expect(t, verdicts(r), "/ same", "/ same raw", "/logout skipped", "/?password=-secret- same")
	if a := r.Pairs; a[0].Staging.HTML != a[3].Staging.HTML || a[0].Staging.HTML == a[1].Staging.HTML || a[0].Case == a[3].Case {
		t.Error("a test case did not start afresh, or lost its cookie")
	}
	if stored := storedText(t, o.Out); strings.Contains(stored, "HUSH") || !strings.Contains(stored, "again -secret-") {
		t.Errorf("the run folder holds:\n%s", stored)
	}
}

func TestAReplayStopsWhenCancelledOrASiteIsDown(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	requests := strings.Split("a GET / 200,a GET /stop 200"+strings.Repeat(",a GET /later 200", 30), ",")
	o := replayOf(t, func(_ bool, _ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/stop" {
			cancel()
		}
	}, requests...)
	if r, err := run.Run(ctx, o); !errors.Is(err, context.Canceled) || r.Status != result.Error || len(r.Pairs) != 1 {
		t.Errorf("cancelled: %s with %d pairs, %v", r.Status, len(r.Pairs), err)
	}
	down := httptest.NewServer(nil)
	down.Close()
	o.App.StagingURL = down.URL
	if r, err := run.Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), "in a row to staging") || len(r.Pairs) != 10 {
		t.Errorf("down: %d pairs, %v", len(r.Pairs), err)
	}
}
