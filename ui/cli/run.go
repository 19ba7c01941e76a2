package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"pagepair/capture"
	"pagepair/core/project"
	"pagepair/core/retest"
	"pagepair/core/run"
	"pagepair/core/store"
)

// collectFrom is the heap, in bytes, that garbage may not push a run beyond. Left
// to itself the collector lets it double, which is much after a very tall page.
const collectFrom = 600 << 20

// LimitMemory has garbage collected from there on, unless the user has set a limit.
func LimitMemory() { limitMemory(collectFrom) }

func limitMemory(bytes int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(bytes)
	}
}

// CollectRarely is for thousands of responses, whose trees are garbage at once.
func CollectRarely() {
	const enough = 430 << 20 // more saves no time
	if limitMemory(enough); os.Getenv("GOGC") == "" {
		debug.SetGCPercent(600)
	}
}

// siteFlags are shared by the commands that open a project's pages.
type siteFlags struct {
	url, stagingURL string
	only            []string
	jobs            int
	allowCommands   bool
}

func (f *siteFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.url, "url", "", "production's `address`, in place of the project's")
	cmd.Flags().StringVar(&f.stagingURL, "stgurl", "", "staging's `address`, in place of the project's")
	cmd.Flags().StringArrayVar(&f.only, "only", nil, "only pages or files whose name matches this `glob`; may be repeated")
	cmd.Flags().IntVarP(&f.jobs, "jobs", "j", 0, "pages in work at once (default: by the number of cores)")
}

func allowCommandsFlag(cmd *cobra.Command, allow *bool) {
	cmd.Flags().BoolVar(allow, "allow-commands", false, "run the commands of the project's custom_oracles; only for a project that you trust")
}

// options loads the project and applies the flags. The document stays as loaded.
func (f *siteFlags) options(path string) (*project.Document, run.Options, error) {
	doc, err := load(path)
	if err != nil {
		return nil, run.Options{}, err
	}
	if f.jobs < 0 {
		return nil, run.Options{}, fmt.Errorf("--jobs must be 1 or more, not %d", f.jobs)
	}
	flagged := *doc
	flagged.App.URL, flagged.App.StagingURL = cmp.Or(f.url, doc.App.URL), cmp.Or(f.stagingURL, doc.App.StagingURL)
	hideSecretsOf(flagged.App)
	for _, p := range flagged.App.Check() {
		if p.Key == "url" && f.url != "" || p.Key == "stgurl" && f.stagingURL != "" {
			return nil, run.Options{}, fmt.Errorf("--%s: %s", p.Key, p.Message)
		}
	}
	options := run.Options{App: flagged.App, Dir: doc.Dir(), Only: f.only, Jobs: f.jobs, Lookup: os.LookupEnv, Browsers: capture.NewLauncher(), AllowCommands: f.allowCommands}
	options.Reads = store.Inputs{doc.Path, store.ApprovalsPath(doc.Path)}
	return doc, options, flagged.Check()
}

// forProject readies a run of the project: its folder unless a flag has named one,
// its last run and its decisions, from the file approvals if that is not empty.
func (o *output) forProject(doc *project.Document, approvals string, options *run.Options) (err error) {
	if o.dir == "" {
		if o.dir, err = runFolder(doc); err != nil {
			return err
		}
	}
	options.Origin, options.Reads = store.OriginOf(doc, approvals, o.dir), options.Reads.With(approvals)
	options.Last = retest.LastIn(o.dir, doc)
	options.Approvals, err = store.LoadApprovals(cmp.Or(approvals, store.ApprovalsPath(doc.Path)))
	return err
}

// runFolder is where a project's runs go unless a flag says otherwise.
func runFolder(doc *project.Document) (string, error) {
	app, err := project.App{OutputPath: doc.App.OutputPath}.WithDefaults().Expand(os.LookupEnv)
	return project.Resolve(doc.Dir(), app.OutputPath), err
}

