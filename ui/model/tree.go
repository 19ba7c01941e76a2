package model

import (
	"cmp"
	"fmt"
	"slices"

	"pagepair/core/result"
)

// Branch is a row of the tree of responses: a folder, or with a Key a response.
type Branch struct {
	// ID stays the same while the tree's content does.
	ID, Label, Key string
	Depth          int
	Open           bool
	// Responses are those within; of them, Faults differ or could not be compared.
	Responses, Faults int

	oracle result.Oracle // of the fault report that it is in
	within []*Branch
	parent *Branch
}

// tree is the tester's way through a suite.
type tree struct {
	// faults shows the fault reports in place of the test cases.
	faults bool
	// roots is nil when it must be built again.
	roots []*Branch
	// leaves are each pair's rows, by its place in the run.
	leaves [][]*Branch
	open   map[string]bool
	// revealed is the pair whose folders were last opened for the tester, and report
	// the oracle in whose report the tester last chose one.
	revealed string
	report   result.Oracle
}

// ShowsFaults reports whether the tree holds the fault reports.
func (m *Model) ShowsFaults() bool { return m.tree.faults }

// ShowFaults switches the tree between the fault reports and the test cases.
func (m *Model) ShowFaults(faults bool) {
	if m.tree = (tree{faults: faults}); faults {
		m.tree.revealed = m.key // the reports start closed, as a table of counts
	}
	m.announce(Source)
}

// Branches lists the tree's visible rows, and gives the selected response's place or -1.
func (m *Model) Branches() (rows []*Branch, selected int) {
	t := &m.tree
	if t.roots == nil {
		m.grow()
	}
	var current *Branch
	if at, known := m.index[m.key]; known && at < len(t.leaves) && len(t.leaves[at]) > 0 {
		found := t.leaves[at]
		current = found[max(0, slices.IndexFunc(found, func(b *Branch) bool { return b.oracle == t.report }))]
	}
	if t.revealed != m.key && current != nil {
		// Closing the others keeps the list short however far the tester steps.
		t.revealed, t.open = m.key, map[string]bool{}
		for b := current.parent; b != nil; b = b.parent {
			t.open[b.ID] = true
		}
	}
	var list func(branches []*Branch, depth int)
	list = func(branches []*Branch, depth int) {
		for _, b := range branches {
			b.Depth, b.Open, rows = depth, t.open[b.ID], append(rows, b)
			if b.Open {
				list(b.within, depth+1)
			}
		}
	}
	list(t.roots, 0)
	return rows, slices.Index(rows, current)
}

// Choose shows a response, or opens or closes a folder.
func (m *Model) Choose(b *Branch) {
	t := &m.tree
	if b.Key == "" {
		if t.open == nil {
			t.open = map[string]bool{}
		}
		t.open[b.ID] = !t.open[b.ID]
		m.announce(Source)
		return
	}
	t.revealed, t.report = b.Key, b.oracle
	m.together(func() {
		if m.SelectPage(b.Key); b.oracle != "" {
			m.ShowOracle(b.oracle)
		}
		m.announce(Source)
	})
}

func isFault(pair *result.Pair) bool {
	return pair.Status == result.Different || pair.Status == result.Error
}

// grow builds the tree. No response is more than five clicks deep: two ranges of test
// cases, the case, a range of its responses, and the response.
func (m *Model) grow() {
	t := &m.tree
	t.roots, t.leaves = []*Branch{}, make([][]*Branch, len(m.pairs()))
	leaf := func(i int, oracle result.Oracle) *Branch {
		pair := &m.run.Pairs[i]
		b := &Branch{Label: Title(pair), Key: pair.Key, Responses: 1, oracle: oracle}
		if isFault(pair) {
			b.Faults = 1
		}
		t.leaves[i] = append(t.leaves[i], b)
		return b
	}
	if t.faults {
		for _, oracle := range append([]result.Oracle{""}, m.doc.App.AllOracles()[1:]...) {
			var found []*Branch
			for i := range m.pairs() {
				if pair := &m.run.Pairs[i]; (oracle == "" && isFault(pair) || pair.Oracles[oracle] == result.Different) && m.passes(pair) {
					found = append(found, leaf(i, oracle))
				}
			}
			id := "report/" + string(oracle)
			t.roots = append(t.roots, folder(id, cmp.Or(string(oracle), "Whole suite"), ranges(id, "", found, 2)))
		}
		return
	}
	var names []string
	cases := map[string][]*Branch{}
	for i := range m.pairs() {
		if pair := &m.run.Pairs[i]; m.passes(pair) || pair.Key == m.key && m.mentions(pair) {
			if cases[pair.Case] == nil && pair.Case != "" {
				names = append(names, pair.Case)
			}
			cases[pair.Case] = append(cases[pair.Case], leaf(i, ""))
		}
	}
	var folders []*Branch
	for _, name := range names {
		folders = append(folders, folder("case/"+name, name, ranges("case/"+name, "", cases[name], 1)))
	}
	t.roots = append(append(t.roots, ranges("cases", "Cases ", folders, 2)...), ranges("loose", "Files ", cases[""], 2)...)
}

func folder(id, label string, within []*Branch) *Branch {
	f := &Branch{ID: id, Label: label, within: within}
	for _, b := range within {
		b.parent, f.Responses, f.Faults = f, f.Responses+b.Responses, f.Faults+b.Faults
	}
	return f
}

// ranges folds a long list into at most that many levels of folders with round sizes.
func ranges(id, noun string, list []*Branch, levels int) []*Branch {
	const screenful = 25
	var fold func(list []*Branch, first, levels int) []*Branch
	fold = func(list []*Branch, first, levels int) (folders []*Branch) {
		if len(list) <= screenful || levels == 0 {
			return list
		}
		size := 20
		for step := 0; levels > 1 && len(list) > size*screenful || levels == 1 && len(list) > size*size; step++ {
			size = size * []int{5, 4, 4}[step%3] / 2 // 50, 100, 200, 500
		}
		for part := range slices.Chunk(list, size) {
			label := fmt.Sprintf("%s%d to %d", noun, first, first+len(part)-1)
			folders = append(folders, folder(fmt.Sprint(id, "/", first, "/", size), label, fold(part, first, levels-1)))
			first += len(part)
		}
		return folders
	}
	return fold(list, 1, levels)
}
