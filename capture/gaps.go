package capture

import (
	"regexp"
	"slices"

	"pagepair/core/result"
)

// numbers are left out of a gap's name, since they are mostly the ids of records.
var numbers = regexp.MustCompile(`\d+`)

// miss notes something that a visitor can reach and the capture lacks.
func (t *tab) miss(what, why string) {
	if !slices.ContainsFunc(t.gaps, func(g result.Gap) bool { return g.What == what }) {
		t.gaps = append(t.gaps, result.Gap{What: what, Why: why})
	}
}
