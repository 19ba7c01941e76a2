package model

import (
	"path/filepath"
	"slices"

	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/zone"
	"pagepair/ui/viewer"
)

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
func (m *Model) Partners() []string {
	side, alone := lacking(m.Current())
	if !alone {
		return nil
	}
	var names []string
	for i := range m.pairs() {
		if other, ok := lacking(&m.run.Pairs[i]); ok && other != side {
			names = append(names, m.run.Pairs[i].Name)
		}
	}
	return names
}

// PairWith joins the selected file with one of its Partners, and compares again.
func (m *Model) PairWith(name string) error {
	pair := project.FilePair{Production: m.Current().Name, Staging: name}
	if side, _ := lacking(m.Current()); side == viewer.Production {
		pair = project.FilePair{Production: name, Staging: pair.Production}
	}
	m.Edit("Pair two files", func(app *project.App) { app.Files.Pairs = append(app.Files.Pairs, pair) })
	return m.Capture()
}

// Doubled gives the side of the selected pair of files that is twice as wide as
// the other, as a shot from a high-density screen is.
func (m *Model) Doubled() (viewer.Side, bool) {
	if pair := m.Current(); pair != nil && pair.Kind == result.Files {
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
func (m *Model) Halve(side viewer.Side, all bool) error {
	name := m.Current().Name
	m.Edit("Halve a screenshot", func(app *project.App) {
		globs := &app.Files.HalveProduction
		if side == viewer.Staging {
			globs = &app.Files.HalveStaging
			if i := slices.IndexFunc(app.Files.Pairs, func(p project.FilePair) bool { return p.Production == name }); i >= 0 {
				name = app.Files.Pairs[i].Staging
			}
		}
		if all || len(m.pairs()) == 1 {
			*globs = []string{"**"}
		} else {
			*globs = append(*globs, zone.Literal(filepath.ToSlash(name)))
		}
	})
	return m.Capture()
}
