package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"pagepair/core/atomicfile"
	"pagepair/core/compare"
	"pagepair/core/picture"
	"pagepair/core/pixeldiff"
	"pagepair/core/probe"
	"pagepair/core/report"
	"pagepair/core/run"
	"pagepair/core/store"
	"pagepair/core/zone"
)

type studyFlags struct {
	trials         int
	seed           uint64
	tolerance, csv string
	exclude        []string
	json           bool
}

// studyResult is what "study --json" prints.
type studyResult struct {
	Version   int                 `json:"version"`
	Trials    int                 `json:"trials"`
	Seed      uint64              `json:"seed"`
	Tolerance pixeldiff.Tolerance `json:"tolerance"`
	probe.Findings
	Skipped []unstudied `json:"skipped"`
	Error   string      `json:"error,omitempty"`
}

type unstudied struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

var errOneSided = errors.New("only one side has this picture")

func studyCommand() *cobra.Command {
	var f studyFlags
	cmd := &cobra.Command{
		Use:   "study A B",
		Short: "Measure how soon each pixel selector finds a difference",
		Long: `Lets each of the nine pixel selectors search two screenshots, or each pair in two
folders, many times over. It reports the mean number of probes up to the first
differing pixel (the F-measure) and the time taken, with pairs grouped by the share
of their pixels that differ. The exit code is 0 if the study could be made.`,
		Example: `  pagepair study old.png new.png
  pagepair study shots/live shots/next --trials 200 --csv study.csv`,
		Args: takes(2, 2, "two pictures or two folders"),
		RunE: stoppable(func(ctx context.Context, args []string) error {
			r := studyResult{Version: 1, Trials: f.trials, Seed: max(f.seed, 1), Skipped: []unstudied{}}
			pairs, err := f.measure(ctx, args[0], args[1], &r)
			if r.Findings = probe.Summarise(pairs); err != nil {
				r.Error = err.Error()
			}
			return errors.Join(err, f.deliver(r))
		}),
	}
	flags := cmd.Flags()
	flags.IntVar(&f.trials, "trials", probe.DefaultTrials, "`number` of searches by each selector in each pair")
	flags.Uint64Var(&f.seed, "seed", 1, "seed of the first trial")
	flags.StringVar(&f.tolerance, "tolerance", string(pixeldiff.Exact), "what is forgiven: "+listOf(pixeldiff.Tolerances()))
	flags.StringArrayVar(&f.exclude, "exclude", nil, "leave out the rectangle `x1,y1,x2,y2`; may be repeated")
	flags.StringVar(&f.csv, "csv", "", "write a row for each pair and selector to this `file`")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON, alone on standard output")
	return cmd
}

func (f *studyFlags) settings() (s compare.Settings, err error) {
	const mostTrials = 1_000_000
	var known bool
	if s.Tolerance, known = pixeldiff.ParseTolerance(f.tolerance); !known {
		return s, fmt.Errorf("unknown tolerance %q; use one of %s", f.tolerance, listOf(pixeldiff.Tolerances()))
	}
	if f.trials < 1 || f.trials > mostTrials {
		return s, fmt.Errorf("--trials takes a number from 1 to %d, not %d", mostTrials, f.trials)
	}
	for _, text := range f.exclude {
		rect, err := parseRectangle(text)
		if err != nil {
			return s, err
		}
		s.Exclude = append(s.Exclude, zone.Zone{Rect: rect})
	}
	return s, nil
}

// measure goes on past a pair that cannot be read, and keeps the finished pairs when stopped.
func (f *studyFlags) measure(ctx context.Context, production, staging string, r *studyResult) (measured []probe.Measured, failed error) {
	settings, err := f.settings()
	if err != nil {
		return nil, err
	}
	r.Tolerance = settings.Tolerance
	pairs, err := picture.Match(production, staging, nil)
	if err != nil {
		return nil, err
	}
	if err := (store.Inputs{production, staging}).CheckFiles(f.csv); err != nil {
		return nil, err
	}
	var shown run.Options
	defer showProgress(&shown)()
	for i, pair := range pairs {
		percent := -1
		m, err := studyPair(ctx, pair, settings, probe.Study{Trials: f.trials, Seed: f.seed, Progress: func(done, total int) {
			if now := 100 * done / total; now != percent {
				percent = now
				shown.Progress(run.Event{Done: i, Total: len(pairs), Doing: fmt.Sprintf("%d%% of %s", now, pair.Name)})
			}
		}})
		switch {
		case ctx.Err() != nil:
			return measured, fmt.Errorf("the study was stopped after %d of %d pairs", i, len(pairs))
		case err == nil:
			measured = append(measured, m)
			continue
		case errors.Is(err, probe.ErrNoFailure), errors.Is(err, errOneSided):
			say("skipped %s: %v", report.OneLine(pair.Name), err)
		default:
			failed = errors.Join(failed, err)
		}
		r.Skipped = append(r.Skipped, unstudied{pair.Name, err.Error()})
	}
	if len(measured) == 0 && failed == nil {
		failed = errors.New("there is nothing to study; give two pictures that differ")
	}
	return measured, failed
}

func studyPair(ctx context.Context, pair picture.Pair, settings compare.Settings, study probe.Study) (probe.Measured, error) {
	if pair.Production == "" || pair.Staging == "" {
		return probe.Measured{}, errOneSided
	}
	production, errA := picture.Load(pair.Production)
	staging, errB := picture.Load(pair.Staging)
	if err := errors.Join(errA, errB); err != nil {
		return probe.Measured{}, err
	}
	c, err := compare.Pair(ctx, compare.Side{Image: production}, compare.Side{Image: staging}, settings)
	if err != nil {
		return probe.Measured{}, err
	}
	return study.Measure(ctx, pair.Name, c.Subject())
}

func (f *studyFlags) deliver(r studyResult) (err error) {
	if f.json {
		err = printJSON(r)
	} else {
		err = printStudy(r.Findings)
	}
	if f.csv == "" || len(r.Pairs) == 0 {
		return err
	}
	var table bytes.Buffer
	return errors.Join(err, r.WriteCSV(&table), atomicfile.Write(f.csv, table.Bytes()))
}

func printStudy(f probe.Findings) error {
	var text strings.Builder
	table := func(title string, selectors []probe.Figures) {
		fmt.Fprintf(&text, "%s\n%-12s\tmean F\t± 95%%\tF / random\tmean ms\t\n", title, "selector")
		for _, s := range selectors {
			margin := "-"
			if s.MarginF > 0 {
				margin = fmt.Sprintf("%.1f", s.MarginF)
			}
			fmt.Fprintf(&text, "%-12s\t%.1f\t%s\t%.2f\t%.4f\t\n", s.Name, s.MeanF, margin, s.Relative, s.MeanMS)
		}
	}
	for i, g := range f.Groups {
		if i > 0 {
			text.WriteString("\n")
		}
		table(fmt.Sprintf("Group %s, failure rate %g to %g: %s", g.Name, g.MinRate, g.MaxRate, report.Plural(g.Pairs, "pair")), g.Selectors)
	}
	if len(f.Groups) > 1 {
		table("\nAll "+report.Plural(len(f.Pairs), "pair"), f.Selectors)
	}
	columns := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	_, err := columns.Write([]byte(text.String()))
	return errors.Join(err, columns.Flush())
}
