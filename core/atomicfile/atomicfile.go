// Package atomicfile replaces files so that a crash or a full disk leaves
// either the old content or the new, never a part.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// Write replaces the file at path. It keeps the file's permissions and writes
// through a symbolic link.
func Write(path string, data []byte) error { return failure(path, replace(path, data)) }

// Create writes a file that nothing names yet. It does not wait for the disk,
// which would take longer than all else in a run of many small files.
func Create(path string, data []byte) error {
	return failure(path, place(path, data, 0o644, func(*os.File) error { return nil }))
}

func failure(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w; check that its folder exists, may be written to and has room", path, Cause(err))
}

func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	return place(path, data, mode, (*os.File).Sync)
}

func place(path string, data []byte, mode fs.FileMode, flush func(*os.File) error) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".pagepair-*.tmp")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	// Some network file systems have no permissions to set.
	_ = temp.Chmod(mode)
	if err == nil {
		err = flush(temp)
	}
	if closeErr := temp.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = robustio.Rename(temp.Name(), path) // on Windows it waits out a virus scanner or a reader
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}

// Cause strips the operation and path from a file error, for messages that
// name the file in their own words.
func Cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}
