package pixeldiff

import "slices"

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

// keys lists the places in a strip where something begins, each with a hash of
// the edges from there down.
func (o *outline) keys(strip int, list []keyed) []keyed {
	for y := o.top; y+keyRows <= o.bottom; y++ {
		at := (y-o.top)*o.strips + strip
		if o.marks[at].across == 0 {
			continue
		}
		var key uint64
		for i := range keyRows {
			m := o.marks[at+i*o.strips]
			key = (key ^ uint64(m.rising)<<32 ^ uint64(m.across)) * 0x9e3779b97f4a7c15
			key ^= key >> 29
		}
		list = append(list, keyed{key, y})
	}
	return list
}

// findAnchors returns each strip's anchors from the top down. A key that occurs
// equally often on both sides is paired in order. That extends patience diff's
// unique lines to pages made of repeated rows, at no more than linear cost.
func findAnchors(a, b *outline) [][]anchor {
	anchors := make([][]anchor, a.strips)
	share(2, func(half int) { anchorEveryOther(a, b, half, anchors) })
	return anchors
}

func anchorEveryOther(a, b *outline, first int, anchors [][]anchor) {
	type tally struct{ inA, inB, next int32 }
	tallies := map[uint64]tally{}
	var keysA, keysB []keyed
	var following []int32
	for s := first; s < len(anchors); s += 2 {
		keysA, keysB = a.keys(s, keysA[:0]), b.keys(s, keysB[:0])
		clear(tallies)
		following = slices.Grow(following[:0], len(keysB))[:len(keysB)]
		for i, k := range slices.Backward(keysB) {
			t := tallies[k.key]
			following[i] = t.next
			tallies[k.key] = tally{inB: t.inB + 1, next: int32(i)}
		}
		for _, k := range keysA {
			if t, ok := tallies[k.key]; ok {
				t.inA++
				tallies[k.key] = t
			}
		}
		for _, k := range keysA {
			if t, ok := tallies[k.key]; ok && t.inA == t.inB {
				anchors[s] = append(anchors[s], anchor{k.y, keysB[t.next].y - k.y, 1})
				t.next = following[t.next]
				tallies[k.key] = t
			}
		}
	}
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
