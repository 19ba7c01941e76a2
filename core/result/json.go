package result

import (
	"bytes"
	"encoding/json"
	"slices"
)

// JSON is the run as result.json holds it. Empty lists are [] and never null,
// so that scripts can loop over them.
func (r *Run) JSON() ([]byte, error) {
	run := *r
	run.Version = Version
	run.Pairs = listed(run.Pairs)
	for i := range run.Pairs {
		pair := &run.Pairs[i]
		pair.Warnings, pair.Changes = listed(pair.Warnings), listed(pair.Changes)
		if pair.Oracles == nil {
			pair.Oracles = map[Oracle]Status{}
		}
		for j, change := range pair.Changes {
			if change.Cause != nil {
				cause := *change.Cause
				cause.Properties = listed(cause.Properties)
				pair.Changes[j].Cause = &cause
			}
		}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(run)
	return out.Bytes(), err
}

// listed returns a copy that is not nil.
func listed[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return slices.Clone(list)
}
