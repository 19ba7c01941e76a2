package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"pagepair/core/result"
	"pagepair/ui/control"
	"pagepair/ui/model"
	"pagepair/ui/viewer"
)

// action is one thing that a tester can do. Menus, buttons, keys and the list of
// keys all come from it, so they cannot disagree.
type action struct {
	label, tip string
	key        stroke
	// enabled is nil for an action that always is, and on for one that is no switch.
	enabled, on func() bool
	// soon, if set, reports whether it only waits for a page to load. Its key is then kept.
	soon func() bool
	run  func()
}

func (a *action) can() bool  { return a.enabled == nil || a.enabled() }
func (a *action) isOn() bool { return a.on != nil && a.on() }

// stroke is a character, or a named key with modifiers.
type stroke struct {
	char     rune
	name     fyne.KeyName
	modifier fyne.KeyModifier
}

const shift, command = fyne.KeyModifierShift, fyne.KeyModifierShortcutDefault

func char(r rune) stroke             { return stroke{char: r} }
func shifted(r rune) stroke          { return stroke{char: r, modifier: shift} }
func named(name fyne.KeyName) stroke { return stroke{name: name} }
func ctrl(name fyne.KeyName) stroke  { return stroke{name: name, modifier: command} }
func (s stroke) withShift() stroke   { s.modifier |= shift; return s }
func (s stroke) isShortcut() bool    { return s.modifier&command != 0 }

func (s stroke) shortcut() fyne.Shortcut {
	switch s {
	case ctrl(fyne.KeyZ):
		return &fyne.ShortcutUndo{}
	case ctrl(fyne.KeyY):
		return &fyne.ShortcutRedo{}
	case ctrl(fyne.KeyC):
		return &fyne.ShortcutCopy{}
	case ctrl(fyne.KeyV):
		return &fyne.ShortcutPaste{}
	}
	return &desktop.CustomShortcut{KeyName: s.name, Modifier: s.modifier}
}

type actions struct {
	all []*action

	newProject, open, openPair, demo, importConfig, save, saveAs, attach, exportCI, report, signOff, quit *action

	undo, redo, find, settings, reviewer, prune, deleteZone, cancel *action

	paste *action
	// These are by side.
	pasteInto, unpaste [2]*action

	capture, recapture, compare, stop, suggest, adverts, heldBack, signInProduction, signInStaging, baseline, baselinePage *action

	retest, tickets, listFindings, listPages, otherList, sheet, summary, unfold, technical, ignoreAllContent, stack *action

	nextPage, previousPage, next, previous, nextPlace, previousPlace, nextInGroup, previousInGroup *action

	accept, acceptHere, acceptPage, acceptFaint, ignoreContent, reject, rejectHere, exclude, excludeHere, addZone, reopen, copyPicture, copyText *action

	pan, draw, pick, advert, split, swipe, onion, flip, overlay, aligned, probes, wide *action

	fit, actual, zoomIn, zoomOut, zoomOn, zoomOnFailure, pageDown, pageUp, top, bottom, nextScreen, previousScreen *action

	explore, usage, keepTests, study *action

	grid, keys, about *action

	source sourceActions
	pages  pageActions
	flows  flowActions

	// scrollCentre scrolls the sheet or the summary by so many of its heights.
	scrollCentre func(down float32)
}

func (do *actions) add(label string, key stroke, enabled func() bool, run func(), tip string) *action {
	a := &action{label: label, tip: tip, key: key, enabled: enabled, run: run}
	do.all = append(do.all, a)
	return a
}

func (do *actions) define(m *model.Model, t *tasks, v *viewer.Viewer) {
	do.defineFile(m, t)
	do.definePaste(m, t)
	do.defineRun(m, t)
	do.defineExplore(m, t)
	do.defineGrid(m, t)
	do.defineLists(m)
	do.definePages(m, t)
	do.defineFlows(m, t)
	do.defineReview(m, t)
	do.defineView(m, v)
	do.keys = do.add("Keys", char('?'), nil, func() { showKeys(t.ask, do) }, "Lists the keys.")
	do.about = do.add("About pagepair", stroke{}, nil, t.about, "")
}

