// Package handover moves a project across the product's borders: out to a CI
// system, and in from another tool's config.
package handover

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/store"
	"pagepair/core/zone"
)

// importedBaseline is where a config with one site keeps its reference.
const importedBaseline = "pagepair-baseline"

// Sources lists the files that Import reads.
func Sources(path string) store.Inputs {
	inputs := store.Inputs{path}
	if config, _, err := readConfig(path); err == nil {
		if name := take[string](config, "imports"); name != "" {
			inputs = inputs.With(filepath.Join(filepath.Dir(path), name))
		}
	}
	return inputs
}

// Imported is an unsaved project, and what a tester should know of its making.
type Imported struct {
	Doc *project.Document
	// Sides says which of the config's sites became production.
	Sides string
	// NotCarried says of each setting that could not be carried over what became of it.
	NotCarried []string
}

// Import makes a project of a BackstopJS or Wraith config.
func Import(path string) (Imported, error) {
	var im importer
	config, err := im.read(path)
	switch {
	case err != nil:
	case config.has("scenarios"):
		err = im.backstop(config)
	case config.has("domains") || config.has("imports"):
		err = im.wraith(config, filepath.Dir(path))
	default:
		err = errors.New("it has neither BackstopJS's scenarios nor Wraith's domains; give backstop.json or Wraith's YAML file")
	}
	if err != nil {
		return Imported{}, fmt.Errorf("%s: %w", path, err)
	}
	app, secrets := im.app.Concealed()
	for _, secret := range secrets {
		im.note("", "the secret in %s: set the variable %s to it", secret.Key, secret.Name)
	}
	if problems := app.Check(); len(problems) > 0 {
		for i := range problems {
			problems[i].File = path
		}
		return Imported{}, project.Problems(problems)
	}
	doc := project.New()
	doc.App = app
	return Imported{doc, im.sides, im.lines()}, nil
}

// settings is a mapping of the other tool's config. Keys are removed as they are
// carried over, so that what remains can be listed.
type settings map[string]yaml.Node

// read is readConfig with a note for each key that is given twice.
func (im *importer) read(path string) (settings, error) {
	config, repeated, err := readConfig(path)
	for _, key := range repeated {
		im.note("", "%s: it is given more than once in %s, and the last one counts", key, filepath.Base(path))
	}
	return config, err
}

func (s settings) has(name string) bool {
	_, ok := s[name]
	return ok
}

// take removes and returns a setting, unless it has another type.
func take[T any](s settings, name string) T {
	var value, zero T
	node, ok := s[name]
	if !ok || node.Decode(&value) != nil {
		return zero
	}
	delete(s, name)
	return value
}

// takeAll reads settings that hold one value or a list, leaving out empty ones.
func takeAll[T comparable](s settings, names ...string) []T {
	var values []T
	for _, name := range names {
		values = append(append(values, take[[]T](s, name)...), take[T](s, name))
	}
	var zero T
	return slices.DeleteFunc(values, func(v T) bool { return v == zero })
}

type importer struct {
	app   project.App
	sides string
	notes []string
	where map[string][]string // by note
}

// note records something that was not carried over, on a page or, if that is empty, anywhere.
func (im *importer) note(page, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if im.where == nil {
		im.where = map[string][]string{}
	}
	if _, known := im.where[text]; !known {
		im.notes = append(im.notes, text)
	}
	if !slices.Contains(im.where[text], page) {
		im.where[text] = append(im.where[text], page)
	}
}

func (im *importer) lines() []string {
	lines := make([]string, len(im.notes))
	for i, text := range im.notes {
		switch pages := im.where[text]; {
		case slices.Contains(pages, ""):
			lines[i] = text
		case len(pages) > 3:
			lines[i] = fmt.Sprintf("%s (on %s and %d more)", text, strings.Join(pages[:2], ", "), len(pages)-2)
		default:
			lines[i] = fmt.Sprintf("%s (on %s)", text, strings.Join(pages, ", "))
		}
	}
	return lines
}

