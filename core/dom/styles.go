package dom

import (
	"math"
	"regexp"
	"strings"

	"pagepair/core/result"
)

// A delta is one value that differs between an element's two sides.
type delta struct {
	result.Property
	effect
}

var address = regexp.MustCompile(`url\("[^"]*"\)`)

// fileName drops what differs between two sites that serve the same file.
func fileName(url string) string {
	if strings.HasPrefix(url, "data:") || strings.HasPrefix(url, "blob:") {
		return url[:len("data:")]
	}
	url, _, _ = strings.Cut(url, "?")
	return url[strings.LastIndexByte(url, '/')+1:]
}

// value is a property as it is compared.
func (t *tree) value(i int, p property) string {
	if p.shownBy != "" && absent(t.style(i, p.shownBy)) {
		return "none"
	}
	v := t.style(i, p.name)
	if strings.Contains(v, "url(") {
		return address.ReplaceAllStringFunc(v, func(u string) string { return "url(" + fileName(u[len(`url("`):len(u)-len(`")`)]) + ")" })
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
	for _, p := range properties {
		// A baseline from another release may have recorded other properties.
		if c.a.style(i, p.name) == "" || c.b.style(j, p.name) == "" {
			continue
		}
		if before, after := c.a.value(i, p), c.b.value(j, p); before != after {
			deltas = append(deltas, delta{result.Property{Name: p.name, Production: before, Staging: after}, p.effect})
		}
	}
	c.deltasOfRows[rows] = deltas
	return deltas
}

// contentDeltas lists the text and the drawn attributes that differ.
func (c *Comparison) contentDeltas(i, j int) []delta {
	var deltas []delta
	if before, after := c.a.Elements[i].Text, c.b.Elements[j].Text; before != after {
		deltas = append(deltas, delta{result.Property{Name: "text", Production: before, Staging: after}, paints | layout})
	}
	if len(c.a.Elements[i].Attributes)+len(c.b.Elements[j].Attributes) == 0 {
		return deltas
	}
	for _, name := range shownAttributes {
		if before, after := c.a.shownAttribute(i, name), c.b.shownAttribute(j, name); before != after {
			deltas = append(deltas, delta{result.Property{Name: name, Production: before, Staging: after}, paints | layout})
		}
	}
	return deltas
}

func (t *tree) shownAttribute(i int, name string) string {
	value, ok := t.attribute(i, name)
	switch {
	case !ok:
		return ""
	case name == "checked" || name == "disabled":
		return name
	case name == "src" && t.tag(i) == "iframe", name == "value" && t.tag(i) != "input", name == "type" && t.tag(i) != "input":
		return ""
	case name == "src":
		return fileName(value)
	}
	return value
}

// derived reports whether a style differs only because another does, here or on
// an ancestor.
func (c *Comparison) derived(i, j int, d delta) bool {
	pa, pb := c.a.parent(i), c.b.parent(j)
	switch {
	case d.effect&inherited != 0 && c.a.style(pa, d.Name) == d.Production && c.b.style(pb, d.Name) == d.Staging:
		return true
	case d.effect&followsColour != 0 && (d.Production == "none" || d.Production == c.a.style(i, "color")) && (d.Staging == "none" || d.Staging == c.b.style(j, "color")):
		return true
	case d.Name == "text-decoration-style" && (d.Production == "none" || d.Staging == "none"):
		return d.Production == "solid" || d.Staging == "solid"
	case d.Name == "top" || d.Name == "left":
		// Browsers report the distance that results, also where the style says auto.
		return c.a.style(i, "position") != "relative" || c.b.style(j, "position") != "relative"
	case d.Name == "transform" && c.resized(i):
		return linearPart(d.Production) == linearPart(d.Staging) // a translation in percent
	}
	before, isLength := pixels(d.Production)
	after, _ := pixels(d.Staging)
	if !isLength || before == 0 {
		return false
	}
	scalesWith := func(i, j int) bool {
		from, to := c.a.length(i, "font-size"), c.b.length(j, "font-size")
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

// automatic reports whether a margin or padding looks like what "auto" or a
// percentage came to. Browsers report those in pixels, so they follow the layout.
func automatic(d delta) bool {
	const widestTyped = 48
	if !strings.HasPrefix(d.Name, "margin-") && !strings.HasPrefix(d.Name, "padding-") {
		return false
	}
	before, _ := pixels(d.Production)
	after, _ := pixels(d.Staging)
	return before != 0 && after != 0 && (max(before, after) > widestTyped || before != math.Round(before) || after != math.Round(after))
}
