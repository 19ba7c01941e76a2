package pixeldiff

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

// nearRows makes three rows whose channels are often equal, or just around a threshold apart.
func nearRows(random *rand.Rand, pixels int) (rows [3][]byte) {
	reach, translucent := 1<<random.IntN(9), random.IntN(4) == 0
	value := [4]byte{byte(random.IntN(256)), byte(random.IntN(256)), byte(random.IntN(256)), 0xff}
	for range pixels {
		for i := range rows {
			if random.IntN(2) == 0 {
				value[random.IntN(3)] += byte(random.IntN(2*reach) - reach)
			}
			if value[3] = 0xff; translucent && random.IntN(3*pixels) == 0 {
				value[3] = byte(random.IntN(256))
			}
			rows[i] = append(rows[i], value[:]...)
		}
	}
	return rows
}

func TestTheAssemblyEqualsItsTwins(t *testing.T) {
	if !vectors {
		t.Skip("this processor uses only the loops in Go")
	}
	defer func() { vectors = true }()
	random := rand.New(rand.NewPCG(4, 4))
	for range 20_000 {
		pixels := 8 * (1 + random.IntN(8))
		if random.IntN(4) == 0 {
			pixels = 1 + random.IntN(64)
		}
		rows, limit, strip := nearRows(random, pixels), random.IntN(1<<random.IntN(7)), 4*min(pixels, stripWidth)
		var words [2]uint64
		var marks [2]mark
		var gains [2][]int32
		var around [2]surroundings
		square := &image.NRGBA{Pix: slices.Concat(rows[:]...), Stride: 4 * min(pixels, 7), Rect: image.Rect(0, 0, min(pixels, 7), 3*pixels/min(pixels, 7))}
		at := image.Pt(random.IntN(square.Rect.Dx()), random.IntN(square.Rect.Dy()))
		for i, on := range []bool{false, true} {
			vectors, gains[i] = on, slices.Repeat([]int32{7}, pixels)
			words[i], marks[i] = unequalBits(rows[0], rows[1], limit), markOf(rows[0][:strip], rows[1][:strip], limit)
			addGains(gains[i], rows[0], rows[1], rows[2])
			around[i] = surroundingsIn(square, at)
		}
		if words[0] != words[1] || marks[0] != marks[1] || around[0] != around[1] || !slices.Equal(gains[0], gains[1]) {
			t.Fatalf("rows %x, limit %d: unequal %x, marks %x, surroundings %v, gains %v", rows, limit, words, marks, around, gains)
		}
	}
}
