// Package ask shows the window's dialogs. Unlike Fyne's they wrap their text,
// answer to Escape and Enter, and stay open to show why an answer did not work.
package ask

import (
	"cmp"
	"errors"
	"slices"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"pagepair/ui/control"
)

// Host shows dialogs over one canvas.
type Host struct {
	Canvas fyne.Canvas
	Tips   *control.Tips
	// Folder is where the file chooser starts, and where it was last used.
	Folder *string

	open []*Dialog
}

// Dialog is a question, or something to read.
type Dialog struct {
	Title string
	Body  fyne.CanvasObject
	// With no Height the dialog is as tall as its body, which scrolls if it must.
	Width, Height float32
	// Enter gives the last of the Answers.
	Answers []Answer
	// Dismiss labels the button that Escape presses. It is "Cancel" if there are
	// answers, and otherwise "Close".
	Dismiss   string
	Dismissed func()
	Focus     fyne.Focusable
	// Key gets the keys that mean nothing to the dialog itself.
	Key func(fyne.KeyName)

	host    *Host
	overlay *fyne.Container
	problem *control.Text
}

// Answer is a button. The dialog closes unless Do fails.
type Answer struct {
	Label string
	Do    func() error
}

// ErrStay keeps a dialog open without a message.
var ErrStay = errors.New("the dialog stays open")

// Show opens a dialog over all others.
func (h *Host) Show(d *Dialog) *Dialog {
	d.host, d.problem = h, &control.Text{Lines: 5, Colour: theme.ColorNameError}
	dismiss := "Close"
	if len(d.Answers) > 0 {
		dismiss = "Cancel"
	}
	buttons := control.Row(8, h.Tips.Button(cmp.Or(d.Dismiss, dismiss), nil, "", d.dismiss).With(control.Filled))
	for i, a := range d.Answers {
		b := h.Tips.Button(a.Label, nil, "", func() { d.answer(a) }).With(control.Filled)
		if i == len(d.Answers)-1 {
			b.Weight = control.Primary
		}
		buttons.Add(b)
	}
	body := fyne.CanvasObject(control.Inset(0, margin, d.Body))
	fit := dialogLayout{dialog: d, body: body}
	if d.Height == 0 {
		body = container.NewVScroll(body)
	}
	fit.viewport = body
	d.problem.Hide()
	foot := control.Inset(16, margin, control.Column(8, d.problem, control.Row(0, layout.NewSpacer(), buttons)))
	head := control.Inset(14, margin, (&control.Text{Text: d.Title, Lines: 2}).Heading())
	// The buttons come last, so that Tab reaches the fields first.
	card := control.Card(theme.ColorNameOverlayBackground, control.Frame(head, foot, nil, nil, body))
	d.overlay = container.New(fit, control.NewFill(control.Scrim), card)

	h.Tips.Withdraw()
	h.open = append(h.open, d)
	h.Canvas.Overlays().Add(d.overlay)
	d.overlay.Resize(h.Canvas.Size())
	if d.Focus != nil {
		h.Canvas.Focus(d.Focus)
	}
	return d
}

// Top is the dialog that has the keyboard, or nil.
func (h *Host) Top() *Dialog {
	if len(h.open) == 0 {
		return nil
	}
	return h.open[len(h.open)-1]
}

// Press gives the dialog a key.
func (d *Dialog) Press(key fyne.KeyName) {
	switch enter := key == fyne.KeyReturn || key == fyne.KeyEnter; {
	case key == fyne.KeyEscape, enter && len(d.Answers) == 0:
		d.dismiss()
	case enter:
		d.answer(d.Answers[len(d.Answers)-1])
	case d.Key != nil:
		d.Key(key)
	}
}

func (d *Dialog) answer(a Answer) {
	switch err := a.Do(); {
	case err == nil:
		d.Close()
	case !errors.Is(err, ErrStay):
		d.Complain(Sentence(err.Error()))
	}
}

// Complain shows a message over the buttons, or none if it is empty.
func (d *Dialog) Complain(message string) {
	d.problem.SetText(message)
	control.Show(d.problem, message != "")
	d.Refit()
}

// Refit follows a change in the height of the body.
func (d *Dialog) Refit() { d.overlay.Refresh() }

func (d *Dialog) dismiss() {
	if d.Close(); d.Dismissed != nil {
		d.Dismissed()
	}
}

// Close takes the dialog away, and leaves those that its answer has opened.
func (d *Dialog) Close() {
	h := d.host
	i := slices.Index(h.open, d)
	if i < 0 {
		return
	}
	h.Canvas.Overlays().Remove(d.overlay) // and all above it
	h.open = slices.Delete(h.open, i, i+1)
	for _, above := range h.open[i:] {
		if h.Canvas.Overlays().Add(above.overlay); above.Focus != nil {
			h.Canvas.Focus(above.Focus)
		}
	}
}

const margin = 20

type dialogLayout struct {
	dialog         *Dialog
	body, viewport fyne.CanvasObject
}

func (dialogLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (l dialogLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const usual = 480
	scrim, card := objects[0], objects[1]
	scrim.Resize(size)
	width, height := min(cmp.Or(l.dialog.Width, usual), size.Width-2*margin), l.dialog.Height
	card.Resize(fyne.NewSize(width, size.Height)) // wraps the text
	if height == 0 {
		height = card.MinSize().Height - l.viewport.MinSize().Height + l.body.MinSize().Height + 1
	}
	card.Resize(fyne.NewSize(width, min(height, size.Height-2*margin)))
	card.Move(fyne.NewPos(float32(int(size.Width-width)/2), float32(int(size.Height-card.Size().Height)*2/5)))
}

// Sentence gives a message a capital, unless it starts with a file's name or the like.
func Sentence(message string) string {
	for i, r := range message {
		if r == ' ' && i > 0 {
			first, n := utf8.DecodeRuneInString(message)
			return string(unicode.ToUpper(first)) + message[n:]
		}
		if !unicode.IsLetter(r) && r != '\'' {
			break
		}
	}
	return message
}

// Tell shows a text to read.
func (h *Host) Tell(title, text string) {
	h.Show(&Dialog{Title: title, Body: control.Paragraph(text), Width: 560})
}

// Fail shows an error, if there is one, and reports whether there was.
func (h *Host) Fail(title string, err error) bool {
	if err != nil {
		h.Tell(title, Sentence(err.Error()))
	}
	return err != nil
}

// Confirm asks before one thing is done.
func (h *Host) Confirm(title, text string, answers ...Answer) {
	h.Show(&Dialog{Title: title, Body: control.Paragraph(text), Answers: answers})
}

// Text asks for one line.
func (h *Host) Text(title, explanation string, field *control.Entry, verb string, use func(string) error) {
	h.Show(&Dialog{
		Title: title, Body: control.Column(10, control.Paragraph(explanation), field), Focus: field,
		Answers: []Answer{{verb, func() error { return use(field.Text) }}},
	})
}
