package result

import "slices"

// HeldKind is what an address was taken for.
type HeldKind string

// The kinds, from the likeliest to be a page after all.
const (
	Doubtful HeldKind = "doubtful"
	Action   HeldKind = "action"
	SignOut  HeldKind = "sign-out"
)

// HeldBack is an address that was not asked for, since that may change something.
type HeldBack struct {
	// Name is the path to list in the project if it is a page.
	Name string   `json:"name"`
	Kind HeldKind `json:"kind"`
	// Reason completes "held back, as …".
	Reason string `json:"reason"`
	// Words are those of its link, if it has one.
	Words string `json:"words,omitempty"`
}

// HeldBack lists each address that the run held back once, those in doubt first.
func (r *Run) HeldBack() []HeldBack {
	var all []HeldBack
	seen := map[string]bool{}
	for i := range r.Pairs {
		if held := r.Pairs[i].HeldBack; held != nil && !seen[held.Name] {
			seen[held.Name], all = true, append(all, *held)
		}
	}
	order := []HeldKind{Doubtful, Action, SignOut}
	slices.SortStableFunc(all, func(a, b HeldBack) int { return slices.Index(order, a.Kind) - slices.Index(order, b.Kind) })
	return all
}
