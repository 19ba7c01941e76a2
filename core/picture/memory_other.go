//go:build !linux

package picture

func preferHugePages([]byte) {}
