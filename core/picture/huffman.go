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

func (r *bitReader) overrun() bool { return r.at-int(r.count/8) > len(r.in) }

// rewind moves to the next byte boundary and hands back the whole bytes that were read ahead.
func (r *bitReader) rewind() bool {
	r.at, r.bits, r.count = r.at-int(r.count/8), 0, 0
	return !r.overrun()
}

// A code holds a symbol and the number of bits that stand for it.
type code uint16

const noCode code = 0xfff << 4

func (c code) symbol() uint { return uint(c >> 4) }
func (c code) size() uint   { return uint(c & 15) }

const quickBits, longestCode = 11, 15

// A huffman is a prefix code (RFC 1951, section 3.2.2), looked up by the coming bits.
type huffman struct {
	quick [1 << quickBits]code // noCode for the rare codes that are longer
	long  [1 << longestCode]code
}

func (h *huffman) decode(coming uint64) code {
	if c := h.quick[coming%(1<<quickBits)]; c != noCode {
		return c
	}
	return h.long[coming%(1<<longestCode)]
}

// set takes each symbol's size in bits. It refuses sizes that leave bit patterns
// over or use one twice, except for a code of one symbol or none.
func (h *huffman) set(sizes []uint8) bool {
	var count, next [longestCode + 1]int
	for _, size := range sizes {
		count[size]++
	}
	patterns := 0
	for size := 1; size <= longestCode; size++ {
		next[size] = patterns << 1
		patterns = next[size] + count[size]
	}
	if used := len(sizes) - count[0]; used == 0 || used == 1 && count[1] == 1 {
		spread(h.quick[:], 0, 0, noCode)
		spread(h.long[:], 0, 0, noCode)
	} else if patterns != 1<<longestCode {
		return false
	}
	for symbol, size := range sizes {
		if size == 0 {
			continue
		}
		c, pattern := code(symbol<<4)|code(size), int(bits.Reverse16(uint16(next[size]))>>(16-size))
		if next[size]++; size <= quickBits {
			spread(h.quick[:], pattern, size, c)
		} else {
			h.quick[pattern%len(h.quick)] = noCode
			spread(h.long[:], pattern, size, c)
		}
	}
	return true
}

// spread enters a code wherever the lowest bits of the index are its pattern.
func spread(table []code, pattern int, size uint8, c code) {
	for i := pattern; i < len(table); i += 1 << size {
		table[i] = c
	}
}
