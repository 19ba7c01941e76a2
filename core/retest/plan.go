package retest

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/store"
	"pagepair/core/verdict"
)

// Last is the run before, with its folder and the settings that it was judged with.
type Last struct {
	Run      *result.Run
	Dir      string
	Settings project.App
}

// LastIn is the last finished run in a project's output folder. It is zero if that has none which can be read and is the project's.
func LastIn(dir string, doc *project.Document) Last {
	folder, err := store.Open(store.ResultPath(dir))
	if err != nil {
		return Last{}
	}
	last := Last{Dir: dir}
	if last.Run, err = folder.Finished().Result(); err != nil || !last.Run.Finished {
		return Last{}
	}
	last.Settings, _ = folder.Finished().Settings() // without them less speaks for the run
	if kinship, _ := store.KinshipOf(doc, last.Run, last.Settings, dir); kinship < store.Likely {
		return Last{}
	}
	return last
}

// Check says why a run cannot be retested, if so.
func Check(last *result.Run) error {
	switch {
	case last == nil:
		return errors.New("there is no run to retest; run the whole project first")
	case !last.Finished:
		return errors.New("the last run did not finish, so nobody knows what is at issue; run the whole project first")
	case last.Shard != nil:
		return errors.New("the last run is only a shard; merge the shards, and retest that folder")
	case slices.ContainsFunc(last.Pairs, func(p result.Pair) bool { return p.IsState() || p.Request != nil }):
		return errors.New("an exploration or a replay cannot be retested in part; do it again, which also says what was fixed")
	}
	return nil
}

// AtIssue has the keys of the pairs with open or rejected changes or an error. Lost adverts are
// at issue on the pairs where production shows one, and the pages beyond a limit on none.
func AtIssue(run *result.Run) map[string]bool {
	keys := map[string]bool{}
	advertsLost := slices.ContainsFunc(run.Pairs, func(p result.Pair) bool { return p.Key == verdict.AdvertsKey && p.Status == result.Different })
	for i := range run.Pairs {
		p := &run.Pairs[i]
		fails := p.Status == result.Error || p.Status == result.Different && p.Key != verdict.AdvertsKey && !verdict.OnlyGaps(p)
		if fails || advertsLost && slices.ContainsFunc(p.Zones, func(s result.Sighting) bool { return s.Production != (result.Box{}) }) {
			keys[p.Key] = true
		}
	}
	return keys
}

// Plan is the last run as today's rules and decisions judge it, and what of it is to be captured again.
type Plan struct {
	last    result.Run
	index   map[string]int
	atIssue map[string]bool
}

// NewPlan fails if the last run cannot stand in for pages of app, or has nothing at issue.
func NewPlan(ctx context.Context, last Last, app project.App, rules *verdict.Rulebook, approvals *store.Approvals) (*Plan, error) {
	if err := Check(last.Run); err != nil {
		return nil, err
	}
	if store.Outdated(last.Settings, app) {
		return nil, ErrOutdated
	}
	p := &Plan{last: *last.Run, index: map[string]int{}}
	p.last.Pairs = slices.Clone(p.last.Pairs)
	judgedBy, wanted := verdict.NewRulebook(last.Settings), verdict.NewRulebook(app)
	for i, pair := range p.last.Pairs {
		if pair.Key != verdict.AdvertsKey && (judgedBy.For(&pair).Key() != wanted.For(&pair).Key() || slices.Contains(p.last.Behind, pair.Key)) {
			pair = store.Rejudge(ctx, last.Dir, pair, rules.For(&pair))
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		pair.History.New = nil // the last run knows them
		approvals.Apply(&pair)
		p.last.Pairs[i], p.index[pair.Key] = pair, i
	}
	verdict.Conclude(&p.last, approvals.Apply)
	if p.atIssue = AtIssue(&p.last); len(p.atIssue) == 0 {
		return nil, ErrNothing
	}
	return p, nil
}

// ErrOutdated keeps pictures from standing for other addresses, sizes or steps than they were taken with.
var ErrOutdated = errors.New("the addresses, pages or other settings for capturing have changed since the last run; run the whole project first")

// ErrNothing keeps a retest that looked at nothing from reading as a pass.
var ErrNothing = errors.New("there is nothing to retest: no page to capture has an open or rejected change or an error; run the whole project to look at a new build")

// Last is the run that the retest goes on from.
func (p *Plan) Last() *result.Run { return &p.last }

// Wants reports whether a visit is to be made, by the key of its first pair and their number. One that the last run lacks always is.
func (p *Plan) Wants(key string, pairs int) bool {
	first, known := p.index[key]
	return !known || slices.ContainsFunc(p.last.Pairs[min(first, len(p.last.Pairs)):min(first+pairs, len(p.last.Pairs))], func(pair result.Pair) bool { return p.atIssue[pair.Key] })
}

// Merge puts the last run's pairs around those of a retest, in their old order.
func (p *Plan) Merge(run *result.Run) {
	pairs := slices.DeleteFunc(slices.Clone(p.last.Pairs), func(pair result.Pair) bool { return pair.Key == verdict.AdvertsKey })
	for i := range pairs {
		pairs[i].Kept = cmp.Or(pairs[i].Kept, p.last.Started)
	}
	for _, pair := range run.Pairs {
		if i, known := p.index[pair.Key]; !known {
			pairs = append(pairs, pair)
		} else if pair.HeldBack == nil && pair.Template == "" { // else it was not asked for, and must not pass for that
			pairs[i] = pair
		}
	}
	run.Pairs, run.ThirdParties = pairs, result.JoinHosts(p.last.ThirdParties, run.ThirdParties)
	for _, warning := range p.last.Warnings {
		if !slices.Contains(run.Warnings, warning) {
			run.Warnings = append(run.Warnings, warning)
		}
	}
}
