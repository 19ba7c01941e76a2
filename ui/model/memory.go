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

// remember notes what is open, and where the tester is in it.
func (m *Model) remember() {
	const most = 10
	if path := m.Source(); path != "" {
		memory := m.env.Memory
		memory.Forget(path)
		memory.Recent = slices.Insert(memory.Recent[:min(len(memory.Recent), most-1)], 0, Recent{path, m.place(), m.filter})
		memory.Save()
	}
}

// resume goes to where the tester stopped, or else to the first open change.
func (m *Model) resume() {
	var last Recent
	if i := slices.IndexFunc(m.env.Memory.Recent, func(r Recent) bool { return r.Path == m.Source() }); i >= 0 {
		last = m.env.Memory.Recent[i]
	}
	if m.Pair(last.Place.Key) != nil {
		m.filter = last.Filter
		m.goTo(last.Place)
	} else {
		m.start()
	}
	m.remember()
}

// start selects the first pair that needs a look.
func (m *Model) start() {
	first := 0
	for i := len(m.pairs()) - 1; i >= 0; i-- {
		if m.Tally(&m.run.Pairs[i]).Open > 0 {
			first = i
		}
	}
	if len(m.pairs()) > 0 {
		m.SelectPage(m.run.Pairs[first].Key)
	}
}
