package compare_test

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pagepair/core/compare"
	"pagepair/core/result"
	"pagepair/core/zone"
)

func with(blocks []*image.NRGBA, at int, more ...*image.NRGBA) *image.NRGBA {
	return stacked(slices.Concat(blocks[:at], more, blocks[at:])...)
}

func TestChangesAreCountedAsAPersonWould(t *testing.T) {
	text, sidebar := prose(1, 400, 30), stacked(prose(2, 300, 25)...)
	page, rows := stacked(text...), slices.Repeat([]*image.NRGBA{line(400, "the same row again")}, 60)
	swapped := slices.Concat(text[:3], text[5:25], text[3:5], text[25:])
	for name, c := range map[string]struct {
		a, b *image.NRGBA
		want []result.ChangeKind
	}{
		"a sentence":          {with(text, 9, line(400, "Doors open at seven")), with(text, 9, line(400, "Late entry is refused")), []result.ChangeKind{result.Changed}},
		"a banner":            {page, with(text, 2, banner(400, 40)), []result.ChangeKind{result.Inserted}},
		"a banner gone":       {with(text, 2, banner(400, 40)), page, []result.ChangeKind{result.Removed}},
		"a block moved":       {page, stacked(swapped...), []result.ChangeKind{result.Moved}},
		"beside a sidebar":    {beside(sidebar, page), beside(sidebar, with(text, 4, banner(400, 40))), []result.ChangeKind{result.Inserted}},
		"among equal rows":    {stacked(rows...), with(rows, 30, banner(400, 40)), []result.ChangeKind{result.Inserted}},
		"a digit far below":   {with(text, 28, line(400, "$36")), stacked(banner(400, 40), with(text, 28, line(400, "$38"))), []result.ChangeKind{result.Inserted, result.Changed}},
		"a digit on 20,000px": {stacked(sheet(400, 20000, color.White), line(400, "$36")), stacked(sheet(400, 20000, color.White), line(400, "$38")), []result.ChangeKind{result.Changed}},
	} {
		got := compared(t, c.a, c.b, compare.Settings{})
		var kinds []result.ChangeKind
		for _, change := range got.Changes {
			kinds = append(kinds, change.Kind)
		}
		if !slices.Equal(kinds, c.want) {
			t.Errorf("%s: got %+v, want %v", name, got.Changes, c.want)
		}
	}
}

func TestAnyBlockInsertedIntoAnyPageIsFound(t *testing.T) {
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 1))
		blocks := someBlocks(r, 400, 3+r.IntN(25))
		at, block := 1+r.IntN(len(blocks)), someBlocks(r, 400, 1)[0]
		a, b := stacked(blocks...), with(blocks, at, block)
		if c := compared(t, a, b, compare.Settings{}); len(c.Changes) != 1 || c.Changes[0].Kind != result.Inserted {
			t.Errorf("seed %d: got %q, want one insertion", seed, summaries(c))
		}
		// A block like its neighbours has no one place, so the place is checked with one that is unlike any.
		top := stacked(blocks[:at]...).Rect.Dy()
		if c := compared(t, a, with(blocks, at, banner(400, 30)), compare.Settings{}); !touches(c, image.Rect(0, top, 400, top+30)) {
			t.Errorf("seed %d: no change at the banner in row %d: %+v", seed, top, c.Changes)
		}
	}
}

