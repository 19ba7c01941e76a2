package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pagepair/core/atomicfile"
	"pagepair/core/project"
)

// Inputs are the files and folders that a command reads. Every output is checked
// against them before it is written, so that none replaces one, under any name.
// Empty paths stand for nothing.
type Inputs []string

// InputsOf lists a project file, its approvals and what its settings name. app's
// relative paths start from dir, and projectPath is empty if there is no file.
func InputsOf(projectPath, dir string, app project.App, lookup func(string) (string, bool)) Inputs {
	var in Inputs
	if projectPath != "" {
		in = Inputs{projectPath, ApprovalsPath(projectPath)}
	}
	for _, path := range app.Inputs() {
		// One by one, since a password that is missing must not leave a path unknown.
		if alone, err := (project.App{Baseline: *path}).Expand(lookup); err == nil {
			in = append(in, project.Resolve(dir, alone.Baseline))
		}
	}
	return in
}

// With returns these inputs and more.
func (in Inputs) With(paths ...string) Inputs { return slices.Concat(in, paths) }

// WithRun adds the files of a run folder, which may hold others beside them.
func (in Inputs) WithRun(dir string) Inputs {
	if dir == "" {
		return in
	}
	return in.With(append(topFiles(dir), filepath.Join(dir, capturesDir))...)
}

// CheckFiles refuses to have a file written that is an input or lies in one.
// A new file in an input's folder replaces nothing, and is let through.
func (in Inputs) CheckFiles(paths ...string) error {
	var read *reach
	for _, path := range paths {
		if path == "" {
			continue
		}
		if i := slices.IndexFunc(in, func(input string) bool { return input != "" && atomicfile.Same(input, path) }); i >= 0 {
			return replaces(path, in[i])
		}
		if info, err := os.Stat(path); err == nil {
			if read == nil {
				read = in.reach()
			}
			if input, found := read.find(info); found {
				return replaces(path, input)
			}
		}
	}
	return nil
}

func replaces(output, input string) error {
	if output == input {
		return fmt.Errorf("%s is an input, and writing would replace it; choose another name", output)
	}
	return fmt.Errorf("writing %s would replace the input %s; choose another name", output, input)
}

// Write writes a file that is no input.
func (in Inputs) Write(path string, data []byte) error {
	if err := in.CheckFiles(path); err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

// CheckFolder refuses an output folder that is an input or lies inside one, where
// the next comparison would take its files for the user's.
func (in Inputs) CheckFolder(dir string) error { return in.reach().outside(dir) }

// CheckRemoval refuses to have a folder deleted that holds an input.
func (in Inputs) CheckRemoval(dir string) error {
	for _, input := range in {
		if input != "" && slices.ContainsFunc(lineage(input), func(above string) bool { return atomicfile.Same(above, dir) }) {
			return replaces(dir, input)
		}
	}
	return nil
}

// checkRunFolder also looks at what a run replaces and deletes in its folder.
func (in Inputs) checkRunFolder(dir string) error {
	read, captures := in.reach(), filepath.Join(dir, capturesDir)
	if err := read.outside(dir); err != nil {
		return err
	}
	if err := read.outside(captures); err != nil {
		return err
	}
	files := topFiles(dir)
	for _, name := range capturesIn(dir) {
		files = append(files, filepath.Join(captures, name))
	}
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			if input, found := read.find(info); found {
				return fmt.Errorf("a run in %s would replace the input %s; choose another output folder", dir, input)
			}
		}
	}
	return nil
}

// lineage lists a path and the folders above it, as they really are.
func lineage(path string) []string {
	paths := []string{atomicfile.Real(path)}
	for last := paths[0]; filepath.Dir(last) != last; last = filepath.Dir(last) {
		paths = append(paths, filepath.Dir(last))
	}
	return paths
}

// reach is all that reading the inputs comes to, through their folders and links.
type reach struct {
	inputs Inputs
	// Comparing two files opens them on Windows, so only those of one size and date are.
	found map[[2]int64][]reached
}

type reached struct {
	path string
	info os.FileInfo
}

func likeness(info os.FileInfo) [2]int64 {
	if info.IsDir() {
		return [2]int64{} // its date changes while another run writes
	}
	return [2]int64{info.Size(), info.ModTime().UnixNano()}
}

func (in Inputs) reach() *reach {
	r := &reach{slices.DeleteFunc(slices.Clone(in), func(path string) bool { return path == "" }), map[[2]int64][]reached{}}
	for _, path := range r.inputs {
		r.add(path)
	}
	return r
}

func (r *reach) add(path string) {
	info, err := os.Stat(path)
	if err != nil {
		return
	}
	if _, seen := r.find(info); seen {
		return
	}
	r.found[likeness(info)] = append(r.found[likeness(info)], reached{path, info})
	if !info.IsDir() {
		return
	}
	entries, _ := os.ReadDir(path) // whoever reads the folder reports it
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") { // hidden files are never compared
			r.add(filepath.Join(path, entry.Name()))
		}
	}
}

func (r *reach) find(info os.FileInfo) (path string, found bool) {
	for _, other := range r.found[likeness(info)] {
		if os.SameFile(info, other.info) {
			return other.path, true
		}
	}
	return "", false
}

func (r *reach) outside(dir string) error {
	for _, above := range slices.Backward(lineage(filepath.Clean(dir))) {
		input, found := "", false
		if info, err := os.Stat(above); err == nil {
			input, found = r.find(info)
		} else if i := slices.IndexFunc(r.inputs, func(input string) bool { return atomicfile.Real(input) == above }); i >= 0 {
			input, found = r.inputs[i], true
		}
		if found {
			return fmt.Errorf("the output folder %s lies in the input %s; choose a folder outside it", dir, input)
		}
	}
	return nil
}
