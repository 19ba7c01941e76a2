package conformance

import (
	"context"
	"errors"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pagepair/capture"
	"pagepair/capture/child"
	"pagepair/core/browser"
)

// subject is a browser under test. It is started once, by the first test that needs it.
type subject struct {
	name    string
	classic bool
	// sampled is set for all but Chromium while sampling.
	sampled bool
	choose  func() (browser.Choice, error)

	started sync.Once
	choice  browser.Choice
	browser.Browser
	err error
}

var subjects = []*subject{
	{name: "chrome", choose: local("chrome")},
	{name: "firefox", choose: local("firefox")},
	{name: "webkit", choose: local("webkit"), classic: true},
	{name: "chromedriver", choose: driven("")},
	{name: "chromedriver-classic", choose: driven(classicOnly), classic: true},
}

const classicOnly = `{"webSocketUrl": false}`

// driver is the one chromedriver of all tests.
var driver *child.Process

var startDriver = sync.OnceValues(func() (address string, err error) {
	program, err := child.Program{Name: "chromedriver", Variable: "PAGEPAIR_TEST_CHROMEDRIVER", Places: []string{"chromedriver"}, Install: "install chromium-driver"}.Find()
	if err != nil {
		return "", err
	}
	driver, err = child.Start(func(dir string) (*exec.Cmd, error) {
		cmd := exec.Command(program, "--port=0")
		cmd.Env = append(os.Environ(), "TMPDIR="+dir)
		out, err := os.Create(filepath.Join(dir, "said"))
		cmd.Stdout = out
		return cmd, err
	})
	for try := 0; err == nil && try < 600; try++ {
		said, _ := os.ReadFile(filepath.Join(driver.Dir, "said")) // it is read again
		if port := regexp.MustCompile(`successfully on port (\d+)\.`).FindSubmatch(said); port != nil {
			return "http://127.0.0.1:" + string(port[1]), nil
		}
		time.Sleep(100 * time.Millisecond)
	}
	return "", errors.Join(errors.New("chromedriver did not start"), err)
})

func driven(capabilities string) func() (browser.Choice, error) {
	return func() (browser.Choice, error) {
		address, err := startDriver()
		return browser.Choice{Name: "chrome", WebDriver: address, Capabilities: capabilities}, err
	}
}

var gridAddress = os.Getenv("PAGEPAIR_TEST_GRID")

// sampling is set when neither browsers nor a grid are named, to keep "make test" short.
var sampling = os.Getenv("PAGEPAIR_TEST_BROWSERS") == "" && gridAddress == ""

func onGrid(name string) *subject {
	return &subject{name: "grid-" + name, choose: func() (browser.Choice, error) { return browser.Choice{Name: name, WebDriver: gridAddress}, nil }}
}

func local(name string) func() (browser.Choice, error) {
	return func() (browser.Choice, error) { return browser.Choice{Name: name}, nil }
}

func TestMain(m *testing.M) {
	// A page spends much of its time waiting. A flag on the command line still wins.
	_ = flag.Set("test.parallel", "6")
	if gridAddress != "" {
		subjects = []*subject{onGrid("chrome"), onGrid("firefox")}
	}
	if names := os.Getenv("PAGEPAIR_TEST_BROWSERS"); names != "" {
		subjects = slices.DeleteFunc(subjects, func(s *subject) bool { return !slices.Contains(strings.Split(names, ","), s.name) })
	} else {
		// WebKit covers the same code in half the time.
		subjects = slices.DeleteFunc(subjects, func(s *subject) bool { return s.name == "chromedriver-classic" })
		for _, s := range subjects {
			s.sampled = sampling && s.name != "chrome"
		}
	}
	m.Run()
	for _, s := range subjects {
		if s.Browser != nil {
			s.Close()
		}
	}
	if driver != nil {
		driver.Stop()
	}
}

