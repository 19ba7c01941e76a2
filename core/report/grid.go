package report

import (
	"cmp"
	"slices"
	"strings"

	"pagepair/core/result"
)

// Grid is a run's pairs by page, and by browser and window size.
type Grid struct {
	Columns []GridColumn `json:"columns"`
	Rows    []GridRow    `json:"rows"`
}

// GridColumn is one browser, or two that are compared with each other, at one size.
type GridColumn struct {
	Browsers string `json:"browsers"`
	Size     string `json:"size"`
}

// GridRow is one page.
type GridRow struct {
	Name string `json:"name"`
	// Keys run parallel to the columns. One is empty where there is no pair.
	Keys []string `json:"keys"`
}

// Browsers names the browser of a pair, or the two that it compares. It is empty for files.
func Browsers(p *result.Pair) string {
	if p.Kind == result.Browsers {
		return p.Staging.Label + " vs " + p.Production.Label
	}
	return result.BrowserLabel(p.Staging.Browser)
}

// placeOf reads a page's key, which is the kind, the browser, the viewport with its options, and the page.
func placeOf(p *result.Pair) (column GridColumn, page string, ok bool) {
	if p.Kind != result.Sites && p.Kind != result.Browsers && p.Kind != result.State {
		return column, "", false
	}
	parts := strings.SplitN(p.Key, "/", 4)
	if len(parts) < 4 {
		return column, "", false
	}
	return GridColumn{cmp.Or(Browsers(p), parts[1]), strings.ReplaceAll(parts[2], "-", " ")}, parts[3], true
}

// GridOf returns nil for a run with just one browser and size.
func GridOf(run *result.Run) *Grid {
	var g Grid
	for i := range run.Pairs {
		if column, _, ok := placeOf(&run.Pairs[i]); ok && !slices.Contains(g.Columns, column) {
			g.Columns = append(g.Columns, column)
		}
	}
	if len(g.Columns) < 2 {
		return nil
	}
	rows := map[string]int{}
	for i := range run.Pairs {
		p := &run.Pairs[i]
		column, page, ok := placeOf(p)
		if !ok {
			continue
		}
		if _, known := rows[page]; !known {
			rows[page] = len(g.Rows)
			g.Rows = append(g.Rows, GridRow{OneLine(cmp.Or(p.Title, p.Name)), make([]string, len(g.Columns))})
		}
		g.Rows[rows[page]].Keys[slices.Index(g.Columns, column)] = p.Key
	}
	return &g
}
