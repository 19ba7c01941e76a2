package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/gif"
	"io"
	"slices"
)

// splitGIF follows the grammar in appendix B of the GIF89a specification.
func splitGIF(data []byte) ([]patch, error) {
	const extension, descriptor, trailer, graphicControl = '!', ',', ';', 0xf9
	// gif.DecodeConfig has seen the screen descriptor and its palette.
	at := 13 + gifPaletteSize(data[10])
	screen := data[:at]
	var patches []patch
	var control []byte
	for len(patches) <= maxFrames {
		switch rest := data[min(at, len(data)):]; {
		case len(rest) > 0 && rest[0] == trailer:
			return patches, nil
		case len(rest) < 2 || rest[0] == descriptor && len(rest) < 10:
			return nil, io.ErrUnexpectedEOF
		case rest[0] == extension:
			size := gifBlocksEnd(rest, 2)
			if at += size; rest[1] == graphicControl && size > 3 {
				control = rest[:size]
			}
		case rest[0] == descriptor:
			size := gifBlocksEnd(rest, 10+gifPaletteSize(rest[9])+1)
			patches = append(patches, gifPatch(screen, control, rest[:size]))
			at, control = at+size, nil
		default:
			return nil, fmt.Errorf("unknown block 0x%02x", rest[0])
		}
	}
	return patches, nil
}

func gifPaletteSize(flags byte) int {
	if flags&0x80 == 0 {
		return 0
	}
	return 3 << (flags&7 + 1)
}

// gifBlocksEnd passes a run of blocks that each begin with their size.
func gifBlocksEnd(data []byte, at int) int {
	for at < len(data) && data[at] != 0 {
		at += 1 + int(data[at])
	}
	return min(at+1, len(data))
}

func gifPatch(screen, control, frame []byte) patch {
	number := func(at int) int { return int(binary.LittleEndian.Uint16(frame[at:])) }
	p := patch{area: image.Rect(0, 0, number(5), number(7)).Add(image.Pt(number(1), number(3))), blend: true}
	if control != nil {
		switch control[3] >> 2 & 7 {
		case gif.DisposalBackground:
			p.after = clearArea
		case gif.DisposalPrevious:
			p.after = restoreArea
		}
	}
	p.decode = func() (*image.NRGBA, error) {
		img, err := gif.Decode(bytes.NewReader(slices.Concat(screen, control, frame)))
		if err != nil {
			return nil, err
		}
		return normal(img), nil
	}
	return p
}
