package cause

import (
	"math"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

// A delta is one value that differs between an element's two sides.
type delta struct {
	result.Property
	dom.Effect
	// measured is set if it was read from boxes, and not from styles.
	measured bool
}

var address = lazy.Compile(`url\("[^"]*"\)`)

// value is a property as it is compared.
func (t *page) value(i int, p dom.Property) string {
	if p.ShownBy != "" && dom.None(t.Style(i, p.ShownBy)) {
		return "none"
	}
	v := t.Style(i, p.Name)
	if strings.Contains(v, "url(") {
		return address.ReplaceAllStringFunc(v, func(u string) string { return "url(" + dom.FileName(u[len(`url("`):len(u)-len(`")`)]) + ")" })
	}
	return v
}

// styleDeltas lists the properties that differ. Elements share their rows of
// styles, so each pair of rows is compared once.
func (c *Comparison) styleDeltas(i, j int) []delta {
	rows := [2]int{c.a.Elements[i].Style, c.b.Elements[j].Style}
	deltas, ok := c.deltasOfRows[rows]
	if ok {
		return deltas
	}
	for _, p := range dom.Recorded {
		// A baseline from another release may have recorded other properties.
		if c.a.Style(i, p.Name) == "" || c.b.Style(j, p.Name) == "" {
			continue
		}
		if before, after := c.a.value(i, p), c.b.value(j, p); before != after {
			deltas = append(deltas, delta{result.Property{Name: p.Name, Production: before, Staging: after}, p.Effect, false})
		}
	}
	c.deltasOfRows[rows] = deltas
	return deltas
}

// contentDeltas lists the text and the drawn attributes that differ.
func (c *Comparison) contentDeltas(i, j int) []delta {
	var deltas []delta
	if before, after := c.a.Elements[i].Text, c.b.Elements[j].Text; before != after {
		deltas = append(deltas, delta{result.Property{Name: "text", Production: before, Staging: after}, dom.Paints | dom.AffectsLayout, false})
	}
	if len(c.a.Elements[i].Attributes)+len(c.b.Elements[j].Attributes) == 0 {
		return deltas
	}
	for _, name := range shownAttributes {
		if before, after := c.a.shownAttribute(i, name), c.b.shownAttribute(j, name); before != after {
			deltas = append(deltas, delta{result.Property{Name: name, Production: before, Staging: after}, dom.Paints | dom.AffectsLayout, false})
		}
	}
	return deltas
}

func (t *page) shownAttribute(i int, name string) string {
	value, ok := t.Attribute(i, name)
	switch {
	case !ok:
		return ""
	case name == "checked" || name == "disabled":
		return name
	case name == "src" && t.Tag(i) == "iframe", name == "value" && t.Tag(i) != "input", name == "type" && t.Tag(i) != "input":
		return ""
	case name == "src":
		return dom.FileName(value)
	}
	return value
}

// derived reports whether a style differs only because another does, here or on
// an ancestor.
func (c *Comparison) derived(i, j int, d delta) bool {
	pa, pb := c.a.Parent(i), c.b.Parent(j)
	switch {
	case d.Effect&dom.Inherited != 0 && c.a.Style(pa, d.Name) == d.Production && c.b.Style(pb, d.Name) == d.Staging:
		return true
	case d.Effect&dom.FollowsColour != 0 && (d.Production == "none" || d.Production == c.a.Style(i, "color")) && (d.Staging == "none" || d.Staging == c.b.Style(j, "color")):
		return true
	case d.Name == "text-decoration-style" && (d.Production == "none" || d.Staging == "none"):
		return d.Production == "solid" || d.Staging == "solid"
	case d.Name == "top" || d.Name == "left":
		// Browsers report the distance that results, also where the style says auto.
		return c.a.Style(i, "position") != "relative" || c.b.Style(j, "position") != "relative"
	case d.Name == "transform" && c.resized(i):
		return linearPart(d.Production) == linearPart(d.Staging) // a translation in percent
	}
	before, isLength := dom.Pixels(d.Production)
	after, _ := dom.Pixels(d.Staging)
	if !isLength || before == 0 {
		return false
	}
	scalesWith := func(i, j int) bool {
		from, to := c.a.Length(i, "font-size"), c.b.Length(j, "font-size")
		return from != to && from > 0 && math.Abs(before*to/from-after) < 0.02
	}
	if d.Name == "font-size" {
		return pa >= 0 && (scalesWith(pa, pb) || scalesWith(0, 0))
	}
	return scalesWith(i, j) || scalesWith(0, 0) // in em or rem
}

func linearPart(matrix string) string {
	parts := strings.Split(matrix, ",")
	return strings.Join(parts[:max(len(parts)-2, 1)], ",")
}

// looksAutomatic reports whether a margin or padding looks like what "auto" or a
// percentage came to. Browsers report those in pixels, so they follow the layout.
func looksAutomatic(d delta) bool {
	const widestTyped = 48
	if !strings.HasPrefix(d.Name, "margin-") && !strings.HasPrefix(d.Name, "padding-") {
		return false
	}
	before, _ := dom.Pixels(d.Production)
	after, _ := dom.Pixels(d.Staging)
	return before != 0 && after != 0 && (max(before, after) > widestTyped || before != math.Round(before) || after != math.Round(after))
}

// shownAttributes are those whose value is drawn, or picks what is drawn.
var shownAttributes = []string{"src", "value", "placeholder", "type", "checked", "disabled", "colspan", "rowspan", "d", "points"}
