package cli

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pagepair/core/atomicfile"
	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/store"
	"pagepair/core/zone"
)

// A review is a stored run with the project's decisions applied to it.
type review struct {
	folder    *store.Folder
	run       *result.Run
	approvals *store.Approvals
	path      string // of the approvals
}

func fromFlag(cmd *cobra.Command, from *string) {
	cmd.Flags().StringVar(from, "from", "", "the `run` folder, or CI's ZIP of it (default: the project's output_path)")
}

func openReview(projectPath, from string) (*review, error) {
	doc, err := load(projectPath)
	if err != nil {
		return nil, err
	}
	if from == "" {
		if from, err = runFolder(doc); err != nil {
			return nil, err
		}
		if !store.IsRun(from) {
			return nil, fmt.Errorf(`there is no run in %s; make one with "pagepair run %s", or name its folder with --from`, from, projectPath)
		}
	}
	r := &review{path: store.ApprovalsPath(projectPath)}
	if r.approvals, err = store.LoadApprovals(r.path); err != nil {
		return nil, err
	}
	if r.folder, r.run, err = openRun(from); err != nil {
		return nil, err
	}
	r.apply()
	return r, nil
}

func (r *review) apply() {
	for i := range r.run.Pairs {
		r.approvals.Apply(&r.run.Pairs[i])
	}
	r.run.Judge()
}

// save also brings the run folder's result and reports up to date.
func (r *review) save() error {
	if err := r.approvals.Save(r.path); err != nil {
		return err
	}
	r.apply()
	return errors.Join(r.folder.SaveResult(r.run), report.Write(r.folder.Dir(), r.run))
}

type approveFlags struct {
	all, reject, undo, prune bool
	changes, only            []string
	note, by, from           string
}

func approveCommand() *cobra.Command {
	var f approveFlags
	cmd := &cobra.Command{
		Use:   "approve PROJECT [--all | --change ID]",
		Short: "Accept or reject changes of the last run",
		Long: `Records decisions in the approvals file beside the project; commit that file, and
CI passes until something new changes. A decision holds for exactly that change, on
the pages where the run showed it. With no flags, lists the open changes and their ids.`,
		Example: `  pagepair approve shop.yml
  pagepair approve shop.yml --change 9f2c41d0 --note "New header"
  pagepair approve shop.yml --change 77ab03e1 --reject --note "Price must stay 36"
  pagepair approve shop.yml --all --from ~/Downloads/pagepair.zip
  pagepair approve shop.yml --prune`,
		Args: takesProject,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch chosen := f.all || len(f.changes) > 0; {
			case f.all && len(f.changes) > 0, f.reject && f.undo:
				return usageError(cmd, errors.New("give only one of --all and --change, and of --reject and --undo"))
			case !chosen && (f.reject || f.undo || f.note != "" || len(f.only) > 0):
				return usageError(cmd, errors.New("say which changes, with --all or --change ID"))
			}
			r, err := openReview(args[0], f.from)
			if err != nil {
				return err
			}
			defer r.folder.Close()
			return f.carryOut(r)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.all, "all", false, "every change that has no decision yet")
	flags.StringSliceVar(&f.changes, "change", nil, "the change with this `id`, or the start of one; may be repeated")
	flags.StringArrayVar(&f.only, "only", nil, "only on pages whose name matches this `glob`; may be repeated")
	flags.BoolVar(&f.reject, "reject", false, "reject instead of accepting")
	flags.BoolVar(&f.undo, "undo", false, "withdraw the decisions instead")
	flags.BoolVar(&f.prune, "prune", false, "drop decisions on changes that the run no longer shows")
	flags.StringVar(&f.note, "note", "", "`why`, for the approvals file and the sign-off")
	flags.StringVar(&f.by, "by", "", "reviewer's `name` (default: PAGEPAIR_REVIEWER, or git's user.name)")
	fromFlag(cmd, &f.from)
	// Someone who ran with --out expects to name that folder the same way here.
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "out", "from", 1))
	})
	return cmd
}

