package settings_test

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pagepair/ui/ask"
	"pagepair/ui/control"
)

// screen is a window on Fyne's test driver. It offers only what a tester can see.
type screen struct {
	t    *testing.T
	host *ask.Host
}

func newScreen(t *testing.T) screen {
	test.NewTempApp(t).Settings().SetTheme(control.Theme(control.Light))
	window := test.NewTempWindow(t, container.NewStack())
	window.Resize(fyne.NewSize(1280, 720))
	return screen{t, &ask.Host{Canvas: window.Canvas(), Tips: control.NewTips(func(func()) {})}}
}

func visibleIn(o fyne.CanvasObject) (all []fyne.CanvasObject) {
	if o == nil || !o.Visible() {
		return nil
	}
	switch o := o.(type) {
	case *container.Scroll:
		return visibleIn(o.Content)
	case *fyne.Container:
		for _, child := range o.Objects {
			all = append(all, visibleIn(child)...)
		}
		return all
	}
	return []fyne.CanvasObject{o}
}

func (s screen) visible() []fyne.CanvasObject { return visibleIn(s.host.Canvas.Overlays().Top()) }

// reads reports whether an object shows these words, an entry also as its example.
func reads(o fyne.CanvasObject, words string) bool {
	switch o := o.(type) {
	case *control.Text:
		return o.Text == words
	case *control.Button:
		return o.Text == words
	case *control.Check:
		return o.Text == words
	case *control.Entry:
		return o.Text == words || o.Text == "" && o.PlaceHolder == words
	}
	return false
}

// find gives the first T that shows the words, or else follows them.
func find[T fyne.CanvasObject](s screen, words string) (found T) {
	s.t.Helper()
	all := s.visible()
	if at := slices.IndexFunc(all, func(o fyne.CanvasObject) bool { return reads(o, words) }); at >= 0 {
		for _, o := range all[at:] {
			if found, ok := o.(T); ok {
				return found
			}
		}
	}
	s.t.Fatalf("no %T is at %q", found, words)
	return found
}

// fill replaces the text of the field with that label, example or text.
func (s screen) fill(words, text string) {
	s.t.Helper()
	find[*control.Entry](s, words).SetText(text)
}

func (s screen) tick(label string) {
	s.t.Helper()
	box := find[*control.Check](s, label)
	box.SetChecked(!box.Checked)
}

func (s screen) press(words string) {
	s.t.Helper()
	test.Tap(find[*control.Button](s, words))
}

func (s screen) choose(label, option string) {
	s.t.Helper()
	s.press(label)
	for _, item := range s.host.Canvas.Focused().(*widget.PopUpMenu).Items {
		for _, o := range test.WidgetRenderer(item.(fyne.Widget)).Objects() {
			if text, ok := o.(*canvas.Text); ok && text.Text == option {
				test.Tap(item.(fyne.Tappable))
				return
			}
		}
	}
	s.t.Fatalf("%q does not offer %q", label, option)
}

// complaints are the messages in view, a line for each.
func (s screen) complaints() string {
	var lines []string
	for _, o := range s.visible() {
		if text, ok := o.(*control.Text); ok && text.Colour == theme.ColorNameError {
			lines = append(lines, text.Text)
		}
	}
	return strings.Join(lines, "\n")
}
