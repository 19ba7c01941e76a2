package model

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"pagepair/core/handover"
	"pagepair/core/markup"
	"pagepair/core/picture"
	"pagepair/core/project"
	"pagepair/core/source/files"
	"pagepair/core/store"
)

// Begin opens a new project with these settings. A capture then fills it.
func (m *Model) Begin(app project.App) {
	file := project.New()
	file.App, _ = app.Concealed()
	m.replace(file, nil)
	m.Document.concealed(app) // for the values
	if !m.Document.IsFiles() || m.clippings.inUse() {
		m.Document.setSaved(project.App{}) // typed addresses, their captures and pasted pictures are worth a question
	}
	m.Events.announce(Everything)
}

// BeginImport opens a new project with the settings of another tool's config.
func (m *Model) BeginImport(path string) (handover.Imported, error) {
	imported, err := handover.Import(path)
	if err == nil {
		m.Begin(imported.Doc.App)
		m.Storage.protect(handover.Sources(path))
	}
	return imported, err
}

// BeginFiles opens a new project on two pictures or two folders of them.
func (m *Model) BeginFiles(production, staging string) error {
	return m.beginOn(project.Files{Production: absolute(production), Staging: absolute(staging)})
}

func (m *Model) beginOn(stored project.Files) error {
	if _, err := files.Matches("", stored); err != nil {
		return err
	}
	m.Begin(project.App{Files: stored})
	return nil
}

func absolute(path string) string {
	here, _ := os.Getwd() // without it, a relative path stays as it is
	return project.Resolve(here, strings.Trim(path, " \t\"'"))
}

// Open opens a project with its last run, a run folder or ZIP, or saved responses
// by themselves. If it fails, what is open stays as it is.
func (m *Model) Open(path string) error {
	path = absolute(path)
	if store.IsRun(path) {
		return m.openRun(path)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() || markup.TypeOf(path) == "text/html" {
		return m.beginOn(project.Files{Production: path, Alone: true})
	}
	if picture.Supported(path) {
		return fmt.Errorf("%s is one screenshot; open two of them to compare", path)
	}
	file, err := project.Load(path)
	if err != nil {
		return err
	}
	approvals, err := store.LoadApprovals(store.ApprovalsPath(path))
	if err != nil {
		return err
	}
	m.replace(file, approvals)
	m.Storage.loadLastRun()
	m.Storage.opened()
	return nil
}

// openRun opens a run with its project if that is open, recent or beside it.
func (m *Model) openRun(path string) error {
	stored, err := readRun(path)
	if err != nil {
		return err
	}
	candidates := append([]string{m.Document.Path()}, store.ProjectsIn(filepath.Dir(path))...)
	for _, recent := range m.memory.Recent {
		candidates = append(candidates, recent.Path)
	}
	file, approvals, err := stored.projectAmong(candidates)
	if err != nil {
		return errors.Join(err, stored.folder.Close())
	}
	m.replace(file, approvals)
	m.background.atClose(func() { _ = stored.folder.Close() })
	m.Review.load(stored, "")
	if m.Document.Path() == "" || m.Review.Dir() != m.Document.output() {
		m.Review.visit(path)
	}
	m.Storage.opened()
	return nil
}
