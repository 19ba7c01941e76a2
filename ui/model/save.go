package model

import (
	"errors"
	"fmt"
	"path/filepath"

	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/store"
)

// Dirty reports whether closing now would lose settings or decisions.
func (m *Model) Dirty() bool { return !m.doc.App.Equal(m.saved) || len(m.unsavedDecisions) > 0 }

// Save writes the project to a file, with the decisions beside it. The run goes
// along to the project's output folder, so that the review can be resumed.
func (m *Model) Save(path string) error {
	path = absolute(path)
	moved, from := path != m.doc.Path, m.doc.Dir()
	if moved && m.doc.Path != "" {
		m.unsavedDecisions = m.decisionsOn()
	}
	if err := m.doc.Save(path); err != nil {
		if m.doc.Path != "" {
			m.unsavedDecisions = nil
		}
		return err
	}
	m.saved, m.captured = m.doc.App.Clone(), rebased(m.captured, from, m.doc.Dir())
	defer m.announce(Everything)
	m.remember()
	approvals, err := recordBeside(path, m.unsavedDecisions)
	if err != nil {
		return err
	}
	m.unsavedDecisions, m.notice = nil, "Saved "+filepath.Base(path)
	m.setApprovals(approvals)
	m.catchUp()
	if err := m.storeRun(); err != nil {
		return fmt.Errorf("the project is saved, but its captures are not: %w", err)
	}
	return nil
}

// storeRun writes the run as it stands now to the project's output folder.
func (m *Model) storeRun() error {
	if m.run == nil || m.doc.Path == "" || m.visiting != "" || m.job != nil || !m.unstored {
		return nil
	}
	out := m.output()
	open := store.Open
	if out != m.dir {
		open = store.Create
	}
	folder, err := open(out)
	if err != nil {
		return err
	}
	if err := folder.Adopt(m.dir, m.run); err != nil {
		return err
	}
	settings := judgedBy(m.captured, m.doc.App)
	if m.Behind() > 0 {
		// No pair was judged with a budget of one, so all are judged again when opened.
		settings = judgedBy(m.captured, project.App{Budget: 1})
	}
	if err := errors.Join(folder.SaveSettings(settings), folder.SaveResult(m.run)); err != nil {
		return err
	}
	m.dir, m.unstored = out, false
	return report.Write(out, m.run)
}

// Report writes the HTML report as the review stands, and gives its path.
func (m *Model) Report() (string, error) {
	dir := m.dir
	if m.visiting != "" { // only read, so the report goes with a copy
		var err error
		if dir, err = m.temporary(); err != nil {
			return "", err
		}
		folder, err := store.Create(dir)
		if err != nil {
			return "", err
		}
		if err := errors.Join(folder.Adopt(m.dir, m.run), folder.SaveSettings(m.doc.App), folder.SaveResult(m.run)); err != nil {
			return "", err
		}
	}
	return filepath.Join(dir, "report.html"), report.Write(dir, m.run)
}
