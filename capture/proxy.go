package capture

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"pagepair/capture/chromium"
	"pagepair/core/browser"
)

// A route is the browser's way to one origin.
type route struct {
	asked time.Time
	proxy func() (*url.URL, error)
}

// routes are by origin. They are asked for again now and then, since the window stays open while a VPN comes and goes.
var routes = struct {
	sync.Mutex
	to map[string]route
}{to: map[string]route{}}

// proxyAsTheBrowser sends our own requests the way that the browser's go. Where there
// is no Chrome or Edge to ask, HTTPS_PROXY, HTTP_PROXY and NO_PROXY decide.
func proxyAsTheBrowser(r *http.Request) (*url.URL, error) {
	host := strings.ToLower(r.URL.Hostname())
	if ip, _ := netip.ParseAddr(host); ip.IsLoopback() || host == "localhost" {
		return nil, nil
	}
	origin := url.URL{Scheme: r.URL.Scheme, Host: strings.TrimSuffix(strings.ToLower(r.URL.Host), ":"+browser.Port(&url.URL{Scheme: r.URL.Scheme}))}
	proxy, err := routeTo(origin.String()).proxy()
	// The variable may hold a password for that proxy.
	if named, wrong := http.ProxyFromEnvironment(r); err != nil || proxy != nil && named != nil && named.Hostname() == proxy.Hostname() && browser.Port(named) == proxy.Port() {
		return named, wrong
	}
	return proxy, nil
}

func routeTo(origin string) route {
	const fresh, patience = 10 * time.Minute, 15 * time.Second
	routes.Lock()
	defer routes.Unlock()
	if time.Since(routes.to[origin].asked) > fresh {
		routes.to[origin] = route{time.Now(), sync.OnceValues(func() (*url.URL, error) {
			program, err := chromium.Find("chrome")
			if err != nil {
				return nil, err
			}
			ctx, cancel := context.WithTimeout(context.Background(), patience) // many requests may wait for the answer
			defer cancel()
			return chromium.ProxyFor(ctx, program, origin)
		})}
	}
	return routes.to[origin]
}
