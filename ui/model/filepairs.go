package model

import (
	"path/filepath"
	"slices"

	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/zone"
	"pagepair/ui/viewer"
)

// FilePairs mends pairs of stored screenshots whose names or densities do not match.
type FilePairs struct {
	doc    *Document
	review *Review
	view   *View
	runner *Runner
}

// lacking gives the side that a pair of files has no file on.
func lacking(pair *result.Pair) (viewer.Side, bool) {
	switch {
	case pair == nil || pair.Kind != result.Files || pair.Error != "":
	case pair.Production.Image == "":
		return viewer.Production, true
	case pair.Staging.Image == "":
		return viewer.Staging, true
	}
	return 0, false
}

// Partners lists the files that the selected one, if it stands alone, can be
// paired with: those that stand alone on the other side.
func (f *FilePairs) Partners() []string {
	side, alone := lacking(f.view.Current())
	if !alone {
		return nil
	}
	var names []string
	for i := range f.review.pairs() {
		if other, ok := lacking(&f.review.run.Pairs[i]); ok && other != side {
			names = append(names, f.review.run.Pairs[i].Name)
		}
	}
	return names
}

// PairWith joins the selected file with one of its Partners, and compares again.
func (f *FilePairs) PairWith(name string) error {
	pair := project.FilePair{Production: f.view.Current().Name, Staging: name}
	if side, _ := lacking(f.view.Current()); side == viewer.Production {
		pair = project.FilePair{Production: name, Staging: pair.Production}
	}
	f.doc.Edit("Pair two files", func(app *project.App) { app.Files.Pairs = append(app.Files.Pairs, pair) })
	return f.runner.Capture()
}

// Doubled gives the side of the selected pair of files that is twice as wide as
// the other, as a shot from a high-density screen is.
func (f *FilePairs) Doubled() (viewer.Side, bool) {
	if pair := f.view.Current(); pair != nil && pair.Kind == result.Files {
		widths := [2]int{pair.Production.Size[0], pair.Staging.Size[0]}
		for side, width := range widths {
			if other := widths[1-side]; other > 1 && (width/2 == other || (width+1)/2 == other) {
				return viewer.Side(side), true
			}
		}
	}
	return 0, false
}

// Halve has one side's file of the selected pair, or all its files, halved, and
// compares again.
func (f *FilePairs) Halve(side viewer.Side, all bool) error {
	name := f.view.Current().Name
	f.doc.Edit("Halve a screenshot", func(app *project.App) {
		globs := &app.Files.HalveProduction
		if side == viewer.Staging {
			globs = &app.Files.HalveStaging
			if i := slices.IndexFunc(app.Files.Pairs, func(p project.FilePair) bool { return p.Production == name }); i >= 0 {
				name = app.Files.Pairs[i].Staging
			}
		}
		if all || len(f.review.pairs()) == 1 {
			*globs = []string{"**"}
		} else {
			*globs = append(*globs, zone.Literal(filepath.ToSlash(name)))
		}
	})
	return f.runner.Capture()
}
