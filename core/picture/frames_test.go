package picture

import (
	"bytes"
	"image"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
)

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func wantFrames(t *testing.T, name string, file []byte, want string) {
	t.Helper()
	shown, err := Frames(file)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	var got []string
	for _, frame := range shown {
		got = append(got, spelled(frame))
	}
	if first := spelled(decoded(t, file)); strings.Join(got, " ") != want || first != got[0] {
		t.Errorf("%s: got %v and first %s, want %s", name, got, first, want)
	}
}

func TestFramesAreWhatAViewerShows(t *testing.T) {
	red := stroke{ink: 'r', to: 6}
	for _, c := range []struct {
		formats, want string
		strokes       []stroke
	}{
		{"APNG GIF WebP", "rrrrrr", []stroke{red}},
		{"APNG GIF WebP", "rrrrrr rrggrr rrggbb", []stroke{red, {'g', 2, 4, false, keepArea}, {'b', 4, 6, false, keepArea}}},
		{"APNG GIF WebP", "rrrrrr rrggrr rr..bb", []stroke{red, {'g', 2, 4, false, clearArea}, {'b', 4, 6, false, keepArea}}},
		{"APNG GIF", "rrrrrr rrggrr rrrrbb", []stroke{red, {'g', 2, 4, false, restoreArea}, {'b', 4, 6, false, keepArea}}},
		{"APNG GIF", "rrrrrr ..gg..", []stroke{{'r', 0, 6, false, restoreArea}, {'g', 2, 4, false, keepArea}}},
		{"APNG GIF WebP", "rrrrrr rrrrrr", []stroke{red, {'.', 2, 4, false, keepArea}}},
		{"APNG WebP", "rrrrrr rr..rr mmhhrr", []stroke{red, {'.', 2, 4, true, keepArea}, {'h', 0, 4, false, keepArea}}},
		{"GIF WebP", "..gg..", []stroke{{'g', 2, 4, false, keepArea}}},
	} {
		files := map[string][]byte{"APNG": asAPNG(6, false, c.strokes...), "GIF": asGIF(6, 1, c.strokes...), "WebP": asWebP(6, c.strokes...)}
		for format := range strings.FieldsSeq(c.formats) {
			wantFrames(t, format, files[format], c.want)
		}
	}
	wantFrames(t, "a fallback", asAPNG(6, true, red, stroke{ink: 'g', to: 2}), "rrrrrr gg....")
}

func TestALossyFrameEqualsTheStillPicture(t *testing.T) {
	still, err := os.ReadFile("testdata/lossy.webp")
	must(t, err)
	want := decoded(t, still)
	w, h := want.Rect.Dx(), want.Rect.Dy()
	frame := func(chunks ...[]byte) []byte {
		return riffChunk("ANMF", little(3, 0, 0, w-1, h-1, 100), []byte{2}, slices.Concat(chunks...))
	}
	alpha := riffChunk("ALPH", []byte{0}, bytes.Repeat([]byte{128}, w*h))
	shown, err := Frames(webpFile(webpAnimated, w, h, frame(still[12:]), frame(alpha, still[12:])))
	must(t, err)
	if !bytes.Equal(shown[0].Pix, want.Pix) || shown[1].Pix[3] != 128 {
		t.Errorf("the frames begin with %v and %v", shown[0].Pix[:4], shown[1].Pix[:4])
	}
}

func TestEveryPageOfATIFFIsRead(t *testing.T) {
	twoTone := stroke{ink: 'r', to: 3}.image()
	twoTone.SetNRGBA(0, 0, inks['b'])
	wantFrames(t, "TIFF", asTIFF(
		sheet{NRGBA: twoTone},
		sheet{NRGBA: twoTone, fields: map[int]int{tiffSubfileType: 1}},
		sheet{NRGBA: stroke{ink: 'h', to: 2}.image()},
		sheet{NRGBA: twoTone, fields: map[int]int{tiffOrientation: 3}},
	), "brr hh rrb")
}

