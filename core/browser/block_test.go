package browser_test

import (
	"strings"
	"testing"

	"pagepair/core/browser"
)

func TestWhatABlockCovers(t *testing.T) {
	for _, c := range []struct{ typed, covered, spared string }{
		{"ads.test", "https://ads.test http://eu.ads.test:8080/a?b wss://qa@ADS.test/", "https://bads.test/ https://ads.test.shop.test/ https://shop.test/?from=.ads.test/"},
		{" HTTPS://Ads.Test/ ", "http://ads.test/a.js", "https://shop.test/"},
		{"*.ads.test", "https://eu.ads.test/ https://ads.test/", "https://bads.test/"},
		{"*tracker*", "https://a.mytracker.test/", "https://shop.test/tracker/"},
		{"localhost:81", "http://localhost:81/a", "http://localhost:8181/ http://localhost/"},
		{"[::1]:81", "http://[::1]:81/", "http://[::1]:82/"},
		{"cdn.test/Ads", "https://cdn.test/Ads https://cdn.test/ads/a.js https://cdn.test/ads?a", "https://cdn.test/adsl https://cdn.test/"},
		{"cdn.test/**/*.gif", "https://cdn.test/a.gif https://cdn.test/a/b/c.gif?d", "https://cdn.test/a.png"},
		{"**/ads/**", "https://shop.test/ads/a https://cdn.test/eu/ads/a/b", "https://shop.test/ https://ads.test/roads/a"},
		{"cdn.test/t.js?id=1", "https://cdn.test/t.js?id=1&b=2", "https://cdn.test/t.js?id=12"},
		{"bücher.test/ü", "https://xn--bcher-kva.test/%C3%BC", "https://bucher.test/%C3%BC"},
	} {
		b, err := browser.ParseBlock(c.typed)
		if err != nil {
			t.Fatal(c.typed, err)
		}
		for addresses, want := range map[string]bool{c.covered: true, c.spared: false} {
			for address := range strings.FieldsSeq(addresses) {
				if b.Covers(address) != want {
					t.Errorf("%q covers %s: want %t", c.typed, address, want)
				}
			}
		}
	}
	for _, typed := range []string{"", "/ads", "ads.test, stats.test", "ads.test stats.test", "https://", "qa:secret@ads.test"} {
		if _, err := browser.ParseBlock(typed); err == nil {
			t.Errorf("%q was taken", typed)
		}
	}
}
