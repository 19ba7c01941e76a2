package settings

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/ui/control"
)

func isPlain(p project.Page) bool {
	return p.Name == "" && p.Status == 0 && len(p.Steps) == 0 && len(p.Oracles) == 0 && p.Content == "" && !p.Explored && p.Role == "" && p.Writes == "" && len(p.Widths) == 0
}

// pagesPage is told whether the project has been captured.
func pagesPage(f *form, captured bool) []fyne.CanvasObject {
	var paths []string
	var plainPages, scriptedPages []project.Page
	for _, p := range f.start.Pages {
		if isPlain(p) {
			paths, plainPages = append(paths, p.Path), append(plainPages, p)
		} else {
			scriptedPages = append(scriptedPages, p)
		}
	}
	x := &field{key: "links"}
	links := control.NewChoice(f.host.Tips, "", []control.Option[project.Links]{
		{Label: "Only if no pages and no sitemap are named"}, {Value: project.FollowLinks, Label: "Always"}, {Value: project.IgnoreLinks, Label: "Never"},
	}, func(project.Links) { x.edited = true })
	links.Set(f.start.Links)
	x.store = func(app *project.App) error { app.Links = links.Value; return nil }
	label, example, help := "Pages to compare", "/\n/cart", "One path on each line. With none, pages are found by following links."
	// Naming a page or a sitemap would otherwise end the crawl, and its pages would leave the run.
	crawled := captured && len(f.start.Pages) == 0 && f.start.Sitemap == "" && f.start.FindsPages()
	if crawled {
		links.Set(project.FollowLinks)
		label, example, help = "More pages to compare", "/cart", "One path on each line. They join the pages that links lead to. To compare only these, set “Follow links” to Never."
	}
	keepCrawl := func(app *project.App) {
		if crawled && links.Value == project.FollowLinks && (len(app.Pages) > 0 || app.Sitemap != "") {
			if app.Links = project.FollowLinks; !slices.ContainsFunc(app.Pages, func(p project.Page) bool { return p.Path == "/" && len(p.Steps) == 0 && p.Role == "" }) {
				app.Pages = slices.Insert(app.Pages, 0, project.Page{Path: "/"})
			}
		}
	}
	// Each field has its own list, since a row may hold a page that has no steps yet.
	join := func(app *project.App) {
		app.Pages = slices.Concat(plainPages, scriptedPages)
		keepOrder(app.Pages, f.start.Pages, func(a, b project.Page) bool { return a.Path == b.Path && a.Name == b.Name })
		keepCrawl(app)
	}
	scripted := rows(f, "onlytest", "Pages with steps or settings of their own",
		`Run › Record a flow writes these for you. One step on each line: click, hover, scroll or wait with an element, such as button "Save" or #save; type, select or upload with element = value; press with a key; go with a path; shot with a title.`,
		"Add a page with steps", scriptedPages,
		func(x *field, p project.Page) row[project.Page] { return pageRow(f, x, p) },
		func(app *project.App, pages []project.Page) { scriptedPages = pages; join(app) })
	listed := f.entry("onlytest", label, help,
		control.NewLines(example, 4).With(strings.Join(paths, "\n")), func(app *project.App, text string) error {
			plainPages = nil
			for _, path := range lines(text) {
				plainPages = append(plainPages, project.Page{Path: path})
			}
			join(app)
			return nil
		})
	w := &field{key: "writes"}
	writes := control.NewChoice(f.host.Tips, "", WritesOptions(), func(project.Writes) { w.edited = true })
	writes.Set(f.start.WithDefaults().Writes)
	w.store = func(app *project.App) error { app.Writes = writes.Value; return nil }
	return []fyne.CanvasObject{
		listed, scripted,
		control.Even(
			f.add(x, "Follow links to more pages", "", links.Button),
			f.entry("sitemap", "Sitemap", "", control.NewEntry("/sitemap.xml").With(f.start.Sitemap), func(app *project.App, text string) error {
				app.Sitemap = strings.TrimSpace(text)
				keepCrawl(app)
				return nil
			})),
		control.Even(
			f.list("ignore-paths", "Paths to leave out", "admin\n/tags/**", "A word leaves out that path and all under it.", func(a *project.App) *[]string { return &a.IgnorePaths }),
			f.number("max_pages", "Most pages to capture", "500", "", func(a *project.App) *int { return &a.MaxPages })),
		f.number("sample", "Pages to compare of each template", "All", "For a site with many pages that are built alike. The others are listed as skipped.", func(a *project.App) *int { return &a.Sample }),
		movedRows(f),
		f.steps("prepare", "Steps on every page", "Each is taken wherever its element shows. To add a cookie banner's button, point at it with the Element tool.", f.start.Prepare, func(a *project.App) *[]browser.Step { return &a.Prepare }),
		f.list("reads", "Requests that only read", "POST /graphql query", "Flows may send these to production. The recorder offers to add one when it holds it back.", func(a *project.App) *[]string { return &a.Reads }),
		f.add(w, "Follow links such as “Delete” on", "What they do there really happens. This also lets exploring and replays send forms.", control.Row(0, writes.Button)),
	}
}

