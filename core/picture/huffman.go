package picture

import "math/bits"

// A bitReader gives a stream's bits, lowest first. Past the end it gives zeros,
// so that a loop need only ask now and then whether it has overrun.
type bitReader struct {
	in    []byte
	at    int
	bits  uint64
	count uint // how many of bits are read from in and not yet used
}

func (r *bitReader) refill() {
	for ; r.count < 56; r.count, r.at = r.count+8, r.at+1 {
		if r.at < len(r.in) {
			r.bits |= uint64(r.in[r.at]) << r.count
		}
	}
}

func (r *bitReader) take(n uint) int {
	r.refill()
	value := r.bits & (1<<n - 1)
	r.bits, r.count = r.bits>>n, r.count-n
	return int(value)
}

// position counts the bits that were used.
func (r *bitReader) position() int { return 8*r.at - int(r.count) }

func (r *bitReader) overrun() bool { return r.at-int(r.count/8) > len(r.in) }

// rewind moves to the next byte boundary and hands back the whole bytes that were read ahead.
func (r *bitReader) rewind() bool {
	r.at, r.bits, r.count = r.at-int(r.count/8), 0, 0
	return !r.overrun()
}

// A code is what a symbol stands for, with the number of bits that stand for the symbol in its lowest byte.
type code uint32

const (
	// A literal has its byte for a value. Any other sound code has the least length or
	// distance, and in its second byte the number of bits that add to that.
	isLiteral code = 1 << 15
	isEnd     code = 1 << 14
	isUnused  code = 1 << 13
	isLong    code = 1 << 12
)

func (c code) value() int   { return int(c >> 16) }
func (c code) size() uint   { return uint(c & 63) }
func (c code) adding() uint { return uint(c >> 8 & 15) }

const quickBits, longestCode = 11, 15

// A huffman is a prefix code (RFC 1951, section 3.2.2), looked up by the coming bits.
type huffman struct {
	quick [1 << quickBits]code // isLong for the rare codes that are longer
	long  [1 << longestCode]code
}

func (h *huffman) decode(coming uint64) code {
	if c := h.quick[coming%(1<<quickBits)]; c&isLong == 0 {
		return c
	}
	return h.long[coming%(1<<longestCode)]
}

// set takes each symbol's size in bits and its meaning. It refuses sizes that leave
// bit patterns over or use one twice, except for a code of one symbol or none.
func (h *huffman) set(sizes []uint8, meanings []code) bool {
	var count, next [longestCode + 1]int
	for _, size := range sizes {
		count[size%16]++
	}
	patterns, used := 0, 0
	for size := 1; size <= longestCode; size++ {
		next[size], used = used, used+count[size]
		patterns = patterns<<1 + count[size]
	}
	if patterns != 1<<longestCode && used != 0 && (used != 1 || count[1] != 1) {
		return false
	}
	var bySize [288]uint16
	for symbol, size := range sizes {
		if size != 0 {
			bySize[next[size%16]] = uint16(symbol)
			next[size%16]++
		}
	}
	// The table doubles with each bit, which repeats the shorter codes wherever the new bit does not matter.
	h.quick[0] = isUnused
	symbols, pattern := bySize[:used], uint16(0)
	for size := 1; size <= longestCode; size++ {
		if size <= quickBits {
			copy(h.quick[1<<(size-1):1<<size], h.quick[:])
		}
		pattern <<= 1
		for _, symbol := range symbols[:count[size]] {
			c, index := meanings[symbol]|code(size), int(bits.Reverse16(pattern)>>(16-size))
			if pattern++; size <= quickBits {
				h.quick[index] = c
				continue
			}
			h.quick[index%len(h.quick)] = isLong
			for ; index < len(h.long); index += 1 << size {
				h.long[index] = c
			}
		}
		symbols = symbols[count[size]:]
	}
	return true
}

// The meanings of the symbols of each code (sections 3.2.5 and 3.2.7).
var lengthMeanings, distanceMeanings = func() (lengths [288]code, distances [32]code) {
	for symbol := range endOfBlock {
		lengths[symbol] = code(symbol)<<16 | isLiteral
	}
	for _, kind := range []struct {
		meanings   []code
		least, per int
	}{{lengths[endOfBlock+1:], 3, 4}, {distances[:], 1, 2}} {
		for i := range kind.meanings {
			adding := max(0, i/kind.per-1)
			kind.meanings[i] = code(kind.least<<16 | adding<<8)
			kind.least += 1 << adding
		}
	}
	lengths[endOfBlock], lengths[285] = isEnd, longestMatch<<16
	lengths[286], lengths[287], distances[30], distances[31] = isUnused, isUnused, isUnused, isUnused
	return lengths, distances
}()
