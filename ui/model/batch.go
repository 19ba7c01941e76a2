package model

import (
	"sync"
	"time"

	"pagepair/core/run"
)

// together announces what do changes only once, at its end.
func (m *Model) together(do func()) {
	if m.held != nil {
		do()
		return
	}
	var topics Topic
	m.held = &topics
	do()
	if m.held = nil; m.run != nil {
		m.run.Judge()
	}
	m.announce(topics)
}

// inbox gathers a job's progress. A replay finishes a thousand pairs in a second,
// and the window could not follow them one by one.
type inbox struct {
	mu     sync.Mutex
	events []run.Event
}

// add calls wake a moment after the first event that finds the inbox empty.
func (b *inbox) add(e run.Event, wake func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.events = append(b.events, e); len(b.events) == 1 {
		time.AfterFunc(50*time.Millisecond+time.Duration(e.Done)*10*time.Microsecond, wake)
	}
}

func (b *inbox) take() (events []run.Event) {
	b.mu.Lock()
	defer b.mu.Unlock()
	events, b.events = b.events, nil
	return events
}
