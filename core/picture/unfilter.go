package picture

import (
	"encoding/binary"
	"math/bits"
)

// The row filters, from section 9 of the PNG specification.
const (
	filterNone = iota
	filterSub
	filterUp
	filterAverage
	filterPaeth
)

// Pixels are handled as words: red, green, blue and alpha from the lowest byte up.
const opaque uint32 = 0xff << 24

// unfilter writes a row of RGBA pixels. The line begins with its filter, and has
// eight bytes of spare capacity so that its last pixels can be read like the others.
func unfilter(row, above, line []byte, channels int) {
	filter, residue := line[0], line[1:]
	var alpha uint32
	if channels == 3 {
		alpha = opaque
	}
	left, corner := alpha, alpha
	x := unfilterBlocks(row, above, line, channels, alpha)
	if x > 0 {
		left, corner = binary.LittleEndian.Uint32(row[x-4:]), binary.LittleEndian.Uint32(above[x-4:])
	}
	for i := x / 4 * channels; x < len(row); {
		delta := binary.LittleEndian.Uint32(residue[i:i+4]) &^ alpha
		// Zeros repeat the left pixel or the row above. Paeth picks the pixel above
		// when left equals corner, and then those two are equal for the next pixel too.
		if delta == 0 && (filter == filterSub || filter == filterUp || filter == filterPaeth && left == corner) {
			n := leadingZeros(residue[i:])
			if channels == 3 {
				n /= 3
			} else {
				n /= 4
			}
			if filter == filterSub {
				fill(row[x:x+4*n], left)
			} else {
				copy(row[x:x+4*n], above[x:])
				left = binary.LittleEndian.Uint32(above[x+4*n-4:])
				corner = left
			}
			x, i = x+4*n, i+channels*n
			continue
		}
		up := binary.LittleEndian.Uint32(above[x : x+4])
		var guess uint32
		switch {
		case filter == filterPaeth && left != corner && up != corner:
			guess = paeth(left, up, corner)
		case filter == filterUp, filter == filterPaeth && left == corner:
			guess = up
		case filter == filterSub, filter == filterPaeth:
			guess = left
		case filter == filterAverage:
			guess = left&up + (left^up)&0xfefefefe>>1
		}
		const low = 0x7f7f7f7f // adds four bytes with no carry between them
		left, corner = (guess&low+delta&low)^(guess^delta)&^low|alpha, up
		binary.LittleEndian.PutUint32(row[x:x+4], left)
		x, i = x+4, i+channels
	}
}

// unfilterBlocks writes the start of a row in blocks of eight pixels, if the processor can, and returns where they end.
func unfilterBlocks(row, above, line []byte, channels int, alpha uint32) int {
	end := len(row) &^ 31
	// The assembly checks no bounds.
	above, residue := above[:end], line[1:1+end/4*channels+8]
	switch {
	case vectors && line[0] == filterUp && channels == 3:
		upBlocks(row[:end], above, residue)
	case vectors && line[0] == filterPaeth:
		paethBlocks(row[:end], above, residue, channels, alpha)
	default:
		return 0
	}
	return end
}

// unfilterUp is unfilter and sum.add in one pass, for the filter that Chrome gives nearly every row of RGB.
// It serves processors without vectors.
func unfilterUp(row, above, residue []byte, sum *adler) {
	const pixels, stretch = 8, 24 << 15 // the stretch cannot overflow the sums
	copy(row, above)
	for len(residue) >= 3*pixels {
		a, b, n := sum.a, sum.b, min(len(residue), stretch)/(3*pixels)
		for i := range n {
			in := (*[3 * pixels]byte)(residue[3*pixels*i:])
			first, second, third := word(in[:]), word(in[8:]), word(in[16:])
			if first|second|third == 0 {
				b += 3 * pixels * a
				continue
			}
			a, b = adlerStep(a, b, first)
			a, b = adlerStep(a, b, second)
			a, b = adlerStep(a, b, third)
			out := (*[4 * pixels]byte)(row[4*pixels*i:])
			addTwoPixels(out[:8], first)
			addTwoPixels(out[8:16], first>>48|second<<16)
			addTwoPixels(out[16:24], second>>32|third<<32)
			addTwoPixels(out[24:], third>>16)
		}
		sum.a, sum.b, residue, row = a%adlerModulus, b%adlerModulus, residue[3*pixels*n:], row[4*pixels*n:]
	}
	sum.add(residue)
	for i, delta := range residue {
		row[i+i/3] += delta
	}
}

// addTwoPixels adds the six lowest bytes to the colours of two pixels, with no carry between them.
func addTwoPixels(pix []byte, six uint64) {
	const low = 0x7f7f7f7f7f7f7f7f
	old, delta := word(pix), six&0xffffff|six<<8&0xffffff00000000
	binary.LittleEndian.PutUint64(pix, (old&low+delta&low)^(old^delta)&^low)
}

func paeth(left, up, corner uint32) uint32 {
	guess := paethByte(left&0xff, up&0xff, corner&0xff) |
		paethByte(left>>8&0xff, up>>8&0xff, corner>>8&0xff)<<8 |
		paethByte(left>>16&0xff, up>>16&0xff, corner>>16&0xff)<<16
	if left&up&corner >= opaque {
		return guess | opaque
	}
	return guess | paethByte(left>>24, up>>24, corner>>24)<<24
}

// paethByte is the specification's predictor without absolute values. With left and
// up sorted, the corner wins only in the middle third of the way between them.
func paethByte(left, up, corner uint32) uint32 {
	low, high := min(left, up), max(left, up)
	pivot, guess := int32(3*corner-left-up), corner
	if int32(high) <= pivot {
		guess = low
	}
	if pivot <= int32(low) {
		guess = high
	}
	return guess
}

// leadingZeros counts the zero bytes at the start.
func leadingZeros(data []byte) int {
	rest := data
	for len(rest) >= 8 {
		if w := word(rest); w != 0 {
			return len(data) - len(rest) + bits.TrailingZeros64(w)/8
		}
		// A run that has come this far is likely to be long.
		for rest = rest[8:]; len(rest) >= 64 && word(rest) == 0; rest = rest[64:] {
			if word(rest[8:])|word(rest[16:])|word(rest[24:])|word(rest[32:])|word(rest[40:])|word(rest[48:])|word(rest[56:]) != 0 {
				for word(rest) == 0 {
					rest = rest[8:]
				}
				break
			}
		}
	}
	for len(rest) > 0 && rest[0] == 0 {
		rest = rest[1:]
	}
	return len(data) - len(rest)
}

func word(data []byte) uint64 { return binary.LittleEndian.Uint64(data) }

func fill(row []byte, pixel uint32) {
	const byHand = 64 // bytes; beyond them, doubling copies are faster
	n := 0
	for ; n < min(len(row), byHand); n += 4 {
		binary.LittleEndian.PutUint32(row[n:], pixel)
	}
	for n < len(row) {
		n += copy(row[n:], row[:n])
	}
}

// clearHidden zeroes wholly transparent pixels, whose colour nobody sees and each
// encoder stores differently.
func clearHidden(pix []byte) {
	const both = uint64(opaque)<<32 | uint64(opaque)
	for len(pix) >= 4 {
		if len(pix) >= 16 && binary.LittleEndian.Uint64(pix)&binary.LittleEndian.Uint64(pix[8:])&both == both {
			pix = pix[16:]
			continue
		}
		if pix[3] == 0 {
			clear(pix[:3])
		}
		pix = pix[4:]
	}
}
