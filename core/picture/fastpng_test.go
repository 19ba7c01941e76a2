package picture

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"encoding/binary"
	"hash/adler32"
	"image"
	"image/color/palette"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

type header struct {
	width, height            int
	depth, colour, interlace byte
}

func (h header) file(chunks ...[]byte) []byte {
	body := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(h.width)), uint32(h.height))
	return slices.Concat([]byte(pngSignature), chunk("IHDR", append(body, h.depth, h.colour, 0, 0, h.interlace)), slices.Concat(chunks...), chunk("IEND", nil))
}

func deflated(lines []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(lines) // a buffer takes all
	_ = w.Close()
	return out.Bytes()
}

// bothWays asks with the loops in Go and, if the processor has vectors, with those in assembly.
func bothWays(t *testing.T, takes func() bool) bool {
	t.Helper()
	had := vectors
	defer func() { vectors = had }()
	vectors = false
	took := takes()
	if vectors = had; had && takes() != took {
		t.Fatalf("Go says %v, and the assembly does not", took)
	}
	return took
}

// checkTwins holds the fast decoder against image/png, and reports whether it took the file.
func checkTwins(t *testing.T, file []byte) bool {
	t.Helper()
	return bothWays(t, func() bool { return decodesAsStandard(t, file) })
}

func decodesAsStandard(t *testing.T, file []byte) bool {
	t.Helper()
	fast, ok := decodePlainPNG(file, inMemory)
	if !ok {
		return false
	}
	slow, err := decodeAnyPNG(file)
	if err != nil {
		t.Fatalf("the fast decoder took a file that image/png refuses: %v", err)
	}
	if fast.Rect != slow.Rect || !bytes.Equal(fast.Pix, slow.Pix) {
		t.Fatalf("the decoders disagree on a picture of %v", slow.Rect)
	}
	return true
}

func TestFastPNGEqualsItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 600 {
		h, channels := header{width: 1 + random.IntN(1<<random.IntN(10)), height: 1 + random.IntN(12), depth: 8, colour: 2}, 3
		if random.IntN(2) == 0 {
			h.colour, channels = 6, 4
		}
		var lines []byte
		for range h.height {
			line, sparseness := make([]byte, h.width*channels), 1<<random.IntN(11)
			for i := range line {
				if random.IntN(sparseness) == 0 {
					line[i] = byte(random.IntN(256))
				}
			}
			lines = append(append(lines, byte(random.IntN(5))), line...)
		}
		stream := deflated(lines)
		cut := random.IntN(len(stream))
		if !checkTwins(t, h.file(chunk("sRGB", []byte{0}), chunk("IDAT", stream[:cut]), chunk("IDAT", stream[cut:]))) {
			t.Fatalf("the fast decoder declined %+v", h)
		}
	}
}

// inflateTwins holds the inflater against compress/flate, and reports whether it took the stream.
func inflateTwins(t *testing.T, stream []byte, piece int) bool {
	t.Helper()
	return bothWays(t, func() bool { return inflatesAsStandard(t, stream, piece) })
}

func inflatesAsStandard(t *testing.T, stream []byte, piece int) bool {
	t.Helper()
	want, err := io.ReadAll(flate.NewReader(bytes.NewReader(stream)))
	f := newInflater(stream, piece)
	for part := range slices.Chunk(want, piece) {
		got, ok := f.next(len(part))
		if !ok {
			return false
		}
		if !bytes.Equal(got, part) {
			t.Fatal("the inflaters disagree")
		}
	}
	_, ok := f.end()
	if ok && err != nil {
		t.Fatalf("the inflater took a stream that compress/flate refuses: %v", err)
	}
	return ok
}

// mixture has literals of very unequal frequency, which get long codes, and runs and repeats from near and far.
func mixture(random *rand.Rand, size, level int) []byte {
	var data []byte
	for len(data) < size {
		switch n := 1 + random.IntN(1<<random.IntN(10)); random.IntN(3) {
		case 0:
			data = append(data, make([]byte, n)...)
		case 1:
			for range n {
				data = append(data, byte(random.ExpFloat64()*12))
			}
		case 2:
			for back := 1 + random.IntN(1<<random.IntN(16)); n > 0 && back <= len(data); n-- {
				data = append(data, data[len(data)-back])
			}
		}
	}
	var out bytes.Buffer
	w, _ := flate.NewWriter(&out, level) // a valid level
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func TestInflaterEqualsItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for i := range 200 {
		stream, piece := mixture(random, 1<<(i%21), flate.HuffmanOnly+random.IntN(12)), 1+random.IntN(1<<random.IntN(19))
		if !inflateTwins(t, stream, piece) {
			t.Fatalf("stream %d was declined", i)
		}
		if inflateTwins(t, stream[:random.IntN(len(stream))], piece) {
			t.Fatalf("stream %d was taken with its end cut off", i)
		}
		stream[random.IntN(min(len(stream), 64))] ^= 1 << random.IntN(8)
		inflateTwins(t, stream, piece)
	}
}

func FuzzInflater(f *testing.F) {
	for level := range 3 {
		f.Add(mixture(rand.New(rand.NewPCG(3, 3)), 600, level), uint16(7))
	}
	f.Fuzz(func(t *testing.T, stream []byte, piece uint16) { inflateTwins(t, stream, 1+int(piece)) })
}

func TestAScratchGivesTheSamePixelsForALargePicture(t *testing.T) {
	h := header{width: 1024, height: largeScratch / 4096, depth: 8, colour: 2}
	line := append([]byte{filterUp, 1, 2, 3}, make([]byte, 3*h.width-3)...)
	file := h.file(chunk("IDAT", deflated(bytes.Repeat(line, h.height))))
	var scratch Scratch
	defer scratch.Release()
	want, _ := Decode(file)
	for range scratchRoom/largeScratch + 1 { // in memory, and at last in a file
		if got, err := scratch.Decode(file); err != nil || !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("the pixels differ, with error %v", err)
		}
	}
}

