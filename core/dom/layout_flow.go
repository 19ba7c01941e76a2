package dom

import (
	"slices"
	"strings"
)

// The axes, which also index a Box's near edges; the far edge is at axis+2.
const (
	across = iota
	down
)

var extentNames = [2]string{"width", "height"}

func (b Box) extent(axis int) float64 { return b[axis+2] - b[axis] }

// joined is the box around both. A zero box is none.
func (b Box) joined(c Box) Box {
	if b == (Box{}) {
		return c
	} else if c == (Box{}) {
		return b
	}
	return Box{min(b[0], c[0]), min(b[1], c[1]), max(b[2], c[2]), max(b[3], c[3])}
}

// interval holds the differences that something can account for. It always includes 0.
type interval struct{ low, high float64 }

func (v interval) with(d float64) interval { return interval{min(v.low, d), max(v.high, d)} }

func (v interval) plus(d float64) interval { return interval{v.low + min(d, 0), v.high + max(d, 0)} }

func (v interval) holds(d, slack float64) bool { return v.low-slack <= d && d <= v.high+slack }

// A flow is a tree seen as boxes within boxes. Inline elements are not boxes
// here but part of their block's text, since they wrap wherever the font has it.
type flow struct {
	*tree
	// wrappers are no boxes either, as the other side has only what is in them.
	wrappers map[int]bool
	// members are the boxes that an element lays out, and owner is the reverse.
	members [][]int
	owner   []int
	// text is around the text in an element's own lines.
	text []Box
	// spill is around all that an element holds, as far as it is not clipped further in.
	spill []Box
	// drawn is set if something of the element or in it can be seen.
	drawn []bool
	// floated holds the floats with their bottom margins, and floatsIn counts them by owner.
	floated  bands
	floatsIn map[int]int
	// asWritten is set if sizes and margins are as the author wrote them, and not as they came out.
	asWritten bool
}

func newFlow(t *tree, wrappers map[int]bool) *flow {
	n := len(t.Elements)
	f := &flow{tree: t, wrappers: wrappers, members: make([][]int, n), owner: make([]int, n), text: make([]Box, n), spill: make([]Box, n), drawn: make([]bool, n), asWritten: t.style(0, "width") != ""}
	f.owner[0], f.floated, f.floatsIn = -1, bands{}, map[int]int{}
	f.gather(0, 0, false)
	return f
}

// gather visits an element whose text and children belong to the box of owner.
func (f *flow) gather(i, owner int, faded bool) {
	faded = faded || f.style(i, "opacity") == "0"
	box, seen := f.box(i), !faded && f.style(i, "visibility") == "visible"
	if f.owner[i] = owner; i == 0 {
		f.owner[i] = -1
	} else if box != (Box{}) && !f.pseudo(i) && !f.wrappers[i] && (!f.inline(i) || f.whole(i) || f.frame(i)) {
		f.members[owner] = append(f.members[owner], i)
		if f.floats(i) {
			f.floated.add(i, f.floatBox(i))
			f.floatsIn[owner]++
		}
		owner = i
	}
	f.text[owner] = f.text[owner].joined(f.Elements[i].TextBox)
	f.spill[owner] = f.spill[owner].joined(f.Elements[i].TextBox)
	for _, child := range f.children[i] {
		if !f.whole(i) && f.rendered(child) {
			f.gather(child, owner, faded)
			f.drawn[i] = f.drawn[i] || f.drawn[child]
		}
	}
	onPage := box[2] > 0 && box[3] > 0
	ink := strings.TrimSpace(f.Elements[i].Text) != "" || box.area() > 0 && (f.whole(i) || f.frame(i) || !f.pseudo(i) && f.decorated(i))
	f.drawn[i] = f.drawn[i] || seen && ink && (onPage || box == Box{})
	// A box of a pixel or less that clips is how text is kept for screen readers alone.
	if owner == i && f.cuts(i) && min(box.width(), box.height()) <= 1 && (box.area() <= 1 || len(f.children[i]) > 0 || f.Elements[i].Text != "") {
		f.drawn[i] = false
	}
	if up := f.owner[i]; owner == i && up >= 0 && !f.outOfFlow(i) {
		f.spill[up] = f.spill[up].joined(f.reachBox(i))
	}
}

// reachBox is an element's box with what sticks out of it.
func (f *flow) reachBox(i int) Box {
	if f.clips(i) || f.frame(i) {
		return f.box(i)
	}
	return f.box(i).joined(f.spill[i])
}

// visibleBox is the box to outline, also for an element that has none of its own.
func (f *flow) visibleBox(i int) Box {
	box := f.box(i)
	if box == (Box{}) {
		box = f.Elements[i].TextBox
		for _, child := range f.children[i] {
			box = box.joined(f.visibleBox(child))
		}
	}
	return box
}

