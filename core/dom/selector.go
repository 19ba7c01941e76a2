package dom

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	identifier = regexp.MustCompile(`^[\pL_][\pL\pN_-]*$`)
	// generated matches what build tools and frameworks make up: known prefixes,
	// long numbers, and letters mixed with digits as in a hash.
	generated = regexp.MustCompile(`^(css|sc|jsx|jss|svelte|emotion|astro|ng-tns|mui|radix|headlessui|react-aria|yui)-|^(ember|jss|id|_r_)\d|` +
		`\d{4}|\d[a-zA-Z]+\d|[a-zA-Z]\d+[a-zA-Z]{2}\w*$|__[\w-]*\d[\w-]{2,}$|^_\w{5,}$|(^|[_-])[a-z]?([A-Z]+[a-z]?){3,}[a-z]?$`)
	// passing matches classes that tell an element's state and not what it is.
	passing = regexp.MustCompile(`^(is|has)-|^(active|current|selected|open|show|shown|hover|focus|focused|visible|loaded|odd|even|clearfix)$`)
)

func stable(name string) bool {
	const longest = 40
	return len(name) <= longest && identifier.MatchString(name) && !generated.MatchString(name)
}

// namesOf lists the simple selectors that match an element and are likely to
// match it in the next release too, the best first. The last is its tag.
func (t *tree) namesOf(i int) []string {
	if t.names[i] != nil {
		return t.names[i]
	}
	var names []string
	if id, _ := t.attribute(i, "id"); stable(id) {
		names = append(names, "#"+id)
	}
	if id, _ := t.attribute(i, "data-testid"); stable(id) {
		names = append(names, fmt.Sprintf(`[data-testid="%s"]`, id))
	}
	classes, _ := t.attribute(i, "class")
	for class := range strings.FieldsSeq(classes) {
		if stable(class) && !passing.MatchString(class) && !slices.Contains(names, "."+class) {
			names = append(names, "."+class)
		}
	}
	if name, _ := t.attribute(i, "name"); stable(name) && t.widget(i) {
		names = append(names, fmt.Sprintf(`[name="%s"]`, name))
	}
	t.names[i] = append(names, strings.ReplaceAll(t.tag(i), ":", `\:`))
	if t.pseudo(i) {
		t.names[i] = []string{t.tag(i)}
	}
	return t.names[i]
}

func (t *tree) named(i int, name string) bool { return slices.Contains(t.namesOf(i), name) }

func (t *tree) count(name string) int {
	if t.counts == nil {
		t.counts = map[string]int{}
		for i := range t.Elements {
			for _, n := range t.namesOf(i) {
				t.counts[n]++
			}
		}
	}
	return t.counts[name]
}

func (t *tree) uniqueName(i int) (string, bool) {
	for _, name := range t.namesOf(i) {
		// A lone div is chance, and so a poor name; a lone footer is not.
		if t.count(name) == 1 && name != "div" && name != "span" {
			return name, true
		}
	}
	return "", false
}

// selector is a short selector that matches only element i.
func (t *tree) selector(i int) string {
	parent := t.parent(i)
	if parent < 0 {
		return t.tag(i)
	}
	if t.pseudo(i) {
		return t.selector(parent) + t.tag(i)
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
	siblings, names := t.broodOf(parent), t.namesOf(i)
	for _, name := range names {
		if siblings.counts[kin{name, t.Elements[i].Inner}] == 1 {
			return t.selector(parent) + combinator + name
		}
	}
	return fmt.Sprintf("%s%s%s:nth-of-type(%d)", t.selector(parent), combinator, names[len(names)-1], siblings.ofType[i])
}

// A brood is what tells the children of one element apart.
type brood struct {
	counts map[kin]int
	// ofType counts from 1 among those of a tag, and rendered from 0 among those that are rendered.
	ofType, rendered map[int]int
}

// kin are the siblings of one name, within or outside their parent's shadow root or frame.
type kin struct {
	name  string
	inner bool
}

func (t *tree) broodOf(parent int) *brood {
	if b := t.broods[parent]; b != nil {
		return b
	}
	b, tags := &brood{counts: map[kin]int{}, ofType: map[int]int{}, rendered: map[int]int{}}, map[kin]int{}
	for _, child := range t.children[parent] {
		tag := kin{t.tag(child), t.Elements[child].Inner}
		for _, name := range t.namesOf(child) {
			b.counts[kin{name, tag.inner}]++
		}
		tags[tag]++
		if b.ofType[child] = tags[tag]; t.rendered(child) {
			place := len(b.rendered)
			b.rendered[child] = place
		}
	}
	t.broods[parent] = b
	return b
}

// withinNamedAncestor tries "ancestor name" with the nearest ancestor that has a
// name of its own.
func (t *tree) withinNamedAncestor(i int) (string, bool) {
	for up := t.parent(i); up >= 0; up = t.parent(up) {
		outer, ok := t.uniqueName(up)
		if !ok {
			continue
		}
		for _, name := range t.namesOf(i) {
			if t.namesBelow(up)[name] == 1 {
				return outer + " " + name, true
			}
		}
		break
	}
	return "", false
}

func (t *tree) namesBelow(i int) map[string]int {
	if t.below[i] == nil {
		counts := map[string]int{}
		for _, child := range t.children[i] {
			t.walk(child, func(k int) bool {
				for _, name := range t.namesOf(k) {
					counts[name]++
				}
				return true
			})
		}
		t.below[i] = counts
	}
	return t.below[i]
}
