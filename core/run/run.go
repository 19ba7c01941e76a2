// Package run is the one pipeline from a project to a result: it finds the
// pairs, captures or loads both sides, judges them and fills the run folder.
// The window and the command line both call it, so they cannot disagree.
package run

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"pagepair/core/browser"
	"pagepair/core/explore"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/secret"
	"pagepair/core/store"
	"pagepair/core/zone"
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
	Reads store.Inputs
	// Report, if set, adds the reports to the run folder before another writer gets its turn.
	Report func(dir string, run *result.Run) error
	// Only holds globs on pair names; empty means all.
	Only  []string
	Shard Shard
	// Jobs is the number of pairs in work at once; 0 picks one for this machine.
	Jobs   int
	Lookup func(name string) (string, bool)
	// Browsers is unused for files.
	Browsers browser.Launcher
	Sessions Sessions
	// Approvals, if set, are applied to each pair before it is reported.
	Approvals *store.Approvals
	// Replay names HAR files and access logs, whose requests are then what is compared.
	Replay []string
	// Explore has the pairs found by using the application.
	Explore bool
	// AllowCommands is the user's consent to run the commands of the project's own oracles.
	AllowCommands bool
	// Progress, if set, is called from one goroutine at a time.
	Progress func(Event)
}

// Event is a step forward in a run.
type Event struct {
	// Total grows while a crawl finds pages. It is 0 while exploring, whose end nobody knows.
	Done, Total int
	Doing       string
	// Pair is set when one has finished. Its files are then on disk under Folder.
	Pair   *result.Pair
	Folder string
	// Warning is set for what a browser cannot do. The result repeats it.
	Warning string
	// Model is set when exploring has found more.
	Model *explore.Model
}

// Inputs are all that a run with these options reads.
func (o Options) Inputs() store.Inputs {
	return store.InputsOf("", o.Dir, o.App, o.Lookup).With(o.Reads...).With(o.Replay...)
}

// pipeline is the state of one call into this package.
type pipeline struct {
	Options
	app     project.App // with defaults and values
	secrets secret.Set
	folder  *store.Folder // nil if nothing is stored
	// judging bounds the decoded pictures in memory, which dwarf everything else.
	judging chan struct{}

	model *explore.Model // of an exploration that has ended

	mu          sync.Mutex
	done, total int
	pairs       map[int]result.Pair // by place in the whole run
	warnings    []string
	typed       map[string]bool // by the texts that steps typed: whether a field took it as a secret
	keys        []string        // of the whole run, other shards' too
}

func newPipeline(o Options) (*pipeline, error) {
	if o.Lookup == nil {
		o.Lookup = func(string) (string, bool) { return "", false }
	}
	if o.Jobs <= 0 {
		// A page spends much of its time waiting, so there are more jobs than cores.
		o.Jobs = min(runtime.GOMAXPROCS(0)+2, 8)
	}
	app, err := o.App.WithDefaults().Expand(o.Lookup)
	return &pipeline{
		Options: o, app: app, secrets: secret.Of(o.App.Secrets(o.Lookup)...), typed: map[string]bool{},
		judging: make(chan struct{}, min(runtime.GOMAXPROCS(0), 4)), pairs: map[int]result.Pair{},
	}, errors.Join(err, o.Shard.check())
}

// Run compares all pairs of a project. The result is never nil: a run that was
// cancelled or failed keeps its finished pairs, and is stored like any other.
// One that fails before its first pair leaves the last run's folder as it was.
func Run(ctx context.Context, o Options) (*result.Run, error) {
	run := &result.Run{Version: result.Version, Project: o.Origin, Started: time.Now().UTC().Truncate(time.Millisecond)}
	p, err := newPipeline(o)
	if err == nil && o.Out != "" {
		if p.folder, err = createFolder(o); err == nil {
			defer p.folder.Close()
		}
	}
	if err == nil && len(o.Replay) > 0 {
		err = p.replay(ctx)
	} else if err == nil && o.Explore {
		err = p.explore(ctx)
	} else if err == nil && p.app.Files.Production != "" {
		err = p.compareFiles(ctx)
	} else if err == nil {
		err = p.compareSites(ctx)
	}
	if ctx.Err() != nil {
		err = fmt.Errorf("the run was stopped after %d of %d pairs: %w", p.done, p.total, ctx.Err())
	}
	run.Finished = err == nil
	if err == nil && len(p.keys) == 0 {
		err = p.nothingFound()
	}
	err = p.secrets.Error(err)
	p.conclude(run, err)
	if p.folder != nil {
		o.App, _ = o.App.ConcealedBut(p.isPlain)
		if failed := errors.Join(saveRun(p.folder, run, o), p.saveModel()); failed != nil {
			err = errors.Join(err, failed)
			run.Error, run.Status = err.Error(), result.Error
		}
	}
	return run, err
}

