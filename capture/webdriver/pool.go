// Package webdriver drives browsers over the W3C's protocols: BiDi for Firefox
// and wherever a server offers it, and classic WebDriver elsewhere.
package webdriver

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"sync"
	"time"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

const (
	startTimeout = 2 * time.Minute
	closeTimeout = 20 * time.Second
)

// outfit is what a browser is given at its start, and cannot change later.
type outfit struct {
	dark   bool
	excuse excuse
	// The rest is for classic browsers, which serve one page each.
	density          float64
	locale, timeZone string
	noBeacons        bool
	// blocked has the expression of each of the project's blocks on a line.
	blocked string
	// relayed is set if all requests are to go through a relay.
	relayed bool
	// signedIn is the origin that has cookies to keep to itself, if any has.
	signedIn url.URL
}

// session is one running browser. It shows one page at a time, since a second
// window would take the focus from the first, and with it menus and focus rings.
type session interface {
	version() string
	classic() bool
	safeguards() safeguards
	open(context.Context, engine.Setup) (page, error)
	close()
}

// page is a tab of a session.
type page interface {
	engine.Tab
	// leave closes the tab, and reports whether its session can show another.
	leave() bool
}

// starter starts a session. If the context ends first it leaves nothing behind.
type starter func(context.Context, outfit) (session, error)

// running is a session and what it was started with.
type running struct {
	session
	outfit outfit
}

// spare is a session that waits for a page.
type spare struct {
	running
	since time.Time
}

// bounds say how many sessions a pool has.
type bounds struct {
	// limit is how many work at once, and how many are kept.
	limit int
	// perCertificate keeps that many for each excused certificate, or two sides would restart each other's browsers.
	perCertificate bool
	// linger is how long an unused session is kept; 0 is for ever.
	linger time.Duration
}

// pool is an engine of sessions that are started as pages need them.
type pool struct {
	start      starter
	about      string
	isClassic  bool
	safeguards safeguards

	open     context.Context // ends with Close
	shut     context.CancelFunc
	starting sync.WaitGroup

	mu      sync.Mutex
	changed chan struct{} // closed and replaced whenever a waiting page should look again
	bounds
	busy    []running
	spares  []spare
	growing bool // one session at a time is asked for, so that few wait in a grid's queue
}

// newPool starts the first session, to learn what the browser is.
func newPool(ctx context.Context, start starter, b bounds) (engine.Engine, error) {
	first, err := start(ctx, outfit{})
	if err != nil {
		return nil, err
	}
	p := &pool{start: start, about: first.version(), isClassic: first.classic(), safeguards: first.safeguards(), bounds: b, changed: make(chan struct{})}
	p.open, p.shut = context.WithCancel(context.Background())
	p.keep(first, outfit{})
	return p, nil
}

func (p *pool) Version() string { return p.about }

func (p *pool) Traits() engine.Traits { return engine.Traits{Pooled: true, Classic: p.isClassic} }

func (p *pool) Answers(context.Context) bool { return p.open.Err() == nil }

func (p *pool) Open(ctx context.Context, setup engine.Setup) (engine.Tab, error) {
	wanted := outfit{dark: setup.Viewport.Dark, excuse: excuseOf(setup.Access.Certificate, setup.Site.Origin)}
	if p.isClassic {
		wanted.density, wanted.locale, wanted.timeZone, wanted.noBeacons = setup.Viewport.Density, setup.Locale, setup.TimeZone, !setup.Beacons
		for _, b := range setup.Block {
			wanted.blocked += b.Expression + "\n"
		}
		wanted.relayed = p.safeguards.asks && setup.Allow != nil && !setup.PagesOnly
		if signedIn(setup.Site, setup.Access) {
			wanted.signedIn = setup.Site.Origin
		}
	}
	for {
		s, waited, err := p.take(ctx, wanted)
		if err != nil {
			return nil, err
		}
		// A server may give BiDi to one session and not to the next.
		if err := s.safeguards().refusal(setup.Site, setup.Access, setup.Block); err != nil {
			p.giveBack(s, wanted, true)
			return nil, fmt.Errorf("%s %w", s.version(), err)
		}
		if setup.HoldsWrites && !s.safeguards().asks {
			p.giveBack(s, wanted, true)
			return nil, fmt.Errorf("%w: %s cannot hold back a flow's writes, as classic WebDriver has no way to", browser.ErrUnsupported, p.about)
		}
		opening, cancel := context.WithTimeoutCause(ctx, startTimeout, engine.ErrHung)
		opened, err := s.open(opening, setup)
		cancel()
		if err == nil {
			return &lent{page: opened, giveBack: func(usable bool) { p.giveBack(s, wanted, usable) }}, nil
		}
		p.giveBack(s, wanted, false)
		// A browser that died while it was not in use is not this page's fault.
		if !waited || !errors.Is(err, engine.ErrCrashed) || ctx.Err() != nil {
			return nil, err
		}
	}
}

