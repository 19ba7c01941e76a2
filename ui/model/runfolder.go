package model

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/store"
)

// asStored is the run for a folder whose settings are the project's as they are now.
func (r *Review) asStored() *result.Run {
	stored := *r.run
	if r.Behind() > 0 {
		stored.Behind = slices.Sorted(maps.Keys(r.behind))
	}
	return &stored
}

// checkRun gives store.ErrReplaced if the run's folder has got another run.
func (r *Review) checkRun() error {
	if last, err := readRun(r.dir); r.visiting == "" && err == nil && store.StampOf(last.run) != r.stamp {
		return fmt.Errorf("this run %w; open the project again, or capture all pages", store.ErrReplaced)
	}
	return nil
}

// setStamp notes which run this window has written to the run's folder.
func (r *Review) setStamp(stamp store.Stamp) { r.stamp = stamp }

// storedIn notes that a folder now has the run as it stands.
func (r *Review) storedIn(dir string) { r.dir, r.stamp, r.unstored = dir, store.StampOf(r.run), false }

// opened applies the decisions to a run that has just been read, which is no reason
// to write it again.
func (r *Review) opened() {
	r.setApprovals(r.approvals)
	r.unstored = false
}

// projectMoved keeps the run the project's after it was saved under a new name. from
// is the folder that the project was in.
func (r *Review) projectMoved(from string) {
	if r.run != nil && r.visiting == "" && r.kinship == store.Own {
		r.run.Project = store.OriginOf(r.doc.file, "", r.doc.output())
	}
	r.captured = rebased(r.captured, from, r.doc.dir())
}

// attach stores the decisions made so far beside a project, unless the run is another's.
func (r *Review) attach(file *project.Document) error {
	kinship, owner := store.KinshipOf(file, r.run, r.captured, "")
	if kinship == store.Foreign {
		return fmt.Errorf("this run is of %s, not of %s; choose that project", owner, filepath.Base(file.Path))
	}
	if err := r.saveDecisions(file.Path); err != nil {
		return err
	}
	r.kinship = kinship
	return nil
}
