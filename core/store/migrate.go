package store

import (
	"cmp"
	"slices"
	"strings"

	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/result"
)

// migrate fills in, from what release 1 did record, the fields of a run that it lacked.
func (f *Folder) migrate(run *result.Run) {
	if run.Shard != nil && run.Shard.Yields == nil {
		run.Shard.Yields = slices.Repeat([]int{1}, len(run.Pairs))
	}
	var captured []*result.Pair
	for i := range run.Pairs {
		pair := &run.Pairs[i]
		if pair.Status == result.Skipped && pair.Skipped == "" {
			pair.Skipped = cmp.Or(strings.Join(pair.Warnings, "; "), "it was not compared")
		}
		if pair.Staging.Browser != "" && pair.Staging.Image != "" && pair.Staging.Ended == "" {
			captured = append(captured, pair)
			findEnds(pair)
		}
	}
	if captured != nil {
		app, _ := f.Settings() // whoever needs them says that they are damaged
		findItems(captured, app)
	}
}

// findEnds takes where the sides ended from the change that says so.
func findEnds(pair *result.Pair) {
	pair.Production.Ended, pair.Staging.Ended = pair.Name, pair.Name
	for _, change := range pair.Changes {
		if ends, ok := strings.CutPrefix(change.Summary, pair.Name+" leads to "); ok && change.Oracle == result.Path {
			pair.Production.Ended, pair.Staging.Ended, _ = strings.Cut(ends, " → ")
		}
	}
}

// findItems gives the pairs of one name and title, in each browser and viewport, the items that have those, in turn.
func findItems(pairs []*result.Pair, app project.App) {
	items, bases := map[[2]string][]string{}, crawl.Bases(app.URL, app.StagingURL)
	for i, item := range app.Items() {
		name, _ := crawl.Listed(app.Pages[i].Path, bases...)
		items[[2]string{name, app.Pages[i].Name}] = append(items[[2]string{name, app.Pages[i].Name}], item)
	}
	taken := map[[3]string]int{}
	for _, pair := range pairs {
		parts := strings.SplitN(pair.Key, "/", 4) // sites, the browser, the viewport, the page
		if pair.Kind != result.Sites || len(parts) < 4 {
			continue
		}
		view := [3]string{pair.Name, pair.Title, parts[1] + "/" + parts[2]}
		if own := items[[2]string{pair.Name, pair.Title}]; taken[view] < len(own) {
			pair.Item = own[taken[view]]
		}
		taken[view]++
	}
}
