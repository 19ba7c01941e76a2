package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pagepair/core/result"
	"pagepair/core/store"
)

// part is one shard's run folder.
type part struct {
	path   string
	folder *store.Folder
	run    *result.Run
}

// Merge joins the run folders, or their ZIPs, of all shards of a run into the
// run folder out. A missing or doubled shard, or one from another run, is an
// error, and then the result is nil and nothing is written. report is as in Options.
func Merge(ctx context.Context, paths []string, out string, report func(string, *result.Run) error) (*result.Run, error) {
	var parts []part
	var inputs store.Inputs
	for _, path := range paths {
		folder, err := store.Open(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = folder.Close() }() // only removes a ZIP's temporary copy
		run, err := folder.Result()
		if err != nil {
			return nil, err
		}
		parts, inputs = append(parts, part{path, folder, run}), inputs.With(path, folder.Dir())
	}
	if err := checkShards(parts); err != nil {
		return nil, err
	}
	slices.SortFunc(parts, func(a, b part) int { return a.run.Shard.Index - b.run.Shard.Index })
	settings, err := parts[0].folder.Settings()
	if err != nil {
		return nil, err
	}
	merged, err := store.Create(out, inputs)
	if err != nil {
		return nil, err
	}
	defer merged.Close()
	for _, part := range parts {
		if err := errors.Join(merged.Adopt(part.folder.Dir(), part.run), ctx.Err()); err != nil {
			return nil, fmt.Errorf("%s: %w", part.path, err)
		}
	}
	run := join(parts)
	if err := saveRun(merged, run, Options{App: settings, Report: report}); err != nil {
		return nil, err
	}
	return run, nil
}

func checkShards(parts []part) error {
	if len(parts) == 0 {
		return errors.New("name the run folders of the shards to merge")
	}
	first := parts[0]
	var finished *part // a shard that stopped early may not have found every page
	holders := map[int]string{}
	for _, p := range parts {
		shard := p.run.Shard
		switch {
		case shard == nil || shard.Index < 1 || shard.Index > shard.Count:
			return fmt.Errorf("%s is not a shard; only runs made with --shard can be merged", p.path)
		case shard.Project != first.run.Shard.Project:
			return fmt.Errorf("%s is from another project than %s, or from other settings; run every shard with the same file and flags", p.path, first.path)
		case shard.Count != first.run.Shard.Count:
			return fmt.Errorf("%s is one of %d shards, but %s is one of %d; run every shard with the same count", p.path, shard.Count, first.path, first.run.Shard.Count)
		case holders[shard.Index] != "":
			return fmt.Errorf("shard %d/%d is given twice, as %s and %s; name each once", shard.Index, shard.Count, holders[shard.Index], p.path)
		}
		holders[shard.Index] = p.path
		if !p.run.Finished {
			continue
		}
		if finished = cmp.Or(finished, &p); shard.Pages != finished.run.Shard.Pages {
			return fmt.Errorf("%s and %s split different lists of pages (%d and %d), so some may not have been compared; the site or --only changed between them, so run the shards again",
				finished.path, p.path, finished.run.Shard.Total, shard.Total)
		}
		if want := (shard.Total + shard.Count - shard.Index) / shard.Count; len(p.run.Pairs) != want {
			return fmt.Errorf("%s holds %d of its %d pairs; run that shard again", p.path, len(p.run.Pairs), want)
		}
	}
	var missing []string
	for index := 1; index <= first.run.Shard.Count && len(missing) < 20; index++ {
		if holders[index] == "" {
			missing = append(missing, fmt.Sprintf("%d/%d", index, first.run.Shard.Count))
		}
	}
	if missing != nil {
		return fmt.Errorf("missing shard %s; name the run folder of every shard", strings.Join(missing, ", "))
	}
	return nil
}

// join deals the pairs back into the order of an unsharded run.
func join(parts []part) *result.Run {
	run := &result.Run{Version: result.Version, Finished: true, Project: parts[0].run.Project, Started: parts[0].run.Started, Pairs: []result.Pair{}}
	var failures []string
	longest := 0
	for _, p := range parts {
		run.Finished = run.Finished && p.run.Finished
		run.Seconds = max(run.Seconds, p.run.Seconds)
		if p.run.Started.Before(run.Started) {
			run.Started = p.run.Started
		}
		if p.run.Error != "" {
			failures = append(failures, fmt.Sprintf("shard %d/%d: %s", p.run.Shard.Index, p.run.Shard.Count, p.run.Error))
		}
		for _, warning := range p.run.Warnings {
			if !slices.Contains(run.Warnings, warning) {
				run.Warnings = append(run.Warnings, warning)
			}
		}
		longest = max(longest, len(p.run.Pairs))
	}
	for i := range longest {
		for _, p := range parts {
			if i < len(p.run.Pairs) {
				run.Pairs = append(run.Pairs, p.run.Pairs[i])
			}
		}
	}
	run.Error = strings.Join(failures, "; ")
	run.Judge()
	return run
}
