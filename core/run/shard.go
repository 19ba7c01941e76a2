package run

import (
	"encoding/json"
	"fmt"
	"strings"

	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/store"
	"pagepair/core/verdict"
)

// Shard is one of Count equal parts of a run, numbered from 1. The zero value is the whole run.
type Shard struct{ Index, Count int }

func (s Shard) check() error {
	if s != (Shard{}) && (s.Index < 1 || s.Index > s.Count) {
		return fmt.Errorf("there is no shard %d of %d; shards are numbered from 1 to their count", s.Index, s.Count)
	}
	return nil
}

func (s Shard) holds(place int) bool { return s.Count == 0 || place%s.Count == s.Index-1 }

// shard is nil for a whole run.
func (d *driver) shard() *result.Shard {
	s := d.o.Shard
	if s.Count == 0 {
		return nil
	}
	record := &result.Shard{Index: s.Index, Count: s.Count, Project: fingerprint(d.o.App), Pages: store.Digest([]byte(strings.Join(d.keys, "\n"))), Total: len(d.keys)}
	record.Accepted = d.o.Approvals.AcceptedOn(verdict.AdvertsKey)
	for _, pairs := range d.yielded {
		record.Yields = append(record.Yields, len(pairs))
	}
	return record
}

// fingerprint leaves out what does not bear on a verdict or could hold a secret.
func fingerprint(app project.App) string {
	app.OutputPath = ""
	settings, _ := json.Marshal(app.WithoutAccess()) // plain data always marshals
	return store.Digest(settings)
}
