package project

import (
	"image"
	"slices"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/pixeldiff"
	"pagepair/core/probe"
	"pagepair/core/result"
	"pagepair/core/zone"
)

// appFields is every key under app, in the order in which a new file has them.
var appFields = []field[App]{
	key("url", text, func(a *App) *string { return &a.URL }),
	key("stgurl", text, func(a *App) *string { return &a.StagingURL }),
	key("baseline", text, func(a *App) *string { return &a.Baseline }),
	key("files", files, func(a *App) *Files { return &a.Files }),
	key("onlytest", list(block, page), func(a *App) *[]Page { return &a.Pages }),
	key("sitemap", text, func(a *App) *string { return &a.Sitemap }),
	key("links", word[Links](strings.ToLower), func(a *App) *Links { return &a.Links }),
	key("max_pages", whole, func(a *App) *int { return &a.MaxPages }),
	key("ignore-paths", texts, func(a *App) *[]string { return &a.IgnorePaths }),
	key("sample", whole, func(a *App) *int { return &a.Sample }),
	key("moved", list(block, move), func(a *App) *[]crawl.Move { return &a.Moved }),
	key("resize", viewports, func(a *App) *[]browser.Viewport { return &a.Viewports }),
	key("browser", list(flow, browserChoice), func(a *App) *[]Browser { return &a.Browsers }),
	key("cross_browser", crossBrowser, func(a *App) *CrossBrowser { return &a.CrossBrowser }),
	key("locale", text, func(a *App) *string { return &a.Locale }),
	key("timezone", text, func(a *App) *string { return &a.TimeZone }),
	key("timeout", duration, func(a *App) *time.Duration { return &a.Timeout }),
	key("auth", sideAuth, func(a *App) *SideAuth { return &a.Auth }),
	key("login", logins, func(a *App) *Logins { return &a.Login }),
	key("roles", roles, func(a *App) *[]Role { return &a.Roles }),
	key("prepare", list(block, step), func(a *App) *[]browser.Step { return &a.Prepare }),
	key("hide", texts, func(a *App) *[]string { return &a.Hide }),
	key("block", list(block, text), func(a *App) *[]string { return &a.Block }),
	key("algorithm", word[string](spelling(probe.Parse)), func(a *App) *string { return &a.Algorithm }),
	key("seed", seed, func(a *App) *uint64 { return &a.Seed }),
	key("budget", whole, func(a *App) *int { return &a.Budget }),
	key("tolerance", word[string](spelling(pixeldiff.ParseTolerance)), func(a *App) *string { return &a.Tolerance }),
	key("oracles", oracleList, func(a *App) *[]result.Oracle { return &a.Oracles }),
	key("content", content, func(a *App) *zone.Content { return &a.Content }),
	key("layout_slack", whole, func(a *App) *int { return &a.LayoutSlack }),
	key("custom_oracles", customOracles, func(a *App) *[]browser.Pair { return &a.CustomOracles }),
	key("attributes", list(flow, word[string](strings.ToLower)), func(a *App) *[]string { return &a.Attributes }),
	key("ignore_text", list(block, verbatim), func(a *App) *[]string { return &a.IgnoreText }),
	key("writes", word[Writes](strings.ToLower), func(a *App) *Writes { return &a.Writes }),
	key("reads", list(block, text), func(a *App) *[]string { return &a.Reads }),
	key("replay", replaySettings, func(a *App) *Replay { return &a.Replay }),
	key("output_path", text, func(a *App) *string { return &a.OutputPath }),
	key("exclude", list(block, zoneItem), func(a *App) *[]zone.Zone { return &a.Exclude }),
	key("include", list(block, zoneItem), func(a *App) *[]zone.Zone { return &a.Include }),
	key("explore", exploreKeys, func(a *App) *Explore { return &a.Explore }),
}

var (
	appCodec = object(block, appFields...)
	texts    = list(flow, text)
)

var content = parsed("compare or ignore", func(text string) (zone.Content, string) {
	value, known := zone.Content(strings.ToLower(text)), []zone.Content{zone.CompareContent, zone.IgnoreContent}
	if value != "" && !slices.Contains(known, value) {
		return "", Unknown("value of content", text, known)
	}
	return value, ""
}, func(value zone.Content) *yaml.Node { return textNode(string(value)) })

