package conformance

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"

	"pagepair/capture"
)

// useDisplay gives the test an X server of its own.
func useDisplay(t *testing.T) {
	t.Helper()
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp")
	said, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = server.Process.Signal(syscall.SIGTERM), server.Wait() })
	number, err := bufio.NewReader(said).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
	t.Setenv("WAYLAND_DISPLAY", "")
}

// The pages stand in for the tester: they go to a provider on another site and come back with a ticket.
func TestASignInByHandServesEveryBrowser(t *testing.T) {
	useDisplay(t)
	inEach(t, func(t *testing.T, s *subject) {
		if s.name != "chrome" && s.name != "firefox" {
			t.Skip("a tester signs in with Chrome or Firefox")
		}
		done := make(chan struct{})
		finish := sync.OnceFunc(func() { close(done) })
		provider := otherSite(serve(t, routes{"/": html(script(`location=new URLSearchParams(location.search).get('back')`))}))
		site := serve(t, routes{
			"/{$}": func(w http.ResponseWriter, r *http.Request) {
				if hasCookie(r, "session", "open") {
					html(box+script(`localStorage.token=='t'&&ok()`))(w, r)
				} else {
					redirect(provider+"/?back=http://"+r.Host+"/ticket")(w, r)
				}
			},
			"/ticket": func(w http.ResponseWriter, r *http.Request) {
				http.SetCookie(w, &http.Cookie{Name: "session", Value: "open", HttpOnly: true, Path: "/"})
				html(script(`localStorage.token='t';fetch('/done')`))(w, r)
			},
			"/done": func(http.ResponseWriter, *http.Request) { finish() },
		})
		r := request(site + "/")
		session, err := capture.NewLauncher().SignIn(t.Context(), s.choice, r, done)
		if r.Site.Session = session; err != nil {
			t.Fatal(err)
		}
		inEach(t, func(t *testing.T, other *subject) { wantGreen(t, other.shoot(t, r)) })
	})
}
