// Package explore finds the states of a web application by using it, and keeps
// them as a usage model from which tests are made. It decides what to try; a
// Site does the trying. The method is that of Dallmeier, Burger, Orth and Zeller's WebMate.
package explore

import (
	"fmt"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/project"
)

// Version is the format version of a stored model.
const Version = 1

// Model is the automaton of states and actions. It holds no time and no host
// name, so two explorations of one application give equal models.
type Model struct {
	Version     int          `json:"version"`
	End         End          `json:"end"`
	States      []State      `json:"states"`
	Transitions []Transition `json:"transitions"`
	// Notes tell of actions that could not be tried.
	Notes []string `json:"notes,omitempty"`
	// Lost names the states that could not be reached again, and so have untried actions.
	Lost []string `json:"lost,omitempty"`
}

// End is why exploring stopped. It is empty while it goes on.
type End string

// The ends.
const (
	Complete  End = "complete"
	MaxStates End = "max_states"
	TimeLimit End = "time_limit"
	Stopped   End = "stopped"
)

// State is a set of functions on offer.
type State struct {
	// ID is the state's index in the model.
	ID   int    `json:"id"`
	Name string `json:"name"`
	// Route is the shortest known way here.
	Route
	// Start is set for a page that the project lists.
	Start  bool `json:"start,omitempty"`
	Status int  `json:"http_status,omitempty"`
	// Functions are the keys of the families on offer.
	Functions []string `json:"functions,omitempty"`
	// StagingOnly is set for a state behind a write that only staging allows.
	StagingOnly bool `json:"staging_only,omitempty"`
	// Blocked is the write, and Error the failure, that kept the state from being seen.
	Blocked string `json:"blocked,omitempty"`
	Error   string `json:"error,omitempty"`
	// HeldBack names the link that set off the blocked write, if that link is an action.
	HeldBack string `json:"held_back,omitempty"`
	// Pair is the key of the state's pair in the result.
	Pair string `json:"pair,omitempty"`
}

// Seen reports whether the state was reached.
func (s State) Seen() bool { return s.Blocked == "" && s.Error == "" }

// Transition is an action that led from one state to another, or to another page of the same.
type Transition struct {
	From   int    `json:"from"`
	To     int    `json:"to"`
	Action string `json:"action"`
	// Route ends with the action.
	Route
}

// Route is a page to load and the steps to take on it. Values are as a project has them, with ${NAMES}.
type Route struct {
	Path  string         `json:"path"`
	Steps []browser.Step `json:"steps,omitempty"`
}

func (r Route) then(steps []browser.Step) Route { return Route{r.Path, slices.Concat(r.Steps, steps)} }

// StartsWith reports whether taking r takes all of the other route first.
func (r Route) StartsWith(other Route) bool {
	return r.Path == other.Path && len(r.Steps) >= len(other.Steps) && slices.Equal(r.Steps[:len(other.Steps)], other.Steps)
}

// Directions tell a person how to take the route.
func (r Route) Directions() string {
	parts := []string{"open " + r.Path}
	for _, s := range r.Steps {
		parts = append(parts, project.FormatSteps([]browser.Step{s}))
	}
	return strings.Join(parts, "  ›  ")
}

// Arrival indexes the transition that first led to a state. It is -1 for a state that exploring started in.
func (m *Model) Arrival(state int) int {
	first := slices.IndexFunc(m.Transitions, func(t Transition) bool { return t.To == state })
	if first >= 0 && (m.Transitions[first].From >= state || m.States[state].Start) {
		return -1
	}
	return first
}

// Clone returns a copy that later exploring does not change.
func (m *Model) Clone() *Model {
	return &Model{m.Version, m.End, slices.Clone(m.States), slices.Clone(m.Transitions), slices.Clone(m.Notes), slices.Clone(m.Lost)}
}

// Summary says what was found and why exploring ended.
func (m *Model) Summary() string {
	why := map[End]string{
		"":        "Still exploring.",
		Complete:  "Nothing is left untried.",
		MaxStates: "It stopped at max_states, with actions left untried.",
		TimeLimit: "It stopped at time_limit, with actions left untried.",
		Stopped:   "It was stopped before its end.",
	}[m.End]
	count := func(n int, what string) string {
		if n != 1 {
			what += "s"
		}
		return fmt.Sprint(n, " ", what)
	}
	return fmt.Sprintf("%s and %s. %s", count(len(m.States), "state"), count(len(m.Transitions), "transition"), why)
}

// dotText escapes a label. Graphviz reads HTML entities in it too.
var dotText = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", " ", "\r", " ")

// DOT writes the model for Graphviz.
func (m *Model) DOT() []byte {
	dot := []byte("digraph usage {\n  rankdir=LR;\n  node [shape=box];\n")
	for _, s := range m.States {
		style := ""
		if s.StagingOnly || !s.Seen() {
			style = ", style=dashed"
		}
		dot = fmt.Appendf(dot, "  s%d [label=\"%s\"%s];\n", s.ID, dotText.Replace(s.Name), style)
	}
	for _, t := range m.Transitions {
		dot = fmt.Appendf(dot, "  s%d -> s%d [label=\"%s\"];\n", t.From, t.To, dotText.Replace(t.Action))
	}
	return append(dot, "}\n"...)
}
