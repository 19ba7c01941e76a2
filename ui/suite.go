package ui

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/ui/control"
	"pagepair/ui/model"
)

// suite takes the page list's place for responses: a tree of test cases, or of faults.
type suite struct {
	kit
	review *model.Review
	tree   *model.Tree

	content fyne.CanvasObject
	list    *control.List
	rows    []*model.Branch
}

func newSuite(k kit, review *model.Review, tree *model.Tree) *suite {
	do := k.do
	s := &suite{kit: k, review: review, tree: tree}
	s.list = k.tips.List(func() int { return len(s.rows) }, func() control.RowView { return newBranchRow(s) }, func(i int) { tree.Choose(s.rows[i]) })
	steps := func(label string, back, forth *action) fyne.CanvasObject {
		return control.Row(0, control.Inset(0, 4, control.Label(label).In(control.Muted)), layout.NewSpacer(), k.button(back, "", theme.MoveUpIcon()), k.button(forth, "", theme.MoveDownIcon()))
	}
	cases, faults := k.button(do.source.cases, "Test cases", nil), k.button(do.source.faults, "Faults", nil)
	s.content = control.Frame(control.Inset(2, 4, control.Even(cases, faults)),
		control.Column(0, control.Rule(), control.Inset(2, 4, control.Column(0, steps("Response", do.previousPage, do.nextPage), steps("Test case", do.source.previousCase, do.source.nextCase)))),
		nil, nil, control.Inset(0, 4, s.list))
	k.events.Watch(model.Pages|model.Shown|model.Source, func() {
		if control.Show(s.content, review.HasResponses()); !review.HasResponses() {
			return
		}
		cases.SetOn(!tree.ShowsFaults())
		faults.SetOn(tree.ShowsFaults())
		var selected int
		s.rows, selected = tree.Branches()
		s.list.Update(selected)
	})
	return s
}

type branchRow struct {
	suite       *suite
	indent      *fyne.Container
	icon        *widget.Icon
	name, count *control.Text
	content     *fyne.Container
}

func newBranchRow(s *suite) *branchRow {
	r := &branchRow{suite: s, icon: widget.NewIcon(nil), name: control.Line(""), count: control.Label("").Faint()}
	r.indent = control.Inset(0, 0, r.icon)
	r.content = control.Between(r.indent, r.name, control.Inset(0, 4, r.count))
	return r
}

func (r *branchRow) Content() fyne.CanvasObject { return control.Inset(1, 2, r.content) }

func (r *branchRow) Present(i int) (tip string) {
	b := r.suite.rows[i]
	r.indent.Layout = layout.NewCustomPaddedLayout(0, 0, 9*float32(b.Depth), 0)
	r.name.Text, r.name.KeepEnd, r.count.Text, r.count.Colour = report.OneLine(b.Label), false, "", control.Muted
	if pair := r.suite.review.Pair(b.Key); pair != nil {
		s := standingOf(pair, r.suite.review.Tally(pair))
		if r.name.KeepEnd = true; pair.Request != nil && pair.Request.Method == http.MethodGet {
			r.name.Text = report.OneLine(pair.Name)
		}
		r.icon.Resource, tip = s.resource(), strings.TrimSpace(strings.Join([]string{pair.Case, b.Label, s.words, pair.Error}, "\n"))
	} else {
		if r.icon.Resource = theme.MenuExpandIcon(); b.Open {
			r.icon.Resource = theme.MenuDropDownIcon()
		}
		r.count.Text, tip = fmt.Sprint(b.Responses), fmt.Sprintf("%s\n%s, of which %d fail", b.Label, report.Plural(b.Responses, "response"), b.Faults)
		if b.Faults > 0 && !r.suite.tree.ShowsFaults() {
			r.count.Text, r.count.Colour = fmt.Sprintf("%d of %d", b.Faults, b.Responses), theme.ColorNameWarning
		}
	}
	r.content.Refresh()
	return tip
}

// requestsTab has the test case's requests, each a link to its response.
type requestsTab struct {
	kit
	review *model.Review
	view   *model.View

	name *control.Text
	list *control.List
	keys []string
	// fields has the selected request's parameters.
	fields *fyne.Container
}

func newRequests(k kit, review *model.Review, view *model.View) *requestsTab {
	r := &requestsTab{kit: k, review: review, view: view, name: control.Line("").Bold(), fields: control.Column(4)}
	r.list = k.tips.List(func() int { return len(r.keys) }, func() control.RowView {
		return &requestRow{requests: r, icon: widget.NewIcon(nil), name: control.Line("").In(theme.ColorNameHyperlink), facts: control.Line("").Faint()}
	}, func(i int) { view.SelectPage(r.keys[i]) })
	return r
}

func (r *requestsTab) build() fyne.CanvasObject {
	return control.Frame(control.Inset(6, 10, r.name), control.Column(0, control.Rule(), control.AtLeast(0, 170, container.NewVScroll(control.Inset(6, 10, r.fields)))), nil, nil, control.Inset(0, 4, r.list))
}

func (r *requestsTab) update() {
	pair := r.view.Current()
	r.keys = r.view.CaseOf()
	r.name.SetText(report.OneLine(strings.TrimPrefix(pair.Case+": ", ": ") + report.Plural(len(r.keys), "request")))
	r.list.Update(slices.Index(r.keys, pair.Key))
	rows := []fyne.CanvasObject{(&control.Text{Text: report.OneLine(model.Title(pair)), Lines: 4}).Bold()}
	for _, p := range parametersOf(pair) {
		rows = append(rows, control.Even(control.Column(0, (&control.Text{Text: report.OneLine(p.Name), Lines: 2}).In(control.Muted)), control.Column(0, &control.Text{Text: report.OneLine(p.Value), Lines: 4})))
	}
	if len(rows) == 1 {
		rows = append(rows, control.Line("No parameters.").Faint())
	}
	control.Replace(r.fields, rows...)
}

func parametersOf(pair *result.Pair) []result.Parameter {
	if pair.Request == nil {
		return nil
	}
	return pair.Request.Parameters
}

type requestRow struct {
	requests    *requestsTab
	icon        *widget.Icon
	name, facts *control.Text
}

func (r *requestRow) Content() fyne.CanvasObject {
	return control.Inset(2, 4, control.Between(r.icon, control.Column(0, r.name, r.facts), nil))
}

func (r *requestRow) Present(i int) string {
	pair := r.requests.review.Pair(r.requests.keys[i])
	if pair == nil {
		return ""
	}
	s := standingOf(pair, r.requests.review.Tally(pair))
	facts := []string{s.words}
	for _, p := range parametersOf(pair) {
		facts = append(facts, p.Name+"="+p.Value)
	}
	r.icon.SetResource(s.resource())
	r.name.SetText(report.OneLine(fmt.Sprintf("%d  %s", i+1, model.Title(pair))))
	r.facts.SetText(report.OneLine(strings.Join(facts, " · ")))
	return model.Title(pair)
}
