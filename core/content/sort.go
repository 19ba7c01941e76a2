package content

import (
	"slices"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
)

// A sort says how sure it is that a group's items come from a database.
type sort int

const (
	noList  sort = iota
	menu         // links to the site's parts
	lines        // one text each
	links        // one link each
	cards        // several texts each, in one shape
	records      // with numbers, dates or pages of their own
)

var (
	recordNames = lazy.Compile(`(?i)(^|[^a-z])(post|comment|review|result|product|teaser|story|entry|event|message|job|order)s?($|[^a-z])`)
	// The number is in the path or query, and not in the host.
	numberedLink = lazy.Compile(`^(https?://[^/]*/|[^:#]*[/?])[^:#]*\d`)
	// optionalNames are those of lists that many pages have no items for.
	optionalNames = lazy.Compile(`(?i)comment|review|repl(y|ies)|answer|notification`)
	menuNames     = lazy.Compile(`(?i)(^|[^a-z])(nav|navbar|navigation|menu|menubar|breadcrumbs?|tabs|tablist|toolbar|toc|footer)($|[^a-z])`)
)

func (g *group) sort() sort {
	if len(g.items) == 0 {
		return noList
	}
	t, first, model := g.tree, g.read().items[0].root, g.items[len(g.items)/2]
	const longestLine = 160 // letters; a longer paragraph is prose
	const mostInTeaser = 12 // texts
	several := len(g.items) > 1
	alike := g.most(func(it *item) bool { return it.likeness(model) >= 0.6 })
	linked := g.most(func(it *item) bool { return len(g.own(it.links)) > 0 })
	rich := g.most(func(it *item) bool { return len(it.texts) > 1 || it.pictured })
	hinted := recordNames.MatchString(labels(t, first)) || t.Tag(first) == "li" && recordNames.MatchString(labels(t, t.Parent(first)))
	fromDatabase := func(it *item) bool { return it.dated || slices.ContainsFunc(g.own(it.links), numberedLink.MatchString) }
	switch {
	case pagingAround(t, first) >= 0, g.most(func(it *item) bool {
		return it.large || it.hasTitle || it.hasForm || len(it.texts) == 0 && !it.pictured
	}):
		return noList
	case inMenu(t, first):
		if several && linked {
			return menu
		}
		return noList
	case t.Tag(first) == "p":
		if several && alike && linked && g.most(func(it *item) bool { return it.dated && len(it.texts) > 1 && len(it.letters()) < longestLine }) {
			return records
		}
		return noList
	case !several && g.items[0].teaser && len(g.items[0].texts) <= mostInTeaser && (t.Tag(first) == "article" || hinted || g.most(fromDatabase)):
		return records
	case rich && (several && t.Tag(first) != "section" || t.Tag(first) == "li" || hinted) && g.most(func(it *item) bool { return it.number != "" }):
		return records
	case t.Tag(first) == "li" && hinted && rich:
		return records
	case !several || !alike && t.Tag(first) != "tr" && t.Tag(first) != "article":
		return noList
	case rich && (hinted || g.most(fromDatabase)), t.Tag(first) == "article" && linked:
		return records
	case t.Tag(first) == "section" || t.Inline(first) && t.Elements[t.Parent(first)].Text != "":
		return noList
	case rich || t.Tag(first) == "article":
		return cards
	case linked && t.Tag(first) != "tr" && slices.ContainsFunc(ancestors(t, first), func(i int) bool { return t.Tag(i) == "aside" }):
		return menu
	case linked:
		return links
	}
	return lines
}

// labels are the attributes in which a page says what an element is.
func labels(t *dom.Tree, i int) string {
	var all []string
	for _, a := range t.Elements[i].Attributes {
		if a[0] == "class" || a[0] == "id" || a[0] == "role" || a[0] == "aria-label" {
			all = append(all, a[1])
		}
	}
	return strings.Join(all, " ")
}

// inMenu reports whether an element lies in navigation, or in the page's own header or footer.
func inMenu(t *dom.Tree, i int) bool {
	const near = 3 // a page's outer wrappers have such classes too
	banner := false
	for depth := 0; i >= 0 && t.Tag(i) != "body"; i, depth = t.Parent(i), depth+1 {
		switch tag := t.Tag(i); {
		case tag == "nav", depth < near && menuNames.MatchString(labels(t, i)):
			return true
		case tag == "header", tag == "footer":
			banner = true
		case tag == "article", tag == "main":
			return false
		}
	}
	return banner
}

// InMenu reports whether an element is, or lies in, an item of the site's navigation.
func InMenu(t *dom.Tree, i int) bool {
	if pagingAround(t, i) >= 0 {
		return true
	}
	for up := i; up >= 0; up = t.Parent(up) {
		if tag := t.Tag(up); tag == "nav" || (tag == "a" || tag == "li") && inMenu(t, up) {
			return true
		}
	}
	return false
}

// inHeader reports whether an element lies in the page's header or in its first navigation.
func inHeader(t *dom.Tree, i int) bool {
	for ; i >= 0; i = t.Parent(i) {
		if t.Tag(i) == "header" || t.Tag(i) == "nav" && !slices.ContainsFunc(t.Elements[:i], func(e dom.Element) bool { return e.Tag == "nav" || e.Tag == "header" }) {
			return true
		}
	}
	return false
}

var widgetNames = lazy.Compile(`(?i)recent|latest|popular|related|trending|archive|categor|most read|\b(tags?|news|posts|stories)\b`)

// beside reports whether a list of links is named or headed as one of content, as a blog's "Recent posts" are.
func (g *group) beside() bool {
	t := g.tree
	for _, i := range ancestors(t, g.items[0].root) {
		name := labels(t, i)
		if siblings, place := t.RenderedChildren(t.Parent(i)), t.Place(i); place > 0 && place <= len(siblings) && t.Heading(siblings[place-1]) {
			name += " " + t.Words(siblings[place-1])
		}
		if widgetNames.MatchString(name) {
			return !inHeader(t, i)
		}
	}
	return false
}

// ofContent reports whether the names or addresses of some links say that they lead to content.
func (g *group) ofContent() bool {
	return g.beside() || recordNames.MatchString(labels(g.tree, g.items[0].root)) || g.most(func(it *item) bool { return slices.ContainsFunc(it.links, numberedLink.MatchString) })
}

// ancestors are an element's nearest, within the body.
func ancestors(t *dom.Tree, i int) (near []int) {
	const most = 3
	for i = t.Parent(i); t.Parent(max(i, 0)) >= 0 && t.Tag(i) != "body" && len(near) < most; i = t.Parent(i) {
		near = append(near, i)
	}
	return near
}
