package pixeldiff

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"slices"
	"sort"
	"sync"
)

// A column is an upright part of the page whose rows move together. Its steps
// pair every row of one side with at most one row of the other, in order, so no
// pixel escapes the comparison however badly the rows are aligned.
type column struct {
	x0, x1 int
	steps  []*step
	weight int
}

// A step is a place where one side has rows that the other lacks.
type step struct {
	// at is the first row of production that is not paired as those above it.
	// Any row from first to last would fit as well.
	at, first, last int
	// before is the shift of the rows above; extra is what the step adds to it.
	before, extra int
	column        *column
	role          role
	// ink bounds what the unpaired rows show, on the side that has them, and
	// pushed the content that first takes the new shift, on production.
	ink, pushed image.Rectangle
	// closedBy is the step that undoes this one, if a block merely moved.
	closedBy *step
}

func (s *step) after() int { return s.before + s.extra }

// bands are the unpaired rows on each side; one has no height.
func (s *step) bands() (a, b image.Rectangle) {
	c := s.column
	return image.Rect(c.x0, s.at, c.x1, s.at+max(-s.extra, 0)), image.Rect(c.x0, s.at+s.before, c.x1, s.at+s.before+max(s.extra, 0))
}

// shiftAt is the shift of a row of production.
func (c *column) shiftAt(y int) int {
	i := sort.Search(len(c.steps), func(i int) bool { return c.steps[i].at > y })
	if i == 0 {
		return 0
	}
	return c.steps[i-1].after()
}

// alignment lists the column's bands, given production's height.
func (c *column) alignment(height int) Alignment {
	var bands Alignment
	y, shift := 0, 0
	pairUpTo := func(end int) {
		if end > y {
			bands = append(bands, Band{y, y + shift, end - y, end - y})
		}
	}
	for _, s := range c.steps {
		pairUpTo(s.at)
		a, b := s.bands()
		bands = append(bands, Band{a.Min.Y, b.Min.Y, a.Dy(), b.Dy()})
		y, shift = a.Max.Y, s.after()
	}
	pairUpTo(height)
	return bands
}

// alignColumns cuts the width that both pictures have into columns and aligns each.
func alignColumns(a, b *image.NRGBA, equal ends, t Tolerance, hiddenA, hiddenB *Mask) []*column {
	width := min(a.Rect.Dx(), b.Rect.Dx())
	top, tail := equal.lessContext(a, width)
	var al aligner
	var wg sync.WaitGroup
	wg.Go(func() { al.a = newOutline(a, top, a.Rect.Dy()-tail, width, t, hiddenA) })
	al.b = newOutline(b, top, b.Rect.Dy()-tail, width, t, hiddenB)
	wg.Wait()

	anchors := findAnchors(al.a, al.b)
	groups := groupStrips(anchors, top, al.a.bottom)
	if len(groups) == 0 {
		groups = []stripRange{{0, len(anchors)}}
	}
	columns := make([]*column, len(groups))
	share(len(groups), func(i int) { columns[i] = al.align(groups[i], anchors[groups[i].from:groups[i].to]) })
	for i, c := range columns {
		if c.x1 = width; i > 0 {
			left := columns[i-1]
			from := max((groups[i-1].to-1)*stripWidth, left.x0+1)
			c.x0 = bestCut(a, b, left, c, image.Rect(from, top, max(from, min((groups[i].from+1)*stripWidth, width-1)), al.a.bottom))
			left.x1 = c.x0
		}
	}
	return columns
}

// ends counts the rows at the top and at the bottom of two pictures that are
// equal across the width that both have. No row is counted twice.
type ends struct{ top, tail int }

func equalEnds(a, b *image.NRGBA) (e ends) {
	ha, hb, width := a.Rect.Dy(), b.Rect.Dy(), min(a.Rect.Dx(), b.Rect.Dx())
	e.top = leading(min(ha, hb), func(from, to int) int {
		for from < to && bytes.Equal(rowOf(a, from, 0, width), rowOf(b, from, 0, width)) {
			from++
		}
		return from
	})
	e.tail = leading(min(ha, hb)-e.top, func(from, to int) int {
		first := to
		for up := to - 1; up >= from; up-- { // down the picture, which the processor reads ahead
			if !bytes.Equal(rowOf(a, ha-1-up, 0, width), rowOf(b, hb-1-up, 0, width)) {
				first = up
			}
		}
		return first
	})
	return e
}

