//go:build !linux

package picture

import "os"

// Large is make for a slice that will all be written to.
func Large[T any](n int) []T { return make([]T, n) }

func borrow(int) (pix []byte, release func()) { return nil, nil }

func inFile(int) (pix []byte, f *os.File, release func()) { return nil, nil, nil }

func empty([]byte) {}

// Shed does nothing here, as no picture lies in a file.
func Shed() {}
