package model

import (
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"pagepair/core/explore"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/store"
)

// results is the run under review.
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
	judged map[string]rules
	// behind holds the keys of the pairs that the settings spelled in behindFor judge
	// otherwise. It spares each redraw a look at every pair.
	behind    map[string]bool
	behindFor string
	// captured is the settings with which the pictures were taken.
	captured project.App
	// unstored is set when the run has changed since it was written to dir.
	unstored bool
	// judging is set while a pair is being judged again in the background.
	judging bool
	// groups is worked out on demand; nil means not yet.
	groups map[string]*Group
	// usage is read on demand, or comes from the exploration under way.
	usage *explore.Model
	study study
}

func (r *results) reset(dir string, loaded *result.Run, app project.App) {
	*r = results{dir: dir, run: loaded, index: map[string]int{}, judged: map[string]rules{}, captured: app, judging: r.judging}
	r.stamp, r.kinship = store.StampOf(loaded), store.Own
	rulesOf := ruler(app)
	for i := range r.pairs() {
		pair := &r.run.Pairs[i]
		r.index[pair.Key], r.judged[pair.Key] = i, rulesOf(pair)
	}
	if loaded != nil {
		for _, key := range loaded.Behind {
			delete(r.judged, key)
		}
		loaded.Behind = nil
	}
}

// asStored is the run for a folder whose settings are the project's as they are now.
func (m *Model) asStored() *result.Run {
	stored := *m.run
	if m.Behind() > 0 {
		stored.Behind = slices.Sorted(maps.Keys(m.behind))
	}
	return &stored
}

func (r *results) pairs() []result.Pair {
	if r.run == nil {
		return nil
	}
	return r.run.Pairs
}

// Pair finds a pair by its key. It stays valid until Pages is announced.
func (m *Model) Pair(key string) *result.Pair {
	if i, ok := m.index[key]; ok {
		return &m.run.Pairs[i]
	}
	return nil
}

// Run is the run under review, with the tester's decisions; it is nil if there is none.
func (m *Model) Run() *result.Run { return m.run }

// Dir is the folder that the run's files are in.
func (m *Model) Dir() string { return m.dir }

// put records a verdict, and the rules that led to it.
func (m *Model) put(pair result.Pair, by rules) {
	m.approvals.Apply(&pair)
	if old := m.Pair(pair.Key); old != nil {
		*old = pair
	} else {
		m.index[pair.Key], m.run.Pairs = len(m.run.Pairs), append(m.run.Pairs, pair)
	}
	m.unstored = m.unstored || m.judged[pair.Key] != by
	m.judged[pair.Key], m.groups = by, nil
	if m.behind != nil {
		if m.behind[pair.Key] = true; !m.stale(pair) {
			delete(m.behind, pair.Key)
		}
	}
	if m.held == nil {
		m.run.Judge()
	}
}

// rules spells out the settings that one pair's verdict depends on.
type rules string

func rulesFor(app project.App, pair result.Pair) rules { return ruler(app)(&pair) }

// ruler is rulesFor for many pairs.
func ruler(app project.App) func(*result.Pair) rules {
	app = app.WithDefaults()
	shared := fmt.Sprintf("%s %d %d %s %q %q %q %q", app.Algorithm, app.Seed, app.Budget, app.Tolerance, app.Oracles, app.Attributes, app.IgnoreText, app.AllOracles())
	shared += fmt.Sprint(app.LayoutSlack, app.CrossBrowser.Slack)
	zones := slices.Concat(app.Exclude, app.Include)
	spelled := make([]string, len(zones))
	for i, z := range zones {
		spelled[i] = fmt.Sprintf(" %t %v %q %t", i < len(app.Exclude), z.Rect, z.Selector, z.Layout)
	}
	return func(pair *result.Pair) rules {
		all := shared + fmt.Sprint(run.ForPair(app, *pair).Oracles)
		for i, z := range zones {
			if z.AppliesTo(pair.Name, widthOf(*pair)) {
				all += spelled[i]
			}
		}
		return rules(all)
	}
}

// widthOf is the width by which zones are scoped: the viewport's, or a file's own.
func widthOf(pair result.Pair) int {
	if pair.Viewport[0] > 0 {
		return pair.Viewport[0]
	}
	return pair.Production.Size[0]
}