// instead says what to use for settings that have no equal here.
var instead = []struct {
	names  []string
	advice string
}{
	{[]string{"misMatchThreshold", "threshold", "fuzz", "resembleOutputOptions"}, "each change is judged by itself, never as a share of the page; tolerance: relaxed forgives re-encoded photos"},
	{[]string{"onBeforeScript", "onReadyScript", "before_capture", "snap_file"}, "scripts are never run; steps, login and hide do what most of them do"},
	{[]string{"cookiePath", "cookies"}, "put the cookies under auth"},
	{[]string{"readyEvent"}, "pages are waited for until they settle; add a wait step if that is too early"},
	{[]string{"engine", "engineOptions", "engineFlags", "casperFlags", "browser", "phantomjs_options"}, "the project uses your Chrome, Chromium or Edge"},
	{[]string{"asyncCaptureLimit", "asyncCompareLimit", "save_image_threads", "num_threads"}, "use run --jobs"},
	{[]string{"paths", "report", "ci", "directory", "history_dir", "gallery", "mode", "highlight_color"}, "screenshots and reports go to the run folder"},
	{[]string{"selectorExpansion", "expect"}, "every element that a selector matches is compared"},
}

// noteRest lists the settings that were not taken and are not switched off.
func (im *importer) noteRest(page string, s settings) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		if node := s[name]; len(node.Content) == 0 && slices.Contains([]string{"", "null", "~", "false", "0"}, node.Value) {
			continue
		}
		advice := "pagepair has no such setting"
		for _, entry := range instead {
			if slices.Contains(entry.names, name) {
				advice = entry.advice
			}
		}
		im.note(page, "%s: %s", name, advice)
	}
}

func (im *importer) addViewport(v browser.Viewport) {
	if !slices.Contains(im.app.Viewports, v) {
		im.app.Viewports = append(im.app.Viewports, v)
	}
}

// An importedPage is one of the other tool's screenshots.
type importedPage struct {
	project.Page
	include, exclude []string // selectors; no include means the whole page
	// removed are those of exclude that the other tool takes off the page.
	removed []string
}

// addPages turns per-screenshot selectors into zones, which are scoped by path.
// Where screenshots of one path disagree, more is compared rather than less.
func (im *importer) addPages(pages []importedPage) {
	byPath := map[string][]importedPage{}
	for _, p := range pages {
		byPath[p.Path] = append(byPath[p.Path], p)
	}
	for _, p := range pages {
		twins := byPath[p.Path]
		if !slices.ContainsFunc(im.app.Pages, func(q project.Page) bool { return q.Path == p.Path && slices.Equal(q.Steps, p.Steps) }) {
			im.app.Pages = append(im.app.Pages, p.Page)
		} else {
			im.note(p.Name, "a second screenshot of the same page: the page is compared once, under its first name")
		}
		if !slices.ContainsFunc(twins, func(t importedPage) bool { return len(t.include) == 0 }) {
			for _, selector := range p.include {
				im.app.Include = withZone(im.app.Include, selector, p.Path)
			}
		} else if len(p.include) > 0 {
			im.note(p.Name, "selectors: another screenshot shows the whole of this page, so all of it is compared")
		}
		for _, selector := range p.exclude {
			if slices.ContainsFunc(twins, func(t importedPage) bool { return !slices.Contains(t.exclude, selector) }) {
				im.note(p.Name, "hiding %s: another screenshot of this page shows it, so it is compared", selector)
				continue
			}
			if im.app.Exclude = withZone(im.app.Exclude, selector, p.Path); slices.Contains(p.removed, selector) {
				im.note(p.Name, "removeSelectors %s: it is excluded from the comparison, but stays on the page", selector)
			}
		}
	}
	for i, z := range im.app.Exclude {
		if len(z.Paths) == len(byPath) {
			im.app.Exclude[i].Paths = nil
		}
	}
}

func withZone(zones []zone.Zone, selector, path string) []zone.Zone {
	i := slices.IndexFunc(zones, func(z zone.Zone) bool { return z.Selector == selector })
	if i < 0 {
		i, zones = len(zones), append(zones, zone.Zone{Selector: selector})
	}
	if glob := zone.Literal(pageName(path)); !slices.Contains(zones[i].Paths, glob) {
		zones[i].Paths = append(zones[i].Paths, glob)
	}
	return zones
}

// pageName is a path as runs name it, which is what zones are matched against.
func pageName(path string) string {
	name, err := crawl.Listed(path)
	if err != nil {
		return path
	}
	return name
}
