package requests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"pagepair/core/action"
	"pagepair/core/replay"
	"pagepair/core/result"
	"pagepair/core/source"
	"pagepair/core/verdict"
	"pagepair/core/visit"
)

// mostSilent is the number of requests in a row with no answer after which a site counts as down.
const mostSilent = 10

// lastWrite is a test case's latest write that a side did not get.
type lastWrite struct {
	what string // such as "POST /cart"; empty if there is none
	// redirected is set until the next request, which then shows the write's outcome.
	redirected bool
}

// reply is what came of a turn on one side.
type reply struct {
	replay.Answer
	sent bool
	err  error
}

func (r *Source) play(ctx context.Context, turns []turn, yield source.Yield) error {
	visitors := [2]*replay.Visitor{r.targets[0].Visit(), r.targets[1].Visit()}
	var held lastWrite
	var typed []string
	for n, t := range turns {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		request := t.Expanded(r.env.Lookup)
		typed = append(typed, request.Secrets()...)
		for _, name := range t.Names() {
			value, _ := r.env.Lookup(name)
			typed = append(typed, value)
		}
		var replies [2]reply
		var both errgroup.Group
		for i, s := range r.v.Sites {
			if replies[i].sent = t.sign.Allowed(s.Writes, false); replies[i].sent {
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
		pair, err := r.compare(ctx, t, replies, typed, held)
		if err != nil {
			return err
		}
		if held.redirected = false; t.sign.Kind != action.Page && (t.Writes() || t.sign.Kind != action.SignOut) && !r.v.Sites[0].Writes {
			where, _, _ := strings.Cut(pair.Name, "?")
			held = lastWrite{t.Method + " " + where, t.Redirected()}
		}
		if yield(n, pair); down != nil {
			return down
		}
	}
	return nil
}

func (r *Source) checkAlive(side int, err error) error {
	if !errors.Is(err, replay.ErrNoAnswer) {
		r.silent[side].Store(0)
	} else if r.silent[side].Add(1) >= mostSilent {
		return fmt.Errorf("the replay was given up after %d requests in a row to %s got %w", mostSilent, r.v.Sites[side].Side, err)
	}
	return nil
}

// compare returns an error only if the run folder cannot be written.
func (r *Source) compare(ctx context.Context, t turn, replies [2]reply, typed []string, held lastWrite) (result.Pair, error) {
	pair := t.pair
	var sources verdict.Sources
	var arrivals [2]verdict.Arrival
	for i, side := range pair.Sides() {
		site, reply := r.v.Sites[i], replies[i]
		scrub := r.env.Secrets.With(slices.Concat(reply.Secrets, typed, site.Keys.Likely)...).Text
		side.URL = scrub(replay.HideIn(cmp.Or(reply.URL, site.Base.URL(t.Name))))
		switch {
		case reply.err != nil:
			arrivals[i] = verdict.Arrival{Fate: verdict.Failed, Why: scrub(reply.err.Error())}
		case !reply.sent:
			arrivals[i] = verdict.Arrival{Fate: verdict.HeldBack, Held: r.v.HeldBack(visit.Link{Name: pair.Name, Sign: t.sign})}
		default:
			sources[i], side.HTTPStatus = reply.Response, reply.Status
			sources[i].Source, sources[i].Base = scrub(reply.Source), scrub(site.Base.Root())
			name, onSite := r.v.NameOn(site, reply.Location)
			if !onSite {
				name = reply.Location
			}
			side.Redirect = scrub(replay.HideIn(name))
			arrivals[i] = r.arrival(t, site, reply, replies[1-i], side.Redirect)
		}
	}
	if to := arrivals[0].Arrived; to != "" && to == arrivals[1].Arrived && !arrivals[0].Crossed && !arrivals[1].Crossed && !r.targets[0].Follows(to) {
		arrivals[0] = r.v.Held(visit.Link{Name: to, Sign: action.Commanded(to)}, verdict.LedToHeld)
		arrivals[1] = arrivals[0]
	}
	verdict.Arrive(&pair, asked(t, replies[0], held), arrivals[0], arrivals[1])
	pair, err := r.env.CompareResponses(ctx, pair, sources)
	if held.what != "" && r.v.Staging().Writes {
		verdict.AfterWrite(&pair, held.what)
	}
	return pair, err
}

// arrival counts only a redirect that the recording did not have, unless it crosses to the other side on one alone.
func (r *Source) arrival(t turn, site *visit.Site, own, other reply, redirect string) verdict.Arrival {
	unexpected := own.Location != "" && !t.Redirected()
	a := verdict.Arrival{Status: own.Status, URL: redirect}
	a.Crossed = r.v.Opposite(site).Claims(own.Location, site.Base) && (unexpected || own.Location != other.Location)
	if unexpected {
		a.Arrived, a.Elsewhere, a.SignIn = redirect, replay.IsRedirect(own.Status), r.v.AtSignIn(r.v.Staging(), t.pair.Name, redirect, nil)
	}
	return a
}

func asked(t turn, production reply, held lastWrite) verdict.Asked {
	q := verdict.Asked{Replayed: &verdict.Replayed{Method: t.Method, Writes: t.Writes(), Empty: t.Body == "", Status: t.Status}}
	if t.sign.Kind == action.SignOut {
		q.Excused = "not sent, since it would end the sign-in that all test cases share"
	}
	asRecorded := production.Status == t.Status || t.Status < http.StatusBadRequest && !t.Redirected() && production.Status < http.StatusBadRequest && production.Location == ""
	if held.redirected || !asRecorded {
		q.Replayed.After = held.what
	}
	return q
}
