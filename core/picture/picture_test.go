package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func decoded(t *testing.T, file []byte) *image.NRGBA {
	t.Helper()
	img, err := Decode(file)
	must(t, err)
	return img
}

func asPNG(t *testing.T, flavour draw.Image, src image.Image) []byte {
	t.Helper()
	draw.Draw(flavour, src.Bounds(), src, image.Point{}, draw.Src)
	var file bytes.Buffer
	must(t, png.Encode(&file, flavour))
	return file.Bytes()
}

// interlaced writes Adam7, which image/png only reads.
func interlaced(src *image.NRGBA) []byte {
	var lines []byte
	for _, pass := range [][4]int{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}} {
		for y := pass[1]; y < src.Rect.Dy(); y += pass[3] {
			lines = append(lines, filterNone)
			for x := pass[0]; x < src.Rect.Dx(); x += pass[2] {
				lines = append(lines, src.Pix[src.PixOffset(x, y):][:4]...)
			}
		}
	}
	return header{src.Rect.Dx(), src.Rect.Dy(), 8, 6, 1}.file(chunk("IDAT", deflated(lines)))
}

func TestPNGFlavoursGiveEqualPixels(t *testing.T) {
	r := image.Rect(0, 0, 19, 13)
	want := image.NewNRGBA(r)
	for i := range 19 * 13 {
		want.Set(i%19, i/19, color.Gray{uint8(i * i % 6 * 0x33)})
	}
	for name, file := range map[string][]byte{
		"RGB":         asPNG(t, image.NewRGBA(r), want),
		"palette":     asPNG(t, image.NewPaletted(r, palette.WebSafe), want),
		"grey":        asPNG(t, image.NewGray(r), want),
		"16-bit grey": asPNG(t, image.NewGray16(r), want),
		"16-bit":      asPNG(t, image.NewNRGBA64(r), want),
		"interlaced":  interlaced(want),
	} {
		if !bytes.Equal(decoded(t, file).Pix, want.Pix) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestTransparencyIsReadAlikeInEveryFlavour(t *testing.T) {
	want := []byte{0, 0, 0, 0, 200, 100, 50, 3}
	for name, file := range map[string][]byte{
		"RGBA":    header{2, 1, 8, 6, 0}.file(chunk("IDAT", deflated([]byte{0, 255, 255, 255, 0, 200, 100, 50, 3}))),
		"16-bit":  header{2, 1, 16, 6, 0}.file(chunk("IDAT", deflated([]byte{0, 1, 1, 2, 2, 3, 3, 0, 0, 200, 200, 100, 100, 50, 50, 3, 3}))),
		"palette": header{2, 1, 8, 3, 0}.file(chunk("PLTE", []byte{9, 9, 9, 200, 100, 50}), chunk("tRNS", []byte{0, 3}), chunk("IDAT", deflated([]byte{0, 0, 1}))),
	} {
		if got := decoded(t, file).Pix; !bytes.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestJPEGIsTurnedUpright(t *testing.T) {
	stored := image.NewGray(image.Rect(0, 0, 32, 16))
	draw.Draw(stored, image.Rect(0, 0, 8, 8), image.White, image.Point{}, draw.Src)
	var file bytes.Buffer
	must(t, jpeg.Encode(&file, stored, nil))
	// Where each Exif orientation shows the stored top left corner.
	for i, corner := range []image.Point{{0, 0}, {31, 0}, {31, 15}, {0, 15}, {0, 0}, {15, 0}, {15, 31}, {0, 31}} {
		exif := "Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(rune(i+1)) + "\x00\x00\x00\x00\x00\x00"
		img := decoded(t, slices.Concat([]byte("\xff\xd8\xff\xe1"), binary.BigEndian.AppendUint16(nil, uint16(len(exif)+2)), []byte(exif), file.Bytes()[2:]))
		if img.NRGBAAt(corner.X, corner.Y).R < 240 || (img.Rect.Dx() == 16) != (i >= 4) {
			t.Errorf("orientation %d: %v with no corner at %v", i+1, img.Rect, corner)
		}
	}
}

func TestWebP(t *testing.T) {
	// Both files are white on the left and #3366cc on the right.
	for name, levels := range map[string]int{"lossless.webp": 0, "lossy.webp": 3} {
		img, err := Load(filepath.Join("testdata", name))
		must(t, err)
		got := slices.Concat(img.Pix[:4], img.Pix[len(img.Pix)-4:])
		for i, want := range []int{255, 255, 255, 255, 0x33, 0x66, 0xcc, 255} {
			if d := int(got[i]) - want; max(d, -d) > levels {
				t.Fatalf("%s: the corners are %v", name, got)
			}
		}
	}
}

func TestBadFilesAreRefusedByNameAndCheaply(t *testing.T) {
	var photo bytes.Buffer
	must(t, jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 64, 64)), nil))
	boasting := slices.Clone(photo.Bytes())
	copy(boasting[bytes.Index(boasting, []byte("\xff\xc0"))+5:], "\x3a\x98\x3a\x98")
	for _, c := range []struct{ content, want string }{
		{"", "empty"},
		{"<html>Not found</html>", "not a PNG, JPEG, WebP, GIF, BMP or TIFF"},
		{"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n", "git lfs pull"},
		{string(header{60000, 60000, 8, 2, 0}.file(chunk("IDAT", deflated(nil)))), "60000x60000, over the limit of 250 megapixels"},
		{string(header{15000, 15000, 8, 2, 0}.file(chunk("IDAT", deflated(nil)))), "PNG is cut off"},
		{string(boasting), "JPEG is cut off"},
		{photo.String()[:photo.Len()-20], "JPEG is cut off"},
		{"RIFF\x20\x00\x00\x00WEBPVP8 ", "WebP is cut off"},
	} {
		path := filepath.Join(t.TempDir(), "shot.png")
		must(t, os.WriteFile(path, []byte(c.content), 0o600))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Load(path)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), path) || used > 4<<20 {
			t.Errorf("want %q, got %v after %d bytes", c.want, err, used)
		}
	}
}

