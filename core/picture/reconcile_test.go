package picture

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
)

// chart has every saturated colour's corner, the greys and two gradients, in patches of 8 by 8.
func chart() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 256, 64))
	for i := range 256 * 64 {
		x, y := i%256, i/256
		v, n, levels := uint8(x), x/8, []uint8{0, 40, 255}
		copy(img.Pix[4*i:], [][]uint8{
			{levels[n%3], levels[n/3%3], levels[n/9%3], 255}, {v, v, v, 255}, {255, v, 0, 255}, {v / 8, 255 - v, v, 255},
		}[y/16])
	}
	return img
}

func solid(r, g, b uint8) *image.NRGBA {
	return &image.NRGBA{Pix: bytes.Repeat([]byte{r, g, b, 255}, 32*32), Stride: 4 * 32, Rect: image.Rect(0, 0, 32, 32)}
}

// The matrices from linear sRGB, as CSS Color 4 gives them by way of XYZ.
var (
	toP3    = matrix{{0.822462, 0.177538, 0}, {0.033194, 0.966806, 0}, {0.017083, 0.072397, 0.910520}}
	toAdobe = matrix{{0.715126, 0.284874, 0}, {0, 1, 0}, {0, 0.041162, 0.958838}}
)

func savedAs(img *image.NRGBA, m matrix, encode curve) *image.NRGBA {
	out := image.NewNRGBA(img.Rect)
	for i := 0; i < len(img.Pix); i += 4 {
		light := func(c int) float64 { return decodeSRGB(float64(img.Pix[i+c]) / 255) }
		for c, v := range times(m, vector{light(0), light(1), light(2)}) {
			out.Pix[i+c], out.Pix[i+3] = uint8(math.Round(255*encode(v))), 255
		}
	}
	return out
}

// A ColourCase is two files, and whether they show the same. It is exported for
// the test that judges them, which as an importer of this package lies outside it.
type ColourCase struct {
	Name string
	A, B []byte
	Same bool
}

func ColourCases() []ColourCase {
	p3, adobe := iCCP(rgbProfile(p3Colorants, srgbFormula)), iCCP(rgbProfile(adobeColorants, gamma22))
	mac, press := savedAs(chart(), toP3, encodeSRGB), savedAs(chart(), toAdobe, power(256.0/563))
	red, brown := solid(255, 0, 0), solid(128, 64, 32)
	return []ColourCase{
		{"a red as a Mac saves it", taggedPNG(red), taggedPNG(solid(234, 51, 35), p3), true},
		{"a chart as a Mac saves it", taggedPNG(chart()), taggedPNG(mac, p3), true},
		{"P3 by cICP", taggedPNG(chart(), iCCP(rgbProfile(srgbColorants, srgbTable()))), taggedPNG(mac, chunk("cICP", []byte{12, 13, 0, 1}), adobe), true},
		{"Adobe RGB", taggedPNG(chart()), taggedPNG(press, adobe), true},
		{"Adobe RGB by gAMA and cHRM", taggedPNG(chart()), taggedPNG(press, chunk("gAMA", big(45471)), chunk("cHRM", big(31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000))), true},
		{"two wide spaces", taggedPNG(mac, p3), taggedPNG(press, adobe), true},
		{"a grey in linear light", taggedPNG(solid(188, 188, 188)), taggedPNG(solid(128, 128, 128), chunk("gAMA", big(100_000))), true},
		{"equal values in linear light", taggedPNG(brown, chunk("sRGB", []byte{0})), taggedPNG(brown, chunk("gAMA", big(100_000))), false},
		{"equal values in P3", taggedPNG(brown), taggedPNG(brown, p3), false},
		{"P3's own red", taggedPNG(red), taggedPNG(red, p3), false},
		{"a red a little beyond sRGB", taggedPNG(red), taggedPNG(solid(234, 40, 25), p3), false},
		{"a red beyond Adobe RGB, and that clipped", taggedPNG(solid(255, 0, 0), p3), taggedPNG(solid(239, 0, 0), adobe), false},
		{"a green beyond P3, and that clipped", taggedPNG(solid(0, 255, 0), adobe), taggedPNG(solid(0, 251, 41), p3), false},
		{"a faint grey", taggedPNG(solid(255, 255, 255)), taggedPNG(solid(250, 250, 250), p3), false},
		{"colours under a profile for grey", taggedPNG(solid(255, 255, 255)), taggedPNG(red, iCCP(profileOf("GRAY", "kTRC"+gamma22))), false},
	}
}

