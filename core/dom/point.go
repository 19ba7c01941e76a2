package dom

import (
	"cmp"
	"strings"
)

// Target is an element that a tester can point at.
type Target struct {
	Selector string
	Box      Box
	// Fixed is set for an element that stays in view when the page scrolls.
	Fixed bool
}

// At returns the element on top at a point and its ancestors, innermost first.
// The page's own html and body are left out.
func (s *Snapshot) At(x, y float64) []Target {
	t := NewTree(s)
	if t == nil {
		return nil
	}
	var targets []Target
	for i := t.topmost(Box{x, y, x, y}); i >= 0; i = t.Parent(i) {
		if t.pointable(i) {
			position := t.Style(i, "position")
			targets = append(targets, Target{t.Selector(i), t.Box(i), position == "fixed" || position == "sticky"})
		}
	}
	return targets
}

// Around returns the innermost element that holds all of a box.
func (s *Snapshot) Around(b Box) (target Target, ok bool) {
	t := NewTree(s)
	if t == nil {
		return Target{}, false
	}
	for i := t.topmost(b); i >= 0; i = t.Parent(i) {
		if t.pointable(i) {
			return Target{Selector: t.Selector(i), Box: t.Box(i)}, true
		}
	}
	return Target{}, false
}

func (t *Tree) pointable(i int) bool {
	page := t.Parent(i) < 0 || t.Tag(i) == "body" && t.Parent(t.Parent(i)) < 0
	return !page && !t.Pseudo(i) && t.Box(i).Area() > 0
}

// topmost approximates the order of painting: positioned elements lie above the
// flow, by the z-index of their outermost stacking context, then later above earlier.
// An overlay that draws nothing is seen through. So is a ::before or ::after, which is stored
// with all of its owner's box and would cover the owner's children.
func (t *Tree) topmost(b Box) int {
	best, bestLayer := -1, 0.0
	var visit func(i int, layer float64, stacked bool)
	visit = func(i int, layer float64, stacked bool) {
		if !stacked && t.positioned(i) {
			var z float64
			z, stacked = Pixels(t.Style(i, "z-index") + "px")
			if layer = z; z >= 0 && t.OutOfFlow(i) || z > 0 {
				layer += 0.5
			}
		}
		inside := t.Box(i).Area() > 0 && t.Box(i).Holds(b)
		if inside && !t.Invisible(i) && !t.Pseudo(i) {
			rank := layer
			if !t.Draws(i) {
				rank = min(layer, 0)
			}
			if best < 0 || rank >= bestLayer {
				best, bestLayer = i, rank
			}
		}
		for _, c := range t.Children[i] {
			if inside || !t.Clips(i) || t.OutOfFlow(c) {
				visit(c, layer, stacked)
			}
		}
	}
	visit(0, 0, false)
	return best
}

// Pointed is the element on top at a point, which is an area of no size, or the one that a
// drawn rectangle fits best. What a frame shows counts as the frame. It is -1 if there is none.
func (t *Tree) Pointed(area Box) int {
	pointed := t.fittest(area)
	if x, y := (area[0]+area[2])/2, (area[1]+area[3])/2; pointed < 0 {
		pointed = t.topmost(Box{x, y, x, y})
	}
	for i := pointed; i >= 0; i = t.Parent(i) {
		if t.Frame(i) {
			pointed = i
		}
	}
	for pointed >= 0 && !t.pointable(pointed) {
		pointed = t.Parent(pointed)
	}
	return pointed
}

// Under returns the element that a drawn rectangle most plausibly means: the one
// that it fits best or, if it fits none, the one that it lies in.
func (s *Snapshot) Under(drawn Box) (selector string, box Box, ok bool) {
	t := NewTree(s)
	if t == nil {
		return "", Box{}, false
	}
	if best := t.fittest(drawn); best >= 0 {
		return t.Selector(best), t.Box(best), true
	}
	// A line of text is far narrower than its block, but about as high.
	x, y := (drawn[0]+drawn[2])/2, (drawn[1]+drawn[3])/2
	target, ok := s.Around(Box{x, y, x, y})
	if !ok || target.Box.Height() > 3*drawn.Height() {
		return "", Box{}, false
	}
	return target.Selector, target.Box, true
}

// Marked has selectors for what a drawn rectangle takes in: the outermost elements of whose
// text and pictures it touches all or, where it touches none, the element around it.
func (s *Snapshot) Marked(drawn Box) (selectors []string) {
	const most = 12
	t := NewTree(s)
	if t == nil {
		return nil
	}
	touched, missed := make([]bool, len(t.Elements)), make([]bool, len(t.Elements))
	for i := len(t.Elements) - 1; i > 0; i-- {
		if b := t.ContentBox(i); b.Area() > 0 && !t.Invisible(i) {
			// A rough rectangle grazes the lines above and below.
			shared := b.Intersect(drawn)
			hit := shared.Area() > 0 && 2*shared.Height() >= min(b.Height(), drawn.Height())
			touched[i], missed[i] = touched[i] || hit, !hit // its own text cannot be had without its children
		}
		if up := t.Parent(i); up >= 0 {
			touched[up], missed[up] = touched[up] || touched[i], missed[up] || missed[i]
		}
	}
	t.Walk(0, func(i int) bool {
		whole := touched[i] && !missed[i] && t.pointable(i) && (t.ContentBox(i).Area() > 0 || t.Box(i).Height() <= 2*drawn.Height())
		if whole {
			selectors = append(selectors, t.Selector(i))
		}
		return touched[i] && !whole
	})
	if len(selectors) == 0 || len(selectors) > most {
		if around, ok := s.Around(drawn.Intersect(t.Box(0)).Grown(-1)); ok {
			return []string{around.Selector}
		}
	}
	return selectors
}

func (t *Tree) fittest(drawn Box) int {
	const (
		leastLikeness = 0.25
		// A name is worth this much likeness, so that "#ad" wins over the frame in it.
		nameBonus = 0.1
	)
	best, bestScore := -1, 0.0
	t.Walk(0, func(i int) bool {
		score := t.Box(i).Likeness(drawn)
		if score >= leastLikeness && t.pointable(i) && !t.Invisible(i) {
			if name := t.Names(i)[0]; name != t.Tag(i) {
				score += nameBonus / float64(t.count(name))
			}
			if score > bestScore {
				best, bestScore = i, score
			}
		}
		// What a frame shows comes and goes; the frame stays.
		return t.Tag(i) != "iframe"
	})
	return best
}

// Control is something to click, with the name that a step knows it by.
type Control struct {
	// Kind is "button" or "link". Name is empty for one with no words.
	Kind, Name, Selector string
}

// ControlAt finds the button or link at a point.
func (s *Snapshot) ControlAt(x, y float64) (Control, bool) {
	t := NewTree(s)
	if t == nil {
		return Control{}, false
	}
	for i := t.topmost(Box{x, y, x, y}); i >= 0; i = t.Parent(i) {
		if !t.Button(i) && t.Tag(i) != "a" {
			continue
		}
		label, _ := t.Attribute(i, "aria-label")
		value, _ := t.Attribute(i, "value")
		c := Control{"button", strings.Join(strings.Fields(cmp.Or(label, t.Words(i), value)), " "), t.Selector(i)}
		if _, leads := t.Attribute(i, "href"); leads {
			c.Kind = "link"
		} else if role, _ := t.Attribute(i, "role"); t.Tag(i) == "a" && role == "" {
			c.Kind = "text"
		}
		return c, true
	}
	return Control{}, false
}
