package dom

import "slices"

// bands files elements by the heights that their boxes cover, so that asking
// what lies near a box does not mean asking every element of a long page.
type bands map[int][]filed

type filed struct {
	element int
	box     Box
}

func bandsOf(b Box) (first, last int) {
	const bandHeight, mostBands = 128, 1 << 13 // what lies beyond shares the outermost
	at := func(y float64) int { return int(min(max(y/bandHeight, 0), mostBands)) }
	return at(b[1]), at(b[3])
}

func (bs bands) add(i int, b Box) {
	for band, last := bandsOf(b); band <= last; band++ {
		bs[band] = append(bs[band], filed{i, b})
	}
}

// any reports whether an element that overlaps b passes the test.
func (bs bands) any(b Box, test func(i int) bool) bool {
	for band, last := bandsOf(b); band <= last; band++ {
		if slices.ContainsFunc(bs[band], func(f filed) bool { return f.box.intersect(b).area() > 0 && test(f.element) }) {
			return true
		}
	}
	return false
}
