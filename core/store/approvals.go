package store

import (
	"cmp"
	"context"
	"maps"
	"os"
	"os/user"
	"slices"
	"strings"
	"sync"
	"time"

	"pagepair/core/compare"
	"pagepair/core/program"
	"pagepair/core/result"
	"pagepair/core/verdict"
)

// Verdict is a tester's ruling on a change.
type Verdict string

// The verdicts. A rejected change fails a run as an unreviewed one does.
const (
	Accepted Verdict = "accepted"
	Rejected Verdict = "rejected"
)

const (
	// withdrawn stands in for a decision that was taken back. A missing line would
	// not do, as a union merge restores those that another branch has changed next to.
	withdrawn Verdict = "withdrawn"
	// stale is how Follow tells Decide that a decision was pruned. No ruling has it.
	stale Verdict = "stale"
)

// Decision is a verdict on one change, for the pairs that it was given for.
type Decision struct {
	ID          string
	Keys        []string
	Verdict     Verdict
	Description string
	Note        string
	By          string
	When        time.Time
	// FormerIDs are the change's. A decision that held through them is replaced like one of its own.
	FormerIDs []string
}

// On repeats a decision for each change and pair among some places. describe says a change for the file.
// A half-fixed change that is rejected with no note keeps the one that it had.
func (d Decision) On(places []result.Place, describe func(result.Change) string) (decisions []Decision) {
	if d.When.IsZero() {
		d.When = time.Now() // one time for all, by which the sign-off knows them for one decision
	}
	descriptions, done := map[string]string{}, map[subject]bool{}
	for _, p := range places {
		if descriptions[p.ID] == "" {
			descriptions[p.ID] = describe(*p.Change) // the file lists pairs under one heading only if they share it
		}
		if s := (subject{id: p.ID, key: p.Pair.Key}); !done[s] {
			d.ID, d.FormerIDs, d.Keys, d.Description = p.ID, p.FormerIDs, []string{s.key}, descriptions[p.ID]
			decisions, done[s] = append(decisions, d), true
			if d.Verdict == Rejected && d.Note == "" && p.RejectedBefore != nil {
				decisions[len(decisions)-1].Note = p.RejectedBefore.Note
			}
		}
	}
	return decisions
}

// A subject is one change on one pair. Ids of another scheme are kept, but
// match nothing.
type subject struct {
	id, key string
	scheme  int
}

// A ruling is a Decision without its subjects, or the withdrawal of one.
type ruling struct {
	verdict               Verdict
	description, note, by string
	// when is in Unix milliseconds. The clock gives only the seconds; the rest puts
	// a ruling after the one that it replaced, however soon and by whatever clock.
	when int64
}

const second = 1000

func (r ruling) inForce() bool { return r.verdict == Accepted || r.verdict == Rejected }

// overrules reports whether this is a rejection that replaced another ruling.
func (r ruling) overrules() bool { return r.verdict == Rejected && r.when%second != 0 }

// says is what a ruling decides, whenever it was made. For a withdrawal that is nothing.
func (r ruling) says() ruling {
	if !r.inForce() {
		return ruling{}
	}
	r.when = 0
	return r
}

// outranks lets the later of two rulings on one thing hold, and in a tie the safer.
func (r ruling) outranks(other ruling) bool {
	safety := []Verdict{Accepted, withdrawn, Rejected}
	return cmp.Or(cmp.Compare(r.when, other.when), slices.Index(safety, r.verdict)-slices.Index(safety, other.verdict)) > 0
}

// Approvals is an immutable set of decisions, so an earlier value is an undo
// step. The nil value is empty.
type Approvals struct {
	rulings map[subject]ruling
	remarks remarks
	// pruned is what Prune dropped to make this value, which Follow must not take for withdrawals.
	pruned map[subject]bool
	// formers has the former ids of the changes that were decided since the file was read.
	formers map[subject][]string

	// accepted has the accepted ids by key. It is made on demand.
	accepted map[string][]string
	indexed  sync.Once
}

func (a *Approvals) all() map[subject]ruling {
	if a == nil {
		return nil
	}
	return a.rulings
}

func (a *Approvals) inForce() map[subject]ruling {
	rulings := maps.Clone(a.all())
	maps.DeleteFunc(rulings, func(_ subject, r ruling) bool { return !r.inForce() })
	return rulings
}

