package handover

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/project"
)

// A scenario is one of BackstopJS's. Its referenceUrl is production and its url staging.
type scenario struct {
	settings
	label               string
	production, staging *url.URL // production is nil if it has one address
}

// sites is a pair of base addresses; production is empty if there is one site.
type sites struct{ production, staging string }

func (im *importer) backstop(config settings) error {
	defaults := take[settings](config, "scenarioDefaults")
	im.backstopViewports(config)
	var scenarios []scenario
	for i, own := range take[[]settings](config, "scenarios") {
		s := scenario{settings: settings{}}
		maps.Copy(s.settings, defaults)
		maps.Copy(s.settings, own)
		s.label = cmp.Or(take[string](s.settings, "label"), fmt.Sprint("scenario ", i+1))
		s.staging, s.production = webAddress(take[string](s.settings, "url")), webAddress(take[string](s.settings, "referenceUrl"))
		if s.staging == nil {
			im.note(s.label, "the whole scenario: its url is not a web address; serve local files over HTTP")
			continue
		}
		scenarios = append(scenarios, s)
	}
	if len(scenarios) == 0 {
		return errors.New("no scenario has a url that starts with http:// or https://; serve the pages over HTTP, put in those addresses and import again")
	}

	base := commonestSites(scenarios)
	im.app.URL, im.app.StagingURL = base.production, base.staging
	im.sides = fmt.Sprintf("Production is the site of referenceUrl (%s), and staging that of url (%s).", shown(base.production), shown(base.staging))
	if base.production == "" {
		im.app.URL, im.app.StagingURL, im.app.Baseline = base.staging, "", importedBaseline
		im.sides = fmt.Sprintf("The only site (%s) is compared with a baseline of itself.", shown(base.staging))
	}
	var pages []importedPage
	for _, s := range scenarios {
		path, fits := s.below(base)
		if !fits {
			im.note(s.label, "the whole scenario: it is on other sites than the rest, and needs a project of its own")
			continue
		}
		pages = append(pages, im.backstopPage(s, path))
	}
	im.remove(pages)
	im.addPages(pages)
	im.noteRest("", config)
	return nil
}

// remove carries removeSelectors over: as hide where every page has it, which
// is all that hide can say, and otherwise as a zone.
func (im *importer) remove(pages []importedPage) {
	for _, p := range pages {
		for _, selector := range p.removed {
			if !slices.Contains(im.app.Hide, selector) && !slices.ContainsFunc(pages, func(other importedPage) bool { return !slices.Contains(other.removed, selector) }) {
				im.app.Hide = append(im.app.Hide, selector)
			}
		}
	}
	for i, p := range pages {
		pages[i].exclude = slices.DeleteFunc(slices.Concat(p.exclude, p.removed), func(selector string) bool { return slices.Contains(im.app.Hide, selector) })
	}
}

func (im *importer) backstopViewports(s settings) (found bool) {
	for _, v := range take[[]settings](s, "viewports") {
		// Configs have these as numbers and as strings.
		width, _ := strconv.Atoi(take[string](v, "width"))
		height, _ := strconv.Atoi(take[string](v, "height"))
		im.addViewport(browser.Viewport{Width: width, Height: cmp.Or(height, defaultHeight)})
		_, _, found = take[string](v, "label"), take[string](v, "name"), true
		im.noteRest("a viewport", v)
	}
	return found
}

func (im *importer) backstopPage(s scenario, path string) importedPage {
	p := importedPage{Page: project.Page{Path: project.Escape(path), Name: s.label}, exclude: takeAll[string](s.settings, "hideSelectors")}
	p.include, p.removed = takeAll[string](s.settings, "selectors"), takeAll[string](s.settings, "removeSelectors")
	p.include = slices.DeleteFunc(p.include, func(selector string) bool {
		hidden := slices.Contains(p.exclude, selector) || slices.Contains(p.removed, selector)
		if hidden {
			im.note(s.label, "selectors %s: the same scenario hides it, so it gets no zone under include", selector)
		}
		return hidden
	})
	if slices.Contains(p.include, "viewport") {
		im.note(s.label, "selectors viewport: the whole page is compared, not only its first screen")
	}
	if slices.ContainsFunc(p.include, func(selector string) bool {
		return slices.Contains([]string{"document", "viewport", "body", "html", "body:noclip"}, selector)
	}) {
		p.include = nil
	}
	p.Steps = backstopSteps(s.settings)
	if im.backstopViewports(s.settings) {
		im.note(s.label, "viewports of one scenario: they were added for all pages")
	}
	if s.has("requireSameDimensions") && !take[bool](s.settings, "requireSameDimensions") {
		im.note(s.label, "requireSameDimensions: a change of size is always a difference")
	}
	im.noteRest(s.label, s.settings)
	return p
}

