package capture

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"pagepair/capture/engine"
)

// span is a stretch of the page's own time; see page/1-clock.js.
type span struct {
	ID int `json:"id"`
	MS int `json:"ms"`
	// Longest is the delay in ms from which a timer stands still.
	Longest int `json:"longest"`
	// Park stops the timers that were set before the first of such spans in a row.
	Park bool `json:"park"`
}

const (
	shortTimers = 3000 // ms; from here on a timer usually ends a message or turns a slide
	allTimers   = 1 << 31
	pollEvery   = 20 * time.Millisecond
)

// budget is how a page's timeout is shared out.
type budget struct {
	timeout time.Duration
	// settled is when waiting ends and the page is taken as it is.
	settled time.Time
}

func newBudget(timeout time.Duration) budget {
	return budget{timeout, time.Now().Add(timeout * 3 / 4)}
}

// request is the patience for one request of a script. Some never end by design.
func (b budget) request() time.Duration {
	return max(b.timeout/8, min(b.timeout/2, 7500*time.Millisecond))
}

// load is the patience for one picture, font, style sheet, script or frame.
func (b budget) load() time.Duration { return max(b.timeout/4, min(b.timeout/2, 15*time.Second)) }

// hopeless remembers the requests that outlasted our patience on two pages.
// They get an eighth of it from then on, or a site that keeps one open on
// every page would cost all of it on each.
type hopeless struct {
	mu      sync.Mutex
	strikes map[string]int
	keys    []string
}

func (h *hopeless) strike(key string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.strikes[key]++; h.strikes[key] == 2 && key != "" {
		h.keys = append(h.keys, key)
	}
}

func (h *hopeless) list() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return append([]string{}, h.keys...)
}

// order is the argument of a round.
type order struct {
	Span     span     `json:"span"`
	Draw     bool     `json:"draw"`
	MayRun   bool     `json:"mayRun"`
	Hide     []string `json:"hide"`
	Patience int64    `json:"patience"` // ms
	Hopeless []string `json:"hopeless"`
}

// report is a frame's answer to a round.
type report struct {
	Document, State string
	Waiting         []string
	Lapsed          []struct{ Name, Key string }
	Busy, Scrolls   bool
}

// settle lets a span of page time pass in every frame, and returns when nothing
// is loading, changing or due. If the top document is replaced on the way, it
// returns engine.ErrGone.
func (t *tab) settle(ctx context.Context, s span) error {
	t.spans++
	s.ID = t.spans
	o := order{Span: s, Draw: true, Hide: append([]string{}, t.request.Hide...), Patience: t.budget.request().Milliseconds(), Hopeless: t.hopeless.list()}
	state, began := "", time.Now()
	for {
		before := t.Activity()
		if before.Err != nil {
			return before.Err
		}
		waiting := t.awaitedLoads(before, o.Hopeless)
		if state == "interactive" && len(t.lapsed) == 0 && time.Since(began) < t.budget.load() {
			waiting = append(waiting, "the page's load event")
		}
		busy := false
		if before.Navigating {
			waiting = []string{"the server's answer"}
		} else {
			// Timers wait for the first look at the document's state.
			o.MayRun = len(waiting) == 0 && (state != "" || t.spans > 1)
			top, err := t.roundOfFrames(ctx, before.Frames, o)
			if err != nil {
				return err
			}
			if state, busy, waiting = top.State, top.Busy, append(waiting, top.Waiting...); state == "loading" {
				waiting = append(waiting, "the rest of the page's HTML")
			}
		}
		if after := t.Activity(); !busy && len(waiting) == 0 && !after.Navigating && len(after.Frames) <= len(before.Frames) && len(t.awaitedLoads(after, o.Hopeless)) == 0 {
			return after.Err
		}
		t.waitingFor = "the page's scripts to finish"
		if len(waiting) > 0 {
			t.waitingFor = waiting[0]
		}
		// A document that has not arrived whole is not one to take as it is.
		if time.Now().After(t.budget.settled) && !before.Navigating && state != "loading" {
			if !t.hurried {
				t.miss("settling", "the page did not settle in time and was captured while waiting for "+brief(t.waitingFor)+"; raise timeout if it is just slow")
			}
			t.hurried = true
			return nil
		}
		// Drawing while the network is awaited would only keep the processor from other pages.
		if o.Draw = len(waiting) == 0; !o.Draw {
			if err := sleep(ctx, pollEvery); err != nil {
				return err
			}
			o.Draw = len(t.Activity().Loads) == 0
		}
	}
}

