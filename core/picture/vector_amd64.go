package picture

import "golang.org/x/sys/cpu"

// vectors says whether the loops in assembly may run. Each has a twin in Go,
// which other processors use and which the tests hold it against.
var vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI2

// adlerSums takes a multiple of 32 bytes, and a megabyte at most. It gives their sum,
// and the sum of each times its distance from the end.
//
//go:noescape
func adlerSums(data []byte) (plain, weighted uint64)

// upBlocks undoes the Up filter of RGB for a row of whole blocks. It reads up to four bytes past their residue.
//
//go:noescape
func upBlocks(row, above, residue []byte)

// paethBlocks undoes the Paeth filter for a row of whole blocks. It reads up to eight bytes past their residue.
//
//go:noescape
func paethBlocks(row, above, residue []byte, channels int, alpha uint32)

// symbolsWith is the loop of inflater.symbols, for as long as 16 bytes of input are left and out is not
// filled up to full. It stops before a code that is neither a literal nor a length, and fails at a bad distance.
//
//go:noescape
func symbolsWith(f *inflater, full int, periods *[32][64]byte) (ok bool)

func quickSymbols(f *inflater, full int) bool { return symbolsWith(f, full, &periods) }

// periods serves the matches that reach back less than 32 bytes. For each such
// distance it has the shuffle that repeats so many bytes, and then the largest multiple of it up to 32.
var periods = func() (table [32][64]byte) {
	for back := 1; back < len(table); back++ {
		for i := range 32 {
			table[back][i] = byte(i % back)
		}
		table[back][32] = byte(32 / back * back)
	}
	return table
}()
