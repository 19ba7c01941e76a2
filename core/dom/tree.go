package dom

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A tree is a snapshot with the indexes that walking it needs. Elements are
// named by their index, and -1 is none.
type tree struct {
	*Snapshot
	children [][]int
	column   map[string]int         // of Styles, by property
	names    [][]string             // see namesOf; filled on demand
	counts   map[string]int         // of elements by name; filled on demand
	broods   map[int]*brood         // by parent; likewise
	below    map[int]map[string]int // counts of an element's descendants by name; likewise
}

// newTree returns nil for a snapshot that is missing, empty or damaged.
func newTree(s *Snapshot) *tree {
	if s == nil || len(s.Elements) == 0 {
		return nil
	}
	t := &tree{Snapshot: s, children: make([][]int, len(s.Elements)), column: map[string]int{}, broods: map[int]*brood{}, below: map[int]map[string]int{}, names: make([][]string, len(s.Elements))}
	for i, name := range s.Properties {
		t.column[name] = i
	}
	for i, e := range s.Elements {
		if e.Parent >= i {
			return nil
		}
		if e.Parent >= 0 {
			t.children[e.Parent] = append(t.children[e.Parent], i)
		}
	}
	return t
}

func (t *tree) box(i int) Box     { return t.Elements[i].Box }
func (t *tree) tag(i int) string  { return t.Elements[i].Tag }
func (t *tree) parent(i int) int  { return max(t.Elements[i].Parent, -1) }
func (t *tree) pseudo(i int) bool { return strings.HasPrefix(t.tag(i), "::") }

// style is a computed value, or "" if it was not recorded.
func (t *tree) style(i int, name string) string {
	column, ok := t.column[name]
	if !ok || i < 0 {
		return ""
	}
	if row := t.Elements[i].Style; row >= 0 && row < len(t.Styles) && column < len(t.Styles[row]) {
		return t.Styles[row][column]
	}
	return ""
}

func (t *tree) attribute(i int, name string) (value string, ok bool) {
	for _, a := range t.Elements[i].Attributes {
		if a[0] == name {
			return a[1], true
		}
	}
	return "", false
}

// pixels reads a length such as "12.5px".
func pixels(value string) (float64, bool) {
	number, ok := strings.CutSuffix(value, "px")
	if !ok {
		return 0, false
	}
	n, err := strconv.ParseFloat(number, 64)
	return n, err == nil
}

func (t *tree) length(i int, name string) float64 {
	n, _ := pixels(t.style(i, name))
	return n
}

// absent reports whether a value means that there is nothing to draw.
func absent(value string) bool {
	return value == "" || value == "none" || value == "0px" || value == "rgba(0, 0, 0, 0)"
}

// rendered is also true of "display: contents", which has children but no box.
func (t *tree) rendered(i int) bool { return t.box(i) != Box{} || len(t.children[i]) > 0 }

func (t *tree) renderedChildren(i int) []int {
	return slices.DeleteFunc(slices.Clone(t.children[i]), func(c int) bool { return !t.rendered(c) })
}

// container is the nearest ancestor that has a box.
func (t *tree) container(i int) int {
	for i = t.parent(i); i >= 0 && t.box(i) == (Box{}); {
		i = t.parent(i)
	}
	return i
}

func (t *tree) inline(i int) bool { return t.style(i, "display") == "inline" }

// block is the element in whose lines i lies: i itself, unless it is inline.
func (t *tree) block(i int) int {
	for t.inline(i) && t.container(i) >= 0 {
		i = t.container(i)
	}
	return i
}

func (t *tree) outOfFlow(i int) bool {
	position := t.style(i, "position")
	return position == "absolute" || position == "fixed"
}

func (t *tree) clips(i int) bool {
	overflow := t.style(i, "overflow-y")
	return overflow != "" && overflow != "visible" && t.tag(i) != "html" && t.tag(i) != "body"
}

