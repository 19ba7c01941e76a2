package model

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"pagepair/core/report"
	"pagepair/core/store"
)

// Decisions accepts, rejects and reopens changes, in steps that can be undone.
type Decisions struct {
	events      *Events
	history     *History
	doc         *Document
	review      *Review
	view        *View
	comparisons *Comparisons
	memory      *Memory

	// narrowed is the change that the tester wants to decide on one pair only.
	narrowed place
}

func (d *Decisions) reset() { d.narrowed = place{} }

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
func (d *Decisions) Scope() Scope { return d.narrowed != d.view.place() }

// SetScope chooses the scope, until another change is selected.
func (d *Decisions) SetScope(scope Scope) {
	if d.narrowed = (place{}); scope == ThisPage {
		d.narrowed = d.view.place()
	}
	d.events.announce(Selection)
}

// Reach lists the pairs on which a decision about the change would hold.
func (d *Decisions) Reach(c Change, scope Scope) []string {
	if scope == ThisPage {
		return []string{d.view.key}
	}
	return slices.DeleteFunc(slices.Clone(c.Group.Keys), func(key string) bool {
		there, _ := d.review.approvals.Lookup(c.ID, key)
		return there.Verdict != c.Decision.Verdict
	})
}

// CanDecide reports whether there is a selected change that the tester can see.
func (d *Decisions) CanDecide() bool {
	_, _, selected := d.view.Selected()
	return selected && d.comparisons.Inspection() != nil
}

// Decide accepts or rejects the selected change and moves on to the next open
// one. With no verdict it makes the change open again.
func (d *Decisions) Decide(verdict store.Verdict, note string, scope Scope) error {
	if !d.CanDecide() {
		return nil
	}
	c, _, _ := d.view.Selected()
	return d.decide([]Change{c}, verdict, note, scope)
}

// AcceptPage accepts all open changes of the selected pair.
func (d *Decisions) AcceptPage(scope Scope) error {
	open := slices.DeleteFunc(d.view.Changes(), func(c Change) bool { return !c.open() })
	if !d.CanDecide() || len(open) == 0 {
		return nil
	}
	return d.decide(open, store.Accepted, "", scope)
}

func (d *Decisions) decide(changes []Change, verdict store.Verdict, note string, scope Scope) error {
	var decisions []store.Decision
	pages := map[string]bool{}
	for _, c := range changes {
		keys := d.Reach(c, scope)
		decisions = append(decisions, store.Decision{ID: c.ID, Keys: keys, Verdict: verdict, Description: c.Summary, Note: note, By: d.memory.Signature(), When: time.Now()})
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
	if err := d.revise(label, d.review.approvals.Decide(decisions...)); err != nil {
		return err
	}
	if verdict != "" {
		d.view.moveOn(func(string, Change) bool { return false })
	}
	return nil
}

// revise makes the decisions those of next, in a step that can be undone.
func (d *Decisions) revise(label string, next *store.Approvals) error {
	seen := d.review.approvals
	note, err := d.history.perform(step{label: label, redo: func() error { return d.review.record(seen, next) }, undo: func() error { return d.review.record(next, seen) }})
	if err == nil {
		d.events.Say(note + label)
	}
	return err
}

// Prune removes the stored decisions on changes that the run no longer shows.
func (d *Decisions) Prune() error {
	if d.review.kinship != store.Own {
		return errors.New("this run was made with other settings than the project has, so it cannot tell which decisions are stale; capture again first")
	}
	if err := d.review.checkRun(); err != nil {
		return err
	}
	approvals, err := store.LoadApprovals(store.ApprovalsPath(d.doc.Path()))
	if err != nil {
		return err
	}
	d.review.setApprovals(approvals)
	pruned, removed := approvals.Prune(d.review.asStored())
	if removed == 0 {
		d.events.Say("No decision is stale.")
		return nil
	}
	return d.revise(fmt.Sprintf("Removed %s on changes that are gone", report.Plural(removed, "decision")), pruned)
}
