package model

import (
	"slices"

	"pagepair/core/result"
)

const noScreen = -1

// Screen is the one that the panes show: the one that the tester has turned to, or else the selected change's.
func (v *View) Screen() int {
	if pair := v.Current(); pair == nil || pair.Screens() < 2 {
		return 0
	} else if v.screen != noScreen {
		return v.screen
	}
	c, _, _ := v.Selected()
	return c.Screen
}

// ScreenTab is one of the selected pair's screens, as it is offered.
type ScreenTab struct {
	Title string
	Tally
}

// Screens is empty unless the selected pair has several.
func (v *View) Screens() (tabs []ScreenTab) {
	pair := v.Current()
	for n := 0; pair != nil && pair.Screens() > 1 && n < pair.Screens(); n++ {
		here := result.Pair{Key: pair.Key, Changes: slices.DeleteFunc(slices.Clone(pair.Changes), func(c result.Change) bool { return c.Screen != n })}
		tabs = append(tabs, ScreenTab{pair.TitleOf(n), v.review.Tally(&here)})
	}
	return tabs
}

// ShowScreen turns to a screen of the selected pair, at its first open change.
func (v *View) ShowScreen(n int) {
	v.screen = n
	v.keepSelection()
	v.moves++
	v.leaveZones()
	v.events.announce(Selection)
}

// StepScreen turns to the next (1) or previous (-1) screen, going round.
func (v *View) StepScreen(direction int) {
	if pair := v.Current(); pair != nil && pair.Screens() > 1 {
		v.ShowScreen((v.Screen() + direction + pair.Screens()) % pair.Screens())
	}
}

// stayOnScreen keeps the panes where they are, also if the selected change goes.
func (v *View) stayOnScreen() {
	if pair := v.Current(); pair != nil && pair.Screens() > 1 {
		v.screen = v.Screen()
	}
}

// selectOnScreen selects no change if the screen has none, so that none is decided unseen.
func (v *View) selectOnScreen() {
	if c, _, ok := v.Selected(); ok && c.Screen == v.screen {
		return
	}
	v.change, v.occurrence = "", 0
	for _, c := range v.Changes() {
		if at := slices.IndexFunc(c.Places, func(p result.Change) bool { return p.Screen == v.screen }); at >= 0 && (v.change == "" || c.open()) {
			if v.change, v.occurrence = c.ID, at; c.open() {
				return
			}
		}
	}
}
