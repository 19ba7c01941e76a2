package capture

import (
	"context"
	"slices"

	"pagepair/capture/engine"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

// numbers are left out of a gap's name, since they are mostly the ids of records.
var numbers = lazy.Compile(`\d+`)

// miss notes something that a visitor can reach and the capture lacks.
func (t *tab) miss(what, why string) {
	if !slices.ContainsFunc(t.gaps, func(g result.Gap) bool { return g.What == what }) {
		t.gaps = append(t.gaps, result.Gap{What: what, Why: why})
	}
}

// lack is something that no screen shows; see page/unseen.js.
type lack struct{ Name, Why string }

var lackReasons = map[string]string{
	"transparent": "holds text that stayed invisible however the page was scrolled; add a step that shows it, or hide it",
	"clipped":     "holds more than it shows, and the wheel did not move it; add steps that do",
	"framed":      "lies in a frame and is drawn only as it is scrolled, so only its start was seen; list the frame's own address as a page",
	"automated":   "asks whether a program drives the browser, which this one cannot deny, so it may hide something; capture it with chrome or firefox",
}

// noteUnseen makes a gap of each lack.
func (t *tab) noteUnseen(ctx context.Context) error {
	note := func(frame engine.Frame, name string) error {
		lacks, err := call[[]lack](ctx, t, frame, name, none(nil))
		for _, l := range lacks {
			t.miss(l.Why+" "+numbers.ReplaceAllString(l.Name, ""), l.Name+" "+lackReasons[l.Why])
		}
		return err
	}
	err := note(engine.Top, "unseen")
	if err == nil && t.classic {
		err = note(engine.Top, "unseenAsAutomated")
	}
	if err != nil {
		return err
	}
	return t.inFrames(func(frame engine.Frame) error { return note(frame, "unseenInFrame") })
}
