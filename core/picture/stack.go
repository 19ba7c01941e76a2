package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/klauspost/compress/flate"
)

// ErrNotAStrip is for a screenshot that is not 8-bit RGB or RGBA, as browsers write them, or is damaged.
var ErrNotAStrip = errors.New("the browser's screenshot is not a PNG of the expected kind")

// Stack joins PNG strips from top to bottom and returns the size of the whole.
// Rows pass through still filtered, so no picture is ever decoded or held.
func Stack(pngs [][]byte) ([]byte, [2]int, error) {
	var strips []plainPNG
	var size [2]int
	for _, data := range pngs {
		s, ok := parsePlainPNG(data)
		if strips = append(strips, s); !ok || len(s.stream) < 6 || s.width != strips[0].width || s.channels != strips[0].channels {
			return nil, size, ErrNotAStrip
		}
		size = [2]int{s.width, size[1] + s.height}
	}
	if len(pngs) == 1 {
		return pngs[0], size, nil
	}
	stream, sum := bytes.NewBufferString("\x78\x5e"), adler{a: 1} // zlib's header for fast compression
	w, _ := flate.NewWriter(stream, 2)                            // a valid level
	for _, s := range strips {
		lineSize := 1 + s.width*s.channels
		lines := newInflater(s.stream[2:], lineSize)
		for y := range s.height {
			line, ok := lines.next(lineSize)
			if !ok {
				return nil, size, ErrNotAStrip
			} else if y == 0 {
				line = detached(line, s.channels)
			}
			sum.add(line)
			_, _ = w.Write(line) // writing to memory does not fail
		}
	}
	_ = w.Close()
	// The header is the first chunk. Its data begin with the width and the height.
	_, header, _, _ := nextChunk(pngs[0][len(pngSignature):])
	header = slices.Concat(header[:4], binary.BigEndian.AppendUint32(nil, uint32(size[1])), header[8:])
	pixels := binary.BigEndian.AppendUint32(stream.Bytes(), uint32(sum.b<<16|sum.a))
	return slices.Concat([]byte(pngSignature), chunk("IHDR", header), chunk("IDAT", pixels), chunk("IEND", nil)), size, nil
}

// detached refilters a strip's first row, which was filtered against a row of
// zeros, so that it does not depend on the row that now comes above it
// (PNG specification, section 9.2).
func detached(line []byte, channels int) []byte {
	line = slices.Clone(line)
	switch line[0] {
	case filterUp:
		line[0] = filterNone
	case filterPaeth: // with zeros above, it always predicts the pixel to the left
		line[0] = filterSub
	case filterAverage:
		line[0] = filterNone
		for i := 1 + channels; i < len(line); i++ {
			line[i] += line[i-channels] / 2
		}
	}
	return line
}
