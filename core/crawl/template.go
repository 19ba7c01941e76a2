package crawl

import (
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"pagepair/core/lazy"
)

// many is the number of pages from which a folder is a part of the site, and of siblings from which their names are data.
const many = 10

var number = lazy.Compile(`^\d+$`)

// Shapes gives each name the pattern of its address, such as /product/* or /shop?page=*.
func Shapes(names []string) map[string]string {
	shapes, segments := map[string]string{}, map[string][]string{}
	for _, name := range names {
		where, _, _ := strings.Cut(strings.Replace(name, "#", "/#", 1), "?")
		segments[name] = strings.FieldsFunc(where, func(r rune) bool { return r == '/' })
	}
	var shape func(prefix string, names []string, depth int)
	shape = func(prefix string, names []string, depth int) {
		under := map[string][]string{}
		for _, name := range names {
			if depth < len(segments[name]) {
				under[segments[name][depth]] = append(under[segments[name][depth]], name)
			} else {
				shapes[name] = "/" + strings.TrimPrefix(prefix, "/") + shapeOfQuery(name)
			}
		}
		small := 0
		for _, group := range under {
			if len(group) < many {
				small++
			}
		}
		merged := map[string][]string{}
		for segment, group := range under {
			if number.MatchString(segment) || small >= many && len(group) < many {
				segment = "*"
			}
			merged[segment] = append(merged[segment], group...)
		}
		for segment, group := range merged {
			shape(prefix+"/"+segment, group, depth+1)
		}
	}
	shape("", names, 0)
	return shapes
}

func shapeOfQuery(name string) string {
	_, query, has := strings.Cut(name, "?")
	if !has {
		return ""
	}
	var keys []string
	for _, parameter := range parameters(query) {
		key, _, _ := strings.Cut(parameter, "=")
		keys = append(keys, key+"=*")
	}
	slices.Sort(keys)
	return "?" + strings.Join(slices.Compact(keys), "&")
}

// LooksNamed reports whether an address reads like one that somebody chose for a page of its own, as /pricing and /about-us do.
func LooksNamed(name string) bool {
	where := strings.Trim(pathOf(name), "/")
	return where == strings.Trim(name, "/") && !strings.ContainsAny(where, "/0123456789") && strings.Count(where, "-") < 2
}

// Structure is the kinds of element that a page's HTML has, each with the kind that holds it. Their number and text are no part of it.
type Structure map[string]bool

var (
	digits = lazy.Compile(`\d+`)
	// An author writes these, where a template has the others.
	prose = strings.Fields("a b blockquote br code em figcaption figure h2 h3 h4 h5 h6 hr i img li ol option p pre span strong sub sup ul")
)

// StructureOf is empty for what cannot be read.
func StructureOf(source io.Reader) Structure {
	s := Structure{}
	var walk func(n *html.Node, holder string)
	walk = func(n *html.Node, holder string) {
		for child := range n.ChildNodes() {
			if child.Type != html.ElementNode || slices.Contains([]string{"head", "script", "style", "svg", "noscript"}, child.Data) {
				continue
			}
			kind := child.Data
			for _, a := range child.Attr {
				// Later classes, and those of the whole page, tell of the item and its state.
				if classes := strings.Fields(a.Val); a.Key == "class" && len(classes) > 0 && child.Data != "body" && child.Data != "html" {
					kind += "." + digits.ReplaceAllString(classes[0], "")
				}
			}
			if slices.Contains(prose, kind) {
				kind = holder
			} else {
				s[holder+" "+kind] = true
			}
			walk(child, kind)
		}
	}
	if root, err := html.Parse(source); err == nil {
		walk(root, "")
	}
	return s
}

// Like reports whether two pages differ in at most one of every 25 kinds.
func (s Structure) Like(other Structure) bool {
	all := maps.Clone(s)
	maps.Copy(all, other)
	return 25*(2*len(all)-len(s)-len(other)) <= len(all)
}
