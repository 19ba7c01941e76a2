package model

import (
	"cmp"
	"fmt"
	"slices"

	"pagepair/core/result"
)

// Tree is the tester's way through a suite of responses.
type Tree struct {
	events *Events
	doc    *Document
	review *Review
	view   *View
	texts  *Texts

	treeState
}

type treeState struct {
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

func (t *Tree) reset() { t.treeState = treeState{} }

func (t *Tree) invalidate() { t.roots = nil }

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

// ShowsFaults reports whether the tree holds the fault reports.
func (t *Tree) ShowsFaults() bool { return t.faults }

// ShowFaults switches the tree between the fault reports and the test cases.
func (t *Tree) ShowFaults(faults bool) {
	if t.treeState = (treeState{faults: faults}); faults {
		t.revealed = t.view.key // the reports start closed, as a table of counts
	}
	t.events.announce(Source)
}

// Branches lists the tree's visible rows, and gives the selected response's place or -1.
func (t *Tree) Branches() (rows []*Branch, selected int) {
	if t.roots == nil {
		t.grow()
	}
	var current *Branch
	if at, known := t.review.index[t.view.key]; known && at < len(t.leaves) && len(t.leaves[at]) > 0 {
		found := t.leaves[at]
		current = found[max(0, slices.IndexFunc(found, func(b *Branch) bool { return b.oracle == t.report }))]
	}
	if t.revealed != t.view.key && current != nil {
		// Closing the others keeps the list short however far the tester steps.
		t.revealed, t.open = t.view.key, map[string]bool{}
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
func (t *Tree) Choose(b *Branch) {
	if b.Key == "" {
		if t.open == nil {
			t.open = map[string]bool{}
		}
		t.open[b.ID] = !t.open[b.ID]
		t.events.announce(Source)
		return
	}
	t.revealed, t.report = b.Key, b.oracle
	t.events.together(func() {
		if t.view.SelectPage(b.Key); b.oracle != "" {
			t.texts.ShowOracle(b.oracle)
		}
		t.events.announce(Source)
	})
}

// Title names a response by its request, or by its file's name within its test case.
func Title(pair *result.Pair) string {
	if pair.Request != nil {
		return pair.Request.Method + " " + pair.Name
	}
	if pair.Case != "" && len(pair.Name) > len(pair.Case) {
		return pair.Name[len(pair.Case)+1:]
	}
	return cmp.Or(pair.Title, pair.Name)
}

func isFault(pair *result.Pair) bool {
	return pair.Status == result.Different || pair.Status == result.Error
}

// grow builds the tree. No response is more than five clicks deep: two ranges of test
// cases, the case, a range of its responses, and the response.
func (t *Tree) grow() {
	t.roots, t.leaves = []*Branch{}, make([][]*Branch, len(t.review.pairs()))
	leaf := func(i int, oracle result.Oracle) *Branch {
		pair := &t.review.run.Pairs[i]
		b := &Branch{Label: Title(pair), Key: pair.Key, Responses: 1, oracle: oracle}
		if isFault(pair) {
			b.Faults = 1
		}
		t.leaves[i] = append(t.leaves[i], b)
		return b
	}
	if t.faults {
		for _, oracle := range append([]result.Oracle{""}, t.doc.App().AllOracles()[1:]...) {
			var found []*Branch
			for i := range t.review.pairs() {
				if pair := &t.review.run.Pairs[i]; (oracle == "" && isFault(pair) || pair.Oracles[oracle] == result.Different) && t.view.passes(pair) {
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
	for i := range t.review.pairs() {
		if pair := &t.review.run.Pairs[i]; t.view.passes(pair) || pair.Key == t.view.key && t.view.mentions(pair) {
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
