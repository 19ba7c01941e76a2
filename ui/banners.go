package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/model"
	"pagepair/ui/viewer"
)

// banner is something that the tester should know about the pair or the run.
type banner struct {
	text   string
	alarm  bool
	offers []offer
	// calm is set for one that only informs.
	calm bool
}

type offer struct {
	label string
	take  func(from *control.Button)
}

func offering(label string, a *action) offer {
	return offer{label, func(*control.Button) {
		if a.can() {
			a.run()
		}
	}}
}

// banners stand under the panes, so that a page never jumps when one appears.
type banners struct {
	kit
	ask         *ask.Host
	blank       blank
	jobs        *model.Jobs
	review      *model.Review
	view        *model.View
	comparisons *model.Comparisons
	filePairs   *model.FilePairs
	partners    *partners
	adverts     *model.Adverts
	tasks       *tasks
}

func (bs *banners) build() fyne.CanvasObject {
	column := control.Column(1)
	var shown []banner
	bs.events.Watch(model.Everything, func() {
		const most = 3
		due := slices.Concat(bs.onState(), bs.onSite(), bs.onAdverts(), bs.onPair(), bs.onRun())
		if due = due[:min(len(due), most)]; slices.EqualFunc(due, shown, func(a, b banner) bool { return a.text == b.text && len(a.offers) == len(b.offers) }) {
			return
		}
		shown = due
		var rows []fyne.CanvasObject
		for _, b := range due {
			rows = append(rows, b.view(bs.tips))
		}
		control.Replace(column, rows...)
	})
	return column
}

func (b banner) view(tips *control.Tips) fyne.CanvasObject {
	colour, buttons := control.Notice, control.Row(4)
	if b.alarm {
		colour = control.Alarm
	} else if b.calm {
		colour = control.Panel
	}
	for _, o := range b.offers {
		button := tips.Button(o.label, nil, "", nil).With(control.Filled)
		button.OnTapped = func() { o.take(button) }
		buttons.Add(button)
	}
	text := control.Inset(4, 0, &control.Text{Text: ask.Sentence(b.text), Lines: 3})
	return container.NewStack(control.NewFill(colour), control.Inset(3, 10, control.Between(nil, text, control.Middle(buttons))))
}

func (bs *banners) onPair() (due []banner) {
	pair := bs.view.Current()
	if title, _ := bs.blank.why(); title != "" || pair == nil || bs.view.Centre() != model.ThePanes {
		return nil
	}
	if pair.Status == result.Error && bs.review.Replayed() {
		due = append(due, banner{text: pair.Error, alarm: true})
	} else if pair.Status == result.Error {
		due = append(due, banner{text: pair.Error, alarm: true, offers: []offer{offering("Try again", bs.do.recapture)}})
	}
	due = slices.Concat(due, bs.partners.banners(), bs.onFit())
	if pair.Sampled {
		due = append(due, banner{text: fmt.Sprintf("Only a sample of pixels was compared. A change of up to %d pixels could have been missed.", pair.MissablePixels)})
	}
	if n := len(pair.Warnings); n == 1 {
		due = append(due, banner{text: pair.Warnings[0]})
	} else if n > 1 {
		due = append(due, banner{text: pair.Warnings[0], offers: []offer{{report.Plural(n-1, "more warning"), func(*control.Button) {
			bs.view.Adjust(func(d *model.Display) { d.Tab, d.Wide = model.DetailsTab, false })
		}}}})
	}
	if i := bs.comparisons.Screen(); slices.Contains([]viewer.Tool{viewer.Pick, viewer.Advert}, bs.view.Display().Tool) && bs.comparisons.Inspection() != nil && i.Production.Elements == nil && i.Staging.Elements == nil {
		due = append(due, banner{text: "A stored screenshot has no elements to point at. Draw a zone instead."})
	}
	return due
}

func (bs *banners) onAdverts() []banner {
	n := len(bs.adverts.Found())
	text := advertsFound(n) + ". Adverts differ every time, and would fail the job in CI."
	if n == 0 || bs.view.Noted(text) {
		return nil
	}
	return []banner{{text: text, offers: []offer{offering(excludeThem(n)+"…", bs.do.adverts), {"Not now", func(*control.Button) { bs.view.Note(text) }}}}}
}

// onSite proposes what would make a migration or a large site easier to review.
func (bs *banners) onSite() (due []banner) {
	propose := func(text, label string, take func()) {
		if !bs.view.Noted(text) {
			due = append(due, banner{text: text, offers: []offer{{label, func(*control.Button) { take() }}, {"Not now", func(*control.Button) { bs.view.Note(text) }}}})
		}
	}
	if found := bs.review.Migrations(); len(found) > 0 {
		var moves []string
		for _, m := range found {
			moves = append(moves, strings.ReplaceAll(fmt.Sprintf("%d pages from %s to %s", m.Pages, m.From, m.To), "**", "…"))
		}
		propose(report.OneLine("Staging has moved "+strings.Join(moves, ", and ")+"."), "Compare them there", func() {
			bs.tasks.model.Document.AddMoves(found)
			bs.tasks.capture()
		})
	}
	if bs.review.LargeCrawl() {
		propose("This site has many pages, and most of them probably share a few templates.", fmt.Sprintf("Compare %d of each", model.UsualSample), func() { bs.tasks.model.Runner.Sample(bs.tasks.capture) })
	}
	return due
}

func (bs *banners) onRun() (due []banner) {
	run := bs.review.Run()
	if run == nil || bs.jobs.Current() != nil {
		return nil
	}
	capture := []offer{offering("Capture", bs.do.capture)}
	if bs.review.Replayed() {
		capture = []offer{offering("Replay…", bs.do.source.replay)}
	}
	switch {
	case run.Error != "":
		due = append(due, banner{text: run.Error, alarm: true, offers: capture})
	case !run.Finished:
		due = append(due, banner{text: "This run did not finish, so pages may be missing.", alarm: !run.Stopped, offers: capture})
	case bs.review.Outdated():
		due = append(due, banner{text: "The settings have changed since this run was made.", offers: capture})
	}
	if bs.review.Orphan() {
		due = append(due, banner{text: "This run is open without its project, so CI will not see your decisions.", offers: []offer{offering("Choose the project…", bs.do.attach)}})
	}
	due = append(due, bs.onHeldBack()...)
	for _, warning := range run.Warnings {
		if !bs.view.Noted(warning) {
			due = append(due, banner{text: warning, offers: []offer{{"OK", func(*control.Button) { bs.view.Note(warning) }}}})
		}
	}
	return due
}
