package dom

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// A Tree is a snapshot with the indexes that walking it needs. Elements are
// named by their index, and -1 is none.
type Tree struct {
	*Snapshot
	Children [][]int
	column   map[string]int         // of Styles, by property
	names    [][]string             // see Names; filled on demand
	lasting  map[string]bool        // by class; likewise
	counts   map[string]int         // of elements by name; filled on demand
	siblings map[int]*siblings      // by parent; likewise
	below    map[int]map[string]int // counts of an element's descendants by name; likewise
	layers   []int                  // see Layer; likewise
	document []*html.Node           // see nodes; likewise
	firsts   map[int]int            // see first
	repeated map[int]bool           // by first
	matched  map[string][]*Rule     // see RulesOf; filled on demand
	winners  map[cascadeKey]Declared
	pictures map[[2]string]File // by src and srcset; filled on demand
}

// NewTree returns nil for a snapshot that is missing, empty or damaged.
func NewTree(s *Snapshot) *Tree {
	if s == nil || len(s.Elements) == 0 {
		return nil
	}
	t := &Tree{Snapshot: s, Children: make([][]int, len(s.Elements)), column: map[string]int{}, siblings: map[int]*siblings{}, below: map[int]map[string]int{}, names: make([][]string, len(s.Elements))}
	t.matched, t.winners, t.lasting = map[string][]*Rule{}, map[cascadeKey]Declared{}, map[string]bool{}
	for i, name := range s.Properties {
		t.column[name] = i
	}
	for i, e := range s.Elements {
		if e.Parent >= i {
			return nil
		}
		if e.Parent >= 0 {
			t.Children[e.Parent] = append(t.Children[e.Parent], i)
		}
	}
	t.findRepeats()
	return t
}

func (t *Tree) findRepeats() {
	// A virtual list uses one node for other rows.
	type showing struct {
		node         int
		text, source string
	}
	met := map[showing]int{}
	t.firsts, t.repeated = map[int]int{}, map[int]bool{}
	for i, e := range t.Elements {
		if e.Node == 0 {
			continue
		}
		source, _ := t.Attribute(i, "src")
		if first, again := met[showing{e.Node, e.Text, source}]; !again {
			met[showing{e.Node, e.Text, source}] = i
		} else {
			t.firsts[i], t.repeated[first] = first, true
		}
	}
}

// first is the first place of an element that several stops show. Selectors take all as one.
func (t *Tree) first(i int) int {
	if first, repeated := t.firsts[i]; repeated {
		return first
	}
	return i
}

// Repeated reports whether several stops show an element.
func (t *Tree) Repeated(i int) bool { return t.repeated[t.first(i)] }

func (t *Tree) Box(i int) Box     { return t.Elements[i].Box }
func (t *Tree) Tag(i int) string  { return t.Elements[i].Tag }
func (t *Tree) Parent(i int) int  { return max(t.Elements[i].Parent, -1) }
func (t *Tree) Pseudo(i int) bool { return strings.HasPrefix(t.Tag(i), "::") }

// Style is a computed value, or "" if it was not recorded.
func (t *Tree) Style(i int, name string) string {
	column, ok := t.column[name]
	if !ok || i < 0 {
		return ""
	}
	if row := t.Elements[i].Style; row >= 0 && row < len(t.Styles) && column < len(t.Styles[row]) {
		return t.Styles[row][column]
	}
	return ""
}

func (t *Tree) Attribute(i int, name string) (value string, ok bool) {
	for _, a := range t.Elements[i].Attributes {
		if a[0] == name {
			return a[1], true
		}
	}
	return "", false
}

// Pixels reads a length such as "12.5px".
func Pixels(value string) (float64, bool) {
	number, ok := strings.CutSuffix(value, "px")
	if !ok {
		return 0, false
	}
	n, err := strconv.ParseFloat(number, 64)
	return n, err == nil
}

func (t *Tree) Length(i int, name string) float64 {
	n, _ := Pixels(t.Style(i, name))
	return n
}

// None reports whether a value means that there is nothing to draw.
func None(value string) bool {
	return value == "" || value == "none" || value == "0px" || value == "rgba(0, 0, 0, 0)"
}

// Rendered is also true of "display: contents", which has children but no box.
func (t *Tree) Rendered(i int) bool {
	return t.Box(i) != Box{} || len(t.Children[i]) > 0 && !t.Elements[i].Absent
}

func (t *Tree) RenderedChildren(i int) []int {
	return slices.DeleteFunc(slices.Clone(t.Children[i]), func(c int) bool { return !t.Rendered(c) })
}

// Container is the nearest ancestor that has a box.
func (t *Tree) Container(i int) int {
	for i = t.Parent(i); i >= 0 && t.Box(i) == (Box{}); {
		i = t.Parent(i)
	}
	return i
}

func (t *Tree) Inline(i int) bool { return t.Style(i, "display") == "inline" }

