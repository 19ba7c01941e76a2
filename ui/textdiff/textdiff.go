// Package textdiff is the widget that shows two filtered texts side by side, with
// their differences marked to the word. It draws only the rows in view, so its cost
// does not depend on the texts' length.
package textdiff

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"pagepair/core/markup"
)

// Look says what is shown of a view.
type Look struct {
	// Hidden leaves a side out, production first.
	Hidden [2]bool
	// Folded leaves out the rows far from any difference, if there is one.
	Folded bool
}

// Diff shows a markup.View.
type Diff struct {
	widget.BaseWidget
	// Picked gets the change of a row that was clicked, and Unfolded a click on a gap.
	Picked   func(change string)
	Unfolded func()
	// Stepped is called when Place may have changed.
	Stepped func()

	view    markup.View
	look    Look
	columns int
	// rows are the view as it is drawn, and starts the first row of each difference.
	rows   markup.View
	starts []int
	at     int // index into starts

	sheet  *sheet
	scroll *container.Scroll
}

// New returns a Diff with nothing to show.
func New() *Diff {
	d := &Diff{Picked: func(string) {}, Unfolded: func() {}, Stepped: func() {}}
	d.sheet = &sheet{diff: d}
	d.sheet.ExtendBaseWidget(d.sheet)
	d.scroll = container.NewVScroll(d.sheet)
	d.scroll.OnScrolled = func(fyne.Position) { d.sheet.Refresh() }
	d.ExtendBaseWidget(d)
	return d
}

// CreateRenderer is required by fyne.Widget.
func (d *Diff) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(d.scroll) }

// Resize wraps the lines anew.
func (d *Diff) Resize(size fyne.Size) {
	d.BaseWidget.Resize(size)
	if d.columnsFor(size.Width) != d.columns {
		d.arrange()
	}
	d.sheet.Refresh()
}

// Set shows a view from its first difference, unless it is shown already.
func (d *Diff) Set(view markup.View, look Look) {
	same := len(view) == len(d.view) && (len(view) == 0 || &view[0] == &d.view[0])
	if same && look == d.look {
		return
	}
	if d.view, d.look = view, look; !same {
		d.at = 0
	}
	d.arrange()
}

func (d *Diff) sides() (shown []int) {
	for side, hidden := range d.look.Hidden {
		if !hidden {
			shown = append(shown, side)
		}
	}
	return shown
}

func (d *Diff) columnsFor(width float32) int {
	return max(int((width/float32(len(d.sides()))-gutter()-margin)/cell().Width), 12)
}

func (d *Diff) arrange() {
	const context = 3 // rows
	rows := d.view
	if d.look.Folded && len(rows.Starts()) > 0 {
		rows = rows.Fold(context)
	}
	if d.look.Hidden != [2]bool{} {
		rows = rows.Only(d.sides()[0] == 1)
	}
	d.columns = d.columnsFor(d.Size().Width)
	d.rows = rows.Wrap(d.columns)
	d.starts = d.rows.Starts()
	d.scroll.Offset.Y = 0
	// The scroller holds an offset against the size that the sheet has, not the one it asks for.
	d.sheet.Resize(d.sheet.MinSize().Max(d.Size()))
	d.goTo(d.at)
}

// Place is the number of the current difference, from 1, and how many there are.
func (d *Diff) Place() (at, of int) { return min(d.at+1, len(d.starts)), len(d.starts) }

// Step goes to the next (1) or previous (-1) difference, and is false if there is none.
func (d *Diff) Step(direction int) bool {
	at := d.at + direction
	if at < 0 || at >= len(d.starts) {
		return false
	}
	d.goTo(at)
	d.Picked(d.rows[d.starts[at]].Change)
	return true
}

// Reveal goes to the difference of that change, if the view has it.
func (d *Diff) Reveal(change string) {
	is := func(row int) bool { return d.rows[row].Change == change }
	if at := slices.IndexFunc(d.starts, is); at >= 0 && !is(d.starts[d.at]) {
		d.goTo(at)
	}
}

func (d *Diff) goTo(at int) {
	d.at = max(min(at, len(d.starts)-1), 0)
	if len(d.starts) > 0 {
		top, height := float32(d.starts[d.at])*cell().Height, d.Size().Height
		if offset := d.scroll.Offset.Y; top < offset || top > offset+height*3/4 {
			d.scroll.Offset.Y = top - height/3
		}
	}
	d.ScrollBy(0)
	d.Stepped()
}

// ScrollBy scrolls down by that many times the widget's height.
func (d *Diff) ScrollBy(screens float32) {
	height := d.Size().Height
	d.scroll.Offset.Y = float32(int(max(min(d.scroll.Offset.Y+screens*height, d.sheet.MinSize().Height-height), 0)))
	d.scroll.Refresh()
	d.sheet.Refresh()
}

func (d *Diff) tapped(row int) {
	switch {
	case row < 0 || row >= len(d.rows):
	case d.rows[row].IsGap():
		d.Unfolded()
	case d.rows[row].Change != "":
		d.at = d.differenceOf(row)
		d.sheet.Refresh()
		d.Stepped()
		d.Picked(d.rows[row].Change)
	}
}

// differenceOf finds the difference that a changed row is part of.
func (d *Diff) differenceOf(row int) int {
	after, _ := slices.BinarySearch(d.starts, row+1)
	return after - 1
}
