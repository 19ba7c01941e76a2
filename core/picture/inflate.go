package picture

import (
	"encoding/binary"
	"slices"
)

// An inflater unpacks a deflate stream (RFC 1951) that lies wholly in memory. It
// lends out its own buffer, and writes a run of zeros in one go; a general reader
// copies each byte twice more. It accepts nothing that compress/flate refuses.
type inflater struct {
	bitReader
	out        []byte
	read, made int // places in out
	dropped    int // bytes that were made before those in out
	// onBlock, if set, hears of each block as it begins.
	onBlock func(block)

	last     bool // the current block is the stream's last
	coded    bool // symbols of the current block are to come
	stored   int  // bytes of the current block that are to come as they are
	lengths  huffman
	distance huffman
}

// A block is a part of a stream that has codes of its own, or none if it is stored.
type block struct {
	from   int // its first bit
	made   int // bytes that the blocks before it unpack to
	stored bool
}

const (
	history      = 32 << 10 // how far back a match may reach
	longestMatch = 258
	overshoot    = 32 // bytes that a copy may write past its end
	endOfBlock   = 256
)

// newInflater takes the size of the largest piece that will be asked for.
func newInflater(stream []byte, piece int) *inflater {
	const batch = 192 << 10 // stays in the processor's cache
	return &inflater{bitReader: bitReader{in: stream}, out: make([]byte, history+piece+batch)}
}

// next returns the following n bytes, which hold until the next call. They have spare capacity.
func (f *inflater) next(n int) ([]byte, bool) {
	if f.made-f.read < n {
		drop := max(0, min(f.read, f.made-history))
		f.made, f.read, f.dropped = copy(f.out, f.out[drop:f.made]), f.read-drop, f.dropped+drop
		if !f.fill() || f.made-f.read < n {
			return nil, false
		}
	}
	f.read += n
	return f.out[f.read-n : f.read], true
}

// end returns the bit at which the stream ends, if all of it has been read.
func (f *inflater) end() (int, bool) {
	unread := f.made - f.read
	f.made, f.read, f.dropped = 0, 0, f.dropped+f.made
	ok := unread == 0 && f.fill() && f.made == 0
	return f.position(), ok
}

// fill unpacks until the buffer is full or the stream has ended, and reports whether it was sound.
func (f *inflater) fill() bool {
	full := len(f.out) - longestMatch - 2*overshoot
	for ok := true; ok && !f.overrun(); {
		switch {
		case f.made >= full:
			return true
		case f.coded:
			ok = f.symbols(full)
		case f.stored > 0:
			n := copy(f.out[f.made:full], f.in[f.at:f.at+f.stored])
			f.made, f.at, f.stored = f.made+n, f.at+n, f.stored-n
		case f.last:
			return true
		default:
			ok = f.beginBlock()
		}
	}
	return false
}

func (f *inflater) beginBlock() bool {
	const stored, fixed, dynamic = 0, 1, 2
	from := f.position()
	f.last = f.take(1) == 1
	kind := f.take(2)
	if f.onBlock != nil {
		f.onBlock(block{from, f.dropped + f.made, kind == stored})
	}
	switch kind {
	case stored:
		if !f.rewind() || len(f.in)-f.at < 4 {
			return false
		}
		size, check := binary.LittleEndian.Uint16(f.in[f.at:]), binary.LittleEndian.Uint16(f.in[f.at+2:])
		f.at, f.stored = f.at+4, int(size)
		return size == ^check && f.stored <= len(f.in)-f.at
	case fixed:
		of := func(count int, length uint8) []uint8 { return slices.Repeat([]uint8{length}, count) }
		f.coded = f.lengths.set(slices.Concat(of(144, 8), of(112, 9), of(24, 7), of(8, 8)), lengthMeanings[:]) && f.distance.set(of(32, 5), distanceMeanings[:])
	case dynamic:
		f.coded = f.readCodes()
	}
	return f.coded
}

