package handover

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"pagepair/core/atomicfile"
	"pagepair/core/project"
	"pagepair/core/store"
)

const copyMarker = "# A portable copy for CI, written by pagepair export. Edit the original and export again.\n"

// inputName is the folder for a copy of one of App.Inputs. Pasted pictures and then uploads come last.
func inputName(app *project.App, i int) string {
	names := []string{"production", "staging", "baseline", "production-ca", "staging-ca"}
	if i < len(names) {
		return names[i]
	} else if n := slices.Index(app.Uploads(), app.Inputs()[i]); n >= 0 {
		return fmt.Sprint("upload-", n+1)
	}
	return fmt.Sprint("pasted-", i-len(names)+1)
}

// within is a file's slash path from the repository's top, if it lies in there.
func (e *exporter) within(file string) (string, bool) {
	abs, err := filepath.Abs(file)
	if err != nil {
		return "", false
	}
	rel, err := filepath.Rel(e.root, abs)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

// addProject returns the project and approvals files that the job uses. Those are
// the originals if they work in any checkout, so that later edits need no export.
func (e *exporter) addProject(doc *project.Document) (projectFile, approvalsFile string, err error) {
	projectFile, inside := e.within(doc.Path)
	if !inside {
		projectFile = filepath.Base(doc.Path)
	}
	approvalsFile = store.ApprovalsPath(projectFile)
	portable := *doc
	var secrets []project.Concealment
	portable.App, secrets = doc.App.Concealed()
	if err := e.addInputs(&portable.App, doc.Dir(), projectFile); err != nil {
		return "", "", err
	}
	if len(secrets) > 0 {
		e.Notes = append(e.Notes, fmt.Sprintf("%s has secrets written in it. Do not commit it; the job uses a copy without them.", doc.Path))
	}
	if inside && portable.App.Equal(doc.App) {
		e.Files = append(e.Files, projectFile)
	} else {
		if inside {
			projectFile = strings.TrimSuffix(approvalsFile, ".approvals") + ".ci.yml"
		}
		portable.App.OutputPath = ""
		if err := e.addCopy(&portable, projectFile, secrets); err != nil {
			return "", "", err
		}
		e.Notes = append(e.Notes, fmt.Sprintf("The job runs %s, a copy. Export again after you change the original.", projectFile))
	}
	e.Secrets = portable.App.Names()
	return projectFile, approvalsFile, e.addApprovals(store.ApprovalsPath(doc.Path), approvalsFile, inside)
}

func (e *exporter) addCopy(doc *project.Document, file string, secrets []project.Concealment) error {
	if !e.mayWrite(file, copyMarker) {
		return fmt.Errorf("%s is there already and is not a copy from an earlier export; move it, or export that project instead", e.full(file))
	}
	text, err := doc.Bytes()
	if err != nil {
		return err
	}
	// A comment or an anchor may repeat a secret, and then the copy does without them.
	for _, secret := range secrets {
		if strings.Contains(string(text), secret.Value) {
			bare := project.New()
			bare.App = doc.App
			if text, err = bare.Bytes(); err != nil {
				return err
			}
		}
	}
	return e.write(file, append([]byte(copyMarker), text...))
}

func (e *exporter) addApprovals(original, file string, inside bool) error {
	if _, err := os.Stat(original); err != nil {
		e.Notes = append(e.Notes, fmt.Sprintf("No change is accepted yet. Decisions go into %s; commit it when it appears.", file))
		return nil
	}
	approvals, err := store.LoadApprovals(original)
	if err != nil {
		return err
	}
	if e.Files = append(e.Files, file); !inside {
		// Decisions may have been made on the copy as well.
		joined, err := store.UpdateApprovals(e.full(file), func(copied *store.Approvals) *store.Approvals { return copied.Join(approvals) })
		if err != nil {
			return err
		}
		if !joined.Equal(approvals) {
			e.Notes = append(e.Notes, fmt.Sprintf("%s keeps decisions that %s does not have. To drop them, delete it and export again.", file, original))
		}
	}
	return nil
}

// addInputs makes the paths of screenshots, baseline and certificates relative to
// projectFile, copying in those that lie outside the repository.
func (e *exporter) addInputs(app *project.App, dir, projectFile string) error {
	for i, input := range app.Inputs() {
		if *input == "" || strings.Contains(*input, "${") {
			continue
		}
		source := project.Resolve(dir, *input)
		target, inside := e.within(source)
		if !inside {
			name := strings.TrimSuffix(projectFile, path.Ext(projectFile))
			// A single picture keeps its name, which is in the pair's key.
			folder := path.Join(path.Dir(program), name, inputName(app, i))
			target = path.Join(folder, filepath.Base(source))
			if err := e.inputs.CheckRemoval(e.full(folder)); err != nil {
				return err
			}
			if err := copyTree(source, e.full(target)); err != nil {
				return fmt.Errorf("cannot copy %s into the repository: %w; check that it exists and can be read", source, atomicfile.Cause(err))
			}
		}
		e.Files = append(e.Files, target)
		rel, err := filepath.Rel(filepath.Dir(e.full(projectFile)), e.full(target))
		if err != nil {
			return err
		}
		if filepath.Clean(*input) != rel {
			*input = filepath.ToSlash(rel)
		}
	}
	return nil
}

// copyTree replaces an earlier copy of a file or folder.
func copyTree(source, target string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if (store.Inputs{source}).CheckFolder(target) != nil {
		return errors.New("it contains the repository")
	}
	if err := os.RemoveAll(filepath.Dir(target)); err != nil {
		return err
	}
	copyFile := func(from, to string) error {
		data, err := os.ReadFile(from)
		if err != nil {
			return err
		}
		return errors.Join(os.MkdirAll(filepath.Dir(to), 0o755), os.WriteFile(to, data, 0o644))
	}
	if !info.IsDir() {
		return copyFile(source, target)
	}
	return fs.WalkDir(os.DirFS(source), ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := name != "." && strings.HasPrefix(path.Base(name), "."); {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
			return nil
		}
		return copyFile(filepath.Join(source, name), filepath.Join(target, name))
	})
}
