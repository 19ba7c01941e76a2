package model

import (
	"slices"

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

var usualDisplay = Display{Look: viewer.Look{Overlay: true, Mix: 0.5, Shown: viewer.Staging}}

// Display is the choice in force.
func (m *Model) Display() Display { return m.display }

// Adjust changes the display.
func (m *Model) Adjust(change func(*Display)) {
	before := m.display
	if change(&m.display); m.display != before {
		m.announce(Looks)
	}
}

// Flip shows one side at a time, and from then on swaps them.
func (m *Model) Flip() {
	m.Adjust(func(d *Display) { d.Mode, d.Shown = viewer.Flip, 1-d.Shown })
}

// Note records that the tester has read a warning about the run.
func (m *Model) Note(warning string) {
	m.noted = append(m.noted, warning)
	m.announce(Looks)
}

// Noted reports whether the tester has read a warning.
func (m *Model) Noted(warning string) bool { return slices.Contains(m.noted, warning) }
