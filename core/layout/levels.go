package layout

import "pagepair/core/dom"

// Levels lists, from top to bottom, the heights at which the same block starts
// in production and in staging. Only blocks of the main column count.
func Levels(production, staging *dom.Snapshot) (levels [][2]float64) {
	a, b := dom.NewTree(production), dom.NewTree(staging)
	if a == nil || b == nil {
		return nil
	}
	p, last := dom.Pair(a, b), [2]float64{}
	a.Walk(0, func(i int) bool {
		j := p.To[i]
		if j < 0 || a.Inline(i) || a.OutOfFlow(i) || a.Box(i).Width() < a.Box(0).Width()*0.4 || b.Box(j).Area() == 0 {
			return p.RemovedWrappers[i] || j >= 0 && a.Box(i).Area() == 0
		}
		if here := [2]float64{a.Box(i)[1], b.Box(j)[1]}; here[0] > last[0] && here[1] > last[1] {
			levels, last = append(levels, here), here
		}
		return !a.Clips(i) || a.Box(i).Height() > a.Box(0).Height()/2
	})
	return levels
}
