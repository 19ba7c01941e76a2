package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/store"
)

func exploreCommand() *cobra.Command {
	var (
		site        siteFlags
		out         output
		write, last bool
	)
	cmd := &cobra.Command{
		Use:   "explore PROJECT",
		Short: "Find the states behind menus, dialogs and forms, and compare them",
		Long: `Uses the application as a visitor would, and compares each state that it finds on
both sides. The run folder also gets the usage model, as model.json and model.dot.
Requests that may change something are held back unless the project's "writes" allows them.`,
		Example: `  pagepair explore shop.yml
  pagepair explore shop.yml --write           also save the tests, for "pagepair run"
  pagepair explore shop.yml --write --last    save those of the last exploration`,
		Args: takesProject,
		RunE: stoppable(func(ctx context.Context, args []string) error {
			doc, options, err := site.options(args[0])
			named := out.dir
			if err == nil {
				err = out.forProject(doc, "", &options)
			}
			switch {
			case err != nil:
				return out.deliver(nil, err)
			case last && !write:
				return errors.New("--last goes with --write")
			case last:
				return saveTests(doc, out.dir, named)
			}
			options.Explore = true
			r, err := out.execute(ctx, options)
			if model, unread := store.ReadModel(out.dir); unread == nil && out.reported {
				say("%s Model: %s", model.Summary(), filepath.Join(out.dir, store.ModelFile))
			}
			if write && err == nil {
				err = saveTests(doc, out.dir, named)
			}
			return out.deliver(r, err)
		}),
	}
	site.add(cmd)
	_ = cmd.Flags().MarkHidden("only") // it was added just above
	allowCommandsFlag(cmd, &site.allowCommands)
	out.flags(cmd, "run `folder` (default: the project's output_path)")
	cmd.Flags().BoolVar(&write, "write", false, "save the generated tests in the project, in place of earlier ones")
	cmd.Flags().BoolVar(&last, "last", false, "take the model in the run folder, and do not explore")
	return cmd
}

// saveTests takes them from the run folder dir. named is dir if a flag named it, and else empty.
func saveTests(doc *project.Document, dir, named string) error {
	model, err := store.ReadModel(dir)
	if err != nil {
		return err
	}
	stored, err := openRunOf(doc, named)
	if err != nil {
		return err
	}
	defer stored.folder.Close()
	tests := model.Tests()
	// What the tests replace depends on the pages that the project lists by now.
	_, _ = doc.Reload(project.PreferFile) // Save reports it
	doc.App = doc.App.WithExplored(tests)
	if err := doc.Save(doc.Path); err != nil {
		return fmt.Errorf("%w\nthe tests are kept in the run folder, and --write --last saves them", err)
	}
	say("Saved %s in %s.", report.Plural(len(tests), "test"), doc.Path)
	return nil
}
