package explore

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"pagepair/core/browser"
	"pagepair/core/project"
)

// Outcome is where a route led. Links on the site have page names as their targets.
type Outcome struct {
	Err        error
	FailedStep string
	// Page is the name of the page at the route's end.
	Page   string
	Status int
	Offer  browser.Offer
	// Left is the address that the last step would have gone to, had it been allowed.
	Left string
	// Blocked is a write that was stopped, and Wrote is set if one went through.
	Blocked string
	Wrote   bool
	// HeldBack names the link that was clicked, if that is itself an action.
	HeldBack string
}

// Site is the application being explored.
type Site interface {
	// Take goes along a route in a clean profile, on production or on staging.
	Take(ctx context.Context, r Route, staging bool) Outcome
	// Found is told of each batch of moves and the states that they discovered.
	// It may set those states' Pair. An error ends the exploration.
	Found(ctx context.Context, m *Model, moves []Move, states []State) error
}

// Move is an action that was taken, whether or not it led anywhere.
type Move struct {
	From     int
	Function browser.Function
	Route    Route
	Outcome  Outcome
	// Staging is set if the outcome is staging's, because production allows no write.
	Staging bool
}

// Options bound an exploration.
type Options struct {
	Start     []Route
	MaxStates int
	TimeLimit time.Duration
	// Ignore is the project's ignore-paths.
	Ignore []string
	// Given holds the user's values for fields, by Field.Given.
	Given []Given
	// StagingWrites has routes that production blocks taken on staging.
	StagingWrites bool
	Jobs          int
}

// patience is how many members of a family in a row may find nothing new.
const patience = 3

// A visit is one arrival in a state, whose actions are still to be tried.
type visit struct {
	state   int
	route   Route
	seen    Outcome
	staging bool
	// history names the last write on the way, after which known links may lead somewhere new.
	history string
	// wrote is set if the last action made that write.
	wrote bool
	// linksOnly is set for a second arrival in a state.
	linksOnly bool
	// inherited are actions that were on offer before the last one, on the same page.
	inherited map[string]bool
	// led is the action that led here. It is tried again, as "Next" must be.
	led string
}

type explorer struct {
	Options
	site     Site
	model    *Model
	deadline time.Time
	queue    []visit
	names    names
	states   map[string]int // by identity
	// followed holds links by history and target, and entered the states by history.
	followed, entered, recorded map[string]bool
	// effects holds what each action did in the states where it was tried.
	effects map[string][]string
	// fruitless counts tries in a row, by state, history and family.
	fruitless map[string]int
}

// Explore goes through the application breadth first. Tries run side by side but
// are taken in in order, so the model does not depend on which ends first. The
// model is never nil, and holds what was found before an error.
func Explore(ctx context.Context, site Site, o Options) (*Model, error) {
	e := &explorer{
		Options: o, site: site, model: &Model{Version: Version, States: []State{}, Transitions: []Transition{}}, deadline: time.Now().Add(o.TimeLimit),
		names: names{}, states: map[string]int{}, followed: map[string]bool{}, entered: map[string]bool{}, recorded: map[string]bool{},
		effects: map[string][]string{}, fruitless: map[string]int{},
	}
	err := e.start(ctx)
	for ; err == nil && len(e.queue) > 0 && e.model.End == ""; e.queue = e.queue[1:] {
		err = e.expand(ctx, e.queue[0])
	}
	if err != nil {
		e.model.End = Stopped
	} else if e.model.End == "" {
		e.model.End = Complete
	}
	return e.model, err
}

func (e *explorer) start(ctx context.Context) error {
	for _, route := range e.Start {
		out := e.site.Take(ctx, route, false)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		e.followed["\n"+route.Path] = true
		if id, fresh := e.stateOf(out, visit{route: route}, pageName(out, route.Path), route.Path); fresh {
			e.model.States[id].Start = true
			e.enqueue(visit{state: id, route: route, seen: out})
		}
	}
	return e.site.Found(ctx, e.model, nil, e.model.States)
}

// A try is an action taken in a visit.
type try struct {
	action
	Move
	// direct is set if loading the outcome's page gives the same state with no steps.
	direct bool
}

func (e *explorer) expand(ctx context.Context, v visit) error {
	key := fmt.Sprint(v.state, "\n", v.history)
	first := !e.entered[key]
	e.entered[key] = true
	done := map[string]bool{}
	for batch := e.pick(v, first, done); len(batch) > 0 && e.model.End == ""; batch = e.pick(v, false, done) {
		var all errgroup.Group
		all.SetLimit(e.Jobs)
		started := 0
		for ; started < len(batch) && ctx.Err() == nil && time.Now().Before(e.deadline); started++ {
			t := &batch[started]
			all.Go(func() error { e.take(ctx, v, t); return ctx.Err() })
		}
		if _ = all.Wait(); ctx.Err() != nil {
			return ctx.Err()
		}
		known, reachable := len(e.model.States), e.reachable(ctx, v, batch[:started])
		var moves []Move
		for _, t := range batch[:started] {
			if t.Outcome.FailedStep == "" && e.learn(v, t) {
				moves = append(moves, t.Move)
			}
		}
		if started < len(batch) && e.model.End == "" {
			e.model.End = TimeLimit
		}
		if err := e.site.Found(ctx, e.model, moves, e.model.States[known:]); err != nil || !reachable {
			return err
		}
	}
	return nil
}

