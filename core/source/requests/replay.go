// Package requests is the source of replayed requests, and records them.
package requests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/replay"
	"pagepair/core/result"
	"pagepair/core/source"
	"pagepair/core/visit"
)

// Source sends test cases to production and staging. Each is a visit, and each of its requests a pair.
type Source struct {
	source.Once
	env     *source.Env
	v       *visit.Visitor
	targets [2]replay.Site
	paces   []*time.Ticker
	// silent counts each side's requests in a row that got no answer.
	silent [2]atomic.Int32
	// used is set once a test case has written in the sign-in that all share.
	used bool
}

// A turn is one request of a test case.
type turn struct {
	replay.Request
	// sign is what the rule takes it for.
	sign action.Sign
	pair result.Pair
}

// Open reads HAR files and access logs, and signs in.
func Open(ctx context.Context, env *source.Env, files []string) (*Source, error) {
	if env.App.URL == "" || env.App.StagingURL == "" {
		return nil, errors.New("a replay sends requests to two sites; give the project url and stgurl")
	}
	if err := env.CheckCommands(result.Response); err != nil {
		return nil, err
	}
	cases, err := readCases(env, files)
	if err != nil {
		return nil, err
	}
	r := &Source{env: env}
	if r.v, err = visit.OpenForRequests(ctx, &env.Options, result.Production, result.Staging); err != nil {
		return nil, err
	}
	for i := range r.targets {
		r.paces = append(r.paces, time.NewTicker(time.Duration(float64(time.Second)/cmp.Or(env.App.Replay.Rate, project.DefaultRate))))
		r.targets[i].Pace = r.paces[i].C
	}
	if err := r.aim(); err != nil {
		r.Close()
		return nil, err
	}
	for _, turns := range cases {
		r.Visits = append(r.Visits, r.visit(turns))
	}
	env.Progress.Doing("Replaying")
	return r, nil
}

// Close ends the connections, and the browser if there is one.
func (r *Source) Close() {
	for _, pace := range r.paces {
		pace.Stop()
	}
	r.hangUp()
	r.v.Close()
}

// visit runs alone if test cases could disturb each other through a shared session
// or through what they write, since both sides must see one order.
func (r *Source) visit(turns []turn) source.Visit {
	writes := false
	for i := range turns {
		turns[i].sign = r.signOf(turns[i])
		writes = writes || turns[i].sign.Kind != action.Page && r.v.Sends(turns[i].sign)
	}
	alone := r.env.App.Writes != project.NoWrites || r.hasSession()
	return source.Visit{Key: turns[0].pair.Key, Pairs: len(turns), Alone: alone, Make: func(ctx context.Context, yield source.Yield) (source.Onward, error) {
		if alone && len(r.v.Browsers) > 0 {
			if err := r.renewSignIn(ctx); err != nil {
				return nil, err
			}
			r.used = writes
		}
		return nil, r.play(ctx, turns, yield)
	}}
}

// renewSignIn keeps a test case from finding the last one's basket in its session.
func (r *Source) renewSignIn(ctx context.Context) error {
	if !r.used {
		return nil
	}
	r.v.Sites[0].Access.Session, r.v.Sites[1].Access.Session = r.env.Sessions.Production, r.env.Sessions.Staging
	if err := r.v.LogIn(ctx); err != nil {
		return err
	}
	return r.aim()
}

// readCases returns the test cases with the requests that are wanted.
func readCases(env *source.Env, files []string) (cases [][]turn, err error) {
	env.Progress.Doing("Reading the requests")
	sites := crawl.Bases(env.App.URL, env.App.StagingURL)
	suite, err := replay.Read(files, replay.Options{Sites: sites, Ignore: env.App.IgnorePaths, Pause: cmp.Or(env.App.Replay.Pause, project.DefaultPause), Assets: env.App.Replay.Assets})
	if err != nil {
		return nil, err
	}
	for _, warning := range suite.Warnings {
		env.Progress.Warn(warning)
	}
	var missing []string
	for _, c := range suite.Cases {
		var turns []turn
		for i, request := range c.Requests {
			name := env.Secrets.Text(replay.HideIn(request.Name))
			t := turn{pair: result.NewPair(result.Response, fmt.Sprintf("responses/%s/%d/%s%s", c.Name, i+1, request.Method, name), name)}
			if !env.Wants(name) {
				continue
			}
			t.pair.Case, t.pair.Request, t.Request = c.Name, request.Shown(env.Secrets.Set), request
			if !request.Writes() || env.App.Writes.Allows(result.Staging) {
				missing = append(missing, slices.DeleteFunc(request.Names(), func(name string) bool { value, _ := env.Lookup(name); return value != "" })...)
			}
			turns = append(turns, t)
		}
		if turns != nil {
			cases = append(cases, turns)
		}
	}
	if slices.Sort(missing); missing != nil {
		return nil, &project.MissingError{Names: slices.Compact(missing)}
	}
	return cases, nil
}

// signOf puts a request to the rule. A page that the project lists may still not be posted to.
func (r *Source) signOf(t turn) action.Sign {
	if !t.Writes() && (r.v.Lists(t.Name) || r.v.Lists(t.pair.Name)) {
		return action.Sign{}
	}
	sign := action.Of(action.Request{Method: t.Method, Name: t.Name, SignedIn: r.v.HasSignIn})
	if sign.Kind == action.SignOut && !r.hasSession() {
		// It ends no sign-in but its test case's own.
		return action.Of(action.Request{Method: t.Method})
	}
	return sign
}

// aim gives each target its side's way in, as it is now.
func (r *Source) aim() (err error) {
	requester, ok := r.env.Browsers.(browser.Requester)
	if !ok {
		return errors.New("nothing is at hand to send requests with")
	}
	r.hangUp()
	for i, s := range r.v.Sites {
		t := &r.targets[i]
		t.Base, t.Timeout, t.Name = s.Base, r.env.App.Timeout, func(address string) (string, bool) { return r.v.NameOn(s, address) }
		t.Follows = func(name string) bool { return action.Commanded(name).Allowed(s.Writes, r.v.Lists(name)) }
		if t.Transport, t.Cookies, err = requester.Transport(s.Access); err != nil {
			return err
		}
	}
	return nil
}

func (r *Source) hangUp() {
	for _, t := range r.targets {
		if t.Transport != nil {
			(&http.Client{Transport: t.Transport}).CloseIdleConnections()
		}
	}
}

func (r *Source) hasSession() bool {
	return slices.ContainsFunc(r.v.Sites, func(s *visit.Site) bool { return !s.Access.Session.Empty() || len(s.Access.Auth.Cookies) > 0 })
}
