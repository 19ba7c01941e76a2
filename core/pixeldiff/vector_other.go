//go:build !amd64

package pixeldiff

// Nothing below is called, as there are no loops in assembly for this processor.
var vectors = false

func unequalBlocks(_, _ []byte, _ int) (word uint64, opaque bool)        { panic("no vectors") }
func edgeBlocks(_, _ []byte, _ int) (rising, across uint32, opaque bool) { panic("no vectors") }
func gainBlocks(_ []int32, _, _, _ []byte) int                           { panic("no vectors") }
func rangeOfSquare([]byte, int) (low, high pixel)                        { panic("no vectors") }
