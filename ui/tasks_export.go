package ui

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"pagepair/core/handover"
	"pagepair/ui/ask"
	"pagepair/ui/control"
)

func (t *tasks) exportCI() {
	m := t.model
	if m.Document.Path() == "" || m.Storage.Dirty() {
		t.ask.Confirm("Save the project first", "CI runs the saved project. Keep it in your site's repository.", ask.Answer{Label: "Save", Do: func() error {
			t.save(t.exportCI)
			return nil
		}})
		return
	}
	try := func() error { t.withConsent(t.tryJob); return nil }
	if sides := m.Runner.OnlyByHand(); len(sides) > 0 {
		t.ask.Confirm("CI could not sign in", "You signed in to "+strings.Join(sides, " and ")+" by hand, and that stays in this window. CI would see the pages as a guest.\n\n"+
			"Record the sign-in, and CI repeats it with a password that you set there. With single sign-on or a second factor, use a test account that needs neither, or give CI a token or cookie under Settings › Access.",
			ask.Answer{Label: "Export anyway", Do: try}, ask.Answer{Label: "Record the sign-in…", Do: func() error { t.recordSignIn(); return nil }})
		return
	}
	_ = try() // it reports by itself
}

// askForJob writes the job. lead says how its trial went.
func (t *tasks) askForJob(lead ...fyne.CanvasObject) {
	m := t.model
	system := control.NewChoice(t.ask.Tips, "", []control.Option[string]{{Value: "github", Label: "GitHub Actions"}, {Value: "gitlab", Label: "GitLab CI"}}, func(string) {})
	shards, binary := control.NewEntry("1"), control.NewEntry("Leave empty to put a copy in the repository")
	t.ask.Show(&ask.Dialog{Title: "Export for CI", Width: 540, Body: control.Column(12, append(lead,
		control.Paragraph("Writes a job that runs this project on every change, fails on anything that you have not accepted, and publishes the report."),
		control.Labelled("CI system", control.Row(0, system.Button)),
		control.Labelled("Jobs that share the pages", shards),
		control.Labelled("Path or address of pagepair's Linux command-line build", binary),
	)...), Answers: []ask.Answer{{Label: "Export", Do: func() error {
		n, err := strconv.Atoi("0" + strings.TrimSpace(shards.Text))
		if err != nil {
			return fmt.Errorf("the number of jobs must be a whole number, not %q", shards.Text)
		}
		done, err := handover.Export(m.Document.File(), handover.ExportOptions{CI: system.Value, Shards: n, Binary: strings.TrimSpace(binary.Text), AllowCommands: m.Runner.Commands() == nil})
		if sides := m.Runner.OnlyByHand(); len(sides) > 0 {
			done.Notes = append(done.Notes, "The job does not sign in to "+strings.Join(sides, " or ")+". Record a sign-in, and export again.")
		}
		if err == nil {
			t.exported(done)
		}
		return err
	}}}})
}

func (t *tasks) exported(done handover.Exported) {
	body := control.Column(12)
	for _, part := range []struct {
		title string
		lines []string
	}{{"Commit these files", done.Files}, {"Set these secrets in the CI system", done.Secrets}, {"Notes", done.Notes}} {
		if len(part.lines) > 0 {
			lines := control.Column(4)
			for _, line := range part.lines {
				lines.Add(control.Between(control.Column(0, control.Label("•")), control.Paragraph(line), nil))
			}
			body.Add(control.Labelled(part.title, lines))
		}
	}
	t.ask.Show(&ask.Dialog{Title: "Exported for CI", Width: 600, Body: body})
}
