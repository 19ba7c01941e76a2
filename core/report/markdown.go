package report

import (
	"fmt"
	"strings"

	"pagepair/core/result"
)

// These keep a summary to one screen, far under GitHub's 65,536 characters for a comment.
const (
	summaryItems = 12
	summaryRunes = 200
)

func markdown(run *result.Run) []byte {
	out := fmt.Appendf(nil, "## pagepair: %s\n\n%s.\n", strings.ToLower(headline(run)), tally(run))
	if run.Error != "" {
		out = fmt.Appendf(out, "\n%s\n", code(run.Error))
	}
	section := func(title string, items []string) {
		if len(items) == 0 {
			return
		}
		out = fmt.Appendf(out, "\n### %s\n\n- %s\n", title, strings.Join(items[:min(len(items), summaryItems)], "\n- "))
		if len(items) > summaryItems {
			out = fmt.Appendf(out, "- and %d more\n", len(items)-summaryItems)
		}
	}
	label := labels(run)
	quoted := func(key string) string { return code(label[key]) }

	var failures, changes, heldBack, warnings []string
	for _, n := range notices(run, failureOf) {
		failures = append(failures, someOf(n.keys, 3, quoted)+": "+code(n.text))
	}
	for _, g := range openGroups(run) {
		changes = append(changes, code(Describe(g.Change)+rejection(g.Change))+" on "+someOf(g.Keys, 3, quoted))
	}
	for _, warning := range run.Warnings {
		warnings = append(warnings, code(warning))
	}
	for _, held := range run.HeldBack() {
		heldBack = append(heldBack, code(held.Name)+": "+code(held.Reason))
	}
	for _, n := range notices(run, otherWarningsOf) {
		warnings = append(warnings, someOf(n.keys, 1, quoted)+": "+code(n.text))
	}
	section("Not compared", failures)
	section("Changes", changes)
	section(heldBackTitle, heldBack)
	section("Warnings", warnings)
	if len(failures)+len(changes) > 0 {
		out = fmt.Appendln(out, "\nTo review, download the run folder and open it in pagepair, or open its `report.html`.")
	}
	return out
}

// code puts text in a code span, where Markdown, HTML, @mentions and links are inert.
func code(text string) string {
	if runes := []rune(text); len(runes) > summaryRunes {
		text = string(runes[:summaryRunes]) + "…"
	}
	text = OneLine(text)
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}
