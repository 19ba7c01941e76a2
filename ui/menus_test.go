package ui

import (
	"testing"

	"fyne.io/fyne/v2"
)

func TestOnMacOSNoMenuTakesAKeyThatItOnlyRemindsOf(t *testing.T) {
	key := func(label string, s stroke) *action { return &action{label: label, key: s} }
	items := (&menus{native: true}).items(key("Accept", char('a')), key("Here", shifted('a')), key("Delete", named(fyne.KeyDelete)), key("Save", ctrl(fyne.KeyS)))
	for i, want := range []string{"Accept  (A)", "Here  (Shift+A)", "Delete  (Delete)", "Save"} {
		if item := items[i]; item.Label != want || (item.Shortcut != nil) != (want == "Save") {
			t.Errorf("%q has the shortcut %v; want %q", item.Label, item.Shortcut, want)
		}
	}
}
