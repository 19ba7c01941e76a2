package store

import (
	"fmt"
	"os"
	"path"
	"path/filepath"

	"pagepair/core/result"
)

// Adopt copies the captures of a run from another run folder, so that the run
// can be saved in this one.
func (f *Folder) Adopt(from string, run *result.Run) error {
	for _, file := range filesOf(run) {
		if file == "" || exists(filepath.Join(f.dir, filepath.FromSlash(file))) {
			continue
		}
		if path.Dir(file) != capturesDir {
			return fmt.Errorf("the run names %q, which is no capture; run the project again", file)
		}
		data, err := os.ReadFile(filepath.Join(from, filepath.FromSlash(file)))
		if err != nil {
			return fmt.Errorf("a stored capture cannot be read; capture again: %w", err)
		}
		if err := f.captures.write(path.Base(file), data); err != nil {
			return err
		}
	}
	return nil
}
