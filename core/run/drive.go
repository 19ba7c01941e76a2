package run

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"

	"pagepair/core/explore"
	"pagepair/core/result"
	"pagepair/core/retest"
	"pagepair/core/source"
	"pagepair/core/visit"
)

// driver is the state of one call into this package.
type driver struct {
	o    Options
	env  *source.Env
	past *retest.Past
	// plan is set for a retest.
	plan *retest.Plan
	// keys are those of the whole run's visits, other shards' too.
	keys []string

	mu sync.Mutex
	// yielded holds the pairs of each of this shard's visits, by their numbers.
	yielded     []map[int]result.Pair
	done, total int
	warnings    []string
	hosts       []string
	model       *explore.Model
}

func newDriver(o Options) (d *driver, err error) {
	if o.Lookup == nil {
		o.Lookup = func(string) (string, bool) { return "", false }
	}
	if o.Jobs <= 0 {
		// A page spends much of its time waiting, so there are more jobs than cores.
		o.Jobs = min(runtime.GOMAXPROCS(0)+2, 8)
	}
	d = &driver{o: o, past: retest.NewPast(o.Approvals, o.Last.Run, false)}
	d.env, err = source.NewEnv(visit.Options{Written: o.App, Dir: o.Dir, Browsers: o.Browsers, Sessions: o.Sessions, Jobs: o.Jobs, Exploring: o.Explore, Progress: d, Met: d.met, Rotated: o.Rotated}, o.Lookup)
	d.env.Only, d.env.Sharded, d.env.AllowCommands = o.Only, o.Shard.Count > 1, o.AllowCommands
	return d, errors.Join(err, o.Shard.check())
}

// with does some work in a new driver, and takes the secrets out of its error.
func with[T any](o Options, work func(*driver) (T, error)) (outcome T, err error) {
	d, err := newDriver(o)
	if err == nil {
		outcome, err = work(d)
	}
	return outcome, d.env.Secrets.Error(err)
}

// queued is a visit that is to be made. yield is nil if its pairs are not wanted.
type queued struct {
	source.Visit
	yield source.Yield
}

// enqueue gives visits their places in the whole run, and returns those that this shard has to make.
func (d *driver) enqueue(ctx context.Context, queue []queued, visits []source.Visit) []queued {
	for _, v := range visits {
		if d.keeps(v) {
			continue
		}
		q := queued{Visit: v}
		if v.Name == "" || d.env.Wants(v.Name) {
			if d.o.Shard.holds(len(d.keys)) {
				q.yield = d.expect(ctx, v.Pairs)
			}
			d.keys = append(d.keys, v.Key)
		}
		if q.yield != nil || v.Leads {
			queue = append(queue, q)
		}
	}
	return queue
}

// drive makes all of a source's visits, Jobs at a time. What they lead to is taken in
// the order of their starts and not of their ends, so every machine finds the same visits in the same order.
func (d *driver) drive(ctx context.Context, s source.Source) error {
	type outcome struct {
		index  int
		onward source.Onward
		err    error
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var queue []queued
	outcomes, unread := make(chan outcome), map[int]source.Onward{}
	started, running, read := 0, 0, 0
	mayStart := func() bool {
		return started < len(queue) && ctx.Err() == nil && (running == 0 || running < d.env.Jobs && !queue[started].Alone && !queue[started-1].Alone)
	}
	for {
		for ; mayStart(); started, running = started+1, running+1 {
			go func(index int, q queued) {
				onward, err := q.Make(ctx, q.yield)
				outcomes <- outcome{index, onward, err}
			}(started, queue[started])
			queue[started].Make = nil // lets go of what it holds
		}
		if running == 0 {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			visits, err := s.Next(ctx)
			if err != nil || len(visits) == 0 {
				d.complete(ctx, s)
				return err
			}
			queue = d.enqueue(ctx, queue, visits)
			continue
		}
		o := <-outcomes
		if running--; o.err != nil {
			stop(o.err)
		}
		unread[o.index] = o.onward
		for onward, ok := unread[read]; ok && ctx.Err() == nil; onward, ok = unread[read] {
			if delete(unread, read); onward != nil {
				queue = d.enqueue(ctx, queue, onward())
			}
			read++
		}
	}
}

func (d *driver) complete(ctx context.Context, s source.Source) {
	c, ok := s.(source.Completer)
	if !ok {
		return
	}
	for _, pairs := range d.yielded {
		for n, pair := range pairs {
			var changed bool
			if pairs[n], changed = c.Complete(pair); changed {
				d.yieldTo(ctx, pairs)(n, pairs[n])
			}
		}
	}
}

// pairs are in the order of their visits.
func (d *driver) pairs() []result.Pair {
	all := make([]result.Pair, 0, d.done)
	for _, pairs := range d.yielded {
		for _, n := range slices.Sorted(maps.Keys(pairs)) {
			all = append(all, pairs[n])
		}
	}
	return all
}

// foundAny fails a run that had nothing to visit.
func (d *driver) foundAny() error {
	switch {
	case len(d.keys) > 0:
		return nil
	case len(d.o.Only) > 0:
		return fmt.Errorf("no page matches %q; names look like /cart, and ** stands for any folders", d.o.Only)
	}
	return errors.New("there is nothing to compare; check the project's pages, sitemap and ignore-paths")
}