func movedRows(f *form) fyne.CanvasObject {
	return rows(f, "moved", "Pages that have moved", "** stands for the part of the address that stays.", "Add a move", f.start.Moved, func(x *field, m crawl.Move) row[crawl.Move] {
		from, to := f.watch(x, control.NewEntry("On production, such as /blog/**").With(m.From)), f.watch(x, control.NewEntry("On staging, such as /news/**").With(m.To))
		return row[crawl.Move]{control.Even(from, to), func() (crawl.Move, bool, error) {
			m := crawl.Move{From: strings.TrimSpace(from.Text), To: strings.TrimSpace(to.Text)}
			return m, m == crawl.Move{}, nil
		}}
	}, func(app *project.App, moves []crawl.Move) { app.Moved = moves })
}

// FlowWritesOptions are the sides that a recorded flow may change.
func FlowWritesOptions() []control.Option[project.Writes] {
	return []control.Option[project.Writes]{{Value: project.StagingWrites, Label: "Staging only"}, {Value: project.BothWrite, Label: "Both staging and production"}}
}

// flowChoices are the role, the writes and the sizes of a page, and what stores them.
func flowChoices(f *form, x *field, p project.Page) (fyne.CanvasObject, func(*project.Page)) {
	roles := RoleOptions(f.start)
	if p.Role != "" && !slices.ContainsFunc(roles, func(o control.Option[string]) bool { return o.Value == p.Role }) {
		roles = append(roles, control.Option[string]{Value: p.Role, Label: p.Role})
	}
	for i := range roles {
		roles[i].Label = "Signed in: " + strings.ToLower(roles[i].Label)
	}
	role := control.NewChoice(f.host.Tips, "", roles, func(string) { x.edited = true })
	role.Set(p.Role)
	control.Show(role.Button, len(roles) > 1)
	writes := control.NewChoice(f.host.Tips, "The sides that the steps may change, as by sending a form.", []control.Option[project.Writes]{
		{Label: "Forms: not held back"}, {Value: project.NoWrites, Label: "Forms: to neither side"}, {Value: project.StagingWrites, Label: "Forms: to staging only"}, {Value: project.BothWrite, Label: "Forms: to both sides"},
	}, func(project.Writes) { x.edited = true })
	writes.Set(p.Writes)
	only := control.NewCheck("Only "+strings.Trim(fmt.Sprint(p.Widths), "[]")+" px wide", func(bool) { x.edited = true })
	only.Checked = len(p.Widths) > 0
	control.Show(only, only.Checked)
	return control.Row(6, role.Button, writes.Button, only), func(p *project.Page) {
		if p.Role, p.Writes = role.Value, writes.Value; !only.Checked {
			p.Widths = nil
		}
	}
}

func pageRow(f *form, x *field, p project.Page) row[project.Page] {
	path, name := f.watch(x, control.NewEntry("Path, such as /cart").With(p.Path)), f.watch(x, control.NewEntry("Name in the list").With(p.Name))
	status := f.watch(x, control.NewEntry("HTTP status, if not 200").With(spell(p.Status)))
	steps := f.watch(x, control.NewLines("click: button \"Add\"\ntype: field \"Name\" = Ada\nshot: Basket", min(max(len(p.Steps), 3), 8)).With(project.FormatSteps(p.Steps)))
	layout := control.NewCheck("Compare this page's layout, not its pixels", func(bool) { x.edited = true })
	layout.Checked = slices.Contains(p.Oracles, result.Layout)
	content := contentChoice(f, x, p.Content, "Other content: as the project", "Other content: ignore", "Other content: compare")
	choices, storeChoices := flowChoices(f, x, p)
	return row[project.Page]{control.Column(4, control.Even(path, name, status), steps, choices, control.Between(nil, layout, content.Button)), func() (project.Page, bool, error) {
		p := p
		p.Content = content.Value
		storeChoices(&p)
		if layout.Checked != slices.Contains(p.Oracles, result.Layout) {
			p.Oracles = withLayout(p.Oracles, layout.Checked)
		}
		var err error
		p.Path, p.Name = strings.TrimSpace(path.Text), strings.TrimSpace(name.Text)
		if p.Status, err = whole(status.Text); err == nil {
			p.Steps, err = project.ParseSteps(steps.Text)
		}
		if err != nil {
			return p, false, fmt.Errorf("%s: %w", p.Path, err)
		}
		return p, p.Path == "" && isPlain(p), nil
	}}
}
