package model

import (
	"slices"

	"pagepair/core/explore"
	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/run"
)

// Usage is the model of the exploration under review, or nil if the run is none.
func (m *Model) Usage() *explore.Model {
	if m.usage == nil && m.job == nil && !m.HasResponses() && slices.ContainsFunc(m.pairs(), run.IsState) {
		var err error
		if m.usage, err = run.ReadModel(m.dir); err != nil {
			m.usage = &explore.Model{End: explore.Stopped, Notes: []string{err.Error()}}
		}
	}
	return m.usage
}

// Mapped reports whether the usage model is shown in place of the panes.
func (m *Model) Mapped() bool { return m.display.Map && m.Usage() != nil }

// CurrentState is the explored state of the selected pair.
func (m *Model) CurrentState() (explore.State, bool) {
	if usage, pair := m.Usage(), m.Current(); usage != nil && pair != nil {
		if i := slices.IndexFunc(usage.States, func(s explore.State) bool { return s.Name == pair.Title }); i >= 0 {
			return usage.States[i], true
		}
	}
	return explore.State{}, false
}

// OpenState shows a state's pair.
func (m *Model) OpenState(s explore.State) {
	if m.Pair(s.Pair) != nil {
		m.Adjust(func(d *Display) { d.Map = false })
		m.SelectPage(s.Pair)
	}
}

// SaveTests puts the exploration's tests into the project, in place of earlier ones.
func (m *Model) SaveTests() {
	tests := m.Usage().Tests()
	m.Edit("Keep the generated tests", func(app *project.App) { *app = app.WithExplored(tests) })
	m.Say("The project now has " + report.Plural(len(tests), "generated test") + ". Save it, and Capture and CI repeat them.")
}
