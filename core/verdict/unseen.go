package verdict

import (
	"slices"

	"pagepair/core/compare"
	"pagepair/core/result"
)

// unseenChanges has one change for each gap, also if both sides have it.
func unseenChanges(pair *result.Pair) (changes []result.Change) {
	for _, gap := range slices.Concat(pair.Staging.Gaps, pair.Production.Gaps) {
		change := unseen(gap.What, gap.Why)
		if !slices.ContainsFunc(changes, func(c result.Change) bool { return c.ID == change.ID }) {
			changes = append(changes, change)
		}
	}
	return changes
}

func unseen(what, why string) result.Change {
	return result.Change{ID: compare.FindingID(result.Path, string(result.Unseen), what), Oracle: result.Path, Kind: result.Changed, Category: result.Unseen, Summary: why}
}

// Unvisited is the pair that stands for all the pages or states that a run left out for one reason or another.
func Unvisited(kind result.PairKind, key, name string, gaps []result.Gap) result.Pair {
	pair := result.NewPair(kind, key, name)
	pair.Staging.Gaps = gaps
	return decide(Rules{}, pair, Evidence{}, nil, nil, nil)
}
