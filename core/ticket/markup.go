package ticket

import (
	"fmt"
	"strings"

	"pagepair/core/lazy"
)

// A notation is a way to write a ticket so that the words of pages and users stay text.
type notation struct {
	text func(string) string
	// The others are formats.
	link, label, step string
	lineBreak         string
}

// webAddress stops at what would end a link in either notation.
var webAddress = lazy.Compile(`https?://[^\s<>\[\]{}|\\"“”]+`)

// body is all but the title and the picture.
func (n notation) body(t Ticket) string {
	var blocks []string
	block := func(fields ...[2]string) {
		var lines []string
		for _, f := range fields {
			if f[1] != "" {
				lines = append(lines, fmt.Sprintf(n.label, f[0])+" "+f[1])
			}
		}
		if lines != nil {
			blocks = append(blocks, strings.Join(lines, n.lineBreak))
		}
	}
	block([2]string{"Address", n.linked(t.Address)}, [2]string{"Browser", n.text(t.Browser)}, [2]string{"Size", n.text(t.Size)}, [2]string{"Also on", n.text(t.Elsewhere)})
	steps := fmt.Sprintf(n.label, "Steps")
	for i, step := range t.Steps {
		steps += "\n" + fmt.Sprintf(n.step, i+1, n.linked(step))
	}
	blocks = append(blocks, steps)
	// A later line of a note starts with a mark of ours, so that it cannot start a block.
	note := strings.ReplaceAll(n.text(t.Note), "\n", n.lineBreak+"› ")
	block([2]string{"Expected", n.text(t.Expected)}, [2]string{"Actual", n.text(t.Actual)}, [2]string{"Note", note})
	block([2]string{"Detail", n.text(t.Detail)}, [2]string{"Caused by", n.text(t.Cause)}, [2]string{"Compared with", n.linked(t.Reference)},
		[2]string{"Tester", n.text(t.By)}, [2]string{"Finding", n.text(t.ID)})
	return strings.Join(blocks, "\n\n")
}

func (n notation) linked(text string) string {
	return rewritten(text, webAddress, func(address string) string { return fmt.Sprintf(n.link, address) }, n.text)
}

// rewritten passes the matches of a pattern through one function, and the rest through another.
func rewritten(text string, pattern *lazy.Regexp, match, rest func(string) string) string {
	var out strings.Builder
	done := 0
	for _, at := range pattern.FindAllStringIndex(text, -1) {
		out.WriteString(rest(text[done:at[0]]) + match(text[at[0]:at[1]]))
		done = at[1]
	}
	return out.String() + rest(text[done:])
}

var (
	markdownSign = lazy.Compile("[\\\\`*_\\[\\]<>&~|$#]")
	// GitHub and GitLab make links and mentions of these even after a backslash, but not in a code span.
	markdownLive = lazy.Compile(`(?:[\w.+-]*@[\w/-]+(?:\.[\w-]+)*|#[\w-]+|(?:\w+://|www\.)[\w./%?=&~+-]+)+`)

	markdown = notation{link: "<%s>", label: "**%s:**", step: "%d. %s", lineBreak: "  \n", text: func(text string) string {
		return rewritten(text, markdownLive, func(s string) string { return "`" + s + "`" }, func(s string) string { return markdownSign.ReplaceAllString(s, `\$0`) })
	}}
)

// Markdown is the ticket for a tracker's text field. It does not name the picture, which is pasted beside it.
func (t Ticket) Markdown() string {
	return "## " + markdown.text(t.Title) + "\n\n" + markdown.body(t) + "\n"
}

// Jira reads an imported description as wiki markup. A backslash escapes only the signs of jiraSign
// (its renderer's BackslashEscapeRendererComponent), so the backslash itself and the smileys get entities.
var (
	jiraSign     = lazy.Compile(`[-#*_+?^~|%{}\[\]()!@]`)
	jiraEntities = lazy.Compile(`\\|:[PpD]\b|&#?\w+;`)

	jira = notation{link: "[%s]", label: "*%s:*", step: "# %[2]s", lineBreak: "\n", text: func(text string) string {
		return rewritten(text, jiraEntities, func(s string) string { return fmt.Sprintf("&#%d;%s", s[0], s[1:]) }, func(s string) string { return jiraSign.ReplaceAllString(s, `\$0`) })
	}}
)
