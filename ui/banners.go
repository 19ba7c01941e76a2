package ui

import (
	"fmt"
	"slices"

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

// newBanners shows them under the panes, so that a page never jumps when one appears.
func newBanners(k kit, s *stage) fyne.CanvasObject {
	column := control.Column(1)
	var shown []banner
	k.model.Watch(model.Everything, func() {
		const most = 3
		banners := slices.Concat(stateBanner(k), pairBanners(k, s.tasks), runBanners(k))
		if banners = banners[:min(len(banners), most)]; slices.EqualFunc(banners, shown, func(a, b banner) bool { return a.text == b.text }) {
			return
		}
		shown = banners
		var rows []fyne.CanvasObject
		for _, b := range banners {
			rows = append(rows, b.view(k.tips))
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

func pairBanners(k kit, t *tasks) (banners []banner) {
	m, pair := k.model, k.model.Current()
	if title, _ := whyBlank(m); title != "" {
		return nil
	}
	if pair.Status == result.Error && m.Replayed() {
		banners = append(banners, banner{text: pair.Error, alarm: true})
	} else if pair.Status == result.Error {
		banners = append(banners, banner{text: pair.Error, alarm: true, offers: []offer{offering("Try again", k.do.recapture)}})
	}
	if len(m.Partners()) > 0 {
		banners = append(banners, banner{text: "Only one side has a file of this name.", offers: []offer{{"Pair it with…", t.choosePartner}}})
	}
	if side, doubled := m.Doubled(); doubled {
		halve := func(label string, all bool) offer {
			return offer{label, func(*control.Button) { t.ask.Fail("The screenshot was not halved", m.Halve(side, all)) }}
		}
		offers := []offer{halve("Halve it", false)}
		if len(m.Run().Pairs) > 1 {
			offers = append(offers, halve("Halve all", true))
		}
		label := [2]string{pair.Production.Label, pair.Staging.Label}[side]
		banners = append(banners, banner{text: label + "'s screenshot is twice as wide, as one from a high-density screen is.", offers: offers})
	}
	if pair.Sampled {
		banners = append(banners, banner{text: fmt.Sprintf("Only a sample of pixels was compared. A change of up to %d pixels could have been missed.", pair.MissablePixels)})
	}
	if n := len(pair.Warnings); n == 1 {
		banners = append(banners, banner{text: pair.Warnings[0]})
	} else if n > 1 {
		banners = append(banners, banner{text: pair.Warnings[0], offers: []offer{{report.Plural(n-1, "more warning"), func(*control.Button) {
			m.Adjust(func(d *model.Display) { d.Tab, d.Wide = model.DetailsTab, false })
		}}}})
	}
	if i := m.Inspection(); m.Display().Tool == viewer.Pick && i != nil && i.Production.Elements == nil && i.Staging.Elements == nil {
		banners = append(banners, banner{text: "A stored screenshot has no elements to point at. Draw a zone instead."})
	}
	return banners
}

func runBanners(k kit) (banners []banner) {
	m, run := k.model, k.model.Run()
	if run == nil || m.Job() != nil {
		return nil
	}
	capture := []offer{offering("Capture", k.do.capture)}
	if m.Replayed() {
		capture = []offer{offering("Replay…", k.do.source.replay)}
	}
	switch {
	case run.Error != "":
		banners = append(banners, banner{text: run.Error, alarm: true, offers: capture})
	case !run.Finished:
		banners = append(banners, banner{text: "This run did not finish, so pages may be missing.", alarm: true, offers: capture})
	case m.Outdated():
		banners = append(banners, banner{text: "The settings have changed since this run was made.", offers: capture})
	}
	if m.Orphan() {
		banners = append(banners, banner{text: "This run is open without its project, so CI will not see your decisions.", offers: []offer{offering("Choose the project…", k.do.attach)}})
	}
	banners = append(banners, heldBanner(k)...)
	for _, warning := range run.Warnings {
		if !m.Noted(warning) {
			banners = append(banners, banner{text: warning, offers: []offer{{"OK", func(*control.Button) { m.Note(warning) }}}})
		}
	}
	return banners
}
