package model

import (
	"maps"

	"pagepair/core/project"
)

// Document is the project's settings, as edited and as saved.
type Document struct {
	events  *Events
	history *History
	// changed is sent when the settings have been replaced.
	changed signal

	file  *project.Document
	saved project.App
	// secrets are values of ${NAMES} that the tester typed. They stay in memory.
	secrets map[string]string
	// earlier holds those of projects that were closed, by their sites. Another project may use the same names.
	earlier map[string]map[string]string
}

func newDocument(events *Events, history *History) *Document {
	d := &Document{events: events, history: history, file: project.New(), earlier: map[string]map[string]string{}}
	d.open(project.New())
	return d
}

func (d *Document) open(file *project.Document) {
	if d.sites() != "" {
		d.earlier[d.sites()] = d.secrets
	}
	d.file, d.saved, d.secrets = file, file.App.Clone(), map[string]string{}
	maps.Copy(d.secrets, d.earlier[d.sites()])
}

// File is the project, for reading.
func (d *Document) File() *project.Document { return d.file }

// Path is the project's file; it is empty until the project is saved.
func (d *Document) Path() string { return d.file.Path }

func (d *Document) dir() string { return d.file.Dir() }

// App is the project's settings. Change them through Edit only.
func (d *Document) App() project.App { return d.file.App }

// IsFiles reports whether the project compares stored screenshots.
func (d *Document) IsFiles() bool { return d.file.App.Files.Production != "" }

// output is the folder for the project's runs.
func (d *Document) output() string {
	expanded, _ := project.App{OutputPath: d.file.App.OutputPath}.Expand(d.lookup()) // a missing name is asked for before a capture
	return project.Resolve(d.dir(), expanded.WithDefaults().OutputPath)
}

// Edit changes the settings in one step that can be undone, and brings the
// verdicts up to date. A secret that is typed out becomes a ${NAME}, whose value
// stays in memory.
func (d *Document) Edit(label string, change func(*project.App)) {
	before, after := d.file.App, d.file.App.Clone()
	if change(&after); after.Equal(before) {
		return
	}
	set := func(app project.App) func() error {
		dir := d.dir()
		return func() error {
			d.setApp(rebased(app, dir, d.dir()))
			return nil
		}
	}
	_, _ = d.history.perform(step{label: label, redo: set(d.concealed(after)), undo: set(before), edit: true}) // neither can fail
}

// rebased keeps an undo step's files the same after Save As to another folder.
func rebased(app project.App, from, to string) project.App {
	if from != to {
		app = app.Clone()
		for _, path := range app.Inputs() {
			*path = project.Resolve(from, *path)
		}
	}
	return app
}

func (d *Document) setApp(app project.App) {
	d.file.App = app
	d.announce()
}

// announce has the other parts, and then the panels, follow the settings.
func (d *Document) announce() {
	d.changed.send()
	d.events.announce(Everything)
}

// unsaved reports whether closing now would lose settings.
func (d *Document) unsaved() bool { return !d.file.App.Equal(d.saved) }

// setSaved says which settings are not worth a question before closing.
func (d *Document) setSaved(app project.App) { d.saved = app }

// save writes the settings, and reports whether it took in edits that were made to
// the file meanwhile. The caller announces them.
func (d *Document) save(path string) (merged bool, err error) {
	edited, inPlace := d.file.App, path == d.file.Path
	if err := d.file.Save(path); err != nil {
		return false, err
	}
	if merged = inPlace && !d.file.App.Equal(edited); merged {
		d.history.forgetEdits()
	}
	d.saved = d.file.App.Clone()
	return merged, nil
}

// reload takes in edits that were made to the file. The caller announces them.
func (d *Document) reload(prefer project.Preference) (changed bool, err error) {
	if changed, err = d.file.Reload(prefer); changed {
		d.history.forgetEdits()
		d.saved = d.file.Saved()
	}
	return changed, err
}

// adopt goes over to another project, and takes along the zones that are not saved.
func (d *Document) adopt(file *project.Document) {
	drawn := d.file.App.Exclude[min(len(d.saved.Exclude), len(d.file.App.Exclude)):]
	d.open(file)
	d.history.reset()
	app := file.App.Clone()
	app.Exclude = append(app.Exclude, drawn...)
	d.setApp(app)
}
