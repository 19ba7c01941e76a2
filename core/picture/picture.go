// Package picture reads screenshots and their frames into one pixel format and
// colour space, refuses those that are broken or too large, and pairs the files of
// two folders.
package picture

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/disintegration/imaging"

	"pagepair/core/atomicfile"
)

const (
	maxPixels = 250_000_000
	// maxBytes is about what maxPixels take with no compression at all.
	maxBytes = 1 << 30
)

// Supported reports whether a file's name says that it is a picture we can read.
func Supported(name string) bool {
	extensions := []string{".png", ".apng", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff"}
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// Load reads and decodes a picture. Its errors name the file.
func Load(path string) (*image.NRGBA, error) {
	data, err := Read(path)
	if err != nil {
		return nil, err
	}
	img, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return img, nil
}

// LoadTop is Load for a preview. It may stop once it has a square from the top.
func LoadTop(path string) (*image.NRGBA, error) {
	data, err := Read(path)
	if err != nil {
		return nil, err
	}
	if p, ok := parsePlainPNG(data); ok {
		if img, ok := p.decode(min(p.width, p.height), inMemory); ok {
			return img, nil
		}
	}
	return Load(path)
}

// Read returns a picture file's bytes, unless it is too large to be one.
func Read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, unreadable(path, err)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file; give a %s picture", path, formatNames)
	case info.Size() > maxBytes:
		return nil, fmt.Errorf("%s is larger than 1 GB; give a smaller picture", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer f.Close()
	data := Large[byte](int(info.Size()))
	if _, err := io.ReadFull(f, data); err != nil {
		return nil, unreadable(path, err)
	}
	return data, nil
}

func unreadable(path string, err error) error {
	return fmt.Errorf("cannot read %s: %w; check the path and its permissions", path, atomicfile.Cause(err))
}

// Decode returns the picture upright, with its origin at 0,0. All flavours of
// one picture give the same pixels. Of several frames it gives the first.
func Decode(data []byte) (*image.NRGBA, error) { return decode(data, inMemory) }

func decode(data []byte, reserve reserver) (*image.NRGBA, error) {
	first, err := frames(data, reserve, false)
	if err != nil {
		return nil, err
	}
	return first[0], nil
}

// Encode writes a picture as PNG.
func Encode(w io.Writer, img image.Image) error {
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, img)
}

// Halve averages each 2x2 block, for a shot taken at twice the density. An odd
// last row or column is kept, so that nothing goes unseen.
func Halve(img *image.NRGBA) *image.NRGBA {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	if w%2 == 1 {
		img = imaging.Paste(imaging.Paste(image.NewNRGBA(image.Rect(0, 0, w+1, h)), img, image.Pt(1, 0)), img, image.Point{})
		w++
	}
	if h%2 == 1 {
		img = imaging.Paste(imaging.Paste(image.NewNRGBA(image.Rect(0, 0, w, h+1)), img, image.Pt(0, 1)), img, image.Point{})
		h++
	}
	return imaging.Resize(img, w/2, h/2, imaging.Box)
}
