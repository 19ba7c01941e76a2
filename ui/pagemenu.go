package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pagepair/core/report"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/model"
)

// pageActions change which pages the project compares.
type pageActions struct{ add, drop, dropLikes *action }

func (do *actions) definePages(m *model.Model, t *tasks) {
	onSites := func() bool { return m.Storage.IsOpen() && !m.Document.IsFiles() && !m.Review.Orphan() }
	hasLikes := func() bool {
		drops, _ := m.Drops() // with an error there are none
		return slices.ContainsFunc(drops, isLike)
	}
	do.pages.add = do.add("Add a page…", stroke{}, onSites, t.addPage, "Compares one more page, such as one that no link leads to.")
	do.pages.drop = do.add("Drop this page…", stroke{}, m.CanDrop, func() { t.dropPages(false) }, "Shows what would no longer be compared, and asks.")
	// Asking it looks at every page, so it stays out of the actions that each redraw asks.
	do.pages.dropLikes = &action{label: "Drop pages like it…", enabled: func() bool { return m.CanDrop() && hasLikes() }, run: func() { t.dropPages(true) }}
}

func isLike(d model.Drop) bool { return d.Like }

// pageMenu is what a right click on a page offers.
func (do *actions) pageMenu() []*fyne.MenuItem {
	item := func(a *action) *fyne.MenuItem {
		return &fyne.MenuItem{Label: a.label, Disabled: !a.can(), Action: a.run}
	}
	return []*fyne.MenuItem{item(do.recapture), item(do.flows.edit), fyne.NewMenuItemSeparator(), item(do.pages.drop), item(do.pages.dropLikes), fyne.NewMenuItemSeparator(), item(do.pages.add)}
}

func (t *tasks) addPage() {
	path := control.NewEntry("/cart")
	role, who := t.roleChoice("")
	t.ask.Show(&ask.Dialog{
		Title: "Add a page", Focus: path, Body: control.Column(10, control.Paragraph("Write its path, or paste its address. It joins the other pages at the next capture."), path, who),
		Answers: []ask.Answer{{Label: "Add", Do: func() error { return t.model.Document.AddPage(path.Text, role.Value) }}},
	})
}

// dropChoice is the dialog that shows what each way of dropping a page would take.
type dropChoice struct {
	drops   []model.Drop
	chosen  int
	buttons []*control.Button
	list    *control.List
	warning *control.Text
	dialog  *ask.Dialog
}

func (t *tasks) dropPages(likes bool) {
	drops, err := t.model.Drops()
	if t.ask.Fail("This page cannot be dropped", err) {
		return
	}
	c := &dropChoice{drops: drops, warning: control.Line("").In(theme.ColorNameError)}
	ways, most := control.Column(2), 0
	for i, d := range drops {
		b := t.ask.Tips.Button("", nil, "", func() { c.choose(i) })
		b.Leading, c.buttons, most = true, append(c.buttons, b), max(most, len(d.Pages))
		b.Text, b.Key = fmt.Sprintf("%.64s", report.OneLine(d.Words)), report.Plural(len(d.Pages), "page")
		ways.Add(b)
	}
	c.list = t.ask.Tips.List(func() int { return len(drops[c.chosen].Pages) }, func() control.RowView {
		return &droppedRow{choice: c, name: control.Line(""), state: control.Label("")}
	}, func(int) {})
	const rowHeight, fewestRows, mostRows = 30, 2, 8
	preview := control.AtLeast(0, float32(rowHeight*min(max(most, fewestRows), mostRows)), control.Card(control.Panel, control.Inset(4, 4, c.list)))
	about := "Dropped pages are no longer compared, here or in CI."
	if t.model.Document.App().FindsPages() {
		about += " Nor is a page that only they link to."
	}
	c.dialog = t.ask.Show(&ask.Dialog{
		Title: "Drop “" + report.OneLine(t.model.View.Current().Name) + "”?", Width: 620,
		Body:    control.Column(10, ways, control.Labelled("What would go", preview), control.Paragraph(about), c.warning),
		Answers: []ask.Answer{{Label: "Drop", Do: func() error { t.model.Drop(drops[c.chosen]); return nil }}},
		Key: func(key fyne.KeyName) {
			switch key {
			case fyne.KeyDown:
				c.choose(min(c.chosen+1, len(drops)-1))
			case fyne.KeyUp:
				c.choose(max(c.chosen-1, 0))
			}
		},
	})
	if likes {
		c.chosen = max(slices.IndexFunc(drops, isLike), 0)
	}
	c.choose(c.chosen)
}

func (c *dropChoice) choose(chosen int) {
	c.chosen = chosen
	for i, b := range c.buttons {
		if b.Icon, b.On = theme.RadioButtonIcon(), i == chosen; b.On {
			b.Icon = theme.RadioButtonCheckedIcon()
		}
		b.Refresh()
	}
	rejected := 0
	for _, page := range c.drops[chosen].Pages {
		rejected += min(page.Tally.Rejected, 1)
	}
	if c.warning.SetText(""); rejected > 0 {
		c.warning.SetText("CI will no longer fail on what you rejected on " + report.Plural(rejected, "page") + ".")
	}
	c.list.ScrollToOffset(0)
	c.list.Refresh()
	c.dialog.Refit()
}

type droppedRow struct {
	choice      *dropChoice
	name, state *control.Text
	content     *fyne.Container
}

func (r *droppedRow) Content() fyne.CanvasObject {
	r.name.KeepEnd = true
	r.content = control.Between(widget.NewIcon(theme.FileIcon()), r.name, r.state)
	return control.Inset(2, 8, r.content)
}

func (r *droppedRow) Present(i int) string {
	page := r.choice.drops[r.choice.chosen].Pages[i]
	switch t := page.Tally; {
	case t.Rejected > 0:
		r.state.In(theme.ColorNameError).SetText(fmt.Sprintf("%d rejected", t.Rejected))
	case t.Open > 0:
		r.state.In(control.Muted).SetText(fmt.Sprintf("%d to review", t.Open))
	default:
		r.state.SetText("")
	}
	r.name.SetText(report.OneLine(page.Name))
	r.content.Refresh()
	return page.Title
}
