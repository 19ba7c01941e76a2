package model

import (
	"context"
	"slices"

	"pagepair/core/browser"
	"pagepair/core/replay"
	"pagepair/core/run"
)

// Commands lists the project's own oracles, if they still need the tester's consent.
func (m *Model) Commands() []browser.Pair {
	if slices.Equal(m.allowed, m.doc.App.CustomOracles) {
		return nil
	}
	return m.doc.App.CustomOracles
}

// AllowCommands consents to the commands as they are now, until the project is closed.
func (m *Model) AllowCommands() { m.allowed = slices.Clone(m.doc.App.CustomOracles) }

// Replayed reports whether the run is a replay.
func (m *Model) Replayed() bool { return m.HasResponses() && m.run.Pairs[0].Request != nil }

// Replay sends the requests of a recording, HAR file or access log to both sides. If
// it needs passwords first, it sends nothing and passes their names on.
func (m *Model) Replay(file string, needs func(names []string)) error {
	return m.capture(errand{replay: []string{file}, needs: needs})
}

// Record opens a visible browser until take.Done is closed, and then calls ended,
// with nil if nothing was saved.
func (m *Model) Record(take run.Take, ended func(*replay.Saved)) {
	m.begin("Recording", nil, func(ctx context.Context, o run.Options) func() {
		saved, err := run.Record(ctx, o, take)
		return func() {
			if err == nil {
				ended(&saved)
			} else {
				ended(nil)
			}
			m.fail("Recording", err)
		}
	})
}
