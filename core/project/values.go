package project

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"pagepair/core/browser"
	"pagepair/core/lazy"
)

const (
	block yaml.Style = 0
	flow             = yaml.FlowStyle
)

var text = parsed("text", func(s string) (string, string) { return s, "" }, textNode)

// verbatim keeps spaces at the ends, which count in a password.
var verbatim = codec[string]{
	read: func(p place) string {
		s, _ := p.scalar("text")
		return s
	},
	write: text.write,
}

var whole = parsed("a whole number", func(s string) (int, string) {
	n, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(strings.ToLower(s), "px")), 64)
	ok := err == nil && n == math.Trunc(n) && math.Abs(n) <= math.MaxInt32
	return int(n), unless(ok)
}, intNode)

var seed = parsed("a whole number of 0 or more", func(s string) (uint64, string) {
	n, err := strconv.ParseUint(s, 10, 64)
	return n, unless(err == nil)
}, func(n uint64) *yaml.Node { return plain(strconv.FormatUint(n, 10)) })

var number = parsed("a number, such as 1.5", func(s string) (float64, string) {
	n, err := strconv.ParseFloat(s, 64)
	return n, unless(err == nil && !math.IsNaN(n))
}, func(n float64) *yaml.Node { return plain(strconv.FormatFloat(n, 'f', -1, 64)) })

var flag = parsed("true or false", func(s string) (bool, string) {
	s = strings.ToLower(s)
	on := slices.Contains([]string{"true", "yes", "on"}, s)
	return on, unless(on || slices.Contains([]string{"false", "no", "off"}, s))
}, func(bool) *yaml.Node { return plain("true") })

var duration = parsed("a time with its unit, such as 30s or 2m", parseDuration, func(d time.Duration) *yaml.Node {
	if d%time.Second == 0 {
		return plain(strconv.Itoa(int(d.Seconds())) + "s")
	}
	return plain(d.String())
})

func parseDuration(s string) (time.Duration, string) {
	d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(s, " ", "")))
	return d, unless(err == nil)
}

// word reads one of a few choices, which App.Check holds it against.
func word[S ~string](spell func(string) string) codec[S] {
	return parsed("one word", func(s string) (S, string) { return S(spell(s)), "" }, func(s S) *yaml.Node { return textNode(string(s)) })
}

var betweenNumbers = lazy.Compile(`\s*[xX×,]\s*|\s+`)

// point reads [x, y], and also "1600x900" or "40, 120".
var point = codec[image.Point]{
	read: func(p place) image.Point {
		parts := p.node.Content
		if p.node.Kind == yaml.ScalarNode {
			for _, part := range betweenNumbers.Split(strings.TrimSpace(p.node.Value), 3) {
				node := *p.node
				node.Value = part
				parts = append(parts, &node)
			}
		}
		if len(parts) != 2 || p.node.Kind == yaml.MappingNode {
			p.fail("%s takes two numbers, across and down, such as [1600, 900]", p.name())
			return image.Point{}
		}
		return image.Pt(whole.read(p.at(parts[0])), whole.read(p.at(parts[1])))
	},
	write: func(p image.Point) *yaml.Node { return sequence(flow, intNode(p.X), intNode(p.Y)) },
}

// namedValues is a mapping whose keys are the user's own, in the order written.
var namedValues = codec[[]browser.Pair]{
	read: func(p place) []browser.Pair {
		if p.node.Kind != yaml.MappingNode {
			p.fail("%s takes names with values, such as {name: value}", p.name())
		}
		var pairs []browser.Pair
		for name, node := range entries(p.node) {
			at := p.child(strconv.Itoa(len(pairs)), node)
			pair := browser.Pair{Name: text.read(at.at(name))}
			if !at.empty() {
				pair.Value = verbatim.read(at)
			}
			pairs = append(pairs, pair)
		}
		return pairs
	},
	write: func(pairs []browser.Pair) *yaml.Node {
		if len(pairs) == 0 {
			return nil
		}
		out := mapping(flow)
		for _, pair := range pairs {
			out.Content = append(out.Content, textNode(pair.Name), textNode(pair.Value))
		}
		return out
	},
}
