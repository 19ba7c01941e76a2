package model

import (
	"pagepair/core/crawl"
	"pagepair/core/explore"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/store"
	"pagepair/core/verdict"
)

// Review is the run under review, with the decisions on its changes.
type Review struct {
	events *Events
	jobs   *Jobs
	doc    *Document
	// replaced is sent when another run has come under review.
	replaced signal

	// visiting is the path of a run that was opened by itself, such as CI's
	// artifact. It is only read.
	visiting  string
	approvals *store.Approvals
	// unsavedDecisions wait for the project to get a file.
	unsavedDecisions []store.Decision
	results
}

// results is all that goes when another run comes under review.
type results struct {
	// dir is the run folder, and run is nil until there is one.
	dir string
	run *result.Run
	// stamp is that of the run in dir, as this window last read or wrote it.
	stamp store.Stamp
	// kinship says how sure it is that the run is the project's.
	kinship store.Kinship
	// index finds a pair by key, and judged holds the rules behind its verdict.
	index  map[string]int
	judged map[string]verdict.Key
	// behind holds the keys of the pairs that rules, of the settings spelled in behindFor,
	// judge otherwise. It spares each redraw a look at every pair.
	behind    map[string]bool
	behindFor string
	rules     *verdict.Rulebook
	// captured is the settings with which the pictures were taken.
	captured project.App
	// unstored is set when the run has changed since it was written to dir.
	unstored bool
	// groups, and then overview, are worked out on demand; nil means not yet.
	groups   map[string]*Group
	overview *Overview
	// migrations is worked out on demand.
	migrations *[]crawl.Migration
	// usage is read on demand, or comes from the exploration under way.
	usage *explore.Model
}

func newReview(events *Events, jobs *Jobs, doc *Document) *Review {
	r := &Review{events: events, jobs: jobs, doc: doc}
	r.open(nil)
	return r
}

// open starts on a project's decisions, with no run.
func (r *Review) open(approvals *store.Approvals) {
	r.visiting, r.approvals, r.unsavedDecisions = "", approvals, nil
	r.setRun("", nil, project.App{})
}

func (r *Review) setRun(dir string, loaded *result.Run, app project.App) {
	r.results = results{dir: dir, run: loaded, index: map[string]int{}, judged: map[string]verdict.Key{}, captured: app}
	r.stamp, r.kinship = store.StampOf(loaded), store.Own
	rules := verdict.NewRulebook(app)
	for i := range r.pairs() {
		pair := &r.run.Pairs[i]
		r.index[pair.Key], r.judged[pair.Key] = i, rules.For(pair).Key()
	}
	if loaded != nil {
		for _, key := range loaded.Behind {
			delete(r.judged, key)
		}
		loaded.Behind = nil
		forgiveStop(loaded)
	}
	r.replaced.send()
}

// forgiveStop leaves a stopped run unfinished, with no error to show.
func forgiveStop(run *result.Run) {
	if run.Stopped {
		run.Error = ""
	}
}

// load puts a stored run under review. found is as dir in store.KinshipOf.
func (r *Review) load(s storedRun, found string) {
	r.setRun(s.folder.Dir(), s.run, s.app)
	if r.doc.Path() != "" {
		r.kinship = s.kinship(r.doc.file, found)
	}
}

// visit marks the run as one that was opened by itself, from that path.
func (r *Review) visit(path string) { r.visiting = path }

// start puts a run under review whose pairs are still to come.
func (r *Review) start(dir string, app project.App) {
	r.visiting = ""
	r.setRun(dir, &result.Run{Version: result.Version}, app)
}

// finish takes the finished run's order and totals, and keeps the verdicts that
// have been brought up to date meanwhile.
func (r *Review) finish(outcome *result.Run) {
	for i, pair := range outcome.Pairs {
		if newer := r.Pair(pair.Key); newer != nil {
			outcome.Pairs[i] = *newer
			outcome.Pairs[i].LinkedFrom = pair.LinkedFrom // known only at the end
		}
	}
	forgiveStop(outcome)
	r.run = outcome
	r.reindex()
	r.setApprovals(r.approvals)
}

func (r *Review) reindex() {
	clear(r.index)
	for i, pair := range r.run.Pairs {
		r.index[pair.Key] = i
	}
}

// Run is the run under review, with the tester's decisions; it is nil if there is none.
func (r *Review) Run() *result.Run { return r.run }

// Dir is the folder that the run's files are in.
func (r *Review) Dir() string { return r.dir }

// Orphan reports whether a run is open without the project that its decisions belong to.
func (r *Review) Orphan() bool { return r.visiting != "" && r.doc.Path() == "" }

// Visiting reports whether the run came from elsewhere, such as CI.
func (r *Review) Visiting() bool { return r.visiting != "" }

func (r *Review) pairs() []result.Pair {
	if r.run == nil {
		return nil
	}
	return r.run.Pairs
}

// Pair finds a pair by its key. It stays valid until Pages is announced.
func (r *Review) Pair(key string) *result.Pair {
	if i, ok := r.index[key]; ok {
		return &r.run.Pairs[i]
	}
	return nil
}

// HasResponses reports whether the run is of saved or replayed responses.
func (r *Review) HasResponses() bool {
	return len(r.pairs()) > 0 && r.run.Pairs[0].Kind == result.Response
}

// Replayed reports whether the run is a replay.
func (r *Review) Replayed() bool { return r.HasResponses() && r.run.Pairs[0].Request != nil }

// put records a verdict, and the rules that led to it. The run's status is left
// to sumUp, which looks at every pair and so is called once for many.
func (r *Review) put(pair result.Pair, by verdict.Key) {
	r.approvals.Apply(&pair)
	if old := r.Pair(pair.Key); old != nil {
		if pair.LinkedFrom == nil { // it may have been judged again from a copy that did not know yet
			pair.LinkedFrom = old.LinkedFrom
		}
		*old = pair
	} else {
		r.index[pair.Key], r.run.Pairs = len(r.run.Pairs), append(r.run.Pairs, pair)
	}
	r.unstored = r.unstored || r.judged[pair.Key] != by
	r.judged[pair.Key], r.groups, r.migrations = by, nil, nil
	if r.behind != nil {
		r.noteBehind(&pair)
	}
}

// putRecaptured records a pair with new captures, which the run's folder does not name yet.
func (r *Review) putRecaptured(pair result.Pair, by verdict.Key) {
	r.put(pair, by)
	r.sumUp()
	r.unstored = true
}

// sumUp brings what is said of the whole run up to its pairs.
func (r *Review) sumUp() {
	if r.run == nil {
		return
	}
	const key = verdict.AdvertsKey
	verdict.Conclude(r.run, r.approvals.Apply)
	_, had := r.index[key]
	switch last := len(r.run.Pairs) - 1; {
	case last >= 0 && r.run.Pairs[last].Key == key:
		r.index[key], r.judged[key], r.groups = last, rulesFor(r.doc.App(), r.run.Pairs[last]), nil
	case had:
		delete(r.index, key)
		r.groups = nil
	}
	delete(r.behind, key)
}
