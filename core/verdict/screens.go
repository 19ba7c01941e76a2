package verdict

import (
	"image"
	"slices"

	"pagepair/core/compare"
	"pagepair/core/result"
)

// pairScreens gives the screens that show the same part the same number, in the pair and in
// its evidence. A side has a zero screen where it lacks one before its last.
func pairScreens(pair result.Pair, e Evidence) (result.Pair, Evidence) {
	if !slices.ContainsFunc(slices.Concat(e.Screens[0], e.Screens[1]), func(s Screen) bool { return s.Part.Kind != "" }) {
		return pair, e
	}
	rows := e.partners()
	for side, stored := range pair.Sides() {
		if e.Screens[side] = reordered(e.Screens[side], rows, side); len(stored.Screens) > 0 {
			stored.Screens = reordered(stored.Screens, rows, side)
		}
	}
	return pair, e
}

// A row is the places that one screen has on production and staging, or -1.
type row [2]int

func reordered[T any](screens []T, rows []row, side int) (out []T) {
	for n, r := range rows {
		if i := r[side]; i >= 0 && i < len(screens) {
			out = append(append(out, make([]T, n-len(out))...), screens[i])
		}
	}
	return out
}

// partners keeps production's order, and on both sides that of the screens of one name.
func (e Evidence) partners() (rows []row) {
	var names []result.Part
	named := map[result.Part]*[2][]int{}
	for side, screens := range e.Screens {
		for n, s := range screens {
			name := result.Part{Kind: s.Part.Kind}
			if s.Part.OfElement() {
				name.Element = s.Part.Element
			}
			if named[name] == nil {
				named[name], names = &[2][]int{}, append(names, name)
			}
			if !s.missing() {
				named[name][side] = append(named[name][side], n)
			}
		}
	}
	// Each of production's screens takes along those of its name that only staging has before it.
	with := make([][]row, len(e.Screens[0])+1)
	for _, name := range names {
		var run []row
		for _, r := range e.inOrder(named[name][0], named[name][1], name.Kind != "") {
			if run = append(run, r); r[0] >= 0 {
				with[r[0]], run = run, nil
			}
		}
		with[len(with)-1] = append(with[len(with)-1], run...)
	}
	return slices.Concat(with...)
}

// inOrder pairs the screens of one name. Where a side has more, equal pictures tell which, if anchored is set.
func (e Evidence) inOrder(as, bs []int, anchored bool) (rows []row) {
	for x := 0; anchored && len(as) != len(bs) && x < len(as); x++ {
		for y := range bs {
			// An anchor must not leave both sides with a screen that has no partner.
			spare := len(bs) - len(as)
			if min(spare, 0) <= y-x && y-x <= max(spare, 0) && e.Screens[0][as[x]].equals(e.Screens[1][bs[y]]) {
				return slices.Concat(e.inOrder(as[:x], bs[:y], false), []row{{as[x], bs[y]}}, e.inOrder(as[x+1:], bs[y+1:], true))
			}
		}
	}
	for n := range max(len(as), len(bs)) {
		r := row{-1, -1}
		for side, own := range [2][]int{as, bs} {
			if n < len(own) {
				r[side] = own[n]
			}
		}
		rows = append(rows, r)
	}
	return rows
}

// stored is screen n as it was captured.
func (e Evidence) stored(pair *result.Pair, n int) (sides [2]compare.Side) {
	for i, side := range pair.Sides() {
		s := e.screen(i, n)
		sides[i] = compare.Side{Image: s.Picture, Size: image.Pt(s.Size[0], s.Size[1]), Elements: s.Elements, Scale: side.Scale, Part: s.Part}
	}
	return sides
}

// allStored is nil for a pair that has one screen.
func (e Evidence) allStored(pair *result.Pair) (screens [][2]compare.Side) {
	for n := 0; e.screens() > 1 && n < e.screens(); n++ {
		screens = append(screens, e.stored(pair, n))
	}
	return screens
}

// standsIn reports whether a side's first screen takes the place of its screen n.
func (e Evidence) standsIn(side, n int) bool {
	return e.screen(side, n).missing() && !e.screen(side, 0).missing() && e.screen(1-side, n).Part.Kind == result.Covered
}

// sides are screen n as it is compared. A first screen stands in only once it is decoded.
func (e Evidence) sides(pair *result.Pair, n int) (production, staging compare.Side) {
	sides, first := e.stored(pair, n), e.stored(pair, 0)
	for i := range sides {
		if sides[i] = sides[i].Within(first[i]); e.standsIn(i, n) && first[i].Image != nil {
			sides[i] = first[i].StandIn(sides[1-i], first[1-i])
		}
	}
	return sides[0], sides[1]
}

// decodedToCompare is decoded, with the first screen too where that stands in.
func (e Evidence) decodedToCompare(pair *result.Pair, n int, decode decoder) (_ Evidence, err error) {
	if e.standsIn(0, n) || e.standsIn(1, n) {
		if e, err = e.decoded(pair, 0, decode); err != nil {
			return e, err
		}
	}
	return e.decoded(pair, n, decode)
}