func (t *tree) invisible(i int) bool {
	if v := t.style(i, "visibility"); v == "hidden" || v == "collapse" {
		return true
	}
	for ; i >= 0; i = t.parent(i) {
		if t.style(i, "opacity") == "0" {
			return true
		}
	}
	return false
}

func (t *tree) bordered(i int) bool {
	return slices.ContainsFunc(borderWidths, func(name string) bool { return !absent(t.style(i, name)) })
}

var borderWidths = []string{"border-top-width", "border-right-width", "border-bottom-width", "border-left-width"}

// decorated reports whether the element's box itself is drawn.
func (t *tree) decorated(i int) bool {
	return t.bordered(i) || slices.ContainsFunc([]string{"background-color", "background-image", "box-shadow", "outline-style"},
		func(name string) bool { return !absent(t.style(i, name)) })
}

// picture reports whether only its pixels tell what the element shows.
func (t *tree) picture(i int) bool {
	switch t.tag(i) {
	case "img", "canvas", "video", "object", "embed":
		return true
	case "iframe", "frame":
		return len(t.children[i]) == 0
	}
	return len(t.children[i]) == 0 && t.Elements[i].Text == "" && strings.Contains(t.style(i, "background-image"), "url(")
}

// widget reports whether the element is drawn from its styles and from state
// that a snapshot does not hold.
func (t *tree) widget(i int) bool {
	switch t.tag(i) {
	case "svg", "input", "select", "textarea", "progress", "meter", "audio":
		return true
	}
	return false
}

// reach is how far beyond its box an element may draw.
func (t *tree) reach(i int) float64 {
	reach := 1.0
	if t.Elements[i].Text != "" {
		// Letters lean out of their box, and a low line is shorter than they are.
		reach += t.length(i, "font-size") / 4
	}
	for _, name := range []string{"box-shadow", "text-shadow", "filter"} {
		for shadow := range strings.SplitSeq(t.style(i, name), ",") {
			sum := 0.0
			for word := range strings.FieldsSeq(shadow) {
				n, _ := pixels(strings.TrimRight(word, ")"))
				sum += 1.5 * math.Abs(n) // a blur fades out at three sigmas, each half its radius
			}
			reach = max(reach, sum+1)
		}
	}
	if !absent(t.style(i, "outline-style")) {
		const usualOffset = 4
		reach = max(reach, t.length(i, "outline-width")+usualOffset)
	}
	return reach
}

// inkBox is where the element itself may draw.
func (t *tree) inkBox(i int) Box {
	if t.box(i) == (Box{}) {
		return Box{}
	}
	b := t.box(i).grown(t.reach(i))
	if t.style(i, "display") == "list-item" {
		b[0] -= 3 * t.length(i, "font-size") // its marker
	}
	return b
}

// marginBox takes negative margins as positive, since both move the neighbours.
func (t *tree) marginBox(i int) Box {
	b, margin := t.box(i), func(side string) float64 { return math.Abs(t.length(i, "margin-"+side)) }
	return Box{b[0] - margin("left"), b[1] - margin("top"), b[2] + margin("right"), b[3] + margin("bottom")}
}

// walk visits i and, for as long as visit returns true, its descendants.
func (t *tree) walk(i int, visit func(int) bool) {
	if visit(i) {
		for _, c := range t.children[i] {
			t.walk(c, visit)
		}
	}
}

// spread is the box of i, by the given measure, and those of the descendants
// that stick out of it.
func (t *tree) spread(i int, measure func(int) Box) []Box {
	var boxes []Box
	var visit func(i int, covered Box)
	visit = func(i int, covered Box) {
		if b := measure(i); b != (Box{}) && (len(boxes) == 0 || b.area() > 0 && !covered.holds(b) && !t.invisible(i)) {
			boxes, covered = append(boxes, b), b
		}
		if !t.clips(i) {
			for _, c := range t.children[i] {
				visit(c, covered)
			}
		}
	}
	visit(i, Box{})
	return boxes
}
