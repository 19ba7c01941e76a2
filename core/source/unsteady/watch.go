package unsteady

import (
	"context"
	"slices"
	"strings"
	"sync"

	"pagepair/core/action"
	"pagepair/core/result"
	"pagepair/core/secret"
	"pagepair/core/source"
	"pagepair/core/verdict"
	"pagepair/core/visit"
)

const (
	// mostLooks is for each side, since a banner from a short list often shows the same thing twice.
	mostLooks = 2
	// patience is the number of pages on which a sign may mislead, beyond those on which it was right, before it is no longer followed.
	patience = 3
)

// Watch gives a run's differing pages further looks. A capture costs as much as the
// first did, so a side gets one only where something says that it may come out otherwise.
type Watch struct {
	env *source.Env
	v   *visit.Visitor
	// last holds the changes of the folder's last run, by the pair's key.
	last map[string][]result.Change
	// pictures holds, by address, a function that tells whether the picture varies.
	pictures sync.Map

	mu sync.Mutex
	// misled counts the pages on which a sign led to nothing, less those on which it led to a mark.
	misled map[sign]int
}

// NewWatch is for one run.
func NewWatch(env *source.Env, v *visit.Visitor) *Watch {
	w := &Watch{env: env, v: v, last: map[string][]result.Change{}, misled: map[sign]int{}}
	if env.Folder != nil && env.Folder.Last() != nil {
		for _, pair := range env.Folder.Last().Pairs {
			w.last[pair.Key] = pair.Changes
		}
	}
	return w
}

// A side is one that can be looked at again.
type side struct {
	// n is 0 for production and 1 for staging.
	n     int
	site  *visit.Site
	view  visit.View
	first visit.Shot
}

// Mark records in a judged pair where its sides differ from themselves, and marks the changes
// there. It leaves the verdict as it is. If insist is set, it looks with no sign to go by.
func (w *Watch) Mark(ctx context.Context, pair *result.Pair, view visit.View, shots [2]visit.Shot, insist bool) {
	changes := slices.DeleteFunc(slices.Clone(pair.Changes), func(c result.Change) bool { return !Possible(c) })
	if pair.Kind != result.Sites || len(changes) == 0 {
		return
	}
	var sides []side
	signs := map[sign]bool{}
	for _, s := range w.repeatable(view, shots) {
		why := askedFor
		if !insist {
			why = w.signOn(ctx, pair.Key, s, changes)
		}
		if why != none {
			sides, signs[why] = append(sides, s), true
		}
	}
	marked := func(c result.Change) bool {
		_, at := pair.UnsteadyAt(c)
		return at
	}
	for look := 0; look < mostLooks && !slices.ContainsFunc(changes, marked); look++ {
		for _, s := range sides {
			if ctx.Err() == nil && slices.ContainsFunc(changes, func(c result.Change) bool { return !marked(c) }) {
				w.env.Progress.Doing("Looking again at " + pair.Name)
				pair.Unsteady = append(pair.Unsteady, w.lookAgain(ctx, pair, s)...)
			}
		}
	}
	verdict.MarkUnsteady(pair)
	w.learn(signs, slices.ContainsFunc(changes, marked))
}

// repeatable lists the sides that are sites, and that asking again cannot harm. Each is
// asked for the page that it arrived at, since the way there may have begun something, such as an order.
func (w *Watch) repeatable(view visit.View, shots [2]visit.Shot) (sides []side) {
	isAction := func(name string) bool {
		return action.Of(action.Request{Name: name, SignedIn: w.v.HasSignIn}).Kind != action.Page
	}
	if len(view.Page.Steps) > 0 || view.Page.Sign.Kind != action.Page || isAction(view.Page.Name) {
		return nil
	}
	view.Chance = w.v.ChanceOf(view)
	for i, site := range w.v.Sites {
		n := i + len(shots) - len(w.v.Sites)
		first, name := shots[n], shots[n].Arrival.Arrived
		keyed := strings.Contains(name, secret.Hidden) || strings.Contains(name, "…")
		if first.Capture == nil || first.Arrival.Elsewhere || keyed || isAction(name) || first.Capture.Traffic.Wrote {
			continue
		}
		view.Page = visit.Page{Link: visit.Link{Name: name}, Found: true} // and so under a guard
		sides = append(sides, side{n, site, view, first})
	}
	return sides
}

// lookAgain finds nothing if the look fails: the first one gave the verdict.
func (w *Watch) lookAgain(ctx context.Context, pair *result.Pair, s side) (places []result.Unsteady) {
	again := w.v.Shoot(ctx, s.site, s.view)
	if again.Capture == nil || again.Arrival.Status != s.first.Arrival.Status || again.Arrival.Arrived != s.first.Arrival.Arrived {
		return nil
	}
	looks := result.NewPair(result.Sites, pair.Key, pair.Name)
	looks.Viewport = pair.Viewport
	s.first.Describe(&looks.Production)
	again.Describe(&looks.Staging)
	evidence := verdict.Evidence{Screens: [2][]verdict.Screen{s.first.Screens()[:1], again.Screens()[:1]}}
	differences, _ := Between(ctx, w.env, looks, evidence, nil)
	for _, d := range differences {
		place := result.Unsteady{Side: s.site.Side, Box: d.Change.Production, Element: elementOf(d.Change), Zone: d.Zone.Selector}
		if !slices.Contains(pair.Unsteady, place) {
			places = append(places, place)
		}
	}
	return places
}

func elementOf(c result.Change) string {
	if c.Cause == nil {
		return ""
	}
	return c.Cause.Selector
}

func (w *Watch) follows(s sign) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.misled[s] < patience
}

func (w *Watch) learn(signs map[sign]bool, right bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for s := range signs {
		if right {
			w.misled[s]--
		} else {
			w.misled[s]++
		}
	}
}
