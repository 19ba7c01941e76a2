package ui

import (
	"runtime"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"pagepair/ui/ask"
	"pagepair/ui/control"
)

var keyNames = map[fyne.KeyName]string{
	fyne.KeyPageUp: "Page Up", fyne.KeyPageDown: "Page Down", fyne.KeyReturn: "Enter", fyne.KeyEscape: "Esc",
}

func (s stroke) String() string {
	text := string(s.name)
	if name, ok := keyNames[s.name]; ok {
		text = name
	} else if s.char != 0 {
		text = strings.ToUpper(string(s.char))
	}
	if s.modifier&shift != 0 {
		text = "Shift+" + text
	}
	if s.isShortcut() && runtime.GOOS == "darwin" {
		return "Cmd+" + text
	} else if s.isShortcut() {
		return "Ctrl+" + text
	}
	return text
}

// typed is the stroke of a character. Caps Lock must not narrow a decision to
// one page, so the Shift key itself is asked where it can be.
func typed(r rune) stroke {
	held := unicode.IsUpper(r)
	if d, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		held = unicode.IsLetter(r) && d.CurrentKeyModifiers()&shift != 0
	}
	if held {
		return shifted(unicode.ToLower(r))
	}
	return char(unicode.ToLower(r))
}

func showKeys(host *ask.Host, do *actions) {
	section := func(title string, list ...*action) fyne.CanvasObject {
		rows := control.Column(2, control.Label(title).Bold())
		for _, a := range list {
			key := control.Card(theme.ColorNameButton, control.Inset(1, 6, control.Label(a.key.String())))
			rows.Add(control.Between(control.AtLeast(92, 0, control.Row(0, layout.NewSpacer(), key)), control.Inset(0, 4, control.Line(strings.TrimSuffix(a.label, "…"))), nil))
		}
		return rows
	}
	host.Show(&ask.Dialog{Title: "Keys", Width: 1060, Body: container.NewGridWithColumns(3,
		control.Column(14,
			section("Decide", do.accept, do.reject, do.exclude, do.acceptHere, do.rejectHere, do.excludeHere, do.acceptPage, do.reopen, do.undo, do.redo, do.copyPicture, do.copyText),
			section("Zones", do.advert, do.adverts, do.draw, do.pick, do.pan, do.deleteZone, do.cancel),
			section("Capture", do.capture, do.recapture, do.retest)),
		control.Column(14,
			section("Move", do.next, do.previous, do.nextPage, do.previousPage, do.sheet, do.summary, do.usage, do.grid, do.nextInGroup, do.previousInGroup, do.nextPlace, do.previousPlace, do.pageDown, do.pageUp, do.top, do.bottom),
			section("Project", do.open, do.paste, do.save, do.tickets, do.signOff, do.exportCI, do.settings)),
		control.Column(14,
			section("Look", do.otherList, do.technical, do.split, do.swipe, do.onion, do.flip, do.overlay, do.aligned, do.probes, do.wide, do.fit, do.actual, do.zoomOn, do.zoomOnFailure, do.zoomIn, do.zoomOut, do.nextScreen, do.previousScreen),
			section("Source", do.source.oracle, do.source.nextCase, do.source.next, do.source.previous, do.source.rendered)),
	)})
}