func reconciled(t *testing.T, a, b []byte) (framesA, framesB []*image.NRGBA, converted bool, err error) {
	t.Helper()
	framesA, err = Frames(a)
	must(t, err)
	framesB, err = Frames(b)
	must(t, err)
	converted, err = Reconcile(a, b, framesA, framesB)
	return framesA, framesB, converted, err
}

func TestOneSpaceUnderAnyNameIsLeftAlone(t *testing.T) {
	usual := chunk("cHRM", big(31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000))
	for _, tags := range [][][]byte{
		{
			nil, chunk("sRGB", []byte{0}), chunk("gAMA", big(45455)), append(chunk("gAMA", big(45000)), usual...), usual, chunk("gAMA", big(0)),
			append(chunk("gAMA", big(100_000)), chunk("sRGB", []byte{0})...), chunk("cICP", []byte{1, 13, 0, 1}),
			iCCP(rgbProfile(srgbColorants, srgbFormula)), iCCP(rgbProfile(srgbColorants, srgbTable())), iCCP(profileOf("GRAY", "kTRC"+srgbFormula)),
		},
		{chunk("cICP", []byte{12, 13, 0, 1}), iCCP(rgbProfile(p3Colorants, srgbFormula)), iCCP(rgbProfile(p3Colorants, srgbTable()))},
		{iCCP([]byte("unreadable")), chunk("iCCP", append([]byte("other\x00\x00"), deflated([]byte("unreadable"))...))},
	} {
		for i, tag := range tags {
			a, b, converted, err := reconciled(t, taggedPNG(chart(), tags[0]), taggedPNG(chart(), tag))
			if err != nil || converted || !bytes.Equal(a[0].Pix, chart().Pix) || !bytes.Equal(b[0].Pix, chart().Pix) {
				t.Errorf("tag %d, %.12q: converted %t, %v", i, tag, converted, err)
			}
		}
	}
}

// inEveryFormat gives a red picture with a profile.
func inEveryFormat(profile []byte) map[string][]byte {
	red := stroke{ink: 'r', to: 2}
	var photo, bitmap bytes.Buffer
	_, _ = jpeg.Encode(&photo, red.image(), nil), bmp.Encode(&bitmap, red.image()) // buffers take all
	segment := func(number byte, part []byte) []byte {
		return slices.Concat([]byte("\xff\xff\xe2"), big(len(part) + 16)[2:], []byte("ICC_PROFILE\x00"), []byte{number, 2}, part)
	}
	rows := bitmap.Bytes()[54:]
	v5 := slices.Concat(little(4, 124), bitmap.Bytes()[18:54], make([]byte, 16), []byte("DEBM"), make([]byte, 52), little(4, 124+len(rows), len(profile), 0))
	const webpProfile = 1 << 5
	return map[string][]byte{
		"APNG":          slices.Insert(asAPNG(2, false, red, red), 33, iCCP(profile)...),
		"JPEG":          slices.Concat(photo.Bytes()[:2], segment(2, profile[100:]), segment(1, profile[:100]), photo.Bytes()[2:]),
		"WebP":          webpFile(webpProfile, 2, 1, riffChunk("ICCP", profile), red.lossless()),
		"animated WebP": webpFile(webpProfile|webpAnimated, 2, 1, riffChunk("ICCP", profile), asWebP(2, red, red)[30:]),
		"TIFF":          asTIFF(sheet{red.image(), nil, profile}, sheet{red.image(), nil, profile}),
		"BMP":           slices.Concat([]byte("BM"), little(4, 0, 0, 138), v5, rows, profile),
	}
}

func TestAProfileIsFoundInEveryFormatAndReachesEveryFrame(t *testing.T) {
	strokes := []stroke{{ink: 'r', to: 2}, {ink: '.', to: 1, replace: true}}
	for name, file := range inEveryFormat(rgbProfile(p3Colorants, srgbFormula)) {
		plain, wide, converted, err := reconciled(t, asAPNG(2, false, strokes...), file)
		want := []byte{0, 0, 0, 0, 234, 51, 35, 255}
		if err != nil || !converted || !bytes.Equal(plain[1].Pix, want) || !bytes.Equal(wide[0].Pix, decoded(t, file).Pix) {
			t.Errorf("%s: got %v and %v, %v", name, plain[1].Pix, wide[0].Pix, err)
		}
	}
}

