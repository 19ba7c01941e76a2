package model

import (
	"context"
	"errors"
	"slices"

	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/store"
)

// Job is long work with a browser or on many files. There is one at a time.
type Job struct {
	Title string
	// Doing is the latest step, and Total is 0 while the size is not known.
	Doing       string
	Done, Total int
	Stopping    bool

	cancel context.CancelFunc
}

// Job is the work under way, or nil.
func (m *Model) Job() *Job { return m.job }

// Cancel stops the job. Finished pairs are kept.
func (m *Model) Cancel() {
	if m.job != nil {
		m.job.Stopping = true
		m.job.cancel()
		m.announce(Work)
	}
}

// begin starts a job. The function that work returns runs when it has ended.
func (m *Model) begin(title string, finished func(run.Event), work func(context.Context, run.Options) (then func())) {
	if m.job != nil {
		return
	}
	ctx, cancel := context.WithCancel(m.ctx)
	w, job := m.workspace, &Job{Title: title, cancel: cancel}
	o := run.Options{App: m.doc.App, Dir: m.doc.Dir(), Lookup: m.lookup(), Browsers: m.env.Browsers, Sessions: m.sessions, Approvals: m.approvals}
	if m.doc.Path != "" {
		o.Reads = store.Inputs{m.doc.Path, store.ApprovalsPath(m.doc.Path)}
	}
	o.AllowCommands = m.Commands() == nil
	var progress inbox
	follow := func() {
		m.together(func() {
			for _, e := range progress.take() {
				if job.Doing, job.Done, job.Total = e.Doing, e.Done, e.Total; (e.Pair != nil || e.Model != nil) && finished != nil {
					finished(e)
				}
				m.announce(Work)
			}
		})
	}
	o.Progress = func(e run.Event) { progress.add(e, func() { m.report(w, follow) }) }
	m.job, m.notice = job, ""
	m.background(func() func() {
		then := work(ctx, o)
		return func() {
			cancel()
			follow()
			m.job = nil
			then()
			m.announce(Everything)
		}
	})
	m.announce(Everything)
}

// fail reports an error, unless it only says that the tester cancelled.
func (m *Model) fail(doing string, err error) {
	switch {
	case errors.Is(err, context.Canceled):
		m.notice = "Stopped."
	case err != nil:
		m.Failed(doing, err)
	}
}

// Capture runs the project. Pages appear as they finish, and the last run stays
// in view until the first of them does.
func (m *Model) Capture() error { return m.capture(errand{}) }

// Explore is Capture for the states that exploring finds. Their map grows meanwhile.
func (m *Model) Explore() error { return m.capture(errand{explore: true}) }

// An errand says where a run's pairs come from, if not from the project's pages or files.
type errand struct {
	explore bool
	replay  []string
	// needs is told the ${NAMES} that the replayed files lack a value for.
	needs func(names []string)
}

func (m *Model) capture(how errand) error {
	if m.job != nil {
		return nil
	}
	if problems := m.doc.App.Check(); len(problems) > 0 {
		return project.Problems(problems)
	}
	out, app, before := m.output(), m.doc.App, m.key
	if m.doc.Path == "" {
		var err error
		if out, err = m.temporary(); err != nil {
			return err
		}
	}
	origin := store.OriginOf(m.doc, "", out)
	inPlace := m.run != nil && m.visiting == "" && m.dir == out && m.checkRun() == nil
	started := false
	// picked is the pair that was selected for the tester, who may have moved since.
	var picked string
	arrived := func(e run.Event) {
		if e.Model != nil {
			if started {
				m.usage = e.Model
				m.announce(Pages | Looks)
			}
			return
		}
		if !started {
			m.display.Map = how.explore
			started, m.visiting, m.key, m.sheets = true, "", "", nil
			m.reset(e.Folder, &result.Run{Version: result.Version}, app)
		}
		m.put(*e.Pair, rulesFor(app, *e.Pair))
		if m.key == "" || m.key == picked && m.key != before && (e.Pair.Key == before || len(m.Current().Changes) == 0 && len(e.Pair.Changes) > 0) {
			picked = e.Pair.Key
			m.SelectPage(picked)
		}
		m.judgeNext()
		m.announce(Pages | Selection)
	}
	title := "Capturing"
	if m.IsFiles() {
		title = "Comparing"
	} else if how.explore {
		title = "Exploring"
	} else if how.replay != nil {
		title = "Replaying"
	}
	m.begin(title, arrived, func(ctx context.Context, o run.Options) func() {
		o.Out, o.Origin, o.Explore, o.Replay = out, origin, how.explore, how.replay
		var stored store.Stamp
		o.Report = func(dir string, r *result.Run) error {
			stored = store.StampOf(r)
			return report.Write(dir, r)
		}
		outcome, err := run.Run(ctx, o)
		return func() {
			// A capture that failed at once is no newer run to the one that stays in view.
			if started || inPlace && stored != "" {
				m.stamp = stored
			}
			if started {
				m.conclude(outcome)
				err = errors.Join(err, unlessReplaced(m.storeRun()))
			}
			if missing, ok := errors.AsType[*project.MissingError](err); ok && how.needs != nil {
				how.needs(missing.Names)
			} else {
				m.fail(title, err)
			}
		}
	})
	return nil
}

