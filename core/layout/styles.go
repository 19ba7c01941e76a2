package layout

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/result"
)

// Styles never make a layout fault by themselves, as each browser has defaults
// of its own. They tell which of several displaced elements is the cause.
var (
	arranging    = strings.Fields("display flex-direction flex-wrap justify-content align-items row-gap column-gap column-count grid-template-columns text-align direction writing-mode")
	placing      = strings.Fields("position float clear order align-self margin-top margin-right margin-bottom margin-left top left transform translate grid-column grid-row")
	edging       = strings.Fields("padding-top padding-right padding-bottom padding-left border-top-width border-right-width border-bottom-width border-left-width")
	sizing       = append(strings.Fields("width height min-width max-width min-height max-height flex-basis flex-grow aspect-ratio box-sizing scale white-space"), edging...)
	showing      = strings.Fields("font-size visibility opacity overflow-x overflow-y")
	layoutStyles = slices.Concat(arranging, placing, sizing, showing)
)

var synonyms = strings.NewReplacer("-webkit-", "", "-moz-", "", "flex-start", "normal", "start", "normal", "left", "normal", "stretch", "normal")

// changedStyles lists those of the named styles, or of all, that differ.
func (c *check) changedStyles(i int, names ...string) []result.Property {
	changed := []result.Property{}
	if names == nil {
		names = layoutStyles
	}
	for _, name := range names {
		if c.a.nativeControl(i) && (name == "box-sizing" || strings.HasPrefix(name, "overflow")) {
			continue // each browser's own
		}
		if a, b := c.a.Style(i, name), c.b.Style(c.To[i], name); c.stylesDiffer(name, a, b) {
			// An inherited value differs where it is set.
			up := c.a.Parent(i)
			inherits := up >= 0 && c.To[up] >= 0 && slices.Contains([]string{"text-align", "direction", "writing-mode", "white-space", "visibility", "font-size"}, name)
			if !inherits || a != c.a.Style(up, name) || b != c.b.Style(c.To[up], name) {
				changed = append(changed, result.Property{Name: name, Production: a, Staging: b})
			}
		}
	}
	return changed
}

func (c *check) stylesDiffer(name, a, b string) bool {
	if a == b || a == "" || b == "" {
		return false
	}
	x, isLengthA := dom.Pixels(a)
	y, isLengthB := dom.Pixels(b)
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

// largestShift is the most that one of the properties moves an edge, or +Inf if one is not a length.
func largestShift(properties []result.Property) (most float64) {
	for _, p := range properties {
		a, okA := dom.Pixels(p.Production)
		b, okB := dom.Pixels(p.Staging)
		if !okA || !okB {
			return math.Inf(1)
		}
		most = max(most, math.Abs(a-b))
	}
	return most
}

// findTextSizes finds text that is set much larger or smaller. Browsers'
// defaults for code and controls differ by up to a quarter.
func (c *check) findTextSizes() {
	const usual = 1.26
	ratio := func(i int, measure func(*flow, int) float64) float64 {
		if i < 0 || c.To[i] < 0 || measure(c.a, i) <= 0 || measure(c.b, c.To[i]) <= 0 {
			return 1
		}
		return measure(c.b, c.To[i]) / measure(c.a, i)
	}
	letters := func(f *flow, i int) float64 { return f.Length(i, "font-size") }
	lines := func(f *flow, i int) float64 {
		if factor, err := strconv.ParseFloat(f.Style(i, "line-height"), 64); err == nil {
			return factor
		}
		return f.Length(i, "line-height") / max(letters(f, i), 1)
	}
	unusual := func(r float64) bool { return max(r, 1/r) > usual }
	for i, j := range c.To {
		if j < 0 || !c.a.drawn[i] || !c.b.drawn[j] || c.a.Pseudo(i) || c.a.onePiece(i) || !c.a.holdsText(i) {
			continue
		}
		before, after := c.a.Box(i), c.b.Box(j)
		if max(math.Abs(after.Height()-before.Height()), math.Abs(after.Width()-before.Width()), math.Abs(c.b.contentBox[j].Width()-c.a.contentBox[i].Width())) <= c.Slack {
			continue
		}
		if r := ratio(i, letters); unusual(r) && !unusual(ratio(c.a.Parent(i), letters)) {
			c.report(i, result.Changed, "has text %.0f%% of the size", 100*r)
		} else if r := ratio(i, lines); unusual(r) && !unusual(ratio(c.a.Parent(i), lines)) && !unusual(ratio(i, letters)) {
			c.report(i, result.Changed, "has lines %.0f%% as far apart", 100*r)
		}
	}
}

func (f *flow) holdsText(i int) (found bool) {
	f.Walk(i, func(e int) bool {
		found = found || f.Elements[e].TextBox != dom.Box{}
		return !found
	})
	return found
}
