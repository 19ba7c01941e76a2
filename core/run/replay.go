package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/replay"
	"pagepair/core/result"
)

// replayer sends test cases to production and staging.
type replayer struct {
	*visitor
	targets [2]replay.Site
	// silent counts each side's requests in a row that got no answer.
	silent [2]atomic.Int32
}

// mostSilent is the number of such requests after which a site counts as down.
const mostSilent = 10

// A turn is one request of a test case, with its place in the run.
type turn struct {
	replay.Request
	// sign is what the rule takes it for.
	sign  action.Sign
	place int
	pair  result.Pair
}

func (p *pipeline) replay(ctx context.Context) error {
	if p.app.URL == "" || p.app.StagingURL == "" {
		return errors.New("a replay sends requests to two sites; give the project url and stgurl")
	}
	if err := p.checkCommands(result.Response); err != nil {
		return err
	}
	cases, err := p.readCases()
	if err != nil {
		return err
	}
	r := &replayer{}
	if r.visitor, err = p.signedIn(ctx, Production, Staging); err != nil {
		return err
	}
	defer r.close()
	for i := range r.targets {
		pace := time.NewTicker(time.Duration(float64(time.Second) / cmp.Or(p.app.Replay.Rate, project.DefaultRate)))
		defer pace.Stop()
		r.targets[i].Pace = pace.C
	}
	if err := r.aim(); err != nil {
		return err
	}
	defer r.hangUp()
	for _, turns := range cases {
		for i := range turns {
			turns[i].sign = r.signOfTurn(turns[i])
		}
	}
	p.announce("Replaying")
	return r.playAll(ctx, cases)
}

// readCases enrols the requests of the files.
func (p *pipeline) readCases() (cases [][]turn, err error) {
	p.announce("Reading the requests")
	sites := (&visitor{pipeline: p}).bases()
	suite, err := replay.Read(p.Replay, replay.Options{Sites: sites, Ignore: p.app.IgnorePaths, Pause: cmp.Or(p.app.Replay.Pause, project.DefaultPause), Assets: p.app.Replay.Assets})
	if err != nil {
		return nil, err
	}
	for _, warning := range suite.Warnings {
		p.warn(warning)
	}
	var missing []string
	for _, c := range suite.Cases {
		var turns []turn
		for i, request := range c.Requests {
			name := p.secrets.Text(replay.HideIn(request.Name))
			t := turn{pair: newPair(result.Response, fmt.Sprintf("responses/%s/%d/%s%s", c.Name, i+1, request.Method, name), name)}
			var ours bool
			if t.place, ours = p.enrol(t.pair.Key, name); !ours {
				continue
			}
			t.pair.Case, t.pair.Request, t.Request = c.Name, request.Shown(p.secrets), request
			if !request.Writes() || p.mayWrite(Staging) {
				missing = append(missing, slices.DeleteFunc(request.Names(), func(name string) bool { value, _ := p.Lookup(name); return value != "" })...)
			}
			turns = append(turns, t)
		}
		cases = append(cases, turns)
	}
	if slices.Sort(missing); missing != nil {
		return nil, &project.MissingError{Names: slices.Compact(missing)}
	}
	return cases, nil
}

// signOfTurn puts a request to the rule. A page that the project lists may still not be posted to.
func (r *replayer) signOfTurn(t turn) action.Sign {
	if !t.Writes() && (r.listedNames[t.Name] || r.listedNames[t.pair.Name]) {
		return action.Sign{}
	}
	sign := action.Of(action.Request{Method: t.Method, Name: t.Name, SignedIn: r.hasSignIn})
	if sign.Kind == action.SignOut && !r.hasSession() {
		// It ends no sign-in but its test case's own.
		return action.Of(action.Request{Method: t.Method})
	}
	return sign
}

// signedIn is visit for work that needs a browser only to fill in the project's login.
func (p *pipeline) signedIn(ctx context.Context, sides ...Side) (*visitor, error) {
	v := &visitor{pipeline: p}
	for _, side := range sides {
		s, err := p.site(side)
		if err != nil {
			return nil, err
		}
		if p.app.Login != nil && s.access.Session.Empty() {
			return p.visit(ctx, sides...)
		}
		v.sites = append(v.sites, s)
	}
	return v, v.logIn(ctx)
}

