//go:build cgo && linux

package desktop_test

import (
	"bytes"
	"fmt"
	"image"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

// club has one field on each page, which is green so that the mouse finds it.
type club struct {
	password string
	comments atomic.Int32
}

func (c *club) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	form := func(title, action, field string) {
		_, _ = fmt.Fprintf(w, `<!doctype html><title>%s</title><link rel=icon href="data:,"><style>input {width: 200px; height: 60px; border: 0; background: #10c030}</style>
			<h1>%[1]s</h1><form method=post action=%s>%s <button>Send</button></form>`, title, action, field)
	}
	switch _, guest := r.Cookie("member"); {
	case r.URL.Path == "/in" && r.PostFormValue("key") == c.password:
		http.SetCookie(w, &http.Cookie{Name: "member", Value: "yes"})
		http.Redirect(w, r, "/", http.StatusSeeOther)
	case guest != nil:
		form("Door", "/in", "<label>Password <input type=password name=key></label>")
	case r.PostFormValue("text") == "Hello":
		c.comments.Add(1)
		form("Thanks", "/", "")
	default:
		form("Lounge", "/", "<label>Comment <input name=text></label>")
	}
}

func TestASignInAndAFlowAreRecordedFromRealInputAndNoPasswordReachesAFile(t *testing.T) {
	t.Parallel()
	live, next := &club{password: "live-k3y-7731"}, &club{password: "next-k3y-9902"}
	production, staging := httptest.NewServer(live), httptest.NewServer(next)
	t.Cleanup(production.Close)
	t.Cleanup(staging.Close)
	dir := t.TempDir()
	s, file := newScreen(t, "XDG_CACHE_HOME="+dir, "DBUS_SESSION_BUS_ADDRESS=disabled:"), filepath.Join(dir, "club.yml")
	write(t, file, fmt.Appendf(nil, "app:\n  url: %s\n  stgurl: %s\n  resize: 800x600\n  onlytest: [/]\n", production.URL, staging.URL))
	var said bytes.Buffer
	window := s.command(binary, file)
	window.Stdout, window.Stderr = &said, &said
	if err := window.Start(); err != nil {
		t.Fatal(err)
	}
	// With no window manager, the keys go to where the focus is put.
	inWindow := func(keys string) {
		s.do("search --name ^club.yml windowfocus --sync")
		s.do("key " + keys + " sleep 0.3")
	}
	fillIn := func(page, text, nextPage string) {
		t.Helper()
		var field image.Rectangle
		s.await("the browser shows "+page, func() bool { field = find(s.shot(), green); return s.titled("^"+page)() && !field.Empty() })
		s.do("search --onlyvisible --name ^"+page+" windowfocus --sync mousemove %d %d click 1", field.Min.X+30, field.Min.Y+30)
		s.enter(text + "\n")
		s.await("the browser shows "+nextPage, s.titled("^"+nextPage))
	}
	saved := func(part string) func() bool {
		return func() bool {
			inWindow("ctrl+s")
			text, _ := os.ReadFile(file)
			return strings.Contains(string(text), part)
		}
	}

	s.await("the window opens", s.titled("^club.yml - pagepair$"))
	inWindow("ctrl+shift+l sleep 0.5 key Return")
	fillIn("Door", next.password, "Lounge")
	inWindow("Return")
	s.await("the browser closes", func() bool { return !s.titled("^Lounge")() })
	inWindow("shift sleep 3") // the next dialog comes once the browser's profile is removed
	s.enter(live.password + "\n")
	s.await("the login is saved", saved("${STAGING_PASSWORD}"))

	inWindow("ctrl+shift+r")
	s.enter("Greet\n")
	fillIn("Lounge", "Hello", "Thanks")
	s.do("key F8 sleep 1")
	inWindow("ctrl+period") // Stop offers to keep the steps
	s.await("the flow is saved", func() bool { inWindow("Return"); return saved("Greet")() })
	inWindow("ctrl+q")
	if err := window.Wait(); err != nil {
		t.Fatal("quitting:", err)
	}
	text, _ := os.ReadFile(file)
	for _, part := range []string{`field "Comment"`, "Hello", "press: Enter", "shot:", "writes: staging", "${PRODUCTION_PASSWORD}"} {
		if !strings.Contains(string(text), part) {
			t.Errorf("the project lacks %q:\n%s", part, text)
		}
	}

	recorded := next.comments.Load()
	run := s.command(binary, "run", file, "--out", filepath.Join(dir, "out"))
	run.Env = append(run.Env, "PRODUCTION_PASSWORD="+live.password, "STAGING_PASSWORD="+next.password)
	out, _ := run.CombinedOutput() // what the sites got says more than the exit code
	if live.comments.Load() != 0 || recorded != 1 || next.comments.Load() != 2 {
		t.Errorf("production got %d comments, staging %d while recording and %d in all; want 0, 1 and 2\n%s", live.comments.Load(), recorded, next.comments.Load(), out)
	}

	write(t, filepath.Join(dir, "output.txt"), append(said.Bytes(), out...))
	// All of the test's temporary folders are in one, the window's settings too.
	err := filepath.WalkDir(filepath.Dir(dir), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		if bytes.Contains(data, []byte("-k3y-")) {
			t.Error("a password is in", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
