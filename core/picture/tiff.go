package picture

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/disintegration/imaging"
	"golang.org/x/image/tiff"
)

// Fields of a page's directory, from TIFF 6.0 and, for the profile, ICC.1 annex B.
const (
	tiffSubfileType = 254
	tiffOrientation = 274
	tiffPlanes      = 284
	tiffSamples     = 277
	tiffProfile     = 34675
)

// A tiffPage reads as the whole file, but with a header that names this page as
// the first. That is the only one that x/image/tiff decodes.
type tiffPage struct {
	file      []byte
	order     binary.ByteOrder
	at        uint32
	directory []byte
}

func (p tiffPage) ReadAt(into []byte, at int64) (int, error) {
	if at < 0 || at > int64(len(p.file)) {
		return 0, io.ErrUnexpectedEOF
	}
	n := copy(into, p.file[at:])
	if at < 8 {
		header := slices.Clone(p.file[:8])
		p.order.PutUint32(header[4:], p.at)
		copy(into, header[at:])
	}
	if n < len(into) {
		return n, io.ErrUnexpectedEOF
	}
	return n, nil
}

func (p tiffPage) reader() io.Reader { return io.NewSectionReader(p, 0, int64(len(p.file))) }

// field gives the twelve bytes of an entry, or nil.
func (p tiffPage) field(tag uint16) []byte {
	for entry := range slices.Chunk(p.directory, 12) {
		if p.order.Uint16(entry) == tag {
			return entry
		}
	}
	return nil
}

// number is 0 for a field that is absent.
func (p tiffPage) number(tag uint16) uint32 {
	const short = 3
	switch entry := p.field(tag); {
	case entry == nil:
		return 0
	case p.order.Uint16(entry[2:]) == short:
		return uint32(p.order.Uint16(entry[8:]))
	default:
		return p.order.Uint32(entry[8:])
	}
}

// tiffPages leaves out thumbnails, as viewers do.
func tiffPages(data []byte) ([]tiffPage, error) {
	if len(data) < 8 {
		return nil, io.ErrUnexpectedEOF
	}
	var order binary.ByteOrder = binary.LittleEndian
	if data[0] == 'M' {
		order = binary.BigEndian
	}
	var pages []tiffPage
	seen, room := map[uint32]bool{}, int64(len(data))
	for at := order.Uint32(data[4:]); at != 0 && len(pages) <= maxFrames; {
		start := int64(at) + 2
		if start > int64(len(data)) {
			return nil, fmt.Errorf("page %d is missing", len(pages)+1)
		}
		end := start + 12*int64(order.Uint16(data[at:]))
		if end+4 > int64(len(data)) {
			return nil, fmt.Errorf("page %d is incomplete", len(pages)+1)
		}
		if room -= end - start; seen[at] || room < 0 {
			return nil, errors.New("its pages overlap or form a loop")
		}
		if page := (tiffPage{data, order, at, data[start:end]}); len(pages) == 0 || page.number(tiffSubfileType)&1 == 0 {
			pages = append(pages, page)
		}
		seen[at], at = true, order.Uint32(data[end:])
	}
	return pages, nil
}

func splitTIFF(data []byte) ([]patch, error) {
	pages, err := tiffPages(data)
	patches := make([]patch, len(pages))
	for i, page := range pages {
		size, err := tiff.DecodeConfig(page.reader())
		if err == nil && page.number(tiffPlanes) > 1 && page.number(tiffSamples) > 1 {
			err = tiff.UnsupportedError("a plane for each colour") // which the decoder would take for pixels
		}
		if err != nil {
			return nil, fmt.Errorf("page %d: %w", i+1, err)
		}
		patches[i] = patch{area: image.Rect(0, 0, size.Width, size.Height), decode: page.decode, alone: true}
	}
	return patches, err
}

func (p tiffPage) decode() (*image.NRGBA, error) {
	img, err := tiff.Decode(p.reader())
	if err != nil {
		return nil, err
	}
	turns := map[uint32]func(image.Image) *image.NRGBA{
		2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV, 5: imaging.Transpose, 6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
	}
	if upright := turns[p.number(tiffOrientation)]; upright != nil {
		img = upright(img)
	}
	return normal(img), nil
}

func tiffTags(data []byte) []colourTag {
	pages, _ := tiffPages(data) // the decoder reports damage
	if len(pages) == 0 {
		return untagged(data)
	}
	tags := make([]colourTag, len(pages))
	text := string(data) // one copy, however many pages share a profile
	for i, page := range pages {
		if entry := page.field(tiffProfile); entry != nil {
			size, at := int64(page.order.Uint32(entry[4:])), int64(page.order.Uint32(entry[8:]))
			if tags[i] = (colourTag{kind: damagedProfile, data: string(entry)}); at+size <= int64(len(data)) {
				tags[i] = colourTag{kind: iccProfile, data: text[at:][:size]}
			}
		}
	}
	return tags
}
