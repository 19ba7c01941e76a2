package model

import (
	"slices"

	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/result"
)

// HeldBack lists the addresses that the run held back and that the tester may
// call pages. A link that signs out is never one, as it would end the run's sign-in.
func (r *Review) HeldBack() []result.HeldBack {
	if r.run == nil {
		return nil
	}
	return slices.DeleteFunc(r.run.HeldBack(), func(held result.HeldBack) bool {
		return held.Kind == result.SignOut || r.doc.App().Lists(held.Name)
	})
}

// ListAsPages adds addresses to the project's pages, so that they are compared from now on.
func (d *Document) ListAsPages(names []string) {
	if len(names) == 0 {
		return
	}
	d.Edit("Add "+report.Plural(len(names), "page"), func(app *project.App) { *app = app.WithListed(names) })
}
