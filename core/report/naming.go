package report

import (
	"cmp"
	"slices"

	"pagepair/core/project"
	"pagepair/core/result"
)

// Naming says in a few words where something is. It names a size or a browser only if the run has several.
type Naming struct {
	noun            string
	sizes, browsers bool
	// exact is set if the width alone does not tell the sizes apart.
	exact bool
}

// NamingOf looks at all of a run's pairs.
func NamingOf(run *result.Run) Naming {
	n := Naming{noun: noun(run)}
	var first *result.Pair
	byWidth := map[int]string{}
	for i := range run.Pairs {
		if p := &run.Pairs[i]; p.Viewport[0] > 0 && p.Kind != result.Response {
			first = cmp.Or(first, p)
			column, _, _ := placeOf(p)
			byWidth[p.Viewport[0]] = cmp.Or(byWidth[p.Viewport[0]], column.Size)
			n.exact = n.exact || column.Size != "" && byWidth[p.Viewport[0]] != column.Size
			n.sizes = n.exact || len(byWidth) > 1
			n.browsers = n.browsers || p.Kind == result.Browsers || p.Staging.Browser != "" && first.Staging.Browser != "" && Browsers(p) != Browsers(first)
		}
	}
	return n
}

// Pair reads like "/contact/ · Phone".
func (n Naming) Pair(p *result.Pair) string {
	return pageName(p) + n.setting([]result.Place{{Pair: p}})
}

// Reach reads like "11 pages", "/pricing/ · 2 sizes" or "3 pages · Phone".
func (n Naming) Reach(places []result.Place) string {
	pages := firstOnEachPage(places)
	if len(pages) == 1 {
		return pageName(pages[0]) + n.setting(places)
	}
	some := n
	some.sizes = n.sizes && !slices.ContainsFunc(places, func(p result.Place) bool { return n.size(p.Pair) != n.size(places[0].Pair) })
	some.browsers = n.browsers && !slices.ContainsFunc(places, func(p result.Place) bool { return Browsers(p.Pair) != Browsers(places[0].Pair) })
	return Plural(len(pages), n.noun) + some.setting(places)
}

func (n Naming) setting(places []result.Place) (words string) {
	name := func(noun string, of func(*result.Pair) string) string {
		names := map[string]bool{}
		for _, p := range places {
			names[of(p.Pair)] = true
		}
		if len(names) > 1 {
			return " · " + Plural(len(names), noun)
		}
		return " · " + of(places[0].Pair)
	}
	if places[0].Pair.Viewport[0] == 0 {
		return ""
	}
	if n.sizes {
		words += name("size", n.size)
	}
	if n.browsers {
		words += name("browser", Browsers)
	}
	return words
}

func (n Naming) size(p *result.Pair) string {
	if column, _, ok := placeOf(p); ok && n.exact {
		return column.Size
	}
	return project.SizeName(p.Viewport[0])
}

// Pages names each of the places' pages once, for all its sizes and browsers.
func Pages(places []result.Place) (names []string) {
	for _, p := range firstOnEachPage(places) {
		names = append(names, pageName(p))
	}
	return names
}

// CountPages is the number of those.
func CountPages(places []result.Place) int { return len(firstOnEachPage(places)) }

func firstOnEachPage(places []result.Place) (pairs []*result.Pair) {
	seen := make(map[string]bool, len(places))
	for _, p := range places {
		_, page, ok := placeOf(p.Pair)
		if !ok {
			page = p.Pair.Key
		}
		if !seen[page] {
			seen[page], pairs = true, append(pairs, p.Pair)
		}
	}
	return pairs
}

func pageName(p *result.Pair) string {
	if p.Name == "/" && p.Kind != result.Response {
		return OneLine(cmp.Or(p.Title, "Home page"))
	}
	return OneLine(cmp.Or(p.Title, p.Name))
}
