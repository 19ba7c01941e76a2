package verdict

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"pagepair/core/result"
)

// A ruling is the answer of the table of arrivals. Its zero value lets the oracles look.
type ruling struct {
	fails, skips string
	held         *result.HeldBack
	changes      []result.Change
	gap          result.Gap
}

func (r ruling) made() bool { return r.fails+r.skips+r.gap.What != "" || len(r.changes) > 0 }

func fails(format string, args ...any) ruling { return ruling{fails: fmt.Sprintf(format, args...)} }
func skips(format string, args ...any) ruling { return ruling{skips: fmt.Sprintf(format, args...)} }

func differs(kind result.ChangeKind, format string, args ...any) ruling {
	return changed(wholeChange(kind, format, args...))
}

func changed(changes ...result.Change) ruling { return ruling{changes: changes} }

// Arrive rules on what came back on each side, before any oracle looks.
// Whatever could make two wrong answers look like a pass is an error here.
func Arrive(pair *result.Pair, q Asked, production, staging Arrival) {
	if pair.Kind == result.Browsers { // both show staging
		production.Crossed = false
	}
	pair.Production.StoppedAt, pair.Staging.StoppedAt = production.HaltedAt, staging.HaltedAt
	t := table{q, production, staging, nameOf(pair), pair.Production.Label, pair.Staging.Label}
	switch r := t.ruling(); {
	case r.fails != "":
		Fail(pair, r.fails)
	case r.skips != "":
		skip(pair, r.skips)
		pair.HeldBack = r.held
	case r.gap.What != "":
		pair.Staging.Gaps = append(pair.Staging.Gaps, r.gap)
	default:
		pair.Changes = append(pair.Changes, r.changes...)
	}
	warnOfStop(pair)
	Settle(pair)
}

// table is the one table of arrivals, for pages, states, responses and files.
// The first row that fits holds. a is production and b is staging.
type table struct {
	Asked
	a, b           Arrival
	name           string
	labelA, labelB string
}

func (t table) ruling() ruling {
	for _, rows := range []func() ruling{t.turnedAway, t.halted, t.heldBack, t.absent} {
		if r := rows(); r.made() {
			return r
		}
	}
	return t.answered()
}

// heldBack has the rows for what was not sent, or not all of it.
func (t table) heldBack() ruling {
	a, b := t.a, t.b
	held, blocked := a, cmp.Or(a.Blocked, b.Blocked)
	if a.Held == nil {
		held = b
	}
	end := func(x Arrival) string {
		if x.Held != nil {
			return Destination(x.Held.Name)
		}
		return Destination(x.Ended)
	}
	writes := t.Replayed != nil && t.Replayed.Writes
	switch {
	case t.Excused != "":
		return skips("%s", t.Excused)
	case held.Fate == HeldBack && b.Fate == Came && b.Status >= http.StatusInternalServerError:
		return fails("staging answered %s; production was not asked, as writes is staging", statusName(b.Status))
	case t.Replayed != nil && (a.Fate == Failed || b.Fate == Failed):
		return ruling{}
	case writes && b.Fate == HeldBack:
		return skips("not sent, since a %s may change data; writes: staging or writes: both in the project lets it through", t.Replayed.Method)
	case writes && a.Fate == HeldBack:
		return skips("sent to staging only, since a %s may change data on production; writes: both in the project lets it through", t.Replayed.Method)
	case held.Fate == HeldBack:
		return ruling{skips: "held back, as " + held.Held.Reason, held: held.Held}
	case held.Fate == LedToHeld && (a.Fate == NotStored || end(a) == end(b)):
		return ruling{skips: fmt.Sprintf("it leads on to %s, which was held back, as %s", held.Held.Name, held.Held.Reason), held: held.Held}
	case held.Fate == LedToHeld && (a.Held != nil || a.Fate == Came) && (b.Held != nil || b.Fate == Came):
		return differs(result.Removed, "%s leads to %s → %s", t.name, end(a), end(b))
	case blocked == "" || b.Fate != Came || a.HaltedAt+b.HaltedAt > 0:
		return ruling{}
	case b.Blocked == "" && b.FailedStep != "": // a side that could write must still get through its steps
		return differs(result.Removed, "%s: on staging, %s", t.name, b.FailedStep)
	}
	return skips("%s", BehindWrite(blocked))
}