// aim gives each target its side's way in, as it is now.
func (r *replayer) aim() (err error) {
	requester, ok := r.Browsers.(browser.Requester)
	if !ok {
		return errors.New("nothing is at hand to send requests with")
	}
	r.hangUp()
	for i, s := range r.sites {
		t := &r.targets[i]
		t.Base, t.Timeout, t.Name = s.base, r.app.Timeout, func(address string) (string, bool) { return r.nameOn(s, address) }
		t.Follows = func(name string) bool { return action.Commanded(name).Allowed(s.writes, r.listedNames[name]) }
		if t.Transport, t.Cookies, err = requester.Transport(s.access); err != nil {
			return err
		}
	}
	return nil
}

func (r *replayer) hangUp() {
	for _, t := range r.targets {
		if t.Transport != nil {
			(&http.Client{Transport: t.Transport}).CloseIdleConnections()
		}
	}
}

func (r *replayer) hasSession() bool {
	return slices.ContainsFunc(r.sites, func(s *site) bool { return !s.access.Session.Empty() || len(s.access.Auth.Cookies) > 0 })
}

// playAll takes test cases in turn if they could disturb each other through a shared
// session or through what they write, since both sides must see one order.
func (r *replayer) playAll(ctx context.Context, cases [][]turn) error {
	if r.app.Writes == project.NoWrites && !r.hasSession() {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(r.Jobs)
		for _, turns := range cases {
			group.Go(func() error { return r.play(ctx, turns) })
		}
		return group.Wait()
	}
	for i, turns := range cases {
		err := r.play(ctx, turns)
		if err == nil && len(r.browsers) > 0 && i+1 < len(cases) && slices.ContainsFunc(turns, func(t turn) bool { return t.sign.Kind != action.Page && r.sends(link{sign: t.sign}) }) {
			// The next test case must not find this one's basket in its session.
			r.sites[0].access.Session, r.sites[1].access.Session = r.Sessions.Production, r.Sessions.Staging
			if err = r.logIn(ctx); err == nil {
				err = r.aim()
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// reply is what came of a turn on one side.
type reply struct {
	replay.Answer
	sent bool
	err  error
}

func (r *replayer) play(ctx context.Context, turns []turn) error {
	visitors := [2]*replay.Visitor{r.targets[0].Visit(), r.targets[1].Visit()}
	var held lastWrite
	var typed []string
	for _, t := range turns {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		request := t.Expanded(r.Lookup)
		typed = append(typed, request.Secrets()...)
		for _, name := range t.Names() {
			value, _ := r.Lookup(name)
			typed = append(typed, value)
		}
		var replies [2]reply
		var both errgroup.Group
		for i, s := range r.sites {
			if replies[i].sent = t.sign.Allowed(s.writes, false); replies[i].sent {
				both.Go(func() error {
					replies[i].Answer, replies[i].err = visitors[i].Send(ctx, request)
					return r.checkAlive(i, replies[i].err)
				})
			}
		}
		down := both.Wait()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := r.judgeTurn(ctx, &t, replies, typed, &held); err != nil {
			return err
		}
		if r.finish(t.place, t.pair); down != nil {
			return down
		}
	}
	return nil
}

func (r *replayer) checkAlive(side int, err error) error {
	if !errors.Is(err, replay.ErrNoAnswer) {
		r.silent[side].Store(0)
	} else if r.silent[side].Add(1) >= mostSilent {
		return fmt.Errorf("the replay was given up after %d requests in a row to %s got %w", mostSilent, r.sites[side].side, err)
	}
	return nil
}

// judgeTurn returns an error only if the run folder cannot be written.
func (r *replayer) judgeTurn(ctx context.Context, t *turn, replies [2]reply, typed []string, held *lastWrite) error {
	var s Sources
	var failures []string
	for i, side := range sidesOf(&t.pair) {
		site, reply := r.sites[i], replies[i]
		scrub := r.secrets.With(slices.Concat(reply.Secrets, typed, site.keys.Likely)...).Text
		side.URL = scrub(replay.HideIn(cmp.Or(reply.URL, site.base.URL(t.Name))))
		if reply.err != nil {
			failures = append(failures, side.Label+": "+scrub(reply.err.Error()))
		} else if reply.sent {
			s[i], side.HTTPStatus = reply.Response, reply.Status
			s[i].Source, s[i].Base = scrub(reply.Source), scrub(site.base.Root())
			name, onSite := r.nameOn(site, reply.Location)
			if !onSite {
				name = reply.Location
			}
			side.Redirect = scrub(replay.HideIn(name))
		}
	}
	if failures != nil {
		fail(&t.pair, strings.Join(failures, ". "))
	} else {
		r.ruleTurn(t, replies, held)
	}
	err := r.judgeResponses(ctx, &t.pair, &s)
	held.settle(t, r.sites[0].writes, r.sites[1].writes)
	return err
}
