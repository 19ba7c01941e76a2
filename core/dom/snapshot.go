// Package dom describes the elements of a captured page: their boxes and styles,
// the selectors that find them, and which element of staging each one became.
// Packages cause and layout compare pages with it.
package dom

// Snapshot is a page's elements at the moment of its screenshot. It is stored
// beside the screenshot, so selectors resolve later with no browser.
type Snapshot struct {
	// Properties names the CSS properties that each row of Styles holds.
	Properties []string `json:"properties"`
	// Styles are the distinct rows of computed values; elements share them.
	Styles [][]string `json:"styles"`
	// Elements are in document order, so a parent comes before its children.
	// The content of a shadow root or frame follows its host.
	Elements []Element `json:"elements"`
}

// Element is one element, or a pseudo-element with a Tag such as "::before".
// An element that is not rendered is kept, without its descendants, so that
// sibling selectors count as they do in the browser.
type Element struct {
	// Parent indexes Snapshot.Elements; the root has -1.
	Parent int `json:"parent"`
	// Inner marks a top element of its parent's shadow root or frame.
	Inner bool   `json:"inner,omitempty"`
	Tag   string `json:"tag"`
	// Attributes are name and value. They never hold what a user typed.
	Attributes [][2]string `json:"attributes,omitempty"`
	// Box is the border box; it is zero when the element is not rendered.
	Box Box `json:"box,omitzero"`
	// Text is the element's own text nodes, joined, with white space collapsed.
	Text string `json:"text,omitempty"`
	// TextBox is around that text, as it was laid out.
	TextBox Box `json:"text_box,omitzero"`
	// Style indexes Snapshot.Styles.
	Style int `json:"style"`
	// Node is set in a screen of several stops, and equal for the places that one element has there.
	Node int `json:"node,omitempty"`
	// Absent is set for what a later screen does not show of its page. Only selectors see it.
	Absent bool `json:"-"`
}

// Box is left, top, right, bottom in CSS pixels from the screenshot's corner.
type Box [4]float64
