package ui

import (
	"errors"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pagepair/core/explore"
	"pagepair/core/project"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/graph"
	"pagepair/ui/model"
	"pagepair/ui/viewer"
)

func (do *actions) defineExplore(m *model.Model, t *tasks) {
	idle := func() bool { return m.Storage.IsOpen() && m.Jobs.Current() == nil }
	do.explore = do.add("Explore menus, dialogs and forms…", stroke{}, func() bool { return idle() && !m.Document.IsFiles() }, t.explore, "")
	do.usage = do.add("Map of the states", char('m'), func() bool { return m.Review.Usage() != nil }, func() { m.View.Adjust(func(d *model.Display) { d.Map = !d.Map }) },
		"Shows the states that exploring found, and how they are connected.")
	do.usage.on = m.View.Mapped
	do.keepTests = do.add("Keep the states as tests", stroke{}, func() bool { return idle() && m.Review.Usage() != nil && len(m.Review.Usage().States) > 0 }, m.Review.SaveTests,
		"Adds pages with steps to the project, so that Capture and CI visit every state again.")
	do.study = do.add("Study the selectors on this pair", stroke{}, m.Study.CanRun, m.Study.Run, "Lets each pixel selector search this pair 1,000 times, and charts how soon it finds a difference.")
}

// explore says what exploring may change before it starts.
func (t *tasks) explore() {
	m := t.model
	choices := []struct {
		writes       project.Writes
		label, means string
	}{
		{project.NoWrites, "Only look", "Forms and scripts cannot send anything that would change a site. What lies behind them is skipped."},
		{project.StagingWrites, "Allow changes on staging", "Forms are really sent on staging, many times and with made-up values, and Delete buttons really delete. Later captures follow its Delete links too. Production is only looked at."},
		{project.BothWrite, "Allow changes on both sites", "Forms are really sent and Delete buttons really delete, on production too, and later captures follow its Delete links. Choose this only if production is a test copy."},
	}
	means, chosen := control.Paragraph(""), m.Document.App().WithDefaults().Writes
	radio := &widget.RadioGroup{Required: true}
	var dialog *ask.Dialog
	radio.OnChanged = func(label string) {
		for _, c := range choices {
			if c.label == label {
				chosen, means.Colour = c.writes, theme.ColorNameWarning
				if c.writes == project.NoWrites {
					means.Colour = control.Muted
				}
				means.SetText(c.means)
			}
		}
		if dialog != nil {
			t.ask.Canvas.Unfocus()
			dialog.Refit()
		}
	}
	for _, c := range choices {
		if radio.Options = append(radio.Options, c.label); c.writes == chosen {
			radio.SetSelected(c.label)
		}
	}
	body := control.Column(10,
		control.Paragraph("pagepair clicks, hovers and fills in forms as a visitor would, and compares each state that it finds. It stays on the site and does not sign out."),
		control.Labelled("What may it change?", radio), means,
		control.Paragraph("Elements never to touch, and your own values for forms, are under Settings › Exploring.").Faint())
	dialog = t.ask.Show(&ask.Dialog{Title: "Explore the application", Width: 540, Body: body, Answers: []ask.Answer{{Label: "Explore", Do: func() error {
		if m.Document.App().Baseline != "" {
			return errors.New("exploring needs two running sites, and this project compares one with a baseline")
		}
		if chosen != m.Document.App().WithDefaults().Writes {
			m.Document.Edit("Choose what may be changed", func(app *project.App) { app.Writes = chosen })
		}
		t.withSecrets(func() { t.ask.Fail("Exploring cannot start", m.Runner.Explore()) })
		return nil
	}}}})
}

// withUsage shows the map of an exploration in place of the stage while that is asked for.
func withUsage(k kit, review *model.Review, view *model.View, thumbs *model.Thumbs, stage fyne.CanvasObject) fyne.CanvasObject {
	picture := graph.New(func(s explore.State) graph.Look {
		pair := review.Pair(s.Pair)
		if pair == nil {
			return graph.Look{Thumbnail: func() image.Image { return nil }}
		}
		standing := standingOf(pair, review.Tally(pair))
		if s.StagingOnly {
			standing.words = "Staging only"
		} else if s.Blocked != "" {
			standing.words = "Needs a write"
		}
		return graph.Look{Thumbnail: func() image.Image { return thumbs.Of(pair) }, Icon: standing.resource(), Status: standing.words, Selected: pair == view.Current()}
	}, view.OpenState)
	summary := control.Line("")
	bar := control.Inset(5, 10, control.Between(nil, control.Middle(summary),
		control.Row(4, k.button(k.do.keepTests, "Keep as tests", nil).With(control.Filled), k.button(k.do.usage, "Map", nil))))
	hint := control.Inset(5, 10, control.Line("Click a state to compare it. Point at one to see where else it leads.").Faint())
	panel := control.Frame(control.Column(0, bar, control.Rule()), hint, nil, nil, container.NewStack(control.NewFill(viewer.BackdropColour), picture.Content))
	k.events.Watch(model.Everything|model.Thumbnails, func() {
		control.Show(stage, !view.Mapped())
		if control.Show(panel, view.Mapped()); view.Mapped() {
			summary.SetText(review.Usage().Summary())
			picture.Show(review.Usage())
		}
	})
	return container.NewStack(stage, panel)
}

// onState says how the selected pair's state is reached.
func (bs *banners) onState() []banner {
	s, ok := bs.view.CurrentState()
	if !ok {
		return nil
	}
	return []banner{{text: "To get here: " + s.Directions(), calm: true, offers: []offer{offering("Map", bs.do.usage)}}}
}
