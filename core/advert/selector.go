package advert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
)

// A look is one page as it was seen once, beside another look at the same page.
type look struct {
	*dom.Tree
	// other is nil if there is none.
	other *dom.Tree
	// counterpart is filled on demand, since most pages have no slot.
	counterpart []int
}

// twin is what an element became on the other look, or -1.
func (l *look) twin(i int) int {
	if l.other == nil {
		return -1
	}
	if l.counterpart == nil {
		l.counterpart = dom.Pair(l.Tree, l.other).To
	}
	return l.counterpart[i]
}

var (
	identifier = lazy.Compile(`^[A-Za-z_][\w-]*$`)
	// idStart is an id's words before the first that has a digit.
	idStart = lazy.Compile(`^([A-Za-z]+[_-]+)+`)
)

// classes lists those that are neither made up for one load nor tell a slot's size or state.
func (l *look) classes(i int) (lasting []string) {
	for _, name := range l.Names(i) {
		if twin := l.twin(i); name[0] == '.' && (twin < 0 || l.other.Named(twin, name)) && !sizeOrState.MatchString(name) {
			lasting = append(lasting, name)
		}
	}
	return lasting
}

var sizeOrState = lazy.Compile(`(?i)\d{2,}x\d{2,}|(un)?filled|empty|load(ed|ing)|rendered`)

// id gives a selector for an element's whole id if that lasts, and one for its start if the rest may be made up.
func (l *look) id(i int) (whole, start string) {
	id, _ := l.Attribute(i, "id")
	if !identifier.MatchString(id) {
		return "", ""
	}
	prefix, numbered := idStart.FindString(id), strings.ContainsFunc(id, isDigit)
	lasts := !numbered && l.Named(i, "#"+id)
	if twin := l.twin(i); twin >= 0 {
		other, _ := l.other.Attribute(twin, "id")
		lasts = other == id
		for other != "" && !strings.HasPrefix(other, prefix) {
			prefix = idStart.FindString(strings.TrimRight(prefix, "_-"))
		}
	}
	if lasts {
		whole = "#" + id
	}
	if prefix != "" && (numbered || !lasts) {
		start = fmt.Sprintf(`[id^="%s"]`, prefix)
	}
	return whole, start
}

// ownNames are the selectors that mean an advert, or this element, wherever they match.
func (l *look) ownNames(i int) (names []string) {
	whole, start := l.id(i)
	if whole != "" && start == "" {
		names = append(names, whole)
	}
	classes := slices.DeleteFunc(l.classes(i), func(class string) bool { return !saysAdvert(class) })
	slices.SortStableFunc(classes, func(a, b string) int { return len(a) - len(b) })
	names = append(names, classes...)
	if saysAdvert(start) {
		names = append(names, l.tag(i)+start)
	}
	if saysAdvert(l.Tag(i)) {
		names = append(names, l.tag(i))
	}
	for _, a := range l.Elements[i].Attributes {
		if twin := l.twin(i); strings.HasPrefix(a[0], "data-") && saysAdvert(a[0]) && identifier.MatchString(a[0]) && !sizeOrState.MatchString(a[0]) && (twin < 0 || has(l.other, twin, a[0])) {
			names = append(names, l.tag(i)+"["+a[0]+"]")
		}
	}
	if whole != "" && start != "" {
		names = append(names, whole)
	}
	return names
}

func has(t *dom.Tree, i int, attribute string) bool {
	_, ok := t.Attribute(i, attribute)
	return ok
}

func (l *look) tag(i int) string { return strings.ReplaceAll(l.Tag(i), ":", `\:`) }

// description is all that lasts of an element with no name of its own.
func (l *look) description(i int) string {
	_, start := l.id(i)
	return l.kind(i) + start + strings.Join(l.classes(i), "")
}

// place names a slot's surroundings as every page of the site would.
func (l *look) place(i int) string {
	whole, _ := l.id(i)
	names, tag := append(l.classes(i), whole), l.tag(i)
	if isLandmark(l.Tree, i) || tag == "aside" {
		return tag
	}
	if n := slices.IndexFunc(names, func(name string) bool { return !strings.ContainsFunc(name, isDigit) }); n >= 0 {
		return tag + names[n]
	}
	return tag
}

// selectors lists those that might stand for a slot, the best first. The site's own
// content may use a wrapper's classes one day, so such a selector also asks for the advert in it.
func (l *look) selectors(s slot) (list []string) {
	var path []int
	for i := s.core; i != l.Parent(s.root); i = l.Parent(i) {
		path = append(path, i)
	}
	slices.Reverse(path)
	for n, i := range path {
		if l.Elements[i].Inner {
			break
		}
		within := l.place(l.Parent(i)) + " > "
		own := l.ownNames(i)
		list = append(list, own...)
		for _, name := range own {
			list = append(list, within+name)
		}
		described := within + l.description(i) + l.holding(path[n+1:])
		if list = append(list, described); l.Parent(l.Parent(i)) >= 0 {
			list = append(list, l.place(l.Parent(l.Parent(i)))+" > "+described)
		}
		// Some wrappers have no name that lasts at all.
		bare, holding := within+l.tag(i), ""
		if i != s.core && !l.Elements[s.core].Inner {
			holding = ":has(" + l.kind(s.core) + ")"
		}
		if style, _ := l.Attribute(i, "style"); strings.Contains(style, "fixed") {
			list = append(list, bare+`[style*="fixed"]`+holding)
		}
		if holding != "" && l.Frame(s.core) {
			list = append(list, bare+holding+":not(:has(h1, h2, h3, p, li, td, input))")
		}
	}
	return list
}

// holding asks for the best named of the elements that lead down to an advert.
func (l *look) holding(inner []int) string {
	// A browser's :has does not look into shadow roots.
	if n := slices.IndexFunc(inner, func(i int) bool { return l.Elements[i].Inner }); n >= 0 {
		inner = inner[:n]
	}
	if len(inner) == 0 {
		return ""
	}
	best := ""
	for _, i := range inner {
		_, start := l.id(i)
		if own := l.ownNames(i); len(own) > 0 {
			best = cmp.Or(best, own[0])
		} else if start != "" {
			best = cmp.Or(best, l.tag(i)+start)
		}
	}
	return ":has(" + cmp.Or(best, l.kind(inner[len(inner)-1])+strings.Join(l.classes(inner[len(inner)-1]), "")) + ")"
}

// kind is an element's tag, and keeps videos and maps apart from the frames of adverts.
func (l *look) kind(i int) string {
	if l.Frame(i) && !has(l.Tree, i, "allowfullscreen") {
		return l.tag(i) + ":not([allowfullscreen])"
	}
	return l.tag(i)
}
