package picture

// adler is the checksum of RFC 1950. Unlike hash/adler32 it steps over zeros,
// which there take as long as inflating them.
type adler struct{ a, b uint64 }

const adlerModulus = 65521

func (s *adler) value() uint32 { return uint32(s.b<<16 | s.a) }

func (s *adler) add(data []byte) {
	const stretch = 1 << 20 // bytes that cannot overflow the sums
	for len(data) > 0 {
		part := data[:min(len(data), stretch)]
		data = data[len(part):]
		a, b := s.a, s.b
		if n := len(part) &^ 31; vectors {
			plain, weighted := adlerSums(part[:n])
			a, b, part = a+plain, b+uint64(n)*a+weighted, part[n:]
		}
		for len(part) >= 8 {
			eight := word(part)
			if eight == 0 {
				n := leadingZeros(part)
				b, part = b+uint64(n)*a, part[n:]
				continue
			}
			a, b = adlerStep(a, b, eight)
			part = part[8:]
		}
		for _, v := range part {
			a += uint64(v)
			b += a
		}
		s.a, s.b = a%adlerModulus, b%adlerModulus
	}
}

// adlerStep takes in eight bytes. Each product gathers a weighted sum of four of them in its top lane.
func adlerStep(a, b, eight uint64) (uint64, uint64) {
	const lanes, ones = 0x00ff00ff00ff00ff, 0x0001000100010001
	even, odd := eight&lanes, eight>>8&lanes
	return a + (even+odd)*ones>>48, b + 8*a + (even*0x0008000600040002+odd*0x0007000500030001)>>48
}