func (f *approveFlags) carryOut(r *review) error {
	groups, err := f.choose(r.run)
	if err != nil {
		return err
	}
	verdict, did := store.Accepted, "Accepted"
	if f.reject {
		verdict, did = store.Rejected, "Rejected"
	}
	var decisions []store.Decision
	for _, g := range groups {
		if f.undo {
			r.approvals, did = r.approvals.Forget(g.Change.ID, g.Keys), "Reopened"
		} else {
			if f.by == "" {
				f.by = store.Reviewer()
			}
			decisions = append(decisions, store.Decision{ID: g.Change.ID, Keys: g.Keys, Verdict: verdict, Description: report.Describe(g.Change), Note: f.note, By: f.by})
		}
	}
	r.approvals = r.approvals.Decide(decisions...)
	pruned := 0
	if f.prune {
		r.approvals, pruned = r.approvals.Prune(r.run)
	}
	if len(groups)+pruned > 0 {
		if err := r.save(); err != nil {
			return err
		}
		defer say("Saved in %s; commit that file.", r.path)
	}
	for _, g := range groups {
		fmt.Printf("%s %s on %s: %s\n", did, g.Change.ID, report.Plural(len(g.Keys), "page"), report.OneLine(report.Describe(g.Change)))
	}
	if f.prune {
		fmt.Printf("Dropped %s.\n", report.Plural(pruned, "stale decision"))
	}
	fmt.Print(report.Text(r.run, false))
	return nil
}

// choose picks the changes that the flags name. --all never overrules a decision.
func (f *approveFlags) choose(run *result.Run) ([]result.Group, error) {
	var scope result.Run
	for _, pair := range run.Pairs {
		if (zone.Zone{Paths: f.only}).AppliesTo(pair.Name, 0) {
			pair.Changes = slices.DeleteFunc(slices.Clone(pair.Changes), func(c result.Change) bool { return f.all && (c.Approved || c.Rejected) != f.undo })
			scope.Pairs = append(scope.Pairs, pair)
		}
	}
	if len(scope.Pairs) == 0 && len(f.only) > 0 {
		return nil, fmt.Errorf("no page of the run matches %q; names look like /cart, and ** stands for any folders", f.only)
	}
	groups := scope.Groups()
	if f.all {
		return groups, nil
	}
	var chosen []result.Group
	for _, id := range f.changes {
		id = strings.ToLower(strings.TrimSpace(id))
		matches := slices.DeleteFunc(slices.Clone(groups), func(g result.Group) bool { return !strings.HasPrefix(g.Change.ID, id) })
		switch {
		case len(id) < 4 || len(matches) > 1:
			return nil, fmt.Errorf("%q is too short to name one change; give more of its id", id)
		case len(matches) == 0:
			return nil, fmt.Errorf(`the run has no change %q on those pages; "pagepair approve PROJECT" lists the ids`, id)
		}
		chosen = append(chosen, matches[0])
	}
	return chosen, nil
}

func signOffCommand() *cobra.Command {
	var from, out string
	cmd := &cobra.Command{
		Use:     "signoff PROJECT",
		Short:   "Write one HTML page of what was accepted and rejected, by whom and why",
		Example: "  pagepair signoff shop.yml --out release-42.html",
		Args:    takesProject,
		RunE: func(_ *cobra.Command, args []string) error {
			r, err := openReview(args[0], from)
			if err != nil {
				return err
			}
			defer r.folder.Close()
			var page bytes.Buffer
			if err := report.SignOff(&page, r.folder.Dir(), r.run, r.approvals); err != nil {
				return err
			}
			if err := atomicfile.Write(out, page.Bytes()); err != nil {
				return err
			}
			say("Wrote %s.", out)
			return nil
		},
	}
	fromFlag(cmd, &from)
	cmd.Flags().StringVarP(&out, "out", "o", "sign-off.html", "`file` to write")
	return cmd
}
