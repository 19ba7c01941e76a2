package settings

import (
	"cmp"
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/ui/ask"
	"pagepair/ui/control"
)

// Options say what becomes of the settings.
type Options struct {
	// Verb labels the button that calls Use, with settings that have no mistake.
	Verb string
	Use  func(project.App)
	// SignIn, if set, is offered as a button, and called after Use.
	SignIn func(result.SideName)
	// RecordSignIn is the same.
	RecordSignIn func()
	// Run is the last one, if there is any. Its third parties are offered for blocking, and the pages that it crawled are kept.
	Run *result.Run
}

type page struct {
	title string
	build func(*form) []fyne.CanvasObject
}

// Edit opens the settings dialog.
func Edit(host *ask.Host, app project.App, o Options) {
	f := &form{host: host, start: app}
	var dialog *ask.Dialog
	var apply func() error
	applyAnd := func(then func()) {
		if err := apply(); err != nil {
			dialog.Complain(ask.Sentence(err.Error()))
			return
		}
		dialog.Close()
		then()
	}
	var signIn func(result.SideName)
	var record func()
	if o.SignIn != nil {
		signIn = func(side result.SideName) { applyAnd(func() { o.SignIn(side) }) }
	}
	if o.RecordSignIn != nil {
		record = func() { applyAnd(o.RecordSignIn) }
	}
	pages := []page{{"Screenshots", filesPage}, {"Comparison", comparisonPage}, {"Oracles", oraclesPage}}
	if app.Files.Production == "" {
		pages = []page{
			{"Sites", sitesPage},
			{"Pages", func(f *form) []fyne.CanvasObject { return pagesPage(f, o.Run != nil) }},
			{"Screens", screensPage}, {"Browsers", browsersPage},
			{"Signing in", func(f *form) []fyne.CanvasObject { return loginPage(f, record, signIn) }},
			{"Access", accessPage},
			{"Blocking", func(f *form) []fyne.CanvasObject { return blockPage(f, cmp.Or(o.Run, &result.Run{}).ThirdParties) }},
			{"Comparison", comparisonPage}, {"Oracles", oraclesPage}, {"Exploring", explorePage}, {"Replay", replayPage},
		}
	}
	tabs, stack := control.Column(2), container.NewStack()
	var buttons []*control.Button
	current := 0
	turnTo := func(page int) {
		current = page
		for i, b := range buttons {
			b.SetOn(i == page)
			control.Show(stack.Objects[i], i == page)
		}
		stack.Refresh()
	}
	for i, p := range pages {
		f.page = i
		b := host.Tips.Button(p.title, nil, "", func() { turnTo(i) })
		b.Leading, buttons = true, append(buttons, b)
		tabs.Add(b)
		stack.Add(container.NewVScroll(control.Inset(2, 16, control.Column(14, p.build(f)...))))
	}
	f.refit = func() { stack.Objects[current].Refresh() }
	apply = func() error {
		edited, mistakes, homeless := f.read()
		f.check(f.fields...)
		if i := slices.IndexFunc(f.fields, func(x *field) bool { return mistakes[x] != "" }); i >= 0 {
			turnTo(f.fields[i].page)
			return errors.New("a setting needs putting right: " + mistakes[f.fields[i]])
		}
		if len(homeless) > 0 {
			return project.Problems(homeless)
		}
		o.Use(edited)
		return nil
	}
	turnTo(0)
	dialog = host.Show(&ask.Dialog{
		Title: "Settings", Width: 860, Height: 680, Answers: []ask.Answer{{Label: o.Verb, Do: apply}},
		Body: control.Frame(nil, nil, control.Row(10, control.AtLeast(124, 0, tabs), control.Rule()), nil, stack),
	})
}
