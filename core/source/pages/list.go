package pages

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"pagepair/core/action"
	"pagepair/core/crawl"
	"pagepair/core/source"
	"pagepair/core/store"
	"pagepair/core/visit"
)

// Page is one that the project lists, or that was found.
type Page struct {
	visit.Page
	Title, Item string
	// Status is the one that it should answer with; 0 means success.
	Status int
	// id tells it from other listed pages of the same name, within a key.
	id string
}

func found(l visit.Link) Page { return Page{Page: visit.Page{Link: l, Found: true}} }

// Listed returns the pages of onlytest. A page with steps is known by its name,
// or else by its steps, so that its key survives a reordering of the list.
func Listed(env *source.Env, v *visit.Visitor) ([]Page, error) {
	var pages []Page
	count, items := map[string]int{}, env.Written.Items()
	for i, written := range env.App.Pages {
		name, err := crawl.Listed(written.Path, v.Bases...)
		if err != nil {
			return nil, err
		}
		page := Page{
			Page:  visit.Page{Link: v.Named(name), Steps: written.Steps, Explored: written.Explored},
			Title: env.Secrets.Text(written.Name), Item: items[i], Status: written.Status,
		}
		if len(page.Steps) > 0 && page.Title != "" {
			page.id = " ~" + page.Title
		} else if len(page.Steps) > 0 {
			page.id = " ~" + store.Digest(fmt.Appendf(nil, "%q", env.Written.Pages[i].Steps))[:8]
		}
		identity := env.Secrets.Text(name) + page.id
		if count[identity]++; count[identity] > 1 {
			page.id += " ~" + strconv.Itoa(count[identity])
		}
		pages = append(pages, page)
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
