package capture

import (
	"math/rand/v2"
	"testing"

	"pagepair/core/dom"
)

func TestEachFrameIsInViewWhileItsRowsAreShot(t *testing.T) {
	const height, view = 5000, 500
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		unit := []int{1, wholePixels}[random.IntN(2)]
		var frames []dom.Element
		for range random.IntN(6) {
			top := float64(view + random.IntN(height-view-10))
			frames = append(frames, dom.Element{Tag: "iframe", Box: dom.Box{0, top, 300, top + float64(10+random.IntN(1500))}})
		}
		bands, reached := bandsOf(frames, height, [2]int{0, view}, unit), 0
		for _, b := range bands {
			if b.top != reached || b.top%unit != 0 {
				t.Fatalf("%v do not follow on each other in steps of %d", bands, unit)
			}
			reached = b.bottom
			for _, f := range frames {
				if top, bottom := int(f.Box[1]), int(f.Box[3]); top < b.bottom && bottom > b.top && (!b.far || top >= b.top+view) {
					t.Fatalf("the frame at %v is out of view in %v of %v", f.Box, b, bands)
				}
			}
		}
		if reached != height || len(frames) == 0 && len(bands) != 1 {
			t.Fatalf("got %v for %d frames", bands, len(frames))
		}
	}
}
