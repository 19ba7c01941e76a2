package flows

import (
	"context"
	"slices"
	"strings"

	"pagepair/core/browser"
)

// Edit is something that the tester asks of a recording.
type Edit struct {
	Kind EditKind
	// Step is the number of the one that is meant, from 0.
	Step int
	Text string
}

// EditKind says what an Edit does.
type EditKind int

// The kinds of edit.
const (
	Compare EditKind = iota // adds a shot
	Rename
	Delete
	// RecordFrom drops the step and those after it, and brings a new browser to where it began.
	RecordFrom
	// Allow lets the request Text through as one that only reads.
	Allow
	// Prepare makes the step one that is taken on every page.
	Prepare
)

// do sets the sides off again after an edit that bears on what they did.
func (r *Recording) do(ctx context.Context, e Edit) error {
	steps, text := r.state.Page.Steps, strings.Join(strings.Fields(e.Text), " ")
	switch {
	case e.Kind == Compare:
		r.change(func(s *State) { r.add(s, browser.Deed{Step: browser.Step{Action: browser.Shot}}) })
		r.pairUp(ctx)
		return nil
	case e.Kind != Allow && e.Step >= len(steps) && e.Kind != RecordFrom:
		return nil
	case e.Kind == Rename:
		r.change(func(s *State) { r.rename(s, e.Step, text) })
		return nil
	}
	r.stop()
	r.change(func(s *State) {
		switch e.Kind {
		case Allow:
			s.Reads, r.env.App.Reads = append(slices.Clone(s.Reads), text), append(r.env.App.Reads, text)
		case RecordFrom:
			s.Page.Steps, s.Open = steps[:min(e.Step, len(steps))], false
		case Prepare:
			s.Prepare, r.env.App.Prepare = append(slices.Clone(s.Prepare), steps[e.Step]), append(r.env.App.Prepare, steps[e.Step])
			fallthrough
		default:
			s.Page.Steps = slices.Delete(steps, e.Step, e.Step+1)
		}
		s.Sides, s.Pairs, s.Round = nil, nil, s.Round+1
	})
	// The steps may have left something in a sign-in, or used its keys up.
	for _, side := range r.v.Sites {
		if side != r.v.Staging() || !r.sharesSignIn {
			if err := r.v.Renew(ctx, side.As(r.take.Page.Role)); err != nil {
				return err
			}
		}
	}
	if e.Kind == RecordFrom {
		r.closeBrowser()
		if err := r.openBrowser(ctx); err != nil {
			return err
		}
	}
	r.env.Progress.Doing("")
	r.follow(ctx)
	return nil
}

func (r *Recording) rename(s *State, n int, name string) {
	if step := &s.Page.Steps[n]; step.Action != browser.Shot {
		step.Name = name
	} else if name != "" {
		step.Value, s.Round = name, s.Round+1
		for i := range s.Pairs {
			s.Pairs[i].Key, s.Pairs[i].Title = r.labelOf(i)
		}
	}
}
