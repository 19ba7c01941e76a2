// Package ui is the window: a file for each panel, over the state in package
// model. A panel is given the parts of the model that it uses, and offers actions.
// Only the window and its actions hold the whole model.
package ui

import (
	"cmp"
	"context"
	"image"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"pagepair/core/zone"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/model"
)

// Options are what the window needs from the program around it.
type Options struct {
	model.Env
	Version string
	// Framebuffer is as in viewer.Viewer, and may be nil.
	Framebuffer framebuffer
	// CopyPicture puts a PNG on the clipboard, which Fyne cannot.
	CopyPicture func(png []byte) error
}

// Window is the application's one window.
type Window struct {
	fyne.Window
	model *model.Model
	tasks *tasks
	// unwatch ends the looking at the open files.
	unwatch context.CancelFunc
}

// kit is what every panel is built from.
type kit struct {
	events *model.Events
	tips   *control.Tips
	do     *actions
	// later runs a function when the present event has been dealt with.
	later func(func())
}

// New builds the window on the start screen.
func New(app fyne.App, o Options) *Window {
	app.Settings().SetTheme(control.Theme(control.Appearance(o.Memory.Appearance)))
	w := &Window{Window: app.NewWindow("pagepair"), model: model.New(o.Env)}
	m, tips := w.model, control.NewTips(o.Dispatch)
	host := &ask.Host{Canvas: w.Canvas(), Tips: tips, Folder: &o.Memory.Folder}
	m.Events.Failed = func(doing string, err error) { host.Fail(doing+" did not work", err) }
	w.tasks = &tasks{model: m, ask: host, app: app, options: o, quit: w.quit(o.Memory), trial: newTrialProgress(m.Events, m.Jobs)}

	k := kit{events: m.Events, tips: tips, do: &actions{}, later: o.Dispatch}
	stage := newStage(m.View, m.Zones, m.Adverts, m.Panes, m.Paste, w.Canvas(), o.Framebuffer, w.tasks.pickElement, func(at model.Place) { w.tasks.markAdvert(at, zone.Zone{}) })
	k.do.define(m, w.tasks, stage.viewer)
	source := newSource(k, m.Document, m.View, m.Texts, o.Framebuffer)
	k.do.defineSource(m, w.tasks, source)
	pages := newPageList(k, m.Review, m.View, m.Thumbs, newSuite(k, m.Review, m.Tree).content)
	k.do.find.run = func() {
		m.View.Adjust(func(d *model.Display) { d.Wide = false })
		m.View.ShowList(model.PagesList)
		w.Canvas().Focus(pages.filter)
	}

	start := newStart(k, w.tasks)
	k.do.paste.run = func() {
		if m.Storage.IsOpen() {
			w.tasks.paste()
		} else {
			start.paste(start.sideAtHand())
		}
	}
	blank := blank{jobs: m.Jobs, flow: m.Flow, doc: m.Document, view: m.View, panes: m.Panes}
	banners := &banners{kit: k, ask: host, blank: blank, jobs: m.Jobs, review: m.Review, view: m.View, comparisons: m.Comparisons, filePairs: m.FilePairs, adverts: m.Adverts, tasks: w.tasks}
	banners.partners = newPartners(k, host, m.View, m.Lookalikes, m.FilePairs, m.Previews)
	panes := stage.build(k, blank.build(k), control.Column(0, newSelectorBar(k, m.Selector), banners.build()))
	middle := withUsage(k, m.Review, m.View, m.Thumbs, withCentres(k, m.View, source.around(panes, banners.build()),
		newSheet(k, m.Review, m.View, m.CloseUps, banners.build()), newSummary(k, m.View, m.Review.Outlook, banners.build())))
	inspector := newInspector(k, m.View,
		newChangeList(k, m.Review, m.View, newChangeCard(k, m.Review, m.View, m.Decisions, m.CloseUps)),
		newZoneList(k, host, m.Document, m.View, m.Zones, m.Adverts, w.tasks.markAdvert),
		newDetails(k, m.Document, m.View, m.Texts, m.Study),
		newRequests(k, m.Review, m.View))
	status := status{kit: k, jobs: m.Jobs, review: m.Review, view: m.View, comparisons: m.Comparisons}.build(stage)
	review := newReview(k, m.View, o.Memory, newToolbar(k, m.Document, m.Review, m.View, m.Storage, m.Selector.Choose), withFlowPanel(k, m.Flow, m.Review, w.tasks, newLists(k, m.Review, m.View, pages.content)), middle, inspector, status)
	w.SetPadded(false)
	w.SetContent(container.NewStack(start.content, review, tips.Layer))
	m.Events.Watch(model.Project, func() {
		w.SetTitle(title(m.Storage))
		control.Show(review, m.Storage.IsOpen())
		start.show(!m.Storage.IsOpen(), w.Canvas())
	})
	newMenus(w.Window, k, w.tasks, listen(w.Canvas(), k, m.View, host))
	watching, unwatch := context.WithCancel(context.Background())
	w.unwatch = unwatch
	w.tasks.watchFiles(watching)
	w.SetCloseIntercept(k.do.quit.run)
	w.SetOnDropped(func(_ fyne.Position, dropped []fyne.URI) { w.drop(start, dropped) })
	w.Resize(fyne.NewSize(cmp.Or(o.Memory.Window[0], 1280), cmp.Or(o.Memory.Window[1], 720)))
	return w
}

