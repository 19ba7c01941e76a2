package store

import (
	"fmt"
	"strconv"
	"strings"

	"pagepair/core/browser"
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
			ids[i] = " ~" + Digest(fmt.Appendf(nil, "%q", keyed(page.Steps)))[:8]
		}
		if page.Role != "" {
			ids[i] += " ~as " + strings.ToLower(page.Role)
		}
		identity := names[i] + ids[i]
		if count[identity]++; count[identity] > 1 {
			ids[i] += " ~" + strconv.Itoa(count[identity])
		}
	}
	return ids
}

// keyedStep is what a key knows of a step. Its printed form is digested, so it gets no other field.
type keyedStep struct{ Action, Selector, Value string }

func keyed(steps []browser.Step) (all []keyedStep) {
	for _, s := range steps {
		if s.Action == browser.Upload { // an export may copy the file elsewhere
			s.Value = s.File()
		}
		all = append(all, keyedStep{string(s.Action), s.Selector, s.Value})
	}
	return all
}

// StageIDs follow a page's id, one for each of its browser.Stages. The picture at the end of the steps has none.
func StageIDs(steps []browser.Step) (ids []string) {
	count := map[string]int{}
	for _, end := range browser.Stages(steps) {
		id := ""
		if end > 0 && steps[end-1].Action == browser.Shot {
			id = " @" + steps[end-1].Value
		}
		if count[id]++; count[id] > 1 {
			id += " ~" + strconv.Itoa(count[id])
		}
		ids = append(ids, id)
	}
	return ids
}
