package probe

import "math"

// Patience is how many probes are worth making for a first failure when the
// verdict is already known: a second or two of work. It is a count and not a
// time, so that a run gives the same result on every machine. 0 means no limit.
func (a Algorithm) Patience() int {
	const draws = 4 << 20 // of FSCS, the slow part of all the adaptive selectors
	switch a {
	case "fscs":
		return draws
	case "mart4", "mart4b":
		return 4 * draws
	case "mart9", "mart9b", "rt":
		return 9 * draws
	default:
		return 0
	}
}

// Missable is the size in pixels of a change that a budget of probes among so
// many pixels could miss. A sequential selector misses all that it has not
// reached. For the others it is the size that uniform sampling misses once in
// twenty times.
func (a Algorithm) Missable(pixels, budget int) int {
	if budget >= pixels {
		return 0
	}
	if a.sequential() {
		return pixels - budget
	}
	size := math.Log(1.0/20) / math.Log1p(-float64(budget)/float64(pixels))
	return min(int(math.Ceil(size)), pixels-budget)
}
