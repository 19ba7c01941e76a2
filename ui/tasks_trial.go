package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/source/suggest"
	"pagepair/core/zone"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/model"
)

// mostListed is how many of a trial's open changes its dialog shows.
const mostListed = 12

// tryJob does what CI will do, and then goes on to the export or says what stands in its way.
func (t *tasks) tryJob() {
	m, skipped := t.model, false
	if m.Jobs.Current() != nil {
		t.ask.Confirm("Other work is under way", "The job can be tried when it has ended.", ask.Answer{Label: "Export without a trial", Do: func() error { t.askForJob(); return nil }})
		return
	}
	t.trial.meter.Set(0, 1)
	d := t.ask.Show(&ask.Dialog{
		Title: "Trying the job", Width: 540, Dismissed: m.Jobs.Cancel,
		Body: control.Column(12, control.Paragraph("The saved project is run afresh with your decisions, as CI will run it. Some pages are then looked at again, for what changes by itself."), t.trial.meter, t.trial.doing),
		Answers: []ask.Answer{{Label: "Skip the trial", Do: func() error {
			skipped = true
			m.Jobs.Cancel()
			t.askForJob()
			return nil
		}}},
	})
	m.Runner.Try(func(trial run.Trial) {
		switch d.Close(); {
		case skipped || trial.Run == nil:
		case trial.Green():
			t.askForJob(control.Paragraph("The trial passed, and nothing was seen to change by itself.").Bold().In(theme.ColorNameSuccess))
		default:
			t.showTrial(trial)
		}
	})
}

// trialProgress follows the job under way.
type trialProgress struct {
	meter *control.Meter
	doing *control.Text
}

func newTrialProgress(events *model.Events, jobs *model.Jobs) trialProgress {
	p := trialProgress{control.NewMeter(theme.ColorNamePrimary), control.Line("").Faint()}
	events.Watch(model.Work, func() {
		if job := jobs.Current(); job != nil {
			p.meter.Set(job.Done, job.Total)
			p.doing.SetText(report.OneLine(job.Doing))
		}
	})
	return p
}

func (t *tasks) showTrial(trial run.Trial) {
	var c choices
	title, body := "The job would fail", control.Column(8)
	if trial.Run.Status == result.Same || trial.Run.Status == result.Approved {
		title = "The job passed, but would not stay green"
	}
	if failures := failuresOf(trial.Run); failures != "" {
		if len(t.model.Runner.OnlyByHand()) > 0 {
			failures += "\nCI does not have the sign-in that you made by hand. Use Run › Record a sign-in."
		}
		body.Add(control.Label("Not compared").Bold())
		body.Add((&control.Text{Text: failures, Lines: 8}).In(theme.ColorNameError))
	}
	if len(trial.Changing) > 0 {
		body.Add(control.Label("These change by themselves").Bold())
	}
	for _, s := range trial.Changing {
		body.Add(c.suggested(s, true))
	}
	if len(trial.Open) > 0 {
		body.Add(control.Label("Nobody has accepted " + report.Plural(len(trial.Open), "edit")).Bold())
	}
	for _, open := range trial.Open[:min(len(trial.Open), mostListed)] {
		body.Add(c.open(open))
	}
	if more := len(trial.Open) - mostListed; more > 0 {
		body.Add(control.Line(fmt.Sprintf("and %d more", more)).Faint())
	}
	t.ask.Show(&ask.Dialog{Title: title, Width: 820, Body: body, Answers: t.afterTrial(trial, &c)})
}

// open is the row for a change that was not seen to come by itself.
func (c *choices) open(open suggest.OpenChange) fyne.CanvasObject {
	where := "On " + somePages(open.Pages) + "."
	if open.Change.Rejected {
		where += " It was rejected, so the job fails until it is fixed."
	}
	words := control.Column(0, control.Inset(4, 6, control.Column(2, &control.Text{Text: report.OneLine(open.Change.Edit.Title), Lines: 2}, control.Line(where).Faint())))
	if open.HasZone() {
		words.Add(c.tick(open.Suggestion, "Exclude this part", false))
	}
	if len(open.Pictures) == 0 {
		return words
	}
	return pictured(open.Pictures, words)
}

// afterTrial has the likeliest step last.
func (t *tasks) afterTrial(trial run.Trial, c *choices) []ask.Answer {
	answers := []ask.Answer{{Label: "Export anyway", Do: func() error { t.askForJob(); return nil }}}
	if len(trial.Open) > 0 {
		review := ask.Answer{Label: "Review the changes", Do: func() error { return nil }}
		if slices.ContainsFunc(trial.Open, func(open suggest.OpenChange) bool { return !t.model.Review.Shows(open.Change.Edit.ID) }) {
			review = ask.Answer{Label: "Capture and review", Do: func() error { t.capture(); return nil }}
		}
		answers = append(answers, review)
	}
	exclude := ask.Answer{Label: "Exclude the ticked and try again", Do: func() error {
		chosen, err := c.ticked()
		if err == nil {
			t.model.Adverts.Exclude(chosen, zone.Zone{})
			t.save(t.tryJob)
		}
		return err
	}}
	if len(trial.Changing) > 0 {
		return append(answers, exclude)
	} else if len(c.all) > 0 {
		return slices.Insert(answers, 1, exclude)
	}
	return answers
}

// failuresOf says what a run could not compare.
func failuresOf(r *result.Run) string {
	lines := []string{ask.Sentence(r.Error)}
	for _, pair := range r.Pairs {
		if pair.Status == result.Error {
			lines = append(lines, report.OneLine(pair.Name+": "+pair.Error))
		}
	}
	return strings.TrimSpace(strings.Join(slices.Compact(lines), "\n"))
}
