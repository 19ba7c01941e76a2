package engine

import (
	"context"
	"slices"
)

// Loading is what an engine has learnt from a tab's events. The engine guards it with its own lock.
type Loading struct {
	Frames []Frame
	// Loads are by the ids of their requests.
	Loads map[string]Load
	// Coming is zero unless the tab is navigating.
	Shown, Coming Document
}

// Document is a response for the top frame.
type Document struct {
	Request, Navigation, URL string
	Status, Bytes            int
	// Whole is set once no more of it will arrive.
	Whole  bool
	Failed string
	Err    error
}

// Document returns the top document that a request is for, or else one that nobody reads.
func (l *Loading) Document(request string) *Document {
	switch request {
	case l.Coming.Request:
		return &l.Coming
	case l.Shown.Request:
		return &l.Shown
	}
	return &Document{}
}

// Activity is a copy of the state, for a tab that can be used until alive ends.
func (l *Loading) Activity(alive context.Context) Activity {
	a := Activity{
		Frames:     slices.Clone(l.Frames),
		Navigating: l.Coming.Request != "", Status: l.Shown.Status, Failed: l.Shown.Failed, Err: l.Shown.Err,
	}
	if !l.Shown.Whole {
		a.Arriving = l.Shown.URL
	}
	if alive.Err() != nil {
		a.Err = context.Cause(alive)
	}
	for _, load := range l.Loads {
		a.Loads = append(a.Loads, load)
	}
	return a
}