func (m *Model) stale(pair result.Pair) bool { return m.judged[pair.Key] != rulesFor(m.doc.App, pair) }

// Behind counts the pairs whose verdict does not yet follow the latest settings.
func (m *Model) Behind() int {
	if spelled := fmt.Sprint(judgedBy(project.App{CustomOracles: m.doc.App.CustomOracles}, m.doc.App)); m.behind == nil || spelled != m.behindFor {
		m.behind, m.behindFor = map[string]bool{}, spelled
		rulesOf := ruler(m.doc.App)
		for i := range m.pairs() {
			if pair := &m.run.Pairs[i]; m.judged[pair.Key] != rulesOf(pair) {
				m.behind[pair.Key] = true
			}
		}
	}
	return len(m.behind)
}

// catchUp compares the shown pair again at once, and the others that the
// settings now judge differently one by one.
func (m *Model) catchUp() {
	m.inspect()
	m.judgeNext()
}

// judgeNext judges one pair of pictures, or a batch of responses, which are far quicker.
func (m *Model) judgeNext() {
	const mostResponses = 500
	if m.judging || m.Behind() == 0 {
		return
	}
	var batch []result.Pair
	for i := range m.pairs() {
		if pair := &m.run.Pairs[i]; pair.Key != m.key && m.behind[pair.Key] {
			if batch = append(batch, *pair); pair.Kind != result.Response || len(batch) == mostResponses {
				break
			}
		}
	}
	if batch == nil {
		return
	}
	m.judging = true
	ctx, dir, app := m.ctx, m.dir, m.doc.App
	m.background(func() func() {
		fresh := make([]result.Pair, len(batch))
		var all errgroup.Group
		all.SetLimit(runtime.GOMAXPROCS(0))
		for i, pair := range batch {
			all.Go(func() error {
				if ctx.Err() == nil {
					judged, err := run.Rejudge(ctx, dir, pair, app)
					fresh[i] = orFailed(judged, pair, err)
				}
				return nil
			})
		}
		_ = all.Wait() // a failure is its pair's
		return func() {
			m.together(func() {
				m.judging = false
				for i, pair := range batch {
					if now := m.Pair(pair.Key); now != nil && m.stale(*now) && sameCaptures(*now, pair) {
						m.put(fresh[i], rulesFor(app, pair))
					}
				}
				m.judgeNext()
				m.announce(Pages | Work)
			})
		}
	})
}

func sameCaptures(a, b result.Pair) bool {
	return a.Key == b.Key && a.Error == b.Error && reflect.DeepEqual(a.Production, b.Production) && reflect.DeepEqual(a.Staging, b.Staging)
}

// orFailed marks a pair that could not be judged again, since its old verdict no
// longer holds.
func orFailed(fresh, old result.Pair, err error) result.Pair {
	if err == nil {
		return fresh
	}
	old.Status, old.Error, old.Changes = result.Error, err.Error(), []result.Change{}
	return old
}

// judgedBy is app with the settings that need no new capture taken from another.
func judgedBy(app, other project.App) project.App {
	app.Algorithm, app.Seed, app.Budget, app.Tolerance = other.Algorithm, other.Seed, other.Budget, other.Tolerance
	app.Attributes, app.IgnoreText = other.Attributes, other.IgnoreText
	app.LayoutSlack, app.CrossBrowser.Slack = other.LayoutSlack, other.CrossBrowser.Slack
	app.Oracles, app.Exclude, app.Include = other.Oracles, other.Exclude, other.Include
	return app
}

// Outdated reports whether the settings have changed in a way that only new
// captures can follow.
func (m *Model) Outdated() bool {
	forCapture := func(app project.App) project.App {
		app, _ = judgedBy(app.WithDefaults(), project.App{}).ConcealedBut(m.captured.Types)
		app.Replay.Rate = 0
		// A run folder does not record the sign-in.
		app.OutputPath, app.Auth, app.Login, app.Timeout = "", project.SideAuth{}, nil, 0
		if m.Usage() != nil {
			app.Pages, app.Links = nil, "" // keeping the tests changes neither
		}
		return rebased(app, m.doc.Dir(), "")
	}
	return m.run != nil && m.job == nil && !forCapture(m.captured).Equal(forCapture(m.doc.App))
}
