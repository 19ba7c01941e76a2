package project

import (
	"slices"
	"time"

	"pagepair/core/browser"
)

// Explore says how far exploring goes, and what it may touch.
type Explore struct {
	MaxStates int
	TimeLimit time.Duration
	// Never holds selectors of elements to leave alone, with all inside them.
	Never []string
	Forms []Form
}

// Form is the user's values for one form, or for any if Selector is empty.
type Form struct {
	Selector string
	Fields   []browser.Pair // selector and text
}

var exploreKeys = object(block,
	key("max_states", whole, func(e *Explore) *int { return &e.MaxStates }),
	key("time_limit", duration, func(e *Explore) *time.Duration { return &e.TimeLimit }),
	key("never", texts, func(e *Explore) *[]string { return &e.Never }),
	key("forms", list(block, object(block,
		key("form", text, func(f *Form) *string { return &f.Selector }),
		key("fields", namedValues, func(f *Form) *[]browser.Pair { return &f.Fields }),
	)), func(e *Explore) *[]Form { return &e.Forms }),
)

func (e Explore) clone() Explore {
	e.Never, e.Forms = slices.Clone(e.Never), slices.Clone(e.Forms)
	for i := range e.Forms {
		e.Forms[i].Fields = slices.Clone(e.Forms[i].Fields)
	}
	return e
}

func (e *Explore) slots() []slot {
	var slots []slot
	for i, form := range e.Forms {
		for j := range form.Fields {
			f := &form.Fields[j]
			slots = append(slots, slot{item(item("explore.forms", i)+".fields", j), &f.Value, typedInto(f.Name), "FORM_" + f.Name})
		}
	}
	return slots
}

func (c *checker) explore(e Explore) {
	c.require(e.MaxStates >= 0, "explore.max_states", "max_states must be 1 or more")
	c.require(e.TimeLimit >= 0, "explore.time_limit", "time_limit must be a positive time, such as 10m")
	for i, selector := range e.Never {
		c.note(item("explore.never", i), selectorMistake(selector))
	}
	for i, form := range e.Forms {
		key := item("explore.forms", i)
		if form.Selector != "" {
			c.note(key+".form", selectorMistake(form.Selector))
		}
		c.require(len(form.Fields) > 0, key+".fields", `a form needs the fields to fill, with the selectors in quotes: {"#name": Ada}`)
		for j, f := range form.Fields {
			c.note(item(key+".fields", j), selectorMistake(f.Name))
		}
	}
}

// WithExplored returns a copy in which the pages replace those that exploring
// made before. The pages that the project compared without them stay.
func (a App) WithExplored(pages []Page) App {
	a = a.withStart()
	a.Pages = slices.DeleteFunc(a.Pages, func(p Page) bool { return p.Explored })
	for _, page := range pages {
		if len(page.Steps) > 0 || !slices.ContainsFunc(a.Pages, func(p Page) bool { return p.Path == page.Path && len(p.Steps) == 0 }) {
			a.Pages = append(a.Pages, page)
		}
	}
	return a
}
