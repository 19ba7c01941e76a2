package model

import (
	"fmt"
	"slices"
	"time"

	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/store"
)

// Change is one distinct change of the selected pair.
type Change struct {
	result.Change
	// Number counts from 1 down the page, as in the panes.
	Number int
	// Places are its occurrences on this pair; the embedded Change is the first.
	Places []result.Change
	Group  *Group
	// Decision has no Verdict while the change is open on this pair.
	Decision store.Decision
}

func (c Change) open() bool { return c.Decision.Verdict == "" }

// Changes lists the selected pair's changes.
func (m *Model) Changes() []Change { return m.changesOf(m.Current()) }

func (m *Model) changesOf(pair *result.Pair) []Change {
	if pair == nil || len(pair.Changes) == 0 {
		return nil
	}
	var changes []Change
	index := map[string]int{}
	for _, c := range pair.Changes {
		if _, listed := index[c.ID]; !listed {
			decision, _ := m.approvals.Lookup(c.ID, pair.Key)
			index[c.ID] = len(changes)
			changes = append(changes, Change{Change: c, Number: len(changes) + 1, Group: m.allGroups()[c.ID], Decision: decision})
		}
		changes[index[c.ID]].Places = append(changes[index[c.ID]].Places, c)
	}
	return changes
}

// Selected is the selected change, with the selected occurrence embedded.
func (m *Model) Selected() (c Change, occurrence int, ok bool) {
	for _, c := range m.Changes() {
		if c.ID == m.change {
			occurrence = min(m.occurrence, len(c.Places)-1)
			c.Change = c.Places[occurrence]
			return c, occurrence, true
		}
	}
	return Change{}, 0, false
}

// SelectChange selects an occurrence of a change on this pair, and scrolls to it.
func (m *Model) SelectChange(id string, occurrence int) {
	m.change, m.occurrence, m.zone = id, occurrence, NoZone
	m.moves++
	m.leaveZones()
	m.announce(Selection)
}

// StepOccurrence goes to the selected change's next (1) or previous (-1) place on this pair.
func (m *Model) StepOccurrence(direction int) {
	if c, at, ok := m.Selected(); ok {
		m.SelectChange(c.ID, (at+direction+len(c.Places))%len(c.Places))
	}
}

// StepGroup shows the selected change on the next (1) or previous (-1) pair that has it.
func (m *Model) StepGroup(direction int) {
	if c, _, ok := m.Selected(); ok {
		keys := c.Group.Keys
		m.goTo(place{keys[(slices.Index(keys, m.key)+direction+len(keys))%len(keys)], c.ID})
	}
}

// StepChange goes to the next (1) or previous (-1) change, on to other pairs.
// While any is open, it passes over those that are decided on other pairs, and
// it comes to a change that many pairs share only once.
func (m *Model) StepChange(direction int) {
	here := m.Changes()
	if i := slices.IndexFunc(here, func(c Change) bool { return c.ID == m.change }) + direction; i >= 0 && i < len(here) {
		m.SelectChange(here[i].ID, 0)
		return
	}
	firstSight := func(key string, c Change) bool { return c.open() && c.Group.Open[0] == key }
	if !m.seek(direction, firstSight) && !m.seek(direction, func(string, Change) bool { return true }) {
		m.Say("There are no changes in the listed pages.")
	}
}

// seek goes to the first wanted change on the nearest other pair that has one,
// or else on this one.
func (m *Model) seek(direction int, wanted func(key string, c Change) bool) bool {
	var found string
	pair, ok := m.nextPage(direction, func(pair *result.Pair) bool {
		changes := m.changesOf(pair)
		if direction < 0 {
			slices.Reverse(changes)
		}
		i := slices.IndexFunc(changes, func(c Change) bool { return wanted(pair.Key, c) })
		if i >= 0 {
			found = changes[i].ID
		}
		return i >= 0
	})
	if ok {
		m.goTo(place{pair.Key, found})
	}
	return ok
}

// moveOn goes to the next open change, if there is one: down this page, from its
// top, and then on later pages.
func (m *Model) moveOn(skip func(key string, c Change) bool) {
	wanted := func(key string, c Change) bool { return c.open() && !skip(key, c) }
	here := m.Changes()
	at := slices.IndexFunc(here, func(c Change) bool { return c.ID == m.change }) + 1
	for _, c := range slices.Concat(here[at:], here[:at]) {
		if wanted(m.key, c) {
			m.SelectChange(c.ID, 0)
			return
		}
	}
	m.seek(1, wanted)
}

// Scope says on which pairs a decision holds.
type Scope bool

// The scopes.
const (
	ThisPage Scope = false
	// WholeGroup is this pair and the others on which the change stands as here.
	// It leaves alone an exception that the tester made on one of them.
	WholeGroup Scope = true
)

// Scope is the tester's choice for the selected change. It is WholeGroup at first.
func (m *Model) Scope() Scope { return m.narrowed != m.place() }

// SetScope chooses the scope, until another change is selected.
func (m *Model) SetScope(scope Scope) {
	if m.narrowed = (place{}); scope == ThisPage {
		m.narrowed = m.place()
	}
	m.announce(Selection)
}

// Reach lists the pairs on which a decision about the change would hold.
func (m *Model) Reach(c Change, scope Scope) []string {
	if scope == ThisPage {
		return []string{m.key}
	}
	return slices.DeleteFunc(slices.Clone(c.Group.Keys), func(key string) bool {
		there, _ := m.approvals.Lookup(c.ID, key)
		return there.Verdict != c.Decision.Verdict
	})
}

// CanDecide reports whether there is a selected change that the tester can see.
func (m *Model) CanDecide() bool {
	_, _, selected := m.Selected()
	return selected && m.Inspection() != nil
}

// Decide accepts or rejects the selected change and moves on to the next open
// one. With no verdict it makes the change open again.
func (m *Model) Decide(verdict store.Verdict, note string, scope Scope) error {
	if !m.CanDecide() {
		return nil
	}
	c, _, _ := m.Selected()
	return m.decide([]Change{c}, verdict, note, scope)
}

// AcceptPage accepts all open changes of the selected pair.
func (m *Model) AcceptPage(scope Scope) error {
	open := slices.DeleteFunc(m.Changes(), func(c Change) bool { return !c.open() })
	if !m.CanDecide() || len(open) == 0 {
		return nil
	}
	return m.decide(open, store.Accepted, "", scope)
}

func (m *Model) decide(changes []Change, verdict store.Verdict, note string, scope Scope) error {
	var decisions []store.Decision
	pages := map[string]bool{}
	for _, c := range changes {
		keys := m.Reach(c, scope)
		decisions = append(decisions, store.Decision{ID: c.ID, Keys: keys, Verdict: verdict, Description: c.Summary, Note: note, By: m.env.Memory.Signature(), When: time.Now()})
		for _, key := range keys {
			pages[key] = true
		}
	}
	what := changes[0].Summary
	if len(changes) > 1 {
		what = report.Plural(len(changes), "change")
	}
	verb := map[store.Verdict]string{store.Accepted: "Accepted", store.Rejected: "Rejected", "": "Reopened"}[verdict]
	label := fmt.Sprintf("%s on %s: %s", verb, report.Plural(len(pages), "page"), what)
	if err := m.revise(label, m.approvals.Decide(decisions...)); err != nil {
		return err
	}
	if verdict != "" {
		m.moveOn(func(string, Change) bool { return false })
	}
	return nil
}
