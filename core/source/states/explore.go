// Package states is the source of the states that exploring finds by using the application.
package states

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/explore"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/source"
	"pagepair/core/source/pages"
	"pagepair/core/verdict"
	"pagepair/core/visit"
)

// A lane is one side in one browser.
type lane struct {
	site    *visit.Site
	browser visit.Browser
}

// Source is the application as package explore sees it. All of exploring is one visit.
type Source struct {
	source.Once
	env *source.Env
	v   *visit.Visitor
	// explored hears of the usage model whenever it has grown.
	explored func(*explore.Model)
	// lookup also knows the names that stand for secrets in routes.
	lookup  func(string) (string, bool)
	matches []*match
	yield   source.Yield
	pairs   int
	// held holds the links that were held back, by name.
	held sync.Map
}

// Open starts the browsers and signs in.
func Open(ctx context.Context, env *source.Env, explored func(*explore.Model)) (x *Source, err error) {
	if (env.App.URL == "" || env.App.StagingURL == "") && !env.App.OneSite() || env.App.Baseline != "" {
		return nil, errors.New("exploring needs two running sites, or one with cross_browser; set url and stgurl, and no baseline or files")
	}
	x = &Source{env: env, explored: explored}
	if x.v, err = env.OpenSites(ctx); err != nil {
		return nil, err
	}
	o, err := x.options()
	if err != nil {
		x.Close()
		return nil, err
	}
	x.matches = x.lineUp()
	x.Visits = []source.Visit{{Key: "states", Make: func(ctx context.Context, yield source.Yield) (source.Onward, error) {
		return nil, x.explore(ctx, o, yield)
	}}}
	return x, nil
}

// Close ends the browsers.
func (x *Source) Close() { x.v.Close() }

func (x *Source) explore(ctx context.Context, o explore.Options, yield source.Yield) error {
	x.yield = yield
	model, err := explore.Explore(ctx, x, o)
	for _, note := range model.Notes {
		x.env.Progress.Warn(note)
	}
	if gaps := x.gaps(model); gaps != nil && err == nil {
		yield(x.pairs, verdict.Unvisited(result.State, "state/more", "More states", gaps))
	}
	x.explored(model)
	return err
}

// gaps says what exploring left untried. A limit that the project sets is the tester's choice, and only gets a warning.
func (x *Source) gaps(model *explore.Model) (gaps []result.Gap) {
	limits := x.env.Written.Explore
	if chosen, isLimit := map[explore.End]bool{explore.MaxStates: limits.MaxStates > 0, explore.TimeLimit: limits.TimeLimit > 0}[model.End]; chosen {
		x.env.Progress.Warn(fmt.Sprintf("exploring stopped at %s with actions left untried; raise it under explore, or add ignore-paths", model.End))
	} else if isLimit {
		gaps = append(gaps, result.Gap{What: "explore", Why: fmt.Sprintf("exploring stopped at the default %s with actions left untried; set it under explore, or add ignore-paths", model.End)})
	}
	for _, name := range model.Lost {
		gaps = append(gaps, result.Gap{What: "lost " + name, Why: name + " could not be reached again, so some of its actions are untried; the server may have changed"})
	}
	return gaps
}

func (x *Source) options() (explore.Options, error) {
	o := explore.Options{
		MaxStates: x.env.App.Explore.MaxStates, TimeLimit: x.env.App.Explore.TimeLimit, Ignore: x.env.App.IgnorePaths,
		StagingWrites: x.env.App.Writes == project.StagingWrites && len(x.v.Sites) > 1,
	}
	// Tries that share one sign-in and may write would see each other's changes.
	if x.env.App.Writes != project.NoWrites && !x.leader(true).site.Access.Session.Empty() {
		x.env.Jobs = 1
	}
	o.Jobs = x.env.Jobs
	// Routes are stored, so they name each secret and do not hold it. Which field takes one shows only on the page.
	written, _ := x.env.Written.Concealed()
	named, concealed := x.env.Written.ConcealedBut(func(string) bool { return false })
	for i, form := range written.Explore.Forms {
		for j, field := range form.Fields {
			given := explore.Given{Value: field.Value, Name: named.Explore.Forms[i].Fields[j].Value}
			if field.Value != x.env.Written.Explore.Forms[i].Fields[j].Value {
				given.Value = given.Name
			}
			o.Given = append(o.Given, given)
		}
	}
	x.lookup = func(name string) (string, bool) {
		if i := slices.IndexFunc(concealed, func(c project.Concealment) bool { return c.Name == name }); i >= 0 {
			return concealed[i].Value, true
		}
		return x.env.Lookup(name)
	}
	listed, err := pages.Listed(x.env, x.v)
	for _, pg := range listed {
		if len(pg.Steps) == 0 && pg.Sign.Kind == action.Page {
			o.Start = append(o.Start, explore.Route{Path: project.Escape(x.env.Secrets.Text(pg.Name))})
		}
	}
	if len(o.Start) == 0 {
		o.Start = []explore.Route{{Path: "/"}}
	}
	return o, err
}

