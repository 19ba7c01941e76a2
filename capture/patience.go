package capture

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"pagepair/capture/engine"
)

// budget is how a page's timeout is shared out.
type budget struct {
	timeout time.Duration
	// settled is when waiting ends and the page is taken as it is.
	settled time.Time
}

func newBudget(timeout time.Duration) budget {
	return budget{timeout, time.Now().Add(timeout * 3 / 4)}
}

// request is the patience for what a healthy server does at once.
func (b budget) request() time.Duration {
	return max(b.timeout/8, min(b.timeout/2, 7500*time.Millisecond))
}

// unsure is the patience for a request that may or may not bring anything to show.
// Some never end by design, and must not use up the time for the rest.
func (b budget) unsure() time.Duration {
	if time.Until(b.settled) < b.timeout/5 {
		return b.request() / 8
	}
	return b.timeout / 2
}

// shown is the patience for something that the page visibly waits for.
func (b budget) shown() time.Duration { return b.timeout * 2 / 3 }

// patience is a budget for the waits inside the page, in ms.
type patience struct {
	Brief  int64 `json:"brief"`
	Unsure int64 `json:"unsure"`
	Shown  int64 `json:"shown"`
}

func (b budget) patience() patience {
	return patience{b.request().Milliseconds(), max(b.unsure(), b.request()).Milliseconds(), b.shown().Milliseconds()}
}

// hopeless remembers the requests that were waited for in vain on two pages. They get
// little patience from then on, or a site that keeps one open would cost all of it on each page.
type hopeless struct {
	mu      sync.Mutex
	strikes map[string]int
	keys    []string
}

func (h *hopeless) strike(key string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.strikes[key]++; h.strikes[key] == 2 {
		h.keys = append(h.keys, key)
	}
}

func (h *hopeless) list() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return append([]string{}, h.keys...)
}

// lapse is a wait that has run out.
type lapse struct {
	// Name is empty for a request that was slow, and then changed nothing.
	Name string
	// Key is the same for the same request on another page.
	Key string
	// Shown is set if something visible was waiting too.
	Shown bool
}

// giveUp names a lapse: as a gap if it may hide a difference, and otherwise in a warning.
func (t *tab) giveUp(l lapse) {
	if l.Key != "" && !t.lapsed[l.Key] {
		t.lapsed[l.Key] = true
		t.hopeless.strike(l.Key)
	}
	name := brief(strings.Replace(l.Name, t.request.Site.Origin.String()+"/", "/", 1))
	if l.Shown {
		what, _, _ := strings.Cut(name[strings.LastIndex(name, " ")+1:], "?")
		t.miss("load "+what, name+" did not come in time; raise timeout if it is just slow, or block it")
	} else if name != "" {
		t.warn("gave up waiting for %s", name)
	}
}

// awaitedLoads names the files in flight that are still worth waiting for.
func (t *tab) awaitedLoads(ctx context.Context, a engine.Activity, hopeless []string) (names []string) {
	for _, l := range a.Loads {
		if t.lapsed[l.URL] {
			continue
		}
		name, age := fmt.Sprintf("the %s %s", l.Kind, l.URL), time.Since(l.Started)
		need := unsure
		if age > t.budget.request()/8 {
			need = t.needFor(ctx, l)
		}
		limit := [...]time.Duration{needless: t.budget.request(), unsure: max(t.budget.unsure(), t.budget.request()), needed: t.budget.shown()}[need]
		if slices.Contains(hopeless, l.URL) {
			limit = t.budget.request() / [...]time.Duration{needless: 8, unsure: 4, needed: 1}[need]
		}
		if age < limit {
			names = append(names, name)
		} else {
			t.giveUp(lapse{name, l.URL, need == needed})
		}
	}
	slices.Sort(names)
	return names
}

// need is what a slow file means to the picture.
type need int

const (
	needless need = iota
	unsure
	needed
)

// needFor asks the page about a picture or frame. Of other files, a stranger's
// is the same on both sides, and is mostly statistics.
func (t *tab) needFor(ctx context.Context, l engine.Load) need {
	if known, ok := t.needs[l.URL]; ok {
		return known
	}
	n := unsure
	if u, err := url.Parse(l.URL); err == nil && t.request.Site.Neighbours(u) {
		n = needed
	}
	if l.Kind == engine.Image || l.Kind == engine.Document {
		switch shown, err := call[*bool](ctx, t, engine.Top, "showsFile", l.URL); {
		case err != nil: // the round meets the same failure
			return unsure
		case shown == nil:
			n = unsure
		case *shown:
			n = needed
		default:
			n = needless
		}
	}
	t.needs[l.URL] = n
	return n
}

// coming is the answer of a page that shows it is not ready.
type coming struct {
	Sign string // the element that says so
	MS   int    // page time to let pass
	// Paced is set if real time must pass too, and Outside if what is awaited is up to a server.
	Paced, Outside bool
}

// longestAwaited is the delay in ms up to which a timer may be what a page waits for.
const longestAwaited = 30000

// awaitComing lets long timers run while the page shows a splash screen, a spinner or the like.
func (t *tab) awaitComing(ctx context.Context, longest int) error {
	for waited := false; !t.hurried; waited = true {
		next, err := call[*coming](ctx, t, engine.Top, "stillToCome", none(nil))
		switch {
		case err != nil || next == nil && !waited:
			return err
		case next == nil:
			return t.settle(ctx, span{MS: afterLoad, Longest: longest})
		case time.Until(t.budget.settled) < t.budget.timeout/12:
			if next.Outside {
				t.miss("loading", "the page still showed that it was loading ("+next.Sign+"); raise timeout if it is just slow")
			}
			return nil
		case next.Paced:
			err = sleep(ctx, time.Second)
		}
		if err = errors.Join(err, t.settle(ctx, span{MS: next.MS, Longest: longestAwaited + 1})); err != nil {
			return err
		}
	}
	return nil
}