// lessContext gives the rows that need no aligning. It leaves out some rows of
// production's content, so that steps can be placed among them.
func (e ends) lessContext(a *image.NRGBA, width int) (top, tail int) {
	const context = 2 * keyRows
	top, tail, ha := e.top, e.tail, a.Rect.Dy()
	repeats := func(y int) bool { return y < ha && bytes.Equal(rowOf(a, y, 0, width), rowOf(a, y-1, 0, width)) }
	for seen := 0; top > 0 && seen < context; top-- {
		if !repeats(top) {
			seen++
		}
	}
	for seen := 0; tail > 0 && seen < context; tail-- {
		if tail == ha || !repeats(ha-tail) {
			seen++
		}
	}
	return top, tail
}

type stripRange struct{ from, to int }

// groupStrips joins neighbouring strips for as long as they agree on the shift
// of the rows that they both know. Strips that know nothing may lie between groups.
func groupStrips(anchors [][]anchor, top, bottom int) []stripRange {
	const unknown, dissentingRows = math.MinInt, 4
	var groups []stripRange
	shifts := make([]int, bottom-top)
	for s := range anchors {
		runs := trustedRuns(anchors, s)
		if len(runs) == 0 {
			continue
		}
		dissent := 0
		for _, run := range runs {
			for _, shift := range shifts[run[0].y-top : run[len(run)-1].y+keyRows-top] {
				if shift != unknown && shift != run[0].shift {
					dissent++
				}
			}
		}
		if len(groups) == 0 || dissent > dissentingRows+keyRows/4 {
			// A lone strip between two columns holds a bit of each.
			if n := len(groups); n > 1 && groups[n-1].to-groups[n-1].from == 1 {
				groups = groups[:n-1]
			}
			groups = append(groups, stripRange{from: s})
			for i := range shifts {
				shifts[i] = unknown
			}
		}
		groups[len(groups)-1].to = s + 1
		for _, run := range runs {
			for y := run[0].y; y <= run[len(run)-1].y+keyRows-1; y++ {
				shifts[y-top] = run[0].shift
			}
		}
	}
	if n := len(groups); n > 0 {
		groups[0].from, groups[n-1].to = 0, len(anchors)
	}
	return groups
}

// trustedRuns leaves out a strip's runs that may be chance: short ones that
// neither neighbour confirms.
func trustedRuns(anchors [][]anchor, s int) [][]anchor {
	const longRun = 3 * keyRows
	confirms := func(strip int, a anchor) bool {
		if strip < 0 || strip >= len(anchors) {
			return false
		}
		list := anchors[strip]
		i := sort.Search(len(list), func(i int) bool { return list[i].y >= a.y })
		return i < len(list) && list[i].y < a.y+keyRows && list[i].shift == a.shift
	}
	return slices.DeleteFunc(runsOf(anchors[s]), func(run []anchor) bool {
		return len(run) < longRun && !slices.ContainsFunc(run, func(a anchor) bool { return confirms(s-1, a) || confirms(s+1, a) })
	})
}

// bestCut finds the x in r that leaves the fewest differing pixels when what is
// left of it moves as one column and the rest as the other.
func bestCut(a, b *image.NRGBA, left, right *column, r image.Rectangle) int {
	gains := [2][]int32{make([]int32, r.Dx()), make([]int32, r.Dx())} // of giving a pixel column to the left, in each half
	share(2, func(half int) {
		for y := r.Min.Y + half*r.Dy()/2; y < r.Min.Y+(half+1)*r.Dy()/2; y++ {
			yl, yr := y+left.shiftAt(y), y+right.shiftAt(y)
			if yl == yr || min(yl, yr) < 0 || max(yl, yr) >= b.Rect.Dy() {
				continue
			}
			addGains(gains[half], rowOf(a, y, r.Min.X, r.Max.X), rowOf(b, yl, r.Min.X, r.Max.X), rowOf(b, yr, r.Min.X, r.Max.X))
		}
	})
	first, last, sum, best := 0, 0, 0, 0
	for i, gain := range gains[0] {
		if sum += int(gain) + int(gains[1][i]); sum > best {
			first, best = i+1, sum
		}
		if sum == best {
			last = i + 1
		}
	}
	return r.Min.X + (first+last)/2
}

// addGains adds, for each pixel of a row, how much nearer it is to that of left than to that of right.
func addGains(gains []int32, row, left, right []byte) {
	if n := len(gains) &^ 7; vectors {
		n = gainBlocks(gains[:n], row[:4*n], left[:4*n], right[:4*n])
		gains, row, left, right = gains[n:], row[4*n:], left[4*n:], right[4*n:]
	}
	at := func(row []byte, x int) pixel { return pixel(binary.LittleEndian.Uint32(row[4*x:])) }
	for x := range unequal(left, right) {
		gains[x] += int32(distance(at(row, x), at(right, x)) - distance(at(row, x), at(left, x)))
	}
}
