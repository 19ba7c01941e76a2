package replay

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"pagepair/core/browser"
)

func visit(t *testing.T, handler http.HandlerFunc) *Visitor {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	base, always := baseOf(t, server.URL), make(chan time.Time)
	close(always)
	return Site{Base: base, Name: base.Name, Follows: func(string) bool { return true }, Transport: server.Client().Transport, Pace: always, Timeout: time.Minute}.Visit()
}

func TestTokensAreTakenFreshFromEarlierResponses(t *testing.T) {
	const form = "application/x-www-form-urlencoded"
	withHeader := func(name string) Request {
		return Request{Method: "POST", Name: "/in", Headers: []browser.Pair{{Name: name, Value: "stale"}}}
	}
	for name, c := range map[string]struct {
		page    string
		request Request
		want    string
	}{
		"a hidden field":   {`<input type=hidden name=csrfmiddlewaretoken value="fresh+1">`, posting(form, "csrfmiddlewaretoken=stale&a=1"), "csrfmiddlewaretoken=fresh%2B1&a=1"},
		"one of two forms": {`<form action=in><input name=authenticity_token value=right></form><form action=/out><input name=authenticity_token value=wrong></form>`, posting(form, "authenticity_token="), "authenticity_token=right"},
		"view state":       {`<input name=__VIEWSTATE value=fresh />`, posting(form, "__VIEWSTATE=stale"), "__VIEWSTATE=fresh"},
		"a link":           {`<a href="/in?_wpnonce=fresh&amp;a=1">`, Request{Method: "GET", Name: "/in?a=2&_wpnonce=stale"}, "a=2&_wpnonce=fresh"},
		"meta to header":   {`<meta name=csrf-token content=fresh><meta name=csrf-param content=authenticity_token>`, withHeader("X-Csrf-Token"), "fresh"},
		"cookie to header": {`<p>`, withHeader("X-Xsrf-Token"), "from=cookie"},
		"script to JSON":   {`<script>app = {csrfToken: "fresh-value"}</script>`, posting("application/json", `{"csrfToken":"stale"}`), `{"csrfToken":"fresh-value"}`},
		"no fresh one":     {`<input name=a value=other>`, posting(form, "token=recorded&a=1"), "token=recorded&a=1"},
	} {
		v := visit(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/" {
				http.SetCookie(w, &http.Cookie{Name: "XSRF-TOKEN", Value: "from%3Dcookie"})
				fmt.Fprint(w, c.page)
				return
			}
			body, _ := io.ReadAll(r.Body)
			fmt.Fprint(w, r.URL.RawQuery, string(body), r.Header.Get("X-Csrf-Token"), r.Header.Get("X-Xsrf-Token"))
		})
		c.page = "<html>" + c.page
		if _, err := v.Send(t.Context(), Request{Method: "GET", Name: "/"}); err != nil {
			t.Fatal(err)
		}
		if got, err := v.Send(t.Context(), c.request); err != nil || got.Source != c.want {
			t.Errorf("%s: the site got %q (%v), want %q", name, got.Source, err, c.want)
		}
	}
}

func TestRedirects(t *testing.T) {
	v := visit(t, func(w http.ResponseWriter, r *http.Request) {
		if to := map[string]string{"/old": "/new", "/buy": "/orders/17", "/out": "http://other.invalid/", "/loop": "/loop"}[r.URL.Path]; to != "" {
			http.Redirect(w, r, to, http.StatusFound)
			return
		}
		fmt.Fprint(w, "at ", r.URL.Path)
	})
	for _, c := range []struct {
		request Request
		want    string
	}{
		{Request{Method: "GET", Name: "/old", Status: 200}, "200 at /new"},
		{Request{Method: "GET", Name: "/old", Status: 302, Redirect: "/elsewhere"}, "302"},
		{Request{Method: "GET", Name: "/elsewhere"}, "200 at /elsewhere"},
		{Request{Method: "POST", Name: "/buy", Status: 303, Redirect: "/orders/1041"}, "302"},
		{Request{Method: "GET", Name: "/orders/1041"}, "200 at /orders/17"},
		{Request{Method: "GET", Name: "/out"}, "302"},
		{Request{Method: "GET", Name: "/loop"}, "it redirects in a loop"},
	} {
		answer, err := v.Send(t.Context(), c.request)
		got := fmt.Sprint(answer.Status, " ", answer.Source)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.request.Name, got, c.want)
		}
	}
}

func TestEachRequestAndHopWaitsForItsTick(t *testing.T) {
	v := visit(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/old" {
			http.Redirect(w, r, "/new", http.StatusFound)
		}
	})
	ticks := make(chan time.Time, 3)
	for range cap(ticks) {
		ticks <- time.Time{}
	}
	v.site.Pace = ticks
	if _, err := v.Send(t.Context(), Request{Method: "GET", Name: "/old"}); err != nil || len(ticks) != 1 {
		t.Errorf("%d of 3 ticks are left after two requests (%v)", len(ticks), err)
	}
}
