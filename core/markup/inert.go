package markup

import (
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

// InertPolicy is the Content-Security-Policy to serve Inert's page with. It stops
// scripts and every fetch; Inert removes what no policy stops.
const InertPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; form-action 'none'; base-uri 'none'"

var (
	active = setOf("script link base")
	// A browser may connect ahead of time to what these name.
	outward = setOf("href src srcset srcdoc data poster action formaction ping http-equiv loading")
)

// plainStyle keeps a page readable without its style sheets, when each icon would fill the window.
const plainStyle = `:where(html){font:15px/1.4 sans-serif;overflow-wrap:anywhere}:where(svg:not([width]),img){max-width:100%;max-height:2em}:where(pre){white-space:pre-wrap}`

// Inert returns a page that shows the response and can neither refresh itself nor
// make a browser look up or connect to a host.
func Inert(r Response) (string, error) {
	if !IsHTML(r.Type) {
		return `<!doctype html><pre style="white-space: pre-wrap; overflow-wrap: anywhere">` + html.EscapeString(r.Source) + "</pre>", nil
	}
	root, err := html.ParseWithOptions(strings.NewReader(r.Source), html.ParseOptionEnableScripting(false))
	if err != nil {
		return "", err
	}
	for _, n := range slices.Collect(root.Descendants()) {
		switch {
		case n.Type == html.CommentNode, n.Type == html.ElementNode && active[n.Data]:
			n.Parent.RemoveChild(n)
		case n.Type == html.ElementNode && n.Data == "noscript":
			n.Data = "pagepair-noscript" // the policy blocks scripts, but the browser still hides noscript
		}
		for i, a := range n.Attr {
			if a.Key == "href" && n.Data == "a" {
				n.Attr[i].Val = "#" // it keeps the look of a link
			}
		}
		n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool {
			return outward[a.Key] && !strings.HasPrefix(a.Val, "#") && !strings.HasPrefix(a.Val, "data:image/")
		})
	}
	if head := cascadia.Query(root, cascadia.MustCompile("head")); head != nil {
		style := &html.Node{Type: html.ElementNode, Data: "style"}
		style.AppendChild(&html.Node{Type: html.TextNode, Data: plainStyle})
		head.InsertBefore(style, head.FirstChild)
	}
	var page strings.Builder
	err = html.Render(&page, root)
	return page.String(), err
}
