package fake

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	imagedraw "image/draw"
	"strings"

	"golang.org/x/net/html"

	"pagepair/core/browser"
	"pagepair/core/dom"
	"pagepair/core/picture"
	"pagepair/core/result"
)

// A bar is so high and so far from the next, in pixels, that each is a change of its own.
const (
	barWidth  = 64
	barHeight = 8
	pitch     = 32
)

// draw gives the body's children as the first screen. Those of a template are a further one, with its title.
// Its attributes data-kind, data-element and data-box, such as "0 32 64 40", make that screen's part.
func draw(d document, viewport browser.Viewport) (screens []browser.Screen, err error) {
	for _, parent := range append(d.all("body"), d.all("template")...) {
		screen, err := drawChildren(parent, min(viewport.Width, 2*barWidth))
		if err != nil {
			return nil, err
		}
		screens = append(screens, screen)
	}
	return screens, nil
}

// drawChildren colours each bar by its element's text and style attribute.
func drawChildren(parent *html.Node, width int) (browser.Screen, error) {
	elements := &dom.Snapshot{Properties: []string{"color"}, Styles: [][]string{{""}}, Elements: []dom.Element{{Parent: -1, Tag: "html"}, {Tag: "body", Attributes: attributes(parent)}}}
	var inks []color.Color
	for n := range parent.ChildNodes() {
		if n.Type != html.ElementNode || n.Data == "template" || n.Data == "input" {
			continue
		}
		top, style := float64(pitch*len(inks)), attribute(n, "style")
		box := dom.Box{0, top, barWidth, top + barHeight}
		elements.Elements = append(elements.Elements, dom.Element{Parent: 1, Tag: n.Data, Attributes: attributes(n), Box: box, Text: text(n), TextBox: box, Style: len(elements.Styles)})
		elements.Styles = append(elements.Styles, []string{strings.TrimPrefix(style, "color:")})
		sum := sha256.Sum256([]byte(text(n) + style))
		inks = append(inks, color.NRGBA{sum[0] / 2, sum[1] / 2, sum[2] / 2, 0xff})
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, pitch*(len(inks)+1)))
	imagedraw.Draw(img, img.Rect, image.White, image.Point{}, imagedraw.Src)
	for i, ink := range inks {
		imagedraw.Draw(img, image.Rect(0, pitch*i, barWidth, pitch*i+barHeight), image.NewUniform(ink), image.Point{}, imagedraw.Src)
	}
	whole := dom.Box{0, 0, float64(width), float64(img.Rect.Dy())}
	elements.Elements[0].Box, elements.Elements[1].Box = whole, whole
	var png bytes.Buffer
	err := picture.Encode(&png, img)
	part := result.Part{Kind: result.PartKind(attribute(parent, "data-kind")), Element: attribute(parent, "data-element")}
	_, _ = fmt.Sscan(attribute(parent, "data-box"), &part.Box[0], &part.Box[1], &part.Box[2], &part.Box[3]) // it may have none
	return browser.Screen{Title: attribute(parent, "title"), PNG: png.Bytes(), Size: [2]int{width, img.Rect.Dy()}, Elements: elements, Part: part}, err
}

func attributes(n *html.Node) (all [][2]string) {
	for _, a := range n.Attr {
		all = append(all, [2]string{a.Key, a.Val})
	}
	return all
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func text(n *html.Node) string {
	var all strings.Builder
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode {
			all.WriteString(inner.Data)
		}
	}
	return strings.TrimSpace(all.String())
}
