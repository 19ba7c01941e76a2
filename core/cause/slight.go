package cause

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

// Slight reports whether each value that an edit changes stays so near that its pixels could hardly tell.
func (c *Comparison) Slight(e *Edit) bool {
	return len(e.deltas) > 0 && !slices.ContainsFunc(e.deltas, func(d delta) bool { return d.shown() || !c.near(e, d) })
}

var (
	pixelLength = lazy.Compile(`-?[\d.]+px`)
	spacing     = lazy.Compile(`^(margin-|padding-|(min-|max-)?(width|height)$|top$|left$|right$|bottom$)|-gap$|-shadow$|-offset$|^flex-basis$`)
)

func (c *Comparison) near(e *Edit, d delta) bool {
	// In levels of a colour channel; a flat area shows less than a line or letter does.
	const ofAreas, ofLines = 12, 24
	as, restA := dom.Colours(d.Production)
	bs, restB := dom.Colours(d.Staging)
	if len(as) != len(bs) || pixelLength.ReplaceAllString(restA, "") != pixelLength.ReplaceAllString(restB, "") {
		return false
	}
	levels, i, j := float64(ofLines), e.i, e.j
	if strings.HasPrefix(d.Name, "background") {
		levels, i, j = ofAreas, c.a.Parent(i), c.b.Parent(j)
	}
	for k := range as {
		// Both lie on staging's backdrop, since a change of that is another edit.
		if below := c.b.Backdrop(j); as[k].Over(below).Distance(bs[k].Over(below)) > levels && as[k].Over(c.a.Backdrop(i)).Distance(bs[k].Over(below)) > levels {
			return false
		}
	}
	lengths := pixelLength.FindAllString(restB, -1)
	for k, text := range pixelLength.FindAllString(restA, -1) {
		before, _ := strconv.ParseFloat(strings.TrimSuffix(text, "px"), 64)
		after, _ := strconv.ParseFloat(strings.TrimSuffix(lengths[k], "px"), 64)
		slack := 0.03 * math.Abs(before)
		if strings.HasSuffix(d.Name, "-radius") {
			half := min(e.Staging.Width(), e.Staging.Height()) / 2
			before, after, slack = min(before, half), min(after, half), 3
		} else if spacing.MatchString(d.Name) {
			slack = 2
		}
		if math.Abs(after-before) > slack {
			return false
		}
	}
	return true
}

// Stays reports whether an edited element has kept its size and its place among its neighbours, to two pixels.
func (c *Comparison) Stays(e *Edit) bool {
	const slack = 2
	if e.Kind != result.Changed {
		return false
	}
	width, height := c.growth(e.i)
	x, y := c.displacement(e.i, c.a.Container(e.i))
	spaced := slices.ContainsFunc(e.deltas, func(d delta) bool { return strings.HasPrefix(d.Name, "margin-") && !c.near(e, d) })
	return !e.Pushes || !spaced && max(math.Abs(width), math.Abs(height), math.Abs(x), math.Abs(y)) <= slack
}
