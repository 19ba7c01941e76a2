package ui

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/source/flows"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/model"
	"pagepair/ui/settings"
)

// flowActions record flows and sign-ins.
type flowActions struct{ record, edit, compare, signIn, secrets *action }

func (do *actions) defineFlows(m *model.Model, t *tasks) {
	onSites := func() bool {
		return m.Storage.IsOpen() && m.Jobs.Current() == nil && !m.Document.IsFiles() && !m.Review.Orphan()
	}
	// item is the selected pair's, if it has steps that a tester made.
	item := func() int {
		app, pair := m.Document.App(), m.View.Current()
		if pair == nil || pair.Item == "" || pair.Steps == 0 {
			return -1
		}
		return slices.Index(app.Items(), pair.Item)
	}
	a := &do.flows
	a.record = do.add("Record a flow…", ctrl(fyne.KeyR).withShift(), onSites, func() { t.recordFlow(project.Page{}, "") },
		"Opens staging in a browser. What you do there becomes steps, which production follows.")
	a.edit = do.add("Edit this flow's steps…", stroke{}, func() bool { return onSites() && item() >= 0 }, func() { t.recordFlow(m.Document.App().Pages[item()], m.View.Current().Item) }, "")
	a.compare = do.add("Compare here", named(fyne.KeyF8), m.Flow.Ready, func() { m.Flow.Do(flows.Edit{Kind: flows.Compare}) },
		"Compares both sides as the steps so far leave them. The key also works in the browser.")
	a.signIn = do.add("Record a sign-in…", ctrl(fyne.KeyL).withShift(), onSites, t.recordSignIn, "You sign in once, and captures and CI can do the same.")
	a.secrets = do.add("Passwords…", stroke{}, func() bool { return len(m.Document.App().Names()) > 0 }, t.changeSecrets, "")
}

// recordFlow starts a new one, or goes on with the item replaced.
func (t *tasks) recordFlow(page project.Page, replaced string) {
	m, app := t.model, t.model.Document.App().WithDefaults()
	name, start := control.NewEntry("Search for a product").With(page.Name), control.NewEntry("/").With(page.Path)
	role, whoView := t.roleChoice(page.Role)
	var sizes []control.Option[browser.Viewport]
	for _, v := range app.Viewports {
		sizes = append(sizes, control.Option[browser.Viewport]{Value: v, Label: project.SizeName(v.Width), About: v.String()})
	}
	size := control.NewChoice(t.ask.Tips, "", sizes, func(browser.Viewport) {})
	size.Set(app.Viewports[max(slices.IndexFunc(app.Viewports, page.IsFor), 0)])
	everySize := control.NewCheck("The same steps work at the other sizes", nil)
	everySize.Checked = replaced != "" && len(page.Widths) == 0
	sizeView := control.Labelled("Size", control.Row(12, size.Button, everySize))
	control.Show(sizeView, len(sizes) > 1)
	writes := control.NewChoice(t.ask.Tips, "", settings.FlowWritesOptions(), func(project.Writes) {})
	if page.Writes == project.BothWrite || page.Writes == "" && app.Writes == project.BothWrite {
		writes.Set(project.BothWrite)
	}
	title, text := "Record a flow", "Staging opens in a browser. Use it as a visitor would, and press F8 there wherever the two sides should be compared."
	if replaced != "" {
		title, text = "Edit the flow", "Staging opens in a browser, which takes the steps again. You can then change them, or go on."
	}
	t.ask.Show(&ask.Dialog{Title: title, Width: 580, Focus: name, Body: control.Column(12,
		control.Paragraph(text), control.Even(control.Labelled("Name", name), control.Labelled("First page", start)), whoView, sizeView,
		control.Labelled("Forms and other changes go to", control.Column(3, control.Row(0, writes.Button),
			control.Paragraph("What you do on staging really happens, now and in every capture. Production stops before a step that would change it, unless you choose both.").Faint())),
	), Answers: []ask.Answer{{Label: "Open the browser", Do: func() error {
		page.Name, page.Role, page.Writes, page.Widths = strings.Join(strings.Fields(name.Text), " "), role.Value, writes.Value, nil
		if len(sizes) > 1 && !everySize.Checked {
			page.Widths = []int{size.Value.Width}
		}
		path, err := m.Document.NameOf(start.Text)
		if err = cmp.Or(m.Flow.CheckName(page.Name, replaced), err); err != nil {
			return err
		}
		page.Path = path
		t.withConsent(func() {
			t.ask.Fail("The recording cannot start", m.Flow.Record(page, size.Value, replaced, t.offerSteps))
		})
		return nil
	}}}})
}

func (t *tasks) offerSteps(save func()) {
	t.ask.Show(&ask.Dialog{Title: "Keep the steps so far?", Dismiss: "Discard", Body: control.Paragraph("The recording has ended before the flow was saved."),
		Answers: []ask.Answer{{Label: "Save the flow", Do: func() error { save(); return nil }}}})
}

// discardFlow asks first if there is anything to lose, and then goes on if then is not nil.
func (t *tasks) discardFlow(then func()) {
	flow := t.model.Flow
	discard := func() error {
		if flow.Recording() {
			flow.Discard(then)
		}
		return nil
	}
	if state := flow.State(); len(state.Page.Steps) == 0 {
		_ = discard() // it cannot fail
	} else {
		t.ask.Confirm("Discard the recording?", "Its "+report.Plural(len(state.Page.Steps), "step")+" will not be saved.", ask.Answer{Label: "Discard", Do: discard})
	}
}

func (t *tasks) renameStep(n int, step browser.Step) {
	title, text, now := "Rename the step", "The name stands for the step in this list and in tickets. It changes nothing that the step does.", step.Words()
	if step.Action == browser.Shot {
		title, text, now = "Rename the comparison", "Its findings are listed under this name.", step.Value
	}
	t.ask.Text(title, text, control.NewEntry(report.OneLine(now)), "Rename", func(name string) error {
		t.model.Flow.Do(flows.Edit{Kind: flows.Rename, Step: n, Text: name})
		return nil
	})
}

func (t *tasks) allowRead(read string) {
	t.ask.Show(&ask.Dialog{Title: "Does this request only read?", Width: 560, Body: control.Column(10,
		control.Card(control.Notice, control.Inset(6, 8, control.Paragraph(report.OneLine(read)))),
		control.Paragraph("A search or a GraphQL query only reads. A comment, an order or a saved setting does not. If you allow it, every flow of this project may send it to production."),
	), Answers: []ask.Answer{
		{Label: "It only reads", Do: func() error { t.model.Flow.Do(flows.Edit{Kind: flows.Allow, Text: read}); return nil }},
		{Label: "Keep holding it back", Do: func() error { return nil }}, // Enter must not be the consent
	}})
}