func TestEachPageOfATIFFHasItsOwnProfile(t *testing.T) {
	plain := sheet{NRGBA: solid(255, 0, 0)}
	a, b, _, err := reconciled(t, asTIFF(plain, plain), asTIFF(plain, sheet{solid(234, 51, 35), nil, rgbProfile(p3Colorants, srgbFormula)}))
	if err != nil || !bytes.Equal(a[0].Pix, plain.Pix) || !bytes.Equal(b[0].Pix, plain.Pix) || !bytes.Equal(a[1].Pix, b[1].Pix) {
		t.Errorf("got %v and %v, %v", a[1].Pix[:4], b[1].Pix[:4], err)
	}
}

func TestAProfileThatCannotBeReadIsNamed(t *testing.T) {
	p3 := rgbProfile(p3Colorants, srgbFormula)
	for _, c := range []struct {
		tag  []byte
		want string
	}{
		{chunk("iCCP", []byte("name\x00\x00no zlib")), "cut off or damaged"},
		{iCCP(p3[:200]), "cut off or damaged"},
		{iCCP(slices.Concat(p3[:128], big(1<<30), p3[132:])), "cut off or damaged"},
		{iCCP(rgbProfile(p3Colorants, "curv"+string(big(0, 1<<30)))), "cut off or damaged"},
		{iCCP(profileOf("RGB ")), "no tag"},
		{iCCP(profileOf("CMYK")), "CMYK"},
		{iCCP(rgbProfile([9]float64{}, gamma22)), "from black to white"},
		{chunk("cICP", []byte{9, 16, 0, 1}), "HDR"},
		{chunk("cICP", []byte{99, 13, 0, 1}), "unknown primaries"},
		{chunk("cHRM", make([]byte, 32)), "primaries"},
	} {
		file, img := taggedPNG(solid(9, 99, 200), c.tag), solid(9, 99, 200)
		var err error
		used := allocated(func() { _, err = Reconcile(nil, file, nil, []*image.NRGBA{img}) })
		if err == nil || !strings.Contains(err.Error(), "staging's cannot be read") || !strings.Contains(err.Error(), c.want) || img.Pix[0] != 9 || used > 4<<20 {
			t.Errorf("want %q, got %v after %d bytes", c.want, err, used)
		}
	}
}

func FuzzProfile(f *testing.F) {
	f.Add(rgbProfile(p3Colorants, srgbFormula))
	f.Add(rgbProfile(adobeColorants, "curv"+string(big(0, 4, 0x00002000, 0x8000ffff))))
	f.Add(profileOf("GRAY", "kTRC"+gamma22))
	identity := strings.Repeat("curv"+string(big(0, 0)), 3)
	f.Add(profileOf("RGB ", "A2B0mAB "+string(big(0, 0x03030000, 32, 0, 0, 68, 32))+identity+string(big(0x02020200, 0, 0, 0, 1<<24))+
		"\x00\x00\x00\x12\x08\x5b\x31\x5c\x0c\x43\x64\x67\x38\x1c\x02\x4a\x24\x5d\x69\x78\x0e\x7b\x80\x69"))
	f.Fuzz(func(t *testing.T, profile []byte) {
		img := chart().SubImage(image.Rect(0, 0, 256, 1)).(*image.NRGBA)
		converted, err := Reconcile(nil, asTIFF(sheet{solid(0, 0, 0), nil, profile}), nil, []*image.NRGBA{img})
		if !converted && !bytes.Equal(img.Pix, chart().Pix) || converted && err != nil {
			t.Errorf("converted is %t, with error %v", converted, err)
		}
	})
}

func BenchmarkReconcile(b *testing.B) {
	for name, tag := range map[string][]byte{"untagged": nil, "sRGB": iCCP(rgbProfile(srgbColorants, srgbTable())), "P3": iCCP(rgbProfile(p3Colorants, srgbFormula))} {
		b.Run(name, func(b *testing.B) {
			plain, tagged := taggedPNG(chart()), taggedPNG(chart(), tag)
			page := []*image.NRGBA{{Pix: bytes.Repeat(chart().Pix, 100), Stride: 4 * 256, Rect: image.Rect(0, 0, 256, 6400)}}
			for b.Loop() {
				if _, err := Reconcile(plain, tagged, nil, page); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
