//go:build !linux

package picture

import "os"

func inMemory(size int) ([]byte, *os.File) { return make([]byte, size), nil }

func borrow(int) (pix []byte, release func()) { return nil, nil }

func inFile(int) (pix []byte, f *os.File, release func()) { return nil, nil, nil }

func empty([]byte) {}

// Shed does nothing here, as no picture lies in a file.
func Shed() {}
