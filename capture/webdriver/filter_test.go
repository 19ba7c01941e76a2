package webdriver

import (
	"net/url"
	"regexp"
	"testing"
)

// A test in a real browser can have neither the usual ports nor a host name.
func TestTheFilterKeepsCookiesToTheSitesOrigin(t *testing.T) {
	for _, c := range []struct {
		site, address string
		blocked       bool
	}{
		{"http://shop.example", "http://shop.example/", false},
		{"http://shop.example:80", "https://qa:secret@shop.example/", false},
		{"http://shop.example", "http://shop.example:8080/?http://shop.example/", true},
		{"https://Shop.example", "wss://shop.example/live", false},
		{"https://Shop.example", "http://shop.example/", true},
		{"https://shop.example", "https://shop.example@shop.example:8443/", true},
		{"https://shop.example", "https://shop.example.org:8443/", false},
		{"https://shop.example:8443", "https://shop.example/", true},
		{"http://shop.example:808", "http://shop.example:8080/library.js", true},
		{"http://bücher.example", "http://xn--bcher-kva.example:81/", true},
		{"http://[::1]:8080", "http://[::1]:8080/", false},
		{"http://[::1]:8080", "ws://[::1]:8081/", true},
	} {
		origin, err := url.Parse(c.site)
		if err != nil {
			t.Fatal(err)
		}
		blocked := false
		for _, r := range contentFilter(outfit{signedIn: *origin, noBeacons: true}) {
			if r.Action != block && regexp.MustCompile(r.Trigger.URL).MatchString(c.address) {
				blocked = r.Action == blockCookies
			}
		}
		if blocked != c.blocked {
			t.Errorf("signed in to %s, the cookies of %s are blocked: %v", c.site, c.address, blocked)
		}
	}
}
