// Package pages is the source of a site's pages: those that the project lists, those
// in its sitemap and those that links lead to. It compares them, or stores them as a baseline.
package pages

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/source"
	"pagepair/core/verdict"
	"pagepair/core/visit"
)

// Task is the making of one pair.
type Task struct {
	Page Page
	View visit.View
	Key  string
	// Name is the page's, with no secret in it.
	Name, Title string
	// Place numbers the tasks of a walk in order.
	Place int
	// known is the number of pages that the walk had found by then.
	known int
	// reference, if set, shows the same page of staging in place of production.
	reference *visit.Browser
	// shots are those that the tasks of one visit share.
	shots *sharedShots
}

// Asked is what the task asks of a side.
func (t Task) Asked() verdict.Asked {
	return verdict.Asked{Found: t.Page.Found, Status: t.Page.Status, First: t.View.Stage == 0 && !t.Page.Explored}
}

// Take does a task. Its pair is not used if the view is LinksOnly.
type Take func(ctx context.Context, t Task) (result.Pair, Links, error)

// Walk is a source that finds the pages and has each one taken.
type Walk struct {
	env  *source.Env
	v    *visit.Visitor
	take Take
	// reference is set if browsers are compared with each other too.
	reference *visit.Browser

	crawler *crawler
	linking *linking
	// sampler is nil if all pages are compared.
	sampler *sampler
	started bool
	follow  bool
	// listens is set if the links of all pages are noted though none is followed.
	listens bool
	// whole is false if pages were asked for by name, so that no others were looked for.
	whole bool
	// reached holds the keys of all pages that were found, in every view.
	reached map[string]bool
	// plain holds, by name, a plainPage for each that is compared as it loads. Tasks read it while the walk goes on.
	plain sync.Map
	pages int
}

// A plainPage is the number-th that the walk found.
type plainPage struct {
	Page
	number int
}

// NewWalk takes over the visitor, which Close closes.
func NewWalk(env *source.Env, v *visit.Visitor, take Take) *Walk {
	w := &Walk{
		env: env, v: v, take: take, crawler: newCrawler(env.App.IgnorePaths, env.App.MaxPages), linking: newLinking(),
		follow: env.App.Links == project.FollowLinks, whole: true, reached: map[string]bool{},
	}
	if env.App.Sample > 0 {
		w.sampler = newSampler(env, v)
		w.crawler.frontier.PutAllOff()
	}
	return w
}

// Close ends the browsers.
func (w *Walk) Close() { w.v.Close() }

// Next gives the pages that are known from the start, and later those that had to wait.
func (w *Walk) Next(ctx context.Context) ([]source.Visit, error) {
	if !w.started {
		w.started = true
		if pages, err := w.seeds(ctx); err != nil || len(pages) > 0 {
			return w.visits(pages), err
		}
	}
	var leftOut []Page
	if w.sampler != nil {
		var err error
		if leftOut, err = w.sampler.thin(ctx, w.crawler.frontier); err != nil {
			return nil, err
		}
	}
	return w.visits(append(leftOut, w.crawler.rest(w.v.Sends)...)), nil
}

