package model

import (
	"errors"
	"fmt"

	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/store"
)

// revise makes the decisions those of next, in a step that can be undone.
func (m *Model) revise(label string, next *store.Approvals) error {
	seen := m.approvals
	note, err := m.perform(step{label: label, redo: func() error { return m.record(seen, next) }, undo: func() error { return m.record(next, seen) }})
	if err == nil {
		m.Say(note + label)
	}
	return err
}

// record stores what led from before to after: at once, or with the project when it
// first gets a file. A decision that someone else has made meanwhile stays.
func (m *Model) record(before, after *store.Approvals) error {
	var decisions []store.Decision
	var overtaken bool
	follow := func(now *store.Approvals) *store.Approvals {
		decisions, overtaken = now.Follow(before, after)
		return now.Decide(decisions...)
	}
	if m.doc.Path == "" {
		m.setApprovals(follow(m.approvals))
		m.unsavedDecisions = append(m.unsavedDecisions, decisions...)
	} else if approvals, err := store.UpdateApprovals(store.ApprovalsPath(m.doc.Path), follow); err == nil {
		m.setApprovals(approvals)
	} else {
		return err
	}
	m.announce(Pages | Selection)
	if overtaken {
		return errOvertaken
	}
	return nil
}

func recordBeside(projectPath string, decisions []store.Decision) (*store.Approvals, error) {
	return store.UpdateApprovals(store.ApprovalsPath(projectPath), func(now *store.Approvals) *store.Approvals { return now.Decide(decisions...) })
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
	if m.kinship != store.Own {
		return errors.New("this run was made with other settings than the project has, so it cannot tell which decisions are stale; capture again first")
	}
	if err := m.checkRun(); err != nil {
		return err
	}
	approvals, err := store.LoadApprovals(store.ApprovalsPath(m.doc.Path))
	if err != nil {
		return err
	}
	m.setApprovals(approvals)
	pruned, removed := approvals.Prune(m.asStored())
	if removed == 0 {
		m.Say("No decision is stale.")
		return nil
	}
	return m.revise(fmt.Sprintf("Removed %s on changes that are gone", report.Plural(removed, "decision")), pruned)
}
