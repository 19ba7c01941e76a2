package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pagepair/core/project"
)

// learn adds a try to the model, and reports whether there was room for it.
func (e *explorer) learn(v visit, t try) bool {
	out, from := t.Outcome, e.model.States[v.state]
	e.fruitless[v.familyKey(t.family)]++
	e.effects[t.id()] = append(e.effects[t.id()], effect(v.seen, out))
	if out.Left != "" {
		return true
	}

	next := visit{route: t.Route, seen: out, staging: t.Staging, history: v.history, led: t.id()}
	// A route repeats its earlier writes, so only the first and those of forms are told apart.
	if out.Wrote && (v.history == "" || len(t.Fields) > 0) {
		next.history, next.wrote = t.family, v.history != t.family
	}
	if t.direct {
		next.route = Route{Path: project.Escape(out.Page)}
	}
	name, _, _ := strings.Cut(from.Name, " › ")
	name += " › " + Describe(t.Move.Function)
	if out.Page == v.seen.Page || onlyRouted(v.seen, out) {
		next.inherited = actionsOf(v.seen.Offer)
	}
	if next.inherited == nil && out.Err == nil && out.Blocked == "" && pageName(out, out.Page) != pageName(v.seen, v.seen.Page) {
		name = pageName(out, out.Page)
	}

	id, fresh := e.stateOf(out, next, name, t.family)
	if id < 0 {
		return false
	}
	if fresh && e.model.States[id].Seen() {
		e.fruitless[v.familyKey(t.family)] = 0
	}
	if key := fmt.Sprint(v.state, id, t.family); !e.recorded[key] && (id != v.state || out.Page != v.seen.Page || next.history != v.history) {
		e.recorded[key] = true
		e.model.Transitions = append(e.model.Transitions, Transition{From: v.state, To: id, Action: Describe(t.Move.Function), Route: t.Route})
	}
	next.state, next.linksOnly = id, !fresh
	e.enqueue(next)
	return true
}

// onlyRouted reports whether the page noted an action in its address and otherwise mostly stayed.
func onlyRouted(before, after Outcome) bool {
	path := func(o Outcome) string { return o.Page[:strings.IndexAny(o.Page+"#", "?#")] }
	had, has, kept := actionsOf(before.Offer), actionsOf(after.Offer), 0
	for id := range had {
		if has[id] {
			kept++
		}
	}
	return path(before) == path(after) && before.Offer.Title == after.Offer.Title && 2*kept > len(had)
}

func (e *explorer) enqueue(v visit) {
	if e.model.States[v.state].Seen() && v.seen.Status < 400 {
		e.queue = append(e.queue, v)
	}
}

// stateOf finds or adds the state of an outcome; its id is -1 if the model is
// full. An outcome that shows no state is known by the way that was tried.
func (e *explorer) stateOf(out Outcome, v visit, name, way string) (id int, fresh bool) {
	s := State{ID: len(e.model.States), Route: v.route, StagingOnly: v.staging, Blocked: out.Blocked, HeldBack: out.HeldBack, Error: out.FailedStep}
	if out.Err != nil {
		s.Error = out.Err.Error()
	}
	key := "unseen " + way
	if out.HeldBack != "" { // each is listed, since the tester may know it for a page
		key = "held " + out.HeldBack
	}
	if s.Seen() {
		s.Status, s.Functions, key = out.Status, functionsOf(out.Offer), identity(out, v.staging)
		// Past a write, staging has all the states that were known before it.
		if id, known := e.states[identity(out, false)]; known {
			return id, false
		}
	}
	if id, known := e.states[key]; known {
		return id, false
	}
	if len(e.model.States) >= e.MaxStates {
		e.model.End = MaxStates
		return -1, false
	}
	s.Name = e.names.unique(name)
	e.states[key], e.model.States = s.ID, append(e.model.States, s)
	return s.ID, true
}

// pageName is the first part of a page's title, which the site's name usually follows.
func pageName(out Outcome, path string) string {
	title := strings.Join(strings.Fields(out.Offer.Title), " ")
	for _, separator := range []string{" | ", " · ", " — "} {
		title, _, _ = strings.Cut(title, separator)
	}
	if runes := []rune(title); len(runes) > 50 {
		title = string(runes[:49]) + "…"
	}
	return cmp.Or(title, path)
}

// effect is what an action did, apart from the page on which it did so.
func effect(before, after Outcome) string {
	added := functionsOf(after.Offer)
	if after.Page == before.Page {
		had := functionsOf(before.Offer)
		added = slices.DeleteFunc(added, func(key string) bool { return slices.Contains(had, key) })
	}
	return strings.Join(append(added, after.Left, after.Blocked), "\n")
}
