package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// A topFile lies at the top of a run folder, which may be a folder of the user's
// own. It is ours only beside a run of ours, and only if it has its mark.
type topFile struct{ name, mark string }

var (
	runFiles = []topFile{
		{resultFile, ""}, {settingsFile, ""}, {previous + resultFile, ""}, {previous + settingsFile, ""},
		{"report.html", "pagepair</"}, {"junit.xml", `name="pagepair"`}, {"summary.md", "# pagepair"},
	}
	// modelFiles are written only by exploring.
	modelFiles = []topFile{{ModelFile, `"transitions":`}, {dotFile, "digraph usage"}}
)

func topFiles(dir string) (paths []string) {
	for _, file := range slices.Concat(runFiles, modelFiles) {
		paths = append(paths, filepath.Join(dir, file.name))
	}
	return paths
}

// hasRun reports whether pagepair has stored a run here. A damaged result beside
// our own settings file is still ours to replace.
func (f *Folder) hasRun() bool {
	if f.last != nil {
		return true
	}
	_, err := f.Settings()
	return exists(f.own(settingsFile)) && (err == nil || f.captures.hadLedger)
}

// wrote reports whether the file exists and is ours.
func (f *Folder) wrote(file topFile) bool {
	path := filepath.Join(f.dir, file.name)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || !f.hasRun() {
		return false
	}
	if file.mark == "" {
		return true
	}
	data, err := os.ReadFile(path)
	return err == nil && (len(data) == 0 || bytes.Contains(data, []byte(file.mark)))
}

// reserve refuses a folder in which one of the files is the user's, and keeps them out of git.
func (f *Folder) reserve(files []topFile) error {
	for _, file := range files {
		if exists(filepath.Join(f.dir, file.name)) && !f.wrote(file) {
			return fmt.Errorf("%s holds a %s that pagepair did not write; move it or choose another output folder", f.dir, file.name)
		}
	}
	var names []string
	for _, file := range slices.Concat(runFiles, modelFiles) {
		if slices.Contains(runFiles, file) || slices.Contains(files, file) || f.wrote(file) {
			names = append(names, file.name)
		}
	}
	return ignoreRun(f.dir, names, f.captures.strangers())
}

// ReserveModel makes sure that an exploration can write its model to the folder.
func (f *Folder) ReserveModel() error { return f.reserve(modelFiles) }

func (f *Folder) removeModel() (err error) {
	for _, file := range modelFiles {
		if f.wrote(file) {
			err = errors.Join(err, os.Remove(filepath.Join(f.dir, file.name)))
		}
	}
	return err
}
