package picture

import (
	"bytes"
	"image"
	"image/png"

	"github.com/disintegration/imaging"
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

func normal(img image.Image) *image.NRGBA {
	out, ok := img.(*image.NRGBA)
	if !ok {
		out = imaging.Clone(img)
	}
	clearHidden(out.Pix)
	return out
}
