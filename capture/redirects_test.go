package capture

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"pagepair/core/browser"
)

func TestAChainEndsAtTheLastAddressAskedFor(t *testing.T) {
	down := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	onward := map[string]string{"/a": "/b", "/b": "/c", "/loop": "/loop", "/down": down.URL + "/c"}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if to := onward[r.URL.Path]; to != "" {
			http.Redirect(w, r, to, http.StatusFound)
		} else if r.Referer() != "" {
			t.Errorf("%s was told the address %s", r.URL, r.Referer())
		}
	}))
	defer site.Close()
	defer down.Close()
	for from, want := range map[string]string{
		site.URL + "/c": site.URL + "/c", site.URL + "/a": site.URL + "/c", site.URL + "/loop": site.URL + "/loop",
		site.URL + "/down": down.URL + "/c", down.URL + "/c": "",
	} {
		if got := endOfChain(t.Context(), site.Client().Transport, from); got != want {
			t.Errorf("%s: got %q, want %q", from, got, want)
		}
	}
}

func TestRedirectsAreSortedAndSpelledAlike(t *testing.T) {
	got := tidyRedirects([]browser.Redirect{
		{From: "http://s/b#x", To: "http://qa:key@p/b#x"}, {From: "http://s/b", To: "http://p/b"}, {From: "http://s/a?v=1", To: "http://p/a"},
		{From: "http://s/same#x", To: "http://s/same"}, {From: "http://s/unknown"},
	})
	if want := []browser.Redirect{{From: "http://s/a?v=1", To: "http://p/a"}, {From: "http://s/b", To: "http://p/b"}}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