func TestAStillPictureIsOneFrameInEveryFormat(t *testing.T) {
	img := stroke{ink: 'g', to: 3}.image()
	var asBMP, packedTIFF bytes.Buffer
	must(t, bmp.Encode(&asBMP, img))
	must(t, tiff.Encode(&packedTIFF, img, &tiff.Options{Compression: tiff.Deflate}))
	for name, file := range map[string][]byte{"a.BMP": asBMP.Bytes(), "a.Tif": packedTIFF.Bytes(), "a.apng": taggedPNG(img), "a.gif": asGIF(3, 1, stroke{ink: 'g', to: 3})} {
		if wantFrames(t, name, file, "ggg"); !Supported(name) {
			t.Errorf("%s is not supported", name)
		}
	}
	for _, name := range []string{"a.JFIF", "a.jpe"} {
		if !Supported(name) || foldExtension(name) != "a.jpg" {
			t.Errorf("%s is not taken for a JPEG", name)
		}
	}
}

func TestFramesThatCannotAllBeReadAreRefusedCheaply(t *testing.T) {
	dot := stroke{ink: 'r', to: 1}
	page := sheet{NRGBA: dot.image()}
	pages := asTIFF(page, page)
	apng, animation, webp := asAPNG(1, false, dot, dot), asGIF(1, 1, dot, dot), asWebP(1, dot, dot)
	for _, c := range []struct {
		file []byte
		want string
	}{
		{asGIF(10_000, 10_000, dot, dot, dot), "the 3 frames of the GIF are together over the limit of 250 megapixels"},
		{asWebP(1<<24, slices.Repeat([]stroke{dot}, 15)...), "the 15 frames of the WebP are together over"},
		{asGIF(1, 1, slices.Repeat([]stroke{dot}, maxFrames+1)...), "over the limit of 10000 frames"},
		{animation[:len(animation)-3], "GIF is cut off"},
		{apng[:len(apng)-20], "PNG is cut off"},
		{webp[:len(webp)-20], "WebP is cut off"},
		{bytes.Replace(apng, chunk("acTL", big(2, 0)), chunk("acTL", big(3, 0)), 1), "it has 2 of its 3 frames"},
		{asAPNG(1, false, dot, stroke{ink: 'r', from: 1, to: 2}), "frame 2: it lies outside"},
		{asWebP(1), "it has no frames"},
		{pages[:len(pages)-9], "page 2 is incomplete"},
		{slices.Concat(pages[:len(pages)-4], pages[4:8]), "form a loop"},
		{asTIFF(page, sheet{page.NRGBA, map[int]int{259: 7}, nil}), "this kind of TIFF cannot be read (frame 2"},
		{asTIFF(page, sheet{page.NRGBA, map[int]int{tiffPlanes: 2}, nil}), "this kind of TIFF cannot be read (page 2"},
		{asTIFF(page, sheet{page.NRGBA, map[int]int{256: 60000, 257: 60000}, nil}), "over the limit of 250 megapixels"},
		{[]byte("II+\x00\x08\x00\x00\x00"), "BigTIFF"},
		{[]byte("BMW is a make of car."), "not a PNG"},
	} {
		var err error
		if used := allocated(func() { _, err = Frames(c.file) }); err == nil || !strings.Contains(err.Error(), c.want) || used > 8<<20 {
			t.Errorf("want %q, got %v after %d bytes", c.want, err, used)
		}
	}
}

func FuzzAnyFile(f *testing.F) {
	strokes := []stroke{{ink: 'r', to: 6}, {'g', 2, 4, false, clearArea}}
	img, profile := strokes[0].image(), rgbProfile(p3Colorants, srgbFormula)
	f.Add(asAPNG(6, true, strokes...))
	f.Add(asGIF(6, 1, strokes...))
	f.Add(asWebP(6, strokes...))
	f.Add(taggedPNG(img, chunk("gAMA", big(100_000)), chunk("cHRM", big(31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000))))
	f.Add(taggedPNG(img, chunk("cICP", []byte{12, 13, 0, 1})))
	for _, file := range inEveryFormat(profile) {
		f.Add(file)
	}
	plain := taggedPNG(img)
	f.Fuzz(func(t *testing.T, file []byte) {
		_, _ = Reconcile(file, plain, []*image.NRGBA{strokes[0].image()}, nil) // it may be given anything
		if format, err := formatOf(file, inMemory); err == nil {
			if canvas, _ := format.measure(file); area(canvas.Dx(), canvas.Dy()) > 1<<16 {
				t.Skip("large pictures only slow the search")
			}
		}
		shown, err := Frames(file)
		if err != nil {
			return
		}
		// An APNG's frames are read more leniently than the whole file is.
		if first, err := Decode(file); err == nil && (first.Rect != shown[0].Rect || !bytes.Equal(first.Pix, shown[0].Pix)) {
			t.Errorf("Decode gives %v, which is not the first frame", first.Rect)
		}
	})
}
