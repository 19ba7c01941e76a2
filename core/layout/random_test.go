package layout

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pagepair/core/dom"
)

var layoutProperties = []string{"display", "position", "float", "visibility", "overflow-y", "width"}

// anyPage is a page of random elements in random places. Few browsers would lay it out so.
func anyPage(r *rand.Rand) *dom.Snapshot {
	pick := func(values ...string) string { return values[r.IntN(len(values))] }
	s := &dom.Snapshot{Properties: layoutProperties}
	for i := range 2 + r.IntN(30) {
		x, y := float64(r.IntN(300)), float64(r.IntN(300))
		e := dom.Element{Parent: i - 1 - r.IntN(min(max(i, 1), 3)), Tag: pick("div", "div", "p", "img", "input", "::before"), Style: i, Text: pick("", "", "a", "b")}
		if r.IntN(8) > 0 {
			e.Box = dom.Box{x, y, x + float64(r.IntN(200)), y + float64(r.IntN(200))}
		}
		if e.Text != "" {
			e.TextBox = e.Box
		}
		s.Elements = append(s.Elements, e)
		s.Styles = append(s.Styles, []string{
			pick("block", "block", "inline", "flex", "table-cell", "inline-block"), pick("static", "static", "absolute", "fixed"), pick("none", "none", "left"),
			pick("visible", "visible", "visible", "hidden"), pick("visible", "hidden"), pick("auto", "50px", "50%", ""),
		})
	}
	return s
}

func TestALayoutEqualsItselfAndAnyTwoCanBeCompared(t *testing.T) {
	r, found := rand.New(rand.NewPCG(1, 2)), 0
	for round := range 2000 {
		a, b, rules := anyPage(r), anyPage(r), Rules{OtherData: round%2 == 0}
		if faults, ok := Compare(a, a, rules); !ok || len(faults) > 0 {
			t.Fatalf("round %d: a page differs from itself by %+v", round, faults)
		}
		faults, _ := Compare(a, b, rules)
		if found += len(faults); slices.ContainsFunc(faults, func(f Fault) bool { return f.Selector == "" || f.Problem == "" }) {
			t.Fatalf("round %d: a fault is not named: %+v", round, faults)
		}
	}
	if found == 0 {
		t.Error("no two random pages differed")
	}
}
