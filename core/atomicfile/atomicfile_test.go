package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Windows refuses the rename for as long as the file is open.
func TestAFileIsReplacedThoughAReaderHoldsItForAMoment(t *testing.T) {
	path := filepath.Join(t.TempDir(), "shop.approvals")
	if err := Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(50*time.Millisecond, func() { _ = reader.Close() })
	err = Write(path, []byte("new"))
	if text, _ := os.ReadFile(path); err != nil || string(text) != "new" {
		t.Errorf("got %q, %v", text, err)
	}
}
