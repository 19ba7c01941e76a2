package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// A scanner reads tags and comments as they are usually written, for parsePlain.
type scanner struct {
	rest string
	// attributes has those of the tags so far, and room for more.
	attributes []html.Attribute
}

func (s *scanner) skip(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

func (s *scanner) take(n int) (taken string) {
	taken, s.rest = s.rest[:n], s.rest[n:]
	return taken
}

// upTo takes all if the byte does not come.
func (s *scanner) upTo(end byte) string {
	if n := strings.IndexByte(s.rest, end); n >= 0 {
		return s.take(n)
	}
	return s.take(len(s.rest))
}

func (s *scanner) while(is func(byte) bool) string {
	n := 0
	for n < len(s.rest) && is(s.rest[n]) {
		n++
	}
	return s.take(n)
}

func (s *scanner) name() string {
	name := s.while(func(c byte) bool {
		return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '-' || c == ':' || c == '_'
	})
	return strings.ToLower(name)
}

// tag has no name if the start tag is an unusual one.
func (s *scanner) tag() (name string, attributes []html.Attribute, selfClosing bool) {
	whole := s.rest
	s.take(1)
	if name = s.name(); name < "a" {
		return "", nil, false
	}
	escaped := false
	if cap(s.attributes)-len(s.attributes) < 8 {
		s.attributes = make([]html.Attribute, 0, 64)
	}
	attributes = s.attributes[len(s.attributes):]
	for {
		spaced := s.while(func(c byte) bool { return isSpace(rune(c)) }) != ""
		if selfClosing = s.skip("/>"); selfClosing || s.skip(">") {
			break
		}
		a := html.Attribute{Key: s.name()}
		if !spaced || a.Key == "" || len(attributes) > 64 || slices.ContainsFunc(attributes, func(b html.Attribute) bool { return b.Key == a.Key }) {
			return "", nil, false
		}
		switch {
		case s.skip(`="`):
			a.Val = s.upTo('"')
			s.skip(`"`)
		case s.skip(`='`):
			a.Val = s.upTo('\'')
			s.skip(`'`)
		case s.skip("="):
			if a.Val = s.while(func(c byte) bool { return c != '>' && !isSpace(rune(c)) }); a.Val == "" || strings.HasSuffix(a.Val, "/") {
				return "", nil, false
			}
		}
		attributes, escaped = append(attributes, a), escaped || strings.IndexByte(a.Val, '&') >= 0
	}
	s.attributes = s.attributes[:min(len(s.attributes)+len(attributes), cap(s.attributes))]
	if escaped { // references have other rules in an attribute than in text
		z := html.NewTokenizer(strings.NewReader(whole[:len(whole)-len(s.rest)]))
		z.Next()
		attributes = z.Token().Attr
	}
	return name, slices.Clip(attributes), selfClosing
}

// comment begins after the opening.
func (s *scanner) comment() (text string, ok bool) {
	text, s.rest, ok = strings.Cut(s.rest, "-->")
	return html.UnescapeString(text), ok && !strings.HasPrefix(text, ">") && !strings.HasPrefix(text, "-") && !strings.Contains(text, "--")
}

// rawText stops before the element's end tag.
func (s *scanner) rawText(name string) (text string, ok bool) {
	end := strings.Index(s.rest, "</"+name+">")
	text = s.take(max(end, 0))
	return text, end >= 0 && !strings.Contains(text, "<!") && (!strings.Contains(text, "</") || !strings.Contains(strings.ToLower(text), "</"+name))
}