func TestLoadTopStopsAfterASquare(t *testing.T) {
	h := header{width: 2, height: 3, depth: 8, colour: 2}
	file := h.file(chunk("IDAT", deflated(bytes.Repeat([]byte{filterUp, 1, 2, 3, 4, 5, 6}, h.height))))
	path := filepath.Join(t.TempDir(), "tall.png")
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	whole, _ := Decode(file)
	if top, err := LoadTop(path); err != nil || top.Rect.Dy() != 2 || !bytes.Equal(top.Pix, whole.Pix[:16]) {
		t.Errorf("got %v and %v", top, err)
	}
}

func TestPaethIsTheSpecifiedPredictor(t *testing.T) {
	abs := func(n int) int { return max(n, -n) }
	for n := range 1 << 24 {
		a, b, c := n&0xff, n>>8&0xff, n>>16
		want, pa, pb, pc := c, abs(b-c), abs(a-c), abs(a+b-2*c)
		if pa <= pb && pa <= pc {
			want = a
		} else if pb <= pc {
			want = b
		}
		if got := paethByte(uint32(a), uint32(b), uint32(c)); got != uint32(want) {
			t.Fatalf("left %d, up %d, corner %d: got %d, want %d", a, b, c, got, want)
		}
	}
}

func TestAdlerDoesNotOverflow(t *testing.T) {
	data := bytes.Repeat([]byte{0xff}, 3<<20+5)
	if !bothWays(t, func() bool {
		sum := adler{a: 1}
		sum.add(data)
		return sum.value() == adler32.Checksum(data)
	}) {
		t.Error("the checksum is not that of hash/adler32")
	}
}

func TestDamagedPNGIsRefused(t *testing.T) {
	h, lines := header{width: 2, height: 2, depth: 8, colour: 2}, []byte{1, 9, 8, 7, 0, 0, 0, 4, 0, 0, 0, 1, 2, 3}
	stream := deflated(lines)
	good := h.file(chunk("IDAT", stream))
	damaged := [][]byte{
		h.file(chunk("IDAT", deflated(lines[:7]))),
		h.file(chunk("IDAT", deflated(append(lines, 0)))),
		h.file(chunk("IDAT", deflated(append([]byte{5}, lines[1:]...)))),
		h.file(chunk("IDAT", append(slices.Clone(stream[:len(stream)-1]), ^stream[len(stream)-1]))),
	}
	for i := range good {
		flipped := slices.Clone(good)
		flipped[i] ^= 0x10
		damaged = append(damaged, good[:i], flipped)
	}
	for i, file := range damaged {
		if _, err := Decode(file); err == nil {
			t.Errorf("damaged file %d was read: %x", i, file)
		}
	}
}

// FuzzFastPNG wraps its input in valid checksums, which no mutation would get past.
func FuzzFastPNG(f *testing.F) {
	lines := []byte{1, 9, 8, 7, 0, 0, 0, 4, 0, 0, 0, 1, 2, 3}
	f.Add(lines, uint8(2), false, false, "tEXt", []byte("a\x00b"))
	f.Add(deflated(lines), uint8(2), false, true, "tRNS", []byte{0, 9, 0, 8, 0, 7})
	f.Add(make([]byte, 3*401), uint8(100), true, false, "IDAT", []byte{})
	f.Fuzz(func(t *testing.T, data []byte, width uint8, alpha, packed bool, name string, extra []byte) {
		h, channels := header{width: int(width), height: 2, depth: 8, colour: 2}, 3
		if alpha {
			h.colour, channels = 6, 4
		}
		if !packed {
			size := 1 + h.width*channels
			h.height = len(data) / size
			data = slices.Clone(data[:h.height*size])
			for y := range h.height {
				data[y*size] %= filterPaeth + 1
			}
			data = deflated(data)
		}
		checkTwins(t, h.file(chunk("IDAT", data)))
		checkTwins(t, h.file(chunk(name, extra), chunk("IDAT", data)))
		checkTwins(t, h.file(chunk("IDAT", data), chunk(name, extra)))
	})
}

func TestCheckPNGAgreesWithTheDecoder(t *testing.T) {
	src := image.NewNRGBA(image.Rect(0, 0, 13, 7))
	copy(src.Pix, "some pixels that are not all alike")
	for _, file := range [][]byte{asPNG(t, src, src), asPNG(t, image.NewGray16(src.Rect), src), asPNG(t, image.NewPaletted(src.Rect, palette.Plan9[:2]), src), interlaced(src)} {
		must(t, checkPNG(file))
		if checkPNG(file[:len(file)-20]) == nil {
			t.Error("a file that is cut off passes")
		}
	}
}

func TestAHugeDamagedPNGIsRefusedBeforeItsMemoryIsReserved(t *testing.T) {
	whole := func(stream []byte) []byte {
		return header{15000, 15000, 8, 2, 0}.file(chunk("tEXt", make([]byte, 40000)), chunk("IDAT", stream))
	}
	short := whole(deflated(make([]byte, 45001*20)))
	for _, file := range [][]byte{short, short[:len(short)-30], whole([]byte("not a stream"))} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(file)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), "cut off or damaged") || after.TotalAlloc-before.TotalAlloc > 400<<20 {
			t.Errorf("got %v after %d MB", err, (after.TotalAlloc-before.TotalAlloc)>>20)
		}
	}
}
