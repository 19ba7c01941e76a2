package run

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"

	"pagepair/core/action"
	"pagepair/core/result"
)

// heldError is in place of a side's page if the rule held its request back.
type heldError struct {
	link
	// onward is set if the page was asked for, and led on to this link.
	onward bool
}

func (e *heldError) Error() string { return "held back, as " + e.sign.Why }

func heldIn(s shot) *heldError {
	held, _ := errors.AsType[*heldError](s.err)
	return held
}

// ruleHeld judges a pair of which a side was held back, and reports whether it was one.
func (v *visitor) ruleHeld(pair *result.Pair, production, staging shot) bool {
	a, b := heldIn(production), heldIn(staging)
	held := cmp.Or(a, b)
	end := func(h *heldError, s shot) string {
		if h != nil {
			return destination(v.secrets.Text(h.name))
		}
		return destination(s.ended)
	}
	switch {
	case held == nil:
		return false
	case !held.onward && staging.err == nil && staging.Status >= http.StatusInternalServerError:
		fail(pair, fmt.Sprintf("staging answered %s; production was not asked, as writes is staging", statusName(staging.Status)))
	case !held.onward || errors.Is(production.err, errNotInBaseline) || end(a, production) == end(b, staging):
		v.skipHeld(pair, held.link, held.onward)
	case a == nil && production.err != nil || b == nil && staging.err != nil:
		return false
	default:
		addFinding(pair, result.Removed, fmt.Sprintf("%s leads to %s → %s", pair.Name, end(a, production), end(b, staging)))
	}
	return true
}

// skipHeld skips a pair for a link that was held back. onward is set if that is not the pair's own address.
func (p *pipeline) skipHeld(pair *result.Pair, l link, onward bool) {
	pair.HeldBack = p.heldBack(l)
	why := "held back, as " + pair.HeldBack.Reason
	if onward {
		why = fmt.Sprintf("it leads on to %s, which was %s", pair.HeldBack.Name, why)
	}
	skip(pair, why)
}

func (p *pipeline) heldBack(l link) *result.HeldBack {
	kinds := [...]result.HeldKind{action.Doubtful: result.Doubtful, action.Certain: result.Action, action.SignOut: result.SignOut}
	held := &result.HeldBack{Name: l.name, Kind: kinds[l.sign.Kind], Reason: l.sign.Why, Words: l.words}
	p.secrets.Clean(&held.Name, &held.Reason, &held.Words)
	return held
}