// lent is a page whose session goes back to the pool when it is closed.
type lent struct {
	page
	giveBack func(usable bool)
}

func (l *lent) Close() { l.giveBack(l.leave()) }

// take returns a session, and whether it was there before this call.
func (p *pool) take(ctx context.Context, wanted outfit) (s session, waited bool, err error) {
	failed, began := make(chan error, 1), time.Now()
	for {
		p.mu.Lock()
		if i := slices.IndexFunc(p.spares, func(s spare) bool { return s.outfit == wanted }); i >= 0 {
			found := p.spares[i]
			p.spares, p.busy = slices.Delete(p.spares, i, i+1), append(p.busy, found.running)
			p.mu.Unlock()
			return found.session, found.since.Before(began), nil
		}
		if !p.growing && len(p.busy) < p.limit && len(failed) == 0 && p.open.Err() == nil {
			unwanted := p.makeRoom(wanted)
			p.growing = true
			p.starting.Go(func() { p.grow(wanted, unwanted, failed) })
		}
		changed := p.changed
		p.mu.Unlock()
		select {
		case <-changed:
		case err := <-failed:
			return nil, false, err
		case <-p.open.Done():
			return nil, false, engine.ErrCrashed
		case <-ctx.Done():
			return nil, false, context.Cause(ctx)
		}
	}
}

// makeRoom takes out the spare session that must end before another starts, if one must. It needs the lock.
func (p *pool) makeRoom(wanted outfit) session {
	rival := func(r running) bool { return !p.perCertificate || r.outfit.excuse == wanted.excuse }
	first, rivals := -1, 0
	for i, s := range slices.Backward(p.spares) {
		if rival(s.running) {
			first, rivals = i, rivals+1
		}
	}
	for _, r := range p.busy {
		if rival(r) {
			rivals++
		}
	}
	if first < 0 || !p.isClassic && rivals < p.limit {
		return nil
	}
	unwanted := p.spares[first].session
	p.spares = slices.Delete(p.spares, first, first+1)
	return unwanted
}

// grow starts a session in place of an unwanted one, if there is any.
func (p *pool) grow(wanted outfit, unwanted session, failed chan<- error) {
	if unwanted != nil {
		unwanted.close()
	}
	s, err := p.start(p.open, wanted)
	if err == nil {
		p.keep(s, wanted)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if have := len(p.busy) + len(p.spares); errors.Is(err, errNoSession) && have > 0 {
		p.limit = have // the server has a limit of its own
	} else if err != nil {
		failed <- err
	}
	p.growing = false
	p.signal()
}

// signal needs the lock.
func (p *pool) signal() {
	close(p.changed)
	p.changed = make(chan struct{})
}

func (p *pool) keep(s session, o outfit) {
	p.mu.Lock()
	if p.open.Err() != nil {
		p.mu.Unlock()
		s.close()
		return
	}
	defer p.mu.Unlock()
	p.busy = slices.DeleteFunc(p.busy, func(b running) bool { return b.session == s })
	kept := spare{running{s, o}, time.Now()}
	p.spares = append(p.spares, kept)
	p.signal()
	if p.linger > 0 {
		time.AfterFunc(p.linger, func() { p.retire(kept) })
	}
}

// retire gives up a session that is still unused: another browser of this run
// may be waiting for its place on the grid.
func (p *pool) retire(unused spare) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.Index(p.spares, unused); i >= 0 {
		p.spares = slices.Delete(p.spares, i, i+1)
		p.starting.Go(unused.close)
	}
}

func (p *pool) giveBack(s session, o outfit, usable bool) {
	if usable {
		p.keep(s, o)
		return
	}
	s.close()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.busy = slices.DeleteFunc(p.busy, func(b running) bool { return b.session == s })
	p.signal()
}

func (p *pool) Close() {
	p.mu.Lock()
	p.shut()
	all := p.busy
	for _, s := range p.spares {
		all = append(all, s.running)
	}
	p.busy, p.spares = nil, nil
	for _, s := range all {
		p.starting.Go(s.close)
	}
	p.mu.Unlock()
	p.starting.Wait()
}
