package explore

import (
	"fmt"
	"slices"

	"pagepair/core/project"
)

// Tests are pages whose steps cover every state and transition. Each state ends
// one of them, so that it is photographed; a transition gets its own only if no
// other passes through it. Only routes that exploring has taken are used.
func (m *Model) Tests() []project.Page {
	var pages []project.Page
	var routes []Route
	taken := names{}
	add := func(name string, r Route, end State) {
		page := project.Page{Path: r.Path, Name: taken.unique(name), Steps: r.Steps, Explored: true}
		if end.Status >= 400 {
			page.Status = end.Status
		}
		pages, routes = append(pages, page), append(routes, r)
	}
	for _, s := range m.States {
		route := s.Route
		if first := m.Arrival(s.ID); first >= 0 {
			route = m.Transitions[first].Route
		}
		if s.Seen() {
			add(s.Name, route, s)
		}
	}
	// Later routes are the longer ones, and may cover earlier ones.
	for _, t := range slices.Backward(m.Transitions) {
		if m.States[t.To].Seen() && !slices.ContainsFunc(routes, func(r Route) bool { return r.StartsWith(t.Route) }) {
			add(m.States[t.From].Name+" › "+t.Action, t.Route, m.States[t.To])
		}
	}
	return pages
}

// names numbers those that come again.
type names map[string]bool

func (taken names) unique(name string) string {
	free := name
	for n := 2; taken[free]; n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	taken[free] = true
	return free
}
