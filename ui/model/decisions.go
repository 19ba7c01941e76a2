package model

import (
	"fmt"

	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/store"
)

// record stores decisions at once, or with the project when it first gets a
// file. One with no verdict withdraws the decision that is there.
func (m *Model) record(decisions []store.Decision) error {
	approvals := m.approvals.Decide(decisions...)
	if m.doc.Path == "" {
		m.unsavedDecisions = append(m.unsavedDecisions, decisions...)
	} else {
		var err error
		if approvals, err = recordBeside(m.doc.Path, decisions); err != nil {
			return err
		}
	}
	m.setApprovals(approvals)
	m.announce(Pages | Selection)
	return nil
}

// recordBeside reads the file afresh, since git or a colleague may have changed it.
func recordBeside(projectPath string, decisions []store.Decision) (*store.Approvals, error) {
	path := store.ApprovalsPath(projectPath)
	approvals, err := store.LoadApprovals(path)
	if err != nil || len(decisions) == 0 {
		return approvals, err
	}
	approvals = approvals.Decide(decisions...)
	return approvals, approvals.Save(path)
}

func (m *Model) setApprovals(approvals *store.Approvals) {
	m.approvals, m.groups, m.unstored = approvals, nil, true
	for i := range m.pairs() {
		approvals.Apply(&m.run.Pairs[i])
	}
	if m.run != nil {
		m.run.Judge()
	}
}

// Approvals are the decisions in force.
func (m *Model) Approvals() *store.Approvals { return m.approvals }

// decisionsOn lists the decisions that bear on the run, one per change and pair.
func (m *Model) decisionsOn() []store.Decision {
	var decisions []store.Decision
	for id, group := range m.allGroups() {
		for _, key := range group.Keys {
			if d, ok := m.approvals.Lookup(id, key); ok {
				decisions = append(decisions, d)
			}
		}
	}
	return decisions
}

// approvedIn recovers the approvals that a run was judged with from its result.
func approvedIn(run *result.Run) *store.Approvals {
	var decisions []store.Decision
	for _, pair := range run.Pairs {
		for _, c := range pair.Changes {
			if c.Approved {
				decisions = append(decisions, store.Decision{ID: c.ID, Keys: []string{pair.Key}, Verdict: store.Accepted, Description: c.Summary, When: run.Started})
			}
		}
	}
	return (*store.Approvals)(nil).Decide(decisions...)
}

// Prune removes the stored decisions on changes that the run no longer shows.
func (m *Model) Prune() error {
	path := store.ApprovalsPath(m.doc.Path)
	before, err := store.LoadApprovals(path)
	if err != nil {
		return err
	}
	pruned, removed := before.Prune(m.run)
	if removed == 0 {
		m.Say("No decision is stale.")
		return nil
	}
	write := func(approvals *store.Approvals) func() error { return func() error { return approvals.Save(path) } }
	label := fmt.Sprintf("Removed %s on changes that are gone", report.Plural(removed, "decision"))
	if err := m.perform(label, write(pruned), write(before)); err != nil {
		return err
	}
	m.Say(label)
	return nil
}
