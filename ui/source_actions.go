package ui

import (
	"fyne.io/fyne/v2"

	"pagepair/ui/model"
	"pagepair/ui/viewer"
)

// sourceActions are those for responses and their oracles.
type sourceActions struct {
	open, record, replay                   *action
	oracle, asSource, rendered, whole      *action
	both, production, staging              *action
	next, previous, nextCase, previousCase *action
	cases, faults                          *action
}

// defineSource gives some keys of the pictures a like meaning for texts. Only one of
// the two actions can be taken at a time.
func (do *actions) defineSource(m *model.Model, t *tasks, s *source) {
	var none stroke
	a := &do.source
	onSites := func() bool { return m.Storage.IsOpen() && m.Jobs.Current() == nil && !m.Document.IsFiles() }
	a.open = do.add("Open one folder of responses…", none, nil, func() { t.leave(t.chooseResponses) }, "Shows saved responses by themselves, as source or rendered.")
	a.record = do.add("Log requests for a replay…", none, onSites, t.record, "Opens a browser, and saves the HTTP requests that you cause there.")
	a.replay = do.add("Replay a HAR file or access log…", none, onSites, t.chooseReplay, "Sends the requests of a HAR file or an access log to both sides, and compares the responses.")

	a.oracle = do.add("Source: next oracle", char('c'), func() bool { return len(m.Texts.Oracles()) > 0 }, m.Texts.StepOracle, "Shows the page's source as the next oracle sees it.")
	setting := func(label string, key stroke, set func(*model.Reading), tip string) *action {
		a := do.add(label, key, m.Texts.ShowsSource, func() { m.View.Adjust(func(d *model.Display) { set(&d.Reading) }) }, tip)
		a.on = func() bool { r := m.View.Display().Reading; set(&r); return r == m.View.Display().Reading }
		return a
	}
	single := func(side viewer.Side) func(*model.Reading) {
		return func(r *model.Reading) { r.Single, r.Shown = true, side }
	}
	a.asSource = setting("Source", none, func(r *model.Reading) { r.Rendered = false }, "Shows the text that the chosen oracle compares.")
	a.rendered = setting("Rendered or source", char('e'), func(r *model.Reading) { r.Rendered = true }, "Shows the response in a browser, with scripts and the network off.")
	a.rendered.run = func() { m.View.Adjust(func(d *model.Display) { d.Reading.Rendered = !d.Reading.Rendered }) }
	a.whole = setting("All lines", char('l'), func(r *model.Reading) { r.Whole = true }, "Also shows the lines far from any difference.")
	a.whole.run = func() { m.View.Adjust(func(d *model.Display) { d.Reading.Whole = !d.Reading.Whole }) }
	a.whole.enabled = func() bool { return m.Texts.ShowsSource() && !m.View.Display().Reading.Single }
	a.both = setting("Both sides", char('s'), func(r *model.Reading) { r.Single = false }, "Shows the two sides next to each other.")
	a.production = setting("Production alone", none, single(viewer.Production), "Shows production's responses alone. F flips between the sides.")
	a.staging = setting("Staging alone", none, single(viewer.Staging), "Shows staging's responses alone. F flips between the sides.")
	setting("Flip", char('f'), func(r *model.Reading) { single(1 - r.Shown)(r) }, "")

	difference := func(direction int) func() {
		return func() {
			if s.rendered.Visible() || !s.diff.Step(direction) {
				m.Texts.StepFault(direction)
			}
		}
	}
	a.next = do.add("Next difference", char(']'), m.Texts.ShowsSource, difference(1), "Goes to the next difference that this oracle sees, here or in a later response.")
	a.previous = do.add("Previous difference", char('['), m.Texts.ShowsSource, difference(-1), "Goes to the previous difference that this oracle sees.")
	a.nextCase = do.add("Next test case", ctrl(fyne.KeyDown), m.Review.HasResponses, func() { m.View.StepCase(1) }, "")
	a.previousCase = do.add("Previous test case", ctrl(fyne.KeyUp), m.Review.HasResponses, func() { m.View.StepCase(-1) }, "")
	a.cases = do.add("Test cases", none, m.Review.HasResponses, func() { m.Tree.ShowFaults(false) }, "Lists the responses by test case.")
	a.faults = do.add("Fault reports", none, m.Review.HasResponses, func() { m.Tree.ShowFaults(true) }, "Lists the responses that fail the suite, and those in which each oracle sees a difference.")
	a.cases.on, a.faults.on = func() bool { return !m.Tree.ShowsFaults() }, m.Tree.ShowsFaults

	const screenful, endless = 0.85, 1 << 15
	for key, screens := range map[stroke]float32{named(fyne.KeyPageDown): screenful, char(' '): screenful, named(fyne.KeyPageUp): -screenful, named(fyne.KeyHome): -endless, named(fyne.KeyEnd): endless} {
		do.add("Scroll", key, m.Texts.ShowsSource, func() {
			if s.rendered.Visible() {
				s.rendered.ScrollBy(0, float64(screens))
			} else {
				s.diff.ScrollBy(screens)
			}
		}, "")
	}
}
