// Package handover moves a project across the product's borders: out to a CI
// system, and in from another tool's config.
package handover

import (
	"bytes"
	"encoding/json"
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
	if config, err := readConfig(path); err == nil {
		if name := take[string](config, "imports"); name != "" {
			inputs = inputs.With(filepath.Join(filepath.Dir(path), name))
		}
	}
	return inputs
}

// Import makes an unsaved project of a BackstopJS or Wraith config, and says of
// each setting that it could not carry over what became of it.
func Import(path string) (doc *project.Document, notCarried []string, err error) {
	var im importer
	config, err := readConfig(path)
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
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	app, secrets := im.app.Concealed()
	for _, secret := range secrets {
		im.note("", "the secret in %s: set the variable %s to it", secret.Key, secret.Name)
	}
	if problems := app.Check(); len(problems) > 0 {
		for i := range problems {
			problems[i].File = path
		}
		return nil, nil, project.Problems(problems)
	}
	doc = project.New()
	doc.App = app
	return doc, im.lines(), nil
}

// settings is a mapping of the other tool's config. Keys are removed as they are
// carried over, so that what remains can be listed.
type settings map[string]yaml.Node

func readConfig(path string) (settings, error) {
	if ext := strings.ToLower(filepath.Ext(path)); ext == ".js" || ext == ".cjs" || ext == ".mjs" {
		return nil, errors.New(`pagepair never runs scripts; if you trust this one, make JSON of it with: node -p "JSON.stringify(require('./FILE'))" > backstop.json`)
	}
	data, err := project.ReadText(path)
	if err != nil {
		return nil, err
	}
	// JSON is YAML, but for tabs, \/ and surrogate pairs; writing it again removes those.
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		var tree any
		if err := json.Unmarshal(data, &tree); err != nil {
			line := 1
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				line += bytes.Count(data[:syntax.Offset], []byte("\n"))
			}
			return nil, fmt.Errorf("line %d is not valid JSON (%w); correct it and import again", line, err)
		}
		// Wraith may be configured in JSON too, and the order of its domains counts.
		if !bytes.Contains(data, []byte(`"domains"`)) {
			if data, err = yaml.Marshal(tree); err != nil {
				return nil, err
			}
		}
	}
	var config settings
	if err := yaml.Unmarshal(data, &config); err != nil {
		return nil, fmt.Errorf("it is not a JSON or YAML config (%s); correct it and import again", strings.Join(strings.Fields(err.Error()), " "))
	}
	return config, nil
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
	im.where[text] = append(im.where[text], page)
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
			} else {
				im.app.Exclude = withZone(im.app.Exclude, selector, p.Path)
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
