package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"pagepair/core/atomicfile"
	"pagepair/core/explore"
)

// The usage model's files in a run folder.
const (
	ModelFile = "model.json"
	dotFile   = "model.dot"
)

// SaveModel writes an exploration's usage model, after ReserveModel.
func (f *Folder) SaveModel(m *explore.Model) error {
	data, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	return errors.Join(atomicfile.Write(filepath.Join(f.dir, ModelFile), append(data, '\n')), atomicfile.Write(filepath.Join(f.dir, dotFile), m.DOT()))
}

// ReadModel reads the usage model that the last exploration left in a run folder.
func ReadModel(dir string) (*explore.Model, error) {
	data, err := readStored(dir, ModelFile)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%s holds no usage model; explore the project first", dir)
	} else if err != nil {
		return nil, err
	}
	var m explore.Model
	err = json.Unmarshal(data, &m)
	if err == nil && m.Version > explore.Version {
		return nil, fmt.Errorf("%s was written by a newer pagepair; update this one", ModelFile)
	}
	for i, s := range m.States {
		if s.ID != i {
			err = errors.New("its states are out of order")
		}
	}
	for _, t := range m.Transitions {
		if min(t.From, t.To) < 0 || max(t.From, t.To) >= len(m.States) {
			err = errors.New("a transition names no state")
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged; explore the project again: %w", ModelFile, err)
	}
	return &m, nil
}