func TestHalveAveragesAndKeepsAnOddEdge(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 3, 2))
	for i, grey := range []uint8{0, 40, 200, 80, 120, 100} {
		img.Set(i%3, i/3, color.Gray{grey})
	}
	if got, want := Halve(img).Pix, []byte{60, 60, 60, 255, 150, 150, 150, 255}; !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMatchPairsFoldersByName(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{
		"a/home.png", "b/home.png", "a/shop/cart.JPEG", "b/shop/cart.jpg", "a/caf\u00e9.png", "b/cafe\u0301.png",
		"a/gone.png", "b/new.webp", "a/v1.png", "b/v2.png", "a/notes.txt", "b/.cache/x.png",
	} {
		must(t, os.MkdirAll(filepath.Dir(name), 0o700))
		must(t, os.WriteFile(name, nil, 0o600))
	}
	got, err := Match("a", "b", [][2]string{{"v1.png", "v2.png"}})
	must(t, err)
	want := []Pair{
		{"caf\u00e9.png", "a/caf\u00e9.png", "b/cafe\u0301.png"}, {"gone.png", "a/gone.png", ""}, {"home.png", "a/home.png", "b/home.png"},
		{"new.webp", "", "b/new.webp"}, {"shop/cart.JPEG", "a/shop/cart.JPEG", "b/shop/cart.jpg"}, {"v1.png", "a/v1.png", "b/v2.png"},
	}
	if diff := cmp.Diff(want, got, cmp.Transformer("slashes", filepath.ToSlash)); diff != "" {
		t.Error(diff)
	}
	must(t, os.Mkdir("empty", 0o700))
	for _, sides := range [][2]string{{"a", "b/home.png"}, {"a", "missing"}, {"empty", "empty"}} {
		if _, err := Match(sides[0], sides[1], nil); err == nil || !strings.Contains(err.Error(), sides[1]) {
			t.Errorf("%v: %v", sides, err)
		}
	}
}
