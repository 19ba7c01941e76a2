package pages

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/secret"
	"pagepair/core/source"
	"pagepair/core/store"
	"pagepair/core/visit"
)

// Page is one that the project lists, or that was found.
type Page struct {
	visit.Page
	Item string
	// id tells it from other listed pages of the same name, within a key.
	id string
	// stages are the pictures that it gives. A page that was found has none listed.
	stages []Stage
	widths []int
	// template is set if the page is left out, since a sample stands for it.
	template string
}

// Stage is one picture of a listed page: its title, and what follows the page's id in its key.
type Stage struct{ Title, ID string }

// StagesOf takes a page as it is written.
func StagesOf(page project.Page, secrets secret.Set) (stages []Stage) {
	title := page.Name
	if page.Role != "" && title == "" {
		title = page.Path + " as " + page.Role
	}
	ends := browser.Stages(page.Steps)
	for i, id := range store.StageIDs(page.Steps) {
		s := Stage{title, id}
		if id != "" {
			s.Title = strings.TrimPrefix(page.Name+": "+page.Steps[ends[i]-1].Value, ": ")
		}
		secrets.Clean(&s.Title, &s.ID)
		stages = append(stages, s)
	}
	return stages
}

// apart reports whether the page is no part of the site as a crawl sees it, so that it neither stands for its address nor leads on.
func (p Page) apart() bool { return p.Role != "" || p.isFlow() }

func (p Page) mayWrite() bool { return p.isFlow() && p.Writes != project.NoWrites }

func (p Page) isFlow() bool { return p.Writes != "" && len(p.Steps) > 0 && !p.Explored }

func found(l visit.Link) Page { return Page{Page: visit.Page{Link: l, Found: true}} }

// Listed returns the pages of onlytest.
func Listed(env *source.Env, v *visit.Visitor) (pages []Page, err error) {
	// A key is made of the steps as they are written, and of the name and title with no secret in them.
	keyed, names, items := slices.Clone(env.Written.Pages), make([]string, len(env.App.Pages)), env.Written.Items()
	for i, listed := range env.App.Pages {
		name, err := crawl.Listed(listed.Path, v.Bases...)
		if err != nil {
			return nil, err
		}
		names[i], keyed[i].Name = env.Secrets.Text(name), env.Secrets.Text(listed.Name)
		pages = append(pages, Page{
			Page: visit.Page{Link: v.Named(name), Steps: listed.Steps, Status: listed.Status, Explored: listed.Explored, Role: listed.Role, Writes: listed.Writes},
			Item: items[i], stages: StagesOf(env.Written.Pages[i], env.Secrets.Set), widths: listed.Widths,
		})
	}
	for i, id := range store.PageIDs(keyed, names) {
		pages[i].id = id
	}
	return pages, nil
}

// sitemaps reads each side's, so that a page which only one side has is found.
func sitemaps(ctx context.Context, env *source.Env, v *visit.Visitor) (all Links, err error) {
	env.Progress.Doing("Reading the sitemap")
	var absent []error
	for _, s := range v.Sites {
		client, err := v.Browsers[0].Client(s.Access)
		if err != nil {
			return all, err
		}
		client.Timeout = env.App.Timeout
		// Ignored and repeated names do not count toward max_pages, so read well past it.
		names, err := crawl.Sitemap(ctx, client, s.Base, v.Opposite(s), env.App.Sitemap, 100*env.App.MaxPages)
		client.CloseIdleConnections()
		if errors.Is(err, crawl.ErrNoSitemap) || errors.Is(err, crawl.ErrEmptySitemap) {
			absent = append(absent, fmt.Errorf("%s: %w", s.Side, err))
		} else if err != nil {
			return all, fmt.Errorf("%s: %w", s.Side, err)
		}
		for i := range names {
			names[i] = s.Named(names[i])
		}
		links := v.LinksTo(names)
		for i := range links {
			// A sitemap is the site's own word that an address is a page.
			if links[i].Sign.Kind == action.Doubtful {
				links[i] = visit.Link{Name: names[i]}
			}
		}
		all.set(s.Side, links)
	}
	if len(absent) == len(v.Sites) {
		return all, errors.Join(absent...)
	}
	for _, err := range absent {
		env.Progress.Warn(err.Error() + "; the other side's sitemap was used")
	}
	return all, nil
}
