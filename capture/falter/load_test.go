package falter_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pagepair/capture/engine"
	"pagepair/capture/falter"
	"pagepair/core/browser"
)

// These tests run on synctest's clock, so they wait for nothing.

const site = "http://shop.test"

// answer is a status, perhaps with a Retry-After after a space, or else a browser's words for a failure.
type answer string

// server answers the nth request for an address, from 0.
type server func(address string, n int) answer

// tab plays a browser. One that works in place repeats a request as Chromium does.
type tab struct {
	server  server
	inPlace bool

	mu    sync.Mutex
	asked map[string]int
}

func (b *tab) ask(t *testing.T, w *falter.Watch, method, address string, kind engine.Kind) (ok bool) {
	if strings.HasPrefix(address, "/") {
		address = site + address
	}
	r := engine.Outgoing{ID: method + address, Method: method, URL: address, Kind: kind, Page: kind == engine.Document}
	for paced := w.Paced(); ; {
		if w.Sent(r); paced {
			w.Turn(t.Context(), r)
		}
		b.mu.Lock()
		name := strings.TrimPrefix(address, site)
		failure := string(b.server(name, b.asked[name]))
		b.asked[name]++
		b.mu.Unlock()
		code, wait, _ := strings.Cut(failure, " ")
		status, err := strconv.Atoi(code)
		if err == nil {
			failure = ""
			w.Answered(r.ID, status, http.Header{"Retry-After": {wait}, "Date": {"Mon, 01 Jan 1990 00:00:00 GMT"}})
		}
		if status == http.StatusOK || !b.inPlace || !w.Again(t.Context(), r, failure) {
			w.Ended(r.ID, failure)
			return status == http.StatusOK
		}
	}
}

func TestOnlyAWriteToTheSiteCountsAsOne(t *testing.T) {
	for address, want := range map[string]bool{"/cart": true, "http://api.shop.test/cart": true, "http://stats.test/hit": false} {
		b := &tab{server: func(string, int) answer { return "200" }, asked: map[string]int{}}
		w, err := new(falter.Servers).Load(t.Context(), request(), func(w *falter.Watch) error {
			b.ask(t, w, http.MethodGet, "/", engine.Document)
			b.ask(t, w, http.MethodPost, address, engine.Fetch)
			return nil
		})
		if err != nil || w.Traffic().Wrote != want {
			t.Errorf("after a POST to %s, Wrote is not %t (%v)", address, want, err)
		}
	}
}

func request() browser.Request {
	return browser.Request{
		URL: site + "/", Site: browser.Site{Origin: url.URL{Scheme: "http", Host: "shop.test"}}, Timeout: time.Minute,
		Block: browser.ParseBlocks([]string{"ads.test"}), Acts: func(o browser.Outgoing) bool { return strings.Contains(o.URL, "delete") },
	}
}

