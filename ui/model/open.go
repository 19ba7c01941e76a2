package model

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"pagepair/assets/demo"
	"pagepair/core/handover"
	"pagepair/core/markup"
	"pagepair/core/picture"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/store"
)

// IsOpen reports whether there is a project or a run, as opposed to the start screen.
func (m *Model) IsOpen() bool { return m.Source() != "" || !m.doc.App.Equal(project.App{}) }

// Path is the project's file; it is empty until the project is saved.
func (m *Model) Path() string { return m.doc.Path }

// Source is the project's file, or else the run that was opened by itself.
func (m *Model) Source() string { return cmp.Or(m.doc.Path, m.visiting) }

// Orphan reports whether a run is open without the project that its decisions belong to.
func (m *Model) Orphan() bool { return m.visiting != "" && m.doc.Path == "" }

// Visiting reports whether the run came from elsewhere, such as CI.
func (m *Model) Visiting() bool { return m.visiting != "" }

// Document is the project, for reading.
func (m *Model) Document() *project.Document { return m.doc }

// IsFiles reports whether the project compares stored screenshots.
func (m *Model) IsFiles() bool { return m.doc.App.Files.Production != "" }

// Begin opens a new project with these settings. Capture then fills it.
func (m *Model) Begin(app project.App) {
	doc := project.New()
	doc.App = m.concealed(app)
	m.replace(newWorkspace(doc))
	if !m.IsFiles() {
		m.saved = project.App{} // typed addresses and their captures are worth a question
	}
	m.announce(Everything)
}

// BeginImport opens a new project with the settings of another tool's config, and
// lists those that it could not carry over.
func (m *Model) BeginImport(path string) ([]string, error) {
	doc, left, err := handover.Import(path)
	if err == nil {
		m.Begin(doc.App)
		m.imported = handover.Sources(path)
	}
	return left, err
}

// BeginDemo serves the demo shop and opens a project on it.
func (m *Model) BeginDemo() error {
	shop, err := demo.Serve()
	if err != nil {
		return err
	}
	m.Begin(shop.App())
	m.saved, m.release = shop.App(), append(m.release, func() { _ = shop.Close() })
	m.announce(Project)
	return nil
}

// BeginFiles opens a new project on two pictures or two folders of them.
func (m *Model) BeginFiles(production, staging string) error {
	files := project.Files{Production: absolute(production), Staging: absolute(staging)}
	if _, err := run.MatchFiles("", files); err != nil {
		return err
	}
	m.Begin(project.App{Files: files})
	return nil
}

func absolute(path string) string {
	here, _ := os.Getwd() // without it, a relative path stays as it is
	return project.Resolve(here, strings.Trim(path, " \t\"'"))
}

// Open opens a project with its last run, or a run folder or ZIP. If it fails,
// what is open stays as it is.
func (m *Model) Open(path string) error {
	path = absolute(path)
	if store.IsRun(path) {
		return m.openRun(path)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is neither a project nor a run folder; to compare folders of screenshots, open two of them", path)
	}
	if picture.Supported(path) {
		return fmt.Errorf("%s is one screenshot; open two of them to compare", path)
	}
	if markup.TypeOf(path) == "text/html" {
		return fmt.Errorf("%s is one saved response; open two of them to compare", path)
	}
	w, err := loadProject(path)
	if err != nil {
		return err
	}
	m.replace(w)
	m.watched.result.changed(store.ResultPath(m.output())) // spares reading it twice
	// A last run that is damaged or another project's is simply captured again.
	if last, err := readRun(m.output()); err == nil && last.kinship(m.doc, m.output()) >= store.Likely {
		m.review(last, m.output())
	}
	m.opened()
	return nil
}

func loadProject(path string) (*workspace, error) {
	doc, err := project.Load(path)
	if err != nil {
		return nil, err
	}
	w := newWorkspace(doc)
	w.approvals, err = store.LoadApprovals(store.ApprovalsPath(path))
	return w, err
}

func (m *Model) opened() {
	m.setApprovals(m.approvals)
	m.unstored = false
	m.resume()
	m.announce(Everything)
}

func (m *Model) output() string { return outputOf(m.doc, m.lookup()) }

func outputOf(doc *project.Document, lookup func(string) (string, bool)) string {
	expanded, _ := project.App{OutputPath: doc.App.OutputPath}.Expand(lookup) // a missing name is asked for before a capture
	return project.Resolve(doc.Dir(), expanded.WithDefaults().OutputPath)
}

type storedRun struct {
	folder *store.Folder
	run    *result.Run
	app    project.App
}

func readRun(path string) (storedRun, error) {
	folder, err := store.Open(path)
	if err != nil {
		return storedRun{}, err
	}
	s := storedRun{folder: folder}
	if s.run, err = folder.Result(); err == nil {
		s.app, err = folder.Settings()
	}
	if err != nil {
		err = errors.Join(err, folder.Close())
	}
	return s, err
}

// kinship is store.KinshipOf.
func (s storedRun) kinship(doc *project.Document, found string) store.Kinship {
	kinship, _ := store.KinshipOf(doc, s.run, s.app, found)
	return kinship
}

// review puts a stored run under review. found is as dir in store.KinshipOf.
func (m *Model) review(s storedRun, found string) {
	m.reset(s.folder.Dir(), s.run, s.app)
	if m.doc.Path != "" {
		m.kinship = s.kinship(m.doc, found)
	}
}

// openRun opens a run with its project if that is open, recent or beside it.
func (m *Model) openRun(path string) error {
	stored, err := readRun(path)
	if err != nil {
		return err
	}
	candidates := append([]string{m.doc.Path}, store.ProjectsIn(filepath.Dir(path))...)
	for _, recent := range m.env.Memory.Recent {
		candidates = append(candidates, recent.Path)
	}
	doc := project.New()
	doc.App = stored.app
	w := newWorkspace(doc)
	w.approvals = approvedIn(stored.run)
	for _, candidate := range candidates {
		if owner, err := loadProject(candidate); owner != nil && stored.kinship(owner.doc, "") >= store.Likely {
			if w = owner; err != nil {
				return errors.Join(err, stored.folder.Close())
			}
			break
		}
	}
	m.replace(w)
	m.release = append(m.release, func() { _ = stored.folder.Close() })
	m.review(stored, "")
	if m.doc.Path == "" || m.dir != m.output() {
		m.visiting = path
	}
	m.opened()
	return nil
}

// Attach gives a run that was opened by itself its project, and stores the
// decisions made so far beside that.
func (m *Model) Attach(projectPath string) error {
	doc, err := project.Load(absolute(projectPath))
	if err != nil {
		return err
	}
	kinship, owner := store.KinshipOf(doc, m.run, m.captured, "")
	if kinship == store.Foreign {
		return fmt.Errorf("this run is of %s, not of %s; choose that project", owner, filepath.Base(doc.Path))
	}
	approvals, err := recordBeside(doc.Path, m.unsavedDecisions)
	if err != nil {
		return err
	}
	drawn := m.doc.App.Exclude[min(len(m.saved.Exclude), len(m.doc.App.Exclude)):]
	m.doc, m.saved, m.unsavedDecisions, m.history = doc, doc.App.Clone(), nil, history{}
	m.kinship = kinship
	m.setApprovals(approvals)
	app := doc.App.Clone()
	app.Exclude = append(app.Exclude, drawn...)
	m.setApp(app)
	return nil
}
