package model

import (
	"slices"
	"strings"

	"pagepair/core/result"
	"pagepair/core/store"
)

// Kind narrows the page list by state.
type Kind string

// The kinds.
const (
	AllPages     Kind = ""
	ToReview     Kind = "open"
	ChangedPages Kind = "changed"
	Rejections   Kind = "rejected"
	Problems     Kind = "problems"
)

// Filter narrows the page list.
type Filter struct {
	// Text is words that a page's name, title or changes must all contain.
	Text string `json:"text"`
	Kind Kind   `json:"kind"`
}

// Filter is the filter in force.
func (m *Model) Filter() Filter { return m.filter }

// SetFilter narrows the list, and moves to its first page if the selected one is left out.
func (m *Model) SetFilter(f Filter) {
	m.filter = f
	if pair := m.Current(); pair == nil || !m.passes(pair) {
		if i := slices.IndexFunc(m.pairs(), func(p result.Pair) bool { return m.passes(&p) }); i >= 0 {
			m.SelectPage(m.run.Pairs[i].Key)
		}
	}
	m.announce(Pages)
}

func (m *Model) passes(pair *result.Pair) bool {
	switch m.filter.Kind {
	case ToReview:
		return m.mentions(pair) && m.Tally(pair).Open > 0
	case ChangedPages:
		return m.mentions(pair) && len(pair.Changes) > 0
	case Rejections:
		return m.mentions(pair) && m.Tally(pair).Rejected > 0
	case Problems:
		return m.mentions(pair) && (pair.Error != "" || len(pair.Warnings) > 0)
	}
	return m.mentions(pair)
}

func (m *Model) mentions(pair *result.Pair) bool {
	if m.filter.Text == "" {
		return true
	}
	for _, word := range strings.Fields(strings.ToLower(m.filter.Text)) {
		has := func(text string) bool { return strings.Contains(strings.ToLower(text), word) }
		if !has(pair.Key) && !has(pair.Name) && !has(pair.Title) && !slices.ContainsFunc(pair.Changes, func(c result.Change) bool { return has(c.Summary) }) {
			return false
		}
	}
	return true
}

// Listed gives the keys of the pairs that pass the filter. The selected pair
// stays listed when a decision takes it out of the filter's kind.
func (m *Model) Listed() []string {
	var keys []string
	for i := range m.pairs() {
		if pair := &m.run.Pairs[i]; m.passes(pair) || pair.Key == m.key && m.mentions(pair) {
			keys = append(keys, pair.Key)
		}
	}
	return keys
}

// nextPage finds the nearest listed pair in a direction that is wanted, going
// round the end of the list and ending at the selected one.
func (m *Model) nextPage(direction int, wanted func(*result.Pair) bool) (*result.Pair, bool) {
	n := len(m.pairs())
	for step := 1; step <= n; step++ {
		if pair := &m.run.Pairs[(m.index[m.key]+direction*step+n)%n]; m.passes(pair) && wanted(pair) {
			return pair, true
		}
	}
	return nil, false
}

// StepPage selects the page above (-1) or below (1) in the list.
func (m *Model) StepPage(direction int) {
	for i := m.index[m.key] + direction; i >= 0 && i < len(m.pairs()); i += direction {
		if pair := &m.run.Pairs[i]; m.passes(pair) {
			m.SelectPage(pair.Key)
			return
		}
	}
}

// Tally counts distinct changes by how far their review has come.
type Tally struct{ Open, Accepted, Rejected int }

// Total is the number of distinct changes.
func (t Tally) Total() int { return t.Open + t.Accepted + t.Rejected }

// Tally counts one pair's changes.
func (m *Model) Tally(pair *result.Pair) Tally {
	var t Tally
	if len(pair.Changes) == 0 {
		return t
	}
	seen := map[string]bool{}
	for _, c := range pair.Changes {
		if seen[c.ID] {
			continue
		}
		seen[c.ID] = true
		switch decision, _ := m.approvals.Lookup(c.ID, pair.Key); decision.Verdict {
		case store.Accepted:
			t.Accepted++
		case store.Rejected:
			t.Rejected++
		default:
			t.Open++
		}
	}
	return t
}

// Progress counts the run's changes. One that is on many pages counts once, and
// is open until it is decided on all of them.
func (m *Model) Progress() Tally {
	var t Tally
	for _, g := range m.allGroups() {
		switch {
		case len(g.Open) > 0:
			t.Open++
		case g.rejected:
			t.Rejected++
		default:
			t.Accepted++
		}
	}
	return t
}

// Group is the pairs that show one change, and those on which it is undecided.
type Group struct {
	Keys, Open []string
	rejected   bool
}

func (m *Model) allGroups() map[string]*Group {
	if m.groups != nil || m.run == nil {
		return m.groups
	}
	m.groups = map[string]*Group{}
	for _, found := range m.run.Groups() {
		g := &Group{Keys: found.Keys}
		for _, key := range g.Keys {
			decision, decided := m.approvals.Lookup(found.Change.ID, key)
			if g.rejected = g.rejected || decision.Verdict == store.Rejected; !decided {
				g.Open = append(g.Open, key)
			}
		}
		m.groups[found.Change.ID] = g
	}
	return m.groups
}
