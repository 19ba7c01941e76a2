package picture

import "syscall"

// preferHugePages spares a tall picture tens of thousands of page faults, which
// cost more than decoding it.
func preferHugePages(pix []byte) {
	const hugePage = 2 << 20
	// Memory of this size begins on a page boundary. The advice may be ignored.
	if len(pix) >= 2*hugePage {
		_ = syscall.Madvise(pix, syscall.MADV_HUGEPAGE)
	}
}
