package model

import (
	"slices"

	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/result"
)

// HeldBack lists the addresses that the run held back and that the tester may
// call pages. A link that signs out is never one, as it would end the run's sign-in.
func (m *Model) HeldBack() []result.HeldBack {
	if m.run == nil {
		return nil
	}
	return slices.DeleteFunc(m.run.HeldBack(), func(held result.HeldBack) bool {
		return held.Kind == result.SignOut || m.doc.App.Lists(held.Name)
	})
}

// ListAsPages adds addresses to the project's pages, so that they are compared from now on.
func (m *Model) ListAsPages(names []string) {
	if len(names) == 0 {
		return
	}
	m.Edit("Add "+report.Plural(len(names), "page"), func(app *project.App) { *app = app.WithListed(names) })
}
