package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/store"
)

// page is one state of the site to look at.
type page struct {
	// link has its name and, unless the user wrote that, what the rule takes it for.
	link
	title string
	// id tells it from other listed pages of the same name, within a key.
	id     string
	steps  []browser.Step
	status int
	// found is set for a page that a link or sitemap led to.
	found bool
	// explored is set if exploring made the steps, and surveyed if it asks what the page offers.
	explored, surveyed bool
}

// task is a page in one browser at one viewport.
type task struct {
	page    page
	browser driven
	// reference, if set, shows the same page of staging in place of production.
	reference *driven
	viewport  browser.Viewport
	key       string
	// name is the page's, with no secret in it.
	name  string
	place int
	// ours is false for a page that is visited only for its links.
	ours bool
}

func (v *visitor) tasks(pg page) []task {
	var tasks []task
	name := v.secrets.Text(pg.name)
	for _, b := range v.browsers {
		for i, viewport := range v.app.Viewports {
			if i > 0 && pg.explored && len(pg.steps) > 0 {
				break
			}
			key := "sites/" + b.name + "/" + viewportName(viewport) + name + pg.id
			tasks = append(tasks, task{page: pg, browser: b, viewport: viewport, key: key, name: name})
		}
	}
	if tasks = v.withCrossTasks(tasks); !v.sends(pg.link) && len(tasks) > 0 {
		return tasks[:1] // it is listed once
	}
	return tasks
}

// sends reports whether a link may be followed on some side.
func (v *visitor) sends(l link) bool {
	return slices.ContainsFunc(v.sites, func(s *site) bool { return l.sign.Allowed(s.writes, false) })
}

func viewportName(v browser.Viewport) string {
	name := fmt.Sprintf("%dx%d", v.Width, v.Height)
	if v.Density != 0 && v.Density != 1 {
		name += fmt.Sprintf("@%gx", v.Density)
	}
	if v.Phone {
		name += "-phone"
	}
	if v.Dark {
		name += "-dark"
	}
	return name
}

// listed returns the pages of onlytest. A page with steps is known by its name,
// or else by its steps, so that its key survives a reordering of the list.
func (v *visitor) listed() ([]page, error) {
	var pages []page
	count := map[string]int{}
	for i, written := range v.app.Pages {
		name, err := crawl.Listed(written.Path, v.bases()...)
		if err != nil {
			return nil, err
		}
		pg := page{link: link{name: name, sign: v.signOf(name, browser.Link{})}, title: v.secrets.Text(written.Name), steps: written.Steps, status: written.Status, explored: written.Explored}
		if len(pg.steps) > 0 && pg.title != "" {
			pg.id = " ~" + pg.title
		} else if len(pg.steps) > 0 {
			pg.id = " ~" + store.Digest(fmt.Appendf(nil, "%q", v.App.Pages[i].Steps))[:8]
		}
		identity := v.secrets.Text(name) + pg.id
		if count[identity]++; count[identity] > 1 {
			pg.id += " ~" + strconv.Itoa(count[identity])
		}
		pages = append(pages, pg)
	}
	return pages, nil
}

// seeds returns the pages known before any is visited.
func (v *visitor) seeds(ctx context.Context, c *crawler, follow bool) ([]page, error) {
	listed, err := v.listed()
	if err != nil {
		return nil, err
	}
	if len(listed) == 0 && v.app.Sitemap == "" {
		listed = []page{{link: link{name: "/"}}}
	}
	pages := c.list(listed, follow)
	if v.app.Sitemap == "" {
		return pages, nil
	}
	names, err := v.sitemaps(ctx)
	links := v.linksTo(names)
	for i := range links {
		// A sitemap is the site's own word that an address is a page.
		if links[i].sign.Kind == action.Doubtful {
			links[i] = link{name: names[i]}
		}
	}
	return append(pages, c.offer(links)...), err
}

