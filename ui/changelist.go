package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/ui/control"
	"pagepair/ui/model"
)

// changeList is the tab with the selected finding's card. Beside the list of pages, it also lists the page's edits.
type changeList struct {
	kit
	review *model.Review
	view   *model.View

	changes          []model.Change
	list             *control.List
	card             *changeCard
	none, ignored    *control.Text
	fixed            *control.Text
	body, top, whole *fyne.Container
}

func newChangeList(k kit, review *model.Review, view *model.View, card *changeCard) *changeList {
	c := &changeList{kit: k, review: review, view: view, card: card, none: control.Paragraph("").In(control.Muted), ignored: (&control.Text{Lines: 2}).Faint()}
	c.list = k.tips.List(func() int { return len(c.changes) }, func() control.RowView { return newChangeRow(c) },
		func(i int) { view.SelectChange(c.changes[i].ID, 0) })
	c.fixed = control.Paragraph("").Heading()
	c.body = container.New(listOverCard{func() float32 { return c.list.Height() + 8 }}, control.Frame(nil, control.Rule(), nil, nil, control.Inset(4, 4, c.list)), c.card.content)
	return c
}

func (c *changeList) build() fyne.CanvasObject {
	c.top = control.Column(0, control.Inset(4, 10, c.ignored), control.Rule())
	c.whole = control.Frame(c.top, nil, nil, nil, container.NewStack(c.body, control.Inset(14, 14, control.Column(6, c.fixed, c.none))))
	return c.whole
}

func (c *changeList) update() {
	c.changes = c.view.Changes()
	selected, _, ok := c.view.Selected()
	if fix, fixed := c.view.SelectedFix(); fixed {
		say(c.fixed, "Fixed: "+report.OneLine(fix.Edit.Title))
		say(c.none, strings.TrimSpace("It was rejected, and the last capture no longer shows it.\n\n"+report.OneLine(fix.Note)))
	} else {
		say(c.fixed, "")
		say(c.none, c.whyNone())
	}
	control.Show(c.body.Objects[0], !c.view.ListsFindings())
	if c.ignored.Text = ""; c.view.Current() != nil && !c.view.ListsFindings() {
		c.ignored.Text = report.Ignored(result.IgnoredIn(*c.view.Current()))
	}
	c.ignored.Refresh()
	control.Show(c.top, c.ignored.Text != "")
	control.Show(c.card.content, ok)
	c.whole.Layout.Layout(c.whole.Objects, c.whole.Size())
	c.body.Layout.Layout(c.body.Objects, c.body.Size())
	c.list.Update(slices.IndexFunc(c.changes, func(change model.Change) bool { return change.ID == selected.ID }))
	if ok {
		c.card.update()
	}
}

func (c *changeList) whyNone() string {
	text := "Nothing differs on this page."
	switch pair := c.view.Current(); {
	case pair == nil || len(pair.Changes) > 0:
		return ""
	case pair.Status == result.Error || pair.Status == result.Skipped:
		return "This page was not compared."
	case len(pair.Ignored) > 0:
		text = "Nothing else differs on this page."
	}
	if c.review.Progress().Open > 0 {
		text += "\nPress N for the next finding."
	}
	return text
}

type changeRow struct {
	list          *changeList
	icon          *widget.Icon
	summary, rest *control.Text
}

func newChangeRow(list *changeList) *changeRow {
	return &changeRow{list: list, icon: widget.NewIcon(nil), summary: control.Line(""), rest: control.Line("").Faint()}
}

func (r *changeRow) Content() fyne.CanvasObject {
	return control.Inset(2, 6, control.Between(control.Column(0, r.icon), control.Column(0, r.summary, r.rest), nil))
}

func (r *changeRow) Present(i int) string {
	c := r.list.changes[i]
	r.icon.SetResource(standingOf(&result.Pair{}, c.Tally()).resource())
	words := []string{report.Heading(c.Group.Finding)}
	if c.Decision.Verdict != "" {
		words = append(words, string(c.Decision.Verdict))
	}
	if n := len(c.Places); n > 1 {
		words = append(words, report.Plural(n, "place"))
	}
	if n := report.CountPages(c.Group.Places); n > 1 {
		words = append(words, report.Plural(n, "page"))
	}
	title := titleOf(c.Group.Finding)
	r.summary.SetText(report.OneLine(title))
	r.rest.SetText(strings.Join(words, " · "))
	return strings.TrimSpace(title + "\n" + report.Detail(c.Group.Edit))
}
