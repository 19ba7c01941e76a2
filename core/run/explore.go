package run

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"pagepair/core/action"
	"pagepair/core/atomicfile"
	"pagepair/core/browser"
	"pagepair/core/explore"
	"pagepair/core/project"
	"pagepair/core/result"
)

// The usage model's files in a run folder.
const (
	ModelFile = "model.json"
	dotFile   = "model.dot"
)

// A lane is one side in one browser.
type lane struct {
	site    *site
	browser driven
}

// exploration is the application as package explore sees it.
type exploration struct {
	comparer
	matches []*match
	// held holds the links that were held back, by name.
	held sync.Map
}

func (p *pipeline) explore(ctx context.Context) error {
	if (p.app.URL == "" || p.app.StagingURL == "") && !p.app.OneSite() || p.app.Baseline != "" {
		return errors.New("exploring needs two running sites, or one with cross_browser; set url and stgurl, and no baseline or files")
	}
	if len(p.Only) > 0 || p.Shard.Count > 0 {
		return errors.New("exploring cannot be split or narrowed by name; use ignore-paths, or save its tests and run those")
	}
	c, err := p.comparer(ctx)
	if err != nil {
		return err
	}
	defer c.close()
	x := &exploration{comparer: c}
	x.matches = x.lineUp()
	o, err := x.options()
	if err != nil {
		return err
	}
	if p.model, err = explore.Explore(ctx, x, o); p.model.End == explore.MaxStates || p.model.End == explore.TimeLimit {
		p.warn(fmt.Sprintf("exploring stopped at %s with actions left untried; raise it under explore, or add ignore-paths", p.model.End))
	}
	for _, note := range p.model.Notes {
		p.warn(note)
	}
	p.report(Event{Model: p.model.Clone()})
	return err
}

func (x *exploration) options() (explore.Options, error) {
	o := explore.Options{
		MaxStates: x.app.Explore.MaxStates, TimeLimit: x.app.Explore.TimeLimit, Ignore: x.app.IgnorePaths,
		StagingWrites: x.app.Writes == project.StagingWrites && len(x.sites) > 1,
	}
	// Tries that share one sign-in and may write would see each other's changes.
	if x.app.Writes != project.NoWrites && !x.leader(true).site.access.Session.Empty() {
		x.Jobs = 1
	}
	o.Jobs = x.Jobs
	// Routes are stored, so they name each secret and do not hold it. Which field takes one shows only on the page.
	written, _ := x.App.Concealed()
	named, concealed := x.App.ConcealedBut(func(string) bool { return false })
	for i, form := range written.Explore.Forms {
		for j, field := range form.Fields {
			given := explore.Given{Value: field.Value, Name: named.Explore.Forms[i].Fields[j].Value}
			if field.Value != x.App.Explore.Forms[i].Fields[j].Value {
				given.Value = given.Name
			}
			o.Given = append(o.Given, given)
		}
	}
	lookup := x.Lookup
	x.Lookup = func(name string) (string, bool) {
		if i := slices.IndexFunc(concealed, func(c project.Concealment) bool { return c.Name == name }); i >= 0 {
			return concealed[i].Value, true
		}
		return lookup(name)
	}
	pages, err := x.listed()
	for _, pg := range pages {
		if len(pg.steps) == 0 && pg.sign.Kind == action.Page {
			o.Start = append(o.Start, explore.Route{Path: project.Escape(x.secrets.Text(pg.name))})
		}
	}
	if len(o.Start) == 0 {
		o.Start = []explore.Route{{Path: "/"}}
	}
	return o, err
}

// task is a route to take in a lane. Menus differ with the width, so routes hold for the first viewport only.
func (x *exploration) task(l lane, r explore.Route, title string) task {
	// Every name has its value, or the pipeline would not have started.
	app, _ := project.App{Pages: []project.Page{{Path: r.Path, Steps: r.Steps}}}.Expand(x.Lookup)
	pg := page{link: link{name: app.Pages[0].Path, sign: x.signOf(app.Pages[0].Path, browser.Link{})}, title: title, steps: app.Pages[0].Steps, explored: true, surveyed: true}
	return task{page: pg, browser: l.browser, viewport: x.app.Viewports[0], name: x.secrets.Text(pg.name)}
}

