package picture

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"
)

func TestAVeryTallPictureHasItsFileForAsLongAsItIsHeld(t *testing.T) {
	page := image.NewNRGBA(image.Rect(0, 0, 1024, largeToKeep/4/1024))
	copy(page.Pix[len(page.Pix)-2:], []byte{0x7b, 0xff})
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, page); err != nil {
		t.Fatal(err)
	}
	kept, err := DecodeToKeep(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	first := &kept.Pix[0]
	inFile := func() bool {
		runtime.GC()
		mapped.Lock()
		defer mapped.Unlock()
		return mapped.files[first] != nil
	}
	if !inFile() || kept.Pix[len(kept.Pix)-2] != 0x7b {
		t.Fatalf("in a file: %t, and it ends in %v", inFile(), kept.Pix[len(kept.Pix)-4:])
	}
	for tries := 0; inFile(); tries++ {
		if time.Sleep(10 * time.Millisecond); tries == 3000 {
			t.Fatal("the file outlives the picture")
		}
	}
}

func TestBorrowedMemoryIsLentOnceAtATime(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	type held struct {
		pix     []byte
		mark    byte
		release func()
	}
	var all []held
	refused := 0
	for i := range 250 {
		if pix, release := borrow(1 + random.IntN(scratchRoom/3)); pix != nil {
			pix[0], pix[len(pix)-1] = byte(i), byte(i)
			all = append(all, held{pix, byte(i), release})
		} else {
			refused++
			j := random.IntN(len(all))
			all[j].release()
			all = slices.Delete(all, j, j+1)
		}
		freeIdle()
		for j, h := range all {
			from := reflect.ValueOf(h.pix).Pointer()
			within := func(other held) bool { return reflect.ValueOf(other.pix).Pointer()-from < uintptr(len(h.pix)) }
			if h.pix[0] != h.mark || h.pix[len(h.pix)-1] != h.mark || slices.ContainsFunc(all[:j], within) || slices.ContainsFunc(all[j+1:], within) {
				t.Fatalf("loan %d was freed or lent again", h.mark)
			}
		}
	}
	for _, h := range all {
		h.release()
	}
	pix, release := borrow(scratchRoom)
	if refused == 0 || pix == nil {
		t.Fatalf("%d were refused, and %d bytes came back", refused, len(pix))
	}
	release()
}
