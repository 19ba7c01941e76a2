package compare

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"pagepair/core/cause"
	"pagepair/core/dom"
	"pagepair/core/pixeldiff"
	"pagepair/core/result"
)

// mostOccurrences is how often one id is listed on a page. Beyond that, a
// change stands for several neighbouring occurrences.
const mostOccurrences = 40

// mostInFamily is how many different edits of one family are each a decision.
// More are one change, as when a long table has other data.
const mostInFamily = 50

// report turns the findings and the changed pictures into changes.
func (x *explanation) report(pictures []cause.Part) {
	edits := make([]*cause.Edit, len(x.seen))
	for i, f := range x.seen {
		edits[i] = f.Edit
	}
	x.elements.Name(edits)
	x.addChanges(x.seen)
	for _, part := range pictures {
		a, b, selector := x.snap(part.Production), x.snap(part.Staging), x.elements.PartSelector(part)
		why := &result.Cause{Selector: selector, Properties: []result.Property{}, Production: x.onProduction(a), Staging: x.onStaging(b)}
		identity, cut := x.elements.PartIdentity(part)
		x.recordSubjects(why, subject{identity, true, cut})
		x.Changes = append(x.Changes, result.Change{
			ID:     FindingID(result.Pixels, "picture", pixeldiff.Print(x.production.Image, a), pixeldiff.Print(x.staging.Image, b)),
			Oracle: result.Pixels, Kind: result.Changed, Summary: selector + ": looks different",
			Production: x.onProduction(a), Staging: x.onStaging(b), Cause: why,
		})
	}
}

// addChanges reports findings whose edits have been named.
func (x *explanation) addChanges(findings []*finding) {
	var ids []string
	groups := map[string][]*finding{}
	for _, f := range findings {
		if elements := f.Elements(); f.Kind == result.Removed {
			x.cameOrWent[0] = append(x.cameOrWent[0], elements[0])
		} else if f.Kind == result.Inserted {
			x.cameOrWent[1] = append(x.cameOrWent[1], elements[1])
		}
		id := FindingID(result.Pixels, slices.Concat([]string{"element"}, f.Key, f.prints)...)
		if groups[id] == nil {
			ids = append(ids, id)
		}
		groups[id] = append(groups[id], f)
	}
	families := map[string][]string{}
	for _, id := range ids {
		family := x.elements.Family(groups[id][0].Edit)
		families[family] = append(families[family], id)
	}
	for _, id := range ids {
		group := groups[id]
		if family := families[x.elements.Family(group[0].Edit)]; len(family) > mostInFamily {
			if id == family[0] {
				x.Changes = append(x.Changes, x.familyChange(family, groups))
			}
			continue
		}
		slices.SortStableFunc(group, func(f, g *finding) int { return cmp.Compare(f.staging.Min.Y, g.staging.Min.Y) })
		for _, run := range runsOf(group) {
			x.Changes = append(x.Changes, x.editChange(id, run, len(group) > 1))
		}
	}
}

// runsOf shares out the occurrences of one id among its changes. Those that a scroller hides have its place.
func runsOf(group []*finding) (runs [][]*finding) {
	if !group[0].outOfView {
		return slices.Collect(slices.Chunk(group, (len(group)+mostOccurrences-1)/mostOccurrences))
	}
	for _, f := range group {
		if i := slices.IndexFunc(runs, func(run []*finding) bool { return run[0].staging == f.staging }); i >= 0 {
			runs[i] = append(runs[i], f)
		} else if len(runs) < mostOccurrences {
			runs = append(runs, []*finding{f})
		}
	}
	return runs
}

// familyChange is named after its first edit, and its id covers every one.
func (x *explanation) familyChange(ids []string, groups map[string][]*finding) result.Change {
	var all []*finding
	for _, id := range ids {
		all = append(all, groups[id]...)
	}
	change := x.editChange(FindingID(result.Pixels, append([]string{"family"}, slices.Sorted(slices.Values(ids))...)...), all, false)
	change.Summary += fmt.Sprintf("; and %d more like it", len(all)-1)
	return change
}

func (x *explanation) editChange(id string, run []*finding, repeated bool) result.Change {
	first := run[0]
	a, b := first.production, first.staging
	for _, f := range run[1:] {
		a, b = a.Union(f.production), b.Union(f.staging)
	}
	why := &result.Cause{Selector: x.elements.Selector(first.Edit), Properties: append([]result.Property{}, first.Properties...)}
	if first.Kind != result.Inserted {
		why.Production = x.onProduction(x.snap(first.Production))
	}
	if first.Kind != result.Removed {
		why.Staging = x.onStaging(x.snap(first.Staging))
	}

	if first.outOfView {
		why.Production, why.Staging = x.onProduction(first.production), x.onStaging(first.staging)
	}
	if len(x.settings.Screens) > 1 {
		subjects := make([]subject, len(run))
		for i, f := range run {
			subjects[i] = subject{edit: x.elements.Identity(f.Edit), pictured: len(f.prints) > 0}
		}
		x.recordSubjects(why, subjects...)
	}

	name := why.Selector
	if repeated {
		name = first.Rule
	}
	summary := name + ": "
	if first.outOfView {
		summary = name + ", scrolled out of view: "
	}
	if first.Kind == result.Changed {
		summary += describeProperties(first.Properties)
	} else {
		summary += describeElement(first.Edit, x.elements.Text(first.Edit))
	}
	return result.Change{ID: id, Oracle: result.Pixels, Kind: first.Kind, Summary: summary, Production: x.onProduction(a), Staging: x.onStaging(b), Cause: why}
}

// locate names the element in which a change known only by its pixels lies.
func (p *pair) locate(change *result.Change) {
	side, box := p.staging, change.Staging
	if change.Kind == result.Removed {
		side, box = p.production, change.Production
	}
	const overhang = 2 // letters and smoothing reach out of a box
	target, ok := side.Elements.Around(dom.BoxOf(box.Rect().Inset(overhang), side.Scale))
	if !ok {
		return
	}
	change.Summary += " in " + target.Selector
	change.Cause = &result.Cause{Selector: target.Selector, Properties: []result.Property{}}
	if change.Kind == result.Removed {
		change.Cause.Production = p.onProduction(p.snap(target.Box))
	} else {
		change.Cause.Staging = p.onStaging(p.snap(target.Box))
	}
}

func (p *pair) onProduction(r image.Rectangle) result.Box { return clamped(r, p.production.bounds()) }
func (p *pair) onStaging(r image.Rectangle) result.Box    { return clamped(r, p.staging.bounds()) }

// clamped is Intersect for rectangles that may have no height.
func clamped(r, to image.Rectangle) result.Box {
	x := func(n int) int { return min(max(n, 0), to.Max.X) }
	y := func(n int) int { return min(max(n, 0), to.Max.Y) }
	return result.Box{x(r.Min.X), y(r.Min.Y), x(r.Max.X), y(r.Max.Y)}
}
