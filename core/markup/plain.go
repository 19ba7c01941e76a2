package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Parsing is most of the cost of judging a response. Most bodies close each element that
// they open, where it may stand, and their tree is then just their nesting. This file builds
// that tree without copying a byte, and declines all else. The library's parser remains the
// definition; a fuzz test holds this file against it.

// parseHTML has scripting off, or the content of noscript would count as text.
func parseHTML(source string) (*html.Node, error) {
	if root := parsePlain(source); root != nil {
		return root, nil
	}
	return parseAny(source)
}

func parseAny(source string) (*html.Node, error) {
	return html.ParseWithOptions(strings.NewReader(source), html.ParseOptionEnableScripting(false))
}

// parsePlain is nil if it declines.
func parsePlain(source string) *html.Node {
	start := strings.Index(source, "<body")
	if start < 0 || strings.IndexByte(source, 0) >= 0 || strings.IndexByte(source, '\r') >= 0 {
		return nil
	}
	// The library reads the head. If a space and the marker are then all of the body, the parser has nothing else open.
	const marker = "pagepair-marker"
	start += strings.IndexByte(source[start:], '>') + 1
	root, err := parseAny(source[:start] + " <" + marker + ">")
	if err != nil || root.LastChild == nil || strings.Contains(source[:start], marker) {
		return nil
	}
	body := root.LastChild.LastChild
	if body == nil || body.DataAtom != atom.Body || body.FirstChild == nil || body.FirstChild.Data != " " || body.FirstChild.NextSibling != body.LastChild || body.LastChild.Data != marker {
		return nil
	}
	body.FirstChild, body.LastChild = nil, nil
	b := builder{scanner: scanner{rest: source[start:]}, open: body}
	if !b.content() {
		return nil
	}
	return root
}

// A builder adds to the element that is open.
type builder struct {
	scanner
	open  *html.Node
	depth int
	spare []html.Node
}

func (b *builder) add(kind html.NodeType, data string) *html.Node {
	if len(b.spare) == 0 {
		b.spare = make([]html.Node, min(len(b.rest)/32+1, 64))
	}
	n := &b.spare[0]
	b.spare, n.Type, n.Data = b.spare[1:], kind, data
	b.open.AppendChild(n)
	return n
}

func (b *builder) content() bool {
	for ok := true; ok; {
		switch {
		case b.rest == "":
			return true
		case b.rest[0] != '<':
			ok = b.text(b.upTo('<'))
		case b.depth == 0 && b.skip("</body>"):
			ending := strings.Replace(b.rest, "</html>", "", 1)
			return strings.Trim(ending, space) == "" && b.text(ending)
		case b.skip("</"):
			ok = b.endTag()
		case b.skip("<!--"):
			var comment string
			if comment, ok = b.comment(); ok {
				b.add(html.CommentNode, comment)
			}
		default:
			ok = b.startTag()
		}
	}
	return false
}

func (b *builder) text(raw string) bool {
	text := html.UnescapeString(raw)
	if b.open.DataAtom == atom.Pre && b.open.FirstChild == nil {
		text = strings.TrimPrefix(text, "\n")
	}
	if last := b.open.LastChild; last != nil && last.Type == html.TextNode {
		last.Data += text
	} else if text != "" {
		b.add(html.TextNode, text)
	}
	return !strings.Contains(text, "\r") && (mayHold[b.open.DataAtom] == nil || b.open.DataAtom == atom.Option || strings.Trim(raw, space) == "")
}

func (b *builder) endTag() bool {
	name := b.name()
	if name == "table" && b.open.DataAtom == atom.Tbody {
		b.close()
	}
	if b.depth == 0 || name != b.open.Data || !b.skip(">") {
		return false
	}
	b.close()
	return true
}

func (b *builder) close() { b.open, b.depth = b.open.Parent, b.depth-1 }

func (b *builder) enter(name string, a atom.Atom) {
	b.open, b.depth = b.add(html.ElementNode, name), b.depth+1
	b.open.DataAtom = a
}

