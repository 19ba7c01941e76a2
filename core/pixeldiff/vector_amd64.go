package pixeldiff

import "golang.org/x/sys/cpu"

// vectors says whether the loops in vector_amd64.s may run. Each has a twin in Go, which other
// processors use and which the tests hold it against. Rows must be of one length, and whole blocks.
// The results count only if every pixel was opaque.
var vectors = cpu.X86.HasAVX2

// unequalBlocks is unequalBits.
//
//go:noescape
func unequalBlocks(a, b []byte, floor int) (word uint64, opaque bool)

// edgeBlocks finds the edges of markOf.
//
//go:noescape
func edgeBlocks(row, above []byte, threshold int) (rising, across uint32, opaque bool)

// gainBlocks is addGains. It stops before a block that is not opaque, and returns the number of pixels done.
//
//go:noescape
func gainBlocks(gains []int32, row, left, right []byte) int

// rangeOfSquare gives the least and the greatest value of each channel in five rows of five pixels.
//
//go:noescape
func rangeOfSquare(pix []byte, stride int) (low, high pixel)
