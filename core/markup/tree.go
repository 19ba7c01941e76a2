package markup

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A tree is a parsed response and the parts of it that are compared.
type tree struct {
	root *html.Node // nil if the response is not HTML
	// tops are the root, or the included elements, in order and none within another.
	tops     []*html.Node
	excluded map[*html.Node]bool
	// walked and runs are made when first needed.
	walked []step
	runs   []line
	// tagCount is about how many steps there are.
	tagCount int
	// spans say where each start tag's element lies in the source. Only zones need them.
	spans []span
}

type span struct{ start, end int }

func compile(selectors []string) (group cascadia.SelectorGroup) {
	for _, selector := range selectors {
		if parsed, err := cascadia.ParseGroup(selector); err == nil {
			group = append(group, parsed...)
		}
	}
	return group
}

func (p *Pair) parse() (*[2]tree, error) {
	if p.trees != nil {
		return p.trees, p.err
	}
	p.trees = &[2]tree{}
	exclude, include := compile(p.rules.Exclude), compile(p.rules.Include)
	for i, side := range p.sides {
		t, source := &p.trees[i], side.Source
		if !IsHTML(side.Type) {
			continue
		}
		if len(exclude)+len(include) > 0 {
			source, t.spans = numberTags(source)
		}
		root, err := parseHTML(source)
		if err != nil {
			p.err = fmt.Errorf("the markup cannot be parsed (%w); look for tags that are never closed, or let the raw oracle decide", err)
			return p.trees, p.err
		}
		t.root, t.excluded, t.tagCount = root, map[*html.Node]bool{}, strings.Count(source, "<")+8
		for _, n := range outermost(root, exclude, nil) {
			t.excluded[n] = true
		}
		t.tops = outermost(root, include, t.excluded)
	}
	// Where neither side has an included element, comparing nothing would be a false pass.
	if a, b := &p.trees[0], &p.trees[1]; len(a.tops)+len(b.tops) == 0 {
		a.tops, b.tops = []*html.Node{a.root}, []*html.Node{b.root}
	}
	return p.trees, nil
}

func outermost(n *html.Node, group cascadia.SelectorGroup, skip map[*html.Node]bool) (found []*html.Node) {
	if len(group) == 0 || skip[n] {
		return nil
	}
	if n.Type == html.ElementNode && group.Match(n) {
		return []*html.Node{n}
	}
	for child := range n.ChildNodes() {
		found = append(found, outermost(child, group, skip)...)
	}
	return found
}

// numberAttribute carries a start tag's place in tree.spans through the parser,
// which keeps no positions.
const numberAttribute = "pagepair-tag"

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// numberTags returns the source with a number in each start tag, and where each
// element ends by its own end tag; that is the source's end if it has none.
func numberTags(source string) (string, []span) {
	var out strings.Builder
	out.Grow(2 * len(source))
	var spans []span
	open := map[string][]int{}
	z := html.NewTokenizer(strings.NewReader(source))
	for at := 0; ; {
		kind := z.Next()
		if kind == html.ErrorToken {
			return out.String(), spans
		}
		start := at
		at += len(z.Raw())
		if kind != html.StartTagToken && kind != html.SelfClosingTagToken && kind != html.EndTagToken {
			out.WriteString(source[start:at])
			continue
		}
		tag, _ := z.TagName()
		name := string(tag)
		if kind == html.EndTagToken {
			if stack := open[name]; len(stack) > 0 {
				spans[stack[len(stack)-1]].end, open[name] = at, stack[:len(stack)-1]
			}
			out.WriteString(source[start:at])
			continue
		}
		if name == "noscript" {
			z.NextIsNotRawText()
		}
		afterName := start + strings.IndexAny(source[start:at], " \t\n\r\f/>")
		out.WriteString(source[start:afterName] + " " + numberAttribute + `="` + strconv.Itoa(len(spans)) + `"` + source[afterName:at])
		if spans = append(spans, span{start, at}); kind == html.StartTagToken && !isVoid(atom.Lookup(tag)) {
			spans[len(spans)-1].end, open[name] = len(source), append(open[name], len(spans)-1)
		}
	}
}

func attribute(n *html.Node, name string) string {
	if i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return n.Attr[i].Val
	}
	return ""
}

// tagNumber is -1 for an element that the parser added.
func (t *tree) tagNumber(n *html.Node) int {
	if number, err := strconv.Atoi(attribute(n, numberAttribute)); err == nil && number >= 0 && number < len(t.spans) {
		return number
	}
	return -1
}

// spansOf says where elements lie in the source, in order.
func (t *tree) spansOf(elements []*html.Node) (spans []span) {
	for _, n := range elements {
		number := t.tagNumber(n)
		if number < 0 {
			spans = append(spans, t.spansOf(slices.Collect(n.ChildNodes()))...)
			continue
		}
		s, last := t.spans[number], number
		for inner := range n.Descendants() {
			last = max(last, t.tagNumber(inner))
		}
		// An element whose end tag was left out ends at the next start tag, or with an ancestor.
		if last+1 < len(t.spans) {
			s.end = min(s.end, t.spans[last+1].start)
		}
		for outer := range n.Ancestors() {
			if around := t.tagNumber(outer); around >= 0 && t.spans[around].end > s.start {
				s.end = min(s.end, t.spans[around].end)
			}
		}
		spans = append(spans, s)
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	return spans
}

// cut returns both sources without their zones, and otherwise as they were sent.
func (p *Pair) cut() ([2]string, error) {
	sources := [2]string{p.sides[0].Source, p.sides[1].Source}
	if len(p.rules.Exclude)+len(p.rules.Include) == 0 {
		return sources, nil
	}
	trees, err := p.parse()
	if err != nil {
		return sources, err
	}
	for i, t := range trees {
		if t.root == nil {
			continue
		}
		var excluded []*html.Node
		for n := range t.excluded {
			excluded = append(excluded, n)
		}
		kept, holes := []span{{0, len(sources[i])}}, t.spansOf(excluded)
		if len(t.tops) != 1 || t.tops[0] != t.root {
			kept = t.spansOf(t.tops)
		}
		var out strings.Builder
		for _, s := range kept {
			for _, hole := range holes {
				if hole.end > s.start && hole.start < s.end {
					out.WriteString(sources[i][s.start:max(s.start, hole.start)])
					s.start = min(hole.end, s.end)
				}
			}
			out.WriteString(sources[i][s.start:s.end])
		}
		sources[i] = out.String()
	}
	return sources, nil
}
