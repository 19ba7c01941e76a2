package verdict

import (
	"slices"

	"pagepair/core/result"
)

// Conclude is the pass over a whole run, after its pairs are settled. It may be
// repeated. It adds or removes the last pair, that of AdvertsKey, and changes no other.
// decide marks that pair's changes as they were decided.
//
// An unfinished run, or one in which nothing was looked at, is an error: silence
// must never read as a pass. Only a shard may be so, since the merged run is concluded again.
func Conclude(run *result.Run, decide func(*result.Pair)) {
	var history result.History
	if last := len(run.Pairs) - 1; last >= 0 && run.Pairs[last].Key == AdvertsKey {
		run.Pairs, history = run.Pairs[:last], run.Pairs[last].History
	}
	if run.Finished && run.Shard == nil {
		run.Warnings = unmatchedWarnings(run)
		if lost, ok := lostAdverts(run.Pairs); ok {
			lost.History = history
			decide(&lost)
			run.Pairs = append(run.Pairs, lost)
		}
	}
	run.GatherFixed()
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

func lookedAt(pair result.Pair) bool {
	return pair.Status != result.Skipped && !OnlyGaps(&pair) && !wasStopped(&pair)
}

// OnlyGaps reports whether the pair stands for pages or states that were left out, as one from Unvisited does.
func OnlyGaps(pair *result.Pair) bool { return len(pair.Staging.Gaps) > 0 && pair.Staging.Image == "" }
