package ui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"pagepair/core/project"
	"pagepair/core/store"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/model"
	"pagepair/ui/settings"
)

// tasks are the actions that need a dialog. This file has those that open and save.
type tasks struct {
	model   *model.Model
	ask     *ask.Host
	app     fyne.App
	options Options
	quit    func()
	trial   trialProgress
	// leaving is set while the tester is asked about unsaved work.
	leaving bool
}

var (
	projectFiles = []string{".yml", ".yaml"}
	pictureFiles = []string{".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".html", ".htm"}
)

// leave goes on once the tester has said what becomes of unsaved work.
func (t *tasks) leave(then func()) {
	switch {
	case t.leaving:
	case t.model.Flow.Recording():
		t.discardFlow(func() { t.leave(then) })
	case !t.model.Storage.Dirty():
		then()
	default:
		t.leaving = true
		answer := func(label string, do func()) ask.Answer {
			return ask.Answer{Label: label, Do: func() error { t.leaving = false; do(); return nil }}
		}
		t.ask.Show(&ask.Dialog{
			Title: "Save your work?", Body: control.Paragraph("The project has settings, zones or decisions that are not saved."),
			Answers: []ask.Answer{answer("Don't save", then), answer("Save", func() { t.save(then) })}, Dismissed: func() { t.leaving = false },
		})
	}
}

// open takes a project or a run, or two pictures, folders or addresses.
func (t *tasks) open(paths ...string) error {
	m := t.model
	switch {
	case len(paths) == 1:
		if err := m.Open(paths[0]); err != nil {
			return err
		}
		if warnings := m.Document.File().Warnings; len(warnings) > 0 {
			t.ask.Tell("The project opened with warnings", project.Problems(warnings).Error())
		}
		if !m.Document.IsFiles() || m.Review.Visiting() {
			return nil
		}
	case len(paths) != 2:
		return errors.New("open one project or run, or two screenshots or folders")
	case strings.Contains(paths[0], "://") && strings.Contains(paths[1], "://"):
		m.Begin(project.App{URL: paths[0], StagingURL: paths[1]})
	default:
		if err := m.BeginFiles(paths[0], paths[1]); err != nil {
			return err
		}
	}
	t.capture()
	return nil
}

func (t *tasks) openRecent(path string) {
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		t.options.Memory.Forget(path)
	}
	t.ask.Fail("This cannot be opened", t.open(path))
}

func (t *tasks) demo() {
	if !t.ask.Fail("The demo cannot start", t.model.BeginDemo()) {
		t.capture()
	}
}

func (t *tasks) chooseProject() {
	t.ask.Choose(ask.File{
		Title: "Open a project, a run folder or a run's ZIP", Extensions: append([]string{".zip"}, projectFiles...), Folders: store.IsRun,
		Use: func(path string) error { t.ask.Fail("This cannot be opened", t.open(path)); return nil },
	})
}

func (t *tasks) chooseScreenshots(side string, use func(string) error) {
	t.ask.Choose(ask.File{Title: side + ": choose a screenshot, or open a folder of them", Extensions: pictureFiles, Folders: ask.AnyFolder, Use: func(path string) error {
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("%s does not exist; check the path", path)
		}
		return use(path)
	}})
}

func (t *tasks) choosePair() {
	t.chooseScreenshots("Production", func(production string) error {
		t.chooseScreenshots("Staging", func(staging string) error { return t.open(production, staging) })
		return nil
	})
}

func (t *tasks) importConfig() {
	t.ask.Choose(ask.File{Title: "Import backstop.json or Wraith's YAML", Extensions: append([]string{".json"}, projectFiles...), Use: func(path string) error {
		imported, err := t.model.BeginImport(path)
		if err != nil {
			return err
		}
		text := imported.Sides
		if len(imported.NotCarried) > 0 {
			text += "\n\nNot carried over:\n• " + strings.Join(imported.NotCarried, "\n• ")
		}
		t.ask.Tell("Imported", text)
		return nil
	}})
}

// save writes the project, and then goes on if then is not nil.
func (t *tasks) save(then func()) {
	t.ask.Canvas.Unfocus() // a field that is left stores its text
	if t.model.Document.Path() == "" {
		t.saveAs(then)
		return
	}
	err := t.model.Storage.Save(t.model.Document.Path())
	if !t.settle(err, func() { t.save(then) }) && !t.ask.Fail("Saving did not work", err) && then != nil {
		then()
	}
}

func (t *tasks) saveAs(then func()) {
	name := "pagepair.yml"
	if path := t.model.Document.Path(); path != "" {
		name, *t.ask.Folder = filepath.Base(path), filepath.Dir(path)
	}
	t.ask.Choose(ask.File{Title: "Save the project", Extensions: projectFiles, New: name, Use: func(path string) error {
		err := t.model.Storage.Save(path)
		if t.settle(err, func() { t.save(then) }) {
			return nil
		}
		if err == nil && then != nil {
			then()
		}
		return err
	}})
}

func (t *tasks) attach() {
	t.ask.Choose(ask.File{Title: "Choose the project that this run came from", Extensions: projectFiles, Use: t.model.Storage.Attach})
}

func (t *tasks) newProject(app project.App) {
	settings.Edit(t.ask, app, settings.Options{Verb: "Capture", Use: t.begin})
}

// begin opens a new project and captures it.
func (t *tasks) begin(app project.App) {
	t.model.Begin(app)
	t.capture()
}

func (t *tasks) settings() {
	settings.Edit(t.ask, t.model.Document.App(), settings.Options{Verb: "Apply", SignIn: t.signIn, RecordSignIn: t.recordSignIn, Run: t.model.Review.Run(), Use: func(edited project.App) {
		t.model.Document.Edit("Change the settings", func(app *project.App) { *app = edited })
	}})
}

func (t *tasks) about() {
	t.ask.Tell("pagepair "+t.options.Version, "Compares a production and a staging web site, here and in CI, with one engine and no account.\n\n"+
		"The pixel selectors are those of Selay, Zhou, Chen and Kuo, \"Adaptive Random Testing in Detecting Layout Faults of Web Applications\" (2018).")
}
