package ui

import (
	"fmt"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pagepair/core/browser"
	"pagepair/core/report"
	"pagepair/core/source/suggest"
	"pagepair/core/zone"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/model"
	"pagepair/ui/viewer"
)

func advertsFound(n int) string { return report.Plural(n, "advert") + " found" }

func (t *tasks) offerAdverts() {
	found := t.model.Adverts.Found()
	t.choose(advertsFound(len(found)), "Each slot is left out with its label, on all pages and at all widths, filled or empty. Untick what is no advert.", excludeThem(len(found)), found)
}

func excludeThem(n int) string {
	if n == 1 {
		return "Exclude it"
	}
	return "Exclude them"
}

// markAdvert excludes the whole slot at a place, in place of a zone if that is not zero. It asks
// first where the click may have missed.
func (t *tasks) markAdvert(at model.Place, replaced zone.Zone) {
	_, likely := t.model.Adverts.Around(at)
	t.model.Adverts.Propose(at, func(s suggest.Suggestion) {
		exclude := func() { t.excludeSuggested([]suggest.Suggestion{s}, replaced) }
		if likely {
			exclude()
			return
		}
		t.confirmExclusion("Is this an advert?", s.Pictures, "Nothing marks it as one. It would be left out on "+somePages(s.Pages)+", and nothing that goes wrong in it would be seen.", 0, exclude)
	})
}

// exclude shows what a zone for the selected change would leave out, and asks. An advert is taken with its whole slot.
func (t *tasks) exclude(scope model.Scope) {
	m := t.model
	if at, ok := m.Adverts.UnderChange(); ok && scope == model.WholeGroup {
		m.Adverts.Propose(at, func(s suggest.Suggestion) {
			t.confirmExclusion("Exclude this advert?", s.Pictures, "Its whole slot is left out on "+somePages(s.Pages)+", filled or empty.", 0, func() {
				t.excludeSuggested([]suggest.Suggestion{s}, zone.Zone{})
			})
		})
		return
	}
	e := m.Zones.Exclusion(scope)
	where := somePages(e.Pages)
	if e.Everywhere {
		where = "all pages, also on new ones"
	}
	t.confirmExclusion("Exclude this part?", e.Pictures, fmt.Sprintf("%s is left out on %s. Nothing that goes wrong in it will be seen.", e.What, where), e.Others, e.Apply)
}

func (t *tasks) confirmExclusion(title string, pictures []image.Image, text string, others int, exclude func()) {
	const width = 680
	body := control.Column(10)
	if len(pictures) > 0 {
		body.Add(cuttings(pictures, fyne.NewSize(width-40, 240)))
	}
	if body.Add(control.Paragraph(text)); others > 0 {
		body.Add(control.Paragraph("This also hides " + report.Plural(others, "other change") + " on this page.").In(theme.ColorNameWarning))
	}
	t.ask.Show(&ask.Dialog{Title: title, Width: width, Body: body, Answers: []ask.Answer{{Label: "Exclude", Do: func() error { exclude(); return nil }}}})
}

func (t *tasks) prepare(step browser.Step) {
	m := t.model
	add := func(capture bool) func() error {
		return func() error {
			m.Document.Prepare(step)
			if m.View.Adjust(func(d *model.Display) { d.Tool = viewer.Pan }); capture {
				t.capture()
			}
			return nil
		}
	}
	t.ask.Confirm(report.OneLine(step.Words())+" on every page?", "This is for a banner's button, such as the one that accepts cookies. It is really clicked, on both sides, wherever it shows.",
		ask.Answer{Label: "From the next capture", Do: add(false)}, ask.Answer{Label: "Capture now", Do: add(true)})
}

// pickElement offers what can be done with the element at a spot, and with those around it.
func (t *tasks) pickElement(spot viewer.Spot, at fyne.Position) {
	const most = 7
	m, targets := t.model, t.model.Zones.Targets(spot)
	place := model.Place{Side: spot.Side, Area: image.Rectangle{spot.At, spot.At}}
	if len(targets) == 0 {
		return
	}
	choices := func(target model.Target) []*fyne.MenuItem {
		paths, _ := m.Zones.HereOnly()
		item := func(label string, do func()) *fyne.MenuItem {
			return fyne.NewMenuItem(label, func() { do(); m.View.Adjust(func(d *model.Display) { d.Tool = viewer.Pan }) })
		}
		return []*fyne.MenuItem{
			item("Exclude on this page", func() { m.Zones.Add("Exclude "+target.Selector, zone.Zone{Selector: target.Selector, Paths: paths}) }),
			item("Exclude on all pages", func() { m.Zones.Add("Exclude "+target.Selector, zone.Zone{Selector: target.Selector}) }),
			item("Hide before every capture", func() { m.Zones.Hide(target.Selector) }),
			item("Copy the selector", func() { t.app.Clipboard().SetContent(target.Selector) }),
		}
	}
	var items []*fyne.MenuItem
	if step, ok := m.Zones.ClickAt(spot); ok && !m.Document.IsFiles() {
		items = append(items, fyne.NewMenuItem(fmt.Sprintf("%.50s wherever it shows…", report.OneLine(step.Words())), func() { t.prepare(step) }), fyne.NewMenuItemSeparator())
	}
	if slot, _ := m.Adverts.Around(place); !slot.Empty() {
		items = append(items, fyne.NewMenuItem("This is an advert", func() { t.markAdvert(place, zone.Zone{}) }), fyne.NewMenuItemSeparator())
	}
	for i, target := range targets {
		if i >= most && !target.Fixed {
			continue
		}
		label := fmt.Sprintf("%.60s   %d × %d", target.Selector, target.Box.Dx(), target.Box.Dy())
		if target.Fixed {
			label += ", floats over the page"
		}
		items = append(items, &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu("", choices(target)...)})
	}
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", items...), t.ask.Canvas, at)
}
