package capture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/klauspost/compress/zlib"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

var errNotAStrip = errors.New("the browser's screenshot is not a PNG of the expected kind")

// strip is a PNG of 8-bit RGB or RGBA rows, as browsers write them.
type strip struct {
	header        []byte // the IHDR chunk's data
	width, height int
	pixelBytes    int
	compressed    []io.Reader
}

func parseStrip(data []byte) (strip, error) {
	var s strip
	rest, ok := bytes.CutPrefix(data, []byte(pngSignature))
	for ok && len(rest) >= 12 {
		size := int(binary.BigEndian.Uint32(rest))
		if size < 0 || size > len(rest)-12 {
			return s, errNotAStrip
		}
		switch body := rest[8 : 8+size]; string(rest[4:8]) {
		case "IHDR":
			s.header = body
		case "IDAT":
			s.compressed = append(s.compressed, bytes.NewReader(body))
		}
		rest = rest[12+size:]
	}
	if len(s.header) != 13 || s.header[8] != 8 || s.header[12] != 0 {
		return s, errNotAStrip
	}
	s.width, s.height = int(binary.BigEndian.Uint32(s.header)), int(binary.BigEndian.Uint32(s.header[4:]))
	if s.pixelBytes = map[byte]int{2: 3, 6: 4}[s.header[9]]; s.pixelBytes == 0 {
		return s, errNotAStrip
	}
	return s, nil
}

// stack joins PNG strips from top to bottom and returns the size of the whole.
// Rows pass through still filtered, so no picture is ever decoded or held.
func stack(pngs [][]byte) ([]byte, [2]int, error) {
	var strips []strip
	var size [2]int
	for _, data := range pngs {
		s, err := parseStrip(data)
		if strips = append(strips, s); err != nil || s.width != strips[0].width || s.pixelBytes != strips[0].pixelBytes {
			return nil, size, errNotAStrip
		}
		size = [2]int{s.width, size[1] + s.height}
	}
	if len(pngs) == 1 {
		return pngs[0], size, nil
	}
	var rows bytes.Buffer
	w, _ := zlib.NewWriterLevel(&rows, 2) // a valid level
	for _, s := range strips {
		if err := s.copyRows(w); err != nil {
			return nil, size, fmt.Errorf("%w: %w", errNotAStrip, err)
		}
	}
	_ = w.Close() // writing to memory does not fail
	header := slices.Clone(strips[0].header)
	binary.BigEndian.PutUint32(header[4:], uint32(size[1]))
	out := appendChunk([]byte(pngSignature), "IHDR", header)
	return appendChunk(appendChunk(out, "IDAT", rows.Bytes()), "IEND", nil), size, nil
}

func (s strip) copyRows(w io.Writer) error {
	r, err := zlib.NewReader(io.MultiReader(s.compressed...))
	if err != nil {
		return err
	}
	first := make([]byte, 1+s.width*s.pixelBytes)
	if _, err := io.ReadFull(r, first); err != nil {
		return err
	}
	detach(first, s.pixelBytes)
	_, err = io.CopyN(w, io.MultiReader(bytes.NewReader(first), r), int64(len(first))*int64(s.height))
	return err
}

// detach refilters a strip's first row, which was filtered against a row of
// zeros, so that it does not depend on the row that now comes above it
// (PNG specification, section 9.2).
func detach(row []byte, pixelBytes int) {
	const none, sub, up, average, paeth = 0, 1, 2, 3, 4
	switch row[0] {
	case up:
		row[0] = none
	case paeth: // with zeros above, it always predicts the pixel to the left
		row[0] = sub
	case average:
		row[0] = none
		for i := 1 + pixelBytes; i < len(row); i++ {
			row[i] += row[i-pixelBytes] / 2
		}
	}
}

func appendChunk(out []byte, kind string, data []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(data)))
	start := len(out)
	out = append(append(out, kind...), data...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}
