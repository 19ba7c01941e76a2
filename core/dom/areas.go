package dom

import (
	"iter"
	"slices"
	"strings"

	"pagepair/core/result"
)

// measure fills in where an edit lies and what it may have done.
func (c *Comparison) measure(e *Edit) {
	if e.Kind != result.Changed {
		c.measureStructure(e)
		return
	}
	e.Production, e.Staging = c.boxes(e.i)
	var all effect
	own := false
	for _, d := range e.deltas {
		e.Properties = append(e.Properties, d.Property)
		all |= d.effect
		own = own || d.effect&inherited == 0 && (d.effect&paints != 0 || d.effect == 0)
		if d.effect&inherited != 0 {
			c.addHeirs(e, d)
		}
	}
	if own {
		e.Paints.Production = append(e.Paints.Production, c.a.painted(e.i, e.deltas)...)
		e.Paints.Staging = append(e.Paints.Staging, c.b.painted(e.j, e.deltas)...)
	}
	ghost := c.a.ghost(e.i) && c.b.ghost(e.j)
	if e.Pushes = all&layout != 0 && !ghost && c.felt(e.i); e.Pushes {
		e.Near = Areas{[]Box{c.a.surroundings(e.i)}, []Box{c.b.surroundings(e.j)}}
	}
	unseen := c.a.invisible(e.i) && c.b.invisible(e.j)
	if unseen {
		e.Paints = Areas{}
	}
	if e.Doubtful = !e.Pushes && (all&paints == 0 || unseen); e.Doubtful && !unseen && !own {
		e.Paints = Areas{[]Box{c.a.inkBox(e.i)}, []Box{c.b.inkBox(e.j)}}
	}
	e.Picture = c.a.picture(e.i) || c.b.picture(e.j)
}

// ghost reports whether an element takes no room and shows nothing, like the
// sensors with which charts watch their size.
func (t *tree) ghost(i int) bool {
	ghost := t.outOfFlow(i)
	t.walk(i, func(k int) bool {
		ghost = ghost && (!t.rendered(k) || t.invisible(k))
		return ghost
	})
	return ghost
}

// painted is where an element's own styles show.
func (t *tree) painted(i int, deltas []delta) []Box {
	background := slices.ContainsFunc(deltas, func(d delta) bool { return strings.HasPrefix(d.Name, "background") })
	if background && (t.parent(i) < 0 || t.tag(i) == "body" && t.parent(t.parent(i)) < 0) {
		return []Box{everywhere} // the canvas takes the root's background
	}
	return t.spread(i, t.inkBox)
}

// addHeirs adds the boxes in which an inherited property is drawn.
func (c *Comparison) addHeirs(e *Edit, d delta) {
	c.a.walk(e.i, func(i int) bool {
		j := c.to[i]
		if j < 0 {
			return true
		}
		if c.a.style(i, d.Name) == c.b.style(j, d.Name) {
			return false
		}
		if c.a.Elements[i].Text != "" || len(c.a.children[i]) == 0 || c.a.widget(i) || c.a.style(i, "display") == "list-item" ||
			c.a.bordered(i) || !absent(c.a.style(i, "text-decoration-line")) || d.Name == "visibility" && c.a.decorated(i) {
			e.Paints.Production = append(e.Paints.Production, c.a.inkBox(i))
			e.Paints.Staging = append(e.Paints.Staging, c.b.inkBox(j))
		}
		return true
	})
}

// felt reports whether any box in or next to an element differs.
func (c *Comparison) felt(i int) bool {
	up := c.a.container(i)
	if c.resized(i) || c.displaced(i, up) || c.resized(up) || c.a.Elements[i].Text != "" || c.a.inline(i) && c.resized(c.a.block(i)) {
		return true
	}
	felt := false
	c.a.walk(i, func(k int) bool {
		felt = felt || c.to[k] >= 0 && c.a.box(k) != Box{} && (c.resized(k) || c.displaced(k, i))
		return !felt
	})
	if felt || up < 0 {
		return felt
	}
	// A margin may pass through its parent, and move that.
	return c.to[up] >= 0 && c.displaced(up, c.a.container(up)) ||
		slices.ContainsFunc(c.a.children[up], func(k int) bool { return c.to[k] >= 0 && c.a.box(k) != Box{} && c.displaced(k, i) })
}

