package dom

import (
	"fmt"
	"slices"
	"strings"

	"pagepair/core/lazy"
)

var (
	identifier = lazy.Compile(`^[\pL_][\pL\pN_-]*$`)
	// generated matches what build tools and frameworks make up: known prefixes,
	// long numbers, and letters mixed with digits as in a hash.
	generated = lazy.Compile(`^(css|sc|jsx|jss|svelte|emotion|astro|ng-tns|mui|radix|headlessui|react-aria|yui)-|^(ember|jss|id|_r_)\d|` +
		`\d{4}|\d[a-zA-Z]+\d|[a-zA-Z]\d+[a-zA-Z]{2}\w*$|__[\w-]*\d[\w-]{2,}$|^_\w{5,}$|(^|[_-])[a-z]?([A-Z]+[a-z]?){3,}[a-z]?$`)
	// stateClass matches classes that tell an element's state and not what it is.
	stateClass = lazy.Compile(`^(is|has)-|^(active|current|selected|open|show|shown|hover|focus|focused|visible|loaded|odd|even|clearfix)$`)
)

func stable(name string) bool {
	const longest = 40
	return len(name) <= longest && identifier.MatchString(name) && !generated.MatchString(name)
}

// lasts reports whether a class says what an element is, and will in the next release.
func (t *Tree) lasts(class string) bool {
	lasts, known := t.lasting[class]
	if !known {
		lasts = stable(class) && !stateClass.MatchString(class)
		t.lasting[class] = lasts
	}
	return lasts
}

// Names lists the simple selectors that match an element and are likely to
// match it in the next release too, the best first. The last is its tag.
func (t *Tree) Names(i int) []string {
	if t.names[i] != nil {
		return t.names[i]
	}
	var names []string
	if id, _ := t.Attribute(i, "id"); stable(id) {
		names = append(names, "#"+id)
	}
	if id, _ := t.Attribute(i, "data-testid"); stable(id) {
		names = append(names, fmt.Sprintf(`[data-testid="%s"]`, id))
	}
	classes, _ := t.Attribute(i, "class")
	for class := range strings.FieldsSeq(classes) {
		if t.lasts(class) && !slices.Contains(names, "."+class) {
			names = append(names, "."+class)
		}
	}
	if name, _ := t.Attribute(i, "name"); stable(name) && t.Widget(i) {
		names = append(names, fmt.Sprintf(`[name="%s"]`, name))
	}
	t.names[i] = append(names, strings.ReplaceAll(t.Tag(i), ":", `\:`))
	if t.Pseudo(i) {
		t.names[i] = []string{t.Tag(i)}
	}
	return t.names[i]
}

func (t *Tree) Named(i int, name string) bool { return slices.Contains(t.Names(i), name) }

func (t *Tree) count(name string) int {
	if t.counts == nil {
		t.counts = map[string]int{}
		for i := range t.Elements {
			if t.first(i) != i {
				continue
			}
			for _, n := range t.Names(i) {
				t.counts[n]++
			}
		}
	}
	return t.counts[name]
}

func (t *Tree) uniqueName(i int) (string, bool) {
	for _, name := range t.Names(i) {
		// A lone div is chance, and so a poor name; a lone footer is not.
		if t.count(name) == 1 && name != "div" && name != "span" {
			return name, true
		}
	}
	return "", false
}

// Selector is a short selector that matches only element i.
func (t *Tree) Selector(i int) string {
	i = t.first(i)
	parent := t.Parent(i)
	if parent < 0 {
		return t.Tag(i)
	}
	if t.Pseudo(i) {
		return t.Selector(parent) + t.Tag(i)
	}
	if name, ok := t.uniqueName(i); ok {
		return name
	}
	if short, ok := t.withinNamedAncestor(i); ok {
		return short
	}

	combinator := " > "
	if t.Elements[i].Inner {
		combinator = " "
	}
	siblings, names := t.siblingsUnder(parent), t.Names(i)
	for _, name := range names {
		if siblings.counts[siblingName{name, t.Elements[i].Inner}] == 1 {
			return t.Selector(parent) + combinator + name
		}
	}
	return fmt.Sprintf("%s%s%s:nth-of-type(%d)", t.Selector(parent), combinator, names[len(names)-1], siblings.ofType[i])
}

