package model

import (
	"context"

	"pagepair/core/compare"
	"pagepair/core/probe"
	"pagepair/core/run"
)

// study is the selector experiment on one comparison, and is void for any other.
type study struct {
	of       *compare.Comparison
	measured probe.Measured
	// shown indexes the selector whose probes the panes show, or is -1.
	shown int
}

func (m *Model) comparison() *compare.Comparison {
	if i := m.Inspection(); i != nil {
		return i.Comparison
	}
	return nil
}

// CanStudy reports whether the selected pair has a difference for the selectors to find.
func (m *Model) CanStudy() bool {
	return m.job == nil && m.comparison() != nil && m.comparison().DifferingPixels > 0
}

// RunStudy lets each selector search the selected pair many times.
func (m *Model) RunStudy() {
	const title = "Studying the selectors"
	c, name := m.comparison(), m.Current().Name
	m.begin(title, nil, func(ctx context.Context, o run.Options) func() {
		measured, err := probe.Study{Seed: o.App.Seed, Progress: func(done, total int) {
			if done%100 == 0 {
				o.Progress(run.Event{Done: done, Total: total})
			}
		}}.Measure(ctx, name, c.Subject())
		return func() {
			if m.fail(title, err); err == nil {
				m.study, m.display.Tab, m.display.Wide = study{c, measured, -1}, DetailsTab, false
			}
		}
	})
}

// Study is the selected pair's study, with the index of the selector whose probes
// are shown or -1. It is nil if there is none.
func (m *Model) Study() (*probe.Measured, int) {
	if m.study.of == nil || m.study.of != m.comparison() {
		return nil, -1
	}
	return &m.study.measured, m.study.shown
}

// ShowProbes draws one studied selector's first trial on the panes.
func (m *Model) ShowProbes(selector int) {
	m.study.shown, m.display.Probes = selector, true
	m.announce(Looks | Shown)
}
