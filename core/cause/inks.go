package cause

import (
	"slices"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/result"
)

// Where there are no pixels to decide, an edit counts only if it changes what something draws.

// Ink is a box in which an edit has an element draw something else.
type Ink struct {
	// Side is 0 for production and 1 for staging.
	Side, Element int
	Box           dom.Box
	// Reworded is set for a text that was edited, and Intact is then the share of it before the first difference.
	Reworded bool
	Intact   float64
}

// Tree is one side's.
func (c *Comparison) Tree(side int) *dom.Tree { return [2]*page{c.a, c.b}[side].Tree }

// Inks is empty for an edit that only moves things, or that draws nothing.
func (c *Comparison) Inks(e *Edit) (inks []Ink) {
	for side, root := range e.Elements() {
		if root < 0 {
			continue
		}
		t, counterpart := [2]*page{c.a, c.b}[side], [2][]int{c.To, c.From}[side]
		add := func(i int, b dom.Box) { inks = append(inks, Ink{Side: side, Element: i, Box: b}) }
		if e.Kind != result.Changed {
			t.Walk(root, func(i int) bool {
				if e.Kind != result.Moved && counterpart[i] >= 0 { // only its wrapper is new
					return false
				}
				add(i, t.drawnBox(i))
				return true
			})
		}
		for _, d := range e.deltas {
			switch {
			case !c.repaints(e, d):
			case d.Name == "text":
				inks = append(inks, Ink{side, root, t.lettersBox(root), true, intactShare(t.Elements[root].Text, d.Property)})
			case d.Effect&dom.Inherited != 0:
				value := [2]string{d.Production, d.Staging}[side]
				t.Walk(root, func(i int) bool {
					if counterpart[i] < 0 || t.value(i, dom.Recorded[propertyIndex[d.Name]]) != value {
						return false
					}
					add(i, t.inheritorBox(i, d.Name))
					return true
				})
			case strings.HasPrefix(d.Name, "text-decoration"):
				t.Walk(root, func(i int) bool { add(i, t.lettersBox(i)); return true })
			case slices.Contains([]string{"opacity", "filter", "mask-image", "mix-blend-mode", "rotate", "scale", "transform"}, d.Name):
				t.Walk(root, func(i int) bool { add(i, t.drawnBox(i)); return true })
			case t.fillsBox(root):
				add(root, t.Box(root))
			}
		}
	}
	return slices.DeleteFunc(inks, func(ink Ink) bool { return ink.Box.Area() == 0 })
}

func (c *Comparison) repaints(e *Edit, d delta) bool {
	const ownID = "url(#" // scripts make these up anew on each load
	switch d.Name {
	case "translate", "colspan", "rowspan":
		return false
	case "transform":
		return !shiftsOnly(d.Production) || !shiftsOnly(d.Staging)
	case "src":
		return c.a.source(e.i) != c.b.source(e.j)
	case "value":
		kind, _ := c.a.Attribute(e.i, "type")
		return kind != "checkbox" && kind != "radio"
	}
	return d.Effect&dom.Paints != 0 && (d.Name == "text" || !strings.Contains(d.Production, ownID) || !strings.Contains(d.Staging, ownID))
}

func shiftsOnly(transform string) bool {
	return dom.None(transform) || strings.HasPrefix(transform, "matrix(1, 0, 0, 1,") || strings.HasPrefix(transform, "translate") && strings.Count(transform, "(") == 1
}

func intactShare(text string, p result.Property) float64 {
	n := 0
	for n < min(len(p.Production), len(p.Staging)) && p.Production[n] == p.Staging[n] {
		n++
	}
	return float64(n) / float64(max(len(text), 1))
}

func (t *page) shape(i int) bool {
	return slices.Contains([]string{"path", "rect", "circle", "ellipse", "line", "polygon", "polyline", "use"}, t.Tag(i))
}

func (t *page) fillsBox(i int) bool {
	return t.Decorated(i) || t.Picture(i) || t.Widget(i) || t.shape(i)
}

func (t *page) lettersBox(i int) dom.Box {
	if _, open := t.Attribute(i, "open"); t.Tag(i) == "details" && !open { // it lays its own text out, and does not show it
		return dom.Box{}
	} else if t.Pseudo(i) && t.Elements[i].Text != "" {
		return t.Box(i)
	}
	return t.Elements[i].TextBox
}

func (t *page) drawnBox(i int) dom.Box {
	if t.fillsBox(i) {
		return t.Box(i)
	}
	return t.lettersBox(i)
}

// inheritorBox is where an element draws an inherited property.
func (t *page) inheritorBox(i int, name string) dom.Box {
	ofShapes := strings.HasPrefix(name, "fill") || strings.HasPrefix(name, "stroke")
	switch {
	case name == "visibility":
		return t.drawnBox(i)
	case t.shape(i) && (ofShapes || name == "color"), t.Widget(i) && t.Tag(i) != "svg" && !ofShapes:
		return t.Box(i)
	case ofShapes && t.Tag(i) != "text" && t.Tag(i) != "tspan", name == "accent-color":
		return dom.Box{}
	}
	return t.lettersBox(i)
}
