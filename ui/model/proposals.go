package model

import (
	"cmp"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/ui/viewer"
)

// Migrations are the patterns by which staging redirects pages that production shows, and that the project does not know yet.
func (r *Review) Migrations() []crawl.Migration {
	if r.run == nil || r.jobs.Current() != nil {
		return nil
	}
	if r.migrations == nil {
		redirects := map[string]string{}
		for _, p := range r.run.Pairs {
			stays := strings.TrimRight(p.Production.Ended, "/") == strings.TrimRight(p.Name, "/")
			if p.Kind == result.Sites && p.Steps == 0 && stays && p.Staging.Ended != "" && p.Staging.HTTPStatus < 400 && strings.TrimRight(p.Staging.Ended, "/") != strings.TrimRight(p.Name, "/") {
				redirects[p.Name] = p.Staging.Ended
			}
		}
		r.migrations = new(crawl.Migrations(redirects))
	}
	return slices.DeleteFunc(slices.Clone(*r.migrations), func(m crawl.Migration) bool { return slices.Contains(r.doc.App().Moved, m.Move) })
}

// AddMoves has pages compared with their new places on staging.
func (d *Document) AddMoves(found []crawl.Migration) {
	d.Edit("Follow the moved pages", func(app *project.App) {
		for _, m := range found {
			app.Moved = append(app.Moved, m.Move)
		}
	})
}

const (
	// largeCrawl is the number of pages from which a sample is offered.
	largeCrawl = 150
	// UsualSample is the one that is offered.
	UsualSample = 3
)

// LargeCrawl reports whether the capture under way, or the last one, has found so many pages that a sample would save much time.
func (r *Review) LargeCrawl() bool {
	app := r.doc.App()
	if app.Sample > 0 || r.doc.IsFiles() || !app.FindsPages() || r.run == nil || r.Usage() != nil || r.HasResponses() {
		return false
	}
	pairs := len(r.run.Pairs)
	if job := r.jobs.Current(); job != nil {
		pairs = job.Total
	}
	return pairs/(max(len(app.Viewports), 1)*max(len(app.Browsers), 1))-len(app.Pages) >= largeCrawl
}

// Sample sets the usual sample, stops the capture under way, and then calls again.
func (r *Runner) Sample(again func()) {
	r.doc.Edit("Compare a sample", func(app *project.App) { app.Sample = UsualSample })
	if job := r.jobs.Current(); job != nil {
		job.next = again
		r.jobs.Cancel()
	} else {
		again()
	}
}

// ClickAt is the step that clicks the button or link at a spot.
func (zs *Zones) ClickAt(spot viewer.Spot) (browser.Step, bool) {
	screen := zs.comparisons.Screen()
	side := screen.Production
	if spot.Side == viewer.Staging {
		side = screen.Staging
	}
	scale := cmp.Or(side.Scale, 1)
	c, ok := side.Elements.ControlAt(float64(spot.At.X)/scale, float64(spot.At.Y)/scale)
	target := browser.Target{Kind: c.Kind, Name: c.Name}
	// A word such as "OK" may be on other buttons too, which must not be clicked on every page.
	if c.Name == "" || len([]rune(c.Name)) < 4 || strings.HasPrefix(c.Selector, "#") && !strings.Contains(c.Selector, " ") && !strings.Contains(c.Name, " ") {
		target = browser.Target{CSS: c.Selector}
	}
	return browser.Step{Action: browser.Click, Selector: target.String()}, ok
}

// Prepare has a step taken on every page where its element shows.
func (d *Document) Prepare(step browser.Step) {
	d.Edit(step.Words()+" on every page", func(app *project.App) {
		if !slices.ContainsFunc(app.Prepare, step.Repeats) {
			app.Prepare = append(app.Prepare, step)
		}
	})
}
