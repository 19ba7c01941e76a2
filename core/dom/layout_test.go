package dom

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

var layoutProperties = []string{"display", "position", "float", "visibility", "overflow-y", "width"}

// anyPage is a page of random elements in random places. Few browsers would lay it out so.
func anyPage(r *rand.Rand) *Snapshot {
	pick := func(values ...string) string { return values[r.IntN(len(values))] }
	s := &Snapshot{Properties: layoutProperties}
	for i := range 2 + r.IntN(30) {
		x, y := float64(r.IntN(300)), float64(r.IntN(300))
		e := Element{Parent: i - 1 - r.IntN(min(max(i, 1), 3)), Tag: pick("div", "div", "p", "img", "input", "::before"), Style: i, Text: pick("", "", "a", "b")}
		if r.IntN(8) > 0 {
			e.Box = Box{x, y, x + float64(r.IntN(200)), y + float64(r.IntN(200))}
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
		a, b, rules := anyPage(r), anyPage(r), LayoutRules{OtherData: round%2 == 0}
		if faults, ok := CompareLayout(a, a, rules); !ok || len(faults) > 0 {
			t.Fatalf("round %d: a page differs from itself by %+v", round, faults)
		}
		faults, _ := CompareLayout(a, b, rules)
		if found += len(faults); slices.ContainsFunc(faults, func(f LayoutFault) bool { return f.Selector == "" || f.Problem == "" }) {
			t.Fatalf("round %d: a fault is not named: %+v", round, faults)
		}
	}
	if found == 0 {
		t.Error("no two random pages differed")
	}
}

func TestAWrapperOnOneSideHidesNoFault(t *testing.T) {
	page := func(wrapped bool, width float64) *Snapshot {
		s := &Snapshot{Properties: layoutProperties, Styles: [][]string{{"block", "static", "none", "visible", "visible", "auto"}}, Elements: []Element{{Parent: -1, Tag: "html", Box: Box{0, 0, 800, 50}}}}
		if wrapped {
			s.Elements = append(s.Elements, Element{Tag: "div", Box: Box{0, 0, 800, 50}})
		}
		s.Elements = append(s.Elements, Element{Parent: len(s.Elements) - 1, Tag: "img", Box: Box{0, 0, width, 50}})
		return s
	}
	for width, want := range map[float64]string{200: "[]", 260: "[img is 60 px wider]"} {
		faults, _ := CompareLayout(page(true, 200), page(false, width), LayoutRules{})
		var got []string
		for _, f := range faults {
			got = append(got, f.Selector+" "+f.Problem)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}
