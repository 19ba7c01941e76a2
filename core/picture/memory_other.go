//go:build !linux

package picture

func inMemory(size int) []byte { return make([]byte, size) }

func borrow(int) (pix []byte, release func()) { return nil, nil }

func inFile(int) (pix []byte, release func()) { return nil, nil }

func empty([]byte) {}

// Shed does nothing here, as no picture lies in a file.
func Shed() {}
