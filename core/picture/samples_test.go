package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"maps"
	"math"
	"slices"
)

// The files that the tests read are written here, each from its format's specification.

var inks = map[byte]color.NRGBA{
	'.': {}, 'r': {255, 0, 0, 255}, 'g': {0, 255, 0, 255}, 'b': {0, 0, 255, 255},
	'h': {0, 0, 255, 128}, 'm': {127, 0, 128, 255}, // half a blue, and that over red
}

// spelled writes a picture's pixels as the letters of inks.
func spelled(img *image.NRGBA) string {
	text := bytes.Repeat([]byte("?"), len(img.Pix)/4)
	for i := range text {
		for letter, ink := range inks {
			if img.NRGBAAt(i%img.Rect.Dx(), i/img.Rect.Dx()) == ink {
				text[i] = letter
			}
		}
	}
	return string(text)
}

// A stroke is a frame of one colour, in an animation that is one pixel high.
type stroke struct {
	ink      byte
	from, to int
	replace  bool
	after    disposal
}

func (s stroke) image() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, s.to-s.from, 1))
	for x := range img.Rect.Dx() {
		img.SetNRGBA(x, 0, inks[s.ink])
	}
	return img
}

func big(numbers ...int) (out []byte) {
	for _, n := range numbers {
		out = binary.BigEndian.AppendUint32(out, uint32(n))
	}
	return out
}

