package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Most responses differ only in what no filter of the tree keeps: a comment, a token, a
// script, the site's address. Reading both sources token by token shows that several
// times faster than parsing them. The parser remains the definition; a fuzz test holds
// this file against it.

var (
	// rawText elements have content that is no markup, but for some places in enclosing.
	rawText   = setOf("script style title textarea xmp iframe noembed noframes plaintext")
	enclosing = setOf("svg math select frameset template")
	// The parser builds another tree for other values of these attributes. Of the
	// formatting elements it reopens at most three with equal attributes.
	steering   = setOf("type encoding color face size")
	formatting = setOf("b big code em font i nobr s small strike strong tt u")
)

// alike reports whether text, tag and tag++ are sure to see no difference. False says nothing.
func (p *Pair) alike() bool {
	a, b := p.sides[0].Source, p.sides[1].Source
	selectors := strings.ToLower(strings.Join(slices.Concat(p.rules.Exclude, p.rules.Include), " "))
	if !IsHTML(p.sides[0].Type) || !IsHTML(p.sides[1].Type) || strings.ContainsAny(selectors, `\`) || strings.Contains(selectors, ":contains") || strings.Contains(selectors, ":matches") {
		return false
	}
	x, shared := html.NewTokenizer(strings.NewReader(a)), commonPrefix(a, b)
	var within string // the element of rawText that has just begun
	enclosed := 0
	for {
		kind := x.Next()
		rawA := a[:len(x.Raw())]
		rawB, y := rawA, x
		// Staging's token is read only near a difference. A token's end depends on a few bytes after it.
		const lookahead = 16
		if len(rawA)+lookahead > shared {
			if y = html.NewTokenizerFragment(strings.NewReader(b), within); y.Next() != kind {
				return false
			}
			rawB = b[:len(y.Raw())]
		}
		if a, b, shared = a[len(rawA):], b[len(rawB):], shared-len(rawA); rawA != rawB {
			shared = commonPrefix(a, b)
		}
		unreadText := enclosed == 0 && (within == "script" || within == "style") && !strings.Contains(selectors, ":empty")
		if enclosed > 0 && within != "" && kind == html.TextToken && strings.Contains(rawA+rawB, "<") {
			return false
		}
		switch within = ""; kind {
		case html.ErrorToken:
			return true
		case html.CommentToken:
			if strings.HasPrefix(rawA, "<![") || strings.HasPrefix(rawB, "<![") {
				return false // CDATA is text in SVG
			}
		case html.TextToken:
			if rawA != rawB && !unreadText {
				return false
			}
		case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
			name := tagName(rawA)
			step := 1
			if kind == html.EndTagToken {
				step = -1
			}
			if rawA != rawB && (kind == html.EndTagToken || formatting[name] || !p.sameTag(x.Token(), y.Token(), selectors)) {
				return false
			}
			switch {
			case enclosing[name]:
				enclosed = max(enclosed+step, 0)
			case step > 0 && name == "noscript":
				x.NextIsNotRawText()
			case step > 0 && rawText[name]:
				within = name
			}
		default:
			if rawA != rawB {
				return false
			}
		}
		if rawA != rawB && a == b {
			return true
		}
	}
}

func commonPrefix(a, b string) (n int) {
	const stride = 64
	for n+stride <= min(len(a), len(b)) && a[n:n+stride] == b[n:n+stride] {
		n += stride
	}
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func tagName(raw string) string {
	raw = strings.TrimPrefix(raw[1:], "/")
	return strings.ToLower(raw[:strings.IndexFunc(raw, func(r rune) bool { return r == '>' || r == '/' || isSpace(r) })])
}

// sameTag reports whether two start tags give one line in tag++, and the same answer
// to the parser and to the selectors.
func (p *Pair) sameTag(a, b html.Token, selectors string) bool {
	same := a.Data == b.Data && slices.EqualFunc(a.Attr, b.Attr, func(x, y html.Attribute) bool {
		matters := steering[x.Key] || selectors != "" && (x.Key == "id" || x.Key == "class" || x.Key == "lang" || strings.Contains(selectors, x.Key) || strings.Contains(selectors, ":link"))
		return x == y || x.Key == y.Key && !matters && !strings.Contains(x.Key, ":")
	})
	line := func(t html.Token) string {
		return p.mask(startTag(&html.Node{Data: t.Data, Attr: t.Attr}, p.rules.Attributes))
	}
	return same && line(a) == line(b)
}

// sameTags compares both trees' tags with no line written for those that are plainly equal.
func (p *Pair) sameTags(trees *[2]tree, attributes []string) bool {
	return slices.EqualFunc(trees[0].steps(), trees[1].steps(), func(a, b step) bool {
		x, y := a.element, b.element
		if a.entering != b.entering {
			return false
		}
		return x.Data == y.Data && (!a.entering || attributes == nil || slices.Equal(x.Attr, y.Attr)) || p.mask(a.text(attributes)) == p.mask(b.text(attributes))
	})
}
