package ui

import (
	"bytes"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"pagepair/assets"
	"pagepair/core/picture"
	"pagepair/core/project"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/model"
)

// start is the screen that shows while nothing is open.
type start struct {
	kit
	tasks   *tasks
	content fyne.CanvasObject
	sides   [2]*control.Entry
	problem *control.Text
	whole   *control.Check
	recent  *fyne.Container
	// shown is whether the screen was last told to show.
	shown bool
}

func newStart(k kit, t *tasks) *start {
	s := &start{kit: k, tasks: t, problem: &control.Text{Lines: 3, Colour: theme.ColorNameError}, recent: control.Column(0)}
	s.sides = [2]*control.Entry{control.NewEntry("https://shop.example"), control.NewEntry("https://staging.shop.example")}
	s.whole = control.NewCheck("Follow links to the site's other pages", nil)
	s.whole.Checked = true
	capture := k.tips.Button("Capture", theme.MediaPhotoIcon(), "Takes screenshots of both sites and compares them.", s.begin).With(control.Primary)
	more := k.tips.Button("More settings…", nil, "Choose pages, screen sizes and browsers, or a way to sign in, before the first capture.", func() {
		t.newProject(s.app())
	})
	// The fields stand in a column of their own, so that Tab goes from one to the other.
	entries, browsers := container.NewGridWithRows(2), container.NewGridWithRows(2)
	fields := control.Between(nil, entries, browsers)
	for i, label := range []string{"Production: the site as it is today", "Staging: the next release"} {
		field := s.sides[i]
		field.OnSubmitted = func(string) { s.submit() }
		field.OnChanged = func(string) { s.complain("") }
		browse := k.tips.Button("Screenshots…", nil, "Uses a stored screenshot, or a folder of them, in place of an address.", func() {
			t.chooseScreenshots(strings.Split(label, ":")[0], func(path string) error { field.SetText(path); return nil })
		}).With(control.Filled)
		entries.Add(control.Inset(2, 0, control.Labelled(label, field)))
		browsers.Add(control.Inset(2, 0, control.Labelled(" ", browse)))
	}
	s.problem.Hide()
	form := control.Card(control.Panel, control.Inset(18, 20, control.Column(12, fields, s.problem, control.Between(s.whole, container.NewStack(), control.Row(6, more, control.AtLeast(120, 0, capture))))))

	icon := canvas.NewImageFromReader(bytes.NewReader(assets.Icon), "icon.png")
	icon.SetMinSize(fyne.NewSquareSize(60))
	name := control.Label("pagepair").Bold()
	name.Font = theme.SizeNameHeadingText
	header := control.Row(14, icon, control.Column(0, name, control.Label("See what a release changes on your site, before your visitors do.").In(control.Muted)))
	others := control.Even(
		k.button(k.do.open, "Open a project or run", theme.FolderOpenIcon()).With(control.Filled),
		k.button(k.do.openPair, "Open two screenshots", theme.FileImageIcon()).With(control.Filled),
		k.button(k.do.demo, "Try the demo", theme.MediaPlayIcon()).With(control.Filled))
	hint := control.Line("You can also drop screenshots, folders, a project or CI's ZIP on this window.").Faint()
	hint.Align = fyne.TextAlignCenter
	s.content = container.NewVScroll(control.Inset(16, 16, control.Centred(640, control.Column(16, header, form, control.Column(8, others, hint), s.recent))))
	return s
}

func (s *start) show(shown bool, c fyne.Canvas) {
	if control.Show(s.content, shown); shown == s.shown {
		return
	}
	if s.shown = shown; !shown {
		c.Unfocus()
		s.sides[0].SetText("")
		s.sides[1].SetText("")
		return
	}
	s.listRecent()
	c.Focus(s.sides[0])
}

func (s *start) listRecent() {
	const most = 5
	var rows []fyne.CanvasObject
	recent := s.tasks.options.Memory.Recent
	for i, r := range recent[:min(len(recent), most)] {
		if i == 0 {
			rows = append(rows, control.Inset(4, 9, control.Label("Recent").Bold()))
		}
		b := s.tips.Button(filepath.Base(r.Path), theme.HistoryIcon(), r.Path, func() { s.tasks.openRecent(r.Path); s.listRecent() })
		folder := control.Line(filepath.Dir(r.Path)).Faint()
		folder.KeepEnd = true
		rows = append(rows, control.Between(b, folder, nil))
	}
	control.Replace(s.recent, rows...)
	s.content.Refresh()
}

// take puts a dropped screenshot or folder in the first field that is free.
func (s *start) take(path string) {
	if s.sides[0].Text == "" {
		s.sides[0].SetText(path)
		return
	}
	s.sides[1].SetText(path)
	s.submit()
}

func (s *start) submit() {
	if strings.TrimSpace(s.sides[1].Text) == "" && s.tasks.ask.Canvas.Focused() == s.sides[0] {
		s.tasks.ask.Canvas.Focus(s.sides[1])
		return
	}
	s.begin()
}

func (s *start) app() project.App {
	app := project.App{URL: model.Address(s.sides[0].Text), StagingURL: model.Address(s.sides[1].Text)}
	if !s.whole.Checked {
		app.Pages = []project.Page{{Path: "/"}}
	}
	return app
}

func (s *start) begin() {
	production, staging := strings.TrimSpace(s.sides[0].Text), strings.TrimSpace(s.sides[1].Text)
	isFile := func(text string) bool {
		return model.IsScreenshots(text) || picture.Supported(text) && !strings.Contains(text, "://")
	}
	switch app := s.app(); {
	case production == "" || staging == "":
		s.complain("Fill in both sides. If you have only one site, choose More settings and give it a baseline folder.")
	case isFile(production) || isFile(staging):
		if err := s.tasks.open(production, staging); err != nil {
			s.complain(err.Error())
		}
	case len(app.Check()) > 0:
		problem := app.Check()[0]
		s.complain(map[string]string{"url": "Production: ", "stgurl": "Staging: "}[problem.Key] + problem.Message)
	default:
		s.tasks.begin(app)
	}
}

func (s *start) complain(message string) {
	if s.problem.SetText(ask.Sentence(message)); s.problem.Visible() != (message != "") {
		control.Show(s.problem, message != "")
		s.content.Refresh()
	}
}
