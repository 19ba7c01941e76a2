package picture

import (
	"bytes"
	"compress/zlib"
	"errors"
	"math/rand/v2"
	"testing"
)

func TestStackedStripsKeepTheirPixelsWhateverTheirFirstFilter(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var strips [][]byte
	var want []byte
	for filter := range byte(filterPaeth + 1) {
		lines := make([]byte, 2*(1+3*11))
		for i := range lines {
			lines[i] = byte(random.IntN(256))
		}
		lines[0], lines[len(lines)/2] = filter, filterUp
		strip := header{width: 11, height: 2, depth: 8, colour: 2}.file(chunk("IDAT", deflated(lines)))
		strips, want = append(strips, strip), append(want, decoded(t, strip).Pix...)
	}
	whole, size, err := Stack(strips)
	must(t, err)
	got, err := decodeAnyPNG(whole)
	if must(t, err); size != [2]int{11, 10} || !bytes.Equal(got.Pix, want) {
		t.Errorf("the picture of %v has other pixels", size)
	}
	if _, _, err := Stack([][]byte{strips[0], strips[1][:40]}); !errors.Is(err, ErrNotAStrip) {
		t.Errorf("a strip that is cut off gives %v", err)
	}
}

// Each strip begins with rows that repeat its first, in blocks of every kind that begin at any bit.
func TestStackedStripsKeepTheirPixelsWhateverTheirBlocks(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 40 {
		var strips [][]byte
		var want []byte
		h := header{width: 1 + random.IntN(1<<random.IntN(15)), depth: 8, colour: 2}
		for range 2 + random.IntN(2) {
			line := append([]byte{byte(random.IntN(filterPaeth + 1))}, make([]byte, 3*h.width)...)
			h.height = 1 + random.IntN(1<<(14+random.IntN(6)))/len(line)
			var stream bytes.Buffer
			w, _ := zlib.NewWriterLevel(&stream, zlib.HuffmanOnly+random.IntN(12)) // a valid level
			for range h.height {
				for range random.IntN(2) * random.IntN(1<<random.IntN(16)) % len(line) {
					line[1+random.IntN(len(line)-1)] = byte(random.IntN(256))
				}
				if _, _ = w.Write(line); random.IntN(1+h.height/4) == 0 {
					must(t, w.Flush())
				}
			}
			must(t, w.Close())
			strip := h.file(chunk("IDAT", stream.Bytes()))
			strips, want = append(strips, strip), append(want, decoded(t, strip).Pix...)
		}
		whole, _, err := Stack(strips)
		must(t, err)
		got, err := decodeAnyPNG(whole)
		if must(t, err); !bytes.Equal(got.Pix, want) {
			t.Fatalf("strips of %+v have other pixels", h)
		}
	}
}
