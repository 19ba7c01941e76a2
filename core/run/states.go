package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"pagepair/core/browser"
	"pagepair/core/explore"
	"pagepair/core/result"
)

// A match is two lanes whose states are compared.
type match struct {
	kind  result.PairKind
	lanes [2]lane
	// key starts the keys of its pairs, and other names the second lane in findings.
	key, other string

	mu     sync.Mutex
	states map[int]*comparedState
	// cut holds the steps, with the page they start from, that the second lane
	// cannot follow. Each has its finding, and what lies behind needs no other.
	cut map[[2]string]bool
}

type comparedState struct {
	place    int
	pair     result.Pair
	outcomes [2]explore.Outcome
}

func (x *exploration) lineUp() []*match {
	var matches []*match
	staging := x.leader(true).site
	for _, b := range x.browsers {
		if len(x.sites) > 1 {
			matches = append(matches, &match{kind: result.State, lanes: [2]lane{{x.sites[0], b}, {staging, b}}, key: "state/" + b.name, other: "staging"})
		}
	}
	for _, b := range x.browsers {
		if reference := x.reference(); reference != nil && b.name != reference.name {
			matches = append(matches, &match{kind: result.Browsers, lanes: [2]lane{{staging, *reference}, {staging, b}}, key: "state/browsers/" + b.name, other: result.BrowserLabel(b.name)})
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
func (x *exploration) Found(ctx context.Context, model *explore.Model, moves []explore.Move, states []explore.State) error {
	var all errgroup.Group
	all.SetLimit(x.Jobs)
	for _, m := range x.matches {
		for _, move := range moves {
			all.Go(func() error { x.compareMove(ctx, m, move); return nil })
		}
	}
	_ = all.Wait()
	for i := range states {
		for j, m := range x.matches {
			key := fmt.Sprintf("%s/%s%s ~%s", m.key, viewportName(x.app.Viewports[0]), states[i].Path, states[i].Name)
			if j == 0 {
				states[i].Pair = key
			}
			place, _ := x.enrol(key, states[i].Path)
			state := states[i]
			all.Go(func() error { return x.compareState(ctx, m, state, key, place) })
		}
	}
	err := cmp.Or(all.Wait(), ctx.Err(), x.loss())
	x.report(Event{Model: model.Clone()})
	return err
}

var errNotTaken = errors.New("the route was not taken")

func (x *exploration) compareState(ctx context.Context, m *match, s explore.State, key string, place int) (err error) {
	var shots [2]shot
	var t task
	why := x.whyNotCompared(m, s)
	for i, l := range m.lanes {
		t = x.task(l, s.Route, s.Name)
		t.key, t.ours, t.page.found = key, true, s.ID > 0
		if shots[i].err = errNotTaken; s.Blocked == "" && (!s.StagingOnly || l.site.side == Staging) && (i == 0 || !m.isCut(s.Route)) {
			shots[i] = x.shoot(ctx, l.site, t, nil)
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	if m.kind == result.Browsers {
		t.reference = &m.lanes[0].browser
	}
	state := &comparedState{place: place}
	state.pair, err = x.compare(ctx, t, shots[0], shots[1])
	pair := &state.pair
	pair.Kind = m.kind
	// What staging lacks in every browser is no difference between them.
	if m.kind == result.Browsers && len(x.sites) > 1 && shots[0].err == nil && shots[0].FailedStep != "" {
		why = "staging does not reach this state in " + result.BrowserLabel(t.reference.name) + " either"
	}
	if why != "" {
		pair.Error, pair.Changes = "", []result.Change{}
		skip(pair, why)
	}
	if l, ok := x.held.Load(s.HeldBack); ok {
		pair.HeldBack = x.heldBack(l.(link))
	}
	for i := range m.lanes {
		state.outcomes[i] = x.outcome(shots[i])
	}
	if s.Error != "" && pair.Status != result.Error {
		pair.Warnings = append(pair.Warnings, "this state was not explored, because the first try failed: "+s.Error)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if pixelsCount(*pair) {
		pair.Oracles[result.Functions] = result.Same
		for _, d := range explore.Compare(steady(state.outcomes[0].Offer), steady(state.outcomes[1].Offer)) {
			m.cut[[2]string{s.Path, d.Function.Selector}] = true
			addChange(pair, m.functionChange(pair, d))
		}
		for _, change := range m.errorChanges(state.outcomes, [2]explore.Outcome{}) {
			addChange(pair, change)
		}
	}
	m.states[s.ID] = state
	x.finish(place, *pair)
	return err
}

func (x *exploration) whyNotCompared(m *match, s explore.State) string {
	switch {
	case s.Blocked != "":
		return blockedWarning(s.Blocked)
	case s.StagingOnly && m.lanes[0].site.side == Production:
		return "this state lies behind a write, so it was explored on staging alone; writes: both compares it"
	case m.isCut(s.Route):
		return "the way to this state does not work on " + m.other + ", which is a finding where it starts"
	}
	return ""
}

// compareMove repeats a move in both lanes, and adds what differs to the pair of the state that it starts from.
func (x *exploration) compareMove(ctx context.Context, m *match, move explore.Move) {
	m.mu.Lock()
	from := m.states[move.From]
	seen := from != nil && pixelsCount(from.pair)
	m.mu.Unlock()
	if !seen || m.isCut(move.Route) || move.Outcome.Err != nil || move.Outcome.Blocked != "" || move.Staging && m.lanes[0].site.side == Production {
		return
	}
	var outcomes [2]explore.Outcome
	for i, l := range m.lanes {
		if leader := x.leader(move.Staging); l.site == leader.site && l.browser.name == leader.browser.name {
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
	pair := from.pair
	pair.Changes, pair.Oracles = slices.Clone(pair.Changes), maps.Clone(pair.Oracles)
	action := explore.Describe(move.Function)
	if outcomes[1].Err != nil {
		m.cut[[2]string{move.Route.Path, move.Function.Selector}] = true
		fail(&pair, fmt.Sprintf("%s on %s: %v", action, m.other, outcomes[1].Err))
	} else if what := m.moveDifference(from.outcomes, outcomes); what != "" {
		m.cut[[2]string{move.Route.Path, move.Function.Selector}] = true
		addChange(&pair, pointAt(&pair, result.Changed, capital(action)+" "+what, move.Function, twinOf(move.Function, from.outcomes[1].Offer)))
	}
	for _, change := range m.errorChanges(outcomes, from.outcomes) {
		addChange(&pair, pointAt(&pair, change.Kind, change.Summary+", after "+action, move.Function, twinOf(move.Function, from.outcomes[1].Offer)))
	}
	if len(pair.Changes) > len(from.pair.Changes) || pair.Error != "" {
		// Moves end in any order, and the result must not show which.
		slices.SortStableFunc(pair.Changes, func(a, b result.Change) int {
			return cmp.Or(cmp.Compare(a.Production[1], b.Production[1]), strings.Compare(a.Summary, b.Summary))
		})
		from.pair = pair
		x.finish(from.place, pair)
	}
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// IsState reports whether exploring found the pair, which may also be one between browsers.
func IsState(pair result.Pair) bool { return strings.HasPrefix(pair.Key, "state/") }
