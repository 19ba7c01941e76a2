package run

import (
	"errors"

	"pagepair/core/result"
	"pagepair/core/store"
)

// createFolder takes o.Out for a new run, or refuses it before any work is done.
func createFolder(o Options) (*store.Folder, error) {
	folder, err := store.Create(o.Out, o.Inputs())
	if err != nil || !o.Explore {
		return folder, err
	}
	if err := folder.ReserveModel(); err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return folder, nil
}

// saveRun ends a run in its folder.
func saveRun(folder *store.Folder, run *result.Run, o Options) error {
	err := errors.Join(folder.SaveSettings(o.App), folder.SaveResult(run))
	if err == nil && o.Report != nil {
		err = o.Report(folder.Dir(), run)
	}
	return err
}
