package project

import "slices"

// withStart returns a copy to which pages can be added without losing those that it finds by itself.
func (a App) withStart() App {
	a = a.Clone()
	if len(a.Pages) == 0 && a.Sitemap == "" {
		a.Pages, a.Links = []Page{{Path: "/"}}, a.WithDefaults().Links
	}
	return a
}

// Lists reports whether the user has listed the page of that name.
func (a App) Lists(name string) bool {
	return slices.ContainsFunc(a.Pages, func(p Page) bool { return !p.Explored && p.Path == Escape(name) })
}

// WithListed returns a copy that also lists the pages of these names.
func (a App) WithListed(names []string) App {
	a = a.withStart()
	for _, name := range names {
		if !a.Lists(name) {
			a.Pages = append(a.Pages, Page{Path: Escape(name)})
		}
	}
	return a
}
