package chromium

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"pagepair/capture/engine"
)

const startTimeout = time.Minute

// chromium is a running browser.
type chromium struct {
	process *process
	client  *cdp.Client
	about   *proto.BrowserGetVersionResult
	visible bool
	// alive ends with the connection.
	alive context.Context
	// caughtUp is received from between events.
	caughtUp chan struct{}
	// tape hears every event while a recording is made.
	tape atomic.Pointer[tape]

	mu   sync.Mutex
	tabs map[string]*tab // by session
}

// Starter starts the browser whose program Find returned.
func Starter(program string) engine.Start {
	return func(ctx context.Context, o engine.Options) (engine.Engine, error) {
		p, err := startProcess(program, o, false)
		if err != nil {
			return nil, fmt.Errorf("cannot start %s: %w", program, err)
		}
		alive, end := context.WithCancelCause(context.Background())
		c := &chromium{process: p, client: cdp.New().Start(p), visible: o.Visible, alive: alive, caughtUp: make(chan struct{}), tabs: map[string]*tab{}}
		go func() {
			c.route()
			end(engine.ErrCrashed)
		}()
		starting, cancel := context.WithTimeout(ctx, startTimeout)
		defer cancel()
		if c.about, err = (proto.BrowserGetVersion{}).Call(c.in(starting)); err != nil {
			c.Close()
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			return nil, fmt.Errorf("%s did not start; check that it runs by itself, or set %s to another browser. It said: %q", program, pathVariable, p.Said())
		}
		return c, nil
	}
}

func (c *chromium) Version() string { return strings.TrimPrefix(c.about.Product, "Headless") }

func (c *chromium) Traits() engine.Traits { return engine.Traits{Exact: true} }

func (c *chromium) Close() { c.process.stop() }

// route hands each event to its tab, until the connection ends. A tab must not
// wait for the browser while it handles one.
func (c *chromium) route() {
	for {
		select {
		case c.caughtUp <- struct{}{}:
		case event, open := <-c.client.Event():
			if !open {
				return
			}
			if tape := c.tape.Load(); tape != nil {
				tape.hear(event)
			}
			c.mu.Lock()
			t := c.tabs[event.SessionID]
			c.mu.Unlock()
			if t != nil {
				t.handle(event)
			}
		}
	}
}

// caller makes protocol calls in one session, which fail as soon as the
// browser or the tab is dead.
type caller struct {
	client  *cdp.Client
	answers *shelf
	session string
	ctx     context.Context
	alive   context.Context
}

func (c *chromium) in(ctx context.Context) caller {
	return caller{c.client, &c.process.answers, "", ctx, c.alive}
}

// Call implements proto.Client.
func (c caller) Call(_ context.Context, _, method string, params any) ([]byte, error) {
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	defer context.AfterFunc(c.alive, cancel)()
	answer, err := c.client.Call(ctx, c.session, method, params)
	var refusal *cdp.Error
	switch {
	case err == nil:
		return c.answers.take(answer), nil
	case c.ctx.Err() != nil:
		return nil, context.Cause(c.ctx)
	case c.alive.Err() != nil:
		return nil, context.Cause(c.alive)
	case !errors.As(err, &refusal):
		return nil, err
	}
	message := strings.ToLower(refusal.Message)
	for _, sign := range []string{"context was destroyed", "cannot find context", "default execution context", "navigated or closed", "promise was collected", "not attached to an active page"} {
		if strings.Contains(message, sign) {
			return nil, engine.ErrGone
		}
	}
	if strings.Contains(message, "crashed") || strings.Contains(message, "session with given id not found") {
		return nil, engine.ErrCrashed
	}
	return nil, fmt.Errorf("the browser refused %s: %s", method, refusal.Message)
}

func (c *chromium) Answers(ctx context.Context) bool {
	_, err := proto.BrowserGetVersion{}.Call(c.in(ctx))
	return err == nil
}