// readCodes follows section 3.2.7.
func (f *inflater) readCodes() bool {
	lengths, distances, given := 257+f.take(5), 1+f.take(5), 4+f.take(4)
	var outer [19]uint8
	for _, symbol := range []int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}[:given] {
		outer[symbol] = uint8(f.take(3))
	}
	if lengths > 286 || distances > 30 || !f.lengths.set(outer[:], lengthMeanings[:]) {
		return false
	}
	var sizes [512]uint8
	n := 0
	for n < lengths+distances {
		if f.count < 16 {
			f.refill()
		}
		c := f.lengths.decode(f.bits)
		f.bits, f.count = f.bits>>c.size(), f.count-c.size()
		switch symbol := c.value(); {
		case c&isLiteral == 0, symbol == 16 && n == 0:
			return false
		case symbol < 16:
			sizes[n] = uint8(symbol)
			n++
		case symbol == 16:
			for range 3 + f.take(2) {
				sizes[n] = sizes[n-1]
				n++
			}
		case symbol == 17:
			n += 3 + f.take(3)
		default:
			n += 11 + f.take(7)
		}
	}
	return n == lengths+distances && f.lengths.set(sizes[:lengths], lengthMeanings[:]) && f.distance.set(sizes[lengths:n], distanceMeanings[:])
}

// symbols unpacks until the block ends or out is filled up to full. The reader's
// state is in local variables meanwhile, which the compiler keeps in registers.
func (f *inflater) symbols(full int) bool {
	if vectors && !quickSymbols(f, full) {
		return false
	}
	out, made, bits, count := f.out, f.made, f.bits, f.count
	for made < full {
		// One refill holds a whole match: two codes of 15 bits, and 5 and 13 more. Or it holds five quick literals.
		if f.at+8 <= len(f.in) {
			bits |= binary.LittleEndian.Uint64(f.in[f.at:]) << (count & 63)
			f.at, count = f.at+int(63-count)>>3, count|56
		} else {
			f.bits, f.count = bits, count
			f.refill()
			bits, count = f.bits, f.count
		}
		c := f.lengths.decode(bits)
		if c&isLiteral != 0 {
			for {
				out[made] = byte(c >> 16)
				made, bits, count = made+1, bits>>c.size(), count-c.size()
				if c = f.lengths.quick[bits%(1<<quickBits)]; c&isLiteral == 0 || count < quickBits {
					break
				}
			}
			continue
		}
		bits, count = bits>>c.size(), count-c.size()
		if c&(isEnd|isUnused) != 0 {
			f.made, f.bits, f.count, f.coded = made, bits, count, false
			return c&isEnd != 0
		}
		length := c.value() + int(bits&(1<<c.adding()-1))
		bits, count = bits>>c.adding(), count-c.adding()

		c = f.distance.decode(bits)
		bits >>= c.size()
		back := c.value() + int(bits&(1<<c.adding()-1))
		bits, count = bits>>c.adding(), count-c.size()-c.adding()
		if c&isUnused != 0 || back > made {
			return false
		}
		if length <= overshoot && back >= length {
			piece := *(*[overshoot]byte)(out[made-back:])
			*(*[overshoot]byte)(out[made:]) = piece
			made += length
			continue
		}
		// A call would have the compiler keep all this state on the stack.
		f.bits, f.count = bits, count
		f.made = repeat(out, made, back, length)
		out, made, bits, count = f.out, f.made, f.bits, f.count
	}
	f.made, f.bits, f.count = made, bits, count
	return true
}

// repeat writes a match, and returns its end.
func repeat(out []byte, made, back, length int) int {
	from, end := made-back, made+length
	if back <= 8 && word(out[from:])<<(64-8*back) == 0 {
		clear(out[made:end])
		return end
	}
	for made < end {
		made += copy(out[made:end], out[from:made])
	}
	return end
}