// conclude takes the finished run's order and totals, and keeps the verdicts that
// have been brought up to date meanwhile.
func (m *Model) conclude(outcome *result.Run) {
	for i, pair := range outcome.Pairs {
		if newer := m.Pair(pair.Key); newer != nil {
			outcome.Pairs[i] = *newer
		}
	}
	clear(m.index)
	for i, pair := range outcome.Pairs {
		m.index[pair.Key] = i
	}
	m.run = outcome
	m.setApprovals(m.approvals)
	m.catchUp()
}

// CanRecapture reports whether the selected pair can be captured again alone.
func (m *Model) CanRecapture() bool {
	return m.job == nil && m.visiting == "" && m.Current() != nil && m.Usage() == nil && !m.Replayed()
}

// Recapture captures the selected pair again.
func (m *Model) Recapture() {
	if !m.CanRecapture() {
		return
	}
	if err := m.checkRun(); err != nil {
		m.fail("Capturing", err)
		return
	}
	pair, dir := *m.Current(), m.dir
	m.begin("Capturing "+pair.Name, nil, func(ctx context.Context, o run.Options) func() {
		o.Out = dir
		fresh, err := run.Recapture(ctx, o, pair)
		return func() {
			if err == nil {
				m.put(fresh, rulesFor(o.App, fresh))
				m.unstored, m.notice = true, "Captured "+pair.Name+" again."
				m.keepSelection()
				m.catchUp()
				err = m.storeRun()
			}
			m.fail("Capturing", err)
		}
	})
}

// Suggest looks for what changes by itself, and passes the proposals on. They
// may come with an error about pages that could not be looked at.
func (m *Model) Suggest(propose func([]run.Suggestion, error)) {
	m.begin("Looking for what changes by itself", nil, func(ctx context.Context, o run.Options) func() {
		suggestions, err := run.Suggest(ctx, o)
		return func() {
			if len(suggestions) == 0 && err != nil {
				m.fail("Looking for what changes by itself", err)
			} else {
				propose(suggestions, err)
			}
		}
	})
}

// SignIn opens a visible browser on one side until done is closed, and keeps the
// sign-in in memory for later captures. Then it calls ended.
func (m *Model) SignIn(side run.Side, done <-chan struct{}, ended func()) {
	m.begin("Waiting for you to sign in", nil, func(ctx context.Context, o run.Options) func() {
		session, err := run.SignIn(ctx, o, side, done)
		return func() {
			if ended(); err == nil {
				*m.sessionOf(side), m.notice = session, "Signed in to "+string(side)+". Captures use this sign-in until you close the project."
			}
			m.fail("Signing in", err)
		}
	})
}

func (m *Model) sessionOf(side run.Side) *run.Session {
	if side == run.Staging {
		return &m.sessions.Staging
	}
	return &m.sessions.Production
}

// UpdateBaseline stores new reference captures of the pages that the globs
// match, or of all, and then passes on what it did.
func (m *Model) UpdateBaseline(only []string, done func(*run.BaselineUpdate)) {
	m.begin("Storing the baseline", nil, func(ctx context.Context, o run.Options) func() {
		o.Only = slices.Clone(only)
		update, err := run.UpdateBaseline(ctx, o)
		return func() {
			if m.fail("Storing the baseline", err); err == nil {
				done(update)
			}
		}
	})
}
