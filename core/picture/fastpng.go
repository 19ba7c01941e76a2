package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
)

// Decoding is most of the cost of a comparison, so the PNGs that browsers write
// (8-bit RGB or RGBA, not interlaced) have a decoder of their own. It profits from
// what screenshots are like: once filtered, nearly all their bytes are zero. It
// declines anything unusual or damaged, and image/png then has the last word.

const pngSignature = "\x89PNG\r\n\x1a\n"

// A plainPNG is a file that the fast decoder takes.
type plainPNG struct {
	width, height int
	channels      int
	stream        []byte // zlib
}

func parsePlainPNG(data []byte) (p plainPNG, ok bool) {
	data, ok = bytes.CutPrefix(data, []byte(pngSignature))
	var parts [][]byte
	for previous := ""; ok; {
		var name string
		var body []byte
		if name, body, data, ok = nextChunk(data); !ok {
			break
		}
		switch {
		case previous == "":
			ok = name == "IHDR" && p.readHeader(body)
		case name == "IDAT":
			ok, parts = parts == nil || previous == name, append(parts, body)
		case name == "IEND":
			p.stream = joined(parts)
			return p, len(body) == 0
		default:
			// A lower-case first letter marks a chunk that a decoder may skip.
			ok = name[0]&0x20 != 0 && name != "tRNS"
		}
		previous = name
	}
	return p, false
}

func joined(parts [][]byte) []byte {
	if len(parts) == 1 {
		return parts[0]
	}
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	whole := Large[byte](size)[:0]
	for _, part := range parts {
		whole = append(whole, part...)
	}
	return whole
}

func nextChunk(data []byte) (name string, body, rest []byte, ok bool) {
	const framing = 12 // length, name and checksum
	if len(data) < framing || uint64(binary.BigEndian.Uint32(data)) > uint64(len(data)-framing) {
		return "", nil, nil, false
	}
	end := 8 + int(binary.BigEndian.Uint32(data))
	return string(data[4:8]), data[8:end], data[end+4:], crc32.ChecksumIEEE(data[4:end]) == binary.BigEndian.Uint32(data[end:])
}

func (p *plainPNG) readHeader(body []byte) bool {
	if len(body) != 13 {
		return false
	}
	// Depth, colour type, compression, filter method and interlacing.
	switch string(body[8:]) {
	case "\x08\x02\x00\x00\x00":
		p.channels = 3
	case "\x08\x06\x00\x00\x00":
		p.channels = 4
	default:
		return false
	}
	width, height := uint64(binary.BigEndian.Uint32(body)), uint64(binary.BigEndian.Uint32(body[4:]))
	p.width, p.height = int(width), int(height)
	return width*height > 0 && width*height <= maxPixels
}

func decodePlainPNG(data []byte, reserve reserver) (*image.NRGBA, bool) {
	p, ok := parsePlainPNG(data)
	if !ok {
		return nil, false
	}
	return p.decode(p.height, reserve)
}

// lineSize is that of a filtered row, with its filter.
func (p plainPNG) lineSize() int { return 1 + p.width*p.channels }

func (p plainPNG) inflater() (*inflater, bool) {
	// RFC 1950: deflate, a window of at most 32 kB, no dictionary, and a check of both bytes.
	if s := p.stream; len(s) < 6 || s[0]&0x0f != 8 || s[0]>>4 > 7 || s[1]&0x20 != 0 || binary.BigEndian.Uint16(s)%31 != 0 {
		return nil, false
	}
	return newInflater(p.stream[2:], p.lineSize()), true
}

// endsWith reports whether all of the stream has been read, and only its checksum follows.
func (f *inflater) endsWith(sum adler) bool {
	end, ok := f.end()
	return ok && bytes.Equal(f.in[(end+7)/8:], binary.BigEndian.AppendUint32(nil, sum.value()))
}

// sound reports whether decode would take the whole file.
func (p plainPNG) sound() bool {
	lines, ok := p.inflater()
	sum := adler{a: 1}
	for y := 0; ok && y < p.height; y++ {
		var line []byte
		line, ok = lines.next(p.lineSize())
		ok = ok && line[0] <= filterPaeth
		sum.add(line)
	}
	return ok && lines.endsWith(sum)
}

// decode gives the first rows. Only all of them can be held against the stream's checksum.
func (p plainPNG) decode(rows int, reserve reserver) (*image.NRGBA, bool) {
	lines, ok := p.inflater()
	if !ok {
		return nil, false
	}
	pix, file := reserve(4 * p.width * rows)
	img := &image.NRGBA{Pix: pix, Stride: 4 * p.width, Rect: image.Rect(0, 0, p.width, rows)}
	batch, at := pix, 0
	if file != nil {
		const batchSize = 128 << 10
		defer file.Close()
		batch = make([]byte, max(batchSize/img.Stride, 2)*img.Stride)
	}
	above := make([]byte, img.Stride)
	if p.channels == 3 {
		fill(above, opaque)
	}
	sum := adler{a: 1}
	for y := range rows {
		line, ok := lines.next(p.lineSize())
		if !ok || line[0] > filterPaeth {
			return nil, false
		}
		row := batch[at:][:img.Stride]
		if line[0] == filterUp && p.channels == 3 && !vectors {
			sum.add(line[:1])
			unfilterUp(row, above, line[1:], &sum)
		} else {
			sum.add(line)
			unfilter(row, above, line, p.channels)
		}
		if above, at = row, at+len(row); file != nil && (at == len(batch) || y+1 == rows) {
			if _, err := file.Write(batch[:at]); err != nil {
				return nil, false
			}
			at = 0
		}
	}
	if rows == p.height && !lines.endsWith(sum) {
		return nil, false
	}
	if p.channels == 4 {
		clearHidden(img.Pix)
	}
	return img, true
}