func TestWhatIsAskedAgain(t *testing.T) {
	const always = 99
	for name, c := range map[string]struct {
		// file fails so many times. The page sends write after it, if that is set.
		file, write string
		with        answer
		times       int
		status      int
		// These are for an engine that loads the page again, and for one that works in place.
		want, wantInPlace string
		atLeast           time.Duration
	}{
		"a busy page":           {file: "/", with: "429 3", times: 1, want: "2 tries", atLeast: 3 * time.Second},
		"a date, clock off":     {file: "/", with: "503 Mon, 01 Jan 1990 00:00:40 GMT", times: 1, want: "2 tries", atLeast: 40 * time.Second},
		"a wait too long":       {file: "/a.css", with: "429 3600", times: 1, want: "1 tries, lost 429"},
		"an expected 503":       {file: "/", with: "503", times: always, status: 503, want: "1 tries"},
		"a 500":                 {file: "/a.css", with: "500", times: 1, want: "1 tries"},
		"a gateway":             {file: "/a.css", with: "504", times: 3, want: "4 tries"},
		"a dropped connection":  {file: "/a.css", with: "net::ERR_CONNECTION_RESET", times: 2, want: "3 tries"},
		"a restart":             {file: "/a.css", with: "NS_ERROR_CONNECTION_REFUSED", times: 2, want: "3 tries"},
		"a lasting fault":       {file: "/a.css", with: "502", times: always, want: "7 tries, lost 502"},
		"a request given up":    {file: "/a.css", with: "net::ERR_ABORTED", times: 1, want: "1 tries"},
		"a stranger":            {file: "http://cdn.test/a.css", with: "503", times: 1, want: "2 tries"},
		"an offline stranger":   {file: "http://cdn.test/a.css", with: "net::ERR_NAME_NOT_RESOLVED", times: always, want: "1 tries, lost 0"},
		"a blocked stranger":    {file: "http://ads.test/a.css", with: "net::ERR_CONNECTION_RESET", times: always, want: "1 tries"},
		"a page that posts":     {file: "/a.css", write: "/order", with: "503", times: 1, want: "1 tries, lost 503", wantInPlace: "2 tries"},
		"a failed post":         {file: "/order", write: "/order", with: "503", times: 1, want: "1 tries, lost 503"},
		"an action sent by GET": {file: "/delete.css", with: "502", times: 1, want: "1 tries, lost 502"},
	} {
		for inPlace, want := range map[bool]string{false: c.want, true: cmp.Or(c.wantInPlace, c.want)} {
			synctest.Test(t, func(t *testing.T) {
				b := &tab{inPlace: inPlace, asked: map[string]int{}, server: func(address string, n int) answer {
					if address == c.file && n < c.times {
						return c.with
					}
					return "200"
				}}
				r, began := request(), time.Now()
				r.Status = c.status
				w, err := new(falter.Servers).Load(t.Context(), r, func(w *falter.Watch) error {
					if b.ask(t, w, "GET", "/", engine.Document) && strings.HasSuffix(c.file, ".css") {
						b.ask(t, w, "GET", c.file, engine.StyleSheet)
					}
					if c.write != "" {
						b.ask(t, w, "POST", c.write, engine.Fetch)
					}
					return nil
				})
				got := fmt.Sprint(b.asked[c.file], " tries")
				for _, l := range w.Traffic().Lost {
					got += fmt.Sprint(", lost ", l.Status)
				}
				if took := time.Since(began); err != nil || got != want || b.asked[c.write] > 1 || took < c.atLeast || took > r.Timeout {
					t.Errorf("%s, in place %t: got %s and %v in %v after %v, want %s", name, inPlace, got, err, took, b.asked, want)
				}
			})
		}
	}
}

func TestALimitedSiteGivesAllOfItsPages(t *testing.T) {
	for _, perSecond := range []int{2, 5, 20} {
		for _, inPlace := range []bool{false, true} {
			synctest.Test(t, func(t *testing.T) {
				const pages, files, jobs = 20, 10, 8
				var served []time.Time
				b := &tab{inPlace: inPlace, asked: map[string]int{}, server: func(string, int) answer {
					if n := len(served); n >= perSecond && time.Since(served[n-perSecond]) < time.Second {
						return "429"
					}
					served = append(served, time.Now())
					return "200"
				}}
				var servers falter.Servers
				var all sync.WaitGroup
				began, working := time.Now(), make(chan struct{}, jobs)
				for n := range pages {
					working <- struct{}{}
					all.Go(func() {
						defer func() { <-working }()
						came := false
						w, _ := servers.Load(t.Context(), request(), func(w *falter.Watch) error {
							var loading sync.WaitGroup
							came = b.ask(t, w, "GET", fmt.Sprint("/page", n), engine.Document)
							for file := 0; came && file < files; file++ {
								loading.Go(func() { b.ask(t, w, "GET", fmt.Sprint("/file", file), engine.Image) })
							}
							loading.Wait()
							return nil
						})
						if lost := w.Traffic().Lost; !came || len(lost) > 0 {
							t.Errorf("%d a second, in place %t: page %d came: %t, and lost %v", perSecond, inPlace, n, came, lost)
						}
					})
				}
				all.Wait()
				least := pages * (files + 1) * time.Second / time.Duration(perSecond)
				t.Log(perSecond, inPlace, time.Since(began), least)
				if took := time.Since(began); took > 5*least {
					t.Errorf("%d a second, in place %t: took %v, where the limit allows %v", perSecond, inPlace, took, least)
				}
			})
		}
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestAClientRepeatsOnlyReads(t *testing.T) {
	for method, want := range map[string]int{http.MethodGet: http.StatusOK, http.MethodDelete: http.StatusBadGateway} {
		synctest.Test(t, func(t *testing.T) {
			statuses := []int{http.StatusBadGateway, http.StatusTooManyRequests, http.StatusOK}
			client := http.Client{Transport: new(falter.Servers).Transport(roundTripper(func(*http.Request) (*http.Response, error) {
				defer func() { statuses = statuses[1:] }()
				return &http.Response{StatusCode: statuses[0], Body: http.NoBody}, nil
			}))}
			r, _ := http.NewRequestWithContext(t.Context(), method, site+"/sitemap.xml", nil)
			response, err := client.Do(r)
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			if response.StatusCode != want {
				t.Errorf("%s: got %d, want %d", method, response.StatusCode, want)
			}
		})
	}
}
