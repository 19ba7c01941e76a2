package conformance

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"pagepair/core/browser"
)

func TestASignInStaysOnItsPort(t *testing.T) {
	inEach(t, func(t *testing.T, s *subject) {
		t.Parallel()
		var heard, own journal
		neighbour := serve(t, routes{"/": func(_ http.ResponseWriter, r *http.Request) { heard.add(r.URL.Path + " " + r.Header.Get("Cookie")) }})
		reachOut := func(name string) string {
			return fmt.Sprintf(`<img hidden src="%[1]s/%[2]s-picture"><img hidden src="/away/%[2]s-redirected"><script>new WebSocket('%[3]s/%[2]s-socket')</script>`,
				neighbour, name, strings.Replace(neighbour, "http", "ws", 1))
		}
		site := serve(t, routes{
			"GET /login": html(`<form method=post><input id=user></form>`),
			"POST /login": func(w http.ResponseWriter, r *http.Request) {
				http.SetCookie(w, &http.Cookie{Name: "session", Value: "open", HttpOnly: true, Path: "/"})
				html(reachOut("login")+`<p class=account>Hello</p>`)(w, r)
			},
			"/private": guarded(func(r *http.Request) bool { return len(r.CookiesNamed("session")) > 0 }, func(w http.ResponseWriter, r *http.Request) {
				http.SetCookie(w, &http.Cookie{Name: "session", Value: "renewed", HttpOnly: true, Path: "/"})
				html(green+reachOut("page")+script(`new WebSocket(location.origin.replace('http','ws')+'/socket')`))(w, r)
			}),
			"/socket":      func(_ http.ResponseWriter, r *http.Request) { own.add(r.Header.Get("Cookie")) },
			"/away/{name}": func(w http.ResponseWriter, r *http.Request) { redirect(neighbour+"/"+r.PathValue("name"))(w, r) },
		})
		r := request(site + "/login")
		session, err := s.LogIn(t.Context(), r, browser.Login{Fields: []browser.Pair{{Name: "#user", Value: "qa"}}, Expect: ".account"})
		if err != nil {
			t.Fatal(err)
		}
		r.URL, r.Site.Session = site+"/private", session
		wantGreen(t, s.shoot(t, r))
		if !mentions(own.sorted(), "session=renewed") {
			t.Errorf("the site's own socket was sent the cookies %q", own.sorted())
		}
		got := heard.sorted()
		if mentions(got, "session=") || !mentions(got, "/login-redirected") || !mentions(got, "/page-redirected") {
			t.Errorf("another port heard %q; want the requests of both pages, with no cookie", got)
		}
	})
}