// spelling gives a name its canonical form, and leaves an unknown one as typed.
func spelling[S ~string](parse func(string) (S, bool)) func(string) string {
	return func(s string) string {
		if name, ok := parse(s); ok {
			return string(name)
		}
		return s
	}
}

// page is on one line, unless it has more steps than one can read there.
var page = codec[Page]{read: pageKeys.read, write: func(p Page) *yaml.Node {
	node := pageKeys.write(p)
	if len(p.Steps) > 3 || p.Writes != "" && len(p.Steps) > 0 {
		node.Style, lookup(node, "steps").Style = block, block
	}
	return node
}}

var pageKeys = shorthand("path", object(flow,
	key("path", text, func(p *Page) *string { return &p.Path }),
	key("name", text, func(p *Page) *string { return &p.Name }),
	key("role", text, func(p *Page) *string { return &p.Role }),
	key("writes", word[Writes](strings.ToLower), func(p *Page) *Writes { return &p.Writes }),
	key("widths", list(flow, whole), func(p *Page) *[]int { return &p.Widths }),
	key("status", whole, func(p *Page) *int { return &p.Status }),
	key("explored", flag, func(p *Page) *bool { return &p.Explored }),
	key("oracles", oracleList, func(p *Page) *[]result.Oracle { return &p.Oracles }),
	key("content", content, func(p *Page) *zone.Content { return &p.Content }),
	key("steps", list(flow, step), func(p *Page) *[]browser.Step { return &p.Steps }),
))

var browserChoice = shorthand("name", object(flow,
	key("name", word[string](strings.ToLower), func(b *Browser) *string { return &b.Name }),
	key("webdriver", text, func(b *Browser) *string { return &b.WebDriver }),
	key("capabilities", capabilities, func(b *Browser) *string { return &b.Capabilities }),
))

var auth = object(block,
	key("user", text, func(a *browser.Auth) *string { return &a.User }),
	key("password", verbatim, func(a *browser.Auth) *string { return &a.Password }),
	key("headers", namedValues, func(a *browser.Auth) *[]browser.Pair { return &a.Headers }),
	key("cookies", namedValues, func(a *browser.Auth) *[]browser.Pair { return &a.Cookies }),
	key("ca", text, func(a *browser.Auth) *string { return &a.CA }),
	key("self_signed", flag, func(a *browser.Auth) *bool { return &a.SelfSigned }),
)

var sideAuth = object(block,
	key("production", auth, func(a *SideAuth) *browser.Auth { return &a.Production }),
	key("staging", auth, func(a *SideAuth) *browser.Auth { return &a.Staging }),
)

var viewportWithOptions = object(flow,
	key("width", whole, func(v *browser.Viewport) *int { return &v.Width }),
	key("height", whole, func(v *browser.Viewport) *int { return &v.Height }),
	key("density", number, func(v *browser.Viewport) *float64 { return &v.Density }),
	key("phone", flag, func(v *browser.Viewport) *bool { return &v.Phone }),
	key("dark", flag, func(v *browser.Viewport) *bool { return &v.Dark }),
)

var viewportList = list(block, codec[browser.Viewport]{
	read: func(p place) browser.Viewport {
		if p.node.Kind == yaml.MappingNode {
			return viewportWithOptions.read(p)
		}
		size := point.read(p)
		return browser.Viewport{Width: size.X, Height: size.Y}
	},
	write: func(v browser.Viewport) *yaml.Node {
		if v == (browser.Viewport{Width: v.Width, Height: v.Height}) {
			return point.write(image.Pt(v.Width, v.Height))
		}
		return viewportWithOptions.write(v)
	},
})

// viewports is a list of viewports, or one [width, height] by itself.
var viewports = codec[[]browser.Viewport]{
	read: func(p place) []browser.Viewport {
		isSize := func(n *yaml.Node) bool {
			return n.Kind != yaml.ScalarNode || strings.ContainsAny(strings.TrimSuffix(n.Value, "px"), "xX×")
		}
		if p.node.Kind == yaml.SequenceNode && len(p.node.Content) > 0 && !slices.ContainsFunc(p.node.Content, isSize) {
			p = p.at(sequence(block, p.node))
		}
		return viewportList.read(p)
	},
	write: func(vs []browser.Viewport) *yaml.Node {
		node := viewportList.write(vs)
		if len(vs) == 1 {
			return node.Content[0]
		}
		return node
	},
}
