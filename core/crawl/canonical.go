package crawl

import (
	"bytes"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Canonical is the name of the page that the head of the HTML at an address names as
// canonical. Staging often names production's host, so any of the bases will do. It is
// empty if the page names none, several, or one on another site.
func Canonical(source []byte, address string, bases []Base) string {
	at, err := url.Parse(address)
	if err != nil {
		return ""
	}
	var named []string
	tokens := html.NewTokenizer(bytes.NewReader(source))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind != html.StartTagToken && kind != html.SelfClosingTagToken {
			continue
		}
		tag := tokens.Token()
		if tag.Data == "body" {
			break
		}
		to, err := at.Parse(strings.TrimSpace(attribute(tag, "href")))
		switch {
		case err != nil:
		case tag.Data == "base":
			at = to
		case tag.Data == "link" && slices.Contains(strings.Fields(strings.ToLower(attribute(tag, "rel"))), "canonical"):
			name, _ := Listed(to.String(), bases...) // empty for another site
			named = append(named, name)
		}
	}
	if named = slices.Compact(named); len(named) != 1 {
		return ""
	}
	return named[0]
}

func attribute(tag html.Token, name string) string {
	if i := slices.IndexFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return tag.Attr[i].Val
	}
	return ""
}
