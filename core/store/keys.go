package store

import (
	"fmt"
	"strconv"

	"pagepair/core/project"
)

// PageIDs are what follows each listed page's name in its pairs' keys. Decisions and
// baselines are stored by key, so these never change. A page with steps is known by
// its title, or else by its steps, so that its key survives a reordering of the list.
func PageIDs(pages []project.Page, names []string) []string {
	ids, count := make([]string, len(pages)), map[string]int{}
	for i, page := range pages {
		if len(page.Steps) > 0 && page.Name != "" {
			ids[i] = " ~" + page.Name
		} else if len(page.Steps) > 0 {
			ids[i] = " ~" + Digest(fmt.Appendf(nil, "%q", page.Steps))[:8]
		}
		identity := names[i] + ids[i]
		if count[identity]++; count[identity] > 1 {
			ids[i] += " ~" + strconv.Itoa(count[identity])
		}
	}
	return ids
}