// BehindWrite is why a state is skipped that a blocked write leads to.
func BehindWrite(write string) string {
	return fmt.Sprintf("this state lies behind a write (%s), which was blocked; writes: both compares it, and ignore-paths passes over a request that does not matter", write)
}

// absent has the rows for a side that gave no page.
func (t table) absent() ruling {
	a, b := t.a, t.b
	isNew := a.Fate == NotStored && b.Fate == Came
	switch {
	case a.Fate == Came && b.Fate == Came:
		return ruling{}
	case b.Fate == Unsupported:
		return ruling{gap: result.Gap{What: "viewport", Why: b.Why}}
	case a.Fate == Unsupported:
		return ruling{gap: result.Gap{What: "viewport", Why: a.Why}}
	case t.Found && (a.Fate == Download || a.Fate == NotStored) && b.Fate == Download:
		return skips("%s", b.Why)
	case isNew && t.Found && (dead(b.Status) || b.Elsewhere):
		return skips("a link or the sitemap leads here, but it is dead or leaves the site, and the baseline does not have it")
	case isNew && !t.expects(b.Status):
		return fails("the page is not in the baseline and answered %s; %s", statusName(b.Status), t.hint(b.Status))
	case isNew && t.unfit(b) != "":
		return fails("the page is not in the baseline, and %s", t.unfit(b))
	case isNew:
		return differs(result.Inserted, "%s is not in the baseline", t.name)
	case a.Fate == Came && b.Fate == NotReached:
		return differs(result.Removed, "%s is in the baseline, but no link, sitemap or listed page leads to it now", t.name)
	case a.Fate == Came && b.Fate == Missing:
		return differs(result.Removed, "%s is missing on staging", t.name)
	case a.Fate == Missing && b.Fate == Came:
		return differs(result.Inserted, "%s is new on staging", t.name)
	case a.Fate == Download && b.Fate == Came:
		return differs(result.Removed, "%s: a download → %s", t.name, statusName(b.Status))
	case a.Fate == Came && b.Fate == Download:
		return differs(result.Inserted, "%s: %s → a download", t.name, statusName(a.Status))
	}
	var messages []string
	if a.Why != "" {
		messages = append(messages, t.labelA+": "+a.Why)
	}
	if b.Why != "" {
		messages = append(messages, t.labelB+": "+b.Why)
	}
	return fails("%s", strings.Join(messages, ". "))
}

