package model

import (
	"fmt"
	"slices"
	"strings"

	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/store"
)

// Outlook is how the review stands, for its summary.
type Outlook struct {
	Headline, Verdict string
	// Working is set while pairs are still being captured or compared.
	Working bool
	// Partial is set if a retest has left pages as they were, and Failed if pages could not be compared.
	Partial, Failed bool
	// Unseen has what was not compared, whatever was decided about it.
	Open, Rejected, Accepted, Fixed, Unseen []Line
}

// Line is a finding, or pages that were not compared for one reason.
type Line struct {
	Title, Note string
	Standing    result.Standing
	// Reach is empty for a fixed finding and for pages.
	Reach string

	// edit is a finding's. For pages, key is the first pair's.
	edit, key string
	pages     int
}

// Count counts a finding as one, and pages each.
func Count(lines []Line) (n int) {
	for _, l := range lines {
		n += max(l.pages, 1)
	}
	return n
}

// Outlook is for a review that has a run.
func (r *Review) Outlook() (o Outlook) {
	for _, g := range r.Findings() {
		lineOf := func(verdict store.Verdict) Line {
			places := g.placesThatAre(verdict)
			return Line{Title: report.Title(g.Finding), Note: places[0].Note, Standing: g.Standing(), Reach: r.Overview().Naming.Reach(places), edit: g.Edit.ID}
		}
		if g.Verdict == "" && g.rejected { // those places have a ticket all the same
			o.Rejected = append(o.Rejected, lineOf(store.Rejected))
		}
		line, list := lineOf(g.Verdict), map[store.Verdict]*[]Line{"": &o.Open, store.Rejected: &o.Rejected, store.Accepted: &o.Accepted}[g.Verdict]
		if *list = append(*list, line); g.Category == result.Unseen {
			line.Title = g.Edit.Title
			o.Unseen = append(o.Unseen, line)
		}
	}
	for _, fix := range r.Overview().Fixed {
		o.Fixed = append(o.Fixed, Line{Title: fix.Edit.Title, Note: fix.Note, edit: fix.Edit.ID})
	}
	o.Unseen, o.Working = append(o.Unseen, r.notCompared()...), !r.settled()
	o.Partial, o.Failed = r.Overview().Retest.Kept > 0, !r.run.Finished || r.run.Count().Error > 0
	o.Headline, o.Verdict = r.headline(o)
	return o
}

// notCompared has a line for each reason, and each pair under one.
func (r *Review) notCompared() (lines []Line) {
	listed := map[string]bool{}
	for _, reason := range []struct {
		words string
		of    func(*result.Pair) bool
	}{
		{"not looked at again", func(p *result.Pair) bool { return !p.Kept.IsZero() }},
		{"could not be compared", func(p *result.Pair) bool { return p.Status == result.Error }},
		{"held back, since opening could change something", func(p *result.Pair) bool { return p.HeldBack != nil }},
		{"skipped as copies of others", func(p *result.Pair) bool { return p.CopyOf != "" }},
		{"left out, as a sample of each template stands for the rest", func(p *result.Pair) bool { return p.Template != "" }},
		{"skipped", func(p *result.Pair) bool { return p.Status == result.Skipped }},
	} {
		const mostNamed = 8
		var places []result.Place
		for i := range r.pairs() {
			if pair := &r.run.Pairs[i]; !listed[pair.Key] && reason.of(pair) {
				listed[pair.Key], places = true, append(places, result.Place{Pair: pair})
			}
		}
		if names := report.Pages(places); names != nil {
			title, note := report.Plural(len(places), "page")+" "+reason.words, strings.Join(names[:min(len(names), mostNamed)], ", ")
			if len(names) > mostNamed {
				note += ", …"
			}
			if first := places[0].Pair; first.Error != "" {
				note = first.Name + ": " + first.Error
			}
			if len(places) > len(names) {
				title += " (each size and browser counts)"
			}
			lines = append(lines, Line{Title: title, Note: note, key: places[0].Pair.Key, pages: len(places)})
		}
	}
	return lines
}

func (r *Review) headline(o Outlook) (headline, verdict string) {
	more := strings.TrimSpace(report.Retested(r.Overview().Retest) + " " + report.Ignored(result.IgnoredIn(r.run.Pairs...)))
	switch job := r.jobs.Current(); {
	case job != nil:
		return job.Title + "…", "The review starts with the worst finding when all pages are in. Press N to begin before that."
	case o.Working:
		return "Comparing again…", report.Plural(r.Behind(), "page") + " to go."
	case len(o.Open) > 0:
		headline, verdict = report.Plural(len(o.Open), "finding")+" left to review", "The run fails until each is accepted or fixed."
	case len(o.Rejected) > 0:
		headline, verdict = report.Plural(len(o.Rejected), "fault")+" to fix", "The run fails until what you rejected is gone. Retest when there is a new build."
	case r.run.Status != result.Same && r.run.Status != result.Approved:
		headline, verdict = "Not everything was compared", "The run fails until it is."
	case o.Partial:
		headline, verdict = "The retest found nothing more to do", "Capture all pages before the release, as the new build may have broken others."
	case len(o.Accepted) > 0:
		headline, verdict = "All findings are accepted", "The run passes."
	default:
		headline, verdict = "No differences", fmt.Sprintf("The run passes, with %s compared.", report.Plural(r.run.Count().Same, "page"))
	}
	return headline, strings.TrimSpace(verdict + " " + more)
}

// GoToLine shows what a line of the summary stands for.
func (v *View) GoToLine(l Line) {
	v.events.together(func() {
		if l.key != "" {
			v.ShowList(PagesList)
			v.SelectPage(l.key)
			return
		}
		v.display.List = FindingsList
		for _, row := range v.stops() {
			if row.Kind == FixedRow && row.Fixes[0].Edit.ID == l.edit || slices.ContainsFunc(row.Groups, func(g *Group) bool { return g.Edit.ID == l.edit }) {
				v.SelectRow(row)
				return
			}
		}
	})
}
