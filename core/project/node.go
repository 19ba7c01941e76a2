package project

import (
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

func plain(value string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: value} }

func intNode(n int) *yaml.Node { return plain(strconv.Itoa(n)) }

// textNode stays text whatever it holds: the encoder quotes what needs it.
func textNode(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: strings.ToValidUTF8(text, "\uFFFD")}
	if strings.ContainsAny(text, "#${}[],*'\n\t") || strings.TrimSpace(text) != text || text == "<<" {
		node.Style = yaml.DoubleQuotedStyle
		if strings.Contains(text, `"`) && !strings.ContainsAny(text, "'\n\t") {
			node.Style = yaml.SingleQuotedStyle
		}
	}
	return node
}

func sequence(style yaml.Style, items ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Style: style, Content: items}
}

func mapping(style yaml.Style, keysAndValues ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Style: style, Content: keysAndValues}
}

// entries yields a mapping's keys and values.
func entries(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		if node == nil || node.Kind != yaml.MappingNode {
			return
		}
		for i := 0; i+1 < len(node.Content) && yield(node.Content[i], node.Content[i+1]); i += 2 {
		}
	}
}

// lookup finds a mapping's value, preferring the key's exact spelling.
func lookup(node *yaml.Node, name string) (found *yaml.Node) {
	for key, value := range entries(node) {
		if key.Value == name {
			return value
		}
		if found == nil && fold(key.Value) == fold(name) {
			found = value
		}
	}
	return found
}

// sameValue compares content, whatever the style and comments.
func sameValue(a, b *yaml.Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Kind == b.Kind && a.Value == b.Value && slices.EqualFunc(a.Content, b.Content, sameValue)
}

// maxAliased is how many bytes aliases may add to a file, counting aliasCost for
// each node on top of its text.
const (
	maxAliased = maxFileSize
	aliasCost  = 32
)

var errAliasBomb = errors.New("its aliases (*name) repeat each other without end or to more than 4 MB; write the values out")

// expandAliases replaces aliases and merge keys by copies of what they stand
// for, so that nothing after it needs to know of them.
func expandAliases(node *yaml.Node, room *int) error {
	for i, child := range node.Content {
		if child.Kind != yaml.AliasNode {
			if err := expandAliases(child, room); err != nil {
				return err
			}
			continue
		}
		copied := copyAt(child.Alias, child, room, 0)
		if *room < 0 {
			return errAliasBomb
		}
		copied.LineComment = child.LineComment
		node.Content[i] = copied
	}
	flattenMerges(node)
	return nil
}

// copyAt copies a value to the position of an alias, in one-line style since it
// has no lines of its own there.
func copyAt(node, alias *yaml.Node, room *int, depth int) *yaml.Node {
	out := &yaml.Node{Kind: node.Kind, Tag: node.Tag, Value: node.Value, Style: node.Style, Line: alias.Line, Column: alias.Column}
	// An anchor is expanded before its aliases, unless it contains one of them.
	if *room -= aliasCost + len(node.Value); node.Kind == yaml.AliasNode || depth > 100 {
		*room = -1
	}
	for _, child := range node.Content {
		if *room < 0 {
			break
		}
		out.Style = yaml.FlowStyle
		out.Content = append(out.Content, copyAt(child, alias, room, depth+1))
	}
	return out
}

func flattenMerges(node *yaml.Node) {
	own := mapping(0)
	var sources []*yaml.Node
	for key, value := range entries(node) {
		switch {
		case key.Tag != "!!merge":
			own.Content = append(own.Content, key, value)
		case value.Kind == yaml.SequenceNode:
			sources = append(sources, value.Content...)
		default:
			sources = append(sources, value)
		}
	}
	if len(sources) == 0 {
		return
	}
	taken := map[string]bool{}
	for key := range entries(own) {
		taken[key.Value] = true
	}
	for _, source := range sources {
		for key, value := range entries(source) {
			if !taken[key.Value] {
				taken[key.Value] = true
				own.Content = append(own.Content, key, value)
			}
		}
	}
	node.Content = own.Content
}
