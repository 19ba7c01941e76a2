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

// Match returns the boxes of the rendered elements that a selector matches.
func (s *Snapshot) Match(selector string) ([]Box, error) {
	group, err := compile(selector)
	if err != nil || s == nil {
		return nil, err
	}
	root := &html.Node{Type: html.DocumentNode}
	nodes := make([]*html.Node, len(s.Elements))
	for i, e := range s.Elements {
		nodes[i] = &html.Node{Type: html.ElementNode, Data: e.Tag}
		for _, a := range e.Attributes {
			nodes[i].Attr = append(nodes[i].Attr, html.Attribute{Key: a[0], Val: a[1]})
		}
		if e.Parent < 0 {
			root.AppendChild(nodes[i])
		} else {
			nodes[e.Parent].AppendChild(nodes[i])
		}
	}
	var boxes []Box
	for i, n := range nodes {
		if s.Elements[i].Box != (Box{}) && group.Match(n) {
			boxes = append(boxes, s.Elements[i].Box)
		}
	}
	return boxes, nil
}

// Target is an element that a tester can point at.
type Target struct {
	Selector string
	Box      Box
	// Fixed is set for an element that stays in view when the page scrolls.
	Fixed bool
}

// At returns the element at a point and its ancestors, innermost first.
func (s *Snapshot) At(x, y float64) []Target {
	var targets []Target
	for i := s.last(Box{x, y, x, y}); i >= 0; i = s.Elements[i].Parent {
		targets = append(targets, Target{Selector: s.Elements[i].Tag, Box: s.Elements[i].Box})
	}
	return targets
}

// Under returns the element that a drawn rectangle most plausibly means.
func (s *Snapshot) Under(drawn Box) (selector string, box Box, ok bool) {
	i := s.last(drawn)
	if i < 0 {
		return "", Box{}, false
	}
	return s.Elements[i].Tag, s.Elements[i].Box, true
}

func (s *Snapshot) last(b Box) int {
	if s == nil {
		return -1
	}
	for i := len(s.Elements) - 1; i >= 0; i-- {
		if e := s.Elements[i].Box; e[0] <= b[0] && e[1] <= b[1] && e[2] > b[2] && e[3] > b[3] {
			return i
		}
	}
	return -1
}
