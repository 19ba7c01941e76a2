package dom

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Everywhere holds any page.
var Everywhere = Box{-1 << 24, -1 << 24, 1 << 24, 1 << 24}

// Frame reports whether an element shows another document.
func (t *Tree) Frame(i int) bool { return t.Tag(i) == "iframe" || t.Tag(i) == "frame" }

func (t *Tree) positioned(i int) bool {
	position := t.Style(i, "position")
	return position != "" && position != "static"
}

// Floats reports whether an element lies over the page wherever that is scrolled to.
// One that sticks to the top does not: a picture from the top shows it in its own place.
func (t *Tree) Floats(i int) bool {
	for ; i >= 0; i = t.Parent(i) {
		if t.Follows(i) {
			return true
		}
	}
	return false
}

// Follows is Floats for an element that does so by its own styles.
func (t *Tree) Follows(i int) bool {
	position := t.Style(i, "position")
	return position == "fixed" || position == "sticky" && t.Style(i, "top") == "auto"
}

// Encloses reports whether an element is i or an ancestor of it.
func (t *Tree) Encloses(outer, i int) bool {
	for i > outer {
		i = t.Parent(i)
	}
	return i == outer && i >= 0
}

// Layer is an element's place in the order of painting: a higher one lies above a
// lower. Elements of one flow share a layer, as does all that a frame shows.
func (t *Tree) Layer(i int) int {
	if t.layers == nil {
		t.layers = make([]int, len(t.Elements))
		t.stack(0, 0)
	}
	return t.layers[i]
}

// stackingOrder is the z-index of an element that is painted as a whole (CSS 2.1, appendix E).
func (t *Tree) stackingOrder(i int) (z float64, stacks bool) {
	position, outer := t.Style(i, "position"), t.Style(t.Parent(i), "display")
	if t.Tag(i) == "dialog" && position == "fixed" {
		return 1 << 32, true // the top layer
	}
	if z, ok := Pixels(t.Style(i, "z-index") + "px"); ok && (t.positioned(i) || strings.HasSuffix(outer, "flex") || strings.HasSuffix(outer, "grid")) {
		return z, true
	}
	return 0, position == "fixed" || position == "sticky" || t.translucent(i) || !None(t.Style(i, "transform"))
}

func (t *Tree) translucent(i int) bool {
	return cmp.Or(t.Style(i, "opacity"), "1") != "1" || !None(t.Style(i, "filter")) || !None(t.Style(i, "clip-path")) || !None(t.Style(i, "mask-image"))
}

// stack numbers the layers of one stacking context from next on, and returns the next free number.
func (t *Tree) stack(context, next int) int {
	type layer struct {
		z      float64
		stacks bool
		// flow holds the element, and those that are painted with it.
		flow []int
	}
	layers := []layer{{z: -0.5, flow: []int{context}}}
	var collect func(i, into int, framed bool)
	collect = func(i, into int, framed bool) {
		framed = framed || t.Frame(i)
		for _, c := range t.Children[i] {
			switch z, stacks := t.stackingOrder(c); {
			case framed || !stacks && !t.positioned(c):
				layers[into].flow = append(layers[into].flow, c)
				collect(c, into, framed)
			case stacks:
				layers = append(layers, layer{z, true, []int{c}})
			default:
				layers = append(layers, layer{flow: []int{c}})
				collect(c, len(layers)-1, false)
			}
		}
	}
	collect(context, 0, false)
	slices.SortStableFunc(layers, func(a, b layer) int { return cmp.Compare(a.z, b.z) })
	for _, l := range layers {
		if l.stacks {
			next = t.stack(l.flow[0], next)
			continue
		}
		for _, i := range l.flow {
			t.layers[i] = next
		}
		next++
	}
	return next
}

// Clip is the area outside which an element's ancestors cut it off.
func (t *Tree) Clip(i int) Box {
	clip, position := Everywhere, t.Style(i, "position")
	for up := t.Parent(i); up >= 0; up = t.Parent(up) {
		if t.escapes(position, up) {
			continue
		}
		if position = t.Style(up, "position"); t.Frame(up) || t.Clips(up) && !t.Inline(up) && t.Box(up) != (Box{}) {
			clip = clip.Intersect(t.Box(up))
		}
	}
	return clip
}

// escapes reports whether an ancestor lies between an element of that position and the one that it is placed in.
func (t *Tree) escapes(position string, up int) bool {
	return (position == "fixed" || position == "absolute" && !t.positioned(up)) && !t.Frame(up) && None(t.Style(up, "transform"))
}

// ContentBox is where an element shows text, a picture or a control. It has no area if there is none.
func (t *Tree) ContentBox(i int) Box {
	b := t.Elements[i].TextBox
	if t.Picture(i) || t.Widget(i) {
		b = t.Box(i)
	}
	if b.Area() <= 1 || t.Pseudo(i) {
		return Box{}
	}
	if t.Clips(i) {
		b = b.Intersect(t.Box(i))
	}
	return b.Intersect(t.Clip(i))
}

// Solid is the part of an element through which nothing beneath shows. In doubt it has no area.
func (t *Tree) Solid(i int) Box {
	source, _ := t.Attribute(i, "src")
	source = strings.ToLower(FileName(source))
	photo := t.Tag(i) == "img" && (strings.HasSuffix(source, ".jpg") || strings.HasSuffix(source, ".jpeg")) && t.Style(i, "object-fit") != "contain"
	filled := strings.HasPrefix(t.Style(i, "background-color"), "rgb(") && !t.Inline(i) && t.Style(i, "background-clip") != "text"
	if !photo && !filled || t.Pseudo(i) || t.Invisible(i) {
		return Box{}
	}
	for up := i; up >= 0; up = t.Parent(up) {
		if transform := t.Style(up, "transform"); t.translucent(up) || !None(t.Style(up, "rotate")) ||
			!None(transform) && !strings.HasPrefix(transform, "translate") && !strings.HasPrefix(transform, "matrix(1, 0, 0, 1,") {
			return Box{}
		}
	}
	rim := 1.5 // an edge may lie between two pixels
	for _, corner := range []string{"top-left", "top-right", "bottom-right", "bottom-left"} {
		radius := t.Style(i, "border-"+corner+"-radius")
		length, ok := Pixels(radius)
		if !ok && !None(radius) {
			return Box{}
		}
		rim = max(rim, 1.5+0.3*length) // a quarter circle cuts off 1 - √½ of its radius
	}
	return t.Box(i).Intersect(t.Clip(i)).Grown(-rim)
}

// InkReach is how far beyond its box an element may draw.
func (t *Tree) InkReach(i int) float64 {
	reach := 1.0
	if t.Elements[i].Text != "" {
		// Letters lean out of their box, and a low line is shorter than they are.
		reach += t.Length(i, "font-size") / 4
	}
	for _, name := range []string{"box-shadow", "text-shadow", "filter"} {
		for shadow := range strings.SplitSeq(t.Style(i, name), ",") {
			sum := 0.0
			for word := range strings.FieldsSeq(shadow) {
				n, _ := Pixels(strings.TrimRight(word, ")"))
				sum += 1.5 * math.Abs(n) // a blur fades out at three sigmas, each half its radius
			}
			reach = max(reach, sum+1)
		}
	}
	if !None(t.Style(i, "outline-style")) {
		const usualOffset = 4
		reach = max(reach, t.Length(i, "outline-width")+usualOffset)
	}
	return reach
}
