package conformance

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pagepair/capture"
	"pagepair/capture/chromium"
	"pagepair/core/browser"
)

// The proxy is named by a PAC script that only the browser is told of, as under a company's policy.
func TestOurOwnRequestsTakeTheBrowsersProxy(t *testing.T) {
	program, err := chromium.Find("chrome")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	closed := httptest.NewServer(nil)
	closed.Close()
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/proxy.pac" {
			_, _ = fmt.Fprintf(w, `function FindProxyForURL(url, host) { return "PROXY " + (host == "shop.test" ? %q : %q) }`, r.Host, closed.Listener.Addr())
			return
		}
		w.WriteHeader(http.StatusAccepted)
		_, _ = fmt.Fprint(w, "<p>Shop")
	}))
	defer proxy.Close()
	managed := filepath.Join(t.TempDir(), "managed")
	if err := os.WriteFile(managed, fmt.Appendf(nil, "#!/bin/sh\nexec '%s' --proxy-pac-url=%s/proxy.pac \"$@\"\n", program, proxy.URL), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PAGEPAIR_CHROME", managed)
	var pages []browser.Request
	for _, host := range []string{"shop.test", "lost.test"} {
		pages = append(pages, browser.Request{URL: "http://" + host + "/", Site: browser.Site{Origin: url.URL{Scheme: "http", Host: host}}, Viewport: browser.Viewport{Width: 800, Height: 400}})
	}
	found := capture.Doctor(t.Context(), pages, browser.Choice{Name: "chrome"})[0]
	if found.Problem != "" {
		t.Fatal(found.Problem)
	}
	own, through := capture.Reach(t.Context(), pages[0])
	if want := (capture.Answer{Status: http.StatusAccepted}); found.Answers[0] != want || own != want || through != proxy.Listener.Addr().String() {
		t.Errorf("the browser got %v, and we got %v through %q", found.Answers[0], own, through)
	}
	own, _ = capture.Reach(t.Context(), pages[1])
	for _, a := range []capture.Answer{found.Answers[1], own} {
		if !strings.Contains(fmt.Sprint(a.Err), "the proxy did not pass") {
			t.Errorf("a proxy that is down gives %v", a)
		}
	}
}
