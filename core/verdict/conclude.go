package verdict

import (
	"slices"

	"pagepair/core/result"
)

// Conclude is the pass over a whole run, after its pairs are settled. It may be
// repeated, and changes no pair's status.
//
// An unfinished run, or one in which nothing was looked at, is an error: silence
// must never read as a pass. Only a shard may be so, since the merged run is concluded again.
func Conclude(run *result.Run) {
	n := run.Count()
	blind := run.Shard == nil && n.Different == 0 && !slices.ContainsFunc(run.Pairs, lookedAt)
	switch {
	case !run.Finished || run.Error != "" || n.Error > 0 || blind:
		run.Status = result.Error
	case n.Different > 0:
		run.Status = result.Different
	case n.Approved > 0:
		run.Status = result.Approved
	default:
		run.Status = result.Same
	}
}

// lookedAt is false for a pair that is skipped, or is nothing but a gap.
func lookedAt(pair result.Pair) bool {
	return pair.Status != result.Skipped && (len(pair.Staging.Gaps) == 0 || pair.Staging.Image != "")
}
