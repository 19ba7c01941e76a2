package control

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

// Tips shows one sentence about the control under the mouse. Stack Layer over
// the window's content.
type Tips struct {
	Layer *fyne.Container

	dispatch func(func())
	box      *fyne.Container
	text     *Text
	// offers counts offers and withdrawals, so that a late timer does nothing.
	offers int
}

// NewTips needs a way to run a function on the window's goroutine.
func NewTips(dispatch func(func())) *Tips {
	t := &Tips{dispatch: dispatch, text: &Text{Colour: theme.ColorNameBackground, Lines: 6}}
	t.box = Card(theme.ColorNameForeground, Inset(5, 9, t.text))
	t.box.Hide()
	t.Layer = container.NewWithoutLayout(t.box)
	return t
}

// Offer shows the text beside an object, once the mouse has rested there.
func (t *Tips) Offer(beside fyne.CanvasObject, text string) {
	const rest = 550 * time.Millisecond
	t.Withdraw()
	if offer := t.offers; text != "" {
		time.AfterFunc(rest, func() {
			t.dispatch(func() {
				if offer == t.offers {
					t.show(beside, text)
				}
			})
		})
	}
}

// Withdraw hides the tip, or keeps it from appearing.
func (t *Tips) Withdraw() {
	t.offers++
	if t.box.Visible() {
		t.box.Hide()
	}
}

func (t *Tips) show(beside fyne.CanvasObject, text string) {
	const widest, gap, inset = 320, 6, 20
	if c := canvasOf(beside); c == nil || c.Overlays().Top() != nil {
		return // the tip would lie under the dialog
	}
	t.text.SetText(text)
	t.box.Resize(fyne.NewSize(min(fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width+inset, widest), 0))
	size := fyne.NewSize(t.box.Size().Width, t.box.MinSize().Height)
	t.box.Resize(size)

	driver := fyne.CurrentApp().Driver()
	corner, room := driver.AbsolutePositionForObject(beside).Subtract(driver.AbsolutePositionForObject(t.Layer)), t.Layer.Size()
	at := fyne.NewPos(max(min(corner.X, room.Width-size.Width-gap), gap), corner.Y+beside.Size().Height+gap)
	if at.Y+size.Height > room.Height {
		at.Y = corner.Y - size.Height - gap
	}
	t.box.Move(at)
	t.box.Show()
	t.box.Refresh()
}
