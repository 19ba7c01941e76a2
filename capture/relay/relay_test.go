package relay_test

import (
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"pagepair/capture/relay"
	"pagepair/core/browser"
)

func TestOnlyWhatIsAllowedIsSentOn(t *testing.T) {
	const mutation, query = `{"query":"fragment F on Mug {id}\n mutation {buy}"}`, `{"query":"query {mugs(text:\"mutation\")}"}`
	for name, c := range map[string]struct {
		path, body, header string
		asked              browser.Outgoing
		// answer is empty for a connection that is dropped.
		answer string
	}{
		"a query":                 {"/allowed?a;b", query, "Sec-Fetch-Dest: empty", browser.Outgoing{}, "200 /allowed?a;b " + query},
		"a mutation":              {"/graphql", mutation, "Sec-Fetch-Dest: empty", browser.Outgoing{Operation: "mutation", Held: true}, ""},
		"a form":                  {"/order", "a=1", "Sec-Fetch-Dest: document", browser.Outgoing{Page: true}, "204 "},
		"a form over plain HTTP":  {"/order", "a=1", "Accept: text/html,application/xhtml+xml,*/*", browser.Outgoing{Page: true}, "204 "},
		"a frame":                 {"/order", "a=1", "Sec-Fetch-Dest: iframe", browser.Outgoing{}, ""},
		"a picture":               {"/allowed", "", "Sec-Fetch-Dest: image", browser.Outgoing{Asset: true}, "200 /allowed "},
		"a script by its address": {"/allowed.js", "", "Accept: */*", browser.Outgoing{Asset: true}, "200 /allowed.js "},
	} {
		for scheme, serve := range map[string]func(http.Handler) *httptest.Server{"http": httptest.NewServer, "https": httptest.NewTLSServer} {
			t.Run(name+" "+scheme, func(t *testing.T) {
				var arrived atomic.Bool
				site := serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
					arrived.Store(true)
					body, _ := io.ReadAll(r.Body) // a short one fails the test
					_, _ = io.WriteString(w, r.RequestURI+" "+string(body))
				}))
				defer site.Close()
				through, err := relay.Listen()
				if err != nil {
					t.Fatal(err)
				}
				defer through.Close()
				asked := make(chan browser.Outgoing, 1)
				through.Serve(func(o browser.Outgoing) bool { asked <- o; return strings.Contains(o.URL, "allowed") }, site.Client().Transport)

				answer := post(t, through, site.URL+c.path, c.header, c.body)
				if answer != c.answer || arrived.Load() != strings.HasPrefix(c.answer, "200") || !through.Used() {
					t.Errorf("got %q, want %q; it has arrived: %v", answer, c.answer, arrived.Load())
				}
				want := c.asked
				want.Method, want.URL = http.MethodPost, site.URL+c.path
				if got := <-asked; fmt.Sprint(got) != fmt.Sprint(want) {
					t.Errorf("asked about %+v, want %+v", got, want)
				}
			})
		}
	}
}

func post(t *testing.T, through *relay.Relay, address, header, body string) string {
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, address, strings.NewReader(body)) // the test's own
	name, value, _ := strings.Cut(header, ": ")
	request.Header.Set(name, value)
	transport := &http.Transport{Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: through.Address()}), TLSClientConfig: &tls.Config{InsecureSkipVerify: true}} //nolint:gosec // as the browser
	defer transport.CloseIdleConnections()
	response, err := transport.RoundTrip(request)
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body) // a short one fails the test
	return fmt.Sprint(response.StatusCode, " ", string(text))
}
