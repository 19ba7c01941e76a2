package run

import (
	"fmt"
	"net/http"
	"strings"

	"pagepair/core/action"
	"pagepair/core/replay"
	"pagepair/core/result"
)

// lastWrite is a test case's latest write that a side did not get.
type lastWrite struct {
	what string // such as "POST /cart"; empty if there is none
	// redirected is set until the next request, which then shows the write's outcome.
	redirected bool
}

// ruleTurn judges what came back on each side, before any oracle looks. Whatever
// could make two wrong responses look like a pass is an error here.
func (r *replayer) ruleTurn(t *turn, replies [2]reply, held *lastWrite) {
	pair, a, b := &t.pair, replies[0], replies[1]
	crossed := func(i int) bool { return r.opposite(r.sites[i]).Claims(replies[i].Location, r.sites[i].base) }
	unexpected := func(x reply) bool { return x.Location != "" && !t.Redirected() }
	atSignIn := func(side result.Side) bool {
		where, _, _ := strings.Cut(side.Redirect, "?")
		return signInWord.MatchString(where) && !signInWord.MatchString(t.Name) || r.app.Login != nil && where == r.app.Login.Path && where != "/"
	}
	failing := a.Status >= http.StatusBadRequest && b.Status >= http.StatusBadRequest
	asRecorded := a.Status == t.Status || t.Status < http.StatusBadRequest && !t.Redirected() && a.Status < http.StatusBadRequest && a.Location == ""
	switch {
	case t.sign.Kind == action.SignOut:
		skip(pair, "not sent, since it would end the sign-in that all test cases share")
	case b.Status >= http.StatusInternalServerError && !a.sent:
		fail(pair, fmt.Sprintf("staging answered %s; production was not asked, as writes is staging", statusName(b.Status)))
	case !a.sent && !t.Writes():
		r.skipHeld(pair, link{name: pair.Name, sign: t.sign}, false)
	case !b.sent:
		skip(pair, fmt.Sprintf("not sent, since a %s may change data; writes: staging or writes: both in the project lets it through", t.Method))
	case !a.sent:
		skip(pair, fmt.Sprintf("sent to staging only, since a %s may change data on production; writes: both in the project lets it through", t.Method))
	case a.Status == http.StatusTooManyRequests || b.Status == http.StatusTooManyRequests:
		fail(pair, "a side answered 429 Too Many Requests; lower the project's replay rate")
	case crossed(1) && a.Location != b.Location || crossed(1) && unexpected(b):
		fail(pair, "staging sent the request on to production, so staging was not seen; check its redirects and sign-in")
	case crossed(0) && (a.Location != b.Location || unexpected(a)):
		fail(pair, "production sent the request on to staging, so production was not seen; check the two addresses")
	case unexpected(a) && unexpected(b) && pair.Production.Redirect == pair.Staging.Redirect && !r.targets[0].Follows(pair.Production.Redirect):
		r.skipHeld(pair, link{name: pair.Production.Redirect, sign: action.Commanded(pair.Production.Redirect)}, true)
	case held.what != "" && (held.redirected || !asRecorded) && (b.Status < http.StatusInternalServerError || failing):
		skip(pair, held.reason())
	case failing && a.Status == t.Status && a.Status < http.StatusInternalServerError: // the recording declares it
	case dead(a.Status) && dead(b.Status) && !t.Writes():
		skip(pair, "it was recorded, but both sides now answer "+statusName(b.Status))
	case failing:
		fail(pair, fmt.Sprintf("production answered %s and staging answered %s; %s", statusName(a.Status), statusName(b.Status), replayHint(t, b.Status)))
	case unexpected(a) && unexpected(b) && atSignIn(pair.Production) && atSignIn(pair.Staging):
		fail(pair, fmt.Sprintf("both sides lead to a sign-in page (%s) instead of this one; add a login to the project, or check that it still works", pair.Staging.Redirect))
	case unexpected(a) && replay.IsRedirect(a.Status) && replay.IsRedirect(b.Status) && destination(a.Location) == destination(b.Location):
		fail(pair, fmt.Sprintf("both sides sent the request on to %s, so neither was seen; check the two addresses", pair.Staging.Redirect))
	}
}

func replayHint(t *turn, status int) string {
	switch {
	case t.Writes() && t.Body == "":
		return "the file has no body for this request, as access logs never do; record it, or add its path to ignore-paths"
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return "check the project's auth and login, and that the test case loads a form before it sends it"
	}
	return "if that is right, add its path to ignore-paths"
}

func (h *lastWrite) reason() string {
	return fmt.Sprintf("it depends on %s, which was not sent to both sides; writes: both in the project lets that through", h.what)
}

// settle takes note of a judged turn. Once staging alone has had a write, a difference
// may be the write's doing, unless it is a failure of the server.
func (h *lastWrite) settle(t *turn, productionWrites, stagingWrites bool) {
	pair := &t.pair
	if h.what != "" && stagingWrites && pair.Status == result.Different && pair.Staging.HTTPStatus < http.StatusInternalServerError {
		pair.Changes, pair.Oracles = []result.Change{}, map[result.Oracle]result.Status{}
		skip(pair, h.reason())
	}
	if h.redirected = false; t.sign.Kind != action.Page && (t.Writes() || t.sign.Kind != action.SignOut) && !productionWrites {
		where, _, _ := strings.Cut(pair.Name, "?")
		*h = lastWrite{t.Method + " " + where, t.Redirected()}
	}
}