// view is a route to take in a lane. Menus differ with the width, so routes hold for the first viewport only.
func (x *Source) view(l lane, r explore.Route) visit.View {
	// Every name has its value, or the run would not have started.
	app, _ := project.App{Pages: []project.Page{{Path: r.Path, Steps: r.Steps}}}.Expand(x.lookup)
	page := visit.Page{Link: x.v.Named(app.Pages[0].Path), Steps: app.Pages[0].Steps, Explored: true, Surveyed: true}
	return visit.View{Page: page, Browser: l.browser, Viewport: x.env.App.Viewports[0]}
}

// leader is the lane from which the model is made.
func (x *Source) leader(staging bool) lane {
	l := lane{x.v.Sites[0], *cmp.Or(x.v.Reference(), &x.v.Browsers[0])}
	if staging {
		l.site = x.v.Staging()
	}
	return l
}

// Take follows a route in the leading lane.
func (x *Source) Take(ctx context.Context, r explore.Route, staging bool) explore.Outcome {
	x.env.Progress.Doing(r.Directions())
	return x.take(ctx, x.leader(staging), r)
}

// take needs no screenshot: only a new state gets one, when it is compared.
func (x *Source) take(ctx context.Context, l lane, r explore.Route) explore.Outcome {
	view := x.view(l, r)
	view.LinksOnly = true
	return x.outcome(x.v.Shoot(ctx, l.site, view))
}

// outcome leaves out the functions that a drawn zone covers.
func (x *Source) outcome(s visit.Shot) explore.Outcome {
	a, g, heldBack := s.Arrival, s.Guarded, ""
	if g.Action != nil {
		heldBack = x.env.Secrets.Text(g.Action.Name)
		x.held.Store(heldBack, *g.Action)
	}
	switch {
	case a.Held != nil:
		return explore.Outcome{Blocked: "GET " + heldBack, HeldBack: heldBack}
	case a.Fate == verdict.Download:
		return explore.Outcome{Left: "a download"}
	case a.Fate != verdict.Came:
		return explore.Outcome{Err: errors.New(a.Why)}
	}
	out := explore.Outcome{FailedStep: a.FailedStep, Page: a.Ended, Status: a.Status, Left: g.Left, Blocked: g.Blocked, HeldBack: heldBack, Wrote: g.Wrote}
	if a.Elsewhere {
		out.Err = fmt.Errorf("the site sent the browser on to %s; check the address and the login", a.URL)
	}
	out.Offer = browser.Offer{Title: s.Capture.Offer.Title, Errors: s.Capture.Offer.Errors}
	for _, family := range s.Capture.Offer.Families {
		members := slices.DeleteFunc(slices.Clone(family.Members), func(f browser.Function) bool { return x.excluded(out.Page, f) })
		if len(members) > 0 {
			out.Offer.Families = append(out.Offer.Families, browser.Family{Key: family.Key, Count: family.Count - len(family.Members) + len(members), Members: members})
		}
	}
	return out
}

func (x *Source) excluded(page string, f browser.Function) bool {
	for _, z := range x.env.App.Exclude {
		if z.Selector == "" && z.AppliesTo(page, x.env.App.Viewports[0].Width) && verdict.BoxOf(f, 1).Rect().Inset(2).In(z.Rect) {
			return true
		}
	}
	return false
}
