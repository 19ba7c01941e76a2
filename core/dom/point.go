package dom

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
	t := newTree(s)
	if t == nil {
		return nil
	}
	var targets []Target
	for i := t.topmost(Box{x, y, x, y}); i >= 0; i = t.parent(i) {
		if t.pointable(i) {
			position := t.style(i, "position")
			targets = append(targets, Target{t.selector(i), t.box(i), position == "fixed" || position == "sticky"})
		}
	}
	return targets
}

// Around returns the innermost element that holds all of a box.
func (s *Snapshot) Around(b Box) (target Target, ok bool) {
	t := newTree(s)
	if t == nil {
		return Target{}, false
	}
	for i := t.topmost(b); i >= 0; i = t.parent(i) {
		if t.pointable(i) {
			return Target{Selector: t.selector(i), Box: t.box(i)}, true
		}
	}
	return Target{}, false
}

func (t *tree) pointable(i int) bool {
	page := t.parent(i) < 0 || t.tag(i) == "body" && t.parent(t.parent(i)) < 0
	return !page && !t.pseudo(i) && t.box(i).area() > 0
}

// topmost approximates the order of painting: positioned elements lie above the
// flow, by the z-index of their outermost stacking context, then later above earlier.
// An overlay that draws nothing is seen through.
func (t *tree) topmost(b Box) int {
	best, bestLayer := -1, 0.0
	var visit func(i int, layer float64, stacked bool)
	visit = func(i int, layer float64, stacked bool) {
		position := t.style(i, "position")
		if !stacked && position != "" && position != "static" {
			var z float64
			z, stacked = pixels(t.style(i, "z-index") + "px")
			if layer = z; z >= 0 && t.outOfFlow(i) || z > 0 {
				layer += 0.5
			}
		}
		inside := t.box(i).area() > 0 && t.box(i).holds(b)
		draws := t.Elements[i].Text != "" || t.picture(i) || t.widget(i) || t.decorated(i)
		if inside && !t.invisible(i) {
			rank := layer
			if !draws {
				rank = min(layer, 0)
			}
			if best < 0 || rank >= bestLayer {
				best, bestLayer = i, rank
			}
		}
		for _, c := range t.children[i] {
			if inside || !t.clips(i) || t.outOfFlow(c) {
				visit(c, layer, stacked)
			}
		}
	}
	visit(0, 0, false)
	return best
}

// Under returns the element that a drawn rectangle most plausibly means: the one
// that it fits best or, if it fits none, the one that it lies in.
func (s *Snapshot) Under(drawn Box) (selector string, box Box, ok bool) {
	const (
		leastLikeness = 0.25
		// A name is worth this much likeness, so that "#ad" wins over the frame in it.
		nameBonus = 0.1
	)
	t := newTree(s)
	if t == nil {
		return "", Box{}, false
	}
	best, bestScore := -1, 0.0
	t.walk(0, func(i int) bool {
		score := t.box(i).likeness(drawn)
		if score >= leastLikeness && t.pointable(i) && !t.invisible(i) {
			if name := t.namesOf(i)[0]; name != t.tag(i) {
				score += nameBonus / float64(t.count(name))
			}
			if score > bestScore {
				best, bestScore = i, score
			}
		}
		// What a frame shows comes and goes; the frame stays.
		return t.tag(i) != "iframe"
	})
	if best >= 0 {
		return t.selector(best), t.box(best), true
	}
	// A line of text is far narrower than its block, but about as high.
	x, y := (drawn[0]+drawn[2])/2, (drawn[1]+drawn[3])/2
	target, ok := s.Around(Box{x, y, x, y})
	if !ok || target.Box.height() > 3*drawn.height() {
		return "", Box{}, false
	}
	return target.Selector, target.Box, true
}
