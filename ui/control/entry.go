package control

import (
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Entry is a text field that lets Escape and Enter through to the window, so that
// they still close a dialog, and that reports when the tester leaves it.
type Entry struct {
	widget.Entry
	OnLeft func()
}

// NewEntry makes a field of one line that shows an example while it is empty.
func NewEntry(example string) *Entry {
	e := &Entry{}
	e.PlaceHolder, e.Wrapping = example, fyne.TextWrap(fyne.TextTruncateClip)
	e.ExtendBaseWidget(e)
	return e
}

// NewLines makes a field of several lines.
func NewLines(example string, lines int) *Entry {
	e := NewEntry(example)
	e.MultiLine = true
	e.SetMinRowsVisible(lines)
	return e
}

// With sets the text and returns the field.
func (e *Entry) With(text string) *Entry {
	e.Text, e.CursorColumn = text, utf8.RuneCountInString(text)
	if e.MultiLine {
		e.CursorColumn = 0
	}
	return e
}

// TypedKey is required by fyne.Focusable.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	enter, vertical := key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter, key.Name == fyne.KeyUp || key.Name == fyne.KeyDown
	if key.Name == fyne.KeyEscape || !e.MultiLine && (vertical || enter && e.OnSubmitted == nil) {
		passOn(e, key)
		return
	}
	e.Entry.TypedKey(key)
}

// AcceptsTab is false, so that Tab leaves a field of several lines too.
func (e *Entry) AcceptsTab() bool { return false }

// FocusLost is required by fyne.Focusable.
func (e *Entry) FocusLost() {
	e.Entry.FocusLost()
	if e.OnLeft != nil {
		e.OnLeft()
	}
}

// Check is a tick box that gives the keyboard back once it has been clicked.
type Check struct{ widget.Check }

// NewCheck makes a tick box.
func NewCheck(label string, changed func(bool)) *Check {
	c := &Check{}
	c.Text, c.OnChanged = label, changed
	c.ExtendBaseWidget(c)
	return c
}

// Tapped is required by fyne.Tappable.
func (c *Check) Tapped(e *fyne.PointEvent) {
	on := canvasOf(c)
	c.Check.Tapped(e)
	if on != nil {
		on.Unfocus()
	}
}

// TypedKey is required by fyne.Focusable.
func (c *Check) TypedKey(key *fyne.KeyEvent) { passOn(c, key) }

// Set ticks or clears the box without reporting it.
func (c *Check) Set(ticked bool) {
	if c.Checked != ticked {
		c.Checked = ticked
		c.Refresh()
	}
}
