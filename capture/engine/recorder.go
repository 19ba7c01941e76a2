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

// Listener is a Tab whose scripts can speak first.
type Listener interface {
	// Listen gives every document a function of that name. hear gets its argument, and must not wait for the browser.
	Listen(ctx context.Context, function string, hear func(string)) error
	// HandOver gives the page the keyboard, which a new window leaves with its address bar, and
	// lets it open the file chooser, which from Listen until then would be left standing.
	HandOver(ctx context.Context) error
	// PathOf is the place on this computer of the File that an expression gives.
	PathOf(ctx context.Context, expression string) (string, error)
}
