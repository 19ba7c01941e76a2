package secret

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"pagepair/core/lazy"
)

// InElement lists the secrets in one element's attributes: a password field's
// value, a token in a field, a meta tag or a data attribute, and those in addresses.
func InElement(tag string, attributes [][2]string) (found []string) {
	get := func(name string) string {
		if i := slices.IndexFunc(attributes, func(a [2]string) bool { return a[0] == name }); i >= 0 {
			return attributes[i][1]
		}
		return ""
	}
	switch name, value := get("name"), get("value"); {
	case tag == "input" && strings.EqualFold(get("type"), "password"):
		found = append(found, value)
	case tag == "input" && (isFormToken(name, value) || isFormToken(get("id"), value)):
		found = append(found, value)
	// Rails names the field in csrf-param, and Spring the header in _csrf_header.
	case tag == "meta" && isFormToken(name, get("content")) && !strings.Contains(name, "param") && !strings.Contains(name, "header"):
		found = append(found, get("content"))
	}
	for _, a := range attributes {
		if madeUp(a[1]) && (a[0] == "nonce" || strings.HasPrefix(a[0], "data-") && Is(strings.ReplaceAll(a[0][len("data-"):], "-", "_"), a[1])) {
			found = append(found, a[1])
		}
		found = append(found, InText(a[1])...)
	}
	return found
}

func isFormToken(name, value string) bool {
	return Is(name, value) || IsToken(name) && len(value) >= 10 && !strings.Contains(value, " ")
}

// assignment matches the end of one such as csrfToken: "…" or "_token" = '…'.
var assignment = lazy.Compile(`^["']?\s*[:=]\s*["']([\w+/\\=:.~-]{8,})["']`)

// InText lists the tokens in a script, a style or an address.
func InText(text string) (found []string) {
	// A regular expression over all of a large script would take longer than its screenshot.
	for i := 0; ; i++ {
		next := strings.IndexAny(text[i:], ":=")
		if next < 0 {
			return found
		}
		i += next
		end := len(strings.TrimRight(text[:i], " \"'"))
		start := strings.LastIndexFunc(text[max(end-60, 0):end], func(r rune) bool { return !isNamePart(r) }) + 1 + max(end-60, 0)
		if end-start < 3 || len(text)-i < 9 {
			continue
		}
		rest := text[end:min(len(text), i+4096)]
		if value := strings.TrimLeft(text[i+1:], " "); strings.HasPrefix(value, "{") && IsToken(strings.TrimSuffix(text[start:end], "s")) {
			found = append(found, inTable(rest)...)
		} else if strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'") {
			if m := assignment.FindStringSubmatch(rest); m != nil && Is(text[start:end], m[1]) {
				found = append(found, strings.ReplaceAll(m[1], `\/`, "/"))
			}
		} else if start > 0 && end == i && text[i] == '=' && strings.ContainsRune("?&;#", rune(text[start-1])) {
			if value := unescaped(rest[1:strings.IndexAny(rest+"&", "&;#?\"'<>\\) \t\r\n")]); Is(text[start:end], value) {
				found = append(found, value)
			}
		}
	}
}

var tableValue = lazy.Compile(`:\s*["']([\w+/=.~-]+)["']`)

// inTable lists the tokens of an object that has one for each action, up to its end.
func inTable(text string) (found []string) {
	text, _, _ = strings.Cut(text, "}")
	for _, m := range tableValue.FindAllStringSubmatch(text, -1) {
		if madeUp(m[1]) {
			found = append(found, m[1])
		}
	}
	return found
}

func isNamePart(r rune) bool {
	return r == '_' || r == '-' || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
}

// InHTML lists the secrets in a page's elements and scripts.
func InHTML(source string) []string { return inHTML(source, false) }

func inHTML(source string, inner bool) (found []string) {
	z := html.NewTokenizer(strings.NewReader(source))
	for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
		if kind != html.StartTagToken && kind != html.SelfClosingTagToken {
			continue
		}
		tag := z.Token()
		attributes := make([][2]string, len(tag.Attr))
		for i, a := range tag.Attr {
			attributes[i] = [2]string{a.Key, a.Val}
		}
		found = append(found, InElement(tag.Data, attributes)...)
		if !slices.Contains([]string{"script", "style", "noscript"}, tag.Data) || z.Next() != html.TextToken {
			continue
		}
		// A script may be a template, or write a form.
		text := string(z.Text())
		if found = append(found, InText(text)...); !inner && strings.Contains(text, "<input") {
			found = append(found, inHTML(text, true)...)
		}
	}
	return found
}
