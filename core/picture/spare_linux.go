package picture

import (
	"cmp"
	"slices"
	"sync"
	"syscall"
	"time"
)

// spare is the memory that all Scratches take turns with, as fresh memory costs more than decoding
// into it. It does not count towards the next collection, and goes back to the system when it lies idle.
var spare struct {
	sync.Mutex
	memory []byte // scratchRoom bytes, of which only those that were touched take any room
	lent   []loan // in order
	idle   *time.Timer
}

type loan struct{ from, to int }

// borrow gives memory with any content, or nil if there is no such stretch to spare.
func borrow(size int) (pix []byte, release func()) {
	spare.Lock()
	defer spare.Unlock()
	if spare.memory == nil {
		memory, err := syscall.Mmap(-1, 0, scratchRoom, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
		if err != nil {
			return nil, nil
		}
		_ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) // it may be ignored
		spare.memory = memory
	}
	first := loan{to: size}
	for _, other := range spare.lent {
		if first.to > other.from {
			first = loan{other.to, other.to + size}
		}
	}
	if first.to > scratchRoom {
		return nil, nil
	}
	spare.lent = append(spare.lent, first)
	slices.SortFunc(spare.lent, func(a, b loan) int { return cmp.Compare(a.from, b.from) })
	return spare.memory[first.from:first.to:first.to], func() { giveBack(first) }
}

func giveBack(l loan) {
	const patience = 10 * time.Second // longer than a run takes from one pair to the next
	spare.Lock()
	defer spare.Unlock()
	spare.lent = slices.DeleteFunc(spare.lent, func(other loan) bool { return other == l })
	if spare.idle == nil {
		spare.idle = time.AfterFunc(patience, freeIdle)
	}
	spare.idle.Reset(patience)
}

func freeIdle() {
	spare.Lock()
	defer spare.Unlock()
	if len(spare.lent) == 0 {
		_ = syscall.Madvise(spare.memory, syscall.MADV_DONTNEED)
	}
}