// pick chooses the next actions to try: all of a small family if whole is set,
// and otherwise as many as the family's patience allows.
func (e *explorer) pick(v visit, whole bool, done map[string]bool) []try {
	var batch []try
	for _, family := range v.seen.Offer.Families {
		members, allowed := actionsIn(family), patience-e.fruitless[v.familyKey(family.Key)]
		if family.Count > smallFamily {
			members = spread(members)
		} else if whole {
			allowed = len(members)
		}
		for _, a := range members {
			if allowed > 0 && !done[a.id()] && a.harmless(e.Ignore) && e.untried(v, a) {
				done[a.id()], allowed = true, allowed-1
				batch = append(batch, try{action: a, Move: Move{From: v.state, Function: a.Function, Route: v.route.then(a.steps(e.Given)), Staging: v.staging}})
			}
		}
	}
	return batch
}

func (v visit) familyKey(family string) string {
	return fmt.Sprint(v.state, "\n", v.history, "\n", family)
}

// untried reports whether an action may still teach something. Without these
// rules every menu would be opened on every page, beside every other menu.
func (e *explorer) untried(v visit, a action) bool {
	if a.Kind == browser.LinkFunction {
		if v.inherited[a.id()] && !v.wrote {
			return false
		}
		key := v.history + "\n" + a.Target
		untried := !e.followed[key]
		e.followed[key] = true
		return untried
	}
	switch did := e.effects[a.id()]; {
	case v.linksOnly:
		return false
	case a.id() == v.led:
		return a.Kind != browser.HoverFunction
	case v.inherited[a.id()]:
		return false
	default:
		return len(did) == 0 || !furnishing.MatchString(a.family) && (len(did) == 1 || did[len(did)-1] != did[len(did)-2])
	}
}

// take runs beside others, and so only reads the explorer.
func (e *explorer) take(ctx context.Context, v visit, t *try) {
	t.Outcome = e.site.Take(ctx, t.Route, t.Staging)
	plainLink := t.Kind == browser.LinkFunction && v.history == ""
	if t.Outcome.Blocked != "" && plainLink && t.Outcome.HeldBack == "" {
		// Some pages write as they load, which goes through when they are loaded directly.
		t.Route = Route{Path: project.Escape(t.Target)}
		t.Outcome, t.direct = e.site.Take(ctx, t.Route, false), true
		return
	}
	if t.Outcome.Blocked != "" && e.StagingWrites && !t.Staging {
		t.Outcome, t.Staging = e.site.Take(ctx, t.Route, true), true
	}
	out := t.Outcome
	if out.Err != nil || out.FailedStep != "" || out.Blocked != "" || out.Left != "" || out.Wrote || t.Staging || out.Page == v.seen.Page || onlyRouted(v.seen, out) {
		return
	}
	if _, known := e.states[identity(out, false)]; known {
		t.direct = plainLink && len(v.route.Steps) == 0
	} else {
		loaded := e.site.Take(ctx, Route{Path: project.Escape(out.Page)}, false)
		t.direct = loaded.Err == nil && loaded.Page == out.Page && identity(loaded, false) == identity(out, false)
	}
}

// reachable notes the tries that failed, and reports whether the state is still there.
func (e *explorer) reachable(ctx context.Context, v visit, batch []try) bool {
	failed := slices.DeleteFunc(slices.Clone(batch), func(t try) bool { return t.Outcome.FailedStep == "" })
	if len(failed) == 0 {
		return true
	}
	name := e.model.States[v.state].Name
	if again := e.site.Take(ctx, v.route, v.staging); again.Err != nil || again.FailedStep != "" || !Alike(again.Offer, v.seen.Offer) {
		e.model.Lost = append(e.model.Lost, name)
		return false
	}
	for _, t := range failed {
		e.fruitless[v.familyKey(t.family)]++
		e.model.Notes = append(e.model.Notes, fmt.Sprintf("%s: could not %s; %s", name, Describe(t.Move.Function), t.Outcome.FailedStep))
	}
	return true
}

func identity(out Outcome, staging bool) string {
	return fmt.Sprint(out.Status >= 400, staging, "\n", strings.Join(functionsOf(out.Offer), "\n"))
}
