package handover

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"pagepair/core/browser"
	"pagepair/core/lazy"
	"pagepair/core/project"
	"pagepair/core/zone"
)

// defaultHeight is for viewports that give only a width.
const defaultHeight = 900

func (im *importer) wraith(config settings, dir string) error {
	if name := take[string](config, "imports"); name != "" {
		shared, err := im.read(filepath.Join(dir, name))
		if err != nil && !config.has("domains") {
			return fmt.Errorf("it has no domains of its own, and imports %s: %w", name, err)
		} else if err != nil {
			im.note("", "imports %s: %v", name, err)
		}
		for key, value := range shared {
			if !config.has(key) {
				config[key] = value
			}
		}
	}
	if err := im.wraithDomains(entriesOf(take[yaml.Node](config, "domains"))); err != nil {
		return err
	}
	im.wraithPaths(take[yaml.Node](config, "paths"))
	im.wraithWidths(takeAll[string](config, "screen_widths"))
	if platform := strings.ToLower(take[string](config, "platform")); platform == "mobile" {
		for i := range im.app.Viewports {
			im.app.Viewports[i].Phone = true
		}
	} else if platform != "" && platform != "desktop" {
		im.note("", "platform %s: it is neither desktop nor mobile, so desktop was taken", platform)
	}
	for _, skip := range take[[]yaml.Node](config, "spider_skips") {
		im.wraithSkip(skip)
	}
	im.noteRest("", config)
	return nil
}

// wraithDomains takes the first for production, as Wraith takes it for the base, whatever their names.
func (im *importer) wraithDomains(domains []namedNode) error {
	named := func(n int) string {
		return strings.TrimSpace(fmt.Sprintf("%s (%s)", domains[n].name, shown(domains[n].value.Value)))
	}
	switch len(domains) {
	case 0:
		return errors.New("it names no domains; import the config that has them")
	case 1:
		im.app.URL, im.app.Baseline = domains[0].value.Value, importedBaseline
		im.sides = fmt.Sprintf("The only domain, %s, is compared with a baseline of itself.", named(0))
		return nil
	}
	im.app.URL, im.app.StagingURL = domains[0].value.Value, domains[1].value.Value
	im.sides = fmt.Sprintf("Production is the first domain, %s, and staging the second, %s. If that is the wrong way round, swap the two addresses.", named(0), named(1))
	for _, domain := range domains[2:] {
		im.note("", "domain %s: a project compares two sites, and the first two were taken", domain.name)
	}
	return nil
}

type namedNode struct {
	name  string
	value *yaml.Node
}

// entriesOf keeps the order of a mapping. A list's items have no names.
func entriesOf(node yaml.Node) []namedNode {
	var list []namedNode
	for i, value := range node.Content {
		if value.Alias != nil {
			value = value.Alias
		}
		if node.Kind != yaml.MappingNode {
			list = append(list, namedNode{"", value})
		} else if i%2 == 1 {
			list = append(list, namedNode{node.Content[i-1].Value, value})
		}
	}
	return list
}

func (im *importer) wraithPaths(paths yaml.Node) {
	var pages []importedPage
	for _, entry := range entriesOf(paths) {
		p := importedPage{Page: project.Page{Name: entry.name, Path: entry.value.Value}}
		var details settings
		if entry.value.Kind == yaml.MappingNode && entry.value.Decode(&details) == nil {
			p.Path, p.include = take[string](details, "path"), takeAll[string](details, "selector")
			im.noteRest(entry.name, details)
		} else if entry.value.Kind != yaml.ScalarNode {
			im.note(entry.name, "its path is a list, so it was left out")
			continue
		}
		p.Path = project.Escape("/" + strings.TrimPrefix(p.Path, "/"))
		pages = append(pages, p)
	}
	im.addPages(pages)
}

func (im *importer) wraithWidths(sizes []string) {
	for _, size := range sizes {
		w, h, hasHeight := strings.Cut(strings.ToLower(size), "x")
		if !hasHeight {
			h = strconv.Itoa(defaultHeight)
		}
		width, errWidth := strconv.Atoi(strings.TrimSpace(w))
		height, errHeight := strconv.Atoi(strings.TrimSpace(h))
		if errWidth != nil || errHeight != nil {
			im.note("", "screen_widths %s: it is neither a width nor a size such as 600x768", size)
			continue
		}
		im.addViewport(browser.Viewport{Width: width, Height: height})
	}
}

// plainPrefix matches a Ruby regular expression that only says how a path starts.
var plainPrefix = lazy.Compile(`^/\^((?:[\w-]|\\[/.-])+)(?:\.\*)?/$`)

func (im *importer) wraithSkip(skip yaml.Node) {
	if skip.Tag != "!ruby/regexp" {
		im.app.IgnorePaths = append(im.app.IgnorePaths, zone.Literal(skip.Value))
		return
	}
	m := plainPrefix.FindStringSubmatch(skip.Value)
	if m == nil {
		im.note("", "spider_skips %s: ignore-paths takes patterns such as /tags/**, not regular expressions", skip.Value)
		return
	}
	prefix := strings.ReplaceAll(m[1], `\`, "")
	if !strings.HasSuffix(prefix, "/") {
		im.app.IgnorePaths = append(im.app.IgnorePaths, prefix+"*")
		prefix += "*/"
	}
	im.app.IgnorePaths = append(im.app.IgnorePaths, prefix+"**")
}
