package ui

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/ui/ask"
	"pagepair/ui/control"
)

// heldList lets the tester tick the held back addresses that are pages.
type heldList struct {
	all, shown []result.HeldBack
	ticked     map[string]bool // by name
	list       *control.List
	count      *control.Text
}

func (t *tasks) reviewHeldBack() {
	h := &heldList{all: t.model.Review.HeldBack(), ticked: map[string]bool{}, count: control.Label("").Faint()}
	// The selected page's own address is the one that the tester came for.
	if pair := t.model.View.Current(); pair != nil && pair.HeldBack != nil {
		if i := slices.IndexFunc(h.all, func(held result.HeldBack) bool { return held.Name == pair.HeldBack.Name }); i > 0 {
			h.all = slices.Concat(h.all[i:i+1], h.all[:i], h.all[i+1:])
		}
	}
	h.list = t.ask.Tips.List(func() int { return len(h.shown) }, func() control.RowView { return newHeldRow(h) }, h.toggle)
	filter := control.NewEntry("Filter by address or words")
	filter.OnChanged = h.narrow
	h.narrow("")
	head := control.Column(8,
		control.Paragraph("These links may change something on the site, so they were not opened. Tick those that only show a page."),
		control.Between(nil, filter, control.Middle(control.AtLeast(110, 0, control.Inset(0, 8, h.count)))), control.Rule())
	var d *ask.Dialog
	d = t.ask.Show(&ask.Dialog{
		Title: "Links that were held back", Width: 760, Height: 560, Body: control.Frame(head, control.Rule(), nil, nil, h.list), Focus: filter,
		Answers: []ask.Answer{{Label: "Add the ticked pages", Do: func() error { return t.listAsPages(h, d.Close) }}},
	})
}

// listAsPages asks once more if an address has the sure signs of an action.
func (t *tasks) listAsPages(h *heldList, done func()) error {
	var names, doubtful, actions []string
	for _, held := range h.all {
		if !h.ticked[held.Name] {
			continue
		}
		if names = append(names, held.Name); held.Kind == result.Action {
			actions = append(actions, report.OneLine(held.Name+": "+held.Reason))
		} else {
			doubtful = append(doubtful, held.Name)
		}
	}
	add := func(names []string) func() error {
		return func() error {
			t.model.Document.ListAsPages(names)
			done()
			return nil
		}
	}
	switch {
	case names == nil:
		return errors.New("tick a page, or cancel")
	case actions == nil:
		return add(names)()
	case len(actions) > 4:
		actions = append(actions[:3], fmt.Sprintf("and %d more", len(actions)-3))
	}
	t.ask.Confirm("Open these on production?", strings.Join(actions, "\n")+"\n\nEvery capture will open them on both sides. Whatever they do there will really happen.",
		// Enter gives the last answer.
		ask.Answer{Label: "They only show a page", Do: add(names)}, ask.Answer{Label: "Leave these out", Do: add(doubtful)})
	return ask.ErrStay
}

func (h *heldList) narrow(text string) {
	words := strings.Fields(strings.ToLower(text))
	h.shown = slices.DeleteFunc(slices.Clone(h.all), func(held result.HeldBack) bool {
		about := strings.ToLower(held.Name + " " + held.Words + " " + held.Reason)
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(about, word) })
	})
	h.list.ScrollToOffset(0)
	h.update()
}

func (h *heldList) toggle(i int) {
	if name := h.shown[i].Name; h.ticked[name] {
		delete(h.ticked, name)
	} else {
		h.ticked[name] = true
	}
	h.update()
}

func (h *heldList) update() {
	h.count.SetText(fmt.Sprintf("%d of %d ticked", len(h.ticked), len(h.all)))
	h.list.Refresh()
}

type heldRow struct {
	list            *heldList
	box             *widget.Icon
	name, why, kind *control.Text
}

func newHeldRow(list *heldList) *heldRow {
	return &heldRow{list: list, box: widget.NewIcon(nil), name: control.Line(""), why: control.Line("").Faint(), kind: control.Line("")}
}

func (r *heldRow) Content() fyne.CanvasObject {
	r.kind.Align = fyne.TextAlignTrailing
	return control.Inset(3, 4, control.Between(control.Middle(r.box), control.Inset(0, 6, control.Column(0, r.name, r.why)), control.Middle(control.AtLeast(120, 0, control.Inset(0, 10, r.kind)))))
}

func (r *heldRow) Present(i int) string {
	held := r.list.shown[i]
	if r.box.SetResource(theme.CheckButtonIcon()); r.list.ticked[held.Name] {
		r.box.SetResource(theme.NewPrimaryThemedResource(theme.CheckButtonCheckedIcon()))
	}
	why := ask.Sentence(held.Reason)
	if held.Words != "" && !strings.Contains(why, held.Words) {
		why = "“" + held.Words + "”: " + held.Reason
	}
	r.name.SetText(report.OneLine(held.Name))
	r.why.SetText(report.OneLine(why))
	if held.Kind == result.Action {
		r.kind.In(theme.ColorNameWarning).SetText("An action")
	} else {
		r.kind.In(control.Muted).SetText("May be a page")
	}
	return held.Name
}

// onHeldBack counts what the run left alone, until the tester has taken note.
func (bs *banners) onHeldBack() []banner {
	n := len(bs.review.HeldBack())
	text := "1 link was held back, as it may change something on the site."
	if n > 1 {
		text = fmt.Sprintf("%d links were held back, as they may change something on the site.", n)
	}
	if n == 0 || bs.view.Noted(text) {
		return nil
	}
	return []banner{{text: text, offers: []offer{offering("See which…", bs.do.heldBack), {"OK", func(*control.Button) { bs.view.Note(text) }}}}}
}
