package handover

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/zone"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, path, text string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func same[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func mentions(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in\n%s", part, text)
		}
	}
}

func imported(t *testing.T, config string) (app project.App, notes string) {
	t.Helper()
	got, err := Import(put(t, filepath.Join(t.TempDir(), "config"), config))
	must(t, err)
	return got.Doc.App, strings.Join(got.NotCarried, "\n")
}

func TestTwoAddressesSplitIntoSitesAndAPage(t *testing.T) {
	for _, c := range []struct{ reference, url, production, staging, path string }{
		{"https://a.example/cart", "https://b.example/cart", "https://a.example", "https://b.example", "/cart"},
		{"https://a.example", "https://b.example/", "https://a.example", "https://b.example", "/"},
		{"https://a.example/v1/x/y", "https://a.example/v2/x/y", "https://a.example/v1", "https://a.example/v2", "/x/y"},
		{"https://a.example/s?q=1", "https://b.example/s?q=1#top", "https://a.example", "https://b.example", "/s?q=1#top"},
		{"https://a.example/s", "https://a.example/s?beta=1", "https://a.example", "https://a.example?beta=1", "/s"},
		{"", "https://b.example/cart", "", "https://b.example", "/cart"},
	} {
		base, path := scenario{production: webAddress(c.reference), staging: webAddress(c.url)}.split()
		same(t, []string{c.production, c.staging, c.path}, []string{base.production, base.staging, path})
	}
}

func TestBackstopScenariosBecomePagesAndZones(t *testing.T) {
	app, notes := imported(t, `{
	"viewports": [{"label": "phone", "width": "320", "height": 480}], "engine": "puppeteer", "debug": false,
	"scenarioDefaults": {"removeSelectors": ["#cookies"]},
	"scenarios": [
		{"label": "Home", "referenceUrl": "https:\/\/a.example\/", "url": "https://b.example/", "hideSelectors": [".ad"], "selectors": ["document"]},
		{"label": "Cart", "url": "https://b.example/cart", "selectors": ["main"], "delay": 500, "clickSelector": "#add", "onReadyScript": "x.js"},
		{"label": "Blog", "url": "https://blog.example/"},
		{"label": "Local", "url": "index.html"}]}`)
	same(t, []string{"https://a.example", "https://b.example", ""}, []string{app.URL, app.StagingURL, app.Baseline})
	same(t, []browser.Viewport{{Width: 320, Height: 480}}, app.Viewports)
	same(t, []project.Page{{Path: "/", Name: "Home"}, {Path: "/cart", Name: "Cart", Steps: []browser.Step{
		{Action: browser.Wait, Value: "500ms"}, {Action: browser.Click, Selector: "#add"},
	}}}, app.Pages)
	same(t, []string{"#cookies"}, app.Hide)
	same(t, []zone.Zone{{Selector: ".ad", Paths: []string{"/"}}}, app.Exclude)
	same(t, []zone.Zone{{Selector: "main", Paths: []string{"/cart"}}}, app.Include)
	mentions(t, notes, "engine: ", "onReadyScript: scripts are never run", "a project of its own (on Blog)", "over HTTP (on Local)")
	same(t, 4, 1+strings.Count(notes, "\n"))
}

func TestWhereScreenshotsOfAPageDisagreeMoreIsCompared(t *testing.T) {
	app, notes := imported(t, `{"scenarios": [
		{"label": "Part", "url": "https://a.example/", "selectors": ["nav"], "hideSelectors": [".price"]},
		{"label": "Whole", "url": "https://a.example/"}]}`)
	same(t, []int{1, 0, 0}, []int{len(app.Pages), len(app.Include), len(app.Exclude)})
	same(t, importedBaseline, app.Baseline)
	mentions(t, notes, "all of it is compared (on Part)", "hiding .price", "compared once")
}

func TestAnImportKeepsNoPassword(t *testing.T) {
	app, notes := imported(t, `{"scenarios": [{"referenceUrl": "https://a.example/", "url": "https://qa:opensesame@b.example/"}]}`)
	mentions(t, notes, "set the variable")
	if text := fmt.Sprint(app, notes); strings.Contains(text, "opensesame") {
		t.Error(text)
	}
}

