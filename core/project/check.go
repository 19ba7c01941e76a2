package project

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // Windows and slim containers have no zone database

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/language"

	"pagepair/core/browser"
	"pagepair/core/fit"
	"pagepair/core/lazy"
	"pagepair/core/pixeldiff"
	"pagepair/core/probe"
	"pagepair/core/zone"
)

const (
	maxViewport = 16384
	maxDensity  = 4
)

var browserNames = []string{"chrome", "chromium", "edge", "firefox", "webkit", "safari"}

// Check lists what keeps the settings from running. The problems have a Key but
// no position.
func (a App) Check() []Problem { return append(a.checkSources(), a.checkValues()...) }

type checker struct{ problems []Problem }

// note records the message unless it is empty.
func (c *checker) note(key, message string) {
	if message != "" {
		c.problems = append(c.problems, Problem{Key: key, Message: message})
	}
}

func (c *checker) require(ok bool, key, format string, args ...any) {
	if !ok {
		c.note(key, fmt.Sprintf(format, args...))
	}
}

func item(key string, i int) string { return fmt.Sprintf("%s.%d", key, i) }

// checkSources is apart from checkValues because a file may leave the two sides
// to the command line.
func (a App) checkSources() []Problem {
	var c checker
	hasURL := a.URL != "" || a.StagingURL != ""
	switch {
	case a.Files.Production != "" || a.Files.Staging != "":
		c.require(a.Files.Production != "", "files.production", "files needs production: a picture, a saved response or a folder of them")
		c.require(a.Files.Staging != "" || a.Files.Alone, "files.staging", "files needs staging: a picture, a saved response or a folder of them")
		c.require(a.Files.Staging == "" || !a.Files.Alone, "files.alone", "alone shows production's responses with no staging; remove one of the two keys")
		c.require(!hasURL && a.Baseline == "", "files", "a project compares either files or sites; remove files, or url, stgurl and baseline")
	case a.OneSite():
	case a.Baseline != "":
		c.require(hasURL, "url", "a baseline needs the site to compare with it; add url")
	default:
		c.require(a.URL != "", "url", "production's address is missing; add url, or files for stored screenshots")
		c.require(a.StagingURL != "", "stgurl", "staging's address is missing; add stgurl, or baseline to compare one site with stored captures")
	}
	return c.problems
}

func (a App) checkValues() []Problem {
	var c checker
	c.note("url", addressMistake(a.URL))
	c.note("stgurl", addressMistake(a.StagingURL))
	c.files(a.Files)
	c.pages(a)
	c.block(a)
	c.browsers(a)
	c.crossBrowser(a)
	c.auth("auth.production", a.Auth.Production)
	c.auth("auth.staging", a.Auth.Staging)
	c.logins(a)
	c.moves(a.Moved)
	c.reads(a.Reads)
	c.comparison(a)
	c.oracles(a)
	c.explore(a.Explore)
	c.replay(a.Replay)
	c.zones("exclude", a.Exclude)
	c.zones("include", a.Include)
	return c.problems
}

// addressMistake never repeats the address, which may hold a password.
func addressMistake(address string) string {
	if address == "" || namePattern.MatchString(address) {
		return ""
	}
	u, err := url.Parse(address)
	switch {
	case !strings.Contains(address, "://"):
		return "the address must start with https:// or http://"
	case err != nil || u.Hostname() == "":
		return "this is not a web address; write it like https://shop.example"
	case u.Scheme != "http" && u.Scheme != "https":
		return Unknown("scheme", u.Scheme, []string{"https", "http"})
	}
	return ""
}

var inSelector = lazy.Compile(`\\.|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`)

// selectorMistake finds only what no browser would take: they know more
// selectors than any parser here.
func selectorMistake(selector string) string {
	bare := inSelector.ReplaceAllString(selector, "_")
	switch {
	case strings.TrimSpace(selector) == "":
		return `the selector is empty; write one such as "#banner" or ".ad"`
	case strings.HasPrefix(selector, "/"):
		return fmt.Sprintf(`%q is not a CSS selector; write one such as "#banner" or ".ad"`, selector)
	case strings.Count(bare, "(") != strings.Count(bare, ")") || strings.Count(bare, "[") != strings.Count(bare, "]") || strings.ContainsAny(bare, `"'`):
		return fmt.Sprintf("the selector %q has a bracket or quote that is not closed", selector)
	case strings.ContainsAny(namePattern.ReplaceAllString(bare, ""), "{};<"):
		return fmt.Sprintf(`%q is not a CSS selector; write one such as "#banner" or ".ad"`, selector)
	}
	return ""
}

