package capture

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// guard puts a tab's requests to Request.Allow, with what the steps did to cause them.
type guard struct {
	allow func(browser.Outgoing) bool

	mu sync.Mutex
	// asked is set once the request's own address has gone out, and stepping from the first guarded step on.
	asked, stepping bool
	used            []browser.Link
	refused         []string
	// turnedBack is set once loading has led on to a page that was refused.
	turnedBack bool
}

func (g *guard) allows(request browser.Outgoing) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.stepping && (!request.Page || !g.asked) {
		g.asked = g.asked || request.Page
		return true
	}
	request.Loading, request.Used = !g.stepping, slices.Clone(g.used)
	allowed := g.allow(request)
	if allowed && request.Page {
		g.used = nil
	} else if !allowed {
		g.refused = append(g.refused, request.URL)
		g.turnedBack = g.turnedBack || request.Loading
	}
	return allowed
}

func (g *guard) hasRefused(address string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Contains(g.refused, address)
}

// errTurnedBack ends a capture before its picture. A document that set out for
// another before its body is never drawn, so every wait for that would run out.
var errTurnedBack = errors.New("the page leads on to one that is held back")

func (g *guard) hasTurnedBack() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.turnedBack
}

func (g *guard) isLoading() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return !g.stepping
}

func (g *guard) forgetClicks() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.used = nil
}

func (g *guard) use(link browser.Link) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.used = append(g.used, link)
}

// confirming notes a question that the page has really asked, however its handler was hidden.
func (g *guard) confirming() { g.use(browser.Link{Asks: true}) }

// beginSteps puts all that follows under the guard, if the steps are to be.
func (t *tab) beginSteps(ctx context.Context) error {
	if !t.request.Guarded {
		return nil
	}
	t.guard.mu.Lock()
	t.guard.stepping = true
	t.guard.mu.Unlock()
	return t.within(ctx, "the page to take the step", func(ctx context.Context) error {
		return t.persist(func() error {
			if err := t.setGate(ctx, false); err != nil {
				return err
			}
			return t.hearRefusal(ctx)
		})
	})
}

// setGate lets every frame's sockets send, or stops them.
func (t *tab) setGate(ctx context.Context, open bool) error {
	if !t.request.Guarded {
		return nil
	}
	return t.everywhere(func(frame engine.Frame) error {
		_, err := call[none](ctx, t, frame, "setGate", open)
		return err
	})
}

// mayTake tells the guard what a step is about to do, and asks it what no request would.
func (t *tab) mayTake(ctx context.Context, step browser.Step, found target) (bool, error) {
	switch {
	case found.Secret && t.request.Halted != nil:
		return t.guard.allows(browser.Outgoing{What: "a password"}), nil
	case step.Action != browser.Click || !t.request.Guarded:
		return true, nil
	}
	link, err := call[browser.Link](ctx, t, engine.Top, "aimedLink", none(nil))
	if t.guard.use(link); t.classic && strings.HasPrefix(link.URL, "http") {
		address, _, _ := strings.Cut(link.URL, "#")
		return t.guard.allows(browser.Outgoing{Method: http.MethodGet, URL: address, Page: true}), err
	}
	return true, err
}

// hearHeld tells the guard of the writes that the page's own script has held back.
func (t *tab) hearHeld(ctx context.Context) error {
	if t.request.Halted == nil {
		return nil
	}
	return t.everywhere(func(frame engine.Frame) error {
		held, err := call[[]browser.Outgoing](ctx, t, frame, "held", none(nil))
		for _, request := range held {
			request.Page = request.Page && frame == engine.Top
			t.guard.allows(request)
		}
		return err
	})
}

func (t *tab) halted() bool { return t.request.Halted != nil && t.request.Halted() }