// roundOfFrames returns the top document's report, with the other frames' added.
func (t *tab) roundOfFrames(ctx context.Context, frames []engine.Frame, o order) (report, error) {
	top, err := call[report](ctx, t, engine.Top, "round", o)
	if err != nil {
		return top, err
	}
	if known := t.document; known != top.Document {
		if t.document = top.Document; known != "" {
			return top, engine.ErrGone
		}
	}
	o.Draw = false // browsers do not draw frames that are out of view
	o.MayRun = o.MayRun && len(top.Waiting) == 0
	for _, frame := range frames {
		r, err := call[report](ctx, t, frame, "round", o)
		if errors.Is(err, engine.ErrFrameThrew) {
			t.warn("a frame could not be held still, and was captured as it was")
		} else if err != nil && !errors.Is(err, engine.ErrGone) {
			return top, err
		}
		top.Waiting, top.Lapsed = append(top.Waiting, r.Waiting...), append(top.Lapsed, r.Lapsed...)
		top.Busy, top.Scrolls = top.Busy || r.Busy, top.Scrolls || r.Scrolls
	}
	t.scrolls = top.Scrolls
	for _, l := range top.Lapsed {
		t.missWait(l.Name)
		t.giveUp(l.Key)
	}
	return top, nil
}

func (t *tab) awaitedLoads(a engine.Activity, hopeless []string) []string {
	var names []string
	for _, l := range a.Loads {
		patience, name := t.budget.load(), "the "+string(l.Kind)+" "+l.URL
		if slices.Contains(hopeless, l.URL) {
			patience /= 8
		}
		if time.Since(l.Started) < patience {
			names = append(names, name)
		} else if !t.lapsed[l.URL] {
			t.missLoad(l)
			t.giveUp(l.URL)
		}
	}
	slices.Sort(names)
	return names
}

func (t *tab) giveUp(key string) {
	t.lapsed[key] = true
	t.hopeless.strike(key)
}

// brief drops the query of an address in a wait's name: it is long, and may hold a token.
func brief(name string) string {
	before, after, hasQuery := strings.Cut(name, "?")
	if _, remark, ok := strings.Cut(after, ", "); ok {
		return before + ", " + remark
	}
	if hasQuery {
		return before + "?…"
	}
	return name
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

var errTimeout = errors.New("timed out")

// within runs a part of the capture under the page's timeout, and says what was
// being waited for if that runs out.
func (t *tab) within(ctx context.Context, doing string, part func(context.Context) error) error {
	t.budget, t.waitingFor = newBudget(t.request.Timeout), doing
	if t.hurried {
		t.budget.settled = time.Now().Add(t.request.Timeout / 20)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, t.request.Timeout, errTimeout)
	defer cancel()
	err := part(ctx)
	if errors.Is(err, errTimeout) {
		return fmt.Errorf("%w after %v, waiting for %s; raise timeout if the site is just slow", errTimeout, t.request.Timeout, brief(t.waitingFor))
	}
	return err
}

// maxDocuments bounds redirects made by scripts and <meta refresh>.
const maxDocuments = 20

// persist repeats a part of the recipe for each new document that interrupts it.
func (t *tab) persist(part func() error) error {
	for range maxDocuments {
		if err := part(); !errors.Is(err, engine.ErrGone) {
			return err
		}
		t.document = ""
	}
	return engine.ErrRedirectLoop
}
