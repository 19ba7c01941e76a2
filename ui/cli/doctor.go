package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"pagepair/capture"
	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/report"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor [PROJECT]",
		Short: "Report which browsers work, and whether they reach a project's sites",
		Long: "Starts each browser that it finds, or those of a project, and says what each cannot do and how to fix what fails.\n" +
			"It asks for the project's two addresses in each browser, and with no browser, as for a sitemap.\n" +
			"The exit code is 2 if no browser works, or if one of the project's does not.",
		Example: "  pagepair doctor\n  pagepair doctor shop.yml\n  PAGEPAIR_CHROME=/opt/chrome/chrome pagepair doctor",
		Args:    takes(0, 1, "at most a project file"),
		RunE: stoppable(func(ctx context.Context, args []string) (err error) {
			var c checkup
			if len(args) > 0 {
				if c, err = checkupOf(args[0]); err != nil {
					return err
				}
			}
			found := capture.Doctor(ctx, c.pages, c.choices...)
			working := printBrowsers(found)
			c.printSites(ctx, found)
			if working < len(c.choices) {
				return errors.New("the project cannot run until each of its browsers works")
			} else if working == 0 {
				return errors.New(`no browser works, so sites cannot be captured; "pagepair diff" on stored screenshots needs none`)
			}
			return nil
		}),
	}
}

// A checkup is what doctor tries of a project.
type checkup struct {
	choices []browser.Choice
	// pages are the first pages of the sides.
	sides []string
	pages []browser.Request
}

func checkupOf(path string) (c checkup, err error) {
	doc, err := load(path)
	if err != nil {
		return c, err
	}
	written := doc.App.WithDefaults()
	app, err := project.App{Browsers: written.Browsers}.Expand(os.LookupEnv)
	if err != nil {
		return c, err
	}
	for _, b := range app.Browsers {
		c.choices = append(c.choices, browser.Choice(b))
	}
	if app, err = (project.App{URL: written.URL, StagingURL: written.StagingURL, Auth: written.Auth, Block: written.Block}).Expand(os.LookupEnv); err != nil {
		say("The sites are not tried: %v", err)
		return c, nil
	}
	add := func(side, address string, auth browser.Auth) {
		if base, err := crawl.ParseBase(address); err == nil { // or else the project has no such side
			auth.CA = project.Resolve(doc.Dir(), auth.CA)
			c.sides, c.pages = append(c.sides, side), append(c.pages, browser.Request{
				URL: base.URL("/"), Site: base.Site(auth), Block: browser.ParseBlocks(app.Block), Viewport: browser.Viewport{Width: 800, Height: 400},
			})
		}
	}
	add("production", app.URL, app.Auth.Production)
	add("staging", app.StagingURL, app.Auth.Staging)
	return c, nil
}

func printBrowsers(found []capture.Diagnosis) (working int) {
	for _, d := range found {
		if d.Problem != "" {
			fmt.Printf("%s  %s: %s\n", map[bool]string{true: "missing", false: "problem"}[d.Missing], d.Name, report.OneLine(secrets.Text(d.Problem)))
			continue
		}
		working++
		fmt.Printf("ok       %s: %s at %s\n", d.Name, report.OneLine(d.Version), cmp.Or(d.Path, "its WebDriver address"))
		for _, limit := range d.Limits {
			fmt.Printf("         %s\n", limit)
		}
	}
	return working
}

func (c checkup) printSites(ctx context.Context, found []capture.Diagnosis) {
	for i, page := range c.pages {
		tell := func(way string, a capture.Answer) {
			mark, text := "ok     ", fmt.Sprintf("%s answers %d %s", page.Site.Origin.Host, a.Status, http.StatusText(a.Status))
			if a.Err != nil {
				text = a.Err.Error()
			}
			if a.Err != nil || a.Status >= http.StatusBadRequest {
				mark = "problem"
			}
			fmt.Printf("%s  %s, %s: %s\n", mark, c.sides[i], way, report.OneLine(secrets.Text(text)))
		}
		for _, d := range found {
			if i < len(d.Answers) {
				tell("in "+d.Name, d.Answers[i])
			}
		}
		if a, proxy := capture.Reach(ctx, page); proxy != "" {
			tell("with no browser, through the proxy "+proxy, a)
		} else {
			tell("with no browser and no proxy", a)
		}
	}
}
