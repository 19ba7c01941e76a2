package visit

import (
	"slices"
	"sync"

	"pagepair/core/browser"
	"pagepair/core/secret"
)

// An account is one sign-in that captures share, as it changes in a run.
type account struct {
	// byHand is set if no login can make it again.
	byHand bool
	// turn is shared by captures, and held alone to sign in again or while keys rotate.
	turn sync.RWMutex

	mu      sync.Mutex
	session browser.Session
	// number counts the sign-ins before this one.
	number int
	// inside is how the landing looks with the sign-in. It is zero until that is known.
	inside landing
	// changed is set once a page has replaced a key, and rotates once the old one may have stopped working for that.
	changed, rotates bool
	// failed is why signing in again did not work. It is not tried twice, as that may lock the account.
	failed error

	guestOnce sync.Once
	guest     landing
}

// newAccount is nil for a guest.
func newAccount(session browser.Session, byHand bool) *account {
	if session.Landing.URL == "" {
		return nil
	}
	a := &account{byHand: byHand, session: session}
	if !byHand {
		a.inside = landingOf(session.Landing)
	}
	return a
}

func (a *account) current() browser.Session {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.session
}

// state is the number of the sign-in, and how its landing looks.
func (a *account) state() (number int, inside landing) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.number, a.inside
}

// isBlind reports whether a guest was seen to get the same landing.
func (a *account) isBlind() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.guest == a.inside
}

// share waits for a capture's turn, and returns what ends it.
func (a *account) share() (end func()) {
	a.turn.RLock()
	a.mu.Lock()
	alone := a.rotates || a.inside == landing{}
	a.mu.Unlock()
	if !alone {
		return a.turn.RUnlock
	}
	a.turn.RUnlock()
	a.turn.Lock()
	return a.turn.Unlock
}

// replace takes a new sign-in.
func (a *account) replace(session browser.Session) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.session, a.number, a.rotates = session, a.number+1, a.rotates || a.changed
}

// note hears what the browser held after a capture, and reports whether it has taken new keys from that.
// Many sites renew a cookie on each page and still take the old one, and then no page should
// get what another has left in it. A sign-in by hand cannot be risked to find that out.
func (a *account) note(after browser.Session) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	renewed := withValuesOf(a.session, after)
	if slices.Equal(secret.Of(secret.InSession(renewed).Sure...).Values(), secret.Of(secret.InSession(a.session).Sure...).Values()) {
		return false
	}
	if a.changed, a.rotates = true, a.rotates || a.byHand; a.rotates {
		a.session = renewed
	}
	return a.rotates
}

// withValuesOf is a session with the values that another has under its names, and nothing more.
func withValuesOf(session, other browser.Session) browser.Session {
	session.Cookies, session.Storage = slices.Clone(session.Cookies), slices.Clone(session.Storage)
	for i, c := range session.Cookies {
		if j := slices.IndexFunc(other.Cookies, func(o browser.Cookie) bool { return o.Name == c.Name && o.Domain == c.Domain && o.Path == c.Path }); j >= 0 {
			session.Cookies[i].Value = other.Cookies[j].Value
		}
	}
	renewed := func(items, others [][2]string) [][2]string {
		items = slices.Clone(items)
		for i, item := range items {
			if j := slices.IndexFunc(others, func(o [2]string) bool { return o[0] == item[0] }); j >= 0 {
				items[i] = others[j]
			}
		}
		return items
	}
	for i := range session.Storage {
		s := &session.Storage[i]
		if j := slices.IndexFunc(other.Storage, func(o browser.Storage) bool { return o.Origin == s.Origin }); j >= 0 {
			o := other.Storage[j]
			if s.Local, s.Session = renewed(s.Local, o.Local), renewed(s.Session, o.Session); len(o.Databases) > 0 {
				s.Databases = o.Databases
			}
		}
	}
	return session
}
