package cli

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/store"
	"pagepair/core/zone"
)

func fromFlag(cmd *cobra.Command, from *string) {
	cmd.Flags().StringVar(from, "from", "", "the `run` folder, or CI's ZIP of it (default: the project's output_path)")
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
	if len(r.run.Pairs) == 0 && r.run.Error != "" {
		return fmt.Errorf("the run in %s compared nothing (%s); run the project again first", r.path, r.run.Error)
	}
	if f.prune && r.kinship != store.Own {
		return fmt.Errorf("the run in %s was made with other settings than %s has, so it cannot tell which decisions are stale; run the project again first", r.path, r.doc.Path)
	}
	var done approveOutcome
	if f.all || len(f.changes) > 0 || f.prune {
		if f.by == "" {
			f.by = store.Reviewer()
		}
		var failed error
		approvals, err := store.UpdateApprovals(r.approvalsPath(), func(now *store.Approvals) *store.Approvals {
			r.apply(now) // --all must see what another writer has just decided
			if done, failed = f.decide(r); failed != nil {
				return now
			}
			return done.approvals
		})
		if err = errors.Join(failed, err); err != nil {
			return err
		}
		r.apply(approvals)
	}
	if len(done.groups)+done.pruned > 0 {
		defer say("Saved in %s; commit that file.", r.approvalsPath())
		if err := r.updateReports(); err != nil {
			return err
		}
	}
	for _, g := range done.groups {
		fmt.Printf("%s %s on %s: %s\n", done.verb, g.Change.ID, report.Plural(len(g.Keys), "page"), report.OneLine(report.Describe(g.Change)))
	}
	if f.prune {
		fmt.Printf("Dropped %s.\n", report.Plural(done.pruned, "stale decision"))
	}
	fmt.Print(report.Text(r.run, false))
	return nil
}

// approveOutcome is what the flags make of the decisions.
type approveOutcome struct {
	approvals *store.Approvals
	groups    []result.Group
	verb      string
	pruned    int
}

func (f *approveFlags) decide(r *review) (done approveOutcome, err error) {
	if done.groups, err = f.choose(r.run); err != nil {
		return done, err
	}
	verdict := store.Accepted
	switch done.verb = "Accepted"; {
	case f.reject:
		verdict, done.verb = store.Rejected, "Rejected"
	case f.undo:
		verdict, done.verb = "", "Reopened"
	}
	var decisions []store.Decision
	for i := range done.groups {
		g := &done.groups[i]
		if f.undo {
			g.Keys = slices.DeleteFunc(g.Keys, func(key string) bool {
				_, decided := r.approvals.Lookup(g.Change.ID, key)
				return !decided
			})
		}
		if len(g.Keys) == 0 {
			return done, fmt.Errorf("change %s has no decision on those pages, so there is none to withdraw", g.Change.ID)
		}
		decisions = append(decisions, store.Decision{ID: g.Change.ID, Keys: g.Keys, Verdict: verdict, Description: report.Describe(g.Change), Note: f.note, By: f.by})
	}
	if done.approvals = r.approvals.Decide(decisions...); f.prune {
		done.approvals, done.pruned = done.approvals.Prune(r.run)
	}
	return done, nil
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
		if !slices.ContainsFunc(chosen, func(g result.Group) bool { return g.Change.ID == matches[0].Change.ID }) {
			chosen = append(chosen, matches[0])
		}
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
			if err := r.inputs().Write(out, page.Bytes()); err != nil {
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
