package cli

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/store"
)

const defaultProject = "pagepair.yml"

//go:embed starter.yml
var starter []byte

// saveNew saves a project, but never over a file unless told to.
func saveNew(doc *project.Document, path string, force bool) error {
	if _, err := os.Lstat(path); err == nil && !force {
		return fmt.Errorf("%s exists already; give another name, or --force to replace it", path)
	}
	return doc.Save(path)
}

func initCommand() *cobra.Command {
	var url, stagingURL string
	var force bool
	cmd := &cobra.Command{
		Use:     "init [PROJECT]",
		Short:   "Write a new project file, with comments",
		Example: "  pagepair init shop.yml --url https://shop.example --stgurl https://staging.shop.example",
		Args:    takes(0, 1, "the name of the new project file"),
		RunE: func(_ *cobra.Command, args []string) error {
			path := append(args, defaultProject)[0]
			doc, err := project.Parse(path, starter)
			if err != nil {
				return err
			}
			doc.App.URL, doc.App.StagingURL = cmp.Or(url, doc.App.URL), cmp.Or(stagingURL, doc.App.StagingURL)
			app, concealed := doc.App.Concealed()
			doc.App = app
			if err := saveNew(doc, path, force); err != nil {
				return err
			}
			next := "Run it"
			if url == "" || stagingURL == "" {
				next = "Put your two addresses in it, then run it"
			}
			say("Wrote %s. %s with: pagepair run %[1]s", path, next)
			for _, c := range concealed {
				say("The secret in %s was not saved; set the variable %s to it.", c.Key, c.Name)
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&url, "url", "", "production's `address`")
	cmd.Flags().StringVar(&stagingURL, "stgurl", "", "staging's `address`")
	cmd.Flags().BoolVar(&force, "force", false, "replace the file if it exists")
	return cmd
}

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "check PROJECT",
		Short:   "Find the mistakes in a project file and its approvals",
		Long:    "Lists every mistake with its line, column and likely fix. It opens no site and no browser.",
		Example: "  pagepair check shop.yml",
		Args:    takesProject,
		RunE: func(_ *cobra.Command, args []string) error {
			doc, err := load(args[0])
			if err != nil {
				return err
			}
			_, err = store.LoadApprovals(store.ApprovalsPath(doc.Path))
			if err = errors.Join(doc.Check(), err); err != nil {
				return err
			}
			app, err := doc.App.Expand(os.LookupEnv)
			if err != nil {
				say("%s: warning: %v", doc.Path, err)
			}
			for _, input := range app.Inputs() {
				if _, err := os.Stat(project.Resolve(doc.Dir(), *input)); err != nil && *input != "" && !strings.Contains(*input, "${") {
					say("%s: warning: %s does not exist yet", doc.Path, *input)
				}
			}
			fmt.Printf("%s is valid: it compares %s.\n", doc.Path, report.OneLine(subjectOf(doc.App)))
			return nil
		},
	}
}

// subjectOf says what a project compares.
func subjectOf(app project.App) string {
	app, _ = app.WithDefaults().Concealed()
	zones := report.Plural(len(app.Exclude)+len(app.Include), "zone")
	if app.Files.Alone {
		return "nothing: it only shows " + app.Files.Production
	} else if app.Files.Production != "" {
		return fmt.Sprintf("%s with %s, with %s", app.Files.Production, app.Files.Staging, zones)
	}
	production, staging := app.URL, app.StagingURL
	if app.Baseline != "" {
		production, staging = "the baseline "+app.Baseline, cmp.Or(staging, production)
	}
	pages := "the pages it finds"
	if len(app.Pages) > 0 {
		pages = report.Plural(len(app.Pages), "listed page")
	}
	return fmt.Sprintf("%s with %s on %s, at %s, with %s", production, staging, pages, report.Plural(len(app.Viewports), "viewport"), zones)
}
