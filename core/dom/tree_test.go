package dom_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pagepair/core/dom"
	"pagepair/core/dom/domtest"
)

func TestADamagedSnapshotHasNoElements(t *testing.T) {
	for name, s := range map[string]*dom.Snapshot{"missing": nil, "empty": {}, "its own parent": {Elements: []dom.Element{{Tag: "p", Box: dom.Box{0, 0, 9, 9}}}}} {
		if boxes, err := s.Match("p"); dom.NewTree(s) != nil || boxes != nil || err != nil || s.At(1, 1) != nil {
			t.Errorf("%s: it was read", name)
		}
	}
	if got := dom.NewTree(&dom.Snapshot{Properties: []string{"color"}, Elements: []dom.Element{{Parent: -1, Style: 7}}}).Style(0, "color"); got != "" {
		t.Errorf("got %q from a row of styles that is not there", got)
	}
}

func TestWhatAnElementIs(t *testing.T) {
	for name, c := range map[string]struct {
		is      func(*dom.Tree, int) bool
		yes, no []string // of the first element below the root
	}{
		"picture":     {(*dom.Tree).Picture, []string{"img", "iframe", `p background-image:url("a")`}, []string{"svg", "iframe ( ^html )", `p 'a' background-image:url("a")`}},
		"widget":      {(*dom.Tree).Widget, []string{"svg", "input"}, []string{"button"}},
		"decorated":   {(*dom.Tree).Decorated, []string{"p border-left-width:1px", "p background-color:red"}, []string{"p 'a'", "p background-color:rgba(0,_0,_0,_0)"}},
		"invisible":   {(*dom.Tree).Invisible, []string{"p visibility:collapse", "opacity:0 p"}, []string{"p opacity:0.1", "visibility:hidden p visibility:visible"}},
		"clipping":    {(*dom.Tree).Clips, []string{"p overflow-y:auto"}, []string{"p", "body overflow-y:hidden"}},
		"out of flow": {(*dom.Tree).OutOfFlow, []string{"p position:fixed"}, []string{"p position:sticky", "p float:left"}},
		"rendered":    {(*dom.Tree).Rendered, []string{"p 0,5,0,0", "p ( b )"}, []string{"p"}},
	} {
		for _, page := range slices.Concat(c.yes, c.no) {
			if got := c.is(dom.NewTree(domtest.Page(page)), 1); got != slices.Contains(c.yes, page) {
				t.Errorf("%s: got %s = %v", page, name, got)
			}
		}
	}
}

func TestTheIndexFindsWhatAskingEveryBoxFinds(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	anyBox := func() dom.Box {
		x, y := float64(r.IntN(500)), float64(r.IntN(3000)-500)
		return dom.Box{x, y, x + float64(r.IntN(200)), y + float64(r.IntN(400))}
	}
	index, boxes := dom.BoxIndex{}, make([]dom.Box, 40)
	for i := range boxes {
		boxes[i] = anyBox()
		index.Add(i, boxes[i])
	}
	for range 200 {
		near := anyBox()
		for i, b := range boxes {
			if got := index.Any(near, func(k int) bool { return k == i }); got != (b.Intersect(near).Area() > 0) {
				t.Fatalf("%v near %v: got %v", b, near, got)
			}
		}
	}
}