// answered has the rows for two sides that both came.
func (t table) answered() ruling {
	a, b, r := t.a, t.b, cmp.Or(t.Replayed, &Replayed{})
	replayed, sent := t.Replayed != nil, "browser"
	if replayed {
		sent = "request"
	}
	labelA, labelB := strings.ToLower(t.labelA), strings.ToLower(t.labelB)
	goodA, goodB := t.expects(a.Status), t.expects(b.Status)
	gone := dead(a.Status) && dead(b.Status)
	away := a.Elsewhere && b.Elsewhere && Destination(a.Arrived) == Destination(b.Arrived)
	lost := t.lost()
	switch {
	case replayed && (a.Status == http.StatusTooManyRequests || b.Status == http.StatusTooManyRequests):
		return fails("a side answered 429 Too Many Requests; lower the project's replay rate")
	case a.Crossed && b.Crossed:
		return fails("each side sent the %s on to the other; check the two addresses", sent)
	case b.Crossed && (replayed || !a.Elsewhere):
		return sentToProduction(sent, b.URL)
	case a.Crossed && (replayed || !b.Elsewhere):
		return fails("production sent the %s on to staging (%s), so production was not seen; check the two addresses", sent, a.URL)
	case r.After != "" && (b.Status < http.StatusInternalServerError || !goodA):
		return skips("%s", dependsOn(r.After))
	case !goodA && !goodB && a.Status == r.Status && a.Status < http.StatusInternalServerError: // the recording declares it
		return ruling{}
	case gone && t.Found:
		return skips("a link or the sitemap leads here, but both sides answer %s", statusName(b.Status))
	case gone && replayed && !r.Writes:
		return skips("it was recorded, but both sides now answer %s", statusName(b.Status))
	case !goodA && !goodB:
		return fails("%s answered %s and %s answered %s; %s", labelA, statusName(a.Status), labelB, statusName(b.Status), t.hint(b.Status))
	case a.SignIn && b.SignIn:
		return fails("both sides show a sign-in page (%s) instead of this one; %s", b.URL, signInHint)
	case !goodB:
		return changed(statusChange(result.Removed, t.name, a.Status, b.Status))
	case !goodA:
		return changed(statusChange(result.Inserted, t.name, a.Status, b.Status))
	case lost.made() && !away:
		return lost
	case a.Blank && b.Blank && !away:
		return fails("both sides are blank; %s", blankHint)
	case a.FailedStep != "" && b.FailedStep != "":
		return fails("a step failed on both sides: %s", b.FailedStep)
	case away && t.Found:
		return skips("a link leads here, but both sides send it on to another site: %s", b.URL)
	case away:
		return fails("both sides sent the %s on to %s, so neither was seen; check the two addresses", sent, b.URL)
	case a.FailedStep != "":
		return differs(result.Inserted, "%s: on %s, %s", t.name, labelA, a.FailedStep)
	case b.FailedStep != "":
		return differs(result.Removed, "%s: on %s, %s", t.name, labelB, b.FailedStep)
	}
	return ruling{}
}

func sentToProduction(what, address string) ruling {
	return fails("staging sent the %s on to production (%s), so staging was not seen; check its redirects and sign-in", what, address)
}

const signInHint = "record a sign-in in the window, or check that the project's login still works"

// hint is the next step for an answer with the wrong status.
func (q Asked) hint(status int) string {
	denied := status == http.StatusUnauthorized || status == http.StatusForbidden
	switch r := q.Replayed; {
	case r != nil && r.Writes && r.Empty:
		return "the file has no body for this request, as access logs never do; record it, or add its path to ignore-paths"
	case r != nil && denied:
		return "check the project's auth and login, and that the test case loads a form before it sends it"
	case r != nil:
		return "if that is right, add its path to ignore-paths"
	case q.Status != 0:
		return fmt.Sprintf("the project expects %d", q.Status)
	case denied:
		return "check the project's auth and login"
	}
	return fmt.Sprintf("if that is right, give the page status: %d", status)
}

func dependsOn(write string) string {
	return fmt.Sprintf("it depends on %s, which was not sent to both sides; writes: both in the project lets that through", write)
}

// AfterWrite skips a judged response that differs after a write which staging alone
// got, since that may be the write's doing. A failure of the server is not.
func AfterWrite(pair *result.Pair, write string) {
	if pair.Status == result.Different && pair.Staging.HTTPStatus < http.StatusInternalServerError {
		skip(pair, dependsOn(write))
	}
}

// Usable reports whether one side's page can stand as a reference: it would be
// compared if both sides showed it. If it would be an error, that is returned.
func Usable(q Asked, a Arrival) (bool, error) {
	if why := q.unfit(a); why != "" {
		return false, errors.New(why)
	}
	t := table{Asked: q, a: a, b: a}
	switch r := t.ruling(); {
	case r.fails == "":
		return !r.made(), nil
	case a.Fate != Came:
		return false, errors.New(a.Why)
	case !q.expects(a.Status):
		return false, fmt.Errorf("it answered %s; %s", statusName(a.Status), q.hint(a.Status))
	case a.SignIn:
		return false, fmt.Errorf("it shows a sign-in page (%s) instead of this one; %s", a.URL, signInHint)
	case a.FailedStep != "":
		return false, errors.New(a.FailedStep)
	}
	return false, fmt.Errorf("it sent the browser on to %s, so it was not seen; check the address", a.URL)
}
