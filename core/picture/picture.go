// Package picture reads screenshots into one pixel format, refuses those that
// are broken or too large, and pairs the files of two folders.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/disintegration/imaging"
	"golang.org/x/image/webp"

	"pagepair/core/atomicfile"
)

const (
	maxPixels = 250_000_000
	// maxBytes is about what maxPixels take with no compression at all.
	maxBytes = 1 << 30
)

// Supported reports whether a file's name says that it is a picture we can read.
func Supported(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp"}, strings.ToLower(filepath.Ext(name)))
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
		return nil, fmt.Errorf("%s is not a file; give a PNG, JPEG or WebP picture", path)
	case info.Size() > maxBytes:
		return nil, fmt.Errorf("%s is larger than 1 GB; give a smaller picture", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	return data, nil
}

func unreadable(path string, err error) error {
	return fmt.Errorf("cannot read %s: %w; check the path and its permissions", path, atomicfile.Cause(err))
}

type format struct {
	name   string
	config func(io.Reader) (image.Config, error)
	decode func(data []byte) (*image.NRGBA, error)
	// densest is the most pixels that a byte of the format can hold.
	densest int64
}

// A reserver finds room for a picture's pixels.
type reserver func(size int) []byte

// formatOf goes by content, because tools save JPEG data under a .png name.
func formatOf(data []byte, reserve reserver) (format, error) {
	switch {
	case len(data) == 0:
		return format{}, errors.New("the file is empty; save the screenshot again")
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		// Deflate packs 258 bytes into two bits, and a pixel may take one bit.
		return format{"PNG", png.DecodeConfig, reserve.decodePNG, 8 * 1032}, nil
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		// A block of 8 by 8 pixels takes at least a bit, and a subsampled one stands for two.
		return format{"JPEG", jpeg.DecodeConfig, decodeJPEG, 1024}, nil
	case len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP":
		return format{"WebP", webp.DecodeConfig, decodeWebP, maxPixels}, nil
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return format{}, errors.New(`this is a Git LFS pointer, not the picture; run "git lfs pull"`)
	}
	return format{}, errors.New("this is not a PNG, JPEG or WebP picture; save it in one of those formats")
}

// Decode returns the picture upright, with its origin at 0,0. All flavours of
// one picture give the same pixels.
func Decode(data []byte) (*image.NRGBA, error) { return decode(data, inMemory) }

func decode(data []byte, reserve reserver) (*image.NRGBA, error) {
	f, err := formatOf(data, reserve)
	if err != nil {
		return nil, err
	}
	size, err := f.config(bytes.NewReader(data))
	if err != nil {
		return nil, f.broken(err)
	}
	if int64(size.Width)*int64(size.Height) > maxPixels {
		return nil, fmt.Errorf("the picture is %dx%d, over the limit of %d megapixels; split it or scale it down", size.Width, size.Height, maxPixels/1_000_000)
	}
	// Decoders reserve the memory that the header asks for before they find the data missing.
	if int64(size.Width)*int64(size.Height) > f.densest*int64(len(data)) {
		return nil, f.broken(fmt.Errorf("%d bytes cannot hold %dx%d pixels", len(data), size.Width, size.Height))
	}
	img, err := f.decode(data)
	if err != nil {
		return nil, f.broken(err)
	}
	if img.Rect.Empty() {
		return nil, f.broken(errors.New("it has no pixels"))
	}
	return img, nil
}

func (f format) broken(err error) error {
	return fmt.Errorf("the %s is cut off or damaged (%w); save or download it again", f.name, err)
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