func (w *Walk) seeds(ctx context.Context) ([]Page, error) {
	app, only := w.env.App, w.env.Only
	if w.follow && len(app.Pages) == 0 && len(only) > 0 && !strings.ContainsAny(strings.Join(only, ""), `*?[{\`) {
		return w.named(only), nil
	}
	listed, err := Listed(w.env, w.v)
	if err != nil {
		return nil, err
	}
	if len(listed) == 0 && app.Sitemap == "" {
		listed = []Page{{Page: visit.Page{Link: visit.Link{Name: "/"}}}}
	}
	pages := w.crawler.list(listed, w.follow)
	if app.Sitemap == "" {
		return pages, nil
	}
	links, err := sitemaps(ctx, w.env, w.v)
	if err != nil {
		return nil, err
	}
	w.linking.note("", links)
	return append(pages, w.crawler.offer("", links)...), nil
}

// named is for pages that are asked for by their whole names, which need no crawl to be found.
func (w *Walk) named(names []string) (pages []Page) {
	w.follow, w.whole = false, false
	for _, name := range names {
		if name = "/" + strings.TrimPrefix(name, "/"); !crawl.LeftOut(w.env.App.IgnorePaths, name) && w.crawler.frontier.Pass(name) {
			pages = append(pages, Page{Page: visit.Page{Link: w.v.Named(name)}})
		}
	}
	return pages
}

// KeyOf is that of a pair of sites. rest is the page's name, its id and that of the stage.
func KeyOf(b visit.Browser, viewport browser.Viewport, rest string) string {
	return "sites/" + viewKey(b, viewport) + rest
}

// viewKey starts the keys of the pairs in one browser at one viewport.
func viewKey(b visit.Browser, viewport browser.Viewport) string {
	return b.Name + "/" + viewport.String()
}

// tasks has the page's pairs of sites, and then those between browsers.
func (w *Walk) tasks(page Page) []Task {
	var sites, browsers []Task
	name, stages := w.env.Secrets.Text(page.Name), page.stages
	if stages == nil {
		stages = []Stage{{}}
	}
	for _, b := range w.v.Browsers {
		for i, viewport := range w.env.App.Viewports {
			if i > 0 && page.Explored && len(page.Steps) > 0 {
				break
			}
			if !(project.Page{Widths: page.widths}).IsFor(viewport) {
				continue
			}
			for n, stage := range stages {
				t := Task{
					Page: page, View: visit.View{Page: page.Page, Browser: b, Viewport: viewport, Stage: n},
					Key: KeyOf(b, viewport, name+page.id+stage.ID), Name: name, Title: stage.Title, Place: len(w.reached), known: w.pages,
				}
				if w.reached[t.Key] = true; w.reference == nil || !w.env.App.OneSite() {
					sites = append(sites, t)
				}
				if w.reference != nil && b.Name != w.reference.Name {
					t.Key, t.reference = "browsers"+strings.TrimPrefix(t.Key, "sites"), w.reference
					browsers = append(browsers, t)
				}
			}
		}
	}
	tasks := append(sites, browsers...)
	if !w.v.Sends(page.Sign) || page.template != "" {
		return tasks[:min(len(tasks), 1)] // it is listed once
	}
	return tasks
}

// count notes pages that are about to get their tasks.
func (w *Walk) count(pages ...Page) {
	for _, page := range pages {
		if w.pages++; len(page.Steps) == 0 && !page.apart() && page.template == "" && page.Sign.Kind == action.Page && w.env.Wants(page.Name) {
			w.plain.LoadOrStore(page.Name, plainPage{page, w.pages})
		}
	}
}

// sibling is a task's twin for another page, if the run compares that. Only the pages
// that were found by the task's time count, which are the same on every machine.
func (w *Walk) sibling(t Task, name string) (Task, bool) {
	stored, _ := w.plain.Load(name)
	other, ok := stored.(plainPage)
	if !ok || other.number > t.known {
		return t, false
	}
	t.Key = strings.TrimSuffix(t.Key, t.Name+t.Page.id) + name + other.id
	t.Page, t.View.Page, t.Name, t.shots = other.Page, other.Page.Page, name, &sharedShots{}
	return t, true
}

// visits makes one of the stages of each view. Where browsers are compared, a page's tasks share staging's shots, and so are one visit.
func (w *Walk) visits(pages []Page) (visits []source.Visit) {
	w.count(pages...)
	for _, page := range pages {
		tasks, size := w.tasks(page), max(len(page.stages), 1)
		if page.template != "" {
			pair := verdict.SampledOut(tasks[0].Key, tasks[0].Name, w.env.Secrets.Text(page.template), w.env.App.Sample)
			visits = append(visits, source.One(pair.Key, pair.Name, func(context.Context) (result.Pair, error) { return pair, nil }))
			continue
		}
		if w.reference != nil {
			size = max(len(tasks), 1)
		}
		sent := w.v.Sends(page.Sign)
		for tasks := range slices.Chunk(tasks, size) {
			visits = append(visits, source.Visit{
				Key: tasks[0].Key, Name: tasks[0].Name, Pairs: len(tasks), Leads: (w.follow || w.listens) && !page.apart(),
				Alone: sent && page.Sign.Kind != action.Page || page.mayWrite(), // what may change the site has it to itself
				Make: func(ctx context.Context, yield source.Yield) (source.Onward, error) {
					if sent {
						w.env.Progress.Doing("Capturing " + tasks[0].Name)
					}
					return w.make(ctx, tasks, yield)
				},
			})
		}
	}
	return visits
}

func (w *Walk) make(ctx context.Context, tasks []Task, yield source.Yield) (source.Onward, error) {
	links, shots := make([]Links, len(tasks)), &sharedShots{}
	var each errgroup.Group
	each.SetLimit(len(w.v.Browsers))
	for i, t := range tasks {
		t.View.LinksOnly, t.shots = yield == nil, shots
		each.Go(func() (err error) {
			var pair result.Pair
			if pair, links[i], err = w.take(ctx, t); err == nil && yield != nil && ctx.Err() == nil {
				yield(i, pair)
			}
			return err
		})
	}
	if err := cmp.Or(each.Wait(), w.v.Lost()); err != nil || !w.follow && !w.listens || tasks[0].Page.apart() {
		return nil, err
	}
	return func() (visits []source.Visit) {
		for _, l := range links {
			if w.linking.note(tasks[0].Page.Name, l); w.follow {
				visits = append(visits, w.visits(w.crawler.offer(tasks[0].Page.Name, l))...)
			}
		}
		return visits
	}, nil
}
