package pixeldiff

import (
	"math/bits"
	"slices"

	"pagepair/core/picture"
)

// An anchor says that a row of production is found shift rows lower on staging.
type anchor struct {
	y, shift int
	weight   int // the strips that say so
}

// keyRows is how many rows of a strip are recognised together.
const keyRows = 8

type keyed struct {
	key uint64
	y   int
}

// keys lists, for each strip, the places where something begins, each with a hash of
// the edges from there down. It goes along the rows, as the marks lie in memory.
func (o *outline) keys() [][]keyed {
	counts, total := make([]int, o.strips), 0
	for y := o.top; y+keyRows <= o.bottom; y++ {
		for s, m := range o.row(y) {
			if m.across != 0 {
				counts[s], total = counts[s]+1, total+1
			}
		}
	}
	lists, room := make([][]keyed, o.strips), picture.Large[keyed](total)
	for s, count := range counts {
		lists[s], room = room[:0:count], room[count:]
	}
	for y := o.top; y+keyRows <= o.bottom; y++ {
		below := o.marks[(y-o.top)*o.strips:]
		for s, first := range below[:o.strips] {
			if first.across == 0 {
				continue
			}
			var key uint64
			for i := range keyRows {
				m := &below[s+i*o.strips]
				key = (key ^ uint64(m.rising)<<32 ^ uint64(m.across)) * 0x9e3779b97f4a7c15
				key ^= key >> 29
			}
			lists[s] = append(lists[s], keyed{key, y})
		}
	}
	return lists
}

// findAnchors returns each strip's anchors from the top down.
func findAnchors(a, b *outline) [][]anchor {
	var keys [2][][]keyed
	share(2, func(side int) { keys[side] = [2]*outline{a, b}[side].keys() })
	anchors := make([][]anchor, a.strips)
	share(2, func(half int) {
		var m matcher
		for s := half; s < len(anchors); s += 2 {
			anchors[s] = m.match(keys[0][s], keys[1][s])
		}
	})
	return anchors
}

// A matcher is memory that the strips take turns with.
type matcher struct {
	// tallies is a hash table with open addressing. The keys are hashes already.
	tallies []tally
	// following has, for each of staging's places, the next with its key.
	following []int32
}

// A tally counts one key on each side. It is free while inB is 0.
type tally struct {
	key            uint64
	inA, inB, next int32
}

func (m *matcher) tally(key uint64) *tally {
	for i := key; ; i++ {
		if t := &m.tallies[i&uint64(len(m.tallies)-1)]; t.inB == 0 || t.key == key {
			return t
		}
	}
}

// match pairs in order the places of each key that occurs equally often on both sides. That
// extends patience diff's unique lines to pages made of repeated rows, at no more than linear cost.
func (m *matcher) match(a, b []keyed) []anchor {
	size := 1 << bits.Len(uint(2*len(b)))
	m.tallies, m.following = slices.Grow(m.tallies[:0], size)[:size], slices.Grow(m.following[:0], len(b))[:len(b)]
	clear(m.tallies)
	for i, k := range slices.Backward(b) {
		t := m.tally(k.key)
		m.following[i] = t.next
		*t = tally{key: k.key, inB: t.inB + 1, next: int32(i)}
	}
	for _, k := range a {
		if t := m.tally(k.key); t.inB > 0 {
			t.inA++
		}
	}
	anchors := make([]anchor, 0, min(len(a), len(b)))
	for _, k := range a {
		if t := m.tally(k.key); t.inB > 0 && t.inA == t.inB {
			anchors = append(anchors, anchor{k.y, b[t.next].y - k.y, 1})
			t.next = m.following[t.next]
		}
	}
	return anchors
}

// vote keeps, for each row, the shift that most of the strips give it.
func vote(strips [][]anchor, top, bottom int) []anchor {
	rows := make([]anchor, bottom-top)
	for _, anchors := range strips {
		for _, a := range anchors {
			// Boyer and Moore's majority vote.
			switch row := &rows[a.y-top]; {
			case row.weight == 0:
				*row = a
			case row.shift == a.shift:
				row.weight++
			default:
				row.weight--
			}
		}
	}
	return slices.DeleteFunc(rows, func(a anchor) bool { return a.weight == 0 })
}

// heaviestChain returns the heaviest subset of anchors that is in the same order
// on staging, whose rows lie below bottom. A Fenwick tree over staging's rows
// holds the best chain that ends above each.
func heaviestChain(anchors []anchor, bottom int) []anchor {
	type link struct{ weight, last int } // last is an index plus one
	tree, before := make([]link, bottom+1), make([]int, len(anchors))
	var best link
	for i, a := range anchors {
		var above link
		for k := a.y + a.shift; k > 0; k -= k & -k {
			if tree[k].weight > above.weight {
				above = tree[k]
			}
		}
		before[i] = above.last
		here := link{above.weight + a.weight, i + 1}
		for k := a.y + a.shift + 1; k < len(tree); k += k & -k {
			if here.weight > tree[k].weight {
				tree[k] = here
			}
		}
		if here.weight > best.weight {
			best = here
		}
	}
	var chain []anchor
	for i := best.last; i > 0; i = before[i-1] {
		chain = append(chain, anchors[i-1])
	}
	slices.Reverse(chain)
	return chain
}

// runsOf cuts anchors into runs of one shift.
func runsOf(anchors []anchor) [][]anchor {
	var runs [][]anchor
	for start, i := 0, 1; i <= len(anchors); i++ {
		if i == len(anchors) || anchors[i].shift != anchors[start].shift {
			runs, start = append(runs, anchors[start:i]), i
		}
	}
	return runs
}
