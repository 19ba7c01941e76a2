package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/model"
	"pagepair/ui/viewer"
)

// blank covers the panes when they have no picture, and says why and what to do.
type blank struct {
	jobs  *model.Jobs
	flow  *model.Flow
	doc   *model.Document
	view  *model.View
	panes *model.Panes
}

func (b blank) build(k kit) fyne.CanvasObject {
	do := k.do
	title, text := control.Paragraph("").Heading(), &control.Text{Lines: 12, Colour: control.Muted}
	title.Align, text.Align = fyne.TextAlignCenter, fyne.TextAlignCenter
	capture := k.button(do.capture, "Capture", nil).With(control.Primary)
	again := k.button(do.recapture, "Try this page again", nil).With(control.Primary)
	first := k.button(do.recapture, "Capture this page", nil).With(control.Primary)
	tick := k.button(do.heldBack, "It is a page…", nil).With(control.Filled)
	settings := k.button(do.settings, "Settings", nil).With(control.Filled)
	message := control.Centred(460, control.Column(10, title, text, control.Row(8, layout.NewSpacer(), settings, capture, again, first, tick, layout.NewSpacer())))
	cover := container.NewStack(control.NewFill(viewer.BackdropColour), message)
	k.events.Watch(model.Everything, func() {
		heading, explanation := b.why()
		if control.Show(cover, heading != ""); heading == "" {
			return
		}
		title.SetText(heading)
		text.SetText(explanation)
		control.Show(capture, b.view.Current() == nil && b.jobs.Current() == nil)
		held := b.view.Current() != nil && b.view.Current().HeldBack != nil
		listed := held && b.doc.App().Lists(b.view.Current().HeldBack.Name)
		sampled := b.view.Current() != nil && b.view.Current().Template != ""
		control.Show(again, b.view.Current() != nil && !held && !sampled && len(b.view.Current().Staging.Gaps) == 0)
		control.Show(first, listed || sampled)
		control.Show(tick, held && !listed && b.view.Current().HeldBack.Kind != result.SignOut)
		control.Show(settings, b.jobs.Current() == nil && !held)
		message.Refresh()
	})
	return cover
}

// why has no title if there is a picture, or will be in a moment.
func (b blank) why() (title, text string) {
	pair := b.view.Current()
	if pair == nil {
		if b.panes.Scene() != nil {
			return "", ""
		} else if b.flow.Recording() {
			return "Recording a flow", "Production follows your steps. Press Compare here, or F8 in the browser, and both sides appear here."
		} else if job := b.jobs.Current(); job != nil {
			return job.Title + "…", "Pages appear here as they finish."
		}
		return "Nothing is captured yet", "Capture takes a screenshot of each page on both sides, and compares them."
	}
	if scene := b.panes.Scene(); scene == nil || scene.Pictures != [2]*viewer.Picture{} || pair.Kind == result.Response && pair.Production.HTML+pair.Staging.HTML != "" {
		return "", ""
	}
	if pair.Status == result.Error {
		return "This page could not be compared", ask.Sentence(pair.Error)
	}
	if pair.Template != "" {
		return "This page is not in the sample", ask.Sentence(pair.Skipped + ".")
	}
	if held := pair.HeldBack; held != nil && b.doc.App().Lists(held.Name) {
		return "This page has not been captured yet", "It was held back, and is now one of the project's pages."
	} else if held != nil {
		return "This link was held back", fmt.Sprintf("%s was not opened, as %s.", report.OneLine(held.Name), report.OneLine(held.Reason))
	}
	if selected, _, ok := b.view.Selected(); ok && selected.Category == result.Unseen {
		return "This was not compared", ask.Sentence(selected.Summary + ".")
	}
	if pair.Kind == result.Files {
		return "This file cannot be shown", "It is no picture that pagepair reads, so it is compared byte for byte."
	}
	return "There is no picture of this page", ask.Sentence(strings.Join(pair.Warnings, "\n"))
}
