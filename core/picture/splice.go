package picture

import "encoding/binary"

// A splicer makes one deflate stream of the blocks of others, which begin at any bit (RFC 1951, section 3.2.3).
type splicer struct {
	out   []byte
	bits  uint64 // those that do not fill a byte yet
	count int
}

// add writes the n lowest bits, up to 56.
func (w *splicer) add(bits uint64, n int) {
	w.bits, w.count = w.bits|bits&(1<<n-1)<<w.count, w.count+n
	w.out = binary.LittleEndian.AppendUint64(w.out, w.bits)[:len(w.out)+w.count/8]
	w.bits, w.count = w.bits>>(w.count&^7), w.count%8
}

// addStored writes a stored block, whose body begins with its two lengths.
func (w *splicer) addStored(last uint64, body []byte) {
	w.add(last, 3)
	w.add(0, -w.count&7)
	w.out = append(w.out, body...)
}

const emptyBody = "\x00\x00\xff\xff"

// addFlushed writes blocks that begin and end at a whole byte.
func (w *splicer) addFlushed(blocks []byte) {
	w.addStored(0, []byte(emptyBody))
	w.out = append(w.out, blocks...)
}

// addBlock copies a block of a stream up to the bit at which it ends, as one that is not the last.
func (w *splicer) addBlock(stream []byte, b block, to int) {
	if b.stored {
		w.addStored(0, stream[(b.from+3+7)/8:to/8])
		return
	}
	w.add(0, 1)
	for at := b.from + 1; at < to; at += 56 {
		var eight [8]byte
		copy(eight[:], stream[at/8:])
		w.add(word(eight[:])>>(at%8), min(56, to-at))
	}
}

// end gives the whole stream.
func (w *splicer) end() []byte {
	w.addStored(1, []byte(emptyBody))
	return w.out
}
