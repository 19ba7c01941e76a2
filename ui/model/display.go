package model

import (
	"slices"

	"pagepair/core/result"
	"pagepair/ui/viewer"
)

// Tab is a page of the panel beside the panes.
type Tab int

// The tabs.
const (
	ChangesTab Tab = iota
	ZonesTab
	DetailsTab
	RequestsTab
)

// Display is how the tester has chosen to look at pairs.
type Display struct {
	viewer.Look
	Tool    viewer.Tool
	Tab     Tab
	Reading Reading
	// Wide hides both side panels.
	Wide bool
	// Map shows the usage model, if there is one, in place of the panes.
	Map bool
}

// Reading is how the tester has chosen to look at sources.
type Reading struct {
	// Oracle is the one that the tester picked. Without one, the selected change says.
	Oracle   result.Oracle
	Rendered bool
	// Single shows only the side Shown.
	Single bool
	Shown  viewer.Side
	// Whole also shows the lines far from any difference.
	Whole bool
}

var usualDisplay = Display{Look: viewer.Look{Overlay: true, Mix: 0.5, Shown: viewer.Staging}}

// Display is the choice in force.
func (v *View) Display() Display { return v.display }

// Adjust changes the display.
func (v *View) Adjust(change func(*Display)) {
	before := v.display
	if change(&v.display); v.display != before {
		v.events.announce(Looks)
	}
}

// Flip shows one side at a time, and from then on swaps them.
func (v *View) Flip() {
	v.Adjust(func(d *Display) { d.Mode, d.Shown = viewer.Flip, 1-d.Shown })
}

// Note records that the tester has read a warning about the run.
func (v *View) Note(warning string) {
	v.noted = append(v.noted, warning)
	v.events.announce(Looks)
}

// Noted reports whether the tester has read a warning.
func (v *View) Noted(warning string) bool { return slices.Contains(v.noted, warning) }