func runCommand() *cobra.Command {
	var (
		site             siteFlags
		out              output
		shard, approvals string
		again            bool
	)
	prepare := func(path string) (run.Options, error) {
		doc, options, err := site.options(path)
		if err != nil {
			return options, err
		}
		if options.Shard, err = parseShard(shard); err != nil {
			return options, err
		}
		err = out.forProject(doc, approvals, &options)
		if options.Retest = again; again && err == nil {
			err = checkLastRun(doc, out.dir)
		}
		return options, err
	}
	cmd := &cobra.Command{
		Use:   "run PROJECT",
		Short: "Capture and compare a project's pages, with no window",
		Long: `Captures both sides, compares them, and fills a run folder with result.json,
report.html, junit.xml, summary.md and the screenshots. Changes that were accepted
in the project's approvals file do not fail the run. ${NAMES} in the project take
their values from the environment. Ctrl-C keeps the pages that are finished.

Says which rejected edits were fixed, which are still broken, and which are new.`,
		Example: `  pagepair run shop.yml
  pagepair run shop.yml --stgurl https://pr-128.shop.example --only "/events/**"
  pagepair run shop.yml --retest
  pagepair run shop.yml --shard 2/4 --out shard-2`,
		Args: takesProject,
		RunE: stoppable(func(ctx context.Context, args []string) error {
			options, err := prepare(args[0])
			if err != nil {
				return out.deliver(nil, err)
			}
			LimitMemory()
			return out.compare(ctx, options)
		}),
	}
	site.add(cmd)
	allowCommandsFlag(cmd, &site.allowCommands)
	out.flags(cmd, "run `folder` (default: the project's output_path)")
	cmd.Flags().BoolVar(&again, "retest", false, "capture only the pages with open or rejected changes or errors, and keep the rest of the last run")
	cmd.Flags().StringVar(&shard, "shard", "", "run only part `i/n` of the pages; \"pagepair merge\" joins the parts")
	cmd.Flags().StringVar(&approvals, "approvals", "", "approvals `file` (default: the project's name with .approvals)")
	return cmd
}

// checkLastRun looks at the folder's very last run. One that was stopped may know of faults that the finished one before it does not.
func checkLastRun(doc *project.Document, dir string) error {
	if !store.IsRun(dir) {
		return fmt.Errorf("there is no run in %s to retest; run the project without --retest first", dir)
	}
	stored, err := openRunOf(doc, dir)
	if err != nil {
		return err
	}
	defer stored.folder.Close()
	return retest.Check(stored.run)
}

func parseShard(text string) (run.Shard, error) {
	if text == "" {
		return run.Shard{}, nil
	}
	i, n, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(strings.TrimSpace(i))
	count, errCount := strconv.Atoi(strings.TrimSpace(n))
	if errIndex != nil || errCount != nil || index < 1 || index > count {
		return run.Shard{}, fmt.Errorf("--shard takes i/n with i from 1 to n, such as 2/4, not %q", text)
	}
	return run.Shard{Index: index, Count: count}, nil
}

func mergeCommand() *cobra.Command {
	var out output
	cmd := &cobra.Command{
		Use:   "merge DIR... --out DIR",
		Short: "Join the shards of a run into one run folder",
		Long: `Joins the run folders, or their ZIPs, that "run --shard" made. A missing or doubled
shard, or one from another project, is an error. The exit code is the whole run's.`,
		Example: "  pagepair merge shard-1 shard-2 shard-3 --out pagepair-out",
		Args:    takes(1, math.MaxInt, "the run folders of all shards"),
		RunE: stoppable(func(ctx context.Context, args []string) error {
			out.dir = cmp.Or(out.dir, project.App{}.WithDefaults().OutputPath)
			return out.deliver(store.Merge(ctx, args, out.dir, out.report))
		}),
	}
	out.flags(cmd, "run `folder` to write (default: pagepair-out)")
	return cmd
}
