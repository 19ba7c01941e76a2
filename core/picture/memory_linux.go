package picture

import (
	"os"
	"reflect"
	"sync"
	"syscall"
	"time"
)

// Large is make for a slice that will all be written to. It asks for huge pages, which
// spare a tall picture tens of thousands of page faults that cost more than decoding it.
func Large[T any](n int) []T {
	const hugePage = 2 << 20
	size := int(reflect.TypeFor[T]().Size())
	if n*size < hugePage/4 {
		return make([]T, n)
	}
	// Only whole huge pages are given, so the slice begins where one does. The advice may be ignored.
	room := make([]T, n+2*hugePage/size+2)
	start := reflect.ValueOf(room).Pointer()
	gap := -start % hugePage
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, start+gap, uintptr(n*size+hugePage-1)&^(hugePage-1), syscall.MADV_HUGEPAGE)
	return room[(int(gap)+size-1)/size:][:n:n]
}

// inFile maps a temporary file that has no name. It returns nil if there is no room for one.
func inFile(size int) (pix []byte, f *os.File, release func()) {
	f, err := os.CreateTemp("", "pagepair-picture-")
	if err != nil {
		return nil, nil, nil
	}
	// The blocks are reserved, as a full disk would otherwise be a fault in mid-write.
	if os.Remove(f.Name()) == nil && syscall.Fallocate(int(f.Fd()), 0, 0, int64(size)) == nil {
		pix, _ = syscall.Mmap(int(f.Fd()), 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
	}
	if pix == nil {
		_ = f.Close()
		return nil, nil, nil
	}
	// Otherwise one touch maps two megabytes, and a look down one column of pixels maps all at once.
	_, _ = syscall.Madvise(pix, syscall.MADV_NOHUGEPAGE), syscall.Madvise(pix, syscall.MADV_RANDOM)
	mapped.Lock()
	defer mapped.Unlock()
	if mapped.files[&pix[0]] = pix; !mapped.watched {
		mapped.watched = true
		go watch()
	}
	return pix, f, func() {
		forget(pix)
		_ = syscall.Munmap(pix)
	}
}

// empty frees the file of inFile's pixels and leaves their addresses, at which a late reader finds zeros and no fault.
func empty(pix []byte) {
	forget(pix)
	_ = syscall.Madvise(pix, syscall.MADV_REMOVE)
}

func forget(pix []byte) {
	mapped.Lock()
	defer mapped.Unlock()
	delete(mapped.files, &pix[0])
}

// mapped holds the files of all Scratches, by their first bytes.
var mapped = struct {
	sync.Mutex
	files   map[*byte][]byte
	watched bool
}{files: map[*byte][]byte{}}

// Shed hands the pixels that lie in files back to the files' cache, which the
// system can empty when memory is short. They return when they are next touched.
// A timer does this too, but a pass over whole rows can outrun it by a gigabyte.
func Shed() {
	mapped.Lock()
	defer mapped.Unlock()
	for _, pix := range mapped.files {
		// A raw call keeps its processor, and so does not queue behind the comparison afterwards.
		_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, reflect.ValueOf(pix).Pointer(), uintptr(len(pix)), syscall.MADV_DONTNEED)
	}
}

// watch sheds for as long as there are files.
func watch() {
	for watched := true; watched; {
		time.Sleep(10 * time.Millisecond)
		Shed()
		mapped.Lock()
		watched = len(mapped.files) > 0
		mapped.watched = watched
		mapped.Unlock()
	}
}
