package project

import (
	"image"
	"slices"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"pagepair/core/browser"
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
	key("resize", viewports, func(a *App) *[]browser.Viewport { return &a.Viewports }),
	key("browser", list(flow, browserChoice), func(a *App) *[]Browser { return &a.Browsers }),
	key("cross_browser", crossBrowser, func(a *App) *CrossBrowser { return &a.CrossBrowser }),
	key("locale", text, func(a *App) *string { return &a.Locale }),
	key("timezone", text, func(a *App) *string { return &a.TimeZone }),
	key("timeout", duration, func(a *App) *time.Duration { return &a.Timeout }),
	key("auth", sideAuth, func(a *App) *SideAuth { return &a.Auth }),
	key("login", optional(login), func(a *App) **browser.Login { return &a.Login }),
	key("hide", texts, func(a *App) *[]string { return &a.Hide }),
	key("algorithm", word[string](spelling(probe.Parse)), func(a *App) *string { return &a.Algorithm }),
	key("seed", seed, func(a *App) *uint64 { return &a.Seed }),
	key("budget", whole, func(a *App) *int { return &a.Budget }),
	key("tolerance", word[string](spelling(pixeldiff.ParseTolerance)), func(a *App) *string { return &a.Tolerance }),
	key("oracles", oracleList, func(a *App) *[]result.Oracle { return &a.Oracles }),
	key("layout_slack", whole, func(a *App) *int { return &a.LayoutSlack }),
	key("custom_oracles", customOracles, func(a *App) *[]browser.Pair { return &a.CustomOracles }),
	key("attributes", list(flow, word[string](strings.ToLower)), func(a *App) *[]string { return &a.Attributes }),
	key("ignore_text", list(block, verbatim), func(a *App) *[]string { return &a.IgnoreText }),
	key("writes", word[Writes](strings.ToLower), func(a *App) *Writes { return &a.Writes }),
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

// spelling gives a name its canonical form, and leaves an unknown one as typed.
func spelling[S ~string](parse func(string) (S, bool)) func(string) string {
	return func(s string) string {
		if name, ok := parse(s); ok {
			return string(name)
		}
		return s
	}
}

var files = object(block,
	key("production", text, func(f *Files) *string { return &f.Production }),
	key("staging", text, func(f *Files) *string { return &f.Staging }),
	key("url", text, func(f *Files) *string { return &f.URL }),
	key("stgurl", text, func(f *Files) *string { return &f.StagingURL }),
	key("pairs", list(block, object(flow,
		key("production", text, func(p *FilePair) *string { return &p.Production }),
		key("staging", text, func(p *FilePair) *string { return &p.Staging }),
	)), func(f *Files) *[]FilePair { return &f.Pairs }),
	key("halve_production", texts, func(f *Files) *[]string { return &f.HalveProduction }),
	key("halve_staging", texts, func(f *Files) *[]string { return &f.HalveStaging }),
)

var page = shorthand("path", object(flow,
	key("path", text, func(p *Page) *string { return &p.Path }),
	key("name", text, func(p *Page) *string { return &p.Name }),
	key("status", whole, func(p *Page) *int { return &p.Status }),
	key("explored", flag, func(p *Page) *bool { return &p.Explored }),
	key("oracles", oracleList, func(p *Page) *[]result.Oracle { return &p.Oracles }),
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

var login = object(block,
	key("path", text, func(l *browser.Login) *string { return &l.Path }),
	key("fields", namedValues, func(l *browser.Login) *[]browser.Pair { return &l.Fields }),
	key("submit", text, func(l *browser.Login) *string { return &l.Submit }),
	key("expect", text, func(l *browser.Login) *string { return &l.Expect }),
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

func corner(name string, in func(*image.Rectangle) *image.Point) field[zone.Zone] {
	f := key(name, point, func(z *zone.Zone) *image.Point { return in(&z.Rect) })
	write := f.write
	f.write = func(z *zone.Zone) *yaml.Node {
		if z.Selector != "" {
			return nil
		}
		return write(z)
	}
	return f
}

var zoneKeys = shorthand("selector", object(flow,
	key("name", text, func(z *zone.Zone) *string { return &z.Name }),
	key("selector", text, func(z *zone.Zone) *string { return &z.Selector }),
	corner("lt", func(r *image.Rectangle) *image.Point { return &r.Min }),
	corner("br", func(r *image.Rectangle) *image.Point { return &r.Max }),
	key("paths", texts, func(z *zone.Zone) *[]string { return &z.Paths }),
	key("widths", list(flow, whole), func(z *zone.Zone) *[]int { return &z.Widths }),
	key("oracles", zoneOracles, func(z *zone.Zone) *bool { return &z.Layout }),
))

var zoneItem = codec[zone.Zone]{
	read: func(p place) zone.Zone {
		before := len(p.problems)
		z := zoneKeys.read(p)
		lt, br := lookup(p.node, "lt") != nil, lookup(p.node, "br") != nil
		switch {
		case len(p.problems) > before:
			p.failed[p.key] = true
		case z.Selector != "" && (lt || br):
			p.fail("a zone is a selector or a rectangle, not both; split it into two zones")
		case z.Selector == "" && (!lt || !br):
			p.fail("a zone needs a selector, or both corners: lt: [left, top] and br: [right, bottom]")
		case z.Selector == "" && z.Rect.Empty() && z.Rect == z.Rect.Canon():
			p.warn("this zone is empty (%d by %d px) and covers nothing; move br right of and below lt, or delete it", z.Rect.Dx(), z.Rect.Dy())
		}
		return z
	},
	write: func(z zone.Zone) *yaml.Node {
		node := zoneKeys.write(z)
		if node.Kind == yaml.ScalarNode {
			return mapping(flow, textNode("selector"), node)
		}
		return node
	},
}

// joinCorners turns the classic form of a rectangle, with lt and br as two items
// of the list, into one item. The list loses its place in the source, so the next
// save writes it anew.
func joinCorners(zones *yaml.Node) {
	if zones == nil || zones.Kind != yaml.SequenceNode {
		return
	}
	only := func(item *yaml.Node, has, lacks string) bool {
		return lookup(item, has) != nil && lookup(item, lacks) == nil
	}
	var items []*yaml.Node
	for _, item := range zones.Content {
		last := len(items) - 1
		if last < 0 || !only(items[last], "lt", "br") || !only(item, "br", "lt") {
			items = append(items, item)
			continue
		}
		joined := mapping(flow, slices.Concat(items[last].Content, item.Content)...)
		joined.Line, joined.Column = items[last].Line, items[last].Column
		joined.HeadComment = strings.Join(append(takeComments(items[last]), takeComments(item)...), "\n")
		for key := range entries(joined) {
			if fold(key.Value) == "br" {
				key.Value = "br"
			}
		}
		items[last], zones.Tag = joined, rewriteTag
	}
	zones.Content = items
}
