package picture

import (
	"bytes"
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