func (c *checker) globs(key string, globs []string) {
	for i, glob := range globs {
		// A query such as ?ids[]=1 is matched as it is spelled.
		c.require(doublestar.ValidatePattern(glob) || strings.Contains(glob, "="), item(key, i), `the pattern %q has a bracket that is not closed; put \ before one that is part of the name`, glob)
	}
}

func (c *checker) files(f Files) {
	for i, pair := range f.Pairs {
		c.require(pair.Production != "" && pair.Staging != "", item("files.pairs", i), "a pair needs both production and staging")
	}
	for i, p := range f.Pasted {
		c.require(p.Name != "" && p.Production+p.Staging != "", item("files.pasted", i), "a pasted picture needs the pair's name, and its file as production or staging")
	}
	c.note("files.url", addressMistake(f.URL))
	c.note("files.stgurl", addressMistake(f.StagingURL))
	c.globs("files.halve_production", f.HalveProduction)
	c.globs("files.halve_staging", f.HalveStaging)
	for i, one := range f.Fits {
		key := item("files.fit", i)
		c.globs(key+".paths", one.Paths)
		c.require(one.Scale == 0 || fit.LeastScale <= one.Scale && one.Scale <= fit.MostScale, key+".scale",
			"scale is staging's pixels for one of production's, from %v to %v; write 1.25 for 125%%", fit.LeastScale, fit.MostScale)
		c.require(slices.Min(one.Crop[:]) >= 0, key+".crop", "crop takes widths of 0 or more; to move staging, use offset")
		c.require(!one.Off || one.Placement == fit.Placement{}, key+".off", "a fit that is off takes no scale, offset or crop; delete them, or off")
	}
}

func (c *checker) writes(key string, w Writes) {
	if known := []Writes{NoWrites, StagingWrites, BothWrite}; w != "" && !slices.Contains(known, w) {
		c.note(key, Unknown("value of writes", string(w), known))
	}
}

func (c *checker) pages(a App) {
	viewports := App{Viewports: a.Viewports}.WithDefaults().Viewports
	for i, page := range a.Pages {
		key := item("onlytest", i)
		c.require(page.Path != "", key+".path", "a page needs a path, such as /cart")
		c.require(page.Status == 0 || page.Status >= 200 && page.Status <= 599, key+".status", "%d is not an HTTP status; use one from 200 to 599", page.Status)
		c.steps(key+".steps", page.Steps)
		c.writes(key+".writes", page.Writes)
		if names := a.RoleNames(); page.Role != "" && a.roleIndex(page.Role) < 0 && !strings.EqualFold(page.Role, Guest) {
			c.note(key+".role", Unknown("role", page.Role, names))
		}
		c.require(len(page.Widths) == 0 || slices.ContainsFunc(viewports, page.IsFor), key+".widths",
			"%s is only for a window %v px wide, and the project has no such size; add that size, or change the page's widths", cmp.Or(page.Name, page.Path), strings.Trim(fmt.Sprint(page.Widths), "[]"))
	}
	c.steps("prepare", a.Prepare, browser.Shot, browser.Upload, browser.Go, browser.Press, browser.Wait, browser.Scroll, browser.Hover)
	c.writes("writes", a.Writes)
	c.require(a.Sample >= 0, "sample", "sample must be 1 or more; leave it out to compare every page")
	if links := []Links{FollowLinks, IgnoreLinks}; a.Links != "" && !slices.Contains(links, a.Links) {
		c.note("links", Unknown("value of links", string(a.Links), links))
	}
	c.require(a.MaxPages >= 0, "max_pages", "max_pages must be 1 or more")
	c.globs("ignore-paths", a.IgnorePaths)
	for i, selector := range a.Hide {
		c.note(item("hide", i), selectorMistake(selector))
	}
}

