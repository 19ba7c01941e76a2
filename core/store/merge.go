package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pagepair/core/result"
	"pagepair/core/verdict"
)

// part is one shard's run folder.
type part struct {
	path   string
	folder *Folder
	run    *result.Run
}

// Merge joins the run folders, or their ZIPs, of all shards of a run into the
// run folder out. A missing or doubled shard, or one from another run, is an
// error, and then the result is nil and nothing is written.
func Merge(ctx context.Context, paths []string, out string, report Report) (*result.Run, error) {
	var parts []part
	var inputs Inputs
	for _, path := range paths {
		folder, err := Open(path)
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
	merged, err := Create(out, inputs)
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
	if err := merged.Finish(run, settings, report); err != nil {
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
		if holders[shard.Index] = p.path; !yieldsFit(p.run) {
			return fmt.Errorf("%s does not hold the pairs that it lists; run that shard again", p.path)
		}
		if !p.run.Finished {
			continue
		}
		if finished = cmp.Or(finished, &p); shard.Pages != finished.run.Shard.Pages {
			return fmt.Errorf("%s and %s split different lists of pages (%d and %d), so some may not have been compared; the site or --only changed between them, so run the shards again",
				finished.path, p.path, finished.run.Shard.Total, shard.Total)
		}
		if want := (shard.Total + shard.Count - shard.Index) / shard.Count; len(shard.Yields) != want {
			return fmt.Errorf("%s holds %d of its %d pages; run that shard again", p.path, len(shard.Yields), want)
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

func yieldsFit(run *result.Run) bool {
	left := len(run.Pairs)
	for _, n := range run.Shard.Yields {
		if left -= n; n < 0 || left < 0 {
			return false
		}
	}
	return left == 0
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
		run.ThirdParties = result.JoinHosts(run.ThirdParties, p.run.ThirdParties)
		longest = max(longest, len(p.run.Shard.Yields))
	}
	dealt := make([]int, len(parts))
	for visit := range longest {
		for i, p := range parts {
			if yields := p.run.Shard.Yields; visit < len(yields) {
				run.Pairs, dealt[i] = append(run.Pairs, p.run.Pairs[dealt[i]:][:yields[visit]]...), dealt[i]+yields[visit]
			}
		}
	}
	run.Error = strings.Join(failures, "; ")
	verdict.Conclude(run, func(pair *result.Pair) {
		for i, change := range pair.Changes {
			pair.Changes[i].Approved = slices.Contains(parts[0].run.Shard.Accepted, change.ID)
		}
		verdict.Settle(pair)
	})
	return run
}
