package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/klauspost/compress/gzip"

	"pagepair/core/dom"
)

// A new writer takes a megabyte, far more than most responses.
var packers = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	return w
}}

// Pack compresses a text or a list of elements, as captures are stored.
func Pack(data []byte) []byte {
	var packed bytes.Buffer
	w := packers.Get().(*gzip.Writer)
	defer packers.Put(w)
	w.Reset(&packed)
	_, _ = w.Write(data) // writing to memory does not fail
	_ = w.Close()
	return packed.Bytes()
}

// readStored reads a file that a result names. A run folder may come from
// someone else, so the name must stay inside it. With no folder, the name is the
// file's own path.
func readStored(dir, name string) ([]byte, error) {
	if dir == "" {
		return os.ReadFile(name)
	}
	file, err := os.OpenInRoot(dir, filepath.FromSlash(name))
	if err != nil {
		return nil, fmt.Errorf("a stored capture cannot be read; capture the page again: %w", err)
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(file)
}

const maxUnpacked = 512 << 20

// readPacked returns nil for no name.
func readPacked(dir, name string) ([]byte, error) {
	if name == "" {
		return nil, nil
	}
	data, err := readStored(dir, name)
	if err != nil {
		return nil, err
	}
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(r, maxUnpacked))
	}
	return data, damaged(name, err)
}

// ReadElements reads a packed list of elements. It returns nil for no name.
func ReadElements(dir, name string) (*dom.Snapshot, error) {
	data, err := readPacked(dir, name)
	if data == nil || err != nil {
		return nil, err
	}
	var s dom.Snapshot
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, damaged(name, err)
	}
	for _, row := range s.Styles {
		if len(row) != len(s.Properties) {
			return nil, damaged(name, errors.New("a style has the wrong length"))
		}
	}
	for i, e := range s.Elements {
		if e.Parent >= i || e.Style < 0 || e.Style >= len(s.Styles) {
			return nil, damaged(name, fmt.Errorf("element %d points outside the file", i))
		}
	}
	return &s, nil
}

func damaged(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s is damaged; capture the page again: %w", name, err)
}
