package compare_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math"
	"testing"

	"golang.org/x/image/math/fixed"

	"pagepair/core/compare"
	"pagepair/core/pixeldiff"
	"pagepair/core/probe"
)

func photo() *image.NRGBA {
	m := sheet(320, 200, color.White)
	for y := range 200 {
		for x := range 320 {
			wave := func(period float64) uint8 {
				return uint8(128 + 90*math.Sin(float64(x)/period)*math.Cos(float64(y)/(period+7)))
			}
			m.SetNRGBA(x, y, color.NRGBA{wave(19), wave(31), wave(47), 0xff})
		}
	}
	return m
}

func asJPEG(t *testing.T, m *image.NRGBA) *image.NRGBA {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, m, &jpeg.Options{Quality: 75}); err != nil {
		t.Fatal(err)
	}
	decoded, err := jpeg.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	out := image.NewNRGBA(m.Rect)
	draw.Draw(out, out.Rect, decoded, image.Point{}, draw.Src)
	return out
}

func TestWhatEachToleranceSees(t *testing.T) {
	white := func() *image.NRGBA { return sheet(320, 60, color.White) }
	text := func(x fixed.Int26_6, c color.Color, s string) *image.NRGBA {
		return letter(white(), fixed.I(10)+x, 30, c, s)
	}
	const price = "Balcony seats from $36.00"
	plain := text(0, grey(0x44), price)
	for _, c := range []struct {
		name                   string
		a, b                   *image.NRGBA
		exact, strict, relaxed bool
	}{
		{"nothing", plain, plain, false, false, false},
		{"dithering", sheet(64, 64, grey(200)), sheet(64, 64, grey(201)), true, false, false},
		{"text smoothed another way", plain, text(16, grey(0x44), price), true, false, false},
		{"one digit", plain, text(0, grey(0x44), "Balcony seats from $38.00"), true, true, true},
		{"a full stop", plain, text(0, grey(0x44), price+"."), true, true, true},
		{"a one-pixel border", white(), fill(white(), image.Rect(20, 30, 200, 31), grey(0xdd)), true, true, true},
		{"a faint card", white(), fill(white(), image.Rect(20, 10, 200, 50), grey(0xf5)), true, true, true},
		{"darker text", plain, text(0, grey(0x33), price), true, true, true},
		{"transparent for white", white(), sheet(320, 60, color.Transparent), true, true, true},
		{"a photo compressed again", photo(), asJPEG(t, photo()), true, true, false},
		{"text saved as JPEG", plain, asJPEG(t, plain), true, true, false},
		{"one digit in a JPEG", plain, asJPEG(t, text(0, grey(0x44), "Balcony seats from $37.00")), true, true, true},
	} {
		for tolerance, want := range map[pixeldiff.Tolerance]bool{pixeldiff.Exact: c.exact, pixeldiff.Strict: c.strict, pixeldiff.Relaxed: c.relaxed} {
			if got := compared(t, c.a, c.b, compare.Settings{Tolerance: tolerance}); got.Different != want {
				t.Errorf("%s at %s: different is %t; changes %q", c.name, tolerance, got.Different, summaries(got))
			}
		}
	}
}

func TestEverySelectorHitsWhatTheFullComparisonFound(t *testing.T) {
	fault := image.Rect(200, 20, 230, 40)
	a := letter(sheet(320, 60, color.White), fixed.I(10), 30, color.Black, "Smoothed")
	b := fill(letter(sheet(320, 60, color.White), fixed.I(10)+16, 30, color.Black, "Smoothed"), fault, color.Black)
	for _, algorithm := range probe.All() {
		hit := compared(t, a, b, compare.Settings{Algorithm: algorithm}).FirstFailure
		if hit == nil || !image.Pt(hit.X, hit.Y).In(fault) || hit.FMeasure < 1 {
			t.Errorf("%s: first failure %+v, want one in %v", algorithm, hit, fault)
		}
	}
}

func TestABudgetSaysWhatItCouldMiss(t *testing.T) {
	a, b := sheet(1000, 1000, color.White), fill(sheet(1000, 1000, color.White), image.Rect(5, 5, 7, 7), color.Black)
	if c := compared(t, a, b, compare.Settings{Budget: 10}); c.Different || !c.Sampled || c.MissablePixels < 4 {
		t.Errorf("ten probes: different %t, sampled %t, missable %d", c.Different, c.Sampled, c.MissablePixels)
	}
	if c := compared(t, a, b, compare.Settings{}); !c.Different || c.Sampled {
		t.Errorf("no budget: different %t, sampled %t", c.Different, c.Sampled)
	}
}

func TestAreaThatOneSideLacksDiffers(t *testing.T) {
	c := compared(t, sheet(100, 50, color.White), sheet(110, 70, color.White), compare.Settings{})
	if want := 110*70 - 100*50; !c.Different || c.DifferingPixels != want {
		t.Errorf("different %t in %d pixels, want %d", c.Different, c.DifferingPixels, want)
	}
}
