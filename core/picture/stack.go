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

// Stack joins PNG strips from top to bottom and returns the size of the whole. Rows pass through still
// filtered, and most of them still compressed, so no picture is ever decoded or held.
func Stack(pngs [][]byte) ([]byte, [2]int, error) {
	var strips []plainPNG
	var size [2]int
	packed := 0
	for _, data := range pngs {
		s, ok := parsePlainPNG(data)
		if strips = append(strips, s); !ok || s.width != strips[0].width || s.channels != strips[0].channels {
			return nil, size, ErrNotAStrip
		}
		size, packed = [2]int{s.width, size[1] + s.height}, packed+len(s.stream)
	}
	if len(pngs) == 1 {
		return pngs[0], size, nil
	}
	stream, sum := &splicer{out: append(make([]byte, 0, packed+packed/8), "\x78\x01"...)}, adler{a: 1} // zlib's header for the fastest compression
	for _, s := range strips {
		if !stream.addStrip(s, &sum) {
			return nil, size, ErrNotAStrip
		}
	}
	// The header is the first chunk. Its data begin with the width and the height.
	_, header, _, _ := nextChunk(pngs[0][len(pngSignature):])
	header = slices.Concat(header[:4], binary.BigEndian.AppendUint32(nil, uint32(size[1])), header[8:])
	pixels := binary.BigEndian.AppendUint32(stream.end(), sum.value())
	return slices.Concat([]byte(pngSignature), chunk("IHDR", header), chunk("IDAT", pixels), chunk("IEND", nil)), size, nil
}

// addStrip has to change the first row. So it compresses the strip anew as far as a match could reach
// back into that row, and takes the blocks from there on as they are.
func (w *splicer) addStrip(s plainPNG, sum *adler) bool {
	lines, ok := s.inflater()
	if !ok {
		return false
	}
	var blocks []block
	lines.onBlock = func(b block) { blocks = append(blocks, b) }
	untouched := func(b block) bool { return b.made >= s.lineSize()+history }
	var head []byte
	for y := range s.height {
		line, ok := lines.next(s.lineSize())
		if !ok {
			return false
		} else if y == 0 {
			line = detached(line, s.channels)
		}
		if sum.add(line); len(head) < y*s.lineSize() {
			continue
		}
		if i := slices.IndexFunc(blocks, untouched); i >= 0 {
			line = line[:min(len(line), blocks[i].made-len(head))]
		}
		head = append(head, line...)
	}
	end, ok := lines.end()
	if !ok {
		return false
	}
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, 2) // a valid level
	_, _ = packer.Write(head)                // writing to memory does not fail
	_ = packer.Flush()
	w.addFlushed(packed.Bytes())
	for i, b := range blocks {
		if to := end; untouched(b) {
			if i+1 < len(blocks) {
				to = blocks[i+1].from
			}
			w.addBlock(lines.in, b, to)
		}
	}
	return true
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
