package markup

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// walk calls visit on entering each compared node and, unless that returned
// false, on leaving it.
func (t *tree) walk(visit func(n *html.Node, entering bool) bool) {
	var into func(n *html.Node)
	into = func(n *html.Node) {
		if len(t.excluded) > 0 && t.excluded[n] || !visit(n, true) {
			return
		}
		for child := n.FirstChild; child != nil; child = child.NextSibling {
			into(child)
		}
		visit(n, false)
	}
	for _, top := range t.tops {
		into(top)
	}
}

var (
	// inline elements do not part the words around them.
	inline = setOf("a abbr b bdi bdo big cite code data del dfn em font i img ins kbd label mark nobr q s samp small span strike strong sub sup time tt u var wbr")
)

// text has a line for each run of text between block elements.
func (t *tree) text() (lines []line) {
	var run []byte
	var only string       // the run, for as long as it is one node's text
	var holder *html.Node // the smallest element around all of the run
	lines = make([]line, 0, t.tagCount/4)
	flush := func() {
		if holder != nil {
			if len(run) > len(only) {
				only = string(run)
			}
			lines = append(lines, line{collapse(only), holder})
		}
		run, holder = run[:0], nil
	}
	t.walk(func(n *html.Node, entering bool) bool {
		switch {
		case n.Type == html.TextNode:
			blank := strings.TrimLeftFunc(n.Data, isSpace) == ""
			if !blank {
				holder = commonAncestor(holder, n.Parent)
			}
			if holder != nil {
				if len(run) == 0 {
					only = n.Data
				}
				run = append(run, n.Data...)
			}
			return false
		case n.DataAtom == atom.Script || n.DataAtom == atom.Style || n.DataAtom == atom.Template:
			return false
		case n.Type == html.ElementNode && (holder == nil || !inline[n.Data]), !entering && slices.Contains(t.tops, n):
			flush()
		}
		return true
	})
	return lines
}

func commonAncestor(a, b *html.Node) *html.Node {
	for ; a != nil; a = a.Parent {
		for n := b; n != nil; n = n.Parent {
			if n == a {
				return a
			}
		}
	}
	return b
}

// space is white space as HTML defines it, which leaves out the no-break space.
const space = " \t\n\r\f"

func isSpace(r rune) bool { return r == ' ' || r == '\n' || r == '\t' || r == '\r' || r == '\f' }

func collapse(text string) string {
	text = strings.TrimFunc(text, isSpace)
	for i := range len(text) {
		// The trimmed text does not end in a space.
		if c := text[i]; c <= ' ' && isSpace(rune(c)) && (c != ' ' || text[i+1] == ' ') {
			return strings.Join(strings.FieldsFunc(text, isSpace), " ")
		}
	}
	return text
}

// A step is a start or end tag of the tree, so a tag that HTML lets an author leave
// out makes no difference.
type step struct {
	element  *html.Node
	entering bool
}

func (s step) text(attributes []string) string {
	if s.entering {
		return startTag(s.element, attributes)
	}
	return "</" + s.element.Data + ">"
}

func (t *tree) steps() []step {
	if t.walked == nil && t.root != nil {
		t.walked = make([]step, 0, t.tagCount)
		t.walk(func(n *html.Node, entering bool) bool {
			if n.Type == html.ElementNode && (entering || !isVoid(n.DataAtom)) {
				t.walked = append(t.walked, step{n, entering})
			}
			return true
		})
	}
	return t.walked
}

func (t *tree) tags(attributes []string) []line {
	lines := make([]line, len(t.steps()))
	for i, s := range t.steps() {
		lines[i] = line{s.text(attributes), s.element}
	}
	return lines
}

var valueEscaper = strings.NewReplacer(`"`, "&quot;", "\n", "&#10;")

func startTag(n *html.Node, globs []string) string {
	attributes := chosen(n, globs)
	if len(attributes) == 0 {
		return "<" + n.Data + ">"
	}
	tag := append(append(make([]byte, 0, 128), '<'), n.Data...)
	for _, a := range attributes {
		if strings.ContainsAny(a.Val, "\"\n") {
			a.Val = valueEscaper.Replace(a.Val)
		}
		tag = append(append(append(append(append(tag, ' '), a.Key...), `="`...), a.Val...), '"')
	}
	return string(append(tag, '>'))
}

// chosen returns the attributes that globs match, without the differences of
// order and spelling that mean nothing to a browser.
func chosen(n *html.Node, globs []string) (out []html.Attribute) {
	for _, a := range n.Attr {
		if a.Key == numberAttribute || !slices.ContainsFunc(globs, func(glob string) bool { return matchesName(glob, a.Key) }) {
			continue
		}
		switch a.Key {
		case "class":
			if strings.ContainsAny(a.Val, space) {
				classes := strings.Fields(a.Val)
				slices.Sort(classes)
				a.Val = strings.Join(classes, " ")
			}
		case "method", "type":
			a.Val = strings.ToLower(a.Val)
		}
		out = append(out, a)
	}
	slices.SortFunc(out, func(a, b html.Attribute) int { return strings.Compare(a.Key, b.Key) })
	return out
}

func matchesName(glob, name string) bool {
	if !strings.Contains(glob, "*") {
		return strings.EqualFold(glob, name)
	}
	ok, _ := path.Match(glob, name) // a bad glob matches nothing
	return ok
}
