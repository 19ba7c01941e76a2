package result

import "slices"

// Group is one change and the pairs that show it.
type Group struct {
	// Change is as seen on the first pair, but Approved only if it is on all, and Unsteady if it is on any.
	Change Change
	Keys   []string
}

// Groups gathers equal changes. Those on the most pairs come first, since one
// decision settles the most there; the rest keep the run's order.
func (r *Run) Groups() []Group {
	var groups []Group
	index := map[string]int{}
	for p := range r.Pairs {
		pair := &r.Pairs[p]
		for _, change := range pair.Changes {
			i, known := index[change.ID]
			if !known {
				i = len(groups)
				index[change.ID] = i
				groups = append(groups, Group{Change: change})
			}
			g := &groups[i]
			g.Change.Approved = g.Change.Approved && change.Approved
			g.Change.Unsteady = g.Change.Unsteady || change.Unsteady
			if n := len(g.Keys); n == 0 || g.Keys[n-1] != pair.Key {
				g.Keys = append(g.Keys, pair.Key)
			}
		}
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return len(b.Keys) - len(a.Keys) })
	return groups
}
