package dom

import (
	"errors"
	"fmt"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

// CheckSelector reports why a CSS selector cannot be used, or nil if it can.
func CheckSelector(selector string) error {
	_, err := compile(selector)
	return err
}

func compile(selector string) (cascadia.SelectorGroup, error) {
	if strings.TrimSpace(selector) == "" {
		return nil, errors.New(`the selector is empty; write one such as "#banner" or ".ad"`)
	}
	group, err := cascadia.ParseGroup(strings.TrimSpace(selector))
	if err != nil {
		return nil, fmt.Errorf("%q is not a CSS selector that can be used here: %w", selector, err)
	}
	return group, nil
}

// Match returns the boxes of the rendered elements that a selector matches, and
// of their descendants that stick out. A selector also matches inside shadow
// roots and frames, and a descendant combinator crosses into them.
func (s *Snapshot) Match(selector string) ([]Box, error) {
	t := NewTree(s)
	matched, err := t.Select(selector)
	var boxes []Box
	for _, i := range matched {
		boxes = append(boxes, t.Extent(i)...)
	}
	return boxes, err
}

// Select lists the elements that a selector matches, rendered or not. A nil tree has none.
func (t *Tree) Select(selector string) (matched []int, err error) {
	group, err := compile(selector)
	if err != nil || t == nil {
		return nil, err
	}
	if t.document == nil {
		t.document = t.nodes()
	}
	for i, n := range t.document {
		if n != nil && group.Match(n) {
			matched = append(matched, i)
		}
	}
	return matched, nil
}

// Extent is an element's box, and those of its descendants that stick out.
func (t *Tree) Extent(i int) []Box {
	if t.OutOfFlow(i) && t.Invisible(i) { // a closed dialog may lie over the whole page, unseen
		return nil
	}
	return t.WithOverflow(i, t.Box)
}

// nodes rebuilds the document so that child and sibling selectors count as in a
// browser: pseudo-elements have no node, and inner content has a root of its own.
func (t *Tree) nodes() []*html.Node {
	document := &html.Node{Type: html.DocumentNode}
	nodes, innerRoots := make([]*html.Node, len(t.Elements)), map[int]*html.Node{}
	for i, e := range t.Elements {
		parent := document
		if e.Parent >= 0 {
			parent = nodes[e.Parent]
		}
		if t.Pseudo(i) || parent == nil {
			continue
		}
		if first := t.first(i); first != i {
			nodes[i] = nodes[first]
			continue
		}
		if e.Inner {
			if innerRoots[e.Parent] == nil {
				innerRoots[e.Parent] = &html.Node{Type: html.DocumentNode}
				parent.AppendChild(innerRoots[e.Parent])
			}
			parent = innerRoots[e.Parent]
		}
		nodes[i] = &html.Node{Type: html.ElementNode, Data: strings.ToLower(e.Tag)}
		for _, a := range e.Attributes {
			nodes[i].Attr = append(nodes[i].Attr, html.Attribute{Key: strings.ToLower(a[0]), Val: a[1]})
		}
		if e.Text != "" {
			nodes[i].AppendChild(&html.Node{Type: html.TextNode, Data: e.Text})
		}
		parent.AppendChild(nodes[i])
	}
	return nodes
}
