package states

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"pagepair/core/browser"
	"pagepair/core/explore"
	"pagepair/core/result"
	"pagepair/core/verdict"
	"pagepair/core/visit"
)

// A match is two lanes whose states are compared.
type match struct {
	kind  result.PairKind
	lanes [2]lane
	// key starts the keys of its pairs.
	key string

	mu     sync.Mutex
	oracle verdict.Functions
	states map[int]*comparedState
	// cut holds the steps, with the page they start from, that the second lane
	// cannot follow. Each has its change, and what lies behind needs no other.
	cut map[[2]string]bool
}

type comparedState struct {
	place    int
	pair     result.Pair
	outcomes [2]explore.Outcome
}

func (x *Source) lineUp() []*match {
	var matches []*match
	staging := x.leader(true).site
	for _, b := range x.v.Browsers {
		if len(x.v.Sites) > 1 {
			matches = append(matches, &match{kind: result.State, lanes: [2]lane{{x.v.Sites[0], b}, {staging, b}}, key: "state/" + b.Name, oracle: verdict.Functions{First: "production", Other: "staging"}})
		}
	}
	for _, b := range x.v.Browsers {
		if reference := x.v.Reference(); reference != nil && b.Name != reference.Name {
			matches = append(matches, &match{kind: result.Browsers, lanes: [2]lane{{staging, *reference}, {staging, b}}, key: "state/browsers/" + b.Name,
				oracle: verdict.Functions{First: result.BrowserLabel(reference.Name), Other: result.BrowserLabel(b.Name), Browsers: true}})
		}
	}
	for _, m := range matches {
		m.states, m.cut = map[int]*comparedState{}, map[[2]string]bool{}
	}
	return matches
}

func (m *match) isCut(r explore.Route) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.ContainsFunc(r.Steps, func(s browser.Step) bool { return m.cut[[2]string{r.Path, s.Selector}] })
}

// Found compares moves before states, since a move that fails explains the state behind it.
func (x *Source) Found(ctx context.Context, model *explore.Model, moves []explore.Move, states []explore.State) error {
	var all errgroup.Group
	all.SetLimit(x.env.Jobs)
	for _, m := range x.matches {
		for _, move := range moves {
			all.Go(func() error { x.compareMove(ctx, m, move); return nil })
		}
	}
	_ = all.Wait()
	for i := range states {
		for j, m := range x.matches {
			key := fmt.Sprintf("%s/%s%s ~%s", m.key, x.env.App.Viewports[0], states[i].Path, states[i].Name)
			if j == 0 {
				states[i].Pair = key
			}
			state, place := states[i], x.pairs
			x.pairs++
			all.Go(func() error { return x.compareState(ctx, m, state, key, place) })
		}
	}
	err := cmp.Or(all.Wait(), ctx.Err(), x.v.Lost())
	x.explored(model)
	return err
}

func (x *Source) compareState(ctx context.Context, m *match, s explore.State, key string, place int) error {
	asked := verdict.Asked{Found: s.ID > 0, Excused: m.whyNotCompared(s)}
	var shots [2]visit.Shot
	var view visit.View
	for i, l := range m.lanes {
		view, shots[i].Arrival = x.view(l, s.Route), verdict.Arrival{Fate: verdict.Failed, Why: "the route was not taken"}
		if s.Blocked == "" && (!s.StagingOnly || l.site.Side == result.Staging) && (i == 0 || !m.isCut(s.Route)) {
			shots[i] = x.v.Shoot(ctx, l.site, view)
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	var reference *visit.Browser
	if m.kind == result.Browsers {
		// What staging lacks in every browser is no difference between them.
		if reference = &m.lanes[0].browser; len(x.v.Sites) > 1 && shots[0].Arrival.FailedStep != "" {
			asked.Excused = "staging does not reach this state in " + m.oracle.First + " either"
		}
	}
	if c := shots[1].Capture; c != nil && s.Error != "" {
		c.Gaps = append(c.Gaps, result.Gap{What: "unexplored", Why: "this state was not explored, because the first try failed: " + s.Error})
	}
	pair := x.env.NewCaptured(x.v, result.State, key, view, reference)
	pair.Title = s.Name
	pair, err := x.env.CompareShots(ctx, x.v, pair, asked, shots)
	if l, ok := x.held.Load(s.HeldBack); ok {
		pair.HeldBack = x.v.HeldBack(l.(visit.Link))
	}
	outcomes := [2]explore.Outcome{x.outcome(shots[0]), x.outcome(shots[1])}
	m.mu.Lock()
	defer m.mu.Unlock()
	if verdict.Comparable(&pair) {
		changes, lacking := m.oracle.OfState(&pair, outcomes)
		for _, f := range lacking {
			m.cut[[2]string{s.Path, f.Selector}] = true
		}
		pair = verdict.WithFunctions(pair, changes)
	}
	m.states[s.ID], m.oracle.Known = &comparedState{place, pair, outcomes}, append(m.oracle.Known, outcomes)
	x.yield(place, pair)
	return err
}

func (m *match) whyNotCompared(s explore.State) string {
	switch {
	case s.Blocked != "":
		return verdict.BehindWrite(s.Blocked)
	case s.StagingOnly && m.lanes[0].site.Side == result.Production:
		return "this state lies behind a write, so it was explored on staging alone; writes: both compares it"
	case m.isCut(s.Route):
		return "the way to this state does not work on " + m.oracle.Other + ", which is a finding where it starts"
	}
	return ""
}

// compareMove repeats a move in both lanes, and adds what differs to the pair of the state that it starts from.
func (x *Source) compareMove(ctx context.Context, m *match, move explore.Move) {
	m.mu.Lock()
	from := m.states[move.From]
	seen := from != nil && verdict.Comparable(&from.pair)
	m.mu.Unlock()
	if !seen || m.isCut(move.Route) || move.Outcome.Err != nil || move.Outcome.Blocked != "" || move.Staging && m.lanes[0].site.Side == result.Production {
		return
	}
	var outcomes [2]explore.Outcome
	for i, l := range m.lanes {
		if leader := x.leader(move.Staging); l.site == leader.site && l.browser.Name == leader.browser.Name {
			outcomes[i] = move.Outcome
		} else {
			outcomes[i] = x.take(ctx, l, move.Route)
		}
	}
	if ctx.Err() != nil || outcomes[0].FailedStep != "" || outcomes[0].Err != nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	changes, astray := m.oracle.OfMove(&from.pair, move.Function, from.outcomes, outcomes)
	if astray {
		m.cut[[2]string{move.Route.Path, move.Function.Selector}] = true
	}
	pair := verdict.WithFunctions(from.pair, changes)
	if outcomes[1].Err != nil {
		verdict.Fail(&pair, fmt.Sprintf("%s on %s: %v", explore.Describe(move.Function), m.oracle.Other, outcomes[1].Err))
	}
	if len(pair.Changes) > len(from.pair.Changes) || pair.Error != "" {
		// Moves end in any order, and the result must not show which.
		slices.SortStableFunc(pair.Changes, func(a, b result.Change) int {
			return cmp.Or(cmp.Compare(a.Production[1], b.Production[1]), strings.Compare(a.Summary, b.Summary))
		})
		from.pair = pair
		x.yield(from.place, pair)
	}
}
