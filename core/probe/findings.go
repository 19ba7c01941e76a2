package probe

import (
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Findings are the figures of a study. Their JSON names are a public contract.
type Findings struct {
	// Selectors are the means over all pairs, each of which counts alike.
	Selectors []Figures `json:"selectors"`
	// Groups are those that have a pair, from the highest failure rate down.
	Groups []Group    `json:"groups"`
	Pairs  []Measured `json:"pairs"`
}

// Group is the pairs whose failure rate is at least MinRate and below MaxRate.
type Group struct {
	Name      string    `json:"name"`
	MinRate   float64   `json:"min_rate"`
	MaxRate   float64   `json:"max_rate"`
	Pairs     int       `json:"pairs"`
	Selectors []Figures `json:"selectors"`
}

// A and B are the published groups; the other two take what lies outside them.
var groups = []Group{
	{Name: "high", MinRate: 0.007, MaxRate: 1},
	{Name: "A", MinRate: 0.002, MaxRate: 0.007},
	{Name: "B", MinRate: 0.0008, MaxRate: 0.002},
	{Name: "low", MaxRate: 0.0008},
}

func groupOf(rate float64) string {
	return groups[slices.IndexFunc(groups, func(g Group) bool { return rate >= g.MinRate })].Name
}

// Summarise pools the figures of pairs, overall and by failure rate.
func Summarise(pairs []Measured) Findings {
	f := Findings{Selectors: pool(pairs), Groups: []Group{}, Pairs: append([]Measured{}, pairs...)}
	for _, g := range groups {
		if members := slices.DeleteFunc(slices.Clone(pairs), func(m Measured) bool { return m.Group != g.Name }); len(members) > 0 {
			g.Pairs, g.Selectors = len(members), pool(members)
			f.Groups = append(f.Groups, g)
		}
	}
	return f
}

// pool's margins cover the chance in the trials, not that in the choice of pairs.
func pool(pairs []Measured) []Figures {
	if len(pairs) == 0 {
		return []Figures{}
	}
	pooled, n := make([]Figures, len(selectors)), float64(len(pairs))
	for _, m := range pairs {
		for i, f := range m.Selectors {
			p := &pooled[i]
			p.Name, p.Trials, p.MarginF = f.Name, p.Trials+f.Trials, math.Hypot(p.MarginF, f.MarginF/n)
			p.MeanF, p.Relative, p.MeanMS = p.MeanF+f.MeanF/n, p.Relative+f.Relative/n, p.MeanMS+f.MeanMS/n
		}
	}
	return pooled
}

// WriteCSV writes a row for each pair and selector.
func (f Findings) WriteCSV(w io.Writer) error {
	number := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 32) }
	rows := [][]string{{"pair", "differing_pixels", "failure_rate", "group", "selector", "trials", "mean_f", "margin_f", "relative_f", "mean_ms"}}
	for _, m := range f.Pairs {
		name := m.Name
		if strings.IndexAny(name, "=+-@\t\r") == 0 {
			name = "'" + name // a spreadsheet would run it as a formula
		}
		for _, s := range m.Selectors {
			rows = append(rows, []string{
				name, strconv.Itoa(m.DifferingPixels), number(m.FailureRate), m.Group,
				string(s.Name), strconv.Itoa(s.Trials), number(s.MeanF), number(s.MarginF), number(s.Relative), number(s.MeanMS),
			})
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
