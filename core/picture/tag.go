package picture

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// A colourTag is what a file says about the meaning of its values, not yet
// understood. Equal tags mean the same, and the zero value means sRGB.
type colourTag struct {
	kind tagKind
	data string
	// chroma is a PNG's cHRM, where data is its gAMA. One of the two may be empty.
	chroma string
}

type tagKind int

const (
	standard tagKind = iota
	iccProfile
	damagedProfile
	codePoints
	gammaAndChroma
)

func tagsOf(data []byte) []colourTag {
	f, err := formatOf(data, inMemory)
	if err != nil {
		return untagged(data)
	}
	return f.tags(data)
}

func untagged([]byte) []colourTag { return []colourTag{{}} }

func profileTags(profile []byte) []colourTag {
	if len(profile) == 0 {
		return untagged(nil)
	}
	return []colourTag{{kind: iccProfile, data: string(profile)}}
}

func (t colourTag) space() (space, error) {
	switch t.kind {
	case iccProfile:
		return profileSpace([]byte(t.data))
	case damagedProfile:
		return nil, errors.New("it is cut off or damaged")
	case codePoints:
		return codedSpace([]byte(t.data))
	case gammaAndChroma:
		return gammaSpace([]byte(t.data), []byte(t.chroma))
	}
	return standardSpace(), nil
}

// codedSpace reads a cICP chunk, whose numbers are those of ITU-T H.273.
func codedSpace(code []byte) (space, error) {
	if len(code) != 4 || code[2] != 0 || code[3] != 1 {
		return nil, fmt.Errorf("cICP %d is not RGB of full range", code)
	}
	p, known := map[byte]primaries{
		1:  srgbPrimaries,
		5:  {d65, {0.64, 0.33}, {0.29, 0.60}, {0.15, 0.06}},
		6:  {d65, {0.63, 0.34}, {0.31, 0.595}, {0.155, 0.07}},
		9:  {d65, {0.708, 0.292}, {0.17, 0.797}, {0.131, 0.046}},
		11: {{0.314, 0.351}, {0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}},
		12: {d65, {0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}},
	}[code[0]]
	curve := map[byte]curve{1: decodeVideo, 4: power(2.2), 5: power(2.8), 6: decodeVideo, 8: power(1), 13: decodeSRGB, 14: decodeVideo, 15: decodeVideo}[code[1]]
	switch {
	case code[1] == 16 || code[1] == 18:
		return nil, errors.New("it is for HDR")
	case !known || curve == nil:
		return nil, fmt.Errorf("cICP %d names unknown primaries or an unknown curve", code)
	}
	return p.space(curve)
}

// gammaSpace reads the chunks gAMA and cHRM. Writers put a gamma of 1/2.2 for sRGB,
// though the two curves are up to nine levels apart.
func gammaSpace(gamma, chroma []byte) (space, error) {
	if len(gamma) != 0 && len(gamma) != 4 || len(chroma) != 0 && len(chroma) != 32 {
		return nil, errors.New("its gAMA or cHRM has the wrong length")
	}
	number := func(b []byte) float64 { return float64(binary.BigEndian.Uint32(b)) / 100_000 }
	p, usual := srgbPrimaries, true
	for i := range len(chroma) / 4 {
		p[i/2][i%2] = number(chroma[4*i:])
		usual = usual && math.Abs(p[i/2][i%2]-srgbPrimaries[i/2][i%2]) <= 0.001
	}
	if usual {
		p = srgbPrimaries
	}
	// Viewers ignore a gamma of 0.
	if len(gamma) == 0 || number(gamma) == 0 || usual && math.Abs(number(gamma)-1/2.2) <= 0.01 {
		return p.space(decodeSRGB)
	}
	return p.space(power(1 / number(gamma)))
}
