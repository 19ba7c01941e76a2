package store

import (
	"cmp"
	"context"
	"maps"
	"os"
	"os/exec"
	"os/user"
	"slices"
	"strings"
	"time"

	"pagepair/core/compare"
	"pagepair/core/result"
)

// Verdict is a tester's ruling on a change.
type Verdict string

// The verdicts. A rejected change fails a run as an unreviewed one does.
const (
	Accepted Verdict = "accepted"
	Rejected Verdict = "rejected"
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
}

// A subject is one change on one pair. Ids of another scheme are kept, but
// match nothing.
type subject struct {
	id, key string
	scheme  int
}

// A ruling is a Decision without its subjects.
type ruling struct {
	verdict               Verdict
	description, note, by string
	when                  int64 // Unix seconds
}

// Approvals is an immutable set of decisions, so an earlier value is an undo
// step. The nil value is empty.
type Approvals struct {
	rulings map[subject]ruling
	remarks remarks
}

func (a *Approvals) all() map[subject]ruling {
	if a == nil {
		return nil
	}
	return a.rulings
}

func (a *Approvals) clone() *Approvals {
	b := &Approvals{rulings: map[subject]ruling{}}
	if a != nil {
		maps.Copy(b.rulings, a.rulings)
		b.remarks = a.remarks
	}
	return b
}

// Equal reports whether both hold the same decisions.
func (a *Approvals) Equal(b *Approvals) bool { return maps.Equal(a.all(), b.all()) }

// Follow lists the decisions that repeat on a what led from before to after. Where
// a has another decision than before had, someone else has decided since; that is
// left alone, and overtaken is set.
func (a *Approvals) Follow(before, after *Approvals) (decisions []Decision, overtaken bool) {
	touched := before.clone().rulings
	maps.Copy(touched, after.all())
	for s := range touched {
		switch was, wanted, now := before.all()[s], after.all()[s], a.all()[s]; {
		case was == wanted || now == wanted:
		case now == was:
			decisions = append(decisions, wanted.on(s))
		default:
			overtaken = true
		}
	}
	return decisions, overtaken
}

// Join returns the decisions of both. Where they differ, the later one holds.
func (a *Approvals) Join(other *Approvals) *Approvals {
	b := a.clone()
	for s, r := range other.all() {
		b.offer(s, r)
	}
	return b
}

// offer lets the later of two rulings on one thing hold, and in a tie the rejection.
func (a *Approvals) offer(s subject, r ruling) {
	if old, ok := a.rulings[s]; !ok || r.when > old.when || r.when == old.when && r.verdict == Rejected {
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
			if b.rulings[s] = (ruling{d.Verdict, d.Description, d.Note, d.By, d.When.Unix()}); d.Verdict == "" {
				delete(b.rulings, s)
			}
		}
	}
	return b
}

// Lookup finds the decision on a change on one pair; its Keys hold only that pair.
func (a *Approvals) Lookup(id, key string) (Decision, bool) {
	r, ok := a.all()[subject{id, key, compare.IDScheme}]
	if !ok {
		return Decision{}, false
	}
	return r.on(subject{id, key, compare.IDScheme}), true
}

func (r ruling) on(s subject) Decision {
	return Decision{s.id, []string{s.key}, r.verdict, r.description, r.note, r.by, time.Unix(r.when, 0).UTC()}
}

// Apply marks the pair's changes as decided or not, and makes a differing pair
// approved if and only if all of them are accepted.
func (a *Approvals) Apply(pair *result.Pair) {
	// Copies of the pair share the slice.
	pair.Changes = slices.Clone(pair.Changes)
	all := len(pair.Changes) > 0
	for i := range pair.Changes {
		change := &pair.Changes[i]
		d, _ := a.Lookup(change.ID, pair.Key)
		change.Approved, change.Rejected, change.Note = d.Verdict == Accepted, d.Verdict == Rejected, d.Note
		all = all && change.Approved
	}
	if pair.Status == result.Different || pair.Status == result.Approved {
		pair.Status = result.Different
		if all {
			pair.Status = result.Approved
		}
	}
}

// Prune drops decisions on changes that the run no longer shows, and counts
// them by pair. It leaves alone the pairs that the run did not compare, and the
// decisions of another scheme, whose ids no run shows.
func (a *Approvals) Prune(run *result.Run) (pruned *Approvals, removed int) {
	compared, shown := map[string]bool{}, map[subject]bool{}
	for i := range run.Pairs {
		pair := &run.Pairs[i]
		compared[pair.Key] = pair.Status != result.Error && pair.Status != result.Skipped && !pair.Sampled
		for _, change := range pair.Changes {
			shown[subject{change.ID, pair.Key, compare.IDScheme}] = true
		}
	}
	for _, key := range run.Behind {
		compared[key] = false
	}
	b := a.clone()
	maps.DeleteFunc(b.rulings, func(s subject, _ ruling) bool { return s.scheme == compare.IDScheme && compared[s.key] && !shown[s] })
	return b, len(a.all()) - len(b.rulings)
}

// Reviewer is the name to put on decisions: PAGEPAIR_REVIEWER, else the name
// that git commits under, else the account's.
func Reviewer() string {
	if name := os.Getenv("PAGEPAIR_REVIEWER"); name != "" {
		return name
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	if out, err := exec.CommandContext(ctx, "git", "config", "user.name").Output(); err == nil && len(out) > 1 {
		return strings.TrimSpace(string(out))
	}
	if account, err := user.Current(); err == nil {
		return cmp.Or(account.Name, account.Username)
	}
	return "unknown"
}
