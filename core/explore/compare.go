package explore

import (
	"slices"

	"pagepair/core/browser"
)

// Difference is a function of the reference that the other side lacks or sends elsewhere.
type Difference struct {
	Function browser.Function
	// Other is the same function on the other side, if it has it.
	Other *browser.Function
	// Whole is the size of the family, if all of it is missing.
	Whole int
}

// Compare finds each function of the reference on the other side. A function
// that was only restyled, moved or relabelled is the same function, and a large
// family's members are data, of which any will do.
func Compare(reference, other browser.Offer) []Difference {
	var pool []action
	sizes := map[string]int{}
	for _, family := range other.Families {
		sizes[family.Key] = family.Count
		pool = append(pool, actionsIn(family)...)
	}
	var wanted []action
	for _, family := range reference.Families {
		// A long menu still has its items compared, if both sides listed all of them.
		if sizes[family.Key] == 0 || family.Count == len(family.Members) && listedWhole(other, family.Key) {
			wanted = append(wanted, actionsIn(family)...)
		}
	}

	found := make([]*browser.Function, len(wanted))
	for _, same := range []func(a, b action) bool{
		func(a, b action) bool { return a.family == b.family && a.Label == b.Label && a.Target == b.Target },
		func(a, b action) bool { return a.Label == b.Label && a.Target == b.Target },
		func(a, b action) bool { return a.family == b.family && a.Target == b.Target && a.Target != "" },
		func(a, b action) bool { return a.family == b.family && a.Label == b.Label },
		func(a, b action) bool { return a.Selector == b.Selector && a.Kind == b.Kind },
		func(a, b action) bool { return a.family == b.family },
	} {
		for i, a := range wanted {
			if j := slices.IndexFunc(pool, func(b action) bool { return found[i] == nil && same(a, b) }); j >= 0 {
				found[i], pool = new(pool[j].Function), slices.Delete(pool, j, j+1)
			}
		}
	}
	return differences(reference, wanted, found)
}

func listedWhole(offer browser.Offer, key string) bool {
	return slices.ContainsFunc(offer.Families, func(f browser.Family) bool { return f.Key == key && f.Count == len(f.Members) })
}

func differences(reference browser.Offer, wanted []action, found []*browser.Function) []Difference {
	var all []Difference
	for _, family := range reference.Families {
		var own []Difference
		missing := 0
		for i, a := range wanted {
			switch {
			case a.family != family.Key:
			case found[i] == nil:
				own, missing = append(own, Difference{Function: a.Function}), missing+1
			// Another label with another target is other content, which the screenshots show.
			case a.Kind == browser.LinkFunction && found[i].Target != a.Target && (found[i].Label == a.Label || found[i].Selector == a.Selector):
				own = append(own, Difference{Function: a.Function, Other: found[i]})
			}
		}
		switch {
		case missing == len(family.Members) && missing > 0:
			own[0].Whole = family.Count
			all = append(all, own[0])
		case family.Count == len(family.Members):
			all = append(all, own...)
		}
	}
	return all
}
