package result

// Shard says which part of a run a result holds. The whole run's pairs are
// dealt out in turn, so the shard's pair i is the run's pair i*Count+Index-1.
type Shard struct {
	Index int `json:"index"` // from 1
	Count int `json:"count"`
	// Project is a digest of the settings, equal for the shards of one project.
	Project string `json:"project"`
	// Pages is a digest of the whole run's keys, and Total is their number.
	Pages string `json:"pages"`
	Total int    `json:"total"`
}
