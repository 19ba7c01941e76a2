//go:build !amd64

package picture

// Nothing below is called, as there are no loops in assembly for this processor.
var vectors = false

func adlerSums([]byte) (plain, weighted uint64)   { panic("no vectors") }
func upBlocks(_, _, _ []byte)                     { panic("no vectors") }
func paethBlocks(_, _, _ []byte, _ int, _ uint32) { panic("no vectors") }
func quickSymbols(*inflater, int) bool            { panic("no vectors") }