// leader is the lane from which the model is made.
func (x *exploration) leader(staging bool) lane {
	l := lane{x.sites[0], *cmp.Or(x.reference(), &x.browsers[0])}
	if staging {
		l.site = x.sites[len(x.sites)-1]
	}
	return l
}

func (x *exploration) Take(ctx context.Context, r explore.Route, staging bool) explore.Outcome {
	x.announce(r.Directions())
	return x.take(ctx, x.leader(staging), r)
}

func (x *exploration) take(ctx context.Context, l lane, r explore.Route) explore.Outcome {
	t := x.task(l, r, "")
	return x.outcome(x.shoot(ctx, l.site, t, nil))
}

// outcome leaves out the functions that a drawn zone covers.
func (x *exploration) outcome(s shot) explore.Outcome {
	if held := heldIn(s); held != nil {
		s.blocked, s.action = "GET "+x.secrets.Text(held.name), &held.link
	}
	heldBack := ""
	if s.action != nil {
		heldBack = x.secrets.Text(s.action.name)
		x.held.Store(heldBack, *s.action)
	}
	switch {
	case heldIn(s) != nil:
		return explore.Outcome{Blocked: s.blocked, HeldBack: heldBack}
	case errors.Is(s.err, browser.ErrDownload):
		return explore.Outcome{Left: "a download"}
	case s.err != nil:
		return explore.Outcome{Err: s.err}
	}
	out := explore.Outcome{FailedStep: s.FailedStep, Page: s.ended, Status: s.Status, Left: s.left, Blocked: s.blocked, HeldBack: heldBack, Wrote: s.wrote}
	if s.elsewhere {
		out.Err = fmt.Errorf("the site sent the browser on to %s; check the address and the login", s.URL)
	}
	out.Offer = browser.Offer{Title: s.Offer.Title, Errors: s.Offer.Errors}
	for _, family := range s.Offer.Families {
		members := slices.DeleteFunc(slices.Clone(family.Members), func(f browser.Function) bool { return x.excluded(out.Page, f) })
		if len(members) > 0 {
			out.Offer.Families = append(out.Offer.Families, browser.Family{Key: family.Key, Count: family.Count - len(family.Members) + len(members), Members: members})
		}
	}
	return out
}

func (x *exploration) excluded(page string, f browser.Function) bool {
	for _, z := range x.app.Exclude {
		if z.Selector == "" && z.AppliesTo(page, x.app.Viewports[0].Width) && boxAt(f, 1).Rect().Inset(2).In(z.Rect) {
			return true
		}
	}
	return false
}

func boxAt(f browser.Function, scale float64) (box result.Box) {
	for i, n := range f.Box {
		box[i] = max(int(n*scale+0.5), 0)
	}
	return box
}

func (p *pipeline) saveModel() error {
	if p.model == nil || len(p.pairs) == 0 {
		return nil
	}
	data, err := json.MarshalIndent(p.model, "", "  ")
	if err != nil {
		return err
	}
	return errors.Join(atomicfile.Write(filepath.Join(p.folder.Dir(), ModelFile), append(data, '\n')), atomicfile.Write(filepath.Join(p.folder.Dir(), dotFile), p.model.DOT()))
}

// ReadModel reads the usage model that the last exploration left in a run folder.
func ReadModel(dir string) (*explore.Model, error) {
	data, err := readStored(dir, ModelFile)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%s holds no usage model; explore the project first", dir)
	} else if err != nil {
		return nil, err
	}
	var m explore.Model
	err = json.Unmarshal(data, &m)
	if err == nil && m.Version > explore.Version {
		return nil, fmt.Errorf("%s was written by a newer pagepair; update this one", ModelFile)
	}
	for i, s := range m.States {
		if s.ID != i {
			err = errors.New("its states are out of order")
		}
	}
	for _, t := range m.Transitions {
		if min(t.From, t.To) < 0 || max(t.From, t.To) >= len(m.States) {
			err = errors.New("a transition names no state")
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged; explore the project again: %w", ModelFile, err)
	}
	return &m, nil
}
