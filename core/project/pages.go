package project

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"pagepair/core/browser"
)

// IsFor reports whether the page is compared at a viewport.
func (p Page) IsFor(v browser.Viewport) bool {
	return len(p.Widths) == 0 || slices.Contains(p.Widths, v.Width)
}

// WithPage returns a copy that has one more item, in place of the one with the id replaced if that is there.
func (a App) WithPage(page Page, replaced string) App {
	if i := slices.Index(a.Items(), replaced); i >= 0 {
		a = a.Clone()
		a.Pages[i] = page
		return a
	}
	a = a.withStart()
	a.Pages = append(a.Pages, page)
	return a
}

// withStart returns a copy to which pages can be added without losing those that it finds by itself.
func (a App) withStart() App {
	a = a.Clone()
	if len(a.Pages) == 0 && a.Sitemap == "" {
		a.Pages, a.Links = []Page{{Path: "/"}}, a.WithDefaults().Links
	}
	return a
}

// FindsPages reports whether links or a sitemap lead to more pages than are listed.
func (a App) FindsPages() bool { return a.Sitemap != "" || a.WithDefaults().Links == FollowLinks }

// Lists reports whether the user has listed the page of that name.
func (a App) Lists(name string) bool {
	return slices.ContainsFunc(a.Pages, func(p Page) bool { return !p.Explored && p.Writes == "" && p.Role == "" && p.Path == Escape(name) })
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

// Items has an id for each item of onlytest, by which a pair knows its own. An id
// outlasts a reordering of the list, a change of the item's oracles, and concealing.
func (a App) Items() []string {
	concealed, _ := App{Pages: a.Pages}.ConcealedBut(func(string) bool { return false })
	items, count := make([]string, len(a.Pages)), map[string]int{}
	for i, page := range concealed.Pages {
		spelled := fmt.Sprintf("%q %q", page.Path, page.Name)
		for _, step := range page.Steps {
			spelled += fmt.Sprintf(" %s %q", step.Action, step.Selector)
		}
		if page.Role != "" {
			spelled += fmt.Sprintf(" as %q", page.Role)
		}
		spelled = namePattern.ReplaceAllString(spelled, "")
		count[spelled]++
		sum := sha256.Sum256(fmt.Append(nil, spelled, count[spelled]))
		items[i] = hex.EncodeToString(sum[:6])
	}
	return items
}
