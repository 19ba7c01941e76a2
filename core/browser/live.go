package browser

import "context"

// Live is steps that are still being made.
type Live interface {
	// Step waits for the one with that number, from 0. It may be asked for again. The capture ends with its error.
	Step(ctx context.Context, n int) (Step, error)
	// Took hears that a step has been taken.
	Took(n int)
}

// Watcher is a Launcher that can tell a tester's steps.
type Watcher interface {
	// Watch shows the page in a visible browser, takes its steps, and leaves it to the tester.
	// The error is a *CatchUpError if one of those cannot be taken.
	Watch(ctx context.Context, choice Choice, page Request) (Watched, error)
}

// CatchUpError is a step that a visible browser could not repeat.
type CatchUpError struct {
	Step int // from 0
	Why  string
}

func (e *CatchUpError) Error() string { return e.Why }

// Watched is a browser that a tester uses.
type Watched interface {
	// Deeds waits a moment, and returns what the tester has done since the last call. With
	// all, that includes a text that is still being typed. It is false once the browser has been closed.
	Deeds(ctx context.Context, all bool) ([]Deed, bool)
	Close()
}

// Deed is something that a tester did. The page of a Go step is a whole address.
type Deed struct {
	// Step is zero if the deed is none, and only Page or Unrecorded is told.
	Step Step
	// Secret is set for a text in a field for a password or a card, and Once for a code that works only once.
	Secret, Once bool
	// Page is the address that the browser has come to.
	Page string
	// Unrecorded says what the tester did that no step can repeat.
	Unrecorded string
}
