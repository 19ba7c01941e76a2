package crawl

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"pagepair/core/browser"
)

func base(t testing.TB, address string) Base {
	b, err := ParseBase(address)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestNamesCarryBetweenBasePaths(t *testing.T) {
	production, staging := base(t, "https://shop.example"), base(t, "https://staging.example/v2?preview=1")
	for address, want := range map[string]string{
		"https://shop.example/Events/Jazz":    "https://staging.example/v2/Events/Jazz?preview=1",
		"https://SHOP.example/cart#total":     "https://staging.example/v2/cart?preview=1",
		"https://shop.example/app#/orders/1":  "https://staging.example/v2/app?preview=1#/orders/1",
		"https://shop.example/find?q=a+b":     "https://staging.example/v2/find?q=a+b&preview=1",
		"https://shop.example.org/cart":       "",
		"https://shop.example:8443/cart":      "",
		"mailto:box-office@shop.example/cart": "",
	} {
		if name, ok := production.Name(address); ok != (want != "") || ok && staging.URL(name) != want {
			t.Errorf("%s: named %q (%t), at %s; want %q", address, name, ok, staging.URL(name), want)
		}
	}
	if name, ok := staging.Name("https://staging.example/v20/cart"); ok {
		t.Errorf("another folder is on the site as %q", name)
	}
}

func TestAHostBeyondASCIIIsTheOneThatABrowserNames(t *testing.T) {
	const named = "https://www.xn--bcher-kva.example:8443/cart"
	typed := base(t, "https://www.Bücher.example:8443")
	u, _ := url.Parse(named)
	if name, _ := typed.Name(named); name != "/cart" || !typed.Site(browser.Auth{}).Owns(u) || !typed.Claims(named, base(t, "https://bücher.example:8443")) {
		t.Errorf("it is named %q, or is not the site's own", name)
	}
}

func TestWhatAFrontierLeavesOut(t *testing.T) {
	f := NewFrontier([]string{"admin", "/tags/**"}, 30)
	for name, want := range map[string]bool{
		"/admin": false, "/admin/users": false, "/administration": true, "/tags/a/b": false,
		"/blog": true, "/Terms.PDF": false,
	} {
		if f.Offer(name, "") != want {
			t.Errorf("%s: want %t", name, want)
		}
	}
	taken := func(pattern string) (n int) {
		for i := range 50 {
			if f.Offer(fmt.Sprintf(pattern, i), "/") {
				n++
			}
		}
		return n
	}
	if queries, pages := taken("/find?page=%d"), taken("/page/%d"); queries != 20 || pages != 8 || len(f.Waiting()) != 0 || len(f.Beyond()) != 30+42 {
		t.Errorf("took %d queries and %d pages, and left out %q", queries, pages, f.Beyond())
	}
}

func TestQueriesWaitButOnlyARowOfThemIsCut(t *testing.T) {
	f := NewFrontier(nil, 500)
	for i := range 100 {
		f.Offer(fmt.Sprint("/?p=", i), "/")
	}
	if waiting := f.Waiting(); len(waiting) != 80 || waiting[0] != "/?p=20" || len(f.Waiting()) != 0 {
		t.Errorf("these waited: %q", waiting)
	}
	for month, from := 1, "/"; f.Offer(fmt.Sprint("/calendar?month=", month), from) || len(f.Waiting()) > 0; month++ {
		from = fmt.Sprint("/calendar?month=", month)
	}
	if want := fmt.Sprint("/calendar?month=", LongestChain+1); !slices.Equal(f.Endless(), []string{want}) || len(f.Beyond()) > 0 {
		t.Errorf("cut at %q, and left out %q", f.Endless(), f.Beyond())
	}
}

func TestSitemapIndexesAndGzip(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		at := func(path string) string { return "<loc> http://" + r.Host + path + "\n</loc>" }
		switch r.URL.Path {
		case "/sitemap.xml":
			fmt.Fprint(w, "\ufeff<sitemapindex><sitemap>", at("/part.xml.gz"), "</sitemap><sitemap>", at("/sitemap.xml"), "</sitemap></sitemapindex>")
		case "/part.xml.gz":
			packer := gzip.NewWriter(w)
			fmt.Fprint(packer, "<urlset><url>", at("/a"), "</url><url>", at("/b?x=1&amp;y=2"), "</url></urlset>")
			_ = packer.Close()
		case "/endless.xml":
			fmt.Fprint(w, "<urlset>")
			for filler, err := bytes.Repeat([]byte(" "), 1<<20), error(nil); err == nil; {
				_, err = w.Write(filler)
			}
		}
	}))
	defer server.Close()
	site := base(t, server.URL)
	if names, err := Sitemap(t.Context(), server.Client(), site, site, "/sitemap.xml", 100); err != nil || !slices.Equal(names, []string{"/a", "/b?x=1&y=2"}) {
		t.Errorf("got %q, %v", names, err)
	}
	if _, err := Sitemap(t.Context(), server.Client(), site, site, "/endless.xml", 100); err == nil || !strings.Contains(err.Error(), "MB") {
		t.Errorf("an endless sitemap gives %v", err)
	}
}

func FuzzAPageNeverLeavesItsSite(f *testing.F) {
	f.Add("https://shop.example/v2/a%2Fb?x=1#/route")
	f.Add("https://shop.example/v2//other.example/@x")
	site := base(f, "https://shop.example/v2")
	f.Fuzz(func(t *testing.T, address string) {
		if name, ok := site.Name(address); ok && !strings.HasPrefix(site.URL(name), "https://shop.example/v2") {
			t.Errorf("%q is named %q, which is at %s", address, name, site.URL(name))
		}
	})
}

func TestASessionFolderIsNoPartOfAName(t *testing.T) {
	base := Bases("https://shop.example/app/de")[0]
	if name, ok := base.Name("https://shop.example/app/(S(lit3py55t21z5v55vlm25s55))/de/cart.aspx"); !ok || name != "/cart.aspx" {
		t.Errorf("got %q, %v", name, ok)
	}
}
