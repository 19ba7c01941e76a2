// Package content tells other content from a changed site. It finds the lists of a page, which of
// their items both sides have, and the counts, dates and paging that go with the others. It sees no pixels.
package content

import (
	"slices"
	"strings"
	"unicode"

	"pagepair/core/dom"
	"pagepair/core/lazy"
)

// An item is an element that may be one of a list, with what tells it from the others.
type item struct {
	root int
	// rest are the siblings that belong to it, in a list that has no element around each item.
	rest []int
	// number is what a database calls it, as in id="post-18".
	number string
	links  []string
	// texts are in document order, and heading is the first that a heading holds.
	texts   []string
	heading string
	// teaser is set if that heading is a link.
	teaser bool
	// shape holds "parent>tag" for each element in it.
	shape             map[string]bool
	dated, pictured   bool
	hasTitle, hasForm bool
	// large is set if it has too many elements for an item. The rest is then incomplete.
	large bool
}

var (
	digits   = lazy.Compile(`\d+`)
	numbered = lazy.Compile(`^(?i:[a-z]+[-_:])*[a-zA-Z]*\d+$|^[\da-f-]{24,}$`)
	// placed are numbered by where they stand in the page, not by a database.
	placed = lazy.Compile(`(?i)^(menu|nav|tab|step|slide|section|panel|col|block|widget|field|heading|collapse|accordion|faq|ember|react|mat|ui-)`)
	date   = lazy.Compile(`\b\d{4}-\d\d-\d\d\b|\b\d\d?[./]\d\d?[./]\d{4}\b|\b\d\d? (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d`)
)

func (it *item) roots() []int { return append([]int{it.root}, it.rest...) }

func (it *item) walk(t *dom.Tree, visit func(int) bool) {
	for _, root := range it.roots() {
		t.Walk(root, visit)
	}
}

func (it *item) read(t *dom.Tree) {
	const mostElements = 400
	root, count := it.root, 0
	it.number, it.shape = numberOf(t, root), map[string]bool{}
	it.walk(t, func(i int) bool {
		if count++; count > mostElements {
			it.large = true
		}
		if it.large || !t.Rendered(i) || t.Pseudo(i) {
			return false
		}
		tag, text := t.Tag(i), t.Elements[i].Text
		if i != root {
			it.shape[t.Tag(t.Parent(i))+">"+tag] = true
		}
		if link, _ := t.Attribute(i, "href"); tag == "a" && len(link) > 1 && !strings.HasPrefix(link, "javascript:") && !slices.Contains(it.links, link) {
			it.links = append(it.links, link)
		}
		if text != "" {
			it.texts = append(it.texts, text)
		}
		if it.heading == "" && t.Heading(i) {
			isLink := func(k int) bool { return t.Tag(k) == "a" }
			it.heading, it.teaser = t.Words(i), slices.ContainsFunc(t.Children[i], isLink) || isLink(t.Parent(i)) || isLink(root)
		}
		it.dated = it.dated || strings.HasSuffix(tag, "time") || Dated(text) || len(text) < 60 && ago.MatchString(text)
		it.pictured = it.pictured || t.Picture(i)
		it.hasTitle = it.hasTitle || tag == "h1" || tag == "main" || tag == "nav"
		it.hasForm = it.hasForm || tag == "label" || tag == "textarea"
		return tag != "svg"
	})
}

// numberOf looks into wrappers too, such as the columns of a grid.
func numberOf(t *dom.Tree, i int) string {
	for _, a := range t.Elements[i].Attributes {
		named := a[0] == "id" || strings.HasPrefix(a[0], "data-") && (strings.HasSuffix(a[0], "-id") || strings.HasSuffix(a[0], "-key"))
		if named && numbered.MatchString(a[1]) && !placed.MatchString(a[1]) {
			return a[1]
		}
	}
	if children := t.RenderedChildren(i); len(children) == 1 {
		return numberOf(t, children[0])
	}
	return ""
}

// kindOf is equal for siblings that one template may have made, and empty for what is never an item.
func kindOf(t *dom.Tree, i int) string {
	switch tag := t.Tag(i); {
	case tag == "li", tag == "article":
		return tag
	case tag == "tr":
		if slices.ContainsFunc(t.Children[i], func(cell int) bool { return t.Tag(cell) == "td" }) {
			return tag
		}
	case slices.Contains([]string{"div", "a", "figure", "section", "blockquote", "p"}, tag), strings.Contains(tag, "-"):
		return tag + classOf(t, i)
	}
	return ""
}

// classOf is an element's first lasting class, with its dot and without numbers.
func classOf(t *dom.Tree, i int) string {
	for _, name := range t.Names(i) {
		if name[0] == '.' {
			return digits.ReplaceAllString(name, "")
		}
	}
	return ""
}

// likeness is the share of their shapes that two items have in common.
func (it *item) likeness(other *item) float64 {
	shared := 0
	for step := range it.shape {
		if other.shape[step] {
			shared++
		}
	}
	if all := len(it.shape) + len(other.shape) - shared; all > 0 {
		return float64(shared) / float64(all)
	}
	return 1
}

// letters is all of an item's text but for its numbers.
func (it *item) letters() string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, strings.Join(it.texts, ""))
}

// Dated reports whether a short text has a date.
func Dated(text string) bool { return len(text) < 40 && date.MatchString(text) }

// names reports whether a text could say which item this is, as a rank, price or date cannot.
func names(text string) bool {
	const leastDigits = 4
	if date.MatchString(text) && len(text) < 24 || ago.MatchString(text) {
		return false
	}
	plain := strings.TrimPrefix(text, "#")
	return strings.ContainsFunc(text, unicode.IsLetter) || len(plain) >= leastDigits && digits.FindString(plain) == plain
}