// surroundings is the room that an element takes up or, in a line, shares.
func (t *tree) surroundings(i int) Box {
	if t.box(i) == (Box{}) && t.container(i) >= 0 {
		i = t.container(i)
	}
	return t.marginBox(t.block(i)).grown(1)
}

func (c *Comparison) measureStructure(e *Edit) {
	half := func(t *tree, i int) (paints, near, pictures []Box) {
		if i < 0 {
			return nil, nil, nil
		}
		t.walk(i, func(k int) bool {
			if (t.picture(k) || t.widget(k)) && e.Kind != result.Moved && !e.wrapper && !t.invisible(k) {
				pictures = append(pictures, t.box(k))
			}
			return true
		})
		if !t.invisible(i) {
			paints = t.spread(i, t.inkBox)
		}
		if !t.outOfFlow(i) && !e.wrapper {
			near, e.Pushes = []Box{t.surroundings(i)}, true
		}
		return paints, near, pictures
	}
	e.Paints.Production, e.Near.Production, e.Pictures.Production = half(c.a, e.i)
	e.Paints.Staging, e.Near.Staging, e.Pictures.Staging = half(c.b, e.j)
	switch e.Kind {
	case result.Inserted:
		e.Staging, e.Production = c.b.box(e.j), placeOf(c.b, e.j, c.a, c.from)
		if e.Pushes {
			e.Near.Production = []Box{e.Production.grown(1)}
		}
	case result.Removed:
		e.Production, e.Staging = c.a.box(e.i), placeOf(c.a, e.i, c.b, c.to)
	default:
		e.Production, e.Staging = c.boxes(e.i)
	}

	// Pages are full of empty helpers that come and go unseen.
	t, i := c.side(e)
	draws := false
	t.walk(i, func(k int) bool {
		draws = draws || !t.invisible(k) && t.box(k).area() > 1 && (t.Elements[k].Text != "" || t.decorated(k) || t.picture(k) || t.widget(k))
		return !draws && !e.wrapper
	})
	e.Pushes = e.Pushes && (draws || t.tag(i) == "br" || t.marginBox(i).area() > 0)
	e.Doubtful = !draws && !e.Pushes
}

// placeOf is where an element of one tree would lie in the other: as far below
// the nearest earlier element that both have.
func placeOf(t *tree, i int, other *tree, counterpart []int) Box {
	b := t.box(i)
	y := b[1]
	for k := i; t.parent(k) >= 0; k = t.parent(k) {
		siblings := t.children[t.parent(k)]
		place, _ := slices.BinarySearch(siblings, k)
		for _, s := range slices.Backward(siblings[:place]) {
			if counterpart[s] >= 0 && t.box(s) != (Box{}) && !t.outOfFlow(s) {
				y += other.box(counterpart[s])[3] - t.box(s)[3]
				return Box{b[0], y, b[2], y}
			}
		}
		if up := t.parent(k); counterpart[up] >= 0 && t.box(up) != (Box{}) {
			y += other.box(counterpart[up])[1] - t.box(up)[1]
			break
		}
	}
	return Box{b[0], y, b[2], y}
}

// Part is an element that both sides have and that draws something.
type Part struct {
	Production, Staging Box
	// Reach is how far beyond its box it may draw, and Rim how far inside it its
	// border and corners go.
	Reach, Rim float64
	// Content is set if it draws more than a border and a plain background.
	Content bool
	// Redrawn is set if the layout has changed how its content looks: text was
	// wrapped again, or a background was stretched or slid beneath it.
	Redrawn bool
	// Picture is set if nothing but its pixels tells whether it has changed.
	Picture bool
	// Edit is the element's own, or nil.
	Edit *Edit

	i int
}

