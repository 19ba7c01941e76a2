package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/model"
)

// changeList is the tab that lists the page's changes over the selected one's card.
type changeList struct {
	kit
	review *model.Review
	view   *model.View

	changes []model.Change
	list    *control.List
	card    *changeCard
	none    *control.Text
	body    *fyne.Container
}

func newChangeList(k kit, review *model.Review, view *model.View, card *changeCard) *changeList {
	c := &changeList{kit: k, review: review, view: view, card: card, none: control.Paragraph("").In(control.Muted)}
	c.list = k.tips.List(func() int { return len(c.changes) }, func() control.RowView { return newChangeRow(c) },
		func(i int) { view.SelectChange(c.changes[i].ID, 0) })
	c.body = container.New(listOverCard{func() float32 { return c.list.Height() + 8 }}, control.Inset(4, 4, c.list), c.card.content)
	return c
}

func (c *changeList) build() fyne.CanvasObject {
	return container.NewStack(c.body, control.Inset(14, 14, control.Column(0, c.none)))
}

func (c *changeList) update() {
	c.changes = c.view.Changes()
	selected, _, ok := c.view.Selected()
	c.none.SetText(c.whyNone())
	control.Show(c.card.content, ok)
	c.body.Layout.Layout(c.body.Objects, c.body.Size())
	c.list.Update(slices.IndexFunc(c.changes, func(change model.Change) bool { return change.ID == selected.ID }))
	if ok {
		c.card.update()
	}
}

func (c *changeList) whyNone() string {
	switch pair := c.view.Current(); {
	case pair == nil || len(pair.Changes) > 0:
		return ""
	case pair.Status == result.Error || pair.Status == result.Skipped:
		return "This page was not compared."
	case c.review.Progress().Open > 0:
		return "Nothing differs on this page.\nPress N for the next change."
	}
	return "Nothing differs on this page."
}

type changeRow struct {
	list          *changeList
	badge         *canvas.Rectangle
	number        *canvas.Text
	summary, rest *control.Text
}

func newChangeRow(list *changeList) *changeRow {
	r := &changeRow{list: list, badge: &canvas.Rectangle{CornerRadius: 5}, summary: control.Line(""), rest: control.Line("").Faint()}
	r.number = &canvas.Text{Color: badgeInk, TextSize: theme.CaptionTextSize(), TextStyle: fyne.TextStyle{Bold: true}, Alignment: fyne.TextAlignCenter}
	r.badge.SetMinSize(fyne.NewSize(24, 20))
	return r
}

func (r *changeRow) Content() fyne.CanvasObject {
	return control.Inset(2, 6, control.Between(control.Middle(container.NewStack(r.badge, r.number)), control.Inset(0, 3, control.Column(0, r.summary, r.rest)), nil))
}

func (r *changeRow) Present(i int) string {
	c := r.list.changes[i]
	r.badge.FillColor, r.number.Text = c.State().Colour(), fmt.Sprint(c.Number)
	r.badge.Refresh()
	r.number.Refresh()
	words := []string{string(c.Kind)}
	switch c.Category {
	case result.Unseen:
		words[0], c.Summary = "not seen", ask.Sentence(c.Summary)
	case result.Broken:
		words[0] = "broken"
	}
	if c.Decision.Verdict != "" {
		words[0] = string(c.Decision.Verdict)
	}
	if c.Unsteady {
		words = append(words, "comes and goes")
	}
	if n := len(c.Places); n > 1 {
		words = append(words, report.Plural(n, "place"))
	}
	if n := len(c.Group.Keys) - 1; n > 0 {
		words = append(words, "also on "+report.Plural(n, "page"))
	}
	r.summary.SetText(report.OneLine(c.Summary))
	r.rest.SetText(strings.TrimSpace(ask.Sentence(strings.Join(words, " · ") + " ")))
	return c.Summary
}
