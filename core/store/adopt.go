package store

import (
	"fmt"
	"os"
	"path/filepath"

	"pagepair/core/atomicfile"
	"pagepair/core/result"
)

// Adopt copies the captures of a run from another run folder, so that the run
// can be saved in this one.
func (f *Folder) Adopt(from string, run *result.Run) error {
	for _, name := range filesOf(run) {
		to := filepath.Join(f.dir, filepath.FromSlash(name))
		if name == "" || exists(to) {
			continue
		}
		data, err := os.ReadFile(filepath.Join(from, filepath.FromSlash(name)))
		if err != nil {
			return fmt.Errorf("a stored capture cannot be read; capture again: %w", err)
		}
		if err := atomicfile.Write(to, data); err != nil {
			return err
		}
	}
	return nil
}