func (b *builder) startTag() bool {
	const deepest = 200
	name, attributes, selfClosing := b.tag()
	a := atom.Lookup([]byte(name))
	if a == atom.Tr && b.open.DataAtom == atom.Table {
		b.enter("tbody", atom.Tbody)
	}
	drawn := a == atom.Svg || b.open.Namespace != ""
	if name == "" || b.depth > deepest || drawn && !adjustToSVG(name, attributes) || !mayStand(a, b.open) {
		return false
	}
	b.enter(name, a)
	b.open.Attr = attributes
	switch {
	case drawn:
		if b.open.Namespace = "svg"; selfClosing {
			b.close()
		}
	case isVoid(a):
		b.close()
	case selfClosing:
		return false
	case a == atom.Script || a == atom.Style || a == atom.Iframe:
		text, ok := b.rawText(name)
		if text != "" {
			b.add(html.TextNode, text)
		}
		return ok
	}
	return true
}

func isVoid(a atom.Atom) bool {
	switch a {
	case atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Hr, atom.Img, atom.Input, atom.Link, atom.Meta, atom.Param, atom.Source, atom.Track, atom.Wbr:
		return true
	}
	return false
}

// mayHold has the elements that take only some children.
var mayHold = map[atom.Atom][]atom.Atom{
	atom.Table: {atom.Caption, atom.Colgroup, atom.Thead, atom.Tbody, atom.Tfoot}, atom.Colgroup: {atom.Col},
	atom.Thead: {atom.Tr}, atom.Tbody: {atom.Tr}, atom.Tfoot: {atom.Tr}, atom.Tr: {atom.Td, atom.Th},
	atom.Select: {atom.Option, atom.Optgroup}, atom.Optgroup: {atom.Option}, atom.Option: {},
}

// mayStand reports whether the parser puts an element into parent and closes nothing for it
// (HTML, section 13.2.6.4.7). It errs towards no.
func mayStand(a atom.Atom, parent *html.Node) bool {
	if only := mayHold[parent.DataAtom]; only != nil {
		return slices.Contains(only, a)
	}
	// within looks outwards for one of some elements, as far as the next list.
	within := func(list []atom.Atom, wanted ...atom.Atom) bool {
		for n := parent; n != nil && !slices.Contains(list, n.DataAtom); n = n.Parent {
			if slices.Contains(wanted, n.DataAtom) {
				return true
			}
		}
		return false
	}
	switch a {
	case atom.Html, atom.Head, atom.Body, atom.Frameset, atom.Frame, atom.Template, atom.Math, atom.Image, atom.Title, atom.Textarea, atom.Xmp, atom.Plaintext,
		atom.Listing, atom.Noembed, atom.Noframes, atom.Basefont, atom.Bgsound, atom.Keygen, atom.Rb, atom.Rp, atom.Rt, atom.Rtc, atom.Nobr,
		atom.Caption, atom.Colgroup, atom.Col, atom.Thead, atom.Tbody, atom.Tfoot, atom.Tr, atom.Td, atom.Th, atom.Option, atom.Optgroup:
		return false
	case atom.A, atom.Button:
		return !within(nil, a)
	case atom.Form:
		return !within(nil, a, atom.P)
	case atom.Li:
		return !within([]atom.Atom{atom.Ul, atom.Ol}, a, atom.P)
	case atom.Dd, atom.Dt:
		return !within([]atom.Atom{atom.Dl}, atom.Dd, atom.Dt, atom.P)
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return !within(nil, atom.P, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6)
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Center, atom.Details, atom.Dialog, atom.Dir, atom.Div, atom.Dl, atom.Fieldset, atom.Figcaption, atom.Figure,
		atom.Footer, atom.Header, atom.Hgroup, atom.Main, atom.Menu, atom.Nav, atom.Ol, atom.P, atom.Search, atom.Section, atom.Summary, atom.Ul, atom.Pre, atom.Table, atom.Hr:
		return !within(nil, atom.P)
	}
	return true
}

// These are what icons are made of. The parser respells many other names in SVG.
var (
	shapes          = setOf("svg g path circle rect line polyline polygon ellipse use defs symbol")
	shapeAttributes = setOf("id class style role xmlns version width height d x y x1 x2 y1 y2 cx cy r rx ry points fill stroke transform opacity focusable href " + numberAttribute)
)

func adjustToSVG(name string, attributes []html.Attribute) bool {
	for i, a := range attributes {
		if a.Key == "viewbox" {
			attributes[i].Key = "viewBox"
		} else if strings.Contains(a.Key, ":") || !shapeAttributes[a.Key] && !strings.Contains(a.Key, "-") {
			return false
		}
	}
	return shapes[name]
}
