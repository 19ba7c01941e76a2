package conformance

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"pagepair/core/browser"
)

func TestEachFailureHasItsOwnMessage(t *testing.T) {
	type failure struct {
		answer http.HandlerFunc // nil for a site that is down
		want   string
	}
	cases(t, map[string]failure{
		"refused":       {nil, "connection was refused"},
		"redirect loop": {redirect("/"), "redirects in a loop"},
		"no answer":     {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, "timed out after 8s, waiting for the server's answer"},
		"endless": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			for more, err := bytes.Repeat([]byte("<p>And so on."), 4096), error(nil); err == nil; {
				_, err = w.Write(more)
			}
		}, "limit of 32 MB"},
		"download": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Disposition", "attachment; filename=tickets.bin")
			w.Header().Set("Content-Type", "application/octet-stream")
			_, _ = w.Write([]byte("tickets"))
		}, browser.ErrDownload.Error()},
	}, func(t *testing.T, s *subject, c failure) {
		server := httptest.NewServer(c.answer)
		defer stop(server)
		if c.answer == nil {
			stop(server)
		}
		r := request(server.URL + "/")
		if strings.HasPrefix(c.want, "timed out") {
			r.Timeout = 8 * time.Second
		}
		_, err := s.Capture(t.Context(), r)
		wantError(t, err, c.want)
	})
}

func TestAPageThatHangsCostsOnlyItself(t *testing.T) {
	inEachEngine(t, func(t *testing.T, s *subject) {
		r := page(t, script(`for(;;);`))
		r.Timeout = 3 * time.Second
		_, err := s.Capture(t.Context(), r)
		wantError(t, err, "timed out")
		wantGreen(t, s.shoot(t, page(t, green)))
	})
}

func TestAnErrorStatusIsACapture(t *testing.T) {
	type answer struct {
		code int
		body string
	}
	cases(t, map[string]answer{"404": {404, "<p>Not here"}, "500 with no body": {500, ""}}, func(t *testing.T, s *subject, c answer) {
		address := serve(t, routes{"/": status(c.code, c.body)}) + "/page"
		if got := s.shoot(t, request(address)); got.Status != c.code || got.URL != address {
			t.Errorf("got HTTP %d at %s", got.Status, got.URL)
		}
	})
}
