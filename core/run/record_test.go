package run_test

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pagepair/assets/demo"
	"pagepair/capture"
	"pagepair/capture/chromium"
	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/source/requests"
	"pagepair/core/zone"
)

func needChrome(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it needs a browser")
	}
	if _, err := chromium.Find("chrome"); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	t.Parallel()
}

func click(selector string) browser.Step {
	return browser.Step{Action: browser.Click, Selector: selector}
}

func typeIn(selector, text string) browser.Step {
	return browser.Step{Action: browser.Type, Selector: selector, Value: text}
}

func summaries(pair result.Pair) (lines []string) {
	for _, c := range pair.Changes {
		lines = append(lines, c.Summary)
	}
	return lines
}

func TestARecordedPurchaseFindsWhatNoScreenshotShows(t *testing.T) {
	needChrome(t)
	shop, err := demo.Serve()
	if err != nil {
		t.Fatal(err)
	}
	defer shop.Close()
	purchase := project.Page{Path: "/events/paper-moons", Steps: []browser.Step{
		click("#buy"), click("#checkout"), typeIn("#name", "Ada Lovelace"), typeIn("#email", "ada@shop.example"), click("#pay"),
	}}
	dir := t.TempDir()
	o := run.Options{App: shop.App(), Out: filepath.Join(dir, "out"), Browsers: capture.NewLauncher()}
	o.App.Exclude = append(demo.Adverts(), zone.Zone{Selector: "#charged"})
	o.App.Pages, o.App.Writes = []project.Page{purchase}, project.BothWrite

	seen := mustRun(t, o).Pairs[0]
	if got := fmt.Sprint(seen.Status, " ", seen.Oracles[result.Pixels], " ", lit(seen)); got != "same same raw tag++" {
		t.Errorf("the captured page is %s: %q", got, summaries(seen))
	}
	withSource := o.App
	withSource.Oracles = []result.Oracle{result.Pixels, result.TagAttributes}
	const fault = "#tickets: href /order/tickets → /order/ticket"
	if again := rejudge(t, o.Out, seen, withSource); !slices.Equal(summaries(again), []string{fault}) {
		t.Errorf("with tag++ deciding: %q", summaries(again))
	}

	o.Replay = []string{filepath.Join(dir, "purchase.har")}
	if _, err := run.Record(t.Context(), o, requests.Take{Side: result.Production, Start: purchase, File: o.Replay[0]}); err != nil {
		t.Fatal(err)
	}
	r := mustRun(t, o)
	expect(t, verdicts(r), "/events/paper-moons same", "/cart same", "/cart same", "/checkout same", "/checkout same", "/order different raw tag++")
	expect(t, summaries(r.Pairs[len(r.Pairs)-1]), fault)
}

// account is a site behind a sign-in, with a form that changes the password.
type account struct {
	mu       sync.Mutex
	sessions map[string]int // how often each has sent the form
	sent     []string
}

func (a *account) serve(_ bool, w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	id := ""
	if cookie, err := r.Cookie("session"); err == nil {
		id = cookie.Value
	}
	switch times, known := a.sessions[id]; {
	case r.URL.Path == "/login" && r.PostFormValue("p") == "HUSH-login":
		id = "HUSH" + rand.Text()
		a.sessions[id] = 0
		http.SetCookie(w, &http.Cookie{Name: "session", Value: id})
		http.Redirect(w, r, "/", http.StatusSeeOther)
	case r.URL.Path == "/login":
		fmt.Fprint(w, `<form method=post><input id=p name=p type=password></form>`)
	case !known:
		http.Redirect(w, r, "/login", http.StatusFound)
	case r.Method == http.MethodPost:
		a.sessions[id]++
		a.sent = append(a.sent, fmt.Sprint(r.PostFormValue("x"), " ", r.PostFormValue("csrf") == "HUSH"+id[10:], " ", times))
	default:
		fmt.Fprintf(w, `<link rel=icon href=data:,><form method=post><input type=hidden name=csrf value=HUSH%s><input id=x name=x type=password><button>Go</button></form>`, id[10:])
	}
}

func TestRecordingAndReplayBehindALogin(t *testing.T) {
	needChrome(t)
	site := &account{sessions: map[string]int{}}
	o := replayOf(t, site.serve)
	o.App.Login.Both, o.App.Writes = &browser.Login{Path: "/login", Fields: []browser.Pair{{Name: "#p", Value: "HUSH-login"}}}, project.BothWrite
	file := filepath.Join(o.Dir, "change.har")
	saved, err := run.Record(t.Context(), o, requests.Take{Side: result.Staging, File: file, Start: project.Page{Path: "/", Steps: []browser.Step{typeIn("#x", "HUSH-typed"), click("button")}}})
	if err != nil || !slices.Equal(saved.Names, []string{"RECORDED_X"}) {
		t.Fatalf("%v with the names %q", err, saved.Names)
	}
	o.Replay = []string{file, file}
	_, err = run.Run(t.Context(), o)
	if missing, ok := errors.AsType[*project.MissingError](err); !ok || !slices.Equal(missing.Names, saved.Names) {
		t.Errorf("with no value for the password: %v", err)
	}
	o.Lookup = func(string) (string, bool) { return "HUSH-given", true }
	expect(t, verdicts(mustRun(t, o)), "/ same", "/ same", "/ same", "/ same")
	expect(t, site.sent, "HUSH-typed true 0", "HUSH-given true 0", "HUSH-given true 0", "HUSH-given true 0", "HUSH-given true 0")
	if stored := storedText(t, o.Dir); strings.Contains(stored, "HUSH") {
		t.Errorf("a secret is stored:\n%s", stored)
	}
}
