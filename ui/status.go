package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/model"
	"pagepair/ui/viewer"
)

// status is the line at the bottom: work under way or the latest notice, the
// mouse's place and how far the review has come.
type status struct {
	kit
	jobs        *model.Jobs
	review      *model.Review
	view        *model.View
	comparisons *model.Comparisons
}

func (s status) build(stage *stage) fyne.CanvasObject {
	notice, mouse, verdict := control.Line(""), control.Label("").Faint(), control.Label("")
	working, reviewed := control.NewMeter(theme.ColorNamePrimary), control.NewMeter(theme.ColorNameSuccess)
	job := control.Row(6, s.button(s.do.stop, "Stop", theme.MediaStopIcon()), control.Middle(working))
	stage.hovered = func(spot *viewer.Spot) {
		if spot == nil {
			mouse.SetText("")
		} else {
			mouse.SetText(fmt.Sprintf("x %d  y %d", spot.At.X, spot.At.Y))
		}
	}
	line := control.Between(job, control.Inset(0, 4, notice), control.Row(8, control.AtLeast(84, 0, mouse), control.Middle(reviewed), verdict))
	s.events.Watch(model.Everything, func() {
		control.Show(job, s.jobs.Current() != nil)
		if j := s.jobs.Current(); j != nil {
			working.Set(j.Done, j.Total)
		}
		t := s.review.Progress()
		control.Show(reviewed, t.Total() > 0)
		reviewed.Set(t.Total()-t.Open, t.Total())
		notice.SetText(report.OneLine(s.notice()))
		verdict.SetText(s.progress())
		line.Refresh()
	})
	return container.NewStack(control.AtLeast(0, 30, container.NewStack()), control.Inset(0, 8, line))
}

func (s status) notice() string {
	switch j := s.jobs.Current(); {
	case j != nil && j.Stopping:
		return "Stopping…"
	case j != nil && j.Total > 0:
		return fmt.Sprintf("%s: %d of %d   %s", j.Title, j.Done, j.Total, j.Doing)
	case j != nil:
		return j.Title + "…   " + strings.TrimPrefix(j.Doing, j.Title)
	case s.review.Behind() > 1:
		return "Comparing " + report.Plural(s.review.Behind(), "page") + " again…"
	case s.comparisons.Comparing():
		return "Comparing…"
	case s.view.Display().Tool == viewer.Draw:
		return "Drag a rectangle over what may differ, on either side. Esc ends drawing."
	case s.view.Display().Tool == viewer.Advert && s.events.Notice() == "":
		return "Click each advert, or drag a rough rectangle around it. Esc ends pointing."
	case s.view.Display().Tool == viewer.Pick:
		return "Click an element to exclude or hide it, or a cookie banner's button to have it pressed. Esc ends pointing."
	}
	return s.events.Notice()
}

// progress says how far the review has come, and what CI would make of it.
func (s status) progress() string {
	run, t := s.review.Run(), s.review.Progress()
	if run == nil {
		return ""
	}
	var parts []string
	if t.Total() > 0 {
		parts = append(parts, fmt.Sprintf("%d of %s reviewed", t.Total()-t.Open, report.Plural(t.Total(), "finding")))
	}
	if n := run.Count().Error; n > 0 {
		parts = append(parts, report.Plural(n, "page")+" not compared")
	}
	if n := run.Count().Skipped; n > 0 {
		parts = append(parts, fmt.Sprint(n, " skipped"))
	}
	ignored := result.IgnoredIn(run.Pairs...).Edits
	if ignored > 0 {
		parts = append(parts, report.Plural(ignored, "content edit")+" ignored")
	}
	switch {
	case s.jobs.Current() != nil || s.review.Behind() > 0 || t.Open > 0:
	case run.Status == result.Same && ignored == 0:
		parts = append(parts, "no differences: this run passes")
	case run.Status == result.Same || run.Status == result.Approved:
		parts = append(parts, "this run passes")
	default:
		parts = append(parts, "this run fails")
	}
	return ask.Sentence(strings.Join(parts, ", "))
}