func TestAnyVisibleChangeOutsideTheZonesFailsThePair(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 2))
		above, below := stacked(someBlocks(r, 400, 1+r.IntN(6))...), stacked(someBlocks(r, 400, 2+r.IntN(15))...)
		heightA, heightB := 30+r.IntN(60), 30+r.IntN(60)
		a := stacked(above, sheet(400, heightA, color.NRGBA{0xd0, 0x30, 0x30, 0xff}), below)
		b := stacked(above, sheet(400, heightB, color.NRGBA{0x30, 0x90, 0x30, 0xff}), below)
		top := above.Rect.Dy()
		s := compare.Settings{Exclude: []zone.Zone{{Rect: image.Rect(0, top, 400, top+heightA)}}}
		if c := compared(t, a, b, s); c.Different {
			t.Errorf("seed %d: an excluded ad of %d and %d px gives %q", seed, heightA, heightB, summaries(c))
		}
		fault := image.Rect(0, 0, 2+r.IntN(30), 2+r.IntN(12)).Add(image.Pt(r.IntN(360), r.IntN(b.Rect.Dy()-heightB)))
		if fault.Min.Y >= top {
			fault = fault.Add(image.Pt(0, heightB)).Intersect(b.Rect)
		} else {
			fault = fault.Intersect(above.Rect)
		}
		if c := compared(t, a, fill(b, fault, color.NRGBA{0xff, 0, 0x80, 0xff}), s); !touches(c, fault) {
			t.Errorf("seed %d: the change at %v, beside an ad in rows %d to %d, is missed: %q", seed, fault, top, top+heightB, summaries(c))
		}
	}
}

func TestZonesAndTheirScope(t *testing.T) {
	a, ad := sheet(400, 300, color.White), image.Rect(20, 20, 120, 80)
	b := fill(sheet(400, 300, color.White), ad, color.Black)
	for name, c := range map[string]struct {
		s        compare.Settings
		differ   bool
		warnings int
	}{
		"excluded":          {compare.Settings{Exclude: []zone.Zone{{Rect: ad}}}, false, 0},
		"one column short":  {compare.Settings{Exclude: []zone.Zone{{Rect: image.Rect(20, 20, 119, 80)}}}, true, 0},
		"on other pages":    {compare.Settings{Name: "/cart", Exclude: []zone.Zone{{Rect: ad, Paths: []string{"/events/**"}}}}, true, 0},
		"on these pages":    {compare.Settings{Name: "/events/a/b", Exclude: []zone.Zone{{Rect: ad, Paths: []string{"/events/**"}}}}, false, 0},
		"at another width":  {compare.Settings{Width: 400, Exclude: []zone.Zone{{Rect: ad, Widths: []int{1600}}}}, true, 0},
		"not included":      {compare.Settings{Include: []zone.Zone{{Rect: image.Rect(0, 80, 400, 300)}}}, false, 0},
		"included":          {compare.Settings{Include: []zone.Zone{{Rect: image.Rect(0, 0, 400, 250)}}}, true, 0},
		"most of the page":  {compare.Settings{Exclude: []zone.Zone{{Rect: image.Rect(0, 0, 400, 290)}}}, false, 1},
		"selector, no page": {compare.Settings{Exclude: []zone.Zone{{Selector: ".ad"}}}, true, 1},
	} {
		if got := compared(t, a, b, c.s); got.Different != c.differ || len(got.Warnings) != c.warnings {
			t.Errorf("%s: different %t, warnings %q", name, got.Different, got.Warnings)
		}
	}
}

func TestOneChangeHasOneID(t *testing.T) {
	id := func(seed uint64, at int, price string) []string {
		text := prose(seed, 400, 12)
		var ids []string
		for _, change := range compared(t, with(text, at, line(400, "From $36")), with(text, at, line(400, price)), compare.Settings{}).Changes {
			ids = append(ids, change.ID)
		}
		return ids
	}
	first := id(1, 0, "From $38")
	if diff := cmp.Diff(first, id(2, 7, "From $38")); diff != "" || len(first) != 1 {
		t.Errorf("the same change on another page: %v\n%s", first, diff)
	}
	if other := id(1, 0, "From $39"); slices.Equal(first, other) {
		t.Errorf("another change shares the id %v", other)
	}
}

func BenchmarkPair(b *testing.B) {
	for _, height := range []int{3000, 30000} {
		for _, kind := range []string{"prose", "repeated"} {
			blocks := prose(1, 1600, height/26)
			if kind == "repeated" {
				blocks = slices.Repeat(blocks[:1], len(blocks))
			}
			production, staging := stacked(blocks...), with(blocks, 5, banner(1600, 40))
			fill(staging, image.Rect(30, height-100, 40, height-90), color.Black)
			b.Run(fmt.Sprintf("%s/1600x%d", kind, height), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					compared(b, production, staging, compare.Settings{})
				}
			})
		}
	}
}
