package compare_test

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"pagepair/core/compare"
	"pagepair/core/result"
)

var face = sync.OnceValue(func() font.Face {
	parsed, _ := opentype.Parse(goregular.TTF)
	f, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 16, DPI: 72})
	return f
})

func grey(level uint8) color.NRGBA { return color.NRGBA{level, level, level, 0xff} }

func sheet(width, height int, c color.Color) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	return fill(m, m.Rect, c)
}

func fill(m *image.NRGBA, r image.Rectangle, c color.Color) *image.NRGBA {
	draw.Draw(m, r, image.NewUniform(c), image.Point{}, draw.Src)
	return m
}

// letter writes smoothed text; x is in 64ths of a pixel and y is the baseline.
func letter(m *image.NRGBA, x fixed.Int26_6, y int, c color.Color, text string) *image.NRGBA {
	(&font.Drawer{Dst: m, Src: image.NewUniform(c), Face: face(), Dot: fixed.Point26_6{X: x, Y: fixed.I(y)}}).DrawString(text)
	return m
}

func line(width int, text string) *image.NRGBA {
	return letter(sheet(width, 26, color.White), fixed.I(12), 18, grey(0x22), text)
}

func sentence(r *rand.Rand) string {
	words := strings.Fields("ticket seat row balcony evening concert price from hall doors open at late early north quay 12 36 480 sold")
	picked := make([]string, 3+r.IntN(4))
	for i := range picked {
		picked[i] = words[r.IntN(len(words))]
	}
	return strings.Join(picked, " ")
}

// someBlocks are what pages are made of, with the runs of equal rows that mislead an alignment.
func someBlocks(r *rand.Rand, width, n int) []*image.NRGBA {
	var blocks []*image.NRGBA
	for range n {
		switch r.IntN(6) {
		case 0:
			blocks = append(blocks, sheet(width, 1+r.IntN(90), color.White))
		case 1:
			blocks = append(blocks, slices.Repeat([]*image.NRGBA{line(width, "the same row again")}, 2+r.IntN(6))...)
		case 2:
			card := sheet(width, 30+r.IntN(60), color.White)
			blocks = append(blocks, fill(card, card.Rect.Inset(6), color.NRGBA{uint8(r.IntN(230)), uint8(r.IntN(230)), 0xf0, 0xff}))
		default:
			blocks = append(blocks, line(width, sentence(r)))
		}
	}
	return blocks
}

func stacked(blocks ...*image.NRGBA) *image.NRGBA {
	page := &image.NRGBA{Stride: blocks[0].Stride, Rect: image.Rect(0, 0, blocks[0].Rect.Dx(), 0)}
	for _, b := range blocks {
		page.Pix, page.Rect.Max.Y = append(page.Pix, b.Pix...), page.Rect.Max.Y+b.Rect.Dy()
	}
	return page
}

func beside(left, right *image.NRGBA) *image.NRGBA {
	page := sheet(left.Rect.Dx()+right.Rect.Dx(), max(left.Rect.Dy(), right.Rect.Dy()), color.White)
	draw.Draw(page, left.Rect, left, image.Point{}, draw.Src)
	draw.Draw(page, right.Rect.Add(image.Pt(left.Rect.Dx(), 0)), right, image.Point{}, draw.Src)
	return page
}

func prose(seed uint64, width, lines int) []*image.NRGBA {
	r := rand.New(rand.NewPCG(seed, 0))
	blocks := make([]*image.NRGBA, lines)
	for i := range blocks {
		blocks[i] = line(width, sentence(r))
	}
	return blocks
}

func banner(width, height int) *image.NRGBA {
	return letter(sheet(width, height, color.NRGBA{0xff, 0xe0, 0x80, 0xff}), fixed.I(20), 20, color.Black, "Winter sale")
}

func compared(t testing.TB, a, b *image.NRGBA, s compare.Settings) *compare.Comparison {
	t.Helper()
	c, err := compare.Pair(t.Context(), compare.Side{Image: a}, compare.Side{Image: b}, s)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func summaries(c *compare.Comparison) []string {
	var all []string
	for _, change := range c.Changes {
		all = append(all, change.Summary)
	}
	return all
}

func touches(c *compare.Comparison, onStaging image.Rectangle) bool {
	return slices.ContainsFunc(c.Changes, func(change result.Change) bool { return change.Staging.Rect().Inset(-1).Overlaps(onStaging) })
}
