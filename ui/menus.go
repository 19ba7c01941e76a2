package ui

import (
	"fmt"
	"runtime"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"pagepair/ui/control"
	"pagepair/ui/model"
)

type menus struct {
	kit
	window   fyne.Window
	tasks    *tasks
	keyboard *keyboard
	// state spells what the menus show. Building them closes an open one, so it is
	// done only when this changes.
	state string
	// native is set for the menus of macOS. They fire whatever key they show, and add Command to a plain one.
	native bool
}

func newMenus(w fyne.Window, k kit, t *tasks, kb *keyboard) {
	m := &menus{kit: k, keyboard: kb, window: w, tasks: t, native: runtime.GOOS == "darwin"}
	k.events.Watch(model.Everything, m.update)
}

func (m *menus) update() {
	var state strings.Builder
	for _, a := range m.do.all {
		fmt.Fprint(&state, a.can(), a.isOn())
	}
	memory := m.tasks.options.Memory
	for _, recent := range memory.Recent {
		state.WriteString(recent.Path)
	}
	if state.WriteString(memory.Appearance); state.String() != m.state {
		m.state = state.String()
		m.window.SetMainMenu(m.build())
	}
}

func (m *menus) build() *fyne.MainMenu {
	do, line := m.do, []*fyne.MenuItem{fyne.NewMenuItemSeparator()}
	quit := m.items(do.quit)
	quit[0].IsQuit = true
	menu := func(label string, groups ...[]*fyne.MenuItem) *fyne.Menu {
		items := groups[0]
		for _, group := range groups[1:] {
			items = append(append(items, line...), group...)
		}
		return fyne.NewMenu(label, items...)
	}
	return fyne.NewMainMenu(
		menu("File", append(m.items(do.newProject, do.open, do.openPair, do.source.open), m.recent()), m.items(do.demo, do.importConfig),
			m.items(do.save, do.saveAs), m.items(do.exportCI, do.report, do.tickets, do.signOff), quit),
		menu("Edit", m.items(do.undo, do.redo), m.items(do.copyPicture, do.copyText, do.paste), m.items(do.pan, do.draw, do.pick, do.advert, do.deleteZone),
			m.items(do.find, do.pages.add, do.pages.drop), m.items(do.settings, do.reviewer)),
		menu("View", m.items(do.listFindings, do.listPages, do.unfold, do.technical), m.items(do.split, do.stack, do.swipe, do.onion, do.flip), m.items(do.overlay, do.aligned, do.probes, do.wide, do.grid, do.usage, do.source.oracle),
			m.items(do.nextScreen, do.previousScreen), m.items(do.fit, do.actual, do.zoomOn, do.zoomOnFailure, do.zoomIn, do.zoomOut), m.appearances()),
		menu("Review", m.items(do.next, do.previous, do.nextInGroup, do.previousInGroup, do.sheet, do.summary), m.items(do.accept, do.reject, do.exclude, do.reopen),
			m.items(do.acceptHere, do.rejectHere, do.excludeHere), m.items(do.acceptPage, do.acceptFaint, do.ignoreContent), m.items(do.attach, do.prune)),
		menu("Run", m.items(do.capture, do.retest, do.recapture, do.compare, do.stop), m.items(do.flows.record, do.flows.edit),
			append(m.items(do.flows.signIn), m.more("Sign in myself", do.signInProduction, do.signInStaging), m.items(do.flows.secrets)[0]),
			m.items(do.adverts, do.suggest, do.heldBack), m.items(do.baseline, do.baselinePage),
			[]*fyne.MenuItem{m.more("Explore", do.explore, do.keepTests), m.more("Replay requests", do.source.record, do.source.replay), m.items(do.study)[0]}),
		menu("Help", m.items(do.keys, do.about)),
	)
}

func (m *menus) items(list ...*action) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, a := range list {
		item := &fyne.MenuItem{Label: a.label, Disabled: !a.can(), Checked: a.isOn(), Action: func() { m.chooseInTurn(a) }}
		if a.key.isShortcut() {
			item.Shortcut = a.key.shortcut()
		} else if a.key != (stroke{}) && m.native {
			item.Label += "  (" + a.key.String() + ")"
		} else if a.key != (stroke{}) {
			item.Shortcut = &reminder{a.key}
		}
		items = append(items, item)
	}
	return items
}

func (m *menus) more(label string, list ...*action) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu("", m.items(list...)...)}
}

// chooseInTurn keeps a shortcut behind the keys that wait for a page. Only ending that wait cannot.
func (m *menus) chooseInTurn(a *action) {
	if a == m.do.stop || a == m.do.quit {
		m.choose(a)
	} else {
		m.keyboard.inTurn(func() { m.choose(a) })
	}
}

// choose also gets the menus' shortcuts, which Fyne fires even in a text field or
// behind a dialog.
func (m *menus) choose(a *action) {
	field, typing := m.window.Canvas().Focused().(*control.Entry)
	switch {
	case typing && a == m.do.copyPicture:
		field.TypedShortcut(&fyne.ShortcutCopy{Clipboard: m.tasks.app.Clipboard()})
	case typing && a == m.do.paste && !m.pastesPicture():
		field.TypedShortcut(&fyne.ShortcutPaste{Clipboard: m.tasks.app.Clipboard()})
	case a == m.do.paste && m.tasks.ask.Top() == nil:
		a.run() // the field that has the keyboard says which side is meant
	case typing && (a == m.do.undo || a == m.do.redo):
		field.TypedShortcut(a.key.shortcut())
	case m.tasks.ask.Top() == nil && a.can():
		m.window.Canvas().Unfocus() // a field that is left stores its text
		a.run()
	}
}

// pastesPicture holds for the start screen's fields, unless the clipboard has text.
func (m *menus) pastesPicture() bool {
	if m.tasks.model.Storage.IsOpen() || m.tasks.ask.Top() != nil {
		return false
	}
	// Some programs send their picture even when they are asked for text.
	text := m.tasks.app.Clipboard().Content()
	return text == "" || !utf8.ValidString(text)
}

// reminder shows a plain key in a menu. No keystroke has its name, so it never fires.
type reminder struct{ key stroke }

func (r *reminder) ShortcutName() string  { return "reminder:" + r.key.String() }
func (r *reminder) Mod() fyne.KeyModifier { return r.key.modifier }

func (r *reminder) Key() fyne.KeyName {
	if r.key.char != 0 {
		return fyne.KeyName(char(r.key.char).String())
	}
	return r.key.name
}

func (m *menus) recent() *fyne.MenuItem {
	item := &fyne.MenuItem{Label: "Open recent", ChildMenu: fyne.NewMenu("")}
	for _, recent := range m.tasks.options.Memory.Recent {
		item.ChildMenu.Items = append(item.ChildMenu.Items, fyne.NewMenuItem(recent.Path, func() {
			m.tasks.leave(func() { m.tasks.openRecent(recent.Path) })
		}))
	}
	if len(item.ChildMenu.Items) == 0 {
		item.Disabled, item.ChildMenu = true, nil
	}
	return item
}

func (m *menus) appearances() []*fyne.MenuItem {
	memory := m.tasks.options.Memory
	item := func(label string, a control.Appearance) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Checked: memory.Appearance == string(a), Action: func() {
			memory.Appearance = string(a)
			memory.Save()
			m.tasks.app.Settings().SetTheme(control.Theme(a))
			m.update()
		}}
	}
	return []*fyne.MenuItem{item("Light", control.Light), item("Dark", control.Dark), item("Light or dark as the system is", control.System)}
}
