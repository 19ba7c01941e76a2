package visit

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/lazy"
	"pagepair/core/result"
	"pagepair/core/secret"
	"pagepair/core/verdict"
)

// A sign-in that has ended shows both sides as a guest sees them, and so would pass. A capture that
// hints at that is checked against the page on which signing in ended, and taken again if need be.

// A landing is what a page shows of who is signed in.
type landing struct {
	where                     string
	expected, signOut, signIn bool
	// denied is set if the site has refused the page, or one of its requests for want of a sign-in.
	denied bool
}

func landingOf(l browser.Landing) landing {
	return landing{where: placeOf(l.URL), expected: l.Expected, signOut: l.SignOut, signIn: l.SignIn}
}

// placeOf is an address without what a site adds to or takes from its own spelling.
func placeOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	return verdict.Destination("/"+u.Path+"/") + "#" + browser.WithoutQuery(u.Fragment)
}

func endOf(s *Site, c *browser.Capture) landing {
	l := landingOf(c.End)
	l.denied = c.Status == http.StatusUnauthorized || c.Status == http.StatusForbidden || c.Vitals != nil && slices.ContainsFunc(c.Vitals.Failed, func(f result.FailedRequest) bool {
		u, err := url.Parse(f.Address)
		return err == nil && f.Status == http.StatusUnauthorized && s.Access.Neighbours(u)
	})
	return l
}

// lacks reports whether a page has lost the signs of being signed in.
func (l landing) lacks(inside landing) bool {
	if inside.expected || inside.signOut {
		return l.denied || (!inside.expected || !l.expected) && (!inside.signOut || !l.signOut)
	}
	return l.denied || l.signIn && !inside.signIn
}

// doubts reports whether an attempt may have had no sign-in: from its start, or at all.
func doubts(s *Site, a attempt, inside landing) (atStart, atAll bool) {
	if a.last == nil {
		return a.onward != nil, a.onward != nil // the way to a sign-in page may look like an action
	}
	start := landingOf(a.last.Landing)
	atStart = start.lacks(inside) || start.where != placeOf(a.asked)
	keysLost := len(a.keys.Sure) > 0 && len(secret.InSession(a.last.Session).Sure) == 0
	return atStart, atStart || keysLost || a.last.FailedStep != "" || slices.ContainsFunc(append(slices.Clone(a.earlier), a.last), func(c *browser.Capture) bool {
		return endOf(s, c).lacks(inside) || c.End.URL != c.Landing.URL && !c.End.Expected && !c.End.SignOut
	})
}

var signsOut = lazy.Compile(`(?i)` + action.SignOutWords)

var (
	errEndedByHand  = errors.New("the sign-in that was made by hand has ended; sign in again")
	errEndedInSteps = errors.New("the sign-in ended during the steps, which had already sent a form and so were not taken again; run it again")
)

// signedIn makes an attempt, and another after signing in again if the sign-in has ended.
func (v *Visitor) signedIn(ctx context.Context, s *Site, view View, try func() attempt) attempt {
	acc := s.account
	if acc == nil {
		return try()
	}
	noted := func() attempt { return v.noted(s, try()) }
	end := acc.share()
	if _, inside := acc.state(); inside == (landing{}) {
		v.learnInside(ctx, s, view)
	}
	number, inside := acc.state()
	a := noted()
	atStart, atAll := doubts(s, a, inside)
	meant := !atStart && slices.ContainsFunc(view.Page.Steps, func(step browser.Step) bool { return signsOut.MatchString(step.Selector + step.Value) })
	fine := !atAll || meant || v.stillIn(ctx, s, view) || ctx.Err() != nil
	if end(); fine {
		return a
	} else if acc.byHand {
		return attempt{err: errEndedByHand}
	}
	mayWrite := view.Page.Writes == "" || s.Allows(view.Page.Writes)
	if !atStart && len(view.Page.Steps) > 0 && mayWrite && a.last.Traffic.Wrote {
		// With no sign of its end on any page, the doubt was only that nothing could tell.
		if !endOf(s, a.last).lacks(inside) && acc.isBlind() {
			return a
		}
		return attempt{err: errEndedInSteps}
	}

	acc.turn.Lock()
	defer acc.turn.Unlock()
	if now, _ := acc.state(); now != number { // another has signed in meanwhile
		a = noted()
		if _, atAll = doubts(s, a, inside); !atAll || v.stillIn(ctx, s, view) {
			return a
		}
	}
	if err := v.renew(ctx, s); err != nil {
		return attempt{err: err}
	}
	a = noted()
	if _, atAll = doubts(s, a, inside); atAll && number == 0 {
		v.learnInside(ctx, s, view) // what showed right after signing in may show only then
	}
	return a
}

