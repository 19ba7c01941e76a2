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
