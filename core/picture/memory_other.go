//go:build !linux

package picture

func inMemory(size int) []byte { return make([]byte, size) }

func inFile(int) (pix []byte, release func()) { return nil, nil }
