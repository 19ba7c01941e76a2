package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/zlib"
)

// largeToTrust is the number of pixels from which a PNG is read through before memory is reserved for it.
const largeToTrust = 64 << 20

// checkPNG finds the damage that decoding would, and holds only one row. The header must have been accepted.
func checkPNG(data []byte) error {
	if p, ok := parsePlainPNG(data); ok && p.sound() {
		return nil
	}
	var header []byte
	var parts []io.Reader
	for rest, name := data[len(pngSignature):], ""; name != "IEND"; {
		var body []byte
		var ok bool
		switch name, body, rest, ok = nextChunk(rest); {
		case !ok:
			return errors.New("a chunk is incomplete or has a wrong checksum")
		case name == "IHDR" && header == nil:
			header = body
		case name == "IDAT":
			parts = append(parts, bytes.NewReader(body))
		}
	}
	stream, err := zlib.NewReader(io.MultiReader(parts...))
	if err != nil || len(header) != 13 {
		return err
	}
	width, height := int(binary.BigEndian.Uint32(header)), int(binary.BigEndian.Uint32(header[4:]))
	bits := int(header[8]) * map[byte]int{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[header[9]] // by colour type
	// Each pass has its first column and row, and the steps from there (section 8.2 of the PNG specification).
	passes := [][4]int{{0, 0, 1, 1}}
	if header[12] == 1 {
		passes = [][4]int{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
	}
	for _, pass := range passes {
		columns := (width - pass[0] + pass[2] - 1) / pass[2]
		line := make([]byte, 1+(columns*bits+7)/8)
		for y := pass[1]; y < height && columns > 0; y += pass[3] {
			if _, err := io.ReadFull(stream, line); err != nil {
				return errors.New("its pixels end too soon")
			} else if line[0] > filterPaeth {
				return errors.New("a row has an unknown filter")
			}
		}
	}
	if n, err := stream.Read(make([]byte, 1)); n > 0 || !errors.Is(err, io.EOF) {
		return errors.New("its pixels do not match their checksum or their number")
	}
	return nil
}
