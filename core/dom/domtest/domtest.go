// Package domtest makes snapshots for tests from one line of words:
//
//	div#card.wide 0,0,800,40 color:red ( p 0,0,800,20 'Some text' img 0,20,20,20 [src=a.png] )
//
// A tag with its id and classes begins an element, and ^ before it marks the top of a
// shadow root or frame. The words after it are its box as x,y,width,height, styles
// (with _ for a space), [attributes], 'text', the text's box after ~ if that is
// not the element's, its node after =, and (children). Words before the first tag are about the
// root, an html of 800 by 600. Nothing is laid out: an element with no box is not rendered.
package domtest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
)

var (
	choice = lazy.Compile(`\{([^|{}]*)\|([^|{}]*)\}`)
	word   = lazy.Compile(`'[^']*'|\[[^\]]*\]|\S+`)
	name   = lazy.Compile(`[#.]?[^#.]+`)
)

// Sides makes two snapshots of a line in which {a|b} is a in production and b in staging.
func Sides(line string) (production, staging *dom.Snapshot) {
	return Page(choice.ReplaceAllString(line, "$1")), Page(choice.ReplaceAllString(line, "$2"))
}

// Page makes a snapshot. It panics if the line is malformed.
func Page(line string) *dom.Snapshot { return computed(parsed(line)) }

func parsed(line string) ([]dom.Element, []map[string]string) {
	elements := []dom.Element{{Parent: -1, Tag: "html", Box: dom.Box{0, 0, 800, 600}}}
	styles, parent := []map[string]string{{}}, 0
	for _, w := range word.FindAllString(line, -1) {
		last := len(elements) - 1
		switch e := &elements[last]; {
		case w == "(":
			parent = last
		case w == ")":
			parent = elements[parent].Parent
		case w[0] == '\'':
			e.Text, e.TextBox = strings.Trim(w, "'"), e.Box
		case w[0] == '[':
			key, value, _ := strings.Cut(strings.Trim(w, "[]"), "=")
			e.Attributes = append(e.Attributes, [2]string{key, value})
		case w[0] == '=':
			e.Node, _ = strconv.Atoi(w[1:])
		case w[0] == '~':
			e.TextBox = Box(w[1:])
		case strings.ContainsAny(w[:1], "-0123456789"):
			e.Box = Box(w)
		case strings.Index(w, ":") > 0:
			key, value, _ := strings.Cut(w, ":")
			if !slices.Contains(dom.Properties(), key) {
				panic("no snapshot records " + key)
			}
			styles[last][key] = strings.ReplaceAll(value, "_", " ")
		default:
			elements, styles = append(elements, element(w, parent)), append(styles, map[string]string{})
		}
	}
	return elements, styles
}

// Box reads x,y,width,height.
func Box(text string) dom.Box {
	var x, y, width, height float64
	if _, err := fmt.Sscanf(text, "%g,%g,%g,%g", &x, &y, &width, &height); err != nil {
		panic(fmt.Sprintf("%q is not a box: %v", text, err))
	}
	return dom.Box{x, y, x + width, y + height}
}

// Spell writes boxes as Box reads them.
func Spell(boxes ...dom.Box) string {
	words := make([]string, len(boxes))
	for i, b := range boxes {
		words[i] = fmt.Sprintf("%g,%g,%g,%g", b[0], b[1], b.Width(), b.Height())
	}
	return strings.Join(words, " ")
}

func element(word string, parent int) dom.Element {
	word, inner := strings.CutPrefix(word, "^")
	names := name.FindAllString(word, -1)
	e := dom.Element{Parent: parent, Inner: inner, Tag: names[0]}
	var classes []string
	for _, n := range names[1:] {
		if n[0] == '#' {
			e.Attributes = append(e.Attributes, [2]string{"id", n[1:]})
		} else {
			classes = append(classes, n[1:])
		}
	}
	if classes != nil {
		e.Attributes = append(e.Attributes, [2]string{"class", strings.Join(classes, " ")})
	}
	return e
}

// computed fills in the styles that are inherited or initial.
func computed(elements []dom.Element, styles []map[string]string) *dom.Snapshot {
	s := &dom.Snapshot{Properties: dom.Properties(), Elements: elements}
	for i, e := range elements {
		row := make([]string, len(dom.Recorded))
		for k, p := range dom.Recorded {
			value, written := styles[i][p.Name]
			switch {
			case written:
			case p.Effect&dom.FollowsColour != 0 && strings.HasSuffix(p.Name, "color"):
				value = styles[i]["color"]
			case p.Effect&dom.Inherited != 0 && e.Parent >= 0:
				value = styles[e.Parent][p.Name]
			default:
				value = initial(e.Tag, p.Name)
			}
			styles[i][p.Name], row[k] = value, value
		}
		s.Elements[i].Style, s.Styles = i, append(s.Styles, row)
	}
	return s
}

var initials = map[string]string{
	"display": "block", "position": "static", "visibility": "visible", "opacity": "1", "overflow-x": "visible", "overflow-y": "visible",
	"color": "black", "font-size": "16px", "line-height": "normal", "text-align": "start", "flex-direction": "row", "flex-wrap": "nowrap", "flex-grow": "0",
	"width": "auto", "height": "auto", "top": "auto", "left": "auto", "z-index": "auto", "column-count": "auto",
}

func initial(tag, property string) string {
	switch {
	case property == "display" && slices.Contains([]string{"a", "b", "span"}, tag):
		return "inline"
	case initials[property] != "":
		return initials[property]
	case strings.HasPrefix(property, "margin-") || strings.HasPrefix(property, "padding-") || slices.Contains(dom.BorderWidths, property):
		return "0px"
	}
	return "none"
}