func (a *Approvals) clone() *Approvals {
	b := &Approvals{rulings: map[subject]ruling{}, formers: map[subject][]string{}}
	if a != nil {
		maps.Copy(b.formers, a.formers)
		maps.Copy(b.rulings, a.rulings)
		b.remarks = a.remarks
	}
	return b
}

// Equal reports whether both hold the same decisions and withdrawals.
func (a *Approvals) Equal(b *Approvals) bool { return maps.Equal(a.all(), b.all()) }

// Follow lists the decisions that repeat on a what led from before to after. Where
// a has another decision than before had, someone else has decided since; that is
// left alone, and overtaken is set.
func (a *Approvals) Follow(before, after *Approvals) (decisions []Decision, overtaken bool) {
	touched := before.clone().rulings
	maps.Copy(touched, after.all())
	for s := range touched {
		formerIDs := slices.Concat(before.formerIDs(s), after.formerIDs(s))
		was, _ := before.holding(s, formerIDs)
		wanted, _ := after.holding(s, formerIDs)
		now, _ := a.holding(s, formerIDs)
		d := Decision{ID: s.id, Keys: []string{s.key}}
		// Times are left out, because a decision that is restored gets a later one.
		switch {
		case was.says() == wanted.says() || now.says() == wanted.says():
			continue
		case now.says() != was.says():
			overtaken = true
			continue
		case wanted.inForce():
			d = wanted.on(s)
		case after != nil && after.pruned[s]:
			d.Verdict = stale
		case wanted.outranks(was):
			d.By, d.Note = wanted.by, wanted.note
		default: // undone by the one who decided
			d.By = was.by
		}
		d.FormerIDs = formerIDs
		decisions = append(decisions, d)
	}
	return decisions, overtaken
}

// Join returns the decisions of both. Where they differ, the later one holds, and
// so does a later withdrawal.
func (a *Approvals) Join(other *Approvals) *Approvals {
	b := a.clone()
	for s, r := range other.all() {
		b.offer(s, r)
	}
	return b
}

func (a *Approvals) offer(s subject, r ruling) {
	if old, ok := a.rulings[s]; !ok || r.outranks(old) {
		a.rulings[s] = r
	}
}

// Decide returns the approvals with the decisions added, each in place of any
// earlier one on the same change and pair. A zero When means now, and a decision
// with no Verdict only withdraws the earlier one.
func (a *Approvals) Decide(decisions ...Decision) *Approvals {
	b := a.clone()
	for _, d := range decisions {
		if d.When.IsZero() {
			d.When = time.Now()
		}
		for _, key := range d.Keys {
			s := subject{d.ID, key, compare.IDScheme}
			if len(d.FormerIDs) > 0 {
				b.formers[s] = d.FormerIDs
			}
			b.decide(s, ruling{d.Verdict, d.Description, d.Note, d.By, d.When.Unix() * second})
		}
	}
	return b
}

func (a *Approvals) decide(s subject, r ruling) {
	old, replaces := a.holding(s, a.formers[s])
	switch {
	case r.verdict == stale:
		a.drop(s)
		return
	case r.verdict == "" && !old.inForce():
		return
	case r.verdict == "":
		r.verdict, r.description = withdrawn, cmp.Or(r.description, old.description)
	case r.verdict == Rejected && replaces:
		r.when++ // off the whole second, by which overrules knows it
	}
	if replaces {
		r.when = max(r.when, old.when+1)
	}
	a.rulings[s] = r
}

// drop forgets a stale decision. If a merge restores it, it is as true as it was.
// Not so an acceptance that a rejection had replaced, so that leaves a withdrawal.
func (a *Approvals) drop(s subject) {
	switch r := a.rulings[s]; {
	case r.overrules():
		a.rulings[s] = ruling{withdrawn, r.description, "", r.by, r.when + 1}
	case r.inForce():
		delete(a.rulings, s)
	}
}

// Lookup finds the decision on a change on one pair; its Keys hold only that pair.
func (a *Approvals) Lookup(change result.Change, key string) (Decision, bool) {
	s := subject{change.ID, key, compare.IDScheme}
	r, _ := a.holding(s, change.FormerIDs)
	if !r.inForce() {
		return Decision{}, false
	}
	d := r.on(s)
	d.FormerIDs = change.FormerIDs
	return d, true
}

