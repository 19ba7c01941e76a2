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

	last     bool // the current block is the stream's last
	coded    bool // symbols of the current block are to come
	stored   int  // bytes of the current block that are to come as they are
	lengths  huffman
	distance huffman
}

const (
	history      = 32 << 10 // how far back a match may reach
	longestMatch = 258
	overshoot    = 16 // bytes that a copy may write past its end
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
		f.made, f.read = copy(f.out, f.out[drop:f.made]), f.read-drop
		if !f.fill() || f.made-f.read < n {
			return nil, false
		}
	}
	f.read += n
	return f.out[f.read-n : f.read], true
}

// rest returns what follows the stream, if all of that has been read.
func (f *inflater) rest() ([]byte, bool) {
	unread := f.made - f.read
	f.made, f.read = 0, 0
	if unread > 0 || !f.fill() || f.made > 0 || !f.rewind() {
		return nil, false
	}
	return f.in[f.at:], true
}

// fill unpacks until the buffer is full or the stream has ended, and reports whether it was sound.
func (f *inflater) fill() bool {
	full := len(f.out) - longestMatch - overshoot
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
	f.last = f.take(1) == 1
	switch f.take(2) {
	case stored:
		if !f.rewind() || len(f.in)-f.at < 4 {
			return false
		}
		size, check := binary.LittleEndian.Uint16(f.in[f.at:]), binary.LittleEndian.Uint16(f.in[f.at+2:])
		f.at, f.stored = f.at+4, int(size)
		return size == ^check && f.stored <= len(f.in)-f.at
	case fixed:
		of := func(count int, length uint8) []uint8 { return slices.Repeat([]uint8{length}, count) }
		f.coded = f.lengths.set(slices.Concat(of(144, 8), of(112, 9), of(24, 7), of(8, 8))) && f.distance.set(of(32, 5))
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
	if lengths > 286 || distances > 30 || !f.lengths.set(outer[:]) {
		return false
	}
	sizes := make([]uint8, 0, 512)
	for len(sizes) < lengths+distances {
		f.refill()
		c := f.lengths.decode(f.bits)
		f.take(c.size())
		switch symbol := c.symbol(); {
		case symbol < 16:
			sizes = append(sizes, uint8(symbol))
		case symbol == 16 && len(sizes) > 0:
			sizes = append(sizes, slices.Repeat(sizes[len(sizes)-1:], 3+f.take(2))...)
		case symbol == 17:
			sizes = append(sizes, make([]uint8, 3+f.take(3))...)
		case symbol == 18:
			sizes = append(sizes, make([]uint8, 11+f.take(7))...)
		default:
			return false
		}
	}
	return len(sizes) == lengths+distances && f.lengths.set(sizes[:lengths]) && f.distance.set(sizes[lengths:])
}

// A span is the least value of a length or distance symbol, and the bits that add to it (section 3.2.5).
type span struct{ least, bits uint16 }

var lengthSpans, distanceSpans = func() (lengths [29]span, distances [30]span) {
	for _, kind := range []struct {
		spans      []span
		least, per int
	}{{lengths[:], 3, 4}, {distances[:], 1, 2}} {
		for i := range kind.spans {
			bits := max(0, i/kind.per-1)
			kind.spans[i] = span{uint16(kind.least), uint16(bits)}
			kind.least += 1 << bits
		}
	}
	lengths[28] = span{longestMatch, 0}
	return lengths, distances
}()

// symbols unpacks until the block ends or out is filled up to full. The reader's
// state is in local variables meanwhile, which the compiler keeps in registers.
func (f *inflater) symbols(full int) bool {
	out, made, bits, count := f.out, f.made, f.bits, f.count
	for made < full {
		// One refill holds a whole match: two codes of 15 bits, and 5 and 13 more.
		if count < 48 {
			if f.at+8 <= len(f.in) {
				bits |= binary.LittleEndian.Uint64(f.in[f.at:]) << (count & 63)
				f.at, count = f.at+int(63-count)>>3, count|56
			} else {
				f.bits, f.count = bits, count
				f.refill()
				bits, count = f.bits, f.count
			}
		}
		c := f.lengths.decode(bits)
		bits, count = bits>>c.size(), count-c.size()
		symbol := c.symbol()
		if symbol < endOfBlock {
			out[made] = byte(symbol)
			made++
			continue
		}
		if symbol -= endOfBlock + 1; symbol >= uint(len(lengthSpans)) {
			f.made, f.bits, f.count, f.coded = made, bits, count, false
			return c.symbol() == endOfBlock
		}
		s := lengthSpans[symbol]
		length := int(s.least) + int(bits&(1<<(s.bits&15)-1))
		bits, count = bits>>(s.bits&15), count-uint(s.bits)

		c = f.distance.decode(bits)
		if c.symbol() >= uint(len(distanceSpans)) {
			return false
		}
		s, bits = distanceSpans[c.symbol()], bits>>c.size()
		back := int(s.least) + int(bits&(1<<(s.bits&15)-1))
		bits, count = bits>>(s.bits&15), count-c.size()-uint(s.bits)
		if back > made {
			return false
		}
		from, end := made-back, made+length
		switch {
		case length <= overshoot && back >= length:
			*(*[overshoot]byte)(out[made:]) = *(*[overshoot]byte)(out[from:])
		case back == 1 && out[from] == 0:
			clear(out[made:end])
		default:
			for made < end {
				made += copy(out[made:end], out[from:made])
			}
		}
		made = end
	}
	f.made, f.bits, f.count = made, bits, count
	return true
}
