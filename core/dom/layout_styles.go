package dom

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"pagepair/core/result"
)

// Styles never make a layout fault by themselves, as each browser has defaults
// of its own. They tell which of several displaced elements is the cause.
var (
	arranging  = strings.Fields("display flex-direction flex-wrap justify-content align-items row-gap column-gap column-count grid-template-columns text-align direction writing-mode")
	placing    = strings.Fields("position float clear order align-self margin-top margin-right margin-bottom margin-left top left transform translate grid-column grid-row")
	edging     = strings.Fields("padding-top padding-right padding-bottom padding-left border-top-width border-right-width border-bottom-width border-left-width")
	sizing     = append(strings.Fields("width height min-width max-width min-height max-height flex-basis flex-grow aspect-ratio box-sizing scale white-space"), edging...)
	showing    = strings.Fields("font-size visibility opacity overflow-x overflow-y")
	allBearing = slices.Concat(arranging, placing, sizing, showing)
)

var synonyms = strings.NewReplacer("-webkit-", "", "-moz-", "", "flex-start", "normal", "start", "normal", "left", "normal", "stretch", "normal")

// restyling lists those of the named styles, or of all, that differ.
func (c *layoutCheck) restyling(i int, names ...string) []result.Property {
	changed := []result.Property{}
	if names == nil {
		names = allBearing
	}
	for _, name := range names {
		if c.a.native(i) && (name == "box-sizing" || strings.HasPrefix(name, "overflow")) {
			continue // each browser's own
		}
		if a, b := c.a.style(i, name), c.b.style(c.to[i], name); c.stylesDiffer(name, a, b) {
			// An inherited value differs where it is set.
			up := c.a.parent(i)
			inherits := up >= 0 && c.to[up] >= 0 && slices.Contains([]string{"text-align", "direction", "writing-mode", "white-space", "visibility", "font-size"}, name)
			if !inherits || a != c.a.style(up, name) || b != c.b.style(c.to[up], name) {
				changed = append(changed, result.Property{Name: name, Production: a, Staging: b})
			}
		}
	}
	return changed
}

func (c *layoutCheck) stylesDiffer(name, a, b string) bool {
	if a == b || a == "" || b == "" {
		return false
	}
	x, isLengthA := pixels(a)
	y, isLengthB := pixels(b)
	resolved := !c.a.asWritten || !c.b.asWritten
	switch {
	case isLengthA && isLengthB:
		return math.Abs(x-y) > 2
	case name == "transform" && resolved:
		return a == "none" || b == "none"
	case resolved && (name == "top" || name == "left" || strings.HasPrefix(name, "margin-") || strings.HasPrefix(name, "padding-")):
		return false
	case strings.HasPrefix(name, "min-") && (a == "auto" || b == "auto") && x+y == 0:
		return false
	case name == "text-align" || name == "align-items" || name == "justify-content":
		return synonyms.Replace(a) != synonyms.Replace(b)
	}
	return true
}

// shiftOf is the most that one of the properties moves an edge, or +Inf if one is not a length.
func shiftOf(properties []result.Property) (most float64) {
	for _, p := range properties {
		a, okA := pixels(p.Production)
		b, okB := pixels(p.Staging)
		if !okA || !okB {
			return math.Inf(1)
		}
		most = max(most, math.Abs(a-b))
	}
	return most
}

// findLettering finds text that is set much larger or smaller. Browsers'
// defaults for code and controls differ by up to a quarter.
func (c *layoutCheck) findLettering() {
	const usual = 1.26
	ratio := func(i int, measure func(*flow, int) float64) float64 {
		if i < 0 || c.to[i] < 0 || measure(c.a, i) <= 0 || measure(c.b, c.to[i]) <= 0 {
			return 1
		}
		return measure(c.b, c.to[i]) / measure(c.a, i)
	}
	letters := func(f *flow, i int) float64 { return f.length(i, "font-size") }
	lines := func(f *flow, i int) float64 {
		if factor, err := strconv.ParseFloat(f.style(i, "line-height"), 64); err == nil {
			return factor
		}
		return f.length(i, "line-height") / max(letters(f, i), 1)
	}
	unusual := func(r float64) bool { return max(r, 1/r) > usual }
	for i, j := range c.to {
		if j < 0 || !c.a.drawn[i] || !c.b.drawn[j] || c.a.pseudo(i) || c.a.whole(i) || !c.a.holdsText(i) {
			continue
		}
		before, after := c.a.box(i), c.b.box(j)
		if max(math.Abs(after.height()-before.height()), math.Abs(after.width()-before.width()), math.Abs(c.b.spill[j].width()-c.a.spill[i].width())) <= c.Slack {
			continue
		}
		if r := ratio(i, letters); unusual(r) && !unusual(ratio(c.a.parent(i), letters)) {
			c.report(i, result.Changed, "has text %.0f%% of the size", 100*r)
		} else if r := ratio(i, lines); unusual(r) && !unusual(ratio(c.a.parent(i), lines)) && !unusual(ratio(i, letters)) {
			c.report(i, result.Changed, "has lines %.0f%% as far apart", 100*r)
		}
	}
}

func (f *flow) holdsText(i int) (found bool) {
	f.walk(i, func(e int) bool {
		found = found || f.Elements[e].TextBox != Box{}
		return !found
	})
	return found
}
