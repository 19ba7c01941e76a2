package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"slices"

	"golang.org/x/image/webp"
)

// The container is described in RFC 9649, section 2.

const webpAnimated, webpAlpha = 1 << 1, 1 << 4 // flags of the chunk VP8X

func animatedWebP(data []byte) bool {
	return len(data) > 20 && string(data[12:16]) == "VP8X" && data[20]&webpAnimated != 0
}

// webpChunks gives the bodies of the chunks of one name, up to one more than maxFrames.
func webpChunks(data []byte, name string) (bodies [][]byte, err error) {
	end := 8 + int64(binary.LittleEndian.Uint32(data[4:]))
	if end > int64(len(data)) {
		end, err = int64(len(data)), io.ErrUnexpectedEOF
	}
	for at := int64(12); at < end && len(bodies) <= maxFrames; {
		if at+8 > end {
			return bodies, io.ErrUnexpectedEOF
		}
		size := int64(binary.LittleEndian.Uint32(data[at+4:]))
		if at+8+size > end {
			return bodies, io.ErrUnexpectedEOF
		}
		if string(data[at:at+4]) == name {
			bodies = append(bodies, data[at+8:][:size])
		}
		at += 8 + size + size%2
	}
	return bodies, err
}

func webpTags(data []byte) []colourTag {
	profiles, _ := webpChunks(data, "ICCP") // the decoder reports damage
	return profileTags(bytes.Join(profiles, nil))
}

func splitWebP(data []byte) ([]patch, error) {
	bodies, err := webpChunks(data, "ANMF")
	if err != nil {
		return nil, err
	}
	patches := make([]patch, len(bodies))
	for i, body := range bodies {
		if len(body) < 16 {
			return nil, io.ErrUnexpectedEOF
		}
		number := func(at int) int { return int(binary.LittleEndian.Uint32(body[at:]) & 0xffffff) }
		patches[i] = patch{
			area:   image.Rect(0, 0, number(6)+1, number(9)+1).Add(image.Pt(2*number(0), 2*number(3))),
			decode: func() (*image.NRGBA, error) { return decodeWebP(stillWebP(body[6:12], body[16:])) },
			blend:  body[15]&2 == 0,
		}
		if body[15]&1 != 0 {
			patches[i].after = clearArea
		}
	}
	return patches, nil
}

// stillWebP makes a file of a frame. The decoder holds the frame's own size against the one given.
func stillWebP(size, frame []byte) []byte {
	flags := make([]byte, 4)
	if startsWith(frame, "ALPH") {
		flags[0] = webpAlpha
	}
	body := slices.Concat([]byte("WEBPVP8X\x0a\x00\x00\x00"), flags, size, frame, make([]byte, len(frame)%2))
	return append(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(len(body))), body...)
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
