package browser

import "pagepair/core/dom"

// Exploring is what a request needs whose steps nobody wrote.
type Exploring struct {
	// Survey asks for the families of Capture.Offer.
	Survey bool `json:"-"`
	// Never holds selectors of elements that offer nothing, with all inside them.
	Never []string `json:"never"`
	// Given are the fields for which the user has values.
	Given []GivenField `json:"given"`
}

// GivenField names a field within a form, both by selector. An empty Form means any.
type GivenField struct {
	Form  string `json:"form"`
	Field string `json:"field"`
}

// Offer is what a user can do on a page.
type Offer struct {
	Title    string
	Families []Family
	// Errors are the page's uncaught script errors.
	Errors []string
	// Muted is set if a step's message on a socket was held back.
	Muted bool
}

// Family is the elements that do the same kind of thing in the same part of the
// page, such as all product links.
type Family struct {
	// Key describes kind and place, and none of the page's data.
	Key   string
	Count int
	// Members are all of a small family, or some spread evenly over a large one.
	Members []Function
}

// FunctionKind is how a function is used.
type FunctionKind string

// The kinds of function.
const (
	LinkFunction   FunctionKind = "link"
	ClickFunction  FunctionKind = "click"
	HoverFunction  FunctionKind = "hover"
	SelectFunction FunctionKind = "select"
	FormFunction   FunctionKind = "form"
)

// Function is one thing that a user can do.
type Function struct {
	Kind            FunctionKind
	Selector, Label string
	Box             dom.Box
	// Target is a link's address, or the option to select.
	Target string
	// On is set for a tab that is chosen, a section that is open, or the like.
	On bool
	// Download is set for a link that saves a file.
	Download bool
	// Fields are a form's. If Enter is set it has no button, and Selector is a field.
	Fields []Field
	Enter  bool
}

// Field is a control of a form, with what it says about the value that it wants.
type Field struct {
	Selector string
	// Type is the input's type, or "select" or "textarea".
	Type string
	// Hints are its autocomplete, name, id, label and placeholder.
	Hints                   string
	Pattern, Min, Max, Step string
	MinLength, MaxLength    int
	Required                bool
	// Filled is set if it has a valid value, or is ticked, already.
	Filled bool
	// Option is a list's first real option.
	Option string
	// Given indexes Exploring.Given, or is -1.
	Given int
}
