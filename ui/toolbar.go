package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"pagepair/core/pixeldiff"
	"pagepair/core/probe"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/ui/control"
	"pagepair/ui/model"
)

func newToolbar(k kit, doc *model.Document, review *model.Review, view *model.View, storage *model.Storage, choose func(selector string)) fyne.CanvasObject {
	do := k.do
	var selectors, tolerances []control.Option[string]
	for _, a := range probe.All() {
		selectors = append(selectors, control.Option[string]{Value: string(a), Label: a.Label(), About: a.About()})
	}
	for _, t := range pixeldiff.Tolerances() {
		tolerances = append(tolerances, control.Option[string]{Value: string(t), Label: string(t), About: t.About()})
	}
	selector := control.NewChoice(k.tips, "The order in which pixels are probed for the first failure. Every pixel is compared, whichever you choose.", selectors, choose)
	tolerance := control.NewChoice(k.tips, "Which small differences between pixels are forgiven.", tolerances,
		func(name string) { doc.Edit("Choose a tolerance", func(app *project.App) { app.Tolerance = name }) })

	capture := k.button(do.capture, "Capture", theme.MediaPhotoIcon()).With(control.Primary)
	retest := k.button(do.retest, "Retest", theme.ViewRefreshIcon())
	record := k.button(do.flows.record, "Record a flow", theme.MediaRecordIcon())
	save := k.button(do.save, "Save", theme.DocumentSaveIcon())
	// On every topic, since the button itself goes back to its action's state on each.
	k.events.Watch(model.Everything, func() { save.SetOn(storage.Dirty()) })
	k.events.Watch(model.Project|model.Pages, func() {
		app := doc.App().WithDefaults()
		selector.Set(app.Algorithm)
		tolerance.Set(app.Tolerance)
		if control.Show(record, !doc.IsFiles() && !review.Replayed()); doc.IsFiles() {
			capture.SetText("Reload")
		} else {
			capture.SetText("Capture")
		}
	})
	caption := func(text string) fyne.CanvasObject { return control.Inset(0, 3, control.Label(text).In(control.Muted)) }
	forPictures := control.Row(4, caption("Pixel selector"), selector.Button, caption(" Tolerance"), tolerance.Button, k.button(do.compare, "Compare", nil).With(control.Filled))
	forReplays := control.Row(4, k.button(do.source.record, "Log requests", theme.ListIcon()), k.button(do.source.replay, "Replay", theme.MediaReplayIcon()))
	k.events.Watch(model.Pages|model.Shown, func() {
		control.Show(forPictures, view.Current() == nil || view.Current().Kind != result.Response)
		control.Show(forReplays, review.Replayed())
	})
	return control.Inset(6, 8, control.Row(4,
		k.button(do.open, "Open", theme.FolderOpenIcon()), save, k.button(do.settings, "Settings", theme.SettingsIcon()), capture, retest, record, divider(),
		forPictures, forReplays, layout.NewSpacer(),
		k.button(do.undo, "Undo", theme.ContentUndoIcon()), k.button(do.redo, "", theme.ContentRedoIcon()), divider(), k.button(do.keys, "Keys", theme.HelpIcon()),
	))
}

func divider() fyne.CanvasObject { return control.Inset(6, 4, control.Rule()) }

// newViewBar holds what changes how the panes look, and what the mouse does in them.
func newViewBar(k kit, fit, zoom *control.Button) fyne.CanvasObject {
	do := k.do
	plain := func(a *action) *control.Button { return k.button(a, a.label, nil) }
	bar := func(named bool) fyne.CanvasObject {
		tool := func(a *action, icon fyne.Resource) *control.Button {
			if named {
				return k.button(a, a.label, icon)
			}
			return k.button(a, "", icon)
		}
		return control.Row(0,
			tool(do.pan, control.PanIcon), tool(do.advert, control.AdvertIcon), tool(do.draw, control.ZoneIcon), tool(do.pick, control.PickIcon), divider(),
			plain(do.split), plain(do.swipe), plain(do.onion), plain(do.flip), divider(), plain(do.overlay), control.Inset(0, 2, plain(do.aligned)))
	}
	return control.Inset(5, 6, control.Frame(nil, nil, nil, control.Row(0, fit, control.AtLeast(56, 0, zoom)), control.Shrinking(bar(true), bar(false))))
}
