package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"
)

// formatNames is for messages.
const formatNames = "PNG, JPEG, WebP, GIF, BMP or TIFF"

type format struct {
	name   string
	config func(io.Reader) (image.Config, error)
	// decode gives the first frame. It is nil where that must be found by split.
	decode func(data []byte) (*image.NRGBA, error)
	// split finds the frames without decoding them, and may stop once it has more
	// than maxFrames. It is nil for a file that cannot have several.
	split func(data []byte) ([]patch, error)
	// tags gives one for all frames, or one for each.
	tags func(data []byte) []colourTag
	// densest is the most pixels that a byte of the format can hold.
	densest int64
}

// A reserver finds room for a picture's pixels. It need not be clean. If it lies in a file, the
// caller writes the pixels to that and closes it, which spares a page fault for every 4 kB.
type reserver func(size int) (pix []byte, file *os.File)

func startsWith(data []byte, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if bytes.HasPrefix(data, []byte(prefix)) {
			return true
		}
	}
	return false
}

// formatOf goes by content, because tools save JPEG data under a .png name.
func formatOf(data []byte, reserve reserver) (format, error) {
	switch {
	case len(data) == 0:
		return format{}, errors.New("the file is empty; save the screenshot again")
	case startsWith(data, "\x89PNG"):
		// Deflate packs 258 bytes into two bits, and a pixel may take one bit.
		f := format{"PNG", png.DecodeConfig, reserve.decodePNG, nil, pngTags, 8 * 1032}
		if _, animated := pngPreamble(data)["acTL"]; animated {
			f.split = splitAPNG
		}
		return f, nil
	case startsWith(data, "\xff\xd8"):
		// A block of 8 by 8 pixels takes at least a bit, and a subsampled one stands for two.
		return format{"JPEG", jpeg.DecodeConfig, decodeJPEG, nil, jpegTags, 1024}, nil
	case len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP":
		if animatedWebP(data) {
			return format{"WebP", webp.DecodeConfig, nil, splitWebP, webpTags, maxPixels}, nil
		}
		return format{"WebP", webp.DecodeConfig, decodeWebP, nil, webpTags, maxPixels}, nil
	case startsWith(data, "GIF87a", "GIF89a"):
		return format{"GIF", gif.DecodeConfig, nil, splitGIF, untagged, maxPixels}, nil
	case startsWith(data, "BM") && len(data) >= 18 && string(data[15:18]) == "\x00\x00\x00": // the header's small size
		return format{"BMP", bmp.DecodeConfig, decodeBMP, nil, bmpTags, 8}, nil
	case startsWith(data, "II*\x00", "MM\x00*"):
		return format{"TIFF", tiff.DecodeConfig, nil, splitTIFF, tiffTags, maxPixels}, nil
	case startsWith(data, "II+\x00", "MM\x00+"):
		return format{}, errors.New("this is a BigTIFF, whose pages cannot be read; save it as PNG or as an ordinary TIFF")
	case startsWith(data, "version https://git-lfs"):
		return format{}, errors.New(`this is a Git LFS pointer, not the picture; run "git lfs pull"`)
	}
	return format{}, errors.New("this is not a " + formatNames + " picture; save it in one of those formats")
}

// measure reads the size from the header, and refuses one that is not worth decoding.
func (f format) measure(data []byte) (image.Rectangle, error) {
	size, err := f.config(bytes.NewReader(data))
	switch pixels := area(size.Width, size.Height); {
	case err != nil:
		err = f.broken(err)
	case pixels == 0:
		err = f.broken(errors.New("it has no pixels"))
	case pixels > maxPixels:
		err = fmt.Errorf("the picture is %dx%d, over the limit of %d megapixels; split it or scale it down", size.Width, size.Height, maxPixels/1_000_000)
	case pixels > f.densest*int64(len(data)):
		// Decoders reserve the memory that the header asks for before they find the data missing.
		err = f.broken(fmt.Errorf("%d bytes cannot hold %dx%d pixels", len(data), size.Width, size.Height))
	case pixels >= largeToTrust && f.name == "PNG":
		if err = checkPNG(data); err != nil {
			err = f.broken(err)
		}
	}
	return image.Rect(0, 0, size.Width, size.Height), err
}

// area is exact up to maxPixels, and cannot overflow beyond.
func area(width, height int) int64 {
	return min(min(int64(width), maxPixels+1)*min(int64(height), maxPixels+1), maxPixels+1)
}

func (f format) broken(err error) error {
	if _, unusual := errors.AsType[tiff.UnsupportedError](err); unusual || errors.Is(err, bmp.ErrUnsupported) {
		return fmt.Errorf("this kind of %s cannot be read (%w); save it as PNG", f.name, err)
	}
	return fmt.Errorf("the %s is cut off or damaged (%w); save or download it again", f.name, err)
}