// backstopSteps follows the order of BackstopJS's default onReady script.
func backstopSteps(s settings) []browser.Step {
	var steps []browser.Step
	each := func(action browser.Action, names ...string) {
		for _, target := range takeAll[string](s, names...) {
			switch ms, err := strconv.ParseFloat(target, 64); {
			case action != browser.Wait || err != nil:
				steps = append(steps, browser.Step{Action: action, Selector: target})
			case ms > 0:
				steps = append(steps, browser.Step{Action: action, Value: fmt.Sprintf("%.0fms", ms)})
			}
		}
	}
	each(browser.Wait, "readySelector", "delay")
	type keyPress struct {
		Selector string `yaml:"selector"`
		Text     string `yaml:"keyPress"`
	}
	for _, press := range takeAll[keyPress](s, "keyPressSelectors", "keyPressSelector") {
		steps = append(steps, browser.Step{Action: browser.Type, Selector: press.Selector, Value: project.Escape(press.Text)})
	}
	for _, action := range []browser.Action{browser.Hover, browser.Click} {
		// The plural wins, and the singular is then listed as left over.
		before := len(steps)
		if each(action, string(action)+"Selectors"); len(steps) == before {
			each(action, string(action)+"Selector")
		}
	}
	each(browser.Wait, "postInteractionWait")
	each(browser.Scroll, "scrollToSelector")
	return steps
}

func webAddress(text string) *url.URL {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil
	}
	return u
}

// shown is a site's address without its password and query, which may hold a key.
func shown(address string) string {
	u := webAddress(address)
	if u == nil {
		return "no web address"
	}
	return u.Scheme + "://" + u.Host + strings.TrimSuffix(u.Path, "/")
}

// split takes the longest end that both addresses share as the page, and the
// rest of each as its site.
func (s scenario) split() (sites, string) {
	a, b := *cmp.Or(s.production, s.staging), *s.staging
	left, right := strings.Split(a.EscapedPath(), "/"), strings.Split(b.EscapedPath(), "/")
	var page []string
	for len(left) > 1 && len(right) > 1 && left[len(left)-1] == right[len(right)-1] {
		page = slices.Insert(page, 0, right[len(right)-1])
		left, right = left[:len(left)-1], right[:len(right)-1]
	}
	path := "/" + strings.Join(page, "/")
	if a.RawQuery == b.RawQuery && b.RawQuery != "" {
		path += "?" + b.RawQuery
		a.RawQuery, b.RawQuery = "", ""
	}
	if b.Fragment != "" {
		path += "#" + b.EscapedFragment()
	}
	site := func(u url.URL, path []string) string {
		origin := url.URL{Scheme: u.Scheme, User: u.User, Host: u.Host}
		return strings.TrimSuffix(origin.String()+strings.TrimSuffix(strings.Join(path, "/"), "/")+"?"+u.RawQuery, "?")
	}
	base := sites{site(a, left), site(b, right)}
	if base.production == base.staging {
		base.production = ""
	}
	return base, path
}

// below is the scenario's path under the sites, if it is on them. One that has
// no production of its own is compared with the project's.
func (s scenario) below(base sites) (string, bool) {
	own, path := s.split()
	if own.production != "" {
		return path, own == base
	}
	rest, ok := strings.CutPrefix(own.staging+path, base.staging)
	return cmp.Or(rest, "/"), ok && (rest == "" || rest[0] == '/')
}

// commonestSites prefers two sites to one, and then those with the most scenarios.
func commonestSites(scenarios []scenario) sites {
	votes := map[sites]int{}
	var best sites
	for _, s := range scenarios {
		base, _ := s.split()
		if votes[base]++; base.production != "" && votes[base] == 1 {
			votes[base] += len(scenarios)
		}
		if votes[base] > votes[best] {
			best = base
		}
	}
	return best
}