func (s *subject) need(t *testing.T) {
	t.Helper()
	s.started.Do(func() {
		if s.choice, s.err = s.choose(); s.err == nil {
			s.Browser, s.err = capture.NewLauncher().Launch(context.Background(), s.choice)
		}
	})
	var missing *child.MissingError
	if errors.As(s.err, &missing) && os.Getenv("CI") == "" {
		t.Skip(s.err)
	} else if s.err != nil {
		t.Fatal(s.err)
	}
}

// inEach runs a test in each browser. Its subtests may be parallel.
func inEach(t *testing.T, test func(*testing.T, *subject)) {
	t.Helper()
	if len(subjects) == 0 {
		t.Fatal("PAGEPAIR_TEST_BROWSERS names no known browser")
	}
	for _, s := range subjects {
		t.Run(s.name, func(t *testing.T) {
			s.need(t)
			test(t, s)
		})
	}
}

// share picks a sampled browser's cases: one of a table, and more of a long one. A page costs those browsers several times what it costs Chromium.
func (s *subject) share(names []string) (picked []string) {
	const every = 15
	// Firefox runs the same code, and Chromium is the same browser.
	if s.name == "chromedriver" && len(names) < 10 {
		return nil
	}
	for i := (slices.Index(subjects, s) - 1) % len(names); i < len(names); i += every {
		picked = append(picked, names[i])
	}
	return picked
}

// inEachEngine is inEach for what neither guards a site nor depends on a driver. While sampling it
// leaves out Chrome behind its driver, which has Chromium's pages and Firefox's protocol.
func inEachEngine(t *testing.T, test func(*testing.T, *subject)) {
	t.Helper()
	inEach(t, func(t *testing.T, s *subject) {
		if s.name == "chromedriver" {
			s.leads(t)
		}
		test(t, s)
	})
}

// cases runs named tests in parallel: all in Chromium, and a share in each sampled browser.
func cases[Case any](t *testing.T, table map[string]Case, test func(*testing.T, *subject, Case)) {
	t.Helper()
	pickedCases(t, table, (*subject).share, test)
}

// safetyCases is cases for what keeps a site or a secret from harm. No browser leaves one out.
func safetyCases[Case any](t *testing.T, table map[string]Case, test func(*testing.T, *subject, Case)) {
	t.Helper()
	pickedCases(t, table, func(_ *subject, names []string) []string { return names }, test)
}

// pickedCases gives a sampled browser the cases that pick names.
func pickedCases[Case any](t *testing.T, table map[string]Case, pick func(*subject, []string) []string, test func(*testing.T, *subject, Case)) {
	t.Helper()
	t.Parallel() // one table's waiting is another's work
	inEach(t, func(t *testing.T, s *subject) {
		t.Parallel()
		names := slices.Sorted(maps.Keys(table))
		if s.sampled {
			names = pick(s, names)
		}
		for _, name := range names {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(t, s, table[name])
			})
		}
	})
}

// checks is cases for tests that share no shape.
func checks(t *testing.T, table map[string]func(*testing.T, *subject)) {
	t.Helper()
	cases(t, table, func(t *testing.T, s *subject, test func(*testing.T, *subject)) { test(t, s) })
}

// watches skips a test of what classic WebDriver is documented not to do.
func (s *subject) watches(t *testing.T) {
	t.Helper()
	if s.classic {
		t.Skip("classic WebDriver cannot watch a page from its start")
	}
}

// leads skips a long test of the recipe alone in all browsers but the first, unless they were named.
func (s *subject) leads(t *testing.T) {
	t.Helper()
	if s.sampled {
		t.Skip(`"make test-browsers" runs it`)
	}
}

func (s *subject) shoot(t *testing.T, request browser.Request) *browser.Capture {
	t.Helper()
	c, err := s.Capture(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// supports skips a test of a setting that the browser says beforehand it cannot give.
func (s *subject) supports(t *testing.T, request browser.Request) (warnings []string) {
	t.Helper()
	limits, err := s.Check(t.Context(), request)
	if errors.Is(err, browser.ErrUnsupported) && s.name != "chrome" && s.name != "firefox" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	for _, limit := range limits {
		warnings = append(warnings, limit.Text)
	}
	return warnings
}
