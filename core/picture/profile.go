package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// Only the library's package icc is used. Its top package would link in a fallback
// to ImageMagick, and converts to sRGB alone, which clips.

var errProfile = errors.New("its ICC data are cut off or damaged")

// profileSpace understands an ICC profile for RGB or grey, colorimetrically.
func profileSpace(data []byte) (s space, err error) {
	if len(data) >= 20 && string(data[16:20]) == "CMYK" {
		return nil, errors.New("it is for CMYK")
	}
	if !soundTagTable(data) {
		return nil, errProfile
	}
	// The library parses a tag when it is first used, and indexes it unchecked.
	defer func() {
		if recover() != nil {
			s, err = nil, errProfile
		}
	}()
	profile, err := icc.DecodeProfile(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	channels := 3
	if profile.Header.DataColorSpace == icc.ColorSpaceGray {
		channels = 1
	}
	pipeline, err := profile.CreateTransformerToPCS(icc.RelativeColorimetricRenderingIntent, channels, true)
	if err != nil {
		return nil, err
	}
	s = func(r, g, b float64) vector {
		x, y, z := pipeline.Transform(r, g, b)
		if profile.Header.ProfileConnectionSpace == icc.ColorSpaceLab {
			x, y, z = profile.PCSIlluminant.Lab_to_XYZ(x, y, z)
		}
		return vector{x, y, z}
	}
	if channels == 1 {
		// The curve serves each channel, so that none is lost if the picture has colours after all.
		grey := s
		s, _ = srgbPrimaries.space(func(v float64) float64 { return grey(v, v, v)[1] })
	}
	if !s.plausible() {
		return nil, errors.New("it does not lead from black to white")
	}
	return s.fromTrueBlack(), nil
}

// soundTagTable keeps the library from reserving the gigabytes that a damaged table may claim.
func soundTagTable(data []byte) bool {
	const header, entry, mostTags = 132, 12, 200
	if len(data) < header || string(data[36:40]) != "acsp" {
		return false
	}
	end := header + entry*int64(binary.BigEndian.Uint32(data[header-4:]))
	if end > min(int64(len(data)), header+entry*mostTags) {
		return false
	}
	for tag := range slices.Chunk(data[header:end], entry) {
		at, size := int64(binary.BigEndian.Uint32(tag[4:])), int64(binary.BigEndian.Uint32(tag[8:]))
		if size > 0 && at < end || at+size > int64(len(data)) || !soundTag(data[at:][:size]) {
			return false
		}
	}
	return true
}

// soundTag checks the counts that the library would reserve memory by (ICC.1, section 10).
func soundTag(tag []byte) bool {
	const counts, gridAt, precisionAt = 12, 24, 16
	number := func(at int) int64 { return int64(binary.BigEndian.Uint32(tag[at:])) }
	switch {
	case len(tag) < counts:
	case startsWith(tag, "curv"):
		return 2*number(8) <= int64(len(tag))
	case startsWith(tag, "mft1", "mft2"):
		return tag[8] <= 3
	case startsWith(tag, "mAB ", "mBA ") && len(tag) >= gridAt+4:
		if grid := number(gridAt); tag[8] > 3 || grid != 0 && (grid+precisionAt >= int64(len(tag)) || tag[grid+precisionAt] == 0) {
			return false
		}
		for at := 4; at+counts <= len(tag); at++ {
			if tag[at] == 'c' && startsWith(tag[at:], "curv") && !soundTag(tag[at:]) {
				return false
			}
		}
	}
	return true
}

// plausible refuses a profile that would make all colours alike, and so hide every difference.
func (s space) plausible() bool {
	for c := range probes {
		if colour := s(c[0], c[1], c[2]); math.IsNaN(colour[0]+colour[1]+colour[2]) || slices.Max(colour[:]) > 2 {
			return false
		}
	}
	black, white := s(0, 0, 0), s(1, 1, 1)
	return math.Abs(black[1]) < 0.1 && white[1] > 0.8 && white[1] < 1.05
}

// fromTrueBlack is black point compensation: some profiles give their black a screen's glare.
func (s space) fromTrueBlack() space {
	black := s(0, 0, 0)
	return func(r, g, b float64) vector {
		colour := s(r, g, b)
		for i := range colour {
			colour[i] = (colour[i] - black[i]) * d50[i] / (d50[i] - black[i])
		}
		return colour
	}
}