// Suit lets the first launch use a large screen, whose size is in its own pixels.
func (w *Window) Suit(screen image.Point) {
	const share = 0.9
	if w.tasks.options.Memory.Window == [2]float32{} {
		perUnit := w.Canvas().Scale() / share
		w.Resize(fyne.NewSize(min(float32(screen.X)/perUnit, 1800), min(float32(screen.Y)/perUnit, 1100)).Max(w.Canvas().Size()))
		w.CenterOnScreen()
	}
}

// Open opens a project or a run, or two pictures, folders or addresses.
func (w *Window) Open(paths ...string) {
	w.tasks.ask.Fail("This cannot be opened", w.tasks.open(paths...))
}

// OpenDemo opens the demo shop.
func (w *Window) OpenDemo() { w.tasks.demo() }

// End stops all work, and leaves no browser or temporary file behind.
func (w *Window) End() {
	w.unwatch()
	w.model.Events.Mute() // the window may be gone
	w.model.Close()
}

func (w *Window) quit(memory *model.Memory) func() {
	return func() {
		size := w.Canvas().Size()
		memory.Window = [2]float32{size.Width, size.Height}
		memory.Save()
		w.unwatch()
		w.Close()
	}
}

func (w *Window) drop(start *start, dropped []fyne.URI) {
	var paths []string
	for _, uri := range dropped {
		paths = append(paths, uri.Path())
	}
	switch {
	case w.tasks.ask.Top() != nil:
	case len(paths) == 1 && model.IsScreenshots(paths[0]) && !w.model.Storage.IsOpen():
		start.take(paths[0])
	case len(paths) == 1 && model.IsScreenshots(paths[0]):
		w.tasks.leave(func() { w.model.Close(); start.take(paths[0]) })
	default:
		w.tasks.leave(func() { w.Open(paths...) })
	}
}

func title(storage *model.Storage) string {
	if !storage.IsOpen() {
		return "pagepair"
	}
	name := "Untitled"
	if storage.Source() != "" {
		name = strings.Join(strings.Fields(filepath.Base(storage.Source())), " ")
	}
	if storage.Dirty() {
		name += " (not saved)"
	}
	return name + " - pagepair"
}

// newReview lays out the screen on which pairs are reviewed.
func newReview(k kit, view *model.View, memory *model.Memory, toolbar, lists, stage, inspector, status fyne.CanvasObject) fyne.CanvasObject {
	memory.Panels = [2]float32{cmp.Or(memory.Panels[0], 256), cmp.Or(memory.Panels[1], 278)}
	var screen *fyne.Container
	relayout := func() { screen.Layout.Layout(screen.Objects, screen.Size()) }
	left := control.SidePanel(control.Left, &memory.Panels[0], lists, stage, relayout)
	right := control.SidePanel(control.Right, &memory.Panels[1], inspector, stage, relayout)
	screen = control.Frame(control.Column(0, toolbar, control.Rule()), control.Column(0, control.Rule(), status), left, right, stage)
	k.events.Watch(model.Looks|model.Pages, func() {
		wide := view.Display().Wide
		if inspects := !wide && !view.Mapped() && view.Centre() != model.TheSummary; wide == left.Visible() || inspects != right.Visible() {
			control.Show(left, !wide)
			control.Show(right, inspects)
			relayout()
		}
	})
	return screen
}
