package verdict

import (
	"bytes"
	"slices"

	"pagepair/core/dom"
	"pagepair/core/picture"
)

// A PNG of one colour has fewer bytes than this share of its pixels, beyond its head. Few others need to be decoded.
const (
	pixelsPerByte = 32
	pngHead       = 2048
)

// unseenLetters is as much text as a blank page may hold out of sight, such as a link for screen readers.
const unseenLetters = 200

// Blank reports whether a screenshot shows nothing: it has one colour, which is white or the page's own background.
func Blank(png []byte, size [2]int, elements *dom.Snapshot) bool {
	if len(png) > pngHead+size[0]*size[1]/pixelsPerByte {
		return false
	}
	drawn, letters := false, 0
	if tree := dom.NewTree(elements); tree != nil {
		for i, e := range tree.Elements {
			if e.Box[2] <= e.Box[0] || e.Box[3] <= e.Box[1] || tree.Invisible(i) {
				continue
			}
			if letters += len(e.Text); letters > unseenLetters {
				return false
			}
			drawn = drawn || e.Tag != "html" && e.Tag != "body" && tree.Draws(i)
		}
	}
	img, err := picture.Decode(png)
	if err != nil || len(img.Pix) == 0 {
		return false
	}
	plain := bytes.Repeat(img.Pix[:4], img.Rect.Dx())
	for row := range slices.Chunk(img.Pix, img.Stride) {
		if !bytes.HasPrefix(row, plain) {
			return false
		}
	}
	return !drawn || bytes.Equal(img.Pix[:3], []byte{0xff, 0xff, 0xff})
}