// sitemaps reads each side's, so that a page which only one side has is found.
func (v *visitor) sitemaps(ctx context.Context) ([]string, error) {
	v.announce("Reading the sitemap")
	var names []string
	var absent []error
	for _, s := range v.sites {
		client, err := v.browsers[0].Client(s.access)
		if err != nil {
			return nil, err
		}
		client.Timeout = v.app.Timeout
		// Ignored and repeated names do not count toward max_pages, so read well past it.
		own, err := crawl.Sitemap(ctx, client, s.base, v.opposite(s), v.app.Sitemap, 100*v.app.MaxPages)
		client.CloseIdleConnections()
		if errors.Is(err, crawl.ErrNoSitemap) {
			absent = append(absent, fmt.Errorf("%s: %w", s.side, err))
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", s.side, err)
		}
		names = append(names, own...)
	}
	if len(absent) == len(v.sites) {
		return nil, errors.Join(absent...)
	}
	for _, err := range absent {
		v.warn(err.Error() + "; the other side's sitemap was used")
	}
	return names, nil
}

// walk runs do on every task, Jobs at a time, and follows the links that it
// returns. Links are taken in the order of the tasks and not of their ending, so
// every machine finds the same pages in the same order. An error from do ends the walk.
func (v *visitor) walk(ctx context.Context, do func(context.Context, task) ([]link, error)) error {
	c := &crawler{Frontier: crawl.NewFrontier(v.app.IgnorePaths, v.app.MaxPages), ignore: v.app.IgnorePaths, actions: map[string]link{}}
	follow := v.app.Links == project.FollowLinks
	pages, err := v.seeds(ctx, c, follow)
	if err != nil {
		return err
	}
	if follow && len(v.app.Pages) == 0 && len(v.Only) > 0 && !strings.ContainsAny(strings.Join(v.Only, ""), `*?[{\`) {
		// Pages asked for by their whole names need no crawl to be found.
		follow, pages = false, nil
		for _, name := range v.Only {
			if name = "/" + strings.TrimPrefix(name, "/"); !crawl.LeftOut(v.app.IgnorePaths, name) && !slices.ContainsFunc(pages, func(pg page) bool { return pg.name == name }) {
				pages = append(pages, page{link: link{name: name, sign: v.signOf(name, browser.Link{})}})
			}
		}
	}
	var queue []task
	enqueue := func(pages []page) {
		for _, pg := range pages {
			for _, t := range v.tasks(pg) {
				if t.place, t.ours = v.enrol(t.key, t.name); t.ours || follow {
					queue = append(queue, t)
				}
			}
		}
	}
	enqueue(pages)

	type outcome struct {
		index int
		links []link
		err   error
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	outcomes := make(chan outcome)
	unread := map[int][]link{}
	// An action that is sent has the site to itself.
	alone := func(i int) bool { return queue[i].page.sign.Kind != action.Page && v.sends(queue[i].page.link) }
	for started, running, read := 0, 0, 0; ; running-- {
		for more := true; more && running == 0 && started == len(queue) && ctx.Err() == nil; {
			rest := c.rest(v.sends)
			enqueue(rest)
			more = len(rest) > 0
		}
		for ; started < len(queue) && ctx.Err() == nil && (running == 0 || running < v.Jobs && !alone(started) && !alone(started-1)); started, running = started+1, running+1 {
			if v.sends(queue[started].page.link) {
				v.announce("Capturing " + queue[started].name)
			}
			go func(index int, t task) {
				links, err := do(ctx, t)
				outcomes <- outcome{index, links, err}
			}(started, queue[started])
		}
		if running == 0 {
			break
		}
		o := <-outcomes
		if err := cmp.Or(o.err, v.loss()); err != nil {
			stop(err)
		}
		unread[o.index] = o.links
		for links, ok := unread[read]; ok && follow && ctx.Err() == nil; links, ok = unread[read] {
			delete(unread, read)
			read++
			enqueue(c.offer(links))
		}
		if !follow {
			clear(unread)
		}
	}
	for _, warning := range c.Warnings() {
		v.warn(warning)
	}
	return context.Cause(ctx)
}
