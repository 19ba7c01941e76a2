// Package filelock lets one writer at a time change a file or folder, whichever
// process it is in. The lock is the system's, so it ends with a process that is
// killed, and it leaves no file in the user's folders.
package filelock

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"pagepair/core/atomicfile"
)

// ErrBusy is the end of the sentence "PATH is being written by …".
var ErrBusy = errors.New("is being written by another pagepair")

const (
	// Saving one file takes milliseconds, so a writer that takes this long hangs.
	filePatience = 10 * time.Second
	retryEvery   = 5 * time.Millisecond
)

// Lock is held until Release.
type Lock struct{ held *flock.Flock }

// Release may be called more than once, and on nil.
func (l *Lock) Release() {
	if l != nil {
		_ = l.held.Unlock() // the end of the process releases it too
	}
}

// File waits for its turn to read, change and replace a file. It locks the folder
// around it, since the file may not exist and each save puts another in its place.
func File(path string) (*Lock, error) {
	ctx, cancel := context.WithTimeout(context.Background(), filePatience)
	defer cancel()
	lock, err := Folder(ctx, filepath.Dir(atomicfile.Real(path)))
	if errors.Is(err, ErrBusy) {
		err = fmt.Errorf("%s %w; try again when that has ended", path, err)
	}
	return lock, err
}

// Folder waits for a folder's lock, and gives ErrBusy if ctx ends first. It tries
// once even if ctx has ended.
func Folder(ctx context.Context, dir string) (*Lock, error) {
	// A lock on the folder itself is seen by other accounts and containers too.
	// Windows has none, and some network file systems refuse it.
	if runtime.GOOS != "windows" {
		if lock, err := await(ctx, flock.New(dir, flock.SetFlag(os.O_RDONLY))); err == nil || errors.Is(err, ErrBusy) {
			return lock, err
		}
	}
	file, err := standIn(dir)
	var lock *Lock
	if err == nil {
		lock, err = await(ctx, flock.New(file))
	}
	if err != nil && !errors.Is(err, ErrBusy) {
		err = fmt.Errorf("cannot lock %s: %w; check that your account's cache folder may be written to", dir, err)
	}
	return lock, err
}

// standIn names an empty file in the account's cache that is locked in a folder's place.
func standIn(dir string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	locks := filepath.Join(cache, "pagepair", "locks")
	sum := sha256.Sum256([]byte(strings.ToLower(atomicfile.Real(dir))))
	return filepath.Join(locks, fmt.Sprintf("%x", sum[:10])), os.MkdirAll(locks, 0o700)
}

func await(ctx context.Context, f *flock.Flock) (*Lock, error) {
	locked, err := f.TryLock()
	if !locked && err == nil {
		if locked, err = f.TryLockContext(ctx, retryEvery); !locked && ctx.Err() != nil {
			err = ErrBusy
		}
	}
	if err != nil {
		return nil, err
	}
	return &Lock{f}, nil
}
