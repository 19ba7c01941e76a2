package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"pagepair/core/handover"
	"pagepair/core/report"
)

func exportCommand() *cobra.Command {
	var o handover.ExportOptions
	var trial bool
	cmd := &cobra.Command{
		Use:   "export PROJECT --ci github|gitlab",
		Short: "Write a CI job that runs the project",
		Long: `Writes a GitHub Actions or GitLab CI file that runs the project, publishes the report
and JUnit, and fails on changes that nobody accepted. It also writes the program for
the job to run, unless --binary gives an address, and a portable copy of the project
if the original has secrets in it or files outside the repository.

With --try it first runs the project as the job will, and looks for what changes by
itself. If the job would not stay green, it prints why, with a zone for each thing,
and writes no job.`,
		Example: `  pagepair export shop.yml --ci github --try
  pagepair export shop.yml --ci gitlab --shards 4
  pagepair export shop.yml --ci github --binary https://files.example/pagepair-linux-amd64`,
		Args: takesProject,
		RunE: stoppable(func(ctx context.Context, args []string) error {
			doc, err := load(args[0])
			if err == nil {
				err = o.Check(doc)
			}
			if err == nil && trial {
				err = try(ctx, args[0], o.AllowCommands)
			}
			if err != nil {
				return err
			}
			exported, err := handover.Export(doc, o)
			if err != nil {
				return err
			}
			printList("Commit these files:", exported.Files)
			printList("Set these secrets in CI:", exported.Secrets)
			printList("Note:", exported.Notes)
			return nil
		}),
	}
	cmd.Flags().BoolVar(&trial, "try", false, "run the project first, and write the job only if it would stay green")
	cmd.Flags().StringVar(&o.CI, "ci", "", "the CI `system`: github or gitlab")
	cmd.Flags().StringVarP(&o.Dir, "out", "o", "", "top `folder` of the repository (default: the one that holds the project)")
	cmd.Flags().IntVar(&o.Shards, "shards", 1, "split the pages over this many parallel jobs")
	cmd.Flags().StringVar(&o.Binary, "binary", "", "`file or address` of pagepair's static Linux build (default: this program)")
	cmd.Flags().BoolVar(&o.AllowCommands, "allow-commands", false, "let the job run the commands of the project's custom_oracles")
	return cmd
}

func printList(title string, items []string) {
	if len(items) > 0 {
		fmt.Println(title)
	}
	for _, item := range items {
		fmt.Println(" ", report.OneLine(item))
	}
}

func importCommand() *cobra.Command {
	var out string
	var force bool
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Make a project from a BackstopJS or Wraith config",
		Long: `Reads backstop.json or Wraith's YAML, writes a project, and lists each setting that
it could not carry over. The other tool's scripts are never run.`,
		Example: "  pagepair import backstop.json\n  pagepair import configs/capture.yaml --out shop.yml",
		Args:    takes(1, 1, "one config file"),
		RunE: func(_ *cobra.Command, args []string) error {
			imported, err := handover.Import(args[0])
			if err != nil {
				return err
			}
			if err := handover.Sources(args[0]).CheckFiles(out); err != nil {
				return err
			}
			doc := imported.Doc
			if err := saveNew(doc, out, force); err != nil {
				return err
			}
			fmt.Printf("Wrote %s: it compares %s.\n", out, report.OneLine(subjectOf(doc.App)))
			fmt.Println(report.OneLine(imported.Sides))
			printList("Not carried over:", imported.NotCarried)
			if doc.App.Baseline != "" {
				say("The config has one site, so store its reference first: pagepair baseline %s", out)
			}
			return nil
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", defaultProject, "project `file` to write")
	cmd.Flags().BoolVar(&force, "force", false, "replace the file if it exists")
	return cmd
}
