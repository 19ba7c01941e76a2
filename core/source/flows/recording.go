// Package flows records what a tester does on staging as the steps of a flow or of a
// login. Both sides follow a flow in browsers of their own, so each shot is a pair at once.
package flows

import (
	"context"
	"errors"
	"slices"
	"sync"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/source"
	"pagepair/core/visit"
)

// Take says what to record.
type Take struct {
	// Page is the flow as it is written. The steps that it has are taken first.
	Page     project.Page
	Viewport browser.Viewport
	// Edits are done in order. Closing it ends the recording.
	Edits <-chan Edit
	// Tell gets each new state, from one goroutine at a time.
	Tell func(State)
}

// State is how a recording stands.
type State struct {
	// Page, Reads and Prepare are as they would be written. Secrets holds the values of the ${NAMES} that were made.
	Page    project.Page
	Reads   []string
	Prepare []browser.Step
	Secrets []browser.Pair
	// Open is set while the tester's browser is.
	Open bool
	// Sides are in the order production, staging. A project with one address has one.
	Sides []Follower
	// Pairs are those of the shots so far. Earlier ones no longer hold once Round has changed.
	Pairs []result.Pair
	Round int
	// Notice is the latest word on something that could not be recorded.
	Notice string
}

// Recording is a flow in the making.
type Recording struct {
	env  *source.Env
	v    *visit.Visitor
	take Take
	// publish readies a judged pair for those outside.
	publish func(*result.Pair)
	name    string
	watched browser.Watched
	// sharesSignIn is set if staging's follower has the tester's.
	sharesSignIn bool
	stop         func()
	// pairing is held while a shot is judged.
	pairing sync.Mutex

	mu    sync.Mutex
	state State
	// grown is closed and replaced whenever there is another step.
	grown chan struct{}
	shots []map[int]visit.Shot
	ends  []*visit.Shot
}

// watcher is the browser that can record, which then also follows.
func watcher(env *source.Env) (browser.Watcher, error) {
	w, ok := env.Browsers.(browser.Watcher)
	if !ok {
		return nil, errors.New("no browser is at hand to record with")
	}
	env.App.Browsers, env.App.CrossBrowser = []project.Browser{env.App.Recorder()}, project.CrossBrowser{}
	return w, nil
}

// Record returns the last state once the take's edits are closed.
func Record(ctx context.Context, env *source.Env, take Take, publish func(*result.Pair)) (_ State, err error) {
	sides := []result.SideName{result.Production, result.Staging}
	if env.App.Baseline != "" || env.App.OneSite() {
		sides = sides[1:]
	}
	if _, err := watcher(env); err != nil {
		return State{}, err
	}
	r := &Recording{env: env, take: take, publish: publish, grown: make(chan struct{}), stop: func() {}}
	r.state = State{Page: take.Page, Reads: slices.Clone(env.Written.Reads), Prepare: slices.Clone(env.Written.Prepare)}
	r.state.Page.Steps = slices.Clone(take.Page.Steps)
	// Only the flow's own role signs in.
	env.App.Pages = append(slices.DeleteFunc(env.App.Pages, func(p project.Page) bool { return p.Role != "" }), project.Page{Path: "/", Role: take.Page.Role, Explored: true})
	if take.Page.Role != "" {
		env.App.Login = project.Logins{}
	}
	if r.v, err = visit.Open(ctx, &env.Options, sides...); err != nil {
		return State{}, err
	}
	defer r.v.Close()
	if r.name, err = crawl.Listed(r.expanded(take.Page).Path, r.v.Bases...); err != nil {
		return State{}, err
	}
	defer func() { r.stop(); r.closeBrowser() }()
	if err := r.openBrowser(ctx); err != nil {
		return State{}, err
	}
	r.follow(ctx)
	return r.serve(ctx)
}

func (r *Recording) serve(ctx context.Context) (State, error) {
	for ctx.Err() == nil {
		var wait <-chan struct{} // nothing, unless there is a browser to listen to
		if r.watched != nil {
			wait = always
		}
		select {
		case <-ctx.Done():
		case <-wait:
			r.hear(ctx, false)
		case edit, more := <-r.take.Edits:
			if r.hear(ctx, true); !more {
				r.stop()
				return r.state, nil
			} else if err := r.do(ctx, edit); err != nil {
				return r.state, err
			}
		}
	}
	return State{}, ctx.Err()
}

var always = func() chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()

// change edits the state, and tells of it.
func (r *Recording) change(edit func(*State)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	edit(&r.state)
	close(r.grown)
	r.grown = make(chan struct{})
	told := r.state
	told.Page.Steps, told.Sides, told.Pairs = slices.Clone(told.Page.Steps), slices.Clone(told.Sides), slices.Clone(told.Pairs)
	r.take.Tell(told)
}

// expanded fills in the ${NAMES}, which all have their values. It needs the lock once the sides follow.
func (r *Recording) expanded(page project.Page) project.Page {
	app, _ := project.App{Pages: []project.Page{page}}.Expand(func(name string) (string, bool) {
		if i := slices.IndexFunc(r.state.Secrets, func(p browser.Pair) bool { return p.Name == name }); i >= 0 {
			return r.state.Secrets[i].Value, true
		}
		return r.env.Lookup(name)
	})
	return app.Pages[0]
}

// openBrowser gives the tester one that has taken the steps so far. Where it cannot, the flow ends there.
func (r *Recording) openBrowser(ctx context.Context) (err error) {
	s := r.v.Staging().As(r.take.Page.Role)
	request := r.env.Request(s, r.name, r.take.Viewport)
	if request.Steps, err = r.v.StepsOn(s, r.expanded(r.state.Page).Steps...); err != nil {
		return err
	}
	if request.Site.Session, r.sharesSignIn, err = r.v.OwnSession(ctx, s); err != nil {
		return err
	}
	r.env.Progress.Doing("Opening the browser")
	w, _ := r.env.Browsers.(browser.Watcher) // Record has checked
	r.watched, err = w.Watch(ctx, browser.Choice(r.env.App.Browsers[0]), request)
	stuck, isStuck := errors.AsType[*browser.CatchUpError](err)
	r.change(func(s *State) {
		if s.Open, s.Notice = err == nil, ""; isStuck {
			s.Notice, err = "The browser could not get back to that place: "+stuck.Why+". Record again from that step, or delete it.", nil
		}
	})
	r.env.Progress.Doing("")
	return err
}

func (r *Recording) closeBrowser() {
	if r.watched != nil {
		r.watched.Close()
		r.watched = nil
	}
}