// Parts yields the elements that draw, in document order.
func (c *Comparison) Parts() iter.Seq[Part] {
	return func(yield func(Part) bool) {
		backdrop := make([]int, len(c.to)) // the nearest ancestor with a background picture
		for i, j := range c.to {
			backdrop[i] = -1
			if up := c.a.parent(i); up >= 0 && absent(c.a.style(up, "background-image")) {
				backdrop[i] = backdrop[up]
			} else if up >= 0 {
				backdrop[i] = up
			}
			if j < 0 || c.a.box(i) == (Box{}) || c.b.box(j) == (Box{}) {
				continue
			}
			if part, draws := c.part(i, backdrop[i]); draws && !yield(part) {
				return
			}
		}
	}
}

func (c *Comparison) part(i, backdrop int) (Part, bool) {
	t, j := c.a, c.to[i]
	text, picture, widget := t.Elements[i].Text != "", t.picture(i), t.widget(i)
	background, marker := !absent(t.style(i, "background-image")), t.style(i, "display") == "list-item" && t.style(i, "list-style-type") != "none"
	p := Part{Production: t.box(i), Staging: c.b.box(j), Edit: c.state[i].edit, i: i}
	p.Content = text || picture || widget || background || marker || t.pseudo(i)
	if !p.Content && !t.decorated(i) && !t.clips(i) || t.invisible(i) && c.b.invisible(j) {
		return p, false
	}
	p.Reach = max(t.box(i)[0]-t.inkBox(i)[0], c.b.reach(j))
	for _, name := range slices.Concat(borderWidths, []string{"border-top-left-radius", "border-bottom-right-radius"}) {
		p.Rim = max(p.Rim, min(t.length(i, name), p.Production.height()), min(c.b.length(j, name), p.Staging.height()))
		if strings.HasSuffix(t.style(i, name), "%") {
			p.Content = true
		}
	}
	block := t.block(i)
	slid := backdrop >= 0 && c.to[backdrop] >= 0 && (c.resized(backdrop) || c.displaced(i, backdrop))
	p.Redrawn = (text || t.inline(i)) && (c.state[block].disturbed || c.floatsAround(block)) || p.Content && (slid || c.resized(i) && !marker)
	p.Picture = picture || widget && !c.state[i].restyled && !c.resized(i) && !slid
	return p, true
}

// PartSelector matches only the part, on staging.
func (c *Comparison) PartSelector(p Part) string { return c.b.selector(c.to[p.i]) }

// Encloses reports whether an edit is made on the part or on an ancestor of it.
func (c *Comparison) Encloses(e *Edit, p Part) bool {
	i := p.i
	for i > e.i {
		i = c.a.parent(i)
	}
	return i == e.i && i >= 0
}

// Carry moves a rectangle drawn around an element of production as that element's
// top and bottom have moved. It fails if the rectangle fits no element.
func (c *Comparison) Carry(drawn Box) (carried Box, ok bool) {
	const slip, leastLikeness = 4, 0.6
	best := 0.0
	for i, j := range c.to {
		before := c.a.box(i)
		if j < 0 || before[1] < drawn[1]-slip || before[3] > drawn[3]+slip {
			continue
		}
		// A block is often wider than what it shows.
		likeness := before.likeness(drawn)
		if cut := (Box{max(before[0], drawn[0]), before[1], min(before[2], drawn[2]), before[3]}); cut.likeness(drawn) >= leastLikeness && likeness >= best {
			after := c.b.box(j)
			best, ok = likeness, true
			carried = Box{drawn[0], drawn[1] + after[1] - before[1], drawn[2], drawn[3] + after[3] - before[3]}
		}
	}
	return carried, ok
}

// Row is the part of production that an edit can shift unevenly: its own room,
// and that of whatever stands beside it in a line, table, flex box or grid.
func (c *Comparison) Row(e *Edit) Box {
	t, i := c.side(e)
	row := t.surroundings(i)
	for up := t.container(i); up >= 0; up = t.container(up) {
		display := t.style(up, "display")
		beside := t.box(up).width() > 1.1*row.width() && t.box(up).height() < 2*max(row.height(), e.Staging.height())
		if beside && (display != "block" || t.Elements[up].Text != "") {
			row = t.surroundings(up)
		}
	}
	if e.i < 0 {
		shift := e.Production[1] - e.Staging[1]
		return Box{row[0], row[1] + shift, row[2], row[3] + shift - e.Staging.height()}
	}
	return row
}
