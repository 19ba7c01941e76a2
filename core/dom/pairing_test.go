package dom_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pagepair/core/dom"
	"pagepair/core/dom/domtest"
)

// pairs tells which element of staging each one below the root became. B in the line is any box.
func pairs(pair func(a, b *dom.Tree) *dom.Pairing, line string) string {
	production, staging := domtest.Sides(strings.ReplaceAll(line, "B", "0,0,9,9"))
	p := pair(dom.NewTree(production), dom.NewTree(staging))
	text := fmt.Sprint(p.To[1:])
	for i, j := range p.To {
		if j >= 0 && p.From[j] != i {
			text += " not mutual"
		}
	}
	if len(p.Reordered) > 0 {
		text += fmt.Sprint(" reordered", p.Reordered)
	}
	if len(p.RemovedWrappers)+len(p.InsertedWrappers) > 0 {
		text += fmt.Sprint(" wrappers", slices.Sorted(maps.Keys(p.RemovedWrappers)), slices.Sorted(maps.Keys(p.InsertedWrappers)))
	}
	return text
}

func TestSiblingsArePairedByEverWeakerLikeness(t *testing.T) {
	for line, want := range map[string]string{
		"{|p B 'new'} p B 'a' p B 'b'":                            "[2 3]",
		"p B 'a' {p B 'old'|} p B 'b'":                            "[1 -1 2]",
		"{|li B ( b B 'new' )} li B ( b B 'a' )":                  "[3 4]",
		"{|img B [src=new.png]} img B [src=/{v1|v2}/a.png?{1|2}]": "[2]",
		"{|p.x B 'a'} p#n.{x|y} B '{a|b}'":                        "[2]",
		"{|p.x B 'new'} p.x B 'a' ( b B '{1|2}' )":                "[2 3]",
		"{|p.y B 'a'} p.x B '{a|b}'":                              "[2]",
		"p.{x|y} B '{a|b}'":                                       "[1]",
		"{p|h1} B 'a'":                                            "[-1]",
		"p {B|} 'a'":                                              "[-1]",
		"{p B 'a'|} p B 'b' p B 'c' {|p B 'a'}":                   "[3 1 2] reordered[1]",
		"{|div B (} p B 'a' {|)}":                                 "[2] wrappers[] [1]",
		"{div B (|} p B 'a' {)|}":                                 "[-1 1] wrappers[1] []",
		"{|div B (} p B '{a|b}' {|)}":                             "[-1]",
	} {
		if got := pairs(dom.Pair, line); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestPairingByNamesIsBlindToTexts(t *testing.T) {
	for line, want := range map[string]string{
		"li B '{a|b}' li B '{b|a}'": "[1 2]",
		"{|li B 'new'} li B 'a'":    "[1]",
		"{|li.ad B 'a'} li B 'a'":   "[2]",
	} {
		if got := pairs(dom.PairByNames, line); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestALongListIsPairedAcrossItsWindows(t *testing.T) {
	var line strings.Builder
	var want []int
	for k := range 1200 {
		if k%300 == 0 {
			fmt.Fprintf(&line, "{|li B 'new %d'} ", k)
		}
		fmt.Fprintf(&line, "li B '%d' ", k)
		want = append(want, k+k/300+2)
	}
	if got := pairs(dom.Pair, line.String()); got != fmt.Sprint(want) {
		t.Errorf("got %s", got)
	}
}
