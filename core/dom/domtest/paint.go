package domtest

import (
	"cmp"
	"crypto/sha256"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"pagepair/core/dom"
)

// Paint draws a snapshot as a browser might: backgrounds in the colour of their value, and
// texts as bars. The attribute data-ink stands for what no snapshot records.
func Paint(s *dom.Snapshot) *image.NRGBA {
	pixels := func(b dom.Box) image.Rectangle {
		return image.Rectangle{image.Pt(int(b[0]), int(b[1])), image.Pt(int(b[2]), int(b[3]))}
	}
	t := dom.NewTree(s)
	img := image.NewNRGBA(pixels(t.Box(0)))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	order := make([]int, len(s.Elements))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(t.Layer(i), t.Layer(j)) })
	for _, i := range slices.DeleteFunc(order, t.Invisible) {
		fill := func(b dom.Box, of string) {
			sum := sha256.Sum256([]byte(of))
			draw.Draw(img, pixels(b.Intersect(t.Clip(i))), image.NewUniform(color.NRGBA{sum[0] / 2, sum[1] / 2, sum[2] / 2, 0xff}), image.Point{}, draw.Src)
		}
		if t.Decorated(i) {
			fill(t.Box(i), t.Style(i, "background-color"))
		}
		if ink, _ := t.Attribute(i, "data-ink"); t.Elements[i].Text+ink != "" {
			fill(t.Box(i).Grown(-5), t.Elements[i].Text+ink+t.Style(i, "color"))
		}
	}
	return img
}