func (c *checker) block(a App) {
	for i, text := range a.Block {
		b, err := browser.ParseBlock(text)
		if err != nil {
			c.note(item("block", i), err.Error())
			continue
		}
		for _, side := range [][2]string{{"production", a.URL}, {"staging", a.StagingURL}} {
			if b.Covers(side[1]) || b.Covers(side[1]+"/") {
				c.note(item("block", i), fmt.Sprintf("blocking %s would block %s itself; name only the other host, or a path such as shop.example/ads/**", b.Host, side[0]))
				break
			}
		}
	}
}

func (c *checker) browsers(a App) {
	for i, v := range a.Viewports {
		key := item("resize", i)
		c.require(min(v.Width, v.Height) >= 1 && max(v.Width, v.Height) <= maxViewport, key, "a viewport needs a width and a height from 1 to %d, such as [1600, 900]", maxViewport)
		c.require(v.Density == 0 || v.Density >= 0.5 && v.Density <= maxDensity, key+".density", "density must be from 0.5 to %d", maxDensity)
		c.require(slices.Index(a.Viewports, v) == i, key, "the viewport %dx%d is listed twice; keep one", v.Width, v.Height)
	}
	for i, b := range a.Browsers {
		key := item("browser", i)
		if b.Name == "" || b.WebDriver == "" && !slices.Contains(browserNames, b.Name) {
			c.note(key, Unknown("browser", b.Name, browserNames))
		}
		c.note(key+".webdriver", addressMistake(b.WebDriver))
	}
	if a.Locale != "" {
		_, err := language.Parse(a.Locale)
		c.require(err == nil, "locale", "unknown locale %q; write one such as en-US or de-DE", a.Locale)
	}
	_, err := time.LoadLocation(a.TimeZone)
	c.require(err == nil && a.TimeZone != "Local", "timezone", "unknown time zone %q; write one such as UTC or Europe/Berlin", a.TimeZone)
	c.require(a.Timeout >= 0, "timeout", "timeout must be a positive time, such as 30s")
}

func (c *checker) auth(key string, a browser.Auth) {
	c.require(a.User != "" || a.Password == "", key+".user", "a password needs a user")
	for i, header := range a.Headers {
		c.require(httpguts.ValidHeaderFieldName(header.Name), item(key+".headers", i), "a header's name has only letters, digits and dashes; write it like {X-Token: value}")
		c.require(httpguts.ValidHeaderFieldValue(header.Value), item(key+".headers", i), "a header's value must be one line")
	}
	for i, cookie := range a.Cookies {
		c.require(cookie.Name != "" && !strings.ContainsAny(cookie.Name, "=; \t\r\n"), item(key+".cookies", i), "a cookie's name has no spaces, = or ; write it like {session: value}")
		c.require(!strings.ContainsAny(cookie.Value, ";\r\n"), item(key+".cookies", i), "a cookie's value must be one line with no semicolon; list each cookie by itself")
	}
}

func (c *checker) comparison(a App) {
	if _, ok := probe.Parse(a.Algorithm); !ok && a.Algorithm != "" {
		c.note("algorithm", Unknown("algorithm", a.Algorithm, probe.All()))
	}
	if _, ok := pixeldiff.ParseTolerance(a.Tolerance); !ok && a.Tolerance != "" {
		c.note("tolerance", Unknown("tolerance", a.Tolerance, pixeldiff.Tolerances()))
	}
	c.require(a.Budget >= 0, "budget", "budget must be 1 or more; leave it out to compare every pixel")
}

func (c *checker) zones(key string, zones []zone.Zone) {
	for i, z := range zones {
		key := item(key, i)
		if z.Selector != "" {
			c.note(key+".selector", selectorMistake(z.Selector))
		} else {
			r := z.Rect.Canon()
			c.require(z.Rect == r, key, "br must be right of and below lt; did you mean lt: [%d, %d], br: [%d, %d]?", r.Min.X, r.Min.Y, r.Max.X, r.Max.Y)
		}
		c.globs(key+".paths", z.Paths)
		for j, width := range z.Widths {
			c.require(width > 0, item(key+".widths", j), "a width must be 1 or more")
		}
	}
}
