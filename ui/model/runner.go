package model

import (
	"cmp"
	"context"
	"os"
	"slices"

	"pagepair/core/browser"
	"pagepair/core/replay"
	"pagepair/core/result"
	"pagepair/core/retest"
	"pagepair/core/run"
	"pagepair/core/source/pages"
	"pagepair/core/source/requests"
	"pagepair/core/source/suggest"
	"pagepair/core/store"
)

// Runner starts the jobs that capture, and brings their results under review.
type Runner struct {
	events      *Events
	background  *background
	jobs        *Jobs
	doc         *Document
	review      *Review
	view        *View
	rejudger    *rejudger
	comparisons *Comparisons
	storage     *Storage
	browsers    browser.Launcher

	sessions browser.Sessions
	// allowed are the commands that the tester has consented to.
	allowed []browser.Pair
	// finished is the last run that was under review and had finished.
	finished retest.Last
}

func (r *Runner) reset() { r.sessions, r.allowed, r.finished = browser.Sessions{}, nil, retest.Last{} }

// Commands lists the project's own oracles, if they still need the tester's consent.
func (r *Runner) Commands() []browser.Pair {
	if slices.Equal(r.allowed, r.doc.App().CustomOracles) {
		return nil
	}
	return r.doc.App().CustomOracles
}

// AllowCommands consents to the commands as they are now, until the project is closed.
func (r *Runner) AllowCommands() { r.allowed = slices.Clone(r.doc.App().CustomOracles) }

// begin is Jobs.begin for work on the project as it is now.
func (r *Runner) begin(title string, arrived func([]run.Event), work func(context.Context, run.Options) (then func())) {
	o := run.Options{App: r.doc.App(), Dir: r.doc.dir(), Lookup: r.doc.lookup(), Browsers: r.browsers, Sessions: r.sessions, Approvals: r.review.approvals}
	if path := r.doc.Path(); path != "" {
		o.Reads = store.Inputs{path, store.ApprovalsPath(path)}
	}
	o.AllowCommands = r.Commands() == nil
	answer := r.background.wayBack()
	o.Rotated = func(side result.SideName, session browser.Session) { answer(func() { *r.sessionOf(side) = session }) }
	r.jobs.begin(title, arrived, func(ctx context.Context, progress func(run.Event)) func() {
		o.Progress = progress
		return work(ctx, o)
	})
}

// Suggest looks for what changes by itself, and passes the proposals on. They
// may come with an error about pages that could not be looked at.
func (r *Runner) Suggest(propose func([]suggest.Suggestion, error)) {
	r.begin("Looking for what changes by itself", nil, func(ctx context.Context, o run.Options) func() {
		suggestions, err := run.Suggest(ctx, o)
		return func() {
			if len(suggestions) == 0 && err != nil {
				r.events.fail("Looking for what changes by itself", err)
			} else {
				propose(suggestions, err)
			}
		}
	})
}

// Try does what the exported job will do, in a folder of its own, and passes the outcome
// on. That has no run if the trial was stopped or could not start.
func (r *Runner) Try(ended func(run.Trial)) {
	const title = "Trying the job"
	r.begin(title, nil, func(ctx context.Context, o run.Options) func() {
		var trial run.Trial
		var err error
		if o.Out, err = os.MkdirTemp("", "pagepair-trial-"); err == nil {
			defer os.RemoveAll(o.Out)
			trial, err = run.Try(ctx, o)
		}
		if trial.Run == nil || ctx.Err() != nil {
			return func() { ended(run.Trial{}); r.events.fail(title, cmp.Or(ctx.Err(), err)) }
		}
		return func() { ended(trial) }
	})
}

// OnlyByHand lists the sides on which captures use a sign-in that CI has no way to make.
func (r *Runner) OnlyByHand() (sides []string) {
	for _, side := range []result.SideName{result.Production, result.Staging} {
		if !r.sessionOf(side).Empty() && r.doc.App().Login.For(side) == nil {
			sides = append(sides, string(side))
		}
	}
	return sides
}

// SignIn opens a visible browser on one side until done is closed, and keeps the
// sign-in in memory for later captures. Then it calls ended.
func (r *Runner) SignIn(side result.SideName, done <-chan struct{}, ended func()) {
	r.begin("Waiting for you to sign in", nil, func(ctx context.Context, o run.Options) func() {
		session, err := run.SignIn(ctx, o, side, done)
		return func() {
			if ended(); err == nil {
				*r.sessionOf(side) = session
				r.events.setNotice("Signed in to " + string(side) + ". Captures use this sign-in until you close the project.")
			}
			r.events.fail("Signing in", err)
		}
	})
}

func (r *Runner) sessionOf(side result.SideName) *browser.Session {
	if side == result.Staging {
		return &r.sessions.Staging
	}
	return &r.sessions.Production
}

// UpdateBaseline stores new reference captures of the pages that the globs
// match, or of all, and then passes on what it did.
func (r *Runner) UpdateBaseline(only []string, done func(*pages.BaselineUpdate)) {
	r.begin("Storing the baseline", nil, func(ctx context.Context, o run.Options) func() {
		o.Only = slices.Clone(only)
		update, err := run.UpdateBaseline(ctx, o)
		return func() {
			if r.events.fail("Storing the baseline", err); err == nil {
				done(update)
			}
		}
	})
}

// Record opens a visible browser until take.Done is closed, and then calls ended,
// with nil if nothing was saved.
func (r *Runner) Record(take requests.Take, ended func(*replay.Saved)) {
	r.begin("Logging requests", nil, func(ctx context.Context, o run.Options) func() {
		saved, err := run.Record(ctx, o, take)
		return func() {
			if err == nil {
				ended(&saved)
			} else {
				ended(nil)
			}
			r.events.fail("Logging requests", err)
		}
	})
}
