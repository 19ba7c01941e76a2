package picture

import (
	"os"
	"reflect"
	"syscall"
	"time"
)

// inMemory asks for huge pages. They spare a tall picture tens of thousands of
// page faults, which cost more than decoding it.
func inMemory(size int) []byte {
	const hugePage = 2 << 20
	if size < hugePage {
		return make([]byte, size)
	}
	// Only whole huge pages are given, so the pixels begin where one does. The advice may be ignored.
	room := make([]byte, size+2*hugePage)
	room = room[-reflect.ValueOf(room).Pointer()%hugePage:]
	_ = syscall.Madvise(room, syscall.MADV_HUGEPAGE)
	return room[:size:size]
}

// inFile maps a temporary file that has no name. It returns nil if there is no room for one.
func inFile(size int) (pix []byte, release func()) {
	f, err := os.CreateTemp("", "pagepair-picture-")
	if err != nil {
		return nil, nil
	}
	defer f.Close()
	// The blocks are reserved, as a full disk would otherwise be a fault in mid-write.
	if os.Remove(f.Name()) != nil || syscall.Fallocate(int(f.Fd()), 0, 0, int64(size)) != nil {
		return nil, nil
	}
	if pix, err = syscall.Mmap(int(f.Fd()), 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED); err != nil {
		return nil, nil
	}
	// Otherwise one touch maps two megabytes, and a look down one column of pixels maps all at once.
	_, _ = syscall.Madvise(pix, syscall.MADV_NOHUGEPAGE), syscall.Madvise(pix, syscall.MADV_RANDOM)
	// A comparison sweeps the picture from top to bottom. What it has passed goes
	// back to the file's cache, which the system can empty when memory is short.
	done := make(chan struct{})
	go func() {
		for tick := time.Tick(10 * time.Millisecond); ; {
			select {
			case <-tick:
				// A raw call keeps its processor, and so does not queue behind the comparison afterwards.
				_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, reflect.ValueOf(pix).Pointer(), uintptr(size), syscall.MADV_DONTNEED)
			case <-done:
				return
			}
		}
	}()
	return pix, func() {
		done <- struct{}{}
		_ = syscall.Munmap(pix)
	}
}