func (v *Visitor) noted(s *Site, a attempt) attempt {
	if a.last != nil && s.account.note(a.last.Session) && s.account.byHand && v.o.Rotated != nil {
		v.o.Rotated(s.Side, s.account.current())
	}
	return a
}

// Renew signs a side in again, if it has a login that made its sign-in.
func (v *Visitor) Renew(ctx context.Context, s *Site) error {
	if s.account == nil || s.account.byHand {
		return nil
	}
	s.account.turn.Lock()
	defer s.account.turn.Unlock()
	return v.renew(ctx, s)
}

// renew needs the account's turn alone.
func (v *Visitor) renew(ctx context.Context, s *Site) error {
	if s.account.failed != nil {
		return s.account.failed
	}
	v.o.Progress.Doing("Signing in again on " + string(s.Side))
	session, err := v.NewSession(ctx, s)
	if err != nil {
		if err = fmt.Errorf("the sign-in ended, and signing in again failed: %w", err); ctx.Err() == nil {
			s.account.failed = err
		}
		return err
	}
	s.account.replace(session)
	s.spellings.Clear()
	return nil
}

// lookAtLanding is zero if the page did not come.
func (v *Visitor) lookAtLanding(ctx context.Context, s *Site, at string, view View) landing {
	name, onSite := v.NameOn(s, at)
	if !onSite || !v.Named(name).Sign.Allowed(false, false) {
		name = "/"
	}
	a := v.attempt(ctx, s, View{Page: Page{Link: Link{Name: name}, Found: true}, Browser: view.Browser, Viewport: view.Viewport, LinksOnly: true}, nil, nil)
	if a.last == nil {
		return landing{}
	} else if s.account != nil {
		v.noted(s, a)
	}
	return endOf(s, a.last)
}

func (v *Visitor) learnInside(ctx context.Context, s *Site, view View) {
	seen := v.lookAtLanding(ctx, s, s.account.current().Landing.URL, view)
	s.account.mu.Lock()
	defer s.account.mu.Unlock()
	if seen != (landing{}) && (s.account.byHand || !seen.denied && !seen.signIn && seen.where == s.account.inside.where) {
		s.account.inside = seen
	}
}

// stillIn reports whether the sign-in works. Where a guest sees the same, only signing in again can tell.
func (v *Visitor) stillIn(ctx context.Context, s *Site, view View) bool {
	acc, at := s.account, s.account.current().Landing.URL
	_, inside := acc.state()
	if now := v.lookAtLanding(ctx, s, at, view); now != inside {
		return acc.byHand && (now == landing{} || inside == landing{})
	}
	acc.guestOnce.Do(func() {
		guest := &Site{Side: s.Side, Base: s.Base, Access: s.Access, countsAs: s.countsAs, moves: s.moves, login: s.login}
		guest.Access.Session = browser.Session{}
		seen := v.lookAtLanding(ctx, guest, at, view)
		acc.mu.Lock()
		defer acc.mu.Unlock()
		acc.guest = seen
	})
	return acc.byHand || !acc.isBlind()
}

// OwnSession is a sign-in for a tester's browser. If the site allows a user only one at a time, the captures go over to it.
func (v *Visitor) OwnSession(ctx context.Context, s *Site) (session browser.Session, shared bool, err error) {
	if s.account == nil || s.account.byHand {
		return s.Now().Session, true, nil
	}
	if session, err = v.NewSession(ctx, s); err != nil {
		return session, false, err
	}
	view := View{Browser: v.Browsers[0], Viewport: v.o.App.Viewports[0]}
	if _, inside := s.account.state(); v.lookAtLanding(ctx, s, session.Landing.URL, view).lacks(inside) {
		s.account.replace(session)
		return session, true, nil
	}
	s.account.mu.Lock()
	changed := s.account.changed
	s.account.mu.Unlock()
	if changed { // that look may have used a key up
		err = v.Renew(ctx, s)
	}
	return session, false, err
}
