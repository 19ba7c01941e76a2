package picture

import (
	"bytes"
	"image"
	"image/png"

	"github.com/disintegration/imaging"
	"golang.org/x/image/webp"
)

func (reserve reserver) decodePNG(data []byte) (*image.NRGBA, error) {
	if img, ok := decodePlainPNG(data, reserve); ok {
		return img, nil
	}
	return decodeAnyPNG(data)
}

func decodeAnyPNG(data []byte) (*image.NRGBA, error) {
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	// image/png returns RGBA only for opaque pictures, where it is NRGBA already.
	if solid, ok := img.(*image.RGBA); ok {
		return (*image.NRGBA)(solid), nil
	}
	return normal(img), nil
}

func decodeJPEG(data []byte) (*image.NRGBA, error) {
	img, err := imaging.Decode(bytes.NewReader(data), imaging.AutoOrientation(true))
	if err != nil {
		return nil, err
	}
	return normal(img), nil
}

func decodeWebP(data []byte) (*image.NRGBA, error) {
	img, err := webp.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	switch lossy := img.(type) {
	case *image.YCbCr:
		stretch(lossy)
	case *image.NYCbCrA:
		stretch(&lossy.YCbCr)
	}
	return normal(img), nil
}

// stretch widens the video range of lossy WebP (luma 16 to 235, chroma 16 to
// 240) to the full range that image.YCbCr assumes. Without it white is #ebebeb.
func stretch(img *image.YCbCr) {
	var luma, chroma [256]uint8
	for v := range 256 {
		luma[v] = uint8(min(max(float64(v-16)*255/219+0.5, 0), 255))
		chroma[v] = uint8(min(max(float64(v-128)*255/224+128.5, 0), 255))
	}
	for i, v := range img.Y {
		img.Y[i] = luma[v]
	}
	for i := range img.Cb {
		img.Cb[i], img.Cr[i] = chroma[img.Cb[i]], chroma[img.Cr[i]]
	}
}

func normal(img image.Image) *image.NRGBA {
	out, ok := img.(*image.NRGBA)
	if !ok {
		out = imaging.Clone(img)
	}
	clearHidden(out.Pix)
	return out
}
