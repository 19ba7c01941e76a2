package replay

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"

	"pagepair/core/lazy"
	"pagepair/core/markup"
	"pagepair/core/secret"
)

// A tokenKey is a field's name, with the path of the form or link that had it. The
// key with no path holds the latest value of that name.
type tokenKey struct{ path, name string }

// tokens are the values against request forgery that a site has given one visitor.
type tokens map[tokenKey]string

// inMeta is the key of a token that a page offers to its scripts.
var inMeta = tokenKey{name: "<meta>"}

func (t tokens) field(path, name string) string {
	return cmp.Or(t[tokenKey{path, name}], t[tokenKey{"", name}])
}

// inScript matches an assignment such as csrfToken: "…" or "_token" = '…'.
var inScript = lazy.Compile(`(?i)([\w-]*(?:[cx]srf[\w-]*|token|nonce))["']?\s*[:=]\s*["']([\w+/=:.-]{8,})["']`)

// gather takes the tokens from the response at an address, and returns them.
func (t tokens) gather(page *url.URL, r markup.Response) (found []string) {
	keep := func(key tokenKey, value string) {
		if value != "" {
			t[key], found = value, append(found, value)
		}
	}
	loose := func(name, value string) string {
		if secret.IsToken(name) {
			keep(tokenKey{"", name}, value)
			if !strings.Contains(strings.ToLower(name), "nonce") {
				keep(inMeta, value)
			}
		}
		return value
	}
	if strings.HasSuffix(r.Type, "json") {
		editJSON(r.Source, loose)
	}
	if !markup.IsHTML(r.Type) {
		return found
	}
	link := func(address string) (path string) {
		target, err := page.Parse(strings.TrimSpace(address))
		if err != nil {
			return page.Path
		}
		editQuery(target.RawQuery, func(name, value string) string {
			if secret.IsToken(name) {
				keep(tokenKey{target.Path, name}, value)
			}
			return value
		})
		return target.Path
	}
	form, z := page.Path, html.NewTokenizer(strings.NewReader(r.Source))
	for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
		if kind != html.StartTagToken && kind != html.SelfClosingTagToken {
			continue
		}
		tag := z.Token()
		attribute := func(key string) string {
			for _, a := range tag.Attr {
				if a.Key == key {
					return a.Val
				}
			}
			return ""
		}
		if nonce := attribute("nonce"); nonce != "" {
			found = append(found, nonce)
		}
		switch name := attribute("name"); {
		case tag.Data == "form":
			form = link(attribute("action"))
		case tag.Data == "a" && strings.Contains(attribute("href"), "?"):
			link(attribute("href"))
		case tag.Data == "input" && secret.IsToken(name):
			keep(tokenKey{form, name}, attribute("value"))
			keep(tokenKey{"", name}, attribute("value"))
		// Rails names the field in csrf-param, and Spring the header in _csrf_header.
		case tag.Data == "meta" && !strings.Contains(name, "param") && !strings.Contains(name, "header"):
			loose(name, attribute("content"))
		case tag.Data == "script" && z.Next() == html.TextToken:
			for _, m := range inScript.FindAllStringSubmatch(string(z.Text()), -1) {
				loose(m[1], m[2])
			}
		}
	}
	return found
}