// InLine reports whether an element stands in a line of text, also as a box of its own.
func (t *Tree) InLine(i int) bool { return strings.HasPrefix(t.Style(i, "display"), "inline") }

// Block is the element in whose lines i lies: i itself, unless it is inline.
func (t *Tree) Block(i int) int {
	for t.Inline(i) && t.Container(i) >= 0 {
		i = t.Container(i)
	}
	return i
}

// OutOfFlow reports whether an element is positioned so that it takes no room. A float is not.
func (t *Tree) OutOfFlow(i int) bool {
	position := t.Style(i, "position")
	return position == "absolute" || position == "fixed"
}

// Clips reports whether an element hides or scrolls what overflows it. The page itself does not count.
func (t *Tree) Clips(i int) bool {
	overflow := t.Style(i, "overflow-y")
	return overflow != "" && overflow != "visible" && t.Tag(i) != "html" && t.Tag(i) != "body"
}

// Invisible reports whether an element is hidden or fully transparent, though it may take room.
func (t *Tree) Invisible(i int) bool {
	if v := t.Style(i, "visibility"); v == "hidden" || v == "collapse" {
		return true
	}
	for ; i >= 0; i = t.Parent(i) {
		if t.Style(i, "opacity") == "0" {
			return true
		}
	}
	return false
}

func (t *Tree) Bordered(i int) bool {
	return slices.ContainsFunc(BorderWidths, func(name string) bool { return !None(t.Style(i, name)) })
}

// BorderWidths are the properties for the four sides.
var BorderWidths = []string{"border-top-width", "border-right-width", "border-bottom-width", "border-left-width"}

// Decorated reports whether the element's box itself is drawn.
func (t *Tree) Decorated(i int) bool {
	return t.Bordered(i) || slices.ContainsFunc([]string{"background-color", "background-image", "box-shadow", "outline-style"},
		func(name string) bool { return !None(t.Style(i, name)) })
}

// Draws reports whether an element puts anything into its own box.
func (t *Tree) Draws(i int) bool {
	return t.Elements[i].Text != "" || t.Decorated(i) || t.Picture(i) || t.Widget(i)
}

// Picture reports whether only its pixels tell what the element shows.
func (t *Tree) Picture(i int) bool {
	switch t.Tag(i) {
	case "img", "canvas", "video", "object", "embed":
		return true
	case "iframe", "frame":
		return len(t.Children[i]) == 0
	}
	return len(t.Children[i]) == 0 && t.Elements[i].Text == "" && strings.Contains(t.Style(i, "background-image"), "url(")
}

// Widget reports whether the element is drawn from its styles and from state
// that a snapshot does not hold.
func (t *Tree) Widget(i int) bool {
	switch t.Tag(i) {
	case "svg", "input", "select", "textarea", "progress", "meter", "audio":
		return true
	}
	return false
}

// Walk visits i and, for as long as visit returns true, its descendants.
func (t *Tree) Walk(i int, visit func(int) bool) {
	if visit(i) {
		for _, c := range t.Children[i] {
			t.Walk(c, visit)
		}
	}
}

// WithOverflow is the box of i, by the given measure, and those of the descendants
// that stick out of it.
func (t *Tree) WithOverflow(i int, measure func(int) Box) []Box {
	var boxes []Box
	var visit func(i int, covered Box)
	visit = func(i int, covered Box) {
		if b := measure(i); b != (Box{}) && (len(boxes) == 0 || b.Area() > 0 && !covered.Holds(b) && !t.Invisible(i)) {
			boxes, covered = append(boxes, b), b
		}
		if !t.Clips(i) {
			for _, c := range t.Children[i] {
				visit(c, covered)
			}
		}
	}
	visit(i, Box{})
	return boxes
}

// Bounds is around an element and all that sticks out of it.
func (t *Tree) Bounds(i int) (all Box) {
	for _, b := range t.WithOverflow(i, t.Box) {
		all = all.Joined(b)
	}
	return all
}

// FileName drops what differs between two sites that serve the same file.
func FileName(url string) string {
	if strings.HasPrefix(url, "data:") || strings.HasPrefix(url, "blob:") {
		return url[:len("data:")]
	}
	url, _, _ = strings.Cut(url, "?")
	return url[strings.LastIndexByte(url, '/')+1:]
}

// Blanked is the tag of the elements that Blank has taken out.
const Blanked = "-"

// Blank is the tree with some elements and their descendants stripped of all that could name another element.
func (t *Tree) Blank(roots []int) *Tree {
	if len(roots) == 0 {
		return t
	}
	s := *t.Snapshot
	s.Elements = slices.Clone(s.Elements)
	for _, root := range roots {
		t.Walk(root, func(i int) bool {
			s.Elements[i] = Element{Parent: t.Parent(root), Tag: Blanked} // with no child, it is not rendered
			return true
		})
	}
	return NewTree(&s)
}