func (do *actions) defineFile(m *model.Model, t *tasks) {
	var none stroke
	leaving := func(then func()) func() { return func() { t.leave(then) } }
	hasRun := func() bool { return m.Review.Run() != nil && m.Jobs.Current() == nil }
	do.newProject = do.add("New comparison", ctrl(fyne.KeyN), m.Storage.IsOpen, leaving(m.Close), "Goes back to the start screen.")
	do.open = do.add("Open…", ctrl(fyne.KeyO), nil, leaving(t.chooseProject), "Opens a project, a run folder or the ZIP of a run from CI.")
	do.openPair = do.add("Open two screenshots or folders…", ctrl(fyne.KeyO).withShift(), nil, leaving(t.choosePair), "")
	do.demo = do.add("Open the demo", none, nil, leaving(t.demo), "A ticket shop with a few planted faults, served on this computer.")
	do.importConfig = do.add("Import from BackstopJS or Wraith…", none, nil, leaving(t.importConfig), "")
	do.save = do.add("Save", ctrl(fyne.KeyS), m.Storage.IsOpen, func() { t.save(nil) }, "Saves addresses, zones and settings as a project file that CI can run.")
	do.saveAs = do.add("Save as…", ctrl(fyne.KeyS).withShift(), m.Storage.IsOpen, func() { t.saveAs(nil) }, "")
	do.attach = do.add("Choose this run's project…", none, m.Review.Orphan, t.attach, "Decisions are stored beside the project, where CI reads them.")
	do.exportCI = do.add("Export for CI…", ctrl(fyne.KeyE), m.Storage.IsOpen, t.exportCI, "")
	do.report = do.add("Open the HTML report", none, hasRun, t.openReport, "")
	do.tickets = do.add("Export tickets…", ctrl(fyne.KeyT).withShift(), func() bool { return hasRun() && m.Review.HasRejections() }, t.exportTickets,
		"Writes a ticket with a picture for each rejected finding, as Markdown and as a CSV file that Jira imports.")
	do.signOff = do.add("Export a sign-off report…", ctrl(fyne.KeyE).withShift(), hasRun, t.signOff, "What was accepted and rejected, by whom and why.")
	do.quit = do.add("Quit", ctrl(fyne.KeyQ), nil, leaving(t.quit), "")

	do.undo = do.add("Undo", ctrl(fyne.KeyZ), func() bool { return m.History.UndoLabel() != "" }, func() { t.ask.Fail("This cannot be undone", m.History.Undo()) }, "Takes back the last decision or edit.")
	do.redo = do.add("Redo", ctrl(fyne.KeyY), func() bool { return m.History.RedoLabel() != "" }, func() { t.ask.Fail("This cannot be redone", m.History.Redo()) }, "Repeats what Undo took back.")
	do.add("Redo", ctrl(fyne.KeyZ).withShift(), do.redo.enabled, do.redo.run, "")
	do.find = do.add("Filter the pages", ctrl(fyne.KeyF), m.Storage.IsOpen, nil, "")
	do.settings = do.add("Settings…", ctrl(fyne.KeyComma), m.Storage.IsOpen, t.settings, "Addresses, pages, screen sizes, browsers and signing in.")
	do.reviewer = do.add("Your name on decisions…", none, nil, t.nameReviewer, "")
	do.prune = do.add("Remove stale decisions", none, func() bool { return hasRun() && m.Document.Path() != "" }, func() { t.ask.Fail("Nothing was removed", m.Decisions.Prune()) }, "")
	do.deleteZone = do.add("Delete the zone", named(fyne.KeyDelete), func() bool { return m.View.SelectedZone() != model.NoZone }, m.Zones.Delete, "Compares this area again.")
	do.add("Delete the zone", named(fyne.KeyBackspace), do.deleteZone.enabled, m.Zones.Delete, "")
}