func TestWraithKeepsItsOrderAndReadsItsImports(t *testing.T) {
	dir := t.TempDir()
	shared := put(t, filepath.Join(dir, "shared.yaml"), "paths: {home: /, cart: {path: cart, selector: main}}\nscreen_widths: [1]")
	config := put(t, filepath.Join(dir, "capture.yaml"), `imports: shared.yaml
domains: {old: "https://z.example", new: "https://a.example", third: "https://m.example"}
screen_widths: [320, 600x768, wide]
spider_skips: [/admin, !ruby/regexp /^\/tags\//, !ruby/regexp /\d+/]
`)
	got, err := Import(config)
	must(t, err)
	doc, notes := got.Doc, got.NotCarried
	mentions(t, got.Sides, "Production is the first domain, old (https://z.example), and staging the second, new (https://a.example).")
	same(t, []string{"https://z.example", "https://a.example"}, []string{doc.App.URL, doc.App.StagingURL})
	same(t, []project.Page{{Path: "/", Name: "home"}, {Path: "/cart", Name: "cart"}}, doc.App.Pages)
	same(t, []browser.Viewport{{Width: 320, Height: defaultHeight}, {Width: 600, Height: 768}}, doc.App.Viewports)
	same(t, []string{"/admin", "/tags/**"}, doc.App.IgnorePaths)
	same(t, []string{config, shared}, Sources(config))
	mentions(t, strings.Join(notes, "\n"), "domain third", "screen_widths wide", `spider_skips /\d+/`)
}

func TestAConfigThatCannotBeImportedIsNamed(t *testing.T) {
	for config, want := range map[string]string{
		"":                             "neither BackstopJS's scenarios nor Wraith's domains",
		"{\n\"scenarios\": [,]}":       "line 2 is not valid JSON",
		"- a list":                     "not a JSON or YAML config",
		`{"scenarios": [null, {}]}`:    "no scenario has a url",
		"domains:":                     "names no domains",
		"imports: gone.yaml":           "gone.yaml",
		"domains: {a: 'ftp://a.test'}": "ftp",
	} {
		path := put(t, filepath.Join(t.TempDir(), "config"), config)
		_, err := Import(path)
		mentions(t, fmt.Sprint(err), path, want)
	}
}

func TestOfAKeyGivenTwiceTheLastCounts(t *testing.T) {
	for _, config := range []string{
		"screen_widths: [1]\ndomains: {live: 'https://x.example', next: 'https://b.example', live: 'https://a.example'}\npaths: {cart: {path: /old, path: /cart}}\nscreen_widths: [800]",
		`{"screen_widths": [1], "domains": {"live": "https://x.example", "next": "https:\/\/b.example", "live": "https://a.example"},
			"paths": {"cart": {"path": "/old", "path": "/cart"}}, "screen_widths": [800]}`,
	} {
		app, notes := imported(t, config)
		same(t, []string{"https://a.example", "https://b.example"}, []string{app.URL, app.StagingURL})
		same(t, []project.Page{{Path: "/cart", Name: "cart"}}, app.Pages)
		same(t, []browser.Viewport{{Width: 800, Height: defaultHeight}}, app.Viewports)
		mentions(t, notes, "screen_widths: it is given more than once in config, and the last one counts", "domains.live: ", "paths.cart.path: ")
	}
}

func TestEveryMergeKeyCounts(t *testing.T) {
	app, _ := imported(t, "a: &a {screen_widths: [1], paths: [/cart]}\nb: &b {screen_widths: [800]}\n<<: *a\n<<: *b\ndomains: {live: 'https://a.example'}")
	same(t, []int{1, 800}, []int{len(app.Pages), app.Viewports[0].Width})
}

func TestTheSidesAreNamedWithoutTheirSecrets(t *testing.T) {
	got, err := Import(put(t, filepath.Join(t.TempDir(), "config"), `{"scenarios": [{"referenceUrl": "https://a.example/", "url": "https://qa:opensesame@b.example/?key=1"}]}`))
	must(t, err)
	same(t, "Production is the site of referenceUrl (https://a.example), and staging that of url (https://b.example).", got.Sides)
}

func TestASelectorIsExcludedOrComparedAndNeverBoth(t *testing.T) {
	for _, c := range []struct {
		first, second, note    string
		hide, exclude, include int
	}{
		{`"removeSelectors": [".x"]`, `"url": "https://a.example/"`, "hiding .x: another screenshot of this page shows it, so it is compared (on A)", 0, 0, 0},
		{`"removeSelectors": [".x"], "hideSelectors": [".x"]`, `"url": "https://a.example/b"`, "removeSelectors .x: it is excluded from the comparison, but stays on the page (on A)", 0, 1, 0},
		{`"removeSelectors": [".x"], "hideSelectors": [".x"]`, `"url": "https://a.example/", "removeSelectors": [".x"]`, "", 1, 0, 0},
		{`"selectors": [".x", "nav"], "hideSelectors": [".x"]`, `"url": "https://a.example/b"`, "selectors .x: the same scenario hides it, so it gets no zone under include (on A)", 0, 1, 1},
	} {
		app, notes := imported(t, `{"scenarios": [{"label": "A", "url": "https://a.example/", `+c.first+`}, {"label": "B", `+c.second+`}]}`)
		about := slices.DeleteFunc(strings.Split(notes, "\n"), func(note string) bool { return !strings.Contains(note, " .x:") })
		same(t, c.note, strings.Join(about, "\n"))
		same(t, []int{c.hide, c.exclude, c.include}, []int{len(app.Hide), len(app.Exclude), len(app.Include)})
	}
}
