package model

import (
	"slices"

	"pagepair/core/explore"
	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/store"
)

// Usage is the model of the exploration under review, or nil if the run is none.
func (r *Review) Usage() *explore.Model {
	if r.usage == nil && r.jobs.Current() == nil && !r.HasResponses() && slices.ContainsFunc(r.pairs(), func(p result.Pair) bool { return p.IsState() }) {
		var err error
		if r.usage, err = store.ReadModel(r.dir); err != nil {
			r.usage = &explore.Model{End: explore.Stopped, Notes: []string{err.Error()}}
		}
	}
	return r.usage
}

// setUsage takes the model of the exploration under way.
func (r *Review) setUsage(usage *explore.Model) {
	r.usage = usage
	r.events.announce(Pages | Looks)
}

// SaveTests puts the exploration's tests into the project, in place of earlier ones.
func (r *Review) SaveTests() {
	tests := r.Usage().Tests()
	r.doc.Edit("Keep the generated tests", func(app *project.App) { *app = app.WithExplored(tests) })
	r.events.Say("The project now has " + report.Plural(len(tests), "generated test") + ". Save it, and Capture and CI repeat them.")
}

// Mapped reports whether the usage model is shown in place of the panes.
func (v *View) Mapped() bool { return v.display.Map && v.review.Usage() != nil }

// CurrentState is the explored state of the selected pair.
func (v *View) CurrentState() (explore.State, bool) {
	if usage, pair := v.review.Usage(), v.Current(); usage != nil && pair != nil {
		if i := slices.IndexFunc(usage.States, func(s explore.State) bool { return s.Name == pair.Title }); i >= 0 {
			return usage.States[i], true
		}
	}
	return explore.State{}, false
}

// OpenState shows a state's pair.
func (v *View) OpenState(s explore.State) {
	if v.review.Pair(s.Pair) != nil {
		v.Adjust(func(d *Display) { d.Map = false })
		v.SelectPage(s.Pair)
	}
}
