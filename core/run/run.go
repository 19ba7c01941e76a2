// Package run drives a source's visits: their order, the workers, progress and
// cancelling. The window and the command line both call it, so they cannot disagree.
package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/retest"
	"pagepair/core/source"
	"pagepair/core/source/files"
	"pagepair/core/source/pages"
	"pagepair/core/source/requests"
	"pagepair/core/source/states"
	"pagepair/core/store"
	"pagepair/core/verdict"
)

// Options say what to run and where to put it.
type Options struct {
	// App is the project as written; defaults and ${NAMES} are applied here.
	App project.App
	// Dir is the folder that the project's relative paths start from.
	Dir string
	// Out is the run folder. If it is empty nothing is stored, and files keep their own paths.
	Out string
	// Origin names the project in the result.
	Origin *result.Origin
	// Reads are the project's file and its approvals, which no output may replace.
	Reads  store.Inputs
	Report store.Report
	// Only holds globs on pair names; empty means all.
	Only  []string
	Shard Shard
	// Jobs is the number of visits in work at once; 0 picks one for this machine.
	Jobs   int
	Lookup func(name string) (string, bool)
	// Browsers is unused for files.
	Browsers browser.Launcher
	Sessions browser.Sessions
	// Rotated, if set, gets one of the Sessions when its keys have been replaced. It is called from any goroutine.
	Rotated func(result.SideName, browser.Session)
	// Approvals, if set, are applied to each pair before it is reported.
	Approvals *store.Approvals
	// Last is the project's last finished run, by which changes are known to be new. It may be zero.
	Last retest.Last
	// Retest has only the pairs captured that are at issue in Last. The others are kept.
	Retest bool
	// Replay names HAR files and access logs, whose requests are then what is compared.
	Replay []string
	// Explore has the pairs found by using the application.
	Explore bool
	// AllowCommands is the user's consent to run the commands of the project's own oracles.
	AllowCommands bool
	// Progress, if set, is called from one goroutine at a time.
	Progress func(Event)
}

// Inputs are all that a run with these options reads.
func (o Options) Inputs() store.Inputs {
	return store.InputsOf("", o.Dir, o.App, o.Lookup).With(o.Reads...).With(o.Replay...)
}

// Run compares all pairs of a project. The result is never nil: a run that was
// cancelled or failed keeps its finished pairs, and is stored like any other.
// The folder then keeps its last finished run too. A retest is stored only if it finishes.
func Run(ctx context.Context, o Options) (*result.Run, error) {
	run := &result.Run{Version: result.Version, Project: o.Origin, Started: time.Now().UTC().Truncate(time.Millisecond)}
	d, err := newDriver(o)
	if err == nil && o.Retest {
		err = d.planRetest(ctx)
	}
	if err == nil && o.Out != "" {
		if d.env.Folder, err = createFolder(o); err == nil {
			defer d.env.Folder.Close()
		}
	}
	if err == nil {
		err = d.compare(ctx)
	}
	if run.Stopped = ctx.Err() != nil; run.Stopped {
		err = stopped{d.done, max(d.total, d.done), o.Retest, ctx.Err()}
	}
	if err == nil {
		err = d.foundAny()
	}
	if err = d.env.Secrets.Error(err); err != nil {
		run.Error = err.Error()
	}
	run.Finished = err == nil
	run.Pairs, run.Warnings, run.ThirdParties, run.Shard = d.pairs(), d.warnings, d.hosts, d.shard()
	run.Seconds = time.Since(run.Started).Round(time.Millisecond).Seconds()
	if o.Retest && run.Finished {
		d.plan.Merge(run)
	}
	verdict.Conclude(run, func(pair *result.Pair) { d.decide(ctx, pair) })
	if failed := d.save(run); failed != nil {
		err = errors.Join(err, failed)
		run.Error = err.Error()
		verdict.Conclude(run, o.Approvals.Apply)
	}
	return run, err
}

// stopped is the error of a run whose context has ended. It does not repeat that in its words.
type stopped struct {
	done, total int
	retest      bool
	cause       error
}

func (s stopped) Unwrap() error { return s.cause }

func (s stopped) Error() string {
	if s.retest {
		return "the retest was stopped, and the last run is as it was"
	}
	return fmt.Sprintf("the run was stopped after %d of %d pairs", s.done, s.total)
}

// createFolder takes o.Out for a new run, or refuses it before any work is done.
func createFolder(o Options) (*store.Folder, error) {
	folder, err := store.Create(o.Out, o.Inputs())
	if err != nil || !o.Explore {
		return folder, err
	}
	if err := folder.ReserveModel(); err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return folder, nil
}

// open picks the run's source.
func (d *driver) open(ctx context.Context) (source.Source, error) {
	switch {
	case len(d.o.Replay) > 0:
		return requests.Open(ctx, d.env, d.o.Replay)
	case d.o.Explore && (len(d.o.Only) > 0 || d.o.Shard.Count > 0):
		return nil, errors.New("exploring cannot be split or narrowed by name; use ignore-paths, or save its tests and run those")
	case d.o.Explore:
		return states.Open(ctx, d.env, d.explored)
	case d.env.App.Files.Production != "":
		return files.Open(d.env)
	}
	return pages.Open(ctx, d.env)
}

func (d *driver) compare(ctx context.Context) error {
	s, err := d.open(ctx)
	if err != nil {
		return err
	}
	defer s.Close()
	if d.plan != nil {
		return d.resume(ctx, s)
	}
	return d.drive(ctx, s)
}

func (d *driver) save(run *result.Run) error {
	folder := d.env.Folder
	if folder == nil || d.o.Retest && !run.Finished {
		return nil
	}
	settings, _ := d.o.App.ConcealedBut(d.env.Secrets.IsPlain)
	err := folder.Finish(run, settings, d.o.Report)
	if d.model != nil && len(run.Pairs) > 0 {
		err = errors.Join(err, folder.SaveModel(d.model))
	}
	return err
}

// Recapture compares one pair of an earlier run again. Its new files go into
// the run folder o.Out; the folder's result is left for the caller to save.
func Recapture(ctx context.Context, o Options, pair result.Pair) (result.Pair, error) {
	if pair.IsState() {
		return pair, errors.New("a state cannot be captured alone; explore again, or save the tests and capture those")
	}
	fresh, err := with(o, func(d *driver) (_ result.Pair, err error) {
		if o.Out != "" {
			if d.env.Folder, err = store.Open(o.Out); err != nil {
				return pair, err
			}
			defer d.env.Folder.Close()
			if err := d.env.Folder.Hold(); err != nil {
				return pair, err
			}
		}
		return d.recapture(ctx, pair)
	})
	if err != nil {
		return pair, err
	}
	return fresh, nil
}

func (d *driver) recapture(ctx context.Context, pair result.Pair) (result.Pair, error) {
	s, err := d.open(ctx)
	if err != nil {
		return pair, err
	}
	defer s.Close()
	again, ok := s.(source.Recapturer)
	if !ok {
		return pair, errors.New("this pair cannot be captured alone; run the project again")
	}
	pair, err = again.Recapture(ctx, pair)
	d.past = retest.NewPast(d.o.Approvals, d.o.Last.Run, true)
	d.publish(ctx, &pair)
	return pair, cmp.Or(ctx.Err(), err)
}
