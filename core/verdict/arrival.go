package verdict

import (
	"net/http"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

// Fate is what became of asking one side.
type Fate int

// The fates.
const (
	Came   Fate = iota
	Failed      // a refused connection, a timeout, a file that cannot be read
	// HeldBack was not asked for, since that may change something. LedToHeld was, and led on to such an address.
	HeldBack
	LedToHeld
	Download
	Unsupported // the browser cannot show the viewport
	Missing     // a file that this side lacks
	NotStored   // the baseline lacks the page
	NotReached  // nothing leads to a page of the baseline any more
)

// Arrival is how a page, state, response or file came back on one side.
type Arrival struct {
	Fate Fate
	// Why says what happened, unless it Came.
	Why    string
	Held   *result.HeldBack
	Status int
	URL    string
	// Arrived is the page's name after redirects, or its address if it is elsewhere. Ended is the same after the steps.
	Arrived, Ended string
	// Elsewhere is set if it arrived off the site, and Crossed if it arrived or ended on the other side.
	Elsewhere, Crossed bool
	// SignIn is set if a sign-in page came instead.
	SignIn     bool
	FailedStep string
	// Blocked is the first write of the steps that was held back.
	Blocked string
	// HaltedAt is the number of the step at which a flow stopped for that.
	HaltedAt int
	// MayWrite is set if the flow may change this side, and so should not have to stop.
	MayWrite bool
	// Failures are those of the site's own requests, and of any page. Each has its name for a URL.
	Failures []browser.Failure
	// BotCheck says by what the page is known for one. Blank is set if it draws nothing.
	BotCheck string
	Blank    bool
	// Lost is what the page did not get, and Reached the third parties that answered it.
	Lost    []Loss
	Reached []string
	// Stored is set for a baseline's page, of whose requests nothing is known.
	Stored bool
}

// Asked is what both sides were asked for.
type Asked struct {
	// Found is set for a page that a link, a sitemap or exploring led to, and that nobody listed.
	Found bool
	// Status is the one that the project expects; 0 means success.
	Status int
	// First is set for the first or only pair of a page.
	First bool
	// Excused, if set, is why there is nothing to compare, whatever came.
	Excused string
	// Replayed is nil for all but a replayed request.
	Replayed *Replayed
}

// Replayed is a request of a test case.
type Replayed struct {
	Method string
	// Writes is set for a method that may change data, and Empty if it has no body.
	Writes, Empty bool
	// Status is the one that was recorded.
	Status int
	// After is an earlier write that a side did not get, if this answer shows its outcome.
	After string
}

func (q Asked) expects(status int) bool {
	return status == q.Status || q.Status == 0 && status < http.StatusBadRequest
}

func dead(status int) bool { return status == http.StatusNotFound || status == http.StatusGone }

// isArrival reports whether a change says that a side did not give what was asked for.
func isArrival(c result.Change) bool { return c.Oracle == result.Path && c.Kind != result.Changed }

// SignInSigns tell whether a sign-in page came instead of the one that was asked for.
type SignInSigns struct {
	// Asked and Arrived are names of pages. Login is that of the project's login, if it has one.
	Asked, Arrived, Login string
	// AsksPassword is set for a page that is little more than a sign-in form, and HasFields if it has the login's.
	AsksPassword, HasFields bool
}

var signInWord = lazy.Compile(`(?i)(^|[/._-])((log|sign)[-_]?(in|on)|sso|o?auth2?|authori[sz]e|authenticate|saml2?|sessions?/new)($|[/._-])`)

// Shown reports whether they point to a sign-in page.
func (s SignInSigns) Shown() bool {
	where := func(name string) string {
		name, _, _ = strings.Cut(name, "?")
		return strings.TrimRight(name, "/")
	}
	asked, got, login := where(s.Asked), where(s.Arrived), where(s.Login)
	if signInWord.MatchString(asked) {
		return false
	}
	if s.Login != "" && asked != login && (got == login && got != "" || s.AsksPassword && s.HasFields) {
		return true
	}
	return asked != got && (s.AsksPassword || signInWord.MatchString(got))
}
