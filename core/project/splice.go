package project

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// A part is one key with its value, or one list item, and its lines in the text.
type part struct {
	key, value *yaml.Node // key is nil in a list
	// lead is the blank lines and comments above it, and body its own lines.
	lead, body []string
	start      int // index of body's first line in the file
}

func (p part) head() *yaml.Node {
	if p.key != nil {
		return p.key
	}
	return p.value
}

func partsOf(node *yaml.Node) []part {
	var parts []part
	for key, value := range entries(node) {
		parts = append(parts, part{key: key, value: value})
	}
	if node.Kind == yaml.SequenceNode {
		for _, item := range node.Content {
			parts = append(parts, part{value: item})
		}
	}
	return parts
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }

func isFiller(line string) bool { return strings.TrimSpace(line) == "" || isComment(line) }

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " "))] }

// splice edits a file's lines from the tree old to the tree now, which merge
// made of it. yaml.v3 drops blank lines and moves comments, so it is asked to
// write only what changed. The result is nil if the file is not in block style.
func splice(lines []string, old, now *yaml.Node) []string {
	if len(old.Content) == 0 {
		return append(slices.Clone(lines), encode(now)...)
	}
	return spliceBlock(lines, 0, old, now)
}

// spliceBlock is splice for lines that start at index first of the file.
func spliceBlock(lines []string, first int, old, now *yaml.Node) []string {
	if old == now {
		return lines
	}
	parts, tail := layOut(lines, first, old)
	if parts == nil || old.Kind != now.Kind || old.Line != now.Line || now.Style&flow != 0 {
		return nil
	}
	indent := indentOf(parts[0].body[0])
	// What stands above the first part's own comment, such as its parent's key, stays on top.
	out := slices.Clone(parts[0].lead[:attachedAt(parts[0].lead)])
	parts[0].lead = parts[0].lead[len(out):]

	byLine := map[int]int{}
	for i, p := range parts {
		byLine[p.head().Line] = i
	}
	next := 0
	// Comments above a deleted key stay, as they may be about more than it.
	skipTo := func(end int) {
		for ; next < end; next++ {
			if parts[next].key != nil {
				out = append(out, parts[next].lead...)
			}
		}
	}
	for _, p := range partsOf(now) {
		i, known := byLine[p.head().Line]
		if !known {
			out = append(out, rewrite(p, indent)...)
			continue
		}
		skipTo(i)
		next = i + 1
		was := parts[i]
		body := was.body
		if was.value != p.value {
			if body = nil; p.key != nil {
				body = spliceBlock(was.body, was.start, was.value, p.value)
			}
			if body == nil {
				body = keepCommentColumn(was.body, rewrite(p, indent))
			}
		}
		out = append(append(out, was.lead...), body...)
	}
	skipTo(len(parts))
	return append(out, tail...)
}

// attachedAt is the index of the run of comments that ends lead.
func attachedAt(lead []string) int {
	i := len(lead)
	for i > 0 && isComment(lead[i-1]) {
		i--
	}
	return i
}

// layOut finds the lines of each part of a node, and those after the last. It
// returns nil unless every part starts a line of its own.
func layOut(lines []string, first int, node *yaml.Node) (parts []part, tail []string) {
	parts = partsOf(node)
	if node.Style&flow != 0 || len(parts) == 0 {
		return nil, nil
	}
	starts := make([]int, len(parts), len(parts)+1)
	for i, p := range parts {
		starts[i] = p.head().Line - 1 - first
		if starts[i] < 0 || starts[i] >= len(lines) || i > 0 && starts[i] <= starts[i-1] {
			return nil, nil
		}
		line, want := lines[starts[i]], ""
		if p.key == nil {
			want = "-"
		}
		if strings.TrimSpace(line[:min(p.head().Column-1, len(line))]) != want {
			return nil, nil
		}
	}
	starts = append(starts, len(lines))
	end := 0
	for i := range parts {
		parts[i].lead = lines[end:starts[i]]
		for end = starts[i+1]; end > starts[i]+1 && isFiller(lines[end-1]); end-- {
		}
		parts[i].body, parts[i].start = lines[starts[i]:end], first+starts[i]
	}
	return parts, lines[end:]
}

// rewrite encodes a part without the comments around it, which stay in the text.
func rewrite(p part, indent string) []string {
	value := withoutFoot(p.value)
	node := sequence(block, value)
	if p.key != nil {
		key := withoutFoot(p.key)
		key.HeadComment = ""
		node = mapping(block, key, value)
	} else {
		value.HeadComment = ""
	}
	lines := encode(node)
	for i, line := range lines {
		if line != "" {
			lines[i] = indent + line
		}
	}
	return lines
}

// withoutFoot copies a node without the comments below its last line.
func withoutFoot(node *yaml.Node) *yaml.Node {
	out := *node
	out.FootComment, out.Content = "", slices.Clone(node.Content)
	last := 1
	if node.Kind == yaml.MappingNode {
		last = 2
	}
	for i := max(len(out.Content)-last, 0); i < len(out.Content); i++ {
		out.Content[i] = withoutFoot(out.Content[i])
	}
	return &out
}

// keepCommentColumn leaves the comment at the end of a changed line where it stood.
func keepCommentColumn(old, now []string) []string {
	if len(old) != 1 || len(now) != 1 {
		return now
	}
	if at := strings.LastIndex(now[0], " # "); at >= 0 && strings.HasSuffix(old[0], now[0][at:]) {
		now[0] = now[0][:at] + strings.Repeat(" ", max(len(old[0])-len(now[0]), 0)) + now[0][at:]
	}
	return now
}
