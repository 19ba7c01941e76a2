package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pagepair/core/result"
)

// These functions put a finding into the words that every output shares.

// Title says an edit in one line, for a tester.
func Title(f result.Finding) string {
	return marked(cmp.Or(f.Edit.Title, f.Edit.Summary), f.Category, f.Unsteady())
}

// Describe says one change in one line, for a developer.
func Describe(c result.Change) string {
	return marked(cmp.Or(c.Summary, fmt.Sprintf("%s at %d, %d", c.Kind, c.Staging[0], c.Staging[1])), c.Category, c.Unsteady)
}

func marked(text string, category result.Category, unsteady bool) string {
	if category == result.Unseen {
		return "Not seen: " + text
	} else if unsteady {
		return "Comes and goes: " + text
	}
	return text
}

// Detail is an edit's summary, or "" if its title has said just that.
func Detail(edit result.Edit) string {
	if edit.Title == "" || edit.Title == edit.Summary {
		return ""
	}
	return edit.Summary
}

// Heading names the part of a list in which a finding stands.
func Heading(f result.Finding) string {
	if f.Edit.Faint {
		return "Faint design"
	}
	return map[result.Category]string{result.Broken: "Broken", result.Textual: "Text", result.Design: "Design", result.Content: "Other content", result.Unseen: "Not seen"}[f.Category]
}

// byHeading cuts the findings where their heading changes.
func byHeading(all result.Findings) (parts []result.Findings) {
	for len(all) > 0 {
		n := slices.IndexFunc(all, func(f result.Finding) bool { return result.CompareUrgency(all[0], f) != 0 })
		if n < 0 {
			n = len(all)
		}
		parts, all = append(parts, all[:n]), all[n:]
	}
	return parts
}

// reach reads like "14 places on /, /cart and 3 more".
func reach(f result.Finding, most int, label func(key string) string) string {
	keys := f.Keys()
	if len(f.Places) > len(keys) {
		return Plural(len(f.Places), "place") + " on " + someOf(keys, most, label)
	}
	return "on " + someOf(keys, most, label)
}

// A remark is a line about a finding. Its lead is ours, and its text is a page's or a user's.
type remark struct{ lead, text string }

// remarksOn names a finding's cause, its rejections, those of which it is left over, and an acceptance that has lapsed.
func remarksOn(f result.Finding) (remarks []remark) {
	if cause := f.CausedBy; cause != nil {
		remarks = append(remarks, remark{"caused by", cmp.Or(cause.Title, cause.Summary) + " [" + cause.ID + "]"})
	}
	var rejected, halfFixed []string
	for _, p := range f.Places {
		if p.Rejected {
			rejected = append(rejected, p.Note)
		}
		if p.RejectedBefore != nil {
			halfFixed = append(halfFixed, p.RejectedBefore.Note)
		}
	}
	lead := "rejected"
	if len(rejected) < len(f.Places) {
		lead = "rejected in some places"
	}
	remarks = slices.Concat(remarks, eachNote(lead, rejected), eachNote("half fixed, and rejected before", halfFixed))
	if i := slices.IndexFunc(f.Places, func(p result.Place) bool { return p.AcceptedBefore != nil }); i >= 0 {
		remarks = append(remarks, remark{"needs a new look", Lapsed(*f.Places[i].AcceptedBefore)})
	}
	return remarks
}

// eachNote has a remark for each different note, or a bare one if all are empty.
func eachNote(lead string, notes []string) (remarks []remark) {
	for _, note := range notes {
		if r := (remark{lead, note}); note != "" && !slices.Contains(remarks, r) {
			remarks = append(remarks, r)
		}
	}
	if len(remarks) == 0 && len(notes) > 0 {
		return []remark{{lead: lead}}
	}
	return remarks
}

func (r remark) spelled(quote func(string) string) string {
	if r.text == "" {
		return r.lead
	}
	return r.lead + ": " + quote(r.text)
}

// Lapsed says who had accepted a change like an undecided one, and why.
func Lapsed(a result.Ruling) string {
	text := fmt.Sprintf("%s accepted a change like it on %s", cmp.Or(a.By, "someone"), a.When.UTC().Format("2 Jan 2006"))
	if a.Note != "" {
		text += " (" + a.Note + ")"
	}
	return text
}

// Ignored says how much content: ignore let pass, or is "" if that is nothing.
func Ignored(n result.IgnoredContent) string {
	if n.Changes == 0 {
		return ""
	}
	text := "Other content was ignored: " + Plural(n.Edits, "edit")
	if n.Changes > n.Edits {
		text += " in " + Plural(n.Changes, "place")
	}
	if n.Pairs > 1 {
		text += " on " + Plural(n.Pairs, "page")
	}
	return text + "."
}

// The headings of a retest, beside those of result.Standing.
const (
	fixedTitle = "Fixed"
	keptTitle  = "Not looked at again"
)

func titleOfFix(fix result.Fix) string { return cmp.Or(fix.Edit.Title, fix.Edit.Summary, fix.Summary) }

// keptSince says how old a pair is that a retest took over.
func keptSince(p *result.Pair) []string {
	if p.Kept.IsZero() {
		return nil
	}
	return []string{"As captured on " + moment(p.Kept)}
}

// Retested says what a new build did, such as "2 fixed, 1 still broken, 1 new.", or is "" for a first run.
func Retested(n result.Retest) (text string) {
	if n.Fixed+n.StillBroken+n.New > 0 {
		text = fmt.Sprintf("%d fixed, %d still broken, %d new. ", n.Fixed, n.StillBroken, n.New)
	}
	if n.Kept == 1 {
		text += "1 page was not looked at again."
	} else if n.Kept > 1 {
		text += fmt.Sprintf("%d pages were not looked at again.", n.Kept)
	}
	return strings.TrimSpace(text)
}
