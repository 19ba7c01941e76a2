package capture

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"pagepair/core/browser"
)

func TestTheClientSendsACookieWhereABrowserWould(t *testing.T) {
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.Header.Get("Cookie")) }))
	defer echo.Close()
	// Every address, over HTTPS too, leads to that server.
	dial := func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, echo.Listener.Addr().String())
	}
	everywhere := &http.Transport{DialContext: dial, DialTLSContext: dial}
	defer everywhere.CloseIdleConnections()

	const shop = "www.shop.example"
	session := browser.Session{Cookies: []browser.Cookie{
		{Name: "admin", Value: `{"id":7}`, Domain: shop, Path: "/admin"},
		{Name: "secure", Value: `"s"`, Domain: shop, Path: "/", Secure: true},
		{Name: "wide", Value: "w", Domain: ".shop.example", Path: "/"},
		{Name: "parent", Value: "p", Domain: "shop.example", Path: "/"},
		{Name: "six", Value: "6", Domain: "[::1]", Path: "/"},
	}}
	for _, c := range []struct{ site, address, want string }{
		{shop, "http://" + shop, "beta=1; wide=w"},
		{shop, "https://" + shop + "/", `beta=1; secure="s"; wide=w`},
		{shop, "http://" + shop + "/admin/users", `admin={"id":7}; beta=1; wide=w`},
		{shop, "http://" + shop + "/administrators", "beta=1; wide=w"},
		{shop, "http://" + shop + ":8080/", ""},
		{shop, "http://cdn.shop.example/", ""},
		{"[::1]", "http://[::1]/", "beta=1; six=6"},
		{"[::1]:8080", "http://[::1]:8080/", "beta=1; six=6"},
	} {
		transport, err := newSiteTransport(browser.Site{
			Origin: url.URL{Scheme: "http", Host: c.site}, Auth: browser.Auth{Cookies: []browser.Pair{{Name: "beta", Value: "1"}}}, Session: session,
		})
		if err != nil {
			t.Fatal(err)
		}
		transport.own, transport.others = everywhere, everywhere
		response, err := transport.RoundTrip(httptest.NewRequestWithContext(t.Context(), http.MethodGet, c.address, nil))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(response.Body); err != nil || response.Body.Close() != nil || string(got) != c.want {
			t.Errorf("%s was sent %q (%v), want %q", c.address, got, err, c.want)
		}
	}
}
