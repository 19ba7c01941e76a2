package model

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"pagepair/core/atomicfile"
	"pagepair/core/store"
)

// Memory is what the window remembers between launches. It holds no secret and
// nothing that a project needs, so a file that cannot be read or written only
// means starting afresh.
type Memory struct {
	// Recent are projects and runs, the latest first.
	Recent     []Recent `json:"recent"`
	Reviewer   string   `json:"reviewer,omitempty"`
	Appearance string   `json:"appearance,omitempty"`
	// Window is the width and height of the window's content.
	Window [2]float32 `json:"window,omitzero"`
	// Panels are the widths of the page list and of the panel at the right.
	Panels [2]float32 `json:"panels,omitzero"`
	// Folder is where a file was last chosen.
	Folder string `json:"folder,omitempty"`

	path     string
	fallback string
}

// Recent is something that was open, and where the tester stopped in it.
type Recent struct {
	Path   string `json:"path"`
	Place  place  `json:"place"`
	Filter Filter `json:"filter"`
}

// LoadMemory reads the memory that is kept in a folder.
func LoadMemory(dir string) *Memory {
	m := &Memory{path: filepath.Join(dir, "window.json")}
	if data, err := os.ReadFile(m.path); err == nil {
		_ = json.Unmarshal(data, m)
	}
	return m
}

// Save writes the memory.
func (m *Memory) Save() {
	if data, err := json.MarshalIndent(m, "", "  "); err == nil && os.MkdirAll(filepath.Dir(m.path), 0o700) == nil {
		_ = atomicfile.Write(m.path, data)
	}
}

// Signature is the name that decisions are recorded under.
func (m *Memory) Signature() string {
	if m.Reviewer != "" {
		return m.Reviewer
	}
	if m.fallback == "" {
		m.fallback = store.Reviewer()
	}
	return m.fallback
}

// Forget takes a path off the recent list.
func (m *Memory) Forget(path string) {
	m.Recent = slices.DeleteFunc(m.Recent, func(r Recent) bool { return r.Path == path })
}

// add puts something first on the recent list, and saves that.
func (m *Memory) add(latest Recent) {
	const most = 10
	m.Forget(latest.Path)
	m.Recent = slices.Insert(m.Recent[:min(len(m.Recent), most-1)], 0, latest)
	m.Save()
}

// recall is empty for a path that is not on the recent list.
func (m *Memory) recall(path string) Recent {
	if i := slices.IndexFunc(m.Recent, func(r Recent) bool { return r.Path == path }); i >= 0 {
		return m.Recent[i]
	}
	return Recent{}
}
