package store

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pagepair/core/atomicfile"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/verdict"
)

// Kinship says how sure it is that a run is a project's own.
type Kinship int

// The kinships, from the weakest. Only Own is enough to delete decisions.
const (
	Foreign Kinship = iota // it is another project's
	Unknown                // nothing speaks for or against it
	Likely                 // it compared one of the project's sides
	Own
)

// OriginOf describes a project for a run that goes to the folder out. approvals is
// the file that the run is judged with, if it is not the project's own.
func OriginOf(doc *project.Document, approvals, out string) *result.Origin {
	if doc.Path == "" {
		return nil
	}
	o := &result.Origin{Name: stem(doc.Path), Home: placeOf(doc.Dir()), Out: placeOf(out)}
	if approvals != "" {
		o.Approvals = stem(approvals)
	}
	for i, side := range sidesOf(portable(doc.App)) {
		if side != "" {
			o.Sides[i] = Digest([]byte(side))
		}
	}
	return o
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func placeOf(dir string) string { return Digest([]byte(atomicfile.Real(dir))) }

// recorded is a project's settings as a run folder holds them.
func recorded(app project.App) project.App {
	app, _ = app.Concealed()
	return app.WithoutAccess()
}

// portable leaves out what differs between a project and its exported copy.
func portable(app project.App) project.App {
	app = recorded(app)
	app.OutputPath = ""
	for _, path := range app.Inputs() {
		if *path != "" {
			*path = filepath.Base(project.Resolve("", *path))
		}
	}
	return app
}

// Outdated reports whether app differs from the settings that a run was captured with in a way that only new captures can follow.
func Outdated(captured, app project.App) bool {
	forCapture := func(app project.App) project.App {
		app, _ = verdict.WithRules(app.WithDefaults(), project.App{}).ConcealedBut(captured.Types)
		app.Replay.Rate = 0
		// A run folder does not record the sign-in.
		app.OutputPath, app.Timeout = "", 0
		return app.WithoutAccess()
	}
	return !forCapture(captured).Equal(forCapture(app))
}

// sidesOf names what a project compares. Folders are told apart only as a pair,
// since many projects call one "live".
func sidesOf(app project.App) [2]string {
	if app.Files.Production != "" {
		both := app.Files.Production + "\n" + app.Files.Staging
		return [2]string{both, both}
	}
	if app.Baseline != "" {
		return [2]string{app.Baseline, cmp.Or(app.StagingURL, app.URL)}
	}
	return [2]string{app.URL, app.StagingURL}
}

func shareASide(a, b [2]string) bool { return a[0] != "" && a[0] == b[0] || a[1] != "" && a[1] == b[1] }

// KinshipOf tells whether a run, with the settings stored beside it, is doc's. dir
// is the project's output folder if the run was merely found there, and empty if
// the user named it. With Foreign comes whose run it is, for a message.
func KinshipOf(doc *project.Document, run *result.Run, settings project.App, dir string) (kinship Kinship, owner string) {
	if run.Project == nil {
		return kinshipBySettings(doc, settings, dir != "")
	}
	theirs, ours := run.Project, OriginOf(doc, "", dir)
	namesake := fmt.Sprintf("another project named %q", theirs.Name)
	switch {
	case theirs.Name != ours.Name && theirs.Approvals != ours.Name:
		return Foreign, fmt.Sprintf("the project %q", theirs.Name)
	case theirs.Home == ours.Home:
		return Own, ""
	case dir != "" && theirs.Out == ours.Out: // it has not moved, so its project has not either
		return Foreign, namesake
	case theirs.Sides == ours.Sides:
		return Own, ""
	case shareASide(theirs.Sides, ours.Sides):
		return Likely, ""
	}
	return Foreign, namesake
}

// kinshipBySettings judges a run that names no project: one of release 1, or of
// diff. Flags may have given it other addresses than its project has.
func kinshipBySettings(doc *project.Document, settings project.App, found bool) (Kinship, string) {
	ours, theirs := portable(doc.App), portable(settings)
	related := shareASide(sidesOf(ours), sidesOf(theirs))
	ours.URL, ours.StagingURL = theirs.URL, theirs.StagingURL
	alike := ours.Equal(theirs)
	switch rival := closerProject(doc, settings); {
	case rival != "":
		return Foreign, fmt.Sprintf("the project %q", stem(rival))
	case related && alike:
		return Own, ""
	case related:
		return Likely, ""
	case found && !alike:
		return Foreign, "another project"
	}
	return Unknown, ""
}

// closerProject finds a project beside doc that fits a run's settings better.
func closerProject(doc *project.Document, settings project.App) (path string) {
	least := distance(doc.App, settings)
	for _, file := range ProjectsIn(doc.Dir()) {
		if least == 0 || stem(file) == stem(doc.Path)+".ci" { // its exported copy
			continue
		}
		if other, err := project.Load(file); err == nil && shareASide(sidesOf(portable(other.App)), sidesOf(portable(settings))) {
			if d := distance(other.App, settings); d < least {
				path, least = file, d
			}
		}
	}
	return path
}

// ProjectsIn lists the files of a folder that may be projects.
func ProjectsIn(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if ext := strings.ToLower(filepath.Ext(entry.Name())); (ext == ".yml" || ext == ".yaml") && !strings.HasSuffix(entry.Name(), settingsFile) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// distance counts the lines that only one of two settings would be saved with.
func distance(a, b project.App) (n int) {
	var lines [2][]string
	for i, app := range []project.App{a, b} {
		text, _ := settingsText(app) // both were loaded
		lines[i] = strings.Split(string(text), "\n")
		slices.Sort(lines[i])
	}
	for i, own := range lines {
		for _, line := range own {
			if _, shared := slices.BinarySearch(lines[1-i], line); !shared {
				n++
			}
		}
	}
	return n
}
