package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io"
	"slices"
)

// pngPreamble gives the chunks that say how to show the pixels, by name. It stops
// where the pixels begin, and leaves the checksums to the decoder.
func pngPreamble(data []byte) map[string][]byte {
	chunks := map[string][]byte{}
	for data = data[min(len(pngSignature), len(data)):]; len(data) >= 12; {
		size, name := int64(binary.BigEndian.Uint32(data)), string(data[4:8])
		if name == "IDAT" || size > int64(len(data)-12) {
			break
		}
		switch name {
		case "acTL", "cICP", "iCCP", "sRGB", "gAMA", "cHRM":
			if _, seen := chunks[name]; !seen {
				chunks[name] = data[8:][:size]
			}
		}
		data = data[12+size:]
	}
	return chunks
}

// pngTags follows the order of precedence in the third edition of the PNG specification.
func pngTags(data []byte) []colourTag {
	chunks := pngPreamble(data)
	switch {
	case chunks["cICP"] != nil:
		return []colourTag{{kind: codePoints, data: string(chunks["cICP"])}}
	case chunks["iCCP"] != nil:
		return []colourTag{unpackProfile(chunks["iCCP"])}
	case chunks["sRGB"] != nil, chunks["gAMA"] == nil && chunks["cHRM"] == nil:
		return untagged(data)
	}
	return []colourTag{{kind: gammaAndChroma, data: string(chunks["gAMA"]), chroma: string(chunks["cHRM"])}}
}

func unpackProfile(body []byte) colourTag {
	const largest = 16 << 20
	_, packed, _ := bytes.Cut(body, []byte{0}) // after its name
	if stream, ok := bytes.CutPrefix(packed, []byte{0}); ok {
		if r, err := zlib.NewReader(bytes.NewReader(stream)); err == nil {
			if profile, err := io.ReadAll(io.LimitReader(r, largest)); err == nil {
				return colourTag{kind: iccProfile, data: string(profile)}
			}
		}
	}
	return colourTag{kind: damagedProfile, data: string(packed)}
}

// An apngFrame is a frame control chunk and the data that follow it.
type apngFrame struct {
	patch
	parts [][]byte
}

func splitAPNG(data []byte) ([]patch, error) {
	var header, palette []byte
	var found []apngFrame
	promised := 0
	for data = data[len(pngSignature):]; len(found) <= maxFrames; {
		name, body, rest, ok := nextChunk(data)
		switch last := len(found) - 1; {
		case !ok:
			return nil, errors.New("a chunk is incomplete")
		case name == "IHDR" && header == nil:
			header = body
		case name == "PLTE" || name == "tRNS":
			palette = append(palette, data[:len(data)-len(rest)]...)
		case name == "acTL" && len(body) == 8:
			promised += int(binary.BigEndian.Uint32(body))
		case name == "fcTL" && len(body) == 26 && body[24] <= byte(restoreArea) && body[25] <= 1:
			found = append(found, apngFrame{patch: patch{area: pngArea(body[4:], body[12:]), after: disposal(body[24]), blend: body[25] == 1}})
		case name == "IDAT" && last < 0 && len(header) == 13:
			promised++
			found = append(found, apngFrame{patch{area: pngArea(header, make([]byte, 8)), alone: true}, [][]byte{body}})
		case name == "IDAT" && last == 0:
			found[last].parts = append(found[last].parts, body)
		case name == "fdAT" && last >= 0 && len(body) >= 4:
			found[last].parts = append(found[last].parts, body[4:])
		case name == "IEND" && promised != len(found):
			return nil, fmt.Errorf("it has %d of its %d frames", len(found), promised)
		case name == "IEND":
			return apngPatches(header, palette, found)
		case slices.Contains([]string{"IDAT", "acTL", "fcTL", "fdAT"}, name):
			return nil, fmt.Errorf("a chunk %s is malformed or out of order", name)
		}
		data = rest
	}
	return apngPatches(header, palette, found)
}

func pngArea(size, corner []byte) image.Rectangle {
	point := func(b []byte) image.Point {
		return image.Pt(int(binary.BigEndian.Uint32(b)), int(binary.BigEndian.Uint32(b[4:])))
	}
	return image.Rectangle{Max: point(size)}.Add(point(corner))
}

func apngPatches(header, palette []byte, found []apngFrame) ([]patch, error) {
	if len(header) != 13 || len(found) > 0 && found[0].area != pngArea(header, make([]byte, 8)) {
		return nil, errors.New("its first frame is not the whole picture")
	}
	patches := make([]patch, len(found))
	for i, frame := range found {
		patches[i] = frame.patch
		patches[i].decode = func() (*image.NRGBA, error) {
			size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(frame.area.Dx())), uint32(frame.area.Dy()))
			return reserver(inMemory).decodePNG(slices.Concat([]byte(pngSignature),
				chunk("IHDR", append(size, header[8:]...)), palette, chunk("IDAT", bytes.Join(frame.parts, nil)), chunk("IEND", nil)))
		}
	}
	return patches, nil
}

func chunk(name string, body []byte) []byte {
	out := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), name...)
	out = append(out, body...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[4:]))
}
