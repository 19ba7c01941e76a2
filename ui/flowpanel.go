package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pagepair/core/browser"
	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/source/flows"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/model"
)

// flowPanel lists the steps of the flow that is being recorded. It stands in the place of the findings and pages.
type flowPanel struct {
	kit
	flow   *model.Flow
	review *model.Review
	tasks  *tasks
	state  flows.State
	list   *control.List
	// word is the one that its card shows.
	word banner
}

func withFlowPanel(k kit, flow *model.Flow, review *model.Review, t *tasks, lists fyne.CanvasObject) fyne.CanvasObject {
	p := &flowPanel{kit: k, flow: flow, review: review, tasks: t}
	p.list = k.tips.List(func() int { return len(p.state.Page.Steps) }, func() control.RowView { return newStepRow(p) }, flow.Select)
	p.list.Menu = p.stepMenu
	name, none := control.Line("").Bold(), control.Paragraph("").In(control.Muted)
	compare := k.button(k.do.flows.compare, "Compare here", theme.MediaPhotoIcon()).With(control.Primary)
	compare.Key = k.do.flows.compare.key.String()
	var edit *control.Button
	edit = k.tips.Button("Change this step", nil, "Rename or delete the selected step, or record again from it.", func() { edit.PopUp(p.stepMenu()...) }).With(control.Filled)
	edit.DropDown = true
	save := k.tips.Button("Save the flow", nil, "Ends the recording. Every capture then takes these steps, also in CI.", flow.Save).With(control.Filled)
	card := control.Column(0)
	head := control.Inset(8, 8, control.Column(8, control.Between(widget.NewIcon(theme.NewErrorThemedResource(theme.MediaRecordIcon())), name, nil), compare))
	foot := control.Inset(8, 8, control.Column(6, card, edit, control.Even(k.tips.Button("Discard", nil, "", func() { t.discardFlow(nil) }).With(control.Filled), save)))
	panel := control.Frame(control.Column(0, head, control.Rule()), control.Column(0, control.Rule(), foot), nil, nil, container.NewStack(p.list, control.Column(0, control.Inset(12, 12, none))))
	stack := container.NewStack(lists, panel)
	k.events.Watch(model.Everything, func() {
		if flow.Recording() != panel.Visible() {
			control.Show(lists, !flow.Recording())
			control.Show(panel, flow.Recording())
			stack.Refresh()
		}
		if p.state = flow.State(); !flow.Recording() {
			return
		}
		name.SetText(report.OneLine(p.state.Page.Name))
		if none.SetText("The browser is starting…"); flow.Ready() {
			none.SetText("Use the site in the browser. Your steps appear here.")
		}
		control.Show(none, len(p.state.Page.Steps) == 0)
		edit.SetEnabled(flow.Ready() && flow.Selected() >= 0)
		save.SetEnabled(flow.Ready())
		if word := p.news(); word.text != p.word.text {
			p.word = word
			control.Replace(card, p.card()...)
			panel.Refresh() // its text wraps only once it has a width
			panel.Layout.Layout(panel.Objects, panel.Size())
		}
		p.list.Update(flow.Selected())
	})
	return stack
}

func (p *flowPanel) stepMenu() []*fyne.MenuItem {
	n := p.flow.Selected()
	if n < 0 || n >= len(p.state.Page.Steps) {
		return nil
	}
	step := p.state.Page.Steps[n]
	item := func(label string, kind flows.EditKind) *fyne.MenuItem {
		return fyne.NewMenuItem(label, func() { p.flow.Do(flows.Edit{Kind: kind, Step: n}) })
	}
	items := []*fyne.MenuItem{fyne.NewMenuItem("Rename…", func() { p.tasks.renameStep(n, step) }), item("Delete", flows.Delete), item("Record again from here", flows.RecordFrom)}
	if step.Action == browser.Click {
		items = append(items, fyne.NewMenuItemSeparator(), item("Do this on every page, as for a cookie banner", flows.Prepare))
	}
	return items
}

