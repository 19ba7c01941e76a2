package store

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"pagepair/core/atomicfile"
)

// What a ZIP may unpack to. archive/zip fails an entry that outgrows its
// declared size, so the declared sizes can be trusted.
const (
	maxZIPBytes = 8 << 30
	maxZIPFiles = 200_000
	// Screenshots are compressed already and JSON shrinks some fiftyfold, so a
	// ZIP that grows more than this, past zipAllowance, is no run folder.
	maxZIPRatio  = 100
	zipAllowance = 64 << 20
)

func openZIP(file string) (*Folder, error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s is neither a run folder nor a whole ZIP of one (%w); download it again", file, atomicfile.Cause(err))
	}
	defer archive.Close()
	root, err := vet(archive.File)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	temp, err := os.MkdirTemp("", "pagepair-run-")
	if err != nil {
		return nil, fmt.Errorf("cannot unpack %s: %w", file, err)
	}
	f := &Folder{dir: filepath.Join(temp, filepath.FromSlash(root)), temp: temp}
	for _, entry := range archive.File {
		if err := unpack(entry, temp); err != nil {
			return nil, errors.Join(fmt.Errorf("cannot unpack %q from %s: %w; download it again, or free some disk space", entry.Name, file, atomicfile.Cause(err)), f.Close())
		}
	}
	return f, nil
}

// entryName also takes the backslashes that Windows PowerShell writes.
func entryName(entry *zip.File) string { return strings.ReplaceAll(entry.Name, `\`, "/") }

// vet checks the limits before anything is written, and returns the folder
// within the archive that holds the run.
func vet(entries []*zip.File) (string, error) {
	if len(entries) > maxZIPFiles {
		return "", fmt.Errorf("it holds more than %d files; unpack it yourself if you trust it", maxZIPFiles)
	}
	var packed, unpacked uint64
	var roots []string
	for _, entry := range entries {
		name := entryName(entry)
		if !filepath.IsLocal(filepath.FromSlash(name)) {
			return "", fmt.Errorf("its entry %q points outside the archive, so it is not a run that pagepair made", entry.Name)
		}
		packed += min(entry.CompressedSize64, maxZIPBytes)
		unpacked += min(entry.UncompressedSize64, maxZIPBytes+1)
		if path.Base(name) == resultFile {
			roots = append(roots, path.Dir(name))
		}
	}
	switch {
	case unpacked > maxZIPBytes:
		return "", fmt.Errorf("it would unpack to more than the limit of %d GB; unpack it yourself if you trust it", maxZIPBytes>>30)
	case unpacked > zipAllowance+packed*maxZIPRatio:
		return "", fmt.Errorf("it would unpack to more than the limit of %d times its size; unpack it yourself if you trust it", maxZIPRatio)
	case len(roots) == 0:
		return "", fmt.Errorf("it holds no %s; choose the artifact that has the run folder", resultFile)
	case len(roots) > 1:
		return "", fmt.Errorf("it holds several runs (%s); unpack it and open one", strings.Join(roots, ", "))
	}
	return roots[0], nil
}

// unpack writes regular files only: a link could lead out of the folder.
func unpack(entry *zip.File, dir string) error {
	if !entry.Mode().IsRegular() || strings.HasSuffix(entryName(entry), "/") {
		return nil
	}
	target := filepath.Join(dir, filepath.FromSlash(entryName(entry)))
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	in, err := entry.Open()
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.Create(target)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}
