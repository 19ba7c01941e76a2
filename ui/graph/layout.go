// Package graph draws a usage model. Each state stands to the right of the one
// from which it was first reached; the other transitions show for one state at a
// time, since all at once would bury the picture.
package graph

import (
	"fyne.io/fyne/v2"

	"pagepair/core/explore"
)

var (
	nodeSize = fyne.NewSize(236, 68)
	gap      = fyne.NewSize(36, 10)
)

const margin = 16

// A spot is a state's place in the tree.
type spot struct {
	column, row int
	// arrival indexes the transition that found the state; it is -1 for a start.
	arrival int
}

func (s spot) corner() fyne.Position {
	return fyne.NewPos(margin+float32(s.column)*(nodeSize.Width+gap.Width), margin+float32(s.row)*(nodeSize.Height+gap.Height))
}

// place gives each state a spot of its own, level with its first child.
func place(m *explore.Model) []spot {
	spots, children := make([]spot, len(m.States)), make([][]int, len(m.States))
	for id := range spots {
		if spots[id].arrival = m.Arrival(id); spots[id].arrival >= 0 {
			parent := m.Transitions[spots[id].arrival].From
			children[parent] = append(children[parent], id)
		}
	}
	row := 0
	var walk func(id, column int)
	walk = func(id, column int) {
		spots[id].column, spots[id].row = column, row
		if len(children[id]) == 0 {
			row++
		}
		for _, child := range children[id] {
			walk(child, column+1)
		}
	}
	for id, s := range spots {
		if s.arrival < 0 {
			walk(id, 0)
		}
	}
	return spots
}
