package dom

import (
	"cmp"
	"strings"

	"pagepair/core/lazy"
)

// Heading reports whether an element is one of h1 to h6.
func (t *Tree) Heading(i int) bool {
	tag := t.Tag(i)
	return len(tag) == 2 && tag[0] == 'h' && '1' <= tag[1] && tag[1] <= '6'
}

// Words is the start of the text in an element. An element's own text comes before that of its children.
func (t *Tree) Words(i int) string {
	const enough = 200 // bytes
	var texts []string
	length := 0
	t.Walk(i, func(k int) bool {
		if text := t.Elements[k].Text; text != "" && !t.Pseudo(k) && length < enough {
			texts, length = append(texts, text), length+len(text)
		}
		return length < enough
	})
	return strings.Join(texts, " ")
}

// PictureNames is equal for two elements that hold the same pictures.
func (t *Tree) PictureNames(i int) (names string) {
	t.Walk(i, func(k int) bool {
		if source, _ := t.Attribute(k, "src"); source != "" {
			names += cmp.Or(t.PictureOf(k).Print, source) + " "
		}
		return true
	})
	return names
}

var buttonClass = lazy.Compile(`(?i)(^|[\s_-])(btn|button)($|[\s_-])`)

// Button reports whether an element is one, or a link that is dressed as one.
func (t *Tree) Button(i int) bool {
	kind, _ := t.Attribute(i, "type")
	role, _ := t.Attribute(i, "role")
	classes, _ := t.Attribute(i, "class")
	return t.Tag(i) == "button" || role == "button" || t.Tag(i) == "input" && (kind == "submit" || kind == "button" || kind == "reset") || t.Tag(i) == "a" && buttonClass.MatchString(classes)
}
