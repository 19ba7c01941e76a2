package filelock_test

import (
	"context"
	"errors"
	"path/filepath"
	"testing"

	"pagepair/core/filelock"
)

// A folder that does not exist cannot be locked itself, as none can on Windows.
func TestAFolderHasOneHolderWithOrWithoutAStandIn(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	noPatience, cancel := context.WithCancel(t.Context())
	cancel()
	for _, dir := range []string{t.TempDir(), filepath.Join(t.TempDir(), "missing")} {
		for range 2 {
			first, err := filelock.Folder(noPatience, dir)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := filelock.Folder(noPatience, dir+"/."); !errors.Is(err, filelock.ErrBusy) {
				t.Errorf("%s: the second writer got %v", dir, err)
			}
			first.Release()
		}
	}
}