// news is what the tester should know most.
func (p *flowPanel) news() banner {
	s := p.state
	allow := func(read string) []offer {
		if read == "" {
			return nil
		}
		return []offer{{"It only reads…", func(*control.Button) { p.tasks.allowRead(read) }}}
	}
	if s.Notice != "" {
		return banner{text: s.Notice}
	}
	for _, f := range s.Sides {
		if f.Failed != "" && len(f.Strangers) > 0 {
			return banner{text: fmt.Sprintf("%s cannot take step %d. It may need %s, which was held back.", f.Side, f.Taken+1, f.Strangers[0]), alarm: true, offers: allow(f.Strangers[0])}
		} else if f.Failed != "" {
			return banner{text: fmt.Sprintf("%s cannot %s step %d: %s.", f.Side, map[bool]string{true: "repeat", false: "follow"}[f.Side == result.Staging], f.Taken+1, f.Failed), alarm: true}
		}
	}
	for _, f := range s.Sides {
		if f.Blocked != "" && f.Side == result.Staging && len(s.Sides) > 1 && !s.Sides[0].Stopped() && s.Sides[0].Taken <= f.Taken {
			continue // production is about to say the same
		} else if f.Blocked != "" {
			return banner{text: fmt.Sprintf("%s stopped at step %d, which would send %s. Nothing after it is compared.", f.Side, f.Taken+1, f.Blocked), offers: allow(f.Read)}
		}
	}
	if !s.Open && p.flow.Ready() && len(s.Sides) > 0 {
		return banner{text: "The browser is closed.", offers: []offer{{"Open it again", func(*control.Button) { p.flow.Do(flows.Edit{Kind: flows.RecordFrom, Step: len(p.state.Page.Steps)}) }}}}
	}
	if len(s.Sides) > 0 && len(s.Sides[0].Strangers) > 0 {
		return banner{text: fmt.Sprintf("%s went on without %s, which was held back.", s.Sides[0].Side, s.Sides[0].Strangers[0]), offers: allow(s.Sides[0].Strangers[0])}
	}
	return banner{}
}

func (p *flowPanel) card() []fyne.CanvasObject {
	if p.word.text == "" {
		return nil
	}
	colour, lines := control.Notice, control.Column(6, &control.Text{Text: ask.Sentence(report.OneLine(p.word.text)), Lines: 8})
	if p.word.alarm {
		colour = control.Alarm
	}
	for _, o := range p.word.offers {
		lines.Add(control.Row(0, p.tips.Button(o.label, nil, "", func() { o.take(nil) }).With(control.Filled)))
	}
	return []fyne.CanvasObject{control.Card(colour, control.Inset(8, 8, lines))}
}

// standing says how a step has fared, and in which colour.
func (p *flowPanel) standing(n int) (string, fyne.ThemeColorName) {
	if pair := p.flow.PairOf(n); pair != nil {
		tally := p.review.Tally(pair)
		switch pair.Status {
		case result.Error:
			return "Could not be compared", theme.ColorNameError
		case result.Skipped:
			return "Not compared", theme.ColorNameWarning
		case result.Different:
			return report.Plural(max(tally.Total(), 1), "finding"), theme.ColorNameError
		}
		return "No open difference", theme.ColorNameSuccess
	}
	sides := p.state.Sides
	if i := slices.IndexFunc(sides, func(f flows.Follower) bool { return f.Failed != "" && f.Taken == n }); i >= 0 {
		return ask.Sentence(string(sides[i].Side) + " cannot take it"), theme.ColorNameError
	} else if len(sides) == 0 {
		return "", control.Muted
	}
	switch first, step := sides[0], p.state.Page.Steps[n]; {
	case first.Stopped() && first.Taken == n:
		return "Held back on " + string(first.Side), theme.ColorNameWarning
	case first.Stopped() && first.Taken < n:
		return "Not followed", control.Muted
	case step.Action == browser.Shot && len(sides) > 1:
		return "Comparing…", control.Muted
	case first.Taken > n:
		return ask.Sentence(string(first.Side) + " has followed"), control.Muted
	case step.Action == browser.Type && n == len(p.state.Page.Steps)-1:
		return "Typing…", control.Muted
	}
	return "Following…", control.Muted
}

type stepRow struct {
	panel                   *flowPanel
	number, words, standing *control.Text
}

func newStepRow(p *flowPanel) *stepRow {
	return &stepRow{p, control.Line("").In(control.Muted), control.Line(""), control.Line("").Faint()}
}

func (r *stepRow) Content() fyne.CanvasObject {
	r.number.Align = fyne.TextAlignTrailing
	return control.Inset(3, 2, control.Between(control.AtLeast(20, 0, control.Column(0, r.number)), control.Inset(0, 4, control.Column(0, r.words, r.standing)), nil))
}

func (r *stepRow) Present(i int) string {
	if i >= len(r.panel.state.Page.Steps) || !r.panel.flow.Recording() {
		return ""
	}
	step := r.panel.state.Page.Steps[i]
	words := strings.TrimSpace(report.OneLine(step.Words()))
	standing, colour := r.panel.standing(i)
	r.words.Style.Bold, r.words.Text, r.standing.Colour, r.standing.Text = step.Action == browser.Shot, words, colour, standing
	r.number.SetText(strconv.Itoa(i + 1))
	r.words.Refresh()
	r.standing.Refresh()
	return words
}
