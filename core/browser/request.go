// Package browser is the small interface through which the pipeline asks for
// captures, and the settings that a capture needs. Package capture implements it.
package browser

import "fmt"

// Viewport is the window in which a page is laid out.
type Viewport struct {
	Width, Height int     // CSS pixels
	Density       float64 // image pixels per CSS pixel; 0 means 1
	Phone         bool    // touch input, a phone's user agent, and the viewport meta tag honoured
	Dark          bool    // prefers-color-scheme: dark
}

// String is the viewport as a pair's key has it, so it never changes.
func (v Viewport) String() string {
	name := fmt.Sprintf("%dx%d", v.Width, v.Height)
	if v.Density != 0 && v.Density != 1 {
		name += fmt.Sprintf("@%gx", v.Density)
	}
	if v.Phone {
		name += "-phone"
	}
	if v.Dark {
		name += "-dark"
	}
	return name
}

// Action is what a step does.
type Action string

// The actions, spelled as in the project file.
const (
	Click  Action = "click"
	Hover  Action = "hover"
	Type   Action = "type"
	Press  Action = "press"
	Select Action = "select"
	Scroll Action = "scroll"
	Wait   Action = "wait"
)

// Step is one thing done on a page before its screenshot.
type Step struct {
	Action Action `json:"action"`
	// Selector is the element acted on, scrolled to or waited for. It is empty
	// for Press, and for a Wait of a fixed time.
	Selector string `json:"selector,omitempty"`
	// Value is the text to type, the key to press ("Enter", "Control+A"), the
	// option to select, or the time to wait ("500ms").
	Value string `json:"value,omitempty"`
}

// Pair is a named value. Lists of them keep the order in which they were written.
type Pair struct{ Name, Value string }

// Auth is how one side lets us in. It is sent to that side's origin only.
type Auth struct {
	User, Password string // HTTP basic authentication
	Headers        []Pair
	Cookies        []Pair
	// CA is the path of a PEM file with a certificate authority to trust.
	CA string
	// SelfSigned accepts this side's certificate without checking it.
	SelfSigned bool
}

// Login is a sign-in form to fill before any page is captured.
type Login struct {
	Path   string
	Fields []Pair // selector and text
	Submit string // selector of the button; empty presses Enter
	Expect string // selector that shows only after a successful sign-in
}
