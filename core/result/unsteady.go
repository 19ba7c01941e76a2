package result

// Unsteady is a place on the first screen in which a side differed from itself when it was captured again.
type Unsteady struct {
	Side SideName `json:"side"`
	// Box is in the side's picture. It has no height for what only the later capture had.
	Box Box `json:"box"`
	// Element is the selector of the difference's cause, and Zone that of a zone that would leave it out. Either may be empty.
	Element string `json:"element,omitempty"`
	Zone    string `json:"zone,omitempty"`
}

// UnsteadyAt finds the place that a change lies in. One that only touches it, or reaches far around it, is a change of its own.
func (p *Pair) UnsteadyAt(c Change) (Unsteady, bool) {
	if c.Screen > 0 || c.Oracle == Path || c.Category == Broken || c.Category == Unseen {
		return Unsteady{}, false
	}
	for _, u := range p.Unsteady {
		box := c.Production.Rect()
		if u.Side == Staging {
			box = c.Staging.Rect()
		}
		shared := box.Intersect(u.Box.Rect())
		within := !shared.Empty() && 2*shared.Dx()*shared.Dy() > box.Dx()*box.Dy()
		sameElement := c.Cause != nil && u.Element != "" && c.Cause.Selector == u.Element
		if within || sameElement && (box.Empty() || !shared.Empty()) {
			return u, true
		}
	}
	return Unsteady{}, false
}
