package flows

import (
	"context"
	"slices"
	"strings"
	"sync"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/source/pages"
	"pagepair/core/store"
	"pagepair/core/verdict"
	"pagepair/core/visit"
)

// Follower is how far a side has got.
type Follower struct {
	Side result.SideName
	// Taken is the number of steps behind it. If it has stopped, the next one is where.
	Taken int
	// Failed says why that step cannot be taken, and Blocked what it would have sent.
	Failed, Blocked string
	// Read is the item of reads that would let that through, if any would.
	Read string
	// Strangers are the same for writes to other sites, which it went on without.
	Strangers []string
}

// Stopped reports whether the side follows no further.
func (f Follower) Stopped() bool { return f.Failed+f.Blocked != "" }

// view is the flow for the followers. The tester has sent its writes to staging, so they are sent
// there once more only where production gets them too and the pictures after them can be compared.
func (r *Recording) view() visit.View {
	writes := project.NoWrites
	if r.take.Page.Writes == project.BothWrite {
		writes = project.BothWrite
	}
	page := visit.Page{Link: visit.Link{Name: r.name}, Role: r.take.Page.Role, Writes: writes}
	return visit.View{Page: page, Browser: r.v.Browsers[0], Viewport: r.take.Viewport}
}

// follow sets each side off from the first step.
func (r *Recording) follow(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	var all sync.WaitGroup
	r.stop = func() { cancel(); all.Wait() }
	r.change(func(s *State) {
		s.Sides, r.shots, r.ends = nil, nil, make([]*visit.Shot, len(r.v.Sites))
		for _, site := range r.v.Sites {
			s.Sides, r.shots = append(s.Sides, Follower{Side: site.Side}), append(r.shots, map[int]visit.Shot{})
		}
	})
	for i, site := range r.v.Sites {
		all.Go(func() {
			end := r.v.Follow(ctx, site, r.view(), live{r, i}, func(stage int, shot visit.Shot, seen visit.Guarded) {
				r.change(func(s *State) { r.shots[i][stage], s.Sides[i].Strangers = shot, seen.Strangers })
				all.Go(func() { r.pairUp(ctx) })
			})
			if ctx.Err() == nil {
				r.change(func(s *State) { r.ends[i] = &end; s.Sides[i].stopAt(end) })
				r.pairUp(ctx)
			}
		})
	}
}

func (f *Follower) stopAt(end visit.Shot) {
	a := end.Arrival
	if f.Strangers = end.Guarded.Strangers; a.HaltedAt > 0 {
		f.Taken, f.Blocked, f.Read = a.HaltedAt-1, a.Blocked, end.Guarded.Read
	} else if _, why, ok := strings.Cut(a.FailedStep, ") could not be taken: "); ok {
		f.Failed = why
	} else {
		f.Failed = a.FailedStep + a.Why
	}
}

// live is the steps for one side.
type live struct {
	r    *Recording
	side int
}

func (l live) Step(ctx context.Context, n int) (browser.Step, error) {
	for r := l.r; ; {
		r.mu.Lock()
		steps, grown := r.expanded(r.state.Page).Steps, r.grown
		r.mu.Unlock()
		// A text may still grow until the tester does something else.
		if n < len(steps)-1 || n < len(steps) && steps[n].Action != browser.Type {
			return steps[n], nil
		}
		select {
		case <-grown:
		case <-ctx.Done():
			return browser.Step{}, ctx.Err()
		}
	}
}

func (l live) Took(n int) { l.r.change(func(s *State) { s.Sides[l.side].Taken = n + 1 }) }

// labelOf is the key and the title that a run will give a shot. It needs the lock.
func (r *Recording) labelOf(stage int) (key, title string) {
	page, name := r.state.Page, r.env.Secrets.Text(r.name)
	s := pages.StagesOf(page, r.env.Secrets.Set)[stage]
	return pages.KeyOf(r.v.Browsers[0], r.take.Viewport, name+store.PageIDs([]project.Page{page}, []string{name})[0]+s.ID), s.Title
}

// pairUp judges, in order, each shot that both sides have taken or will not get to.
func (r *Recording) pairUp(ctx context.Context) {
	r.pairing.Lock()
	defer r.pairing.Unlock()
	for {
		stage, shots, ready := r.nextShots()
		if !ready {
			return
		}
		pair := r.env.NewCaptured(r.v, result.Sites, "", r.view(), nil)
		pair, err := r.env.CompareShots(ctx, r.v, pair, verdict.Asked{}, shots)
		if ctx.Err() != nil {
			return
		} else if err != nil {
			verdict.Fail(&pair, err.Error())
		}
		r.change(func(s *State) {
			pair.Key, pair.Title = r.labelOf(stage)
			r.publish(&pair)
			s.Pairs = append(s.Pairs, pair)
		})
	}
}

func (r *Recording) nextShots() (stage int, shots [2]visit.Shot, ready bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	stage = len(r.state.Pairs)
	made := len(slices.DeleteFunc(slices.Clone(r.state.Page.Steps), func(s browser.Step) bool { return s.Action != browser.Shot }))
	if stage >= made || len(r.state.Sides) < 2 {
		return stage, shots, false
	}
	for i := range shots {
		shot, taken := r.shots[i][stage]
		if !taken && r.ends[i] == nil {
			return stage, shots, false
		} else if !taken {
			shot = *r.ends[i]
		}
		shots[i] = shot
	}
	return stage, shots, true
}
