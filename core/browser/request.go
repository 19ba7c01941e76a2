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
