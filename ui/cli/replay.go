package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/source/requests"
)

func replayCommand() *cobra.Command {
	var (
		site   siteFlags
		out    output
		rate   float64
		assets bool
	)
	prepare := func(path string, files []string) (run.Options, error) {
		doc, options, err := site.options(path)
		if err != nil {
			return options, err
		}
		settings := &options.App.Replay
		options.Replay, settings.Rate, settings.Assets = files, cmp.Or(rate, settings.Rate), assets || settings.Assets
		if problems := options.App.Check(); len(problems) > 0 {
			return options, project.Problems(problems)
		}
		err = out.forProject(doc, "", &options)
		return options, err
	}
	cmd := &cobra.Command{
		Use:   "replay PROJECT FILE...",
		Short: "Send recorded requests to both sides and compare the responses",
		Long: `Reads recordings, HAR files and access logs in the common or combined format,
groups the requests into test cases by user and time, and sends each case to both
sides with cookies and CSRF tokens of its own. The HTML oracles judge the responses.

Requests that may change something are held back unless the project's "writes" allows them.`,
		Example: `  pagepair replay shop.yml purchase.har
  pagepair replay shop.yml access.log access.log.2.gz --rate 50 --out replayed`,
		Args: takes(2, math.MaxInt, "a project, and recordings, HAR files or access logs"),
		RunE: stoppable(func(ctx context.Context, args []string) error {
			CollectRarely()
			options, err := prepare(args[0], args[1:])
			if err != nil {
				return out.deliver(nil, err)
			}
			return out.compare(ctx, options)
		}),
	}
	site.add(cmd)
	out.flags(cmd, "run `folder` (default: the project's output_path)")
	allowCommandsFlag(cmd, &site.allowCommands)
	cmd.Flags().Float64Var(&rate, "rate", 0, fmt.Sprintf("most `requests` a second to each side (default: the project's, or %d)", project.DefaultRate))
	cmd.Flags().BoolVar(&assets, "assets", false, "also replay requests for style sheets, scripts, pictures and fonts")
	return cmd
}

type recordFlags struct {
	siteFlags
	file, side, start, page string
}

func recordCommand() *cobra.Command {
	var f recordFlags
	cmd := &cobra.Command{
		Use:   "record PROJECT",
		Short: "Log the HTTP requests that you cause in a browser, for a replay",
		Long: `Opens one side in Chrome, signed in as the project says, and writes its requests to
a HAR file when you close the browser or press Ctrl-C. What you do there really
happens on that site. The file keeps no password, cookie or token.

To record clicks and compare pictures, use Record a flow in the window.`,
		Example: "  pagepair record shop.yml --out purchase.har\n  pagepair replay shop.yml purchase.har",
		Args:    takesProject,
		RunE:    stoppable(func(ctx context.Context, args []string) error { return f.record(ctx, args[0]) }),
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.file, "out", "o", "", "HAR `file` to write (default: a new recording.har beside the project)")
	flags.StringVar(&f.side, "side", string(result.Staging), "`site` to open: staging or production")
	flags.StringVar(&f.start, "start", "/", "`path` of the first page")
	flags.StringVar(&f.page, "page", "", "record the steps of the page of this `name` under onlytest, with no window")
	flags.StringVar(&f.url, "url", "", "production's `address`, in place of the project's")
	flags.StringVar(&f.stagingURL, "stgurl", "", "staging's `address`, in place of the project's")
	return cmd
}

func (f *recordFlags) record(ctx context.Context, path string) error {
	doc, options, err := f.options(path)
	if err != nil {
		return err
	}
	last, _ := runFolder(doc) // without its ${NAME} there is no such folder
	if err := options.Inputs().WithRun(last).CheckFiles(f.file); err != nil {
		return err
	}
	take, err := f.take(doc)
	if err != nil {
		return err
	}
	if f.page == "" {
		// Here Ctrl-C is the end of the work and not its undoing.
		take.Done, ctx = ctx.Done(), context.WithoutCancel(ctx)
		say("Logging requests on %s. Use the site, then close the browser or press Ctrl-C.", take.Side)
	}
	saved, err := run.Record(ctx, options, take)
	if err != nil {
		return err
	}
	fmt.Printf("Saved %s in %s.\n", report.Plural(saved.Requests, "request"), take.File)
	if len(saved.Names) > 0 {
		say("It has no passwords. To replay it, set these environment variables: %s", strings.Join(saved.Names, ", "))
	}
	return nil
}

func (f *recordFlags) take(doc *project.Document) (requests.Take, error) {
	take := requests.Take{Side: result.SideName(strings.ToLower(f.side)), Start: project.Page{Path: f.start}, File: cmp.Or(f.file, requests.NewRecording(doc.Dir()))}
	if sides := []result.SideName{result.Staging, result.Production}; !slices.Contains(sides, take.Side) {
		return take, errors.New(project.Unknown("side", f.side, sides))
	}
	if !isDir(filepath.Dir(take.File)) || isDir(take.File) {
		return take, fmt.Errorf("the recording cannot be written to %s; name a new file in a folder that exists", take.File)
	}
	if f.page == "" {
		if runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
			return take, errors.New("there is no display to open a browser on; record on a desktop, or name a page with steps by --page")
		}
		return take, nil
	}
	i := slices.IndexFunc(doc.App.Pages, func(p project.Page) bool { return len(p.Steps) > 0 && (p.Name == f.page || p.Path == f.page) })
	if i < 0 {
		return take, fmt.Errorf("no page under onlytest has steps and the name or path %q; add one, or record by hand without --page", f.page)
	}
	take.Start = doc.App.Pages[i]
	return take, nil
}
