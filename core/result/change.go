package result

import "image"

// ChangeKind says what happened to a part of the page, going from production
// to staging.
type ChangeKind string

// The kinds of change.
const (
	Changed  ChangeKind = "changed"
	Inserted ChangeKind = "inserted"
	Removed  ChangeKind = "removed"
	Moved    ChangeKind = "moved"
)

// Category says what sort of thing a change is.
type Category string

// The categories.
const (
	Broken Category = "broken" // damage that staging has and production has not
	Unseen Category = "unseen" // what a visitor can reach and pagepair could not compare
)

// Change is one finding of a deciding oracle: the unit that a tester accepts
// or rejects.
type Change struct {
	// ID is equal for the same change on any page and in any run, and for no
	// other change.
	ID       string     `json:"id"`
	Oracle   Oracle     `json:"oracle"`
	Kind     ChangeKind `json:"kind"`
	Category Category   `json:"category,omitempty"`
	Approved bool       `json:"approved"`
	// Rejected is set once a tester has ruled the change a fault, and Note says why.
	Rejected bool   `json:"rejected,omitempty"`
	Note     string `json:"note,omitempty"`
	// Unsteady is set if a side differed from itself there. The change fails all the same.
	Unsteady bool `json:"unsteady,omitempty"`
	// Summary says it in one line, such as "#intro: padding-top 8px → 20px".
	Summary string `json:"summary"`
	// Screen is the one that the boxes are on, from 0.
	Screen int `json:"screen,omitempty"`
	// The side that lacks an insertion has a box of no height at that place.
	// Both boxes are zero for a finding about the whole page.
	Production Box    `json:"production"`
	Staging    Box    `json:"staging"`
	Cause      *Cause `json:"cause,omitempty"`
}

// Cause names the element behind a change.
type Cause struct {
	Selector string `json:"selector"`
	// Properties are the styles, attributes or text (named "text") that differ.
	Properties []Property `json:"properties"`
	// The element's own box on each side; zero where it does not exist.
	Production Box `json:"production,omitzero"`
	Staging    Box `json:"staging,omitzero"`
}

// Property is one value of an element, before and after.
type Property struct {
	Name       string `json:"name"`
	Production string `json:"production"`
	Staging    string `json:"staging"`
}

// Box is left, top, right, bottom in image pixels, half-open.
type Box [4]int

// BoxOf converts a rectangle to a box.
func BoxOf(r image.Rectangle) Box { return Box{r.Min.X, r.Min.Y, r.Max.X, r.Max.Y} }

// Rect converts the box to a rectangle.
func (b Box) Rect() image.Rectangle { return image.Rect(b[0], b[1], b[2], b[3]) }
