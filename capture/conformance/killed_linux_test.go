package conformance

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pagepair/capture"
	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
)

// children are the processes that this test program started.
func children() (pids []int) {
	lists, _ := filepath.Glob("/proc/self/task/*/children") // the pattern is valid
	for _, list := range lists {
		text, _ := os.ReadFile(list) // a thread may have ended
		for _, word := range strings.Fields(string(text)) {
			pid, _ := strconv.Atoi(word)
			pids = append(pids, pid)
		}
	}
	return pids
}

// ownProcesses returns a function that lists the browsers which the test starts from now on.
func ownProcesses(t *testing.T, s *subject) func() []int {
	if s.choice.WebDriver != "" {
		t.Skip("the browser is the server's process")
	}
	before := children()
	return func() []int {
		return slices.DeleteFunc(children(), func(pid int) bool { return slices.Contains(before, pid) })
	}
}

// ownRun runs three pages, one at a time, in browsers of its own. It calls
// visited while the second is being asked for, and checks that nothing is left behind.
func ownRun(ctx context.Context, t *testing.T, s *subject, visited func(browsers []int)) (map[string]result.Status, *result.Run, error) {
	started := ownProcesses(t, s)
	// Chromium's socket must have a short path, which t.TempDir's is not.
	temporary, err := os.MkdirTemp("", "run")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(temporary) })
	t.Setenv("TMPDIR", temporary)
	site := func() string {
		return serve(t, routes{"/": html(green), "/b": func(w http.ResponseWriter, r *http.Request) {
			visited(started())
			html(green)(w, r)
		}})
	}
	got, err := run.Run(ctx, run.Options{Jobs: 1, Browsers: capture.NewLauncher(), App: project.App{
		URL: site(), StagingURL: site(), Pages: []project.Page{{Path: "/a"}, {Path: "/b"}, {Path: "/c"}},
		Browsers: []project.Browser{project.Browser(s.choice)}, Viewports: []browser.Viewport{{Width: width, Height: height}},
	}})
	if files, _ := os.ReadDir(temporary); len(files) > 0 || len(started()) > 0 {
		t.Errorf("left behind: the files %v and the processes %v", files, started())
	}
	verdicts := map[string]result.Status{}
	for _, pair := range got.Pairs {
		verdicts[pair.Name] = pair.Status
	}
	return verdicts, got, err
}

func killAll(group int) { _ = syscall.Kill(-group, syscall.SIGKILL) } // it may be dead from the last time

var drawsPages = regexp.MustCompile(`--type=renderer|-isForBrowser|WebKitWebProcess`)

// killTabs ends those processes of a browser that hold its pages.
func killTabs(group int) {
	all, _ := os.ReadDir("/proc") // without it the test finds no crash
	for _, entry := range all {
		pid, err := strconv.Atoi(entry.Name())
		if own, _ := syscall.Getpgid(pid); err != nil || own != group {
			continue
		}
		if line, _ := os.ReadFile("/proc/" + entry.Name() + "/cmdline"); drawsPages.Match(line) {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}

func TestABrowserKilledInMidRun(t *testing.T) {
	inEach(t, func(t *testing.T, s *subject) {
		if s.classic { // each load would start a browser, one after another
			s.leads(t)
		}
		for name, c := range map[string]struct {
			kills int32
			want  result.Status
			kill  func(group int)
		}{"once": {1, result.Same, killAll}, "each time": {99, result.Error, killAll}, "only its tab": {1, result.Same, killTabs}} {
			if (s.name == "webkit" || s.sampled) && name != "only its tab" {
				continue // each of WebKit's pages has a new browser anyway, and Firefox is slow to start
			}
			t.Run(name, func(t *testing.T) {
				var kills atomic.Int32
				verdicts, got, err := ownRun(t.Context(), t, s, func(browsers []int) {
					if kills.Add(1) <= c.kills {
						for _, pid := range browsers {
							c.kill(pid)
						}
					}
				})
				if diff := cmp.Diff(map[string]result.Status{"/a": result.Same, "/b": c.want, "/c": result.Same}, verdicts); diff != "" || err != nil {
					t.Fatalf("%v\n%s%+v", err, diff, got.Pairs)
				}
				if kills.Load() < 3 {
					t.Errorf("the page was asked for %d times, so it was not tried again", kills.Load())
				}
				if c.want == result.Error && !strings.Contains(got.Pairs[1].Error, "crashed twice") {
					t.Errorf("got the error %q", got.Pairs[1].Error)
				}
			})
		}
	})
}

func TestACancelledRunKeepsItsPairsAndLeavesNothing(t *testing.T) {
	inEach(t, func(t *testing.T, s *subject) {
		s.leads(t)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		verdicts, got, err := ownRun(ctx, t, s, func([]int) { cancel() })
		if len(verdicts) != 1 || verdicts["/a"] != result.Same || got.Finished || got.Status != result.Error || !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, finished %v, status %s, error %v", verdicts, got.Finished, got.Status, err)
		}
	})
}

func TestACrashDoesNotSendAStepsWriteTwice(t *testing.T) {
	inEach(t, func(t *testing.T, s *subject) {
		s.leads(t)
		started := ownProcesses(t, s)
		var orders atomic.Int32
		r := request(serve(t, routes{
			"GET /{$}": html(`<form method=post><button>Order</button></form>`),
			"POST /{$}": func(w http.ResponseWriter, r *http.Request) {
				if orders.Add(1) == 1 {
					for _, pid := range started() {
						killTabs(pid)
					}
				}
				html(green)(w, r)
			},
		}))
		r.Steps = []browser.Step{{Action: browser.Click, Selector: "button"}}
		own, err := capture.NewLauncher().Launch(t.Context(), s.choice)
		if err != nil {
			t.Fatal(err)
		}
		defer own.Close()
		_, err = own.Capture(t.Context(), r)
		if wantError(t, err, "crashed after the page had sent a write"); orders.Load() != 1 {
			t.Errorf("the order was sent %d times", orders.Load())
		}
	})
}

func TestAPageThatLeavesForAnEmptyOneHasNotCrashed(t *testing.T) {
	inEachEngine(t, func(t *testing.T, s *subject) {
		if s.classic {
			t.Skip("its driver tells of a crash in words")
		}
		r := page(t, green+`<a href="about:blank">Leave</a>`)
		r.Steps = []browser.Step{{Action: browser.Click, Selector: "a"}}
		if c := s.shoot(t, r); c.URL != "about:blank" {
			t.Errorf("it ended at %s", c.URL)
		}
	})
}