func (do *actions) definePaste(m *model.Model, t *tasks) {
	do.paste = do.add("Paste a screenshot", ctrl(fyne.KeyV), nil, nil, "")
	for side, name := range [2]result.SideName{result.Production, result.Staging} {
		side := viewer.Side(side)
		do.pasteInto[side] = do.add("Paste as "+string(name), stroke{}, m.Paste.Possible, func() { t.pasteInto(side) },
			"Compares the screenshot on the clipboard as "+string(name)+". Your files stay as they are.")
		do.unpaste[side] = do.add("Remove the pasted screenshot", stroke{}, func() bool { return m.Paste.StandsIn(side) },
			func() { t.ask.Fail("The screenshot was not removed", m.Paste.Remove(side)) }, "Takes the pasted screenshot out, and goes back to what the folder has.")
	}
}

func (do *actions) defineRun(m *model.Model, t *tasks) {
	var none stroke
	idle := func() bool { return m.Storage.IsOpen() && m.Jobs.Current() == nil }
	onSites := func() bool { return idle() && !m.Document.IsFiles() }
	shown := func() bool { return m.View.Current() != nil }
	do.capture = do.add("Capture all pages", ctrl(fyne.KeyR), idle, t.capture, "Takes new screenshots of both sides and compares them.")
	do.retest = do.add("Retest", ctrl(fyne.KeyT), m.Runner.CanRetest, t.retest, "Captures only the pages with open or rejected findings, and says what is fixed, still broken and new.")
	do.recapture = do.add("Capture this page again", named(fyne.KeyF5), m.Runner.CanRecapture, func() { t.withConsent(m.Runner.Recapture) }, "")
	do.compare = do.add("Compare", none, shown, m.Selector.Run, "Runs the pixel selector on this pair, and goes to the first difference that it finds.")
	do.stop = do.add("Stop", ctrl(fyne.KeyPeriod), func() bool { return m.Jobs.Current() != nil && !m.Jobs.Current().Stopping }, m.Jobs.Cancel, "Stops the work. Finished pages are kept.")
	do.heldBack = do.add("Links that were held back…", none, func() bool { return m.Jobs.Current() == nil && len(m.Review.HeldBack()) > 0 }, t.reviewHeldBack,
		"Lists the links that were not opened because they may change something, so that you can tick those that are pages.")
	do.suggest = do.add("Suggest zones…", none, onSites, t.suggest, "Captures one side twice, and proposes a zone for each thing that changes by itself.")
	do.adverts = do.add("Adverts that were found…", shifted('t'), func() bool { return len(m.Adverts.Found()) > 0 }, t.offerAdverts, "")
	do.signInProduction = do.add("Sign in myself to production…", none, onSites, func() { t.signIn(result.Production) }, "")
	do.signInStaging = do.add("Sign in myself to staging…", none, onSites, func() { t.signIn(result.Staging) }, "")
	do.baseline = do.add("Store all pages as the baseline…", none, onSites, func() { t.baseline(nil) }, "")
	do.baselinePage = do.add("Update this page's baseline…", none, func() bool { return onSites() && shown() && m.Document.App().Baseline != "" }, func() { t.baseline(m.View.Current()) }, "")
}

// button makes a button that follows an action's state.
func (k kit) button(a *action, text string, icon fyne.Resource) *control.Button {
	tip := a.tip
	if tip == "" {
		tip = a.label
	}
	if a.key != (stroke{}) {
		tip += "  (" + a.key.String() + ")"
	}
	b := k.tips.Button(text, icon, tip, func() { a.run() })
	k.events.Watch(model.Everything, func() {
		b.SetEnabled(a.can())
		b.SetOn(a.isOn())
	})
	return b
}
