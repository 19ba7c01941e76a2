package journey

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pagepair/core/result"
)

var binary string

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "2") // each test runs a browser with several tabs
	dir, err := os.MkdirTemp("", "pagepair-journey-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "pagepair")
	build := exec.Command("go", "build", "-o", binary, "pagepair")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	m.Run()
}

// need skips a test whose program is missing, except in CI.
func need(t *testing.T, programs ...string) {
	t.Helper()
	if slices.ContainsFunc(programs, func(p string) bool { _, err := exec.LookPath(p); return err == nil }) {
		return
	}
	if os.Getenv("CI") == "true" {
		t.Fatal("missing:", programs)
	}
	t.Skip("missing:", programs)
}

func needChromium(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it needs a browser")
	}
	need(t, os.Getenv("PAGEPAIR_CHROME"), "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")
}

// desk is a folder in which a tester works.
type desk struct {
	*testing.T
	dir string
	env []string
}

func newDesk(t *testing.T) desk {
	return desk{t, t.TempDir(), []string{"DISPLAY=", "WAYLAND_DISPLAY=", "PAGEPAIR_REVIEWER=QA"}}
}

func (d desk) path(name string) string { return filepath.Join(d.dir, filepath.FromSlash(name)) }

func (d desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d desk) write(name, text string) {
	d.Helper()
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o700))
	d.must(os.WriteFile(d.path(name), []byte(text), 0o600))
}

func (d desk) read(name string) string {
	d.Helper()
	data, err := os.ReadFile(d.path(name))
	d.must(err)
	return string(data)
}

// draw writes a white picture with black boxes.
func (d desk) draw(name string, boxes ...image.Rectangle) {
	m := image.NewNRGBA(image.Rect(0, 0, 400, 300))
	draw.Draw(m, m.Rect, image.White, image.Point{}, draw.Src)
	for _, box := range boxes {
		draw.Draw(m, box, image.NewUniform(color.Black), image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	d.must(png.Encode(&file, m))
	d.write(name, file.String())
}

func (d desk) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.Context(), program, args...)
	cmd.Dir, cmd.Env = d.dir, append(os.Environ(), d.env...)
	return cmd
}

type output struct{ stdout, stderr string }

func (d desk) exits(code int, cmd *exec.Cmd) output {
	d.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != code {
		d.Fatalf("%q: %v, want exit code %d\n%s%s", cmd.Args[1:], err, code, &stdout, &stderr)
	}
	return output{stdout.String(), stderr.String()}
}

// pagepair runs a command line, which must end with that exit code.
func (d desk) pagepair(code int, args ...string) output {
	d.Helper()
	return d.exits(code, d.command(binary, args...))
}

func (d desk) result(code int, args ...string) *result.Run {
	d.Helper()
	var run result.Run
	d.must(json.Unmarshal([]byte(d.pagepair(code, append(args, "--json")...).stdout), &run))
	return &run
}

func (d desk) wantIn(text string, parts ...string) {
	d.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			d.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// open lists the changes that nobody has accepted, as "page: summary".
func open(run *result.Run) []string {
	var lines []string
	for _, pair := range run.Pairs {
		for _, c := range pair.Changes {
			if !c.Approved {
				lines = append(lines, pair.Name+": "+c.Summary)
			}
		}
	}
	return lines
}

// site serves pages that a test can edit, and logs what it is asked.
type site struct {
	url   string
	mu    sync.Mutex
	pages map[string]string
	log   []string
}

func serve(t *testing.T, pages map[string]string) *site {
	s := &site{pages: pages}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.log = append(s.log, r.Method+" "+r.URL.RequestURI())
	page, ok := s.pages[r.URL.Path]
	s.mu.Unlock()
	switch {
	case r.Header.Get("Upgrade") == "websocket":
		s.listen(w, r)
	case !ok:
		http.NotFound(w, r)
	case strings.HasSuffix(r.URL.Path, ".js"):
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, page)
	default:
		fmt.Fprint(w, `<!doctype html><meta charset=utf-8><link rel=icon href="data:,"><style>body{font:16px sans-serif}</style>`, page)
	}
}

// edit replaces text in one page, or in all if the path is empty.
func (s *site) edit(path, old, replacement string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for name, page := range s.pages {
		if path == "" || name == path {
			s.pages[name] = strings.ReplaceAll(page, old, replacement)
		}
	}
}

func (s *site) requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.log)
}

func projectOf(production, staging *site, more string) string {
	return fmt.Sprintf("app:\n  url: %s\n  stgurl: %s\n  resize: [640, 400]\n%s", production.url, staging.url, more)
}
