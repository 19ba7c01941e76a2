package picture

import (
	"errors"
	"fmt"
	"image"
	"slices"
)

// Each frame is cut out of its file as a still picture, for the decoders that read
// stills. So all frames are counted before one is decoded. kovidgoyal/imaging v1.9.0
// cannot do that; it also clears the whole canvas where an APNG or GIF clears one
// frame's area, and refuses an animated WebP that has a profile.

// maxFrames bounds the work on a file of tiny frames. Together they may have maxPixels.
const maxFrames = 10_000

// A patch is a frame as it is stored.
type patch struct {
	area   image.Rectangle
	decode func() (*image.NRGBA, error)
	// alone is set for a page, which neither lies on the canvas nor changes it.
	alone bool
	// blend lays it over the canvas; otherwise it replaces its area.
	blend bool
	after disposal
}

// A disposal is what becomes of a patch's area before the next one is drawn.
type disposal int

// These are APNG's numbers.
const (
	keepArea disposal = iota
	clearArea
	restoreArea
)

// Frames returns every frame of an animation as a viewer shows it, or every page
// of a TIFF, which may differ in size. A still picture has one frame. The picture
// that an APNG holds for viewers that cannot animate is a frame too. The first is
// what Decode gives, and no two share their pixels.
func Frames(data []byte) ([]*image.NRGBA, error) { return frames(data, inMemory, true) }

// frames gives all frames or only the first.
func frames(data []byte, reserve reserver, all bool) ([]*image.NRGBA, error) {
	f, err := formatOf(data, reserve)
	if err != nil {
		return nil, err
	}
	canvas, err := f.measure(data)
	if err != nil {
		return nil, err
	}
	if f.split == nil || f.decode != nil && !all {
		img, err := f.decode(data)
		if err != nil {
			return nil, f.broken(err)
		}
		return []*image.NRGBA{img}, nil
	}
	patches, err := f.split(data)
	if err == nil && len(patches) == 0 {
		err = errors.New("it has no frames")
	}
	if err != nil {
		return nil, f.broken(err)
	}
	if !all {
		patches = patches[:1]
	}
	if err := f.checkTotal(canvas, patches); err != nil {
		return nil, err
	}
	shown, err := play(canvas, patches)
	if err != nil {
		return nil, f.broken(err)
	}
	return shown, nil
}

func (f format) checkTotal(canvas image.Rectangle, patches []patch) error {
	if len(patches) > maxFrames {
		return fmt.Errorf("the %s is over the limit of %d frames; shorten it", f.name, maxFrames)
	}
	var total int64
	for _, p := range patches {
		size := canvas.Size()
		if p.alone {
			size = p.area.Size()
		}
		total += area(size.X, size.Y)
	}
	if total > maxPixels {
		return fmt.Errorf("the %d frames of the %s are together over the limit of %d megapixels; shorten it or scale it down", len(patches), f.name, maxPixels/1_000_000)
	}
	return nil
}

// play begins with a transparent canvas. Like browsers, it ignores a file's background colour.
func play(bounds image.Rectangle, patches []patch) ([]*image.NRGBA, error) {
	shown := make([]*image.NRGBA, len(patches))
	var canvas *image.NRGBA
	for i, p := range patches {
		img, err := p.pixels(bounds)
		if err != nil {
			return nil, fmt.Errorf("frame %d: %w", i+1, err)
		}
		if p.alone || len(patches) == 1 && p.area == bounds {
			shown[i] = img
			continue
		}
		if canvas == nil {
			canvas = image.NewNRGBA(bounds)
		}
		shown[i] = &image.NRGBA{Pix: slices.Clone(canvas.Pix), Stride: canvas.Stride, Rect: bounds}
		for y := range p.area.Dy() {
			at, size := canvas.PixOffset(p.area.Min.X, p.area.Min.Y+y), 4*p.area.Dx()
			row, source := shown[i].Pix[at:][:size], img.Pix[y*img.Stride:][:size]
			if p.blend {
				layOver(row, source)
			} else {
				copy(row, source)
			}
			switch p.after {
			case keepArea:
				copy(canvas.Pix[at:], row)
			case clearArea:
				clear(canvas.Pix[at:][:size])
			}
		}
	}
	return shown, nil
}

func (p patch) pixels(canvas image.Rectangle) (*image.NRGBA, error) {
	if p.area.Empty() || !p.alone && !p.area.In(canvas) {
		return nil, errors.New("it lies outside the picture")
	}
	img, err := p.decode()
	if err == nil && !p.alone && img.Rect.Size() != p.area.Size() {
		return nil, errors.New("it has two sizes")
	}
	return img, err
}

// layOver is the "over" operator for colours that are not premultiplied, from the
// PNG specification's "Alpha channel processing". image/draw would round faint ones off.
func layOver(below, above []byte) {
	for i := 0; i < len(above); i += 4 {
		switch alpha := int(above[i+3]); alpha {
		case 0:
		case 255:
			copy(below[i:i+4], above[i:])
		default:
			top, bottom := alpha*255, (255-alpha)*int(below[i+3])
			both := top + bottom
			for c := i; c < i+3; c++ {
				below[c] = uint8((int(above[c])*top + int(below[c])*bottom + both/2) / both)
			}
			below[i+3] = uint8((both + 127) / 255)
		}
	}
}
