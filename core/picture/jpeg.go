package picture

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"slices"

	"github.com/disintegration/imaging"
)

func decodeJPEG(data []byte) (*image.NRGBA, error) {
	img, err := imaging.Decode(bytes.NewReader(data), imaging.AutoOrientation(true))
	if err != nil {
		return nil, err
	}
	return normal(img), nil
}

// jpegTags joins the numbered parts of a profile (ICC.1, annex B.4).
func jpegTags(data []byte) []colourTag {
	const app2, firstRestart, startOfImage, startOfScan = 0xe2, 0xd0, 0xd8, 0xda
	var parts [][]byte
	for len(data) >= 4 && !startsWith(data, string([]byte{0xff, startOfScan})) {
		// Like image/jpeg, this passes over padding and stray bytes between segments.
		marker := data[1]
		if data[0] != 0xff || marker == 0xff || marker == 0 || marker >= firstRestart && marker <= startOfImage {
			data = data[1:]
			continue
		}
		end := min(max(2+int(binary.BigEndian.Uint16(data[2:])), 4), len(data))
		if part, ok := bytes.CutPrefix(data[4:end], []byte("ICC_PROFILE\x00")); ok && marker == app2 && len(part) >= 2 {
			parts = append(parts, part)
		}
		data = data[end:]
	}
	slices.SortStableFunc(parts, func(a, b []byte) int { return cmp.Compare(a[0], b[0]) })
	var profile []byte
	for _, part := range parts {
		profile = append(profile, part[2:]...)
	}
	return profileTags(profile)
}