// whole reports whether an element is taken as one piece, whatever is inside.
func (f *flow) whole(i int) bool {
	return f.widget(i) || f.tag(i) == "math" || slices.Contains([]string{"img", "canvas", "video", "object", "embed"}, f.tag(i))
}

func (f *flow) frame(i int) bool { return f.tag(i) == "iframe" || f.tag(i) == "frame" }

// native reports whether each browser has its own idea of the element's size.
func (f *flow) native(i int) bool { return f.tag(i) == "math" || f.widget(i) && f.tag(i) != "svg" }

// cuts reports whether what overflows an element cannot be scrolled to.
func (f *flow) cuts(i int) bool { return f.cutsOn(i, across) || f.cutsOn(i, down) }

func (f *flow) cutsOn(i, axis int) bool {
	overflow := f.style(i, [2]string{"overflow-x", "overflow-y"}[axis])
	return (overflow == "hidden" || overflow == "clip") && f.tag(i) != "html" && f.tag(i) != "body"
}

func (f *flow) displays(i int, word string) bool {
	return strings.Contains(f.style(i, "display"), word)
}

// arranges reports whether an element's members share its room, as in a flex box, grid or table.
func (f *flow) arranges(i int) bool {
	return f.displays(i, "flex") || f.displays(i, "grid") || f.displays(i, "box") || f.displays(i, "table") && !f.displays(i, "table-c")
}

func (f *flow) tablePart(i int) bool { return f.displays(i, "table-") }

func (f *flow) floats(i int) bool { return !absent(f.style(i, "float")) && !f.arranges(f.owner[i]) }

// inLine reports whether an element stands in a line like a word.
func (f *flow) inLine(i int) bool { return f.displays(i, "inline") }

// stacked reports whether an element stands below its sibling, in the normal flow.
func (f *flow) stacked(i int) bool {
	return !f.inLine(i) && !f.floats(i) && !f.outOfFlow(i) && !f.tablePart(i) && !f.arranges(f.owner[i])
}

// given reports whether the author has set the element's size, as far as the browser tells.
func (f *flow) given(i, axis int) bool {
	size := f.style(i, extentNames[axis])
	return size != "" && size != "auto" && !strings.HasSuffix(size, "-content")
}

func (f *flow) fixed(i, axis int) bool {
	_, ok := pixels(f.style(i, extentNames[axis]))
	return ok
}

// adorned reports whether an element has generated content, whose size no browser tells.
func (f *flow) adorned(i int) bool {
	return slices.ContainsFunc(f.children[i], func(child int) bool {
		return f.pseudo(child) && f.Elements[child].Text != "" || f.inline(child) && f.adorned(child)
	})
}

// content is around an element's text and the members that take room in it.
func (f *flow) content(i int, floats bool) Box {
	box := f.text[i]
	for _, m := range f.members[i] {
		member := f.box(m)
		if member.height() == 0 { // among collapsed margins, browsers put it inside its owner or below
			member[1] = min(member[1], f.box(i)[3])
			member[3] = member[1]
		}
		if !f.outOfFlow(m) && (floats || !f.floats(m)) {
			box = box.joined(member)
		}
	}
	return box
}

// inColumns reports whether an element's content is poured into columns.
func (f *flow) inColumns(i int) bool {
	if count := f.style(i, "column-count"); count != "auto" && count != "" && count != "1" {
		return true
	}
	last := Box{}
	for _, m := range f.members[i] {
		if box := f.box(m); f.stacked(m) && box.area() > 0 {
			if last != (Box{}) && box[1] < last[1] && box.intersect(Box{last[0], box[1], last[2], box[3]}).area() == 0 {
				return true
			}
			last = box
		}
	}
	return false
}

// avoidsFloat reports whether an element has made room for a float, which may
// stick out of anything before it, and be there only because a line has wrapped.
func (f *flow) avoidsFloat(i int) bool {
	if !f.stacked(i) || !f.arranges(i) && !f.clips(i) && !f.displays(i, "flow-root") {
		return false
	}
	box, around := f.box(i), f.box(f.owner[i])
	return f.floated.any(Box{around[0], box[1], around[2], box[3]}, func(e int) bool { return e < i && depth(f.floatBox(e), box) <= 1 })
}

func (f *flow) floatBox(i int) Box {
	box := f.box(i)
	box[3] += f.length(i, "margin-bottom")
	return box
}

// family is what an element has in common with the other items of its list.
func (f *flow) family(i int) string {
	own := func(i int) string {
		return strings.Join(slices.DeleteFunc(slices.Clone(f.namesOf(i)), func(name string) bool { return strings.HasPrefix(name, "#") }), "")
	}
	if len(f.namesOf(i)) == 1 && f.parent(i) >= 0 {
		return own(f.parent(i)) + ">" + own(i)
	}
	if name := own(i); name != f.tag(i) {
		return name
	}
	return f.namesOf(i)[0]
}
