package project

import (
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"pagepair/core/lazy"
)

// oddSpace is what wikis and chats put in place of a space, or beside one.
const oddSpace = `[\x{A0}\x{2002}-\x{200B}\x{202F}\x{3000}]`

// pasteMarks are what a project picks up on its way through a wiki or a chat. The group marks the column.
var pasteMarks = []struct {
	pattern *lazy.Regexp
	message string
}{
	{lazy.Compile("^ *(```|~~~)"), "this line is a Markdown code fence, not a part of the project; delete it and its twin"},
	{lazy.Compile(`^ *(?:-|(?:- +)?[\w-]+:)?(` + oddSpace + `)`), "this is a no-break space or the like, as a wiki or chat puts in; replace each one in the file with a plain space"},
}

// pasteProblem finds the first such mark that is not inside a text. doc is nil if the lines are not valid YAML.
func pasteProblem(lines []string, doc *yaml.Node) *Problem {
	for i, line := range lines {
		for _, mark := range pasteMarks {
			if at := mark.pattern.FindStringSubmatchIndex(line); at != nil && (doc == nil || !inText(doc, strings.TrimRight(strings.TrimLeft(line, " "), ` "'`))) {
				return &Problem{Line: i + 1, Column: utf8.RuneCountInString(line[:at[2]]) + 1, Message: mark.message}
			}
		}
	}
	return nil
}

// inText reports whether a quoted text or a block of text holds the line.
func inText(n *yaml.Node, line string) bool {
	return n.Kind == yaml.ScalarNode && n.Style != 0 && strings.Contains(n.Value, line) || slices.ContainsFunc(n.Content, func(child *yaml.Node) bool { return inText(child, line) })
}
