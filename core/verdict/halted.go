package verdict

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/result"
)

// halted has the rows for a flow that a side did not follow to its end. Staging may have, and must not fail on the way.
func (t table) halted() ruling {
	a, b, stopped, label := t.a, t.b, t.a, t.labelA
	if a.HaltedAt == 0 {
		stopped, label = b, t.labelB
	}
	switch {
	case stopped.HaltedAt == 0 || a.Fate == Failed || b.Fate != Came:
		return ruling{}
	case a.FailedStep != "":
		return differs(result.Inserted, "%s: on %s, %s", t.name, strings.ToLower(t.labelA), a.FailedStep)
	case a.HaltedAt == 0 && a.Fate == Came:
		return changed(t.stagingHeld())
	}
	r := t.alone()
	stop := fmt.Sprintf("%s stopped at step %d, which would send %s; if that only reads, allow it under reads", strings.ToLower(label), stopped.HaltedAt, stopped.Blocked)
	if t.First {
		c := unseen(fmt.Sprint("flow ", t.name), "no part of the flow on "+t.name+" was compared, as "+stop+", or else add a shot before that step or give the flow writes: both")
		c.Edit.Title = fmt.Sprintf("The flow stops at step %d, before its first shot", stopped.HaltedAt)
		c.Kind = result.Removed // which makes it an arrival's, and keeps the oracles from two pages that are not meant to be alike
		r.changes = append(r.changes, c)
	}
	if r.made() {
		return r
	}
	return skips("%s, or else give the flow writes: both", stop)
}

// alone rules on the part of a flow that only staging took. Each fault is a change of its own, so that an accepted one hides no other.
func (t table) alone() (r ruling) {
	a, b := t.a, t.b
	switch {
	case b.HaltedAt > 0 && b.MayWrite && b.Blocked != a.Blocked && a.HaltedAt > 0:
		r = changed(t.stagingHeld())
	case b.HaltedAt > 0 && b.HaltedAt <= cmp.Or(a.HaltedAt, b.HaltedAt):
		return r
	case b.Crossed:
		return sentToProduction("browser", b.URL)
	}
	failures := t.failuresAlone()
	for _, f := range failures {
		if f.Lost || f.Status >= http.StatusInternalServerError && (f.Page || f.Write) {
			return fails("on %s, %s; mend that, and run again", strings.ToLower(t.labelB), failureText(f))
		}
		c := t.stagingFault(failureTitle(f), failureText(f))
		// Each run's order or post has another number.
		f.URL, f.Complaint = acrossBuilds(f.URL), acrossBuilds(f.Complaint)
		c.ID = t.stagingFault("", failureText(f)).ID
		if !slices.ContainsFunc(r.changes, func(earlier result.Change) bool { return earlier.ID == c.ID }) {
			r.changes = append(r.changes, c)
		}
	}
	since := fmt.Sprintf("the steps from step %d on lead to ", a.HaltedAt)
	told := slices.ContainsFunc(failures, func(f browser.Failure) bool { return f.Page && f.Status == b.Status })
	fault := func(title, what string) { r.changes = append(r.changes, t.stagingFault(title, what)) }
	switch {
	case told || t.expects(b.Status) && !b.Blank:
	case t.expects(b.Status):
		fault("The flow leads to a blank page", since+"a blank page")
	case b.Status >= http.StatusInternalServerError:
		return fails("on %s, %sa page that answers %s; mend that, and run again", strings.ToLower(t.labelB), since, statusName(b.Status))
	default:
		fault("The flow leads to "+statusName(b.Status), since+"a page that answers "+statusName(b.Status))
	}
	if b.FailedStep != "" {
		fault("", b.FailedStep)
	}
	return r
}

// stagingFault is something that went wrong on staging. With no title, Categorize makes one of what it says.
func (t table) stagingFault(title, what string) result.Change {
	c := wholeChange(result.Removed, "%s: on %s, %s", t.name, strings.ToLower(t.labelB), what)
	c.Edit.Title = title
	return c
}

func (t table) stagingHeld() result.Change {
	send := fmt.Sprintf("%d would send %s", t.b.HaltedAt, t.b.Blocked)
	return t.stagingFault("Step "+send, "step "+send+", which was held back")
}

// failuresAlone are staging's from the step on at which production stopped. A script's
// read that had failed so before, such as a guest's for the account, is the site's habit.
func (t table) failuresAlone() []browser.Failure {
	isEarlier := func(f browser.Failure) bool { return f.Step < t.a.HaltedAt }
	return slices.DeleteFunc(slices.Clone(t.b.Failures), func(f browser.Failure) bool {
		same := func(o browser.Failure) bool { return o.Method == f.Method && o.URL == f.URL && o.Status == f.Status }
		habit := slices.ContainsFunc(t.a.Failures, same) || slices.ContainsFunc(t.b.Failures, func(o browser.Failure) bool { return isEarlier(o) && same(o) })
		heldBack := f.Step == t.b.HaltedAt && f.Write && f.Status == 0 && f.Complaint == ""
		return isEarlier(f) || heldBack || f.Page && f.Status != 0 && f.Status == t.Status || !f.Page && !f.Write && habit
	})
}

func failureTitle(f browser.Failure) string {
	switch {
	case f.Complaint != "":
		return fmt.Sprintf("Step %d leads to %s", f.Step, f.Complaint)
	case f.Status == 0:
		return fmt.Sprintf("The browser refuses a request of step %d", f.Step)
	}
	return fmt.Sprintf("Step %d is answered with %s", f.Step, statusName(f.Status))
}

func failureText(f browser.Failure) string {
	if f.Complaint != "" {
		return fmt.Sprintf("%s led to %s", f.During, f.Complaint)
	}
	outcome := "answered " + statusName(f.Status)
	if f.Status == 0 && f.Lost {
		outcome = "got no answer"
	} else if f.Status == 0 {
		outcome = "was refused by the browser"
	}
	return fmt.Sprintf("%s led to %s %s, which %s", f.During, f.Method, f.URL, outcome)
}

// wasStopped reports whether a side of a flow's pair never got to where it was to be compared.
func wasStopped(pair *result.Pair) bool { return pair.Production.StoppedAt+pair.Staging.StoppedAt > 0 }

// warnOfStop keeps a pair whose changes are accepted from reading as compared. A skipped one says so already.
func warnOfStop(pair *result.Pair) {
	for _, side := range pair.Sides() {
		if side.StoppedAt > 0 && len(pair.Changes) > 0 {
			side.Warnings = append(slices.Clip(side.Warnings), fmt.Sprintf("the flow stopped at step %d, so the pictures were not compared", side.StoppedAt))
		}
	}
}
