package engine

import (
	"context"

	"pagepair/core/browser"
)

// Recorder is a Tab that can log its browser's traffic.
type Recorder interface {
	// Record starts logging the requests of all of the browser's windows.
	Record(context.Context) (Tape, error)
}

// Tape is a recording under way.
type Tape interface {
	// Recording is what has been logged so far.
	Recording() browser.Recording
	// Ended is closed once the tab is.
	Ended() <-chan struct{}
}
