package capture

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"pagepair/capture/engine"
	"pagepair/capture/falter"
)

// span is a stretch of the page's own time; see page/1-clock.js.
type span struct {
	ID int `json:"id"`
	MS int `json:"ms"`
	// Longest is the delay in ms from which a timer stands still.
	Longest int `json:"longest"`
	// Park stops the timers that were set before the first of such spans in a row.
	Park bool `json:"park"`
	// Stop, which goes with Park, is for one after scrolling. It lets the loops run
	// that may draw what comes into view, and lasts until that has come to rest.
	Stop bool `json:"stop"`
}

const (
	shortTimers = 3000 // ms; from here on a timer usually ends a message or turns a slide
	allTimers   = 1 << 31
	pollEvery   = 20 * time.Millisecond
)

// order is the argument of a round.
type order struct {
	Span     span     `json:"span"`
	Draw     bool     `json:"draw"`
	MayRun   bool     `json:"mayRun"`
	Hide     []string `json:"hide"`
	Patience patience `json:"patience"`
	Hopeless []string `json:"hopeless"`
	// Loading is set until the first guarded step.
	Loading bool `json:"loading"`
}

// report is a frame's answer to a round.
type report struct {
	Document, State string
	Waiting         []string
	Lapsed          []lapse
	// Scrolls is set if a script follows the scrolling, and Wakes if one waits for the mouse to move.
	Busy, Scrolls, Wakes bool
}

// settle lets a span of page time pass in every frame, and returns when nothing
// is loading, changing or due. If the top document is replaced on the way, it
// returns engine.ErrGone.
func (t *tab) settle(ctx context.Context, s span) error {
	if t.attended {
		return t.awaitPage(ctx)
	}
	t.spans++
	s.ID = t.spans
	o := order{Span: s, Draw: true, Hide: append([]string{}, t.request.Hide...), Hopeless: slices.AppendSeq(t.hopeless.list(), maps.Keys(t.lapsed)), Loading: t.guard.isLoading()}
	state, began := "", time.Now()
	for {
		before := t.Activity()
		if before.Err != nil {
			return before.Err
		}
		o.Patience = t.budget.patience()
		waiting := t.awaitedLoads(ctx, before, o.Hopeless)
		if state == "interactive" && len(t.lapsed) == 0 && time.Since(began) < 2*t.budget.request() {
			waiting = append(waiting, "the page's load event")
		}
		busy := false
		if before.Navigating {
			waiting = []string{"the server's answer"}
		} else {
			// Timers wait for the first look at the document's state.
			o.MayRun = len(waiting) == 0 && (state != "" || t.spans > 1)
			o.Draw = o.Draw && !t.guard.hasTurnedBack()
			top, err := t.roundOfFrames(ctx, before.Frames, o)
			if err != nil {
				return err
			}
			if state, busy, waiting = top.State, top.Busy, append(waiting, top.Waiting...); state == "loading" {
				waiting = append(waiting, "the rest of the page's HTML")
			}
		}
		if after := t.Activity(); !busy && len(waiting) == 0 && !after.Navigating && len(after.Frames) <= len(before.Frames) && len(t.awaitedLoads(ctx, after, o.Hopeless)) == 0 {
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
	t.scrolls, t.wakes = top.Scrolls, top.Wakes
	for _, l := range top.Lapsed {
		t.giveUp(l)
	}
	return top, nil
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
	return falter.SleepUntil(ctx, time.Now().Add(d))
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
