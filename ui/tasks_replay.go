package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"pagepair/core/project"
	"pagepair/core/replay"
	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/source/requests"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/settings"
)

// withConsent goes on once the tester has allowed the project's commands, and given
// its ${NAMES} their values.
func (t *tasks) withConsent(then func()) {
	commands := t.model.Runner.Commands()
	if len(commands) == 0 {
		t.withSecrets(then)
		return
	}
	body := control.Column(10, control.Paragraph("This project has oracles of its own. They are programs that run on this computer, with your rights. Allow them only if you trust the project's author."))
	for _, c := range commands {
		line := control.Paragraph(report.OneLine(c.Value))
		body.Add(control.Labelled(c.Name, control.Card(control.Notice, control.Inset(6, 8, line))))
	}
	// Enter gives the last answer, and must not be the consent.
	t.ask.Show(&ask.Dialog{Title: "Run the project's commands?", Width: 600, Body: body, Answers: []ask.Answer{
		{Label: "Allow them", Do: func() error { t.model.Runner.AllowCommands(); t.withSecrets(then); return nil }},
		{Label: "Show the settings", Do: func() error { t.settings(); return nil }},
	}})
}

func (t *tasks) chooseResponses() {
	t.ask.Choose(ask.File{
		Title: "Open a folder of saved responses, or one of them", Extensions: []string{".html", ".htm"}, Folders: ask.AnyFolder,
		Use: func(path string) error { return t.open(path) },
	})
}

func (t *tasks) chooseReplay() {
	t.ask.Choose(ask.File{Title: "Choose a HAR file or an access log", Extensions: []string{".har", ".log", ".gz", ".txt", ".1", ""}, Use: func(path string) error {
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("%s does not exist; check the path", path)
		}
		t.offerReplay(path, "")
		return nil
	}})
}

// offerReplay says what a replay will send, and lets the tester choose which side may be changed.
func (t *tasks) offerReplay(file, news string) {
	m := t.model
	writes := control.NewChoice(t.ask.Tips, "", settings.WritesOptions(), func(project.Writes) {})
	writes.Set(m.Document.App().WithDefaults().Writes)
	body := control.Column(12,
		control.Paragraph(news+"The requests of "+filepath.Base(file)+" go to both sides, and the responses are compared. They take the place of the last run."),
		control.Labelled("Send forms and other requests that may change data to", control.Row(0, writes.Button)),
		control.Paragraph("A form that is sent really places its order or deletes its record. What depends on one that is held back is skipped. The choice stays in the project, and lets every capture follow links such as “Delete” too.").Faint())
	t.ask.Show(&ask.Dialog{Title: "Replay", Width: 560, Body: body, Answers: []ask.Answer{{Label: "Replay", Do: func() error {
		if writes.Value != m.Document.App().WithDefaults().Writes {
			m.Document.Edit("Choose where forms are sent", func(app *project.App) { app.Writes = writes.Value })
		}
		t.replay(file)
		return nil
	}}}})
}

func (t *tasks) replay(file string) {
	t.withConsent(func() {
		t.ask.Fail("The replay cannot start", t.model.Runner.Replay(file, func(names []string) { t.askSecrets(names, func() { t.replay(file) }) }))
	})
}

func (t *tasks) record() {
	side := control.NewChoice(t.ask.Tips, "", []control.Option[result.SideName]{{Value: result.Staging, Label: "Staging"}, {Value: result.Production, Label: "Production"}}, func(result.SideName) {})
	body := control.Column(12,
		control.Paragraph("A browser opens, and the HTTP requests that you cause there are saved for replays, which compare responses and no pictures. The file keeps no password, cookie or token."),
		control.Labelled("Site to use", control.Row(0, side.Button)),
		control.Paragraph("What you do really happens on that site.").Faint())
	t.ask.Show(&ask.Dialog{Title: "Log requests for a replay", Width: 560, Body: body, Answers: []ask.Answer{{Label: "Choose the file…", Do: func() error {
		if path := t.model.Document.Path(); path != "" {
			*t.ask.Folder = filepath.Dir(path)
		}
		t.ask.Choose(ask.File{Title: "Save the requests as", Extensions: []string{".har"}, New: filepath.Base(requests.NewRecording(*t.ask.Folder)), Use: func(path string) error {
			if err := t.model.Storage.Inputs().CheckFiles(path); err != nil {
				return err
			}
			t.withSecrets(func() { t.recordInto(path, side.Value) })
			return nil
		}})
		return nil
	}}}})
}

func (t *tasks) recordInto(file string, side result.SideName) {
	done := make(chan struct{})
	finish := sync.OnceFunc(func() { close(done) })
	d := t.ask.Show(&ask.Dialog{
		Title: "Logging requests on " + string(side), Dismiss: "Discard", Dismissed: t.model.Jobs.Cancel,
		Body:    control.Paragraph("Use the site in the browser that opens. Then close that browser, or come back here."),
		Answers: []ask.Answer{{Label: "I am done", Do: func() error { finish(); return nil }}},
	})
	t.model.Runner.Record(requests.Take{Side: side, Start: project.Page{Path: "/"}, File: file, Done: done}, func(saved *replay.Saved) {
		if d.Close(); saved != nil {
			t.offerReplay(file, "Saved "+report.Plural(saved.Requests, "request")+". ")
		}
	})
}
