package capture

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"reflect"
	"testing"

	"pagepair/core/browser"
	"pagepair/core/dom"
	"pagepair/core/picture"
	"pagepair/core/result"
)

// listStop shows rows of 10 px from the first on, in a list of 30 px at (100, 200). Its three elements are used again for other rows.
func listStop(first, keep int) *stop {
	s := &stop{
		View: result.Box{100, 200, 120, 230}, Keep: keep, Numbers: []int{1, 2, 3}, Around: []int{3, 1}, picture: image.NewNRGBA(image.Rect(0, 0, 20, 30)),
		Elements: &dom.Snapshot{Styles: [][]string{{}}, Elements: []dom.Element{
			{Parent: -1, Tag: "body", Box: dom.Box{0, 0, 800, 500}}, {Tag: "h1"}, {Tag: "ul", Box: dom.Box{100, 200, 120, 230}},
		}},
	}
	for i := range 3 {
		top := float64(200 + 10*i)
		s.Numbers = append(s.Numbers, 4+(first+i)%3)
		s.Elements.Elements = append(s.Elements.Elements, dom.Element{Parent: 2, Tag: "li", Text: fmt.Sprint(first + i), Box: dom.Box{100, top, 120, top + 10}})
		draw.Draw(s.picture, image.Rect(0, 10*i, 20, 10*i+10), image.NewUniform(color.Gray{uint8(first + i)}), image.Point{}, draw.Src)
	}
	return s
}

func TestStopsAreJoined(t *testing.T) {
	for name, c := range map[string]struct {
		stops stops
		rows  []int
	}{
		"with no seam where the list has only moved": {stops{listStop(0, 0), listStop(2, 20), listStop(3, 10)}, []int{0, 1, 2, 3, 4, 5}},
		"whole where it has not":                     {stops{listStop(0, 0), listStop(1, 30)}, []int{0, 1, 2, 1, 2, 3}},
		"once where two look alike":                  {stops{listStop(0, 0), listStop(0, 30), listStop(7, 30)}, []int{0, 1, 2, 7, 8, 9}},
	} {
		t.Run(name, func(t *testing.T) {
			var screen browser.Screen
			if err := c.stops.join(&screen, 1); err != nil {
				t.Fatal(err)
			}
			joined, err := picture.Decode(screen.PNG)
			if err != nil || screen.Size != [2]int{20, 60} {
				t.Fatal(screen.Size, err)
			}
			whole := dom.Box{0, 0, 20, 60}
			want := []dom.Element{{Parent: -1, Tag: "body", Box: whole}, {Tag: "h1"}, {Tag: "ul", Box: whole}}
			for i, row := range c.rows {
				if got := int(joined.NRGBAAt(0, 10*i+5).R); got != row {
					t.Errorf("place %d shows row %d, want %d", i, got, row)
				}
				want = append(want, dom.Element{Parent: 2, Tag: "li", Text: fmt.Sprint(row), Box: dom.Box{0, float64(10 * i), 20, float64(10*i + 10)}})
			}
			got := screen.Elements.Elements
			for i := range got {
				got[i].Style, got[i].Node = 0, 0
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}
