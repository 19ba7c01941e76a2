package states

import (
	"slices"
	"testing"
	"time"

	"pagepair/core/explore"
	"pagepair/core/project"
	"pagepair/core/source"
	"pagepair/core/visit"
)

type warnings []string

func (w *warnings) Doing(string)         {}
func (w *warnings) Alert(string, string) {}
func (w *warnings) Warn(warning string)  { *w = append(*w, warning) }

func TestOnlyTheTestersOwnLimitLeavesNoGap(t *testing.T) {
	for i, c := range []struct {
		limits project.Explore
		model  explore.Model
		gaps   []string
		warned int
	}{
		{project.Explore{}, explore.Model{End: explore.Complete}, nil, 0},
		{project.Explore{}, explore.Model{End: explore.MaxStates}, []string{"explore"}, 0},
		{project.Explore{MaxStates: 9}, explore.Model{End: explore.MaxStates}, nil, 1},
		{project.Explore{MaxStates: 9}, explore.Model{End: explore.TimeLimit}, []string{"explore"}, 0},
		{project.Explore{TimeLimit: time.Minute}, explore.Model{End: explore.TimeLimit}, nil, 1},
		{project.Explore{}, explore.Model{End: explore.Complete, Lost: []string{"Cart"}}, []string{"lost Cart"}, 0},
	} {
		var warned warnings
		x := &Source{env: &source.Env{Options: visit.Options{Written: project.App{Explore: c.limits}, Progress: &warned}}}
		var gaps []string
		for _, gap := range x.gaps(&c.model) {
			gaps = append(gaps, gap.What)
		}
		if !slices.Equal(gaps, c.gaps) || len(warned) != c.warned {
			t.Errorf("case %d: the gaps are %q, and the warnings %q", i, gaps, warned)
		}
	}
}
