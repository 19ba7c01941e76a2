package model

import (
	"fmt"
	"os"
	"path/filepath"

	"pagepair/core/project"
	"pagepair/core/store"
)

// A fileState is enough of a file's state to tell that it has been written.
type fileState struct{ info os.FileInfo }

// changed reports whether the file is another than at the last call.
func (f *fileState) changed(path string) bool {
	last := f.info
	f.info, _ = os.Stat(path) // nil stands for no file
	if last == nil || f.info == nil {
		return last != f.info
	}
	return !os.SameFile(last, f.info) || last.Size() != f.info.Size() || !last.ModTime().Equal(f.info.ModTime())
}

// watched are the files that an editor, git or another pagepair may write under the window.
type watched struct {
	project, approvals, result fileState
	// told is the run that the tester has heard of as the one in their run's place.
	told store.Stamp
}

// Refresh takes in what others have written to the project and its approvals, and
// keeps unsaved edits on top. It is cheap, and gives each error only once: a
// *project.Conflict, which Resolve settles, or a file that cannot be read now.
func (s *Storage) Refresh() error {
	if s.doc.Path() == "" || s.jobs.Current() != nil {
		return nil
	}
	if s.watched.project.changed(s.doc.Path()) {
		if err := s.Resolve(project.PreferNeither); err != nil {
			return err
		}
	}
	if !s.watched.approvals.changed(store.ApprovalsPath(s.doc.Path())) {
		return nil
	}
	changed, err := s.review.reloadApprovals()
	if changed {
		s.events.setNotice("Decisions were changed outside this window. You now see those too.")
		s.events.announce(Pages | Selection | Work)
	}
	return err
}

// Resolve reads the project's file again. Where it and the window have both changed
// a setting, the preferred value holds.
func (s *Storage) Resolve(prefer project.Preference) error {
	changed, err := s.doc.reload(prefer)
	if changed {
		notice := filepath.Base(s.doc.Path()) + " was edited outside this window. You now have its new settings."
		if s.Dirty() {
			notice += " Your own edits are not saved yet."
		}
		s.events.setNotice(notice)
		s.doc.announce()
	}
	return err
}

// Replaced reports, once for each, that another run has taken the place of the one
// under review, and whether that is a run of this project.
func (s *Storage) Replaced() (replaced, ours bool) {
	if s.review.run == nil || s.doc.Path() == "" || s.review.visiting != "" || s.jobs.Current() != nil || !s.watched.result.changed(store.ResultPath(s.review.dir)) {
		return false, false
	}
	last, err := readRun(s.review.dir)
	stamp := store.StampOf(last.run)
	if err != nil || stamp == s.review.stamp || stamp == s.watched.told {
		return false, false
	}
	s.watched.told = stamp
	return true, last.kinship(s.doc.file, s.review.dir) >= store.Likely
}

// ShowLastRun puts the run that is now in the output folder under review.
func (s *Storage) ShowLastRun() error {
	last, err := readRun(s.review.dir)
	if err != nil {
		return err
	}
	if kinship, owner := store.KinshipOf(s.doc.file, last.run, last.app, s.review.dir); kinship == store.Foreign {
		return fmt.Errorf("the run in %s is now that of %s; capture again", s.review.dir, owner)
	}
	s.remember()
	s.review.load(last, s.review.dir)
	s.opened()
	return nil
}