func little(size int, numbers ...int) (out []byte) {
	for _, n := range numbers {
		out = append(out, binary.LittleEndian.AppendUint64(nil, uint64(n))[:size]...)
	}
	return out
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// asAPNG keeps the first stroke out of the animation if it is a fallback.
func asAPNG(width int, fallback bool, strokes ...stroke) []byte {
	chunks, sequence := [][]byte{chunk("acTL", big(len(strokes)-int(bit(fallback)), 0))}, 0
	for i, s := range strokes {
		if i > 0 || !fallback {
			chunks = append(chunks, chunk("fcTL", append(big(sequence, s.to-s.from, 1, s.from, 0, 1<<16|10), byte(s.after), bit(!s.replace))))
			sequence++
		}
		if data := deflated(append([]byte{filterNone}, s.image().Pix...)); i == 0 {
			chunks = append(chunks, chunk("IDAT", data))
		} else {
			chunks = append(chunks, chunk("fdAT", append(big(sequence), data[:3]...)), chunk("fdAT", append(big(sequence+1), data[3:]...)))
			sequence += 2
		}
	}
	return header{width, 1, 8, 6, 0}.file(chunks...)
}

func asGIF(width, height int, strokes ...stroke) []byte {
	palette := color.Palette{inks['.'], inks['r'], inks['g'], inks['b']}
	all := gif.GIF{Config: image.Config{Width: width, Height: height}, Delay: make([]int, len(strokes))}
	for _, s := range strokes {
		frame := image.NewPaletted(image.Rect(s.from, 0, s.to, 1), palette)
		draw.Draw(frame, frame.Rect, s.image(), image.Point{}, draw.Src)
		all.Image, all.Disposal = append(all.Image, frame), append(all.Disposal, byte(s.after)+gif.DisposalNone)
	}
	var file bytes.Buffer
	_ = gif.EncodeAll(&file, &all) // a test finds the file missing
	return file.Bytes()
}

func riffChunk(name string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return slices.Concat([]byte(name), little(4, len(body)), body, make([]byte, len(body)%2))
}

func webpFile(flags, width, height int, chunks ...[]byte) []byte {
	return riffChunk("RIFF", []byte("WEBP"), riffChunk("VP8X", little(4, flags), little(3, width-1, height-1)), slices.Concat(chunks...))
}

// lossless has prefix codes of one symbol each, so that its pixels take no bits.
func (s stroke) lossless() []byte {
	code := func(symbol uint8) int { return 0b101 | int(symbol)<<3 }
	ink := inks[s.ink]
	codes := code(ink.G)<<3 | code(ink.R)<<14 | code(ink.B)<<25 | code(ink.A)<<36 | 1<<47
	return riffChunk("VP8L", []byte{0x2f}, little(4, (s.to-s.from-1)|1<<28), little(8, codes))
}

func asWebP(width int, strokes ...stroke) []byte {
	chunks := [][]byte{riffChunk("ANIM", []byte("\xff\xff\xff\xff\x00\x00"))}
	for _, s := range strokes {
		chunks = append(chunks, riffChunk("ANMF", little(3, s.from/2, 0, s.to-s.from-1, 0, 100), []byte{bit(s.replace)<<1 | byte(s.after)}, s.lossless()))
	}
	return webpFile(webpAnimated|webpAlpha, width, 1, append(chunks, riffChunk("XMP ", []byte("odd")))...)
}

// A sheet is a page of a TIFF. Its fields replace or add to the usual ones.
type sheet struct {
	*image.NRGBA
	fields  map[int]int
	profile []byte
}

func asTIFF(sheets ...sheet) []byte {
	file, link := []byte("II*\x00\x00\x00\x00\x00"), 4
	for _, s := range sheets {
		fields := map[int][3]int{ // type, count and value
			256: {4, 1, s.Rect.Dx()}, 257: {4, 1, s.Rect.Dy()}, 258: {3, 4, len(file)}, 262: {3, 1, 2},
			273: {4, 1, len(file) + 8}, 277: {3, 1, 4}, 279: {4, 1, len(s.Pix)}, 338: {3, 1, 2},
		}
		if file = slices.Concat(file, little(2, 8, 8, 8, 8), s.Pix); s.profile != nil {
			fields[tiffProfile], file = [3]int{7, len(s.profile), len(file)}, append(file, s.profile...)
		}
		for tag, value := range s.fields {
			fields[tag] = [3]int{3, 1, value}
		}
		copy(file[link:], little(4, len(file)))
		file = append(file, little(2, len(fields))...)
		for _, tag := range slices.Sorted(maps.Keys(fields)) {
			file = slices.Concat(file, little(2, tag, fields[tag][0]), little(4, fields[tag][1], fields[tag][2]))
		}
		file, link = append(file, 0, 0, 0, 0), len(file)
	}
	return file
}

func taggedPNG(img image.Image, chunks ...[]byte) []byte {
	const afterHeader = 33
	var file bytes.Buffer
	_ = png.Encode(&file, img) // a buffer takes all
	return slices.Insert(file.Bytes(), afterHeader, slices.Concat(chunks...)...)
}

func iCCP(profile []byte) []byte {
	return chunk("iCCP", append([]byte("name\x00\x00"), deflated(profile)...))
}

func fixed(numbers ...float64) (out []byte) {
	for _, n := range numbers {
		out = append(out, big(int(math.Round(n*65536)))...)
	}
	return out
}

// profileOf makes an ICC profile of tags, which are each a name and its data.
func profileOf(device string, tags ...string) []byte {
	table, body := big(len(tags)), []byte{}
	for _, tag := range tags {
		table = slices.Concat(table, []byte(tag[:4]), big(132+12*len(tags)+len(body), len(tag)-4))
		body = slices.Concat(body, []byte(tag[4:]), make([]byte, -len(tag)&3))
	}
	head := make([]byte, 128)
	copy(head, slices.Concat(big(128+len(table)+len(body), 0, 4<<24), []byte("mntr"+device+"XYZ ")))
	copy(head[36:], "acsp")
	copy(head[68:], fixed(0.9642, 1, 0.8249))
	return slices.Concat(head, table, body)
}

// The colorants of sRGB, Display P3 and Adobe RGB, adapted to D50.
var (
	srgbColorants  = [9]float64{0.43607, 0.22249, 0.01392, 0.38515, 0.71687, 0.09708, 0.14307, 0.06061, 0.71410}
	p3Colorants    = [9]float64{0.51512, 0.24120, -0.00105, 0.29198, 0.69225, 0.04189, 0.15710, 0.06657, 0.78407}
	adobeColorants = [9]float64{0.60974, 0.31111, 0.01947, 0.20528, 0.62567, 0.06087, 0.14919, 0.06322, 0.74457}

	srgbFormula = "para" + string(big(0, 3<<16)) + string(fixed(2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045))
	gamma22     = "curv" + string(big(0, 1)) + "\x02\x33"
)

func srgbTable() string {
	table := append([]byte("curv"), big(0, 1024)...)
	for i := range 1024 {
		table = binary.BigEndian.AppendUint16(table, uint16(math.Round(65535*decodeSRGB(float64(i)/1023))))
	}
	return string(table)
}

func rgbProfile(colorants [9]float64, curve string) []byte {
	var tags []string
	for i, channel := range []string{"r", "g", "b"} {
		tags = append(tags, channel+"XYZXYZ \x00\x00\x00\x00"+string(fixed(colorants[3*i:][:3]...)), channel+"TRC"+curve)
	}
	return profileOf("RGB ", tags...)
}