// Narrowed gives a selector that is only a tag its element's place. That a page has one
// "small" or "img" is chance, and a zone would take all that it gets later.
func (s *Snapshot) Narrowed(selector string) string {
	t := NewTree(s)
	matched, _ := t.Select(selector) // one that cannot be read is no tag
	if len(matched) != 1 || t.Tag(matched[0]) != selector || t.Parent(matched[0]) < 0 || t.Elements[matched[0]].Inner ||
		slices.Contains([]string{"body", "main", "header", "footer", "h1"}, selector) {
		return selector
	}
	return t.Selector(t.Parent(matched[0])) + " > " + selector
}

// siblings is what tells the children of one element apart.
type siblings struct {
	counts map[siblingName]int
	// ofType counts from 1 among those of a tag, and rendered from 0 among those that are rendered.
	ofType, rendered map[int]int
}

// siblingName stands for the siblings of one name, within or outside their parent's shadow root or frame.
type siblingName struct {
	name  string
	inner bool
}

func (t *Tree) siblingsUnder(parent int) *siblings {
	if b := t.siblings[parent]; b != nil {
		return b
	}
	b, tags := &siblings{counts: map[siblingName]int{}, ofType: map[int]int{}, rendered: map[int]int{}}, map[siblingName]int{}
	for _, child := range t.Children[parent] {
		if t.first(child) != child {
			continue
		}
		tag := siblingName{t.Tag(child), t.Elements[child].Inner}
		for _, name := range t.Names(child) {
			b.counts[siblingName{name, tag.inner}]++
		}
		tags[tag]++
		if b.ofType[child] = tags[tag]; t.Rendered(child) {
			place := len(b.rendered)
			b.rendered[child] = place
		}
	}
	t.siblings[parent] = b
	return b
}

// withinNamedAncestor tries "ancestor name" with the nearest ancestor that has a
// name of its own.
func (t *Tree) withinNamedAncestor(i int) (string, bool) {
	for up := t.Parent(i); up >= 0; up = t.Parent(up) {
		outer, ok := t.uniqueName(up)
		if !ok {
			continue
		}
		for _, name := range t.Names(i) {
			if t.namesBelow(up)[name] == 1 {
				return outer + " " + name, true
			}
		}
		break
	}
	return "", false
}

func (t *Tree) namesBelow(i int) map[string]int {
	if t.below[i] == nil {
		counts := map[string]int{}
		for _, child := range t.Children[i] {
			t.Walk(child, func(k int) bool {
				for _, name := range t.Names(k) {
					if t.first(k) == k {
						counts[name]++
					}
				}
				return true
			})
		}
		t.below[i] = counts
	}
	return t.below[i]
}

// Place counts from 0 among an element's rendered siblings.
func (t *Tree) Place(i int) int { return t.siblingsUnder(t.Parent(i)).rendered[t.first(i)] }

// MadeUp reports whether a class, id or attribute has a name that the next build may change.
func MadeUp(name string) bool { return generated.MatchString(name) }

var (
	fileHash = lazy.Compile(`[._-]([\w-]{8}|[\da-f]{6,})\.`)
	hexHash  = lazy.Compile(`^[\da-f]*(\d[a-f]|[a-f]\d)[\da-f]*$`)
	// A word has no capital after a small letter twice.
	mixedHash = lazy.Compile(`[a-z\d_][A-Z].*[a-z\d_][A-Z]|[A-Z]{2}[a-z].*[A-Z]`)
)

// Unhashed is a text without the digests that builds put into the names of files.
func Unhashed(text string) string {
	return fileHash.ReplaceAllStringFunc(text, func(found string) string {
		if digest := found[1 : len(found)-1]; hexHash.MatchString(digest) || mixedHash.MatchString(digest) {
			return "."
		}
		return found
	})
}

// Marks are what a selector can ask of an element, such as ".wide" and "[open=]".
func (t *Tree) Marks(i int) (marks []string) {
	for _, a := range t.Elements[i].Attributes {
		switch a[0] {
		case "class":
			for class := range strings.FieldsSeq(a[1]) {
				marks = append(marks, "."+class)
			}
		case "id":
			marks = append(marks, "#"+a[1])
		default:
			marks = append(marks, "["+a[0]+"="+a[1]+"]")
		}
	}
	return marks
}
