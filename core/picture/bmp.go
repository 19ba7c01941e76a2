package picture

import (
	"bytes"
	"encoding/binary"
	"image"

	"golang.org/x/image/bmp"
)

func decodeBMP(data []byte) (*image.NRGBA, error) {
	img, err := bmp.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return normal(img), nil
}

// bmpTags reads the profile that a BITMAPV5HEADER may embed.
func bmpTags(data []byte) []colourTag {
	const fileHeader, v5Size, spaceAt, profileAt = 14, 124, 56, 112
	header := data[fileHeader:]
	if len(header) < v5Size || header[0] != v5Size || !startsWith(header[spaceAt:], "DEBM") {
		return untagged(data)
	}
	at, size := int64(binary.LittleEndian.Uint32(header[profileAt:])), int64(binary.LittleEndian.Uint32(header[profileAt+4:]))
	if at+size > int64(len(header)) {
		return []colourTag{{kind: damagedProfile, data: string(header[profileAt:][:8])}}
	}
	return profileTags(header[at:][:size])
}
