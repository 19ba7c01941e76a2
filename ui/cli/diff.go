package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"pagepair/core/atomicfile"
	"pagepair/core/picture"
	"pagepair/core/pixeldiff"
	"pagepair/core/probe"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/source/files"
	"pagepair/core/store"
	"pagepair/core/verdict"
	"pagepair/core/zone"
)

type diffFlags struct {
	output
	algorithm, tolerance string
	seed                 uint64
	budget               int
	exclude, oracles     []string
	overlay, project     string
	url, stagingURL      string
	allowCommands        bool
}

func diffCommand() *cobra.Command {
	var f diffFlags
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Compare two screenshots or saved responses, or two folders of them",
		Long: `Compares production's picture or folder A with staging's B. The files in two
folders are paired by their relative names, whatever a picture's letter case or
format. A file that only one side has is a difference. No browser is needed, and
nothing is written unless you ask.

HTML and other saved responses go to the HTML oracles, and each sub-folder of them
is a test case.`,
		Example: `  pagepair diff old.png new.png --overlay changes.png
  pagepair diff shots/live shots/next --exclude 40,120,768,210 --json
  pagepair diff old.png new.png --algorithm mart9b --tolerance exact
  pagepair diff responses/live responses/next --oracle text --oracle path`,
		Args: takes(2, 2, "two files or two folders"),
		RunE: stoppable(func(ctx context.Context, args []string) error {
			options, err := f.options(args[0], args[1])
			if err == nil && isDir(args[0]) && f.overlay != "" {
				err = options.Inputs().CheckFolder(f.overlay)
			} else if err == nil {
				err = f.inputs(options).CheckFiles(f.overlay)
			}
			if err != nil {
				return f.deliver(nil, err)
			}
			if picture.Supported(args[0]) && !isDir(args[0]) {
				// One pair of pictures leaves next to nothing to collect, and both cores are needed for decoding.
				defer debug.SetGCPercent(debug.SetGCPercent(-1))
			} else {
				CollectRarely()
			}
			r, err := f.execute(ctx, options)
			if err == nil && f.overlay != "" {
				err = f.writeOverlays(ctx, r, options, isDir(args[0]))
			}
			return f.deliver(r, err)
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&f.algorithm, "algorithm", "", "pixel `selector` that finds the first failure: "+listOf(probe.All()))
	flags.StringVar(&f.tolerance, "tolerance", "", "what is forgiven: "+listOf(pixeldiff.Tolerances())+" (default: strict)")
	flags.Uint64Var(&f.seed, "seed", 0, "fixes the selector's order (default: 1)")
	flags.IntVar(&f.budget, "budget", 0, "let a sample of this many `probes` decide, instead of every pixel")
	flags.StringArrayVar(&f.exclude, "exclude", nil, "leave out the rectangle `x1,y1,x2,y2`; may be repeated")
	flags.StringSliceVar(&f.oracles, "oracle", nil, "`name` of what decides: "+listOf(project.App{}.AllOracles())+"; may be repeated (default: pixels and path; for responses text, tag++ and path)")
	flags.StringVar(&f.url, "url", "", "`address` of the site that A's responses were saved from, which is then no difference")
	flags.StringVar(&f.stagingURL, "stgurl", "", "the same `address` for B")
	allowCommandsFlag(cmd, &f.allowCommands)
	flags.StringVar(&f.overlay, "overlay", "", "write a picture of the differences to this PNG `file`; for two folders, into this folder")
	flags.StringVar(&f.project, "project", "", "take zones, comparison settings and approvals from this project `file`")
	f.flags(cmd, "also write a run `folder` with reports")
	return cmd
}

func listOf[S ~string](names []S) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(names), "[]"), " ", ", ")
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil && !strings.Contains(path, "://") {
		return whole
	}
	return path
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (f *diffFlags) options(production, staging string) (run.Options, error) {
	o := run.Options{AllowCommands: f.allowCommands, Lookup: os.LookupEnv}
	if f.project != "" {
		doc, err := load(f.project)
		if err != nil {
			return o, err
		}
		if o.Approvals, err = store.LoadApprovals(store.ApprovalsPath(f.project)); err != nil {
			return o, err
		}
		a := doc.App
		o.Origin, o.Reads = store.OriginOf(doc, "", f.dir), store.InputsOf(doc.Path, doc.Dir(), a, o.Lookup)
		o.App, o.Dir = verdict.WithRules(project.App{Files: a.Files, CustomOracles: a.CustomOracles, Hide: a.Hide}, a), doc.Dir()
		// The project's folder is where its commands run, but not where A and B start from.
		production, staging = absolute(production), absolute(staging)
	}
	app := &o.App
	for _, path := range []string{production, staging} {
		if strings.HasPrefix(path, "http://") || strings.HasPrefix(path, "https://") {
			return o, errors.New(`diff compares stored screenshots; for two sites, use "pagepair init --url A --stgurl B" and "pagepair run"`)
		}
	}
	app.Files.Production, app.Files.Staging = project.Escape(production), project.Escape(staging)
	app.Files.URL, app.Files.StagingURL = cmp.Or(f.url, app.Files.URL), cmp.Or(f.stagingURL, app.Files.StagingURL)
	app.Algorithm, app.Tolerance = cmp.Or(f.algorithm, app.Algorithm), cmp.Or(f.tolerance, app.Tolerance)
	app.Seed, app.Budget = cmp.Or(f.seed, app.Seed), cmp.Or(f.budget, app.Budget)
	if len(f.oracles) > 0 {
		app.Oracles = nil
		for _, name := range f.oracles {
			app.Oracles = append(app.Oracles, result.Oracle(strings.ToLower(strings.TrimSpace(name))))
		}
	}
	for _, text := range f.exclude {
		rect, err := parseRectangle(text)
		if err != nil {
			return o, err
		}
		app.Exclude = append(app.Exclude, zone.Zone{Rect: rect})
	}
	if problems := app.Check(); len(problems) > 0 {
		return o, project.Problems(problems)
	}
	algorithm, _ := probe.Parse(app.Algorithm)
	tolerance, _ := pixeldiff.ParseTolerance(app.Tolerance)
	app.Algorithm, app.Tolerance = string(algorithm), string(tolerance)
	return o, nil
}