func (p *pipeline) nothingFound() error {
	if len(p.Only) > 0 {
		return fmt.Errorf("no page matches %q; names look like /cart, and ** stands for any folders", p.Only)
	}
	return errors.New("there is nothing to compare; check the project's pages, sitemap and ignore-paths")
}

func (p *pipeline) conclude(run *result.Run, err error) {
	run.Pairs = []result.Pair{}
	for place := range p.keys {
		if pair, ok := p.pairs[place]; ok {
			run.Pairs = append(run.Pairs, pair)
		}
	}
	run.Warnings = p.warnings
	run.Seconds = time.Since(run.Started).Round(time.Millisecond).Seconds()
	if err != nil {
		run.Error = err.Error()
	}
	if p.Shard.Count > 0 {
		run.Shard = p.Shard.record(p.App, p.keys)
	}
	run.Judge()
}

// enrol gives a pair its place in the whole run, and reports whether it is this
// call's to compare. Pairs must be enrolled in the same order on every machine.
func (p *pipeline) enrol(key, name string) (place int, ours bool) {
	if !(zone.Zone{Paths: p.Only}).AppliesTo(name, 0) {
		return 0, false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	place = len(p.keys)
	p.keys = append(p.keys, key)
	if ours = p.Shard.holds(place); ours {
		p.total++
	}
	return place, ours
}

// finish records a judged pair, or replaces it with one that has more findings.
func (p *pipeline) finish(place int, pair result.Pair) {
	p.publish(&pair)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.pairs[place] = pair
	p.done = len(p.pairs)
	pair.Changes = slices.Clone(pair.Changes) // the listener may apply other approvals
	p.emit(Event{Doing: pair.Name, Pair: &pair})
}

func (p *pipeline) announce(doing string) { p.report(Event{Doing: doing}) }

func (p *pipeline) report(e Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.emit(e)
}

// emit needs the lock.
func (p *pipeline) emit(e Event) {
	if p.Progress == nil {
		return
	}
	p.secrets.Clean(&e.Doing, &e.Warning)
	if e.Done = p.done; !p.Explore {
		e.Total = p.total
	}
	if p.folder != nil {
		e.Folder = p.folder.Dir()
	}
	p.Progress(e)
}

func (p *pipeline) warn(warning string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if warning = p.secrets.Text(warning); !slices.Contains(p.warnings, warning) {
		p.warnings = append(p.warnings, warning)
	}
}

// Recapture compares one pair of an earlier run again. Its new files go into
// the run folder o.Out; the folder's result is left for the caller to save.
func Recapture(ctx context.Context, o Options, pair result.Pair) (result.Pair, error) {
	p, err := newPipeline(o)
	if err == nil && o.Out != "" {
		if p.folder, err = store.Open(o.Out); err == nil {
			defer p.folder.Close()
			err = p.folder.Hold()
		}
	}
	if err != nil {
		return pair, err
	}
	if IsState(pair) {
		return pair, errors.New("a state cannot be captured alone; explore again, or save the tests and capture those")
	}
	again := p.reloadFiles
	if pair.Kind == result.Sites || pair.Kind == result.Browsers {
		again = p.revisit
	}
	fresh, err := again(ctx, pair)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return pair, p.secrets.Error(err)
	}
	p.publish(&fresh)
	return fresh, nil
}

func newPair(kind result.PairKind, key, name string) result.Pair {
	return result.Pair{
		Key: key, Kind: kind, Name: name, Status: result.Same,
		Production: result.Side{Label: "Production", Scale: 1}, Staging: result.Side{Label: "Staging", Scale: 1},
		Warnings: []string{}, Changes: []result.Change{}, Oracles: map[result.Oracle]result.Status{},
	}
}
