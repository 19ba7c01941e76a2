package model

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"pagepair/core/atomicfile"
	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/store"
)

// Dirty reports whether closing now would lose settings or decisions.
func (m *Model) Dirty() bool { return !m.doc.App.Equal(m.saved) || len(m.unsavedDecisions) > 0 }

// Inputs are the files that the window works from, which nothing that it writes may replace.
func (m *Model) Inputs() store.Inputs { return m.inputs(m.doc.Path) }

func (m *Model) inputs(projectPath string) store.Inputs {
	inputs := store.InputsOf(projectPath, m.doc.Dir(), m.doc.App, m.lookup()).With(m.imported...).WithRun(m.dir)
	if info, err := os.Stat(m.visiting); err == nil && !info.IsDir() {
		inputs = inputs.With(m.visiting)
	}
	return inputs
}

// Save writes the project to a file, with the decisions beside it. The run goes
// along to the project's output folder, so that the review can be resumed. If the
// file was edited meanwhile in the same settings, the error is a *project.Conflict.
func (m *Model) Save(path string) error {
	path = absolute(path)
	moved, from := path != m.doc.Path, m.doc.Dir()
	if moved {
		if err := m.inputs("").CheckFiles(path, store.ApprovalsPath(path)); err != nil {
			return err
		}
	}
	edited, notice := m.doc.App, "Saved "+filepath.Base(path)
	if moved && m.doc.Path != "" {
		m.unsavedDecisions = m.decisionsOn()
	}
	if err := m.doc.Save(path); err != nil {
		if m.doc.Path != "" {
			m.unsavedDecisions = nil
		}
		return err
	}
	if !moved && !m.doc.App.Equal(edited) {
		m.forgetEdits()
		notice += ", together with the edits that were made to it outside this window"
	}
	if moved && m.run != nil && m.visiting == "" && m.kinship == store.Own {
		m.run.Project = store.OriginOf(m.doc, "", m.output())
	}
	m.saved, m.captured = m.doc.App.Clone(), rebased(m.captured, from, m.doc.Dir())
	defer m.announce(Everything)
	m.remember()
	approvals, err := recordBeside(path, m.unsavedDecisions)
	if err != nil {
		return err
	}
	m.unsavedDecisions, m.notice = nil, notice
	m.setApprovals(approvals)
	m.setApp(m.doc.App)
	if err := unlessReplaced(m.storeRun()); err != nil {
		return fmt.Errorf("the project is saved, but its captures are not: %w", err)
	}
	return nil
}

// storeRun writes the run as it stands now to the project's output folder. If that
// has a newer run, the error is store.ErrReplaced.
func (m *Model) storeRun() error {
	if m.run == nil || m.doc.Path == "" || m.visiting != "" || m.job != nil || !m.unstored {
		return nil
	}
	out := m.output()
	folder, err := m.holdOutput(out)
	if err != nil {
		return err
	}
	defer folder.Close()
	// The reports must not go back behind a decision that the window has yet to notice.
	if approvals, err := store.LoadApprovals(store.ApprovalsPath(m.doc.Path)); err == nil && !approvals.Equal(m.approvals) {
		m.setApprovals(approvals)
	}
	if err := m.fill(folder, judgedBy(m.captured, m.doc.App)); err != nil {
		return err
	}
	m.dir, m.stamp, m.unstored = out, store.StampOf(m.run), false
	m.watched.result.changed(store.ResultPath(out)) // spares reading it back
	return report.Write(out, m.run)
}

func (m *Model) holdOutput(out string) (*store.Folder, error) {
	if atomicfile.Same(out, m.dir) {
		return m.resumeRun()
	}
	if err := m.checkRun(); err != nil {
		return nil, err
	}
	folder, err := store.Create(out, store.InputsOf(m.doc.Path, m.doc.Dir(), m.doc.App, m.lookup()))
	if err == nil && folder.Last() != nil && folder.Last().Started.After(m.run.Started) {
		return nil, errors.Join(fmt.Errorf("in %s, this run %w", out, store.ErrReplaced), folder.Close())
	}
	return folder, err
}

// resumeRun takes the run's own folder for writing.
func (m *Model) resumeRun() (*store.Folder, error) {
	folder, err := store.Open(m.dir)
	if err != nil {
		return nil, err
	}
	return folder, folder.Resume(m.stamp)
}

func (m *Model) fill(folder *store.Folder, settings project.App) error {
	if err := folder.Adopt(m.dir, m.run); err != nil {
		return err
	}
	// Only the run saw which of the typed texts went into password fields.
	var seen project.App
	if source, err := store.Open(m.dir); err == nil {
		seen, _ = source.Settings() // without them none is known to be plain
	}
	settings, _ = settings.ConcealedBut(seen.Types)
	return errors.Join(folder.SaveSettings(settings), folder.SaveResult(m.asStored()))
}

// Report writes the HTML report as the review stands, and gives its path.
func (m *Model) Report() (string, error) {
	hold := m.resumeRun
	if m.visiting != "" { // only read, so the report goes with a copy
		hold = m.copyRun
	}
	folder, err := hold()
	if err != nil {
		return "", err
	}
	defer folder.Close()
	return filepath.Join(folder.Dir(), report.HTMLFile), report.Write(folder.Dir(), m.run)
}

func (m *Model) copyRun() (*store.Folder, error) {
	dir, err := m.temporary()
	if err != nil {
		return nil, err
	}
	folder, err := store.Create(dir, nil)
	if err != nil {
		return nil, err
	}
	if err := m.fill(folder, m.doc.App); err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return folder, nil
}
