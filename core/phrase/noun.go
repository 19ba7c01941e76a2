package phrase

import (
	"slices"
	"strings"
	"unicode"

	"pagepair/core/content"
	"pagepair/core/dom"
	"pagepair/core/lazy"
)

var tagNouns = map[string]string{
	"html": "page", "body": "page", "a": "link", "img": "picture", "picture": "picture", "figure": "picture", "svg": "drawing", "canvas": "chart", "video": "video", "iframe": "frame",
	"input": "field", "select": "field", "textarea": "field", "label": "label", "form": "form", "table": "table", "tr": "table row", "td": "table cell", "th": "table cell",
	"ul": "list", "ol": "list", "dl": "list", "li": "list item", "p": "paragraph", "nav": "menu", "header": "header", "footer": "footer", "aside": "sidebar", "article": "article",
	"hr": "line", "br": "line break", "pre": "code block", "code": "code sample", "blockquote": "quotation", "dialog": "dialog", "time": "date", "figcaption": "caption", "main": "main area",
}

// classNouns are the words in class names that a tester uses too.
var classNouns = lazy.Compile(`(?i)(?:^|[._-])(sidebar|card|badge|banner|alert|notice|ribbon|price|logo|icon|avatar|tooltip|modal|tab|footer|header|breadcrumb|carousel|toolbar|container)(?:$|[_-])`)

// Noun is what a tester calls an element, in lower case.
func Noun(t *dom.Tree, i int) string {
	const largestIcon = 48 // CSS pixels
	tag, b := t.Tag(i), t.Box(i)
	switch symbol := strings.ContainsFunc(t.Elements[i].Text, func(r rune) bool { return unicode.Is(unicode.Co, r) }); {
	case symbol, (tag == "svg" || tag == "i" && t.Elements[i].Text == "") && max(b.Width(), b.Height()) <= largestIcon:
		return "icon"
	case t.Pseudo(i) && t.Parent(i) >= 0:
		return Noun(t, t.Parent(i))
	case t.Button(i):
		return "button"
	case tag == "img":
		return "picture"
	case t.Heading(i):
		return "heading"
	case (tag == "a" || tag == "li") && content.InMenu(t, i):
		return "menu item"
	}
	for _, name := range t.Names(i) {
		if found := classNouns.FindStringSubmatch(strings.Replace(name, "#", ".", 1)); found != nil && name != tag && tag != "body" && tag != "html" {
			return strings.Replace(strings.ToLower(found[1]), "container", "page column", 1)
		}
	}
	switch up := t.Parent(i); {
	case tagNouns[tag] != "":
		return tagNouns[tag]
	case up >= 0 && (t.Tag(up) == "svg" || t.Tag(up) == "g" || t.Inline(i) && (t.Tag(up) == "a" || t.Button(up) || t.Heading(up))):
		return Noun(t, up)
	case t.Elements[i].Text != "":
		return "text"
	}
	return "box"
}

// A Subject is what a title is about.
type Subject struct {
	Noun string
	// Words tell a single one from others, and may be empty.
	Words   string
	Several bool
}

// String starts with a capital.
func (s Subject) String() string {
	const longest = 32 // characters of Words
	switch {
	case s.Noun == "text" && s.Words == "":
		return "Text"
	case s.Several && s.Noun == "box":
		return "Boxes"
	case s.Several:
		return Capital(s.Noun) + "s"
	case s.Words != "" && len([]rune(s.Words)) <= longest && s.Noun != "page":
		return Capital(s.Noun) + " " + Quoted(s.Words)
	case s.Words != "" && slices.Contains([]string{"box", "text", "paragraph"}, s.Noun):
		return "“" + strings.TrimSpace(string([]rune(s.Words)[:longest])) + "…”"
	case strings.Contains(" page header footer sidebar menu main area ", " "+s.Noun+" "):
		return "The " + s.Noun
	case strings.ContainsAny(s.Noun[:1], "aeiou"):
		return "An " + s.Noun
	}
	return "A " + s.Noun
}

// Does gives the subject a predicate that starts with "is" or "has", and may go on with "and is" or "and has".
func (s Subject) Does(predicate string) string {
	if s.Several && s.Noun != "text" {
		predicate = strings.NewReplacer(" is ", " are ", " has ", " have ").Replace(" " + predicate)[1:]
	}
	return s.String() + " " + predicate
}

// Capital starts a sentence with a text.
func Capital(text string) string {
	for k, r := range text {
		return string(unicode.ToUpper(r)) + text[k+len(string(r)):]
	}
	return ""
}
