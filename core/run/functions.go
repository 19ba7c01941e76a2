package run

import (
	"cmp"
	"fmt"
	"slices"

	"pagepair/core/browser"
	"pagepair/core/compare"
	"pagepair/core/explore"
	"pagepair/core/result"
)

// steady takes tokens and time stamps out of an offer's addresses.
func steady(offer browser.Offer) browser.Offer {
	offer.Families = slices.Clone(offer.Families)
	for i := range offer.Families {
		members := slices.Clone(offer.Families[i].Members)
		for j := range members {
			members[j].Target = destination(members[j].Target)
		}
		offer.Families[i].Members = members
	}
	return offer
}

func (m *match) functionChange(pair *result.Pair, d explore.Difference) result.Change {
	f := d.Function
	what := map[browser.FunctionKind]string{
		browser.LinkFunction: "link", browser.ClickFunction: "button", browser.FormFunction: "form", browser.HoverFunction: "hover on",
		browser.SelectFunction: "option “" + f.Target + "” of",
	}[f.Kind]
	switch {
	case d.Other != nil:
		return pointAt(pair, result.Changed, fmt.Sprintf("The link “%s” leads elsewhere: %s → %s", f.Label, f.Target, d.Other.Target), f, d.Other)
	case d.Whole > 1:
		return pointAt(pair, result.Removed, fmt.Sprintf("%s lacks the %s “%s” and %d like it", capital(m.other), what, f.Label, d.Whole-1), f, nil)
	}
	return pointAt(pair, result.Removed, fmt.Sprintf("%s lacks the %s “%s”", capital(m.other), what, f.Label), f, nil)
}

// moveDifference says how an action turned out otherwise in the second lane, or returns "".
func (m *match) moveDifference(before, after [2]explore.Outcome) string {
	a, b := after[0], after[1]
	where := func(o explore.Outcome) string { return destination(cmp.Or(o.Left, o.Page)) }
	stayed := func(i int) bool {
		return after[i].Page == before[i].Page && explore.Alike(after[i].Offer, before[i].Offer)
	}
	switch {
	case b.FailedStep != "":
		return "fails on " + m.other + ": " + b.FailedStep
	case b.Blocked != "" && a.Blocked == "":
		return fmt.Sprintf("writes on %s only (%s)", m.other, b.Blocked)
	case where(a) != where(b):
		return fmt.Sprintf("leads elsewhere: %s → %s", where(a), where(b))
	case a.Status != b.Status:
		return fmt.Sprintf("leads to %s → %s", statusName(a.Status), statusName(b.Status))
	case stayed(1) && !stayed(0):
		return "does nothing on " + m.other
	}
	// A new state has a pair of its own. A known one has shown what it usually lacks.
	for _, known := range m.states {
		if !explore.Alike(known.outcomes[0].Offer, a.Offer) {
			continue
		}
		if explore.Alike(known.outcomes[1].Offer, b.Offer) {
			return ""
		}
		for _, d := range explore.Compare(steady(a.Offer), steady(b.Offer)) {
			if d.Whole > 0 && twinOf(d.Function, known.outcomes[1].Offer) != nil {
				return fmt.Sprintf("leads to %s, which lacks “%s” on %s", where(b), d.Function.Label, m.other)
			}
		}
	}
	return ""
}

// errorChanges are the script errors that one lane has and the other lacks, but
// for those that it had before. Browsers word the same error differently, so
// between two of them only an error against none counts.
func (m *match) errorChanges(now, before [2]explore.Outcome) []result.Change {
	var changes []result.Change
	for i, kind := range []result.ChangeKind{result.Removed, result.Inserted} {
		others := now[1-i].Offer.Errors
		for _, message := range now[i].Offer.Errors {
			same := func(other string) bool { return destination(other) == destination(message) }
			if m.kind == result.Browsers && len(others) > 0 || slices.ContainsFunc(others, same) || slices.ContainsFunc(before[i].Offer.Errors, same) || now[i].Page != before[i].Page && before[i].Page != "" && !m.knows(now[0]) {
				continue
			}
			where := m.other
			if i == 0 && m.kind == result.Browsers {
				where = result.BrowserLabel(m.lanes[0].browser.name)
			} else if i == 0 {
				where = "production"
			}
			summary := fmt.Sprintf("Script error on %s only: %s", where, message)
			changes = append(changes, result.Change{ID: compare.FindingID(result.Functions, summary), Oracle: result.Functions, Kind: kind, Summary: summary})
		}
	}
	return changes
}

// knows reports whether the outcome is a state that has its pair already.
func (m *match) knows(o explore.Outcome) bool {
	for _, known := range m.states {
		if explore.Alike(known.outcomes[0].Offer, o.Offer) {
			return true
		}
	}
	return false
}

// twinOf finds a function in another offer by its selector.
func twinOf(f browser.Function, offer browser.Offer) *browser.Function {
	for _, family := range offer.Families {
		if i := slices.IndexFunc(family.Members, func(g browser.Function) bool { return g.Selector == f.Selector }); i >= 0 {
			return &family.Members[i]
		}
	}
	return nil
}

// pointAt makes a finding about a function. A side that lacks it gets a box of no height.
func pointAt(pair *result.Pair, kind result.ChangeKind, summary string, f browser.Function, other *browser.Function) result.Change {
	a, b := boxAt(f, pair.Production.Scale), boxAt(f, pair.Staging.Scale)
	cause := &result.Cause{Selector: f.Selector, Properties: []result.Property{}, Production: a}
	if b[3] = b[1]; other != nil {
		b = boxAt(*other, pair.Staging.Scale)
		cause.Staging = b
	}
	// A link's selector depends on what else is on the page; its target does not.
	return result.Change{ID: compare.FindingID(result.Functions, summary, cmp.Or(f.Target, f.Selector)), Oracle: result.Functions, Kind: kind, Summary: summary, Production: a, Staging: b, Cause: cause}
}

// addChange puts a finding of the functions oracle before the pair's others.
func addChange(pair *result.Pair, change result.Change) {
	if slices.ContainsFunc(pair.Changes, func(c result.Change) bool { return c.ID == change.ID }) {
		return
	}
	pair.Oracles[result.Functions], pair.Changes = result.Different, slices.Insert(pair.Changes, 0, change)
	if pair.Error == "" {
		pair.Status = result.Different
	}
}
