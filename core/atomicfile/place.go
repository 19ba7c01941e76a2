package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
)

// Real is the absolute path, free of symbolic links, at which a write to path
// lands. Its last parts need not exist yet.
func Real(path string) string {
	if here, err := os.Getwd(); err == nil && filepath.Separator == '/' && !filepath.IsAbs(path) {
		// filepath.Abs would take link/.. for the link's own folder, as only Windows does.
		path = here + "/" + path
	} else if whole, err := filepath.Abs(path); err == nil && !filepath.IsAbs(path) {
		path = whole
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	dir, name := filepath.Split(strings.TrimRight(filepath.FromSlash(path), string(filepath.Separator)))
	if name == "" || !filepath.IsAbs(dir) {
		return filepath.Clean(path)
	}
	return filepath.Join(Real(dir), name)
}

// Same reports whether two paths lead to one file or folder, or will once it exists.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	return Real(a) == Real(b)
}
