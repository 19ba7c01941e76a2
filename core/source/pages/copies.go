package pages

import (
	"context"
	"hash/maphash"
	"slices"
	"strings"
	"sync"

	"pagepair/core/crawl"
	"pagepair/core/result"
	"pagepair/core/store"
	"pagepair/core/verdict"
	"pagepair/core/visit"
)

// A canonical address is the site's word that a page repeats another, and is often
// wrong: on later pages of a list, on a product's variants, or in a template that names
// the home page everywhere. So such a page is captured, and left out only if it bears the word out.

// mostOtherWords is how many words a query may add or take away, as "Reply to Ann. Cancel reply" does.
const mostOtherWords = 6

// A gist is what is kept of a judged pair, to tell whether another repeats it.
type gist struct {
	// canonical is the other page that the sides name, and names is set if either names any but itself.
	canonical string
	names     bool
	// whole is set if both sides showed the page that was asked for.
	whole bool
	// words are sorted digests of those on each side, and changes are ids.
	words   [2][]uint64
	changes []string
	// dropped are the pages that it links to on production only.
	dropped []string
}

var wordSeed = maphash.MakeSeed()

func gistOf(pair *result.Pair, shots [2]visit.Shot, bases []crawl.Base) (g gist) {
	if !verdict.Comparable(pair) {
		return g
	}
	var named [2]string
	for i, shot := range shots {
		if shot.Capture == nil || verdict.Destination(shot.Arrival.Ended) != verdict.Destination(pair.Name) {
			return g
		}
		if named[i] = crawl.Canonical(shot.Capture.HTML, shot.Capture.URL, bases); named[i] == pair.Name {
			named[i] = ""
		}
		for _, screen := range shot.Capture.Screens {
			if screen.Elements == nil {
				return g
			}
			for _, e := range screen.Elements.Elements {
				for word := range strings.FieldsSeq(e.Text) {
					g.words[i] = append(g.words[i], maphash.String(wordSeed, word))
				}
			}
		}
		slices.Sort(g.words[i])
		g.words[i] = slices.Clone(slices.Compact(g.words[i]))
	}
	if g.whole, g.names = true, named != [2]string{}; named[0] == named[1] {
		g.canonical = named[0]
	}
	for _, c := range pair.Changes {
		g.changes = append(g.changes, c.ID)
	}
	kept := map[string]bool{}
	for _, l := range shots[1].Links {
		kept[l.Name] = true
	}
	for _, l := range shots[0].Links {
		if !kept[l.Name] {
			g.dropped = append(g.dropped, l.Name)
		}
	}
	return g
}

// tells reports whether a change on the page with that name is known from this one. Staging has
// other words at an address that it no longer offers, such as that for replying to a comment
// which it lacks, and those follow from the change that took the link away.
func (g gist) tells(name string, c result.Change) bool {
	reworded := c.Cause != nil && slices.ContainsFunc(c.Cause.Properties, func(p result.Property) bool { return p.Name == "text" })
	return slices.Contains(g.changes, c.ID) || reworded && len(g.changes) > 0 && slices.Contains(g.dropped, name)
}

// reads reports whether each side has the other page's words, give or take a few.
func (g gist) reads(like gist, few int) bool {
	lacking := func(words, from []uint64) (n int) {
		for _, word := range words {
			if _, has := slices.BinarySearch(from, word); !has {
				n++
			}
		}
		return n
	}
	for i := range g.words {
		if lacking(g.words[i], like.words[i]) > few || lacking(like.words[i], g.words[i]) > few {
			return false
		}
	}
	return true
}

// gists holds those of a run's pairs, by key.
type gists struct{ promises sync.Map }

// A promise is a gist that is being made. It can be read once done is closed.
type promise struct {
	done chan struct{}
	gist gist
}

// claim returns the key's promise, and whether the caller is the one to keep it.
func (g *gists) claim(key string) (p *promise, mine bool) {
	stored, taken := g.promises.LoadOrStore(key, &promise{done: make(chan struct{})})
	return stored.(*promise), !taken
}

func (p *promise) keep(g gist) {
	p.gist = g
	close(p.done)
}

// leaveOutCopy skips a found page that reads like its canonical page, and has no change that this lacks.
func (s *Sites) leaveOutCopy(ctx context.Context, t Task, pair *result.Pair, own gist) error {
	canonical, ok := s.walk.sibling(t, own.canonical)
	if !ok || !t.Page.Found {
		return nil
	}
	p, mine := s.gists.claim(canonical.Key)
	if mine { // it is another shard's, or its turn has not come
		other, shots, err := s.judge(ctx, canonical)
		if p.keep(gistOf(&other, shots, s.v.Bases)); err != nil {
			return err
		}
	}
	<-p.done
	few := 0
	if path, _, _ := strings.Cut(t.Name, "?"); strings.HasPrefix(canonical.Name+"?", path+"?") {
		few = mostOtherWords
	}
	if original := p.gist; original.whole && !original.names && own.reads(original, few) &&
		!slices.ContainsFunc(s.changesAs(ctx, canonical.Name, *pair), func(c result.Change) bool { return !original.tells(t.Page.Name, c) }) {
		verdict.Copy(pair, canonical.Name)
	}
	return nil
}

// changesAs are a pair's changes outside the zones of the page with that name too, since nobody draws them again for each copy.
func (s *Sites) changesAs(ctx context.Context, name string, pair result.Pair) []result.Change {
	renamed := pair
	renamed.Name = name
	rules := s.env.Rules.For(&renamed)
	if s.env.Folder == nil || len(pair.Changes) == 0 || rules.Key() == s.env.Rules.For(&pair).Key() {
		return pair.Changes
	}
	if judged := store.Rejudge(ctx, s.env.Folder.Dir(), pair, rules); judged.Error == "" {
		return judged.Changes
	}
	return pair.Changes
}
