package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pagepair/core/atomicfile"
	"pagepair/core/result"
)

const (
	baselineFile    = "baseline.json"
	baselineVersion = 1
)

// Baseline is a folder of captures that stand in for production. Nothing that
// was stored before is touched until Commit.
type Baseline struct {
	files Folder
	pages map[string]BaselinePage // by key
}

// BaselinePage is one pair's reference. It holds no date, so that storing an
// unchanged page again changes nothing in version control.
type BaselinePage struct {
	Key  string `json:"key"`
	Name string `json:"name"`
	result.Side
	BrowserVersion string `json:"browser_version"`
	System         string `json:"system"`
	// Arrived and Ended are where the browser stood before and after the page's steps.
	Arrived string `json:"arrived"`
	Ended   string `json:"ended"`
	// Links let a crawl notice a page that is no longer linked.
	Links []string `json:"links,omitempty"`
}

type baselineIndex struct {
	Version int            `json:"version"`
	Pages   []BaselinePage `json:"pages"`
}

// OpenBaseline reads the baseline in dir; one that does not exist is empty.
func OpenBaseline(dir string) (*Baseline, error) {
	b := &Baseline{files: Folder{dir: dir}, pages: map[string]BaselinePage{}}
	if exists(filepath.Join(dir, resultFile)) {
		return nil, fmt.Errorf("%s is a run folder; give the baseline a folder of its own", dir)
	}
	file := filepath.Join(dir, baselineFile)
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return b, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w; check the project's baseline", file, atomicfile.Cause(err))
	}
	var index baselineIndex
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &index)
	switch {
	case index.Version > baselineVersion:
		return nil, fmt.Errorf("%s %w (format %d); update pagepair", file, errNewer, index.Version)
	case err != nil && bytes.Contains(data, []byte("\n<<<<<<<")):
		return nil, fmt.Errorf("%s holds a merge conflict; keep either version, then update the baseline", file)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged (%w); restore it, or delete it and store the baseline again", file, err)
	case index.Version < 1:
		return nil, fmt.Errorf("%s is not a baseline of pagepair; choose another folder", file)
	}
	for _, page := range index.Pages {
		b.pages[page.Key] = page
	}
	return b, nil
}

// Dir is the folder that the pages' paths start from.
func (b *Baseline) Dir() string { return b.files.dir }

// Put is Folder.Put for a baseline.
func (b *Baseline) Put(label, ext string, data []byte) (string, error) {
	return b.files.Put(label, ext, data)
}

// Page finds a pair's reference by its key.
func (b *Baseline) Page(key string) (BaselinePage, bool) {
	page, ok := b.pages[key]
	return page, ok
}

// Pages lists the references in order of key.
func (b *Baseline) Pages() []BaselinePage {
	return slices.SortedFunc(maps.Values(b.pages), func(x, y BaselinePage) int { return strings.Compare(x.Key, y.Key) })
}

// Commit stores and drops pages in one atomic step, then deletes the captures
// that are no longer used.
func (b *Baseline) Commit(put []BaselinePage, drop []string) error {
	for _, key := range drop {
		delete(b.pages, key)
	}
	for _, page := range put {
		b.pages[page.Key] = page
	}
	index := baselineIndex{baselineVersion, b.Pages()}
	data, err := json.MarshalIndent(index, "", "  ")
	if err != nil {
		return err
	}
	// If this fails, so does the write, with the better message.
	_ = os.MkdirAll(b.Dir(), 0o755)
	if err := atomicfile.Write(filepath.Join(b.Dir(), baselineFile), append(data, '\n')); err != nil {
		return err
	}
	var used result.Run
	for _, page := range index.Pages {
		used.Pairs = append(used.Pairs, result.Pair{Production: page.Side})
	}
	b.files.sweep(&used)
	return nil
}