// AcceptedOn lists the ids of the changes that are accepted on one pair.
func (a *Approvals) AcceptedOn(key string) []string {
	if a == nil {
		return nil
	}
	a.indexed.Do(func() {
		a.accepted = map[string][]string{}
		for s, r := range a.rulings {
			if s.scheme == compare.IDScheme && r.verdict == Accepted {
				a.accepted[s.key] = append(a.accepted[s.key], s.id)
			}
		}
	})
	return slices.Sorted(slices.Values(a.accepted[key]))
}

// ByPair lists the decisions in force by their pairs' keys, the oldest first.
func (a *Approvals) ByPair() map[string][]Decision {
	all := map[string][]Decision{}
	for s, r := range a.inForce() {
		if s.scheme == compare.IDScheme {
			all[s.key] = append(all[s.key], r.on(s))
		}
	}
	for _, decisions := range all {
		slices.SortFunc(decisions, func(d, e Decision) int { return cmp.Or(d.When.Compare(e.When), strings.Compare(d.ID, e.ID)) })
	}
	return all
}

func (r ruling) on(s subject) Decision {
	return Decision{s.id, []string{s.key}, r.verdict, r.description, r.note, r.by, time.UnixMilli(r.when).Truncate(time.Second).UTC(), nil}
}

// Apply marks the pair's changes as decided or not, and settles it.
func (a *Approvals) Apply(pair *result.Pair) {
	// Copies of the pair share the slice.
	pair.Changes = slices.Clone(pair.Changes)
	lapsed := a.lapsed(pair)
	for i := range pair.Changes {
		change := &pair.Changes[i]
		d, decided := a.Lookup(*change, pair.Key)
		change.Approved, change.Rejected, change.Note = d.Verdict == Accepted, d.Verdict == Rejected, d.Note
		if change.Decided, change.AcceptedBefore = nil, nil; decided {
			change.Decided = &result.Ruling{By: d.By, When: d.When, Note: d.Note}
		}
		pair.History.Mark(change)
		if s, ok := lapsed[change.ID]; ok {
			before := a.rulings[s].on(s)
			change.AcceptedBefore = &result.Ruling{By: before.By, When: before.When, Note: before.Note}
		}
	}
	verdict.Settle(pair)
}

// Prune drops decisions on changes that the run no longer shows, and counts
// them by pair. It leaves alone the pairs that the run did not compare, and the
// decisions of another scheme, whose ids no run shows. Withdrawals stay: the change
// may come back, and any branch may still hold its acceptance. So does an acceptance
// that an undecided change still reminds of, and a rejection whose fault is not known to be gone.
func (a *Approvals) Prune(run *result.Run) (pruned *Approvals, removed int) {
	compared, shown := map[string]bool{}, map[subject]bool{}
	for i := range run.Pairs {
		pair := &run.Pairs[i]
		compared[pair.Key] = pair.Status != result.Error && pair.Status != result.Skipped && !pair.Sampled
		for id := range shownOn(pair) {
			shown[subject{id, pair.Key, compare.IDScheme}] = true
		}
		for _, s := range a.lapsed(pair) {
			shown[s] = true
		}
		for _, r := range pair.History.Rejections {
			halfFixed := slices.ContainsFunc(pair.Changes, func(c result.Change) bool { return r.ShownBy(c) && !c.Approved && !c.Rejected })
			if halfFixed || !verdict.Comparable(pair) {
				shown[subject{r.ID, pair.Key, compare.IDScheme}] = true
			}
		}
	}
	for _, key := range run.Behind {
		compared[key] = false
	}
	b := a.clone()
	b.pruned = map[subject]bool{}
	for s := range a.inForce() {
		if s.scheme == compare.IDScheme && compared[s.key] && !shown[s] {
			b.drop(s)
			b.pruned[s] = true
		}
	}
	return b, len(b.pruned)
}

// Reviewer is the name to put on decisions: PAGEPAIR_REVIEWER, else the name
// that git commits under, else the account's.
func Reviewer() string {
	if name := os.Getenv("PAGEPAIR_REVIEWER"); name != "" {
		return name
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	if out, err := program.Command(ctx, "git", "config", "user.name").Output(); err == nil && len(out) > 1 {
		return strings.TrimSpace(string(out))
	}
	if account, err := user.Current(); err == nil {
		return cmp.Or(account.Name, account.Username)
	}
	return "unknown"
}
