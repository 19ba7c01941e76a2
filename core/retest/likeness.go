package retest

import (
	"slices"
	"strings"

	"pagepair/core/lazy"
	"pagepair/core/result"
)

// likeness says whether a change is a rejected one with other values.
type likeness int

const (
	unlike   likeness = iota
	doubtful          // nothing tells where the rejected one lay
	alike
)

func shownOf(c result.Change) result.Shown {
	shown := result.Shown{Category: c.Category, Edit: c.Edit, Screen: c.Screen, Production: c.Production}
	if c.Cause != nil {
		shown.Selector = c.Cause.Selector
	}
	return shown
}

// mayShow reports whether any of the changes is the rejected one, or could be left of it.
func mayShow(r result.Rejection, changes []result.Change) bool {
	return slices.ContainsFunc(changes, func(c result.Change) bool { return hasID(c, r.ID) || likenessOf(r, c.Summary, shownOf(c)) != unlike })
}

func likenessOf(r result.Rejection, summary string, now result.Shown) likeness {
	was, is, then := read(r.Summary), read(summary), r.Shown
	placed := then.Production != (result.Box{}) && then.Screen == now.Screen
	room := then.Production.Rect().Inset(-1) // an insertion has no height
	switch {
	case then.Edit.ID != "" && then.Edit.ID == now.Edit.ID:
		return alike
	case placed && is.aspect == removal && then.Production.Rect().In(now.Production.Rect()) && !then.Production.Rect().Empty():
		return alike // it went with an element around it
	case was.aspect != is.aspect && !was.aspect.whole() && !is.aspect.whole():
		return unlike
	case then.Selector != "" && then.Selector == now.Selector, was.element != "" && (was.element == is.element || was.element == now.Selector):
		return alike
	case was.element != "" || is.element != "" || was.aspect != is.aspect:
		return unlike
	case then.Edit.ID == "":
		return doubtful
	case placed && room.Overlaps(now.Production.Rect().Inset(-1)):
		return alike
	}
	return unlike
}

// aspect is what has changed of an element. A right text in a new colour is one fault fixed and another made.
type aspect int

const (
	looks aspect = iota
	words
	damage
	removal
	insertion
	// area is an element that moved, or what only its pixels tell.
	area
	// page is a finding with no place, such as another status.
	page
)

func (a aspect) whole() bool { return a == removal || a == insertion || a == area }

// reading is what a summary tells of its change. The approvals hold no more than that.
type reading struct {
	element string
	aspect  aspect
}

// These follow the summaries of the packages compare, cause, damage and markup.
var (
	areaSummary    = lazy.Compile(`^(?:Changed area|Borders restyled|Inserted \d|Removed \d|Moved \d).*?(?: in (.+?))?(?: · .*)?$`)
	elementSummary = lazy.Compile(`^(.+?)(?:(?:, scrolled out of view)?: (.*)| (?:is|has|overlaps|shows|spills|makes|leads) .*)$`)
)

func read(summary string) reading {
	summary = strings.TrimPrefix(summary, "Comes and goes: ")
	if m := areaSummary.FindStringSubmatch(summary); m != nil {
		return reading{m[1], area}
	}
	m := elementSummary.FindStringSubmatch(summary)
	if m == nil {
		return reading{"", page}
	}
	switch first, _, _ := strings.Cut(m[2], " "); strings.TrimRight(first, ",;") {
	case "":
		return reading{m[1], damage}
	case "text":
		return reading{m[1], words}
	case "removed":
		return reading{m[1], removal}
	case "inserted":
		return reading{m[1], insertion}
	case "moved", "looks":
		return reading{m[1], area}
	}
	return reading{m[1], looks}
}
