package model

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"pagepair/core/project"
	"pagepair/core/store"
)

// A glance is enough of a file's state to tell that it has been written.
type glance struct{ info os.FileInfo }

// changed reports whether the file is another than at the last call.
func (g *glance) changed(path string) bool {
	last := g.info
	g.info, _ = os.Stat(path) // nil stands for no file
	if last == nil || g.info == nil {
		return last != g.info
	}
	return !os.SameFile(last, g.info) || last.Size() != g.info.Size() || !last.ModTime().Equal(g.info.ModTime())
}

// watched are the files that an editor, git or another pagepair may write under the window.
type watched struct {
	project, approvals, result glance
	// told is the run that the tester has heard of as the one in their run's place.
	told store.Stamp
}

// Refresh takes in what others have written to the project and its approvals, and
// keeps unsaved edits on top. It is cheap, and gives each error only once: a
// *project.Conflict, which Resolve settles, or a file that cannot be read now.
func (m *Model) Refresh() error {
	if m.doc.Path == "" || m.job != nil {
		return nil
	}
	if m.watched.project.changed(m.doc.Path) {
		if err := m.Resolve(project.PreferNeither); err != nil {
			return err
		}
	}
	path := store.ApprovalsPath(m.doc.Path)
	if !m.watched.approvals.changed(path) {
		return nil
	}
	approvals, err := store.LoadApprovals(path)
	if err == nil && !approvals.Equal(m.approvals) {
		m.setApprovals(approvals)
		m.notice = "Decisions were changed outside this window. You now see those too."
		m.announce(Pages | Selection | Work)
	}
	return err
}

// Resolve reads the project's file again. Where it and the window have both changed
// a setting, the preferred value holds.
func (m *Model) Resolve(prefer project.Preference) error {
	changed, err := m.doc.Reload(prefer)
	if changed {
		m.forgetEdits()
		m.saved = m.doc.Saved()
		m.notice = filepath.Base(m.doc.Path) + " was edited outside this window. You now have its new settings."
		if m.Dirty() {
			m.notice += " Your own edits are not saved yet."
		}
		m.setApp(m.doc.App)
	}
	return err
}

// forgetEdits drops the undo steps that hold whole settings from before an edit of
// the file, since going back to one would take that edit back too.
func (m *Model) forgetEdits() {
	isEdit := func(s step) bool { return s.edit }
	m.history = history{slices.DeleteFunc(m.history.past, isEdit), slices.DeleteFunc(m.history.future, isEdit)}
}

// Replaced reports, once for each, that another run has taken the place of the one
// under review, and whether that is a run of this project.
func (m *Model) Replaced() (replaced, ours bool) {
	if m.run == nil || m.doc.Path == "" || m.visiting != "" || m.job != nil || !m.watched.result.changed(store.ResultPath(m.dir)) {
		return false, false
	}
	last, err := readRun(m.dir)
	stamp := store.StampOf(last.run)
	if err != nil || stamp == m.stamp || stamp == m.watched.told {
		return false, false
	}
	m.watched.told = stamp
	return true, last.kinship(m.doc, m.dir) >= store.Likely
}

// ShowLastRun puts the run that is now in the output folder under review.
func (m *Model) ShowLastRun() error {
	last, err := readRun(m.dir)
	if err != nil {
		return err
	}
	if kinship, owner := store.KinshipOf(m.doc, last.run, last.app, m.dir); kinship == store.Foreign {
		return fmt.Errorf("the run in %s is now that of %s; capture again", m.dir, owner)
	}
	m.remember()
	m.key, m.sheets = "", nil
	m.review(last, m.dir)
	m.opened()
	return nil
}

// checkRun gives store.ErrReplaced if the run's folder has got another run.
func (m *Model) checkRun() error {
	if last, err := readRun(m.dir); m.visiting == "" && err == nil && store.StampOf(last.run) != m.stamp {
		return fmt.Errorf("this run %w; open the project again, or capture all pages", store.ErrReplaced)
	}
	return nil
}

// unlessReplaced is for storing a run on the side: a newer one is simply left alone.
func unlessReplaced(err error) error {
	if errors.Is(err, store.ErrReplaced) {
		return nil
	}
	return err
}
