package verdict

import (
	"fmt"

	"pagepair/core/result"
)

// Copy skips a judged pair whose page only repeats its canonical one, which the run compares.
func Copy(pair *result.Pair, canonical string) {
	skip(pair, fmt.Sprintf("left out as a copy of %s, its canonical address, with no change of its own", canonical))
	pair.CopyOf, pair.Zones = canonical, nil
	recordMeasures(pair, nil)
}

// SampledOut is the pair of a page for which others of its template stand.
func SampledOut(key, name, template string, sample int) result.Pair {
	pair := result.NewPair(result.Sites, key, name)
	skip(&pair, fmt.Sprintf("left out by sample, which compares %d of each template among %s", sample, template))
	pair.Template = template
	Settle(&pair)
	return pair
}