func parseRectangle(text string) (image.Rectangle, error) {
	var n [4]int
	parts := strings.Split(text, ",")
	ok := len(parts) == len(n)
	for i := 0; ok && i < len(n); i++ {
		value, err := strconv.ParseInt(strings.TrimSpace(parts[i]), 10, 32)
		n[i], ok = int(value), err == nil
	}
	if !ok || n[2] <= n[0] || n[3] <= n[1] {
		return image.Rectangle{}, fmt.Errorf("--exclude takes left,top,right,bottom in pixels, with right past left and bottom past top, such as 40,120,768,210; not %q", text)
	}
	return image.Rect(n[0], n[1], n[2], n[3]), nil
}

// inputs include the run folder's files, from which overlays are drawn.
func (f *diffFlags) inputs(o run.Options) store.Inputs { return o.Inputs().WithRun(f.dir) }

// writeOverlays writes one picture for two files, and for two folders one for
// each pair that differs.
func (f *diffFlags) writeOverlays(ctx context.Context, r *result.Run, o run.Options, folders bool) error {
	var pairs []result.Pair
	var paths []string
	for _, pair := range r.Pairs {
		if pair.Status == result.Error || pair.Production.Image == "" || pair.Staging.Image == "" || folders && pair.Status == result.Same {
			continue
		}
		path := f.overlay
		if folders {
			path = filepath.Join(f.overlay, filepath.FromSlash(strings.TrimSuffix(pair.Name, ".png")+".png"))
		}
		pairs, paths = append(pairs, pair), append(paths, path)
	}
	if err := f.inputs(o).CheckFiles(paths...); err != nil {
		return err
	}
	for i, pair := range pairs {
		screen, err := f.firstChanged(ctx, o.App, pair)
		if err != nil {
			return err
		}
		var png bytes.Buffer
		if err := picture.Encode(&png, screen.Comparison.Overlay(screen.Staging.Image)); err != nil {
			return err
		}
		if folders {
			_ = os.MkdirAll(filepath.Dir(paths[i]), 0o755) // the write reports it
		}
		if err := atomicfile.Write(paths[i], png.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

// firstChanged is the first screen that both sides have and that has a change, or else the first.
func (f *diffFlags) firstChanged(ctx context.Context, app project.App, pair result.Pair) (screen verdict.ScreenPair, err error) {
	var evidence verdict.Evidence
	if f.dir == "" {
		evidence, err = files.Evidence(app.Files, &pair)
	} else {
		evidence, err = store.ReadEvidence(f.dir, &pair)
	}
	if err != nil {
		return screen, err
	}
	inspection, err := verdict.Inspect(ctx, verdict.RulesFor(app, &pair), pair, evidence)
	if err != nil {
		return screen, err
	}
	i := slices.IndexFunc(inspection.Screens, func(s verdict.ScreenPair) bool { return s.Comparison != nil && s.Comparison.Different })
	return inspection.Screen(max(i, 0)), nil
}
