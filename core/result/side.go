package result

import (
	"cmp"
	"fmt"
)

// SideName is production or staging.
type SideName string

// The sides.
const (
	Production SideName = "production"
	Staging    SideName = "staging"
)

// Side is production's or staging's half of a pair.
type Side struct {
	Label string `json:"label"`
	// URL is the final address, after redirects.
	URL        string `json:"url"`
	Browser    string `json:"browser"`
	HTTPStatus int    `json:"http_status"`
	// Ended is the name of the page that the browser showed after the steps, or its address if that is elsewhere.
	Ended string `json:"ended,omitempty"`
	// StoppedAt is the number of the step before which a flow stopped on this side, so that the pair was not compared.
	StoppedAt int `json:"stopped_at,omitempty"`
	// File is the name of a compared file, without its folder.
	File string `json:"file,omitempty"`
	// Image and Elements are the first screen's: slash paths relative to the run
	// folder, or the files' own paths when there is none. Image is empty if the side is missing.
	Image    string `json:"image"`
	Elements string `json:"elements,omitempty"`
	// Screens lists all screens of a side that has more than one. In a pair, those of one
	// number show the same part, and one that the side lacks before its last has no Image.
	Screens []Screen `json:"screens,omitempty"`
	// HTML is the document as the server sent it, stored like Elements.
	HTML string `json:"html,omitempty"`
	// ContentType is the media type of a response, and Redirect the page's name or
	// the address that it sent the client on to.
	ContentType string `json:"content_type,omitempty"`
	Redirect    string `json:"redirect,omitempty"`
	// Base is the site's address, which is no difference where the source repeats it.
	Base string `json:"base,omitempty"`
	// Filtered is the output of users' oracles, stored like HTML.
	Filtered map[Oracle]string `json:"filtered,omitempty"`
	Size     [2]int            `json:"size"`
	// Scale is image pixels per CSS pixel.
	Scale float64 `json:"scale"`
	// Fit is set on staging if its file was redrawn in production's pixels. Image and Size are then the redrawn picture's.
	Fit *Fit `json:"fit,omitempty"`
	// Rest is a digest of what no screen holds, if anything: the end of a very large
	// page, the later frames of a long animation, or a file that is no picture.
	Rest string `json:"rest,omitempty"`
	// Borrowed names the style sheets and scripts that redirect to the other side.
	Borrowed []string `json:"borrowed,omitempty"`
	// Listed is set if only this side has the page, and only its lists lead there.
	Listed bool `json:"listed,omitempty"`
	// Vitals is nil for all but a captured page, and for one that an older release stored.
	Vitals *Vitals `json:"vitals,omitempty"`
	// Gaps are what a visitor can reach and the screens lack.
	Gaps []Gap `json:"gaps,omitempty"`
	// Warnings come from capturing this side. The pair's warnings repeat them.
	Warnings []string `json:"warnings,omitempty"`
}

// Screen is one picture of a side.
type Screen struct {
	// Title says what it shows, such as "Frame 2".
	Title    string `json:"title"`
	Image    string `json:"image"`
	Elements string `json:"elements,omitempty"`
	Size     [2]int `json:"size"`
	// Part is zero for a first screen, and for the frames of an animation.
	Part Part `json:"part,omitzero"`
}

// Part is the piece of a captured page that a later screen adds to the first.
type Part struct {
	Kind PartKind `json:"kind"`
	// Element names it alike on both sides, such as "div#orders". Several parts may share a name.
	Element string `json:"element,omitempty"`
	// Box is where it lies in the first screen.
	Box Box `json:"box"`
}

// OfElement reports whether the part's screen shows one element, in coordinates of its own.
func (p Part) OfElement() bool { return p.Kind != "" && p.Kind != Covered }

// PartKind says why the first screen does not show all of a part.
type PartKind string

// The kinds of part. The screen of each but Covered shows one element, and starts at that element's corner.
const (
	// Covered lies under fixed bars or dialogs, and Box is around those. Its screen is
	// the top of the page without them, and starts where the first does.
	Covered PartKind = "covered"
	// Scripted is drawn or moved by a script as it is scrolled: a virtual list, a pinned or a wheel-driven section.
	Scripted PartKind = "scripted"
	// Scrolled has pictures that only scrolling brings into view, or a fixed background.
	Scrolled PartKind = "scrolled"
	// Passing shows only once the page is scrolled, or after some seconds.
	Passing PartKind = "passing"
)

// Gap is something that was not looked at. Each is a change of the category Unseen.
type Gap struct {
	// What tells it from other gaps and makes the change's id, so it holds no count, host or sentence.
	What string `json:"what"`
	// Why is for a tester, and ends in the next step if there is one.
	Why string `json:"why"`
}

// AllScreens is empty for a side that has no picture.
func (s *Side) AllScreens() []Screen {
	if len(s.Screens) > 0 || s.Image == "" {
		return s.Screens
	}
	return []Screen{{Image: s.Image, Elements: s.Elements, Size: s.Size}}
}

// Screen is the one that a change names. It is zero if the side lacks it.
func (s *Side) Screen(n int) Screen {
	if all := s.AllScreens(); n >= 0 && n < len(all) {
		return all[n]
	}
	return Screen{}
}

// SetScreens records one screen or more.
func (s *Side) SetScreens(all []Screen) {
	s.Image, s.Elements, s.Size, s.Screens = all[0].Image, all[0].Elements, all[0].Size, nil
	if len(all) > 1 {
		s.Screens = all
	}
}

// Screens is the number that the side with more has.
func (p *Pair) Screens() int {
	return max(len(p.Production.AllScreens()), len(p.Staging.AllScreens()))
}

// Shown is screen n on each side. A side that lacks a Covered screen has its first in that place.
func (p *Pair) Shown(n int) [2]Screen {
	screens := [2]Screen{p.Production.Screen(n), p.Staging.Screen(n)}
	for i, side := range p.Sides() {
		if screens[i].Image == "" && screens[1-i].Part.Kind == Covered {
			screens[i] = side.Screen(0)
		}
	}
	return screens
}

// PartOf is what screen n shows: production's part, unless only staging has one.
func (p *Pair) PartOf(n int) Part {
	return cmp.Or(p.Production.Screen(n).Part, p.Staging.Screen(n).Part)
}

// TitleOf names screen n for a tester.
func (p *Pair) TitleOf(n int) string {
	usual := fmt.Sprint("Screen ", n+1)
	if n == 0 {
		usual = "Whole page"
	}
	return cmp.Or(p.Staging.Screen(n).Title, p.Production.Screen(n).Title, usual)
}
