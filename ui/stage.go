package ui

import (
	"fmt"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pagepair/core/result"
	"pagepair/ui/control"
	"pagepair/ui/model"
	"pagepair/ui/viewer"
)

type framebuffer = func() image.Point

// stage is the middle of the window: the panes, with their headings and tools.
type stage struct {
	model  *model.Model
	viewer *viewer.Viewer
	tasks  *tasks
	// hovered is told where the mouse is.
	hovered func(*viewer.Spot)

	scene *model.Scene
	// key and moves are those that the panes last scrolled for.
	key       string
	moves     int
	tool      viewer.Tool
	fit, zoom *control.Button
	headings  [2]*heading
	mix       *widget.Slider
}

func newStage(fb framebuffer, m *model.Model, t *tasks) *stage {
	s := &stage{model: m, tasks: t}
	s.viewer = viewer.New(viewer.Events{
		Drawn:    m.DrawZone,
		Reshaped: func(zone int, to image.Rectangle) { m.ReshapeZone(s.scene.Refs[zone], to) },
		ZoneClicked: func(zone int) {
			ref := model.NoZone
			if zone >= 0 {
				ref = s.scene.Refs[zone]
			}
			t.ask.Canvas.Unfocus()
			m.SelectZone(ref, false)
		},
		MarkClicked: func(mark int) {
			t.ask.Canvas.Unfocus()
			m.SelectChange(s.scene.Changes[mark].ID, s.scene.Changes[mark].Index)
		},
		Picked:  t.pickElement,
		Hovered: s.hover,
		Zoomed: func(zoom float64) {
			if s.zoom != nil {
				s.zoom.SetText(fmt.Sprintf("%.0f%%", 100*zoom))
				s.fit.SetOn(s.viewer.Fitted())
			}
		},
		Swiped: s.setMix,
	})
	s.viewer.Framebuffer = fb
	return s
}

func (s *stage) setMix(mix float64) { s.model.Adjust(func(d *model.Display) { d.Mix = mix }) }

func (s *stage) hover(spot *viewer.Spot) {
	s.hovered(spot)
	var side viewer.Side
	var box image.Rectangle
	if spot != nil && s.tool == viewer.Pick {
		if targets := s.model.Targets(*spot); len(targets) > 0 {
			side, box = spot.Side, targets[0].Box
		}
	}
	s.viewer.Point(side, box)
}

func (s *stage) build(k kit) fyne.CanvasObject {
	m := s.model
	k.do.fit.on = s.viewer.Fitted
	s.fit, s.zoom = k.button(k.do.fit, "Fit", nil), k.button(k.do.actual, "100%", nil)
	s.headings = [2]*heading{newHeading(), newHeading()}
	s.mix = &widget.Slider{Max: 1, Step: 0.01, OnChanged: s.setMix}
	s.mix.OnChangeEnded = func(float64) { fyne.CurrentApp().Driver().CanvasForObject(s.viewer).Unfocus() }
	mixer := control.Inset(0, 8, control.Between(control.Label("Production").Faint(), s.mix, control.Label("Staging").Faint()))
	headings := container.New(viewer.Columns{}, s.headings[0].content, s.headings[1].content)
	blank := newBlank(k)
	var panes *fyne.Container
	m.Watch(model.Shown|model.Selection|model.Pages|model.Looks, func() {
		d := m.Display()
		s.mix.Value = d.Mix
		control.Show(mixer, d.Mode == viewer.Onion)
		s.present(d)
		s.label(d)
		if headings.Refresh(); panes != nil {
			panes.Layout.Layout(panes.Objects, panes.Size())
		}
	})
	panes = control.Frame(headings, mixer, nil, nil, container.NewStack(s.viewer, blank))
	return control.Frame(control.Column(0, newViewBar(k, s.fit, s.zoom), control.Rule()), newBanners(k, s), nil, nil, panes)
}

func (s *stage) present(d model.Display) {
	m := s.model
	if s.viewer.SetLook(d.Look); d.Tool != s.tool {
		s.tool = d.Tool
		s.viewer.SetTool(d.Tool)
	}
	scene := m.Scene()
	if scene == nil {
		s.scene = &model.Scene{}
		s.viewer.SetScene(&s.scene.Scene)
		if m.Current() == nil {
			s.viewer.Fit()
		}
		return
	}
	s.scene = scene
	s.viewer.SetScene(&scene.Scene)
	if key := m.Current().Key; key != s.key {
		s.key, s.moves = key, -1
		s.viewer.Top()
	}
	if m.Moves() != s.moves {
		s.moves = m.Moves()
		s.viewer.Reveal(scene.Focus)
	}
}

func (s *stage) label(d model.Display) {
	pair := s.model.Current()
	if pair == nil {
		pair = &result.Pair{}
	}
	sides := [2]result.Side{pair.Production, pair.Staging}
	control.Show(s.headings[1].content, d.Mode == viewer.Split)
	switch d.Mode {
	case viewer.Split:
		s.headings[0].present(sides[0].Label, sides[0], pair)
		s.headings[1].present(sides[1].Label, sides[1], pair)
	case viewer.Flip:
		s.headings[0].present(sides[d.Shown].Label, sides[d.Shown], pair)
	case viewer.Swipe:
		s.headings[0].present(sides[0].Label+" left, "+sides[1].Label+" right", sides[1], pair)
	case viewer.Onion:
		s.headings[0].present(sides[1].Label+" over "+sides[0].Label, sides[1], pair)
	}
}

// heading names a pane's side, and gives its final address.
type heading struct {
	content              *fyne.Container
	name, address, fault *control.Text
}

func newHeading() *heading {
	h := &heading{name: control.Label("").Bold(), address: control.Line("").Faint(), fault: control.Label("").Bold().In(theme.ColorNameError)}
	h.address.KeepEnd = true
	h.content = control.Inset(4, 8, control.Between(control.Inset(0, 2, h.name), h.address, h.fault))
	return h
}

func (h *heading) present(name string, side result.Side, pair *result.Pair) {
	h.name.SetText(name)
	if pair.Kind == result.Files {
		h.address.SetText(side.File)
	} else {
		h.address.SetText(side.URL)
	}
	switch {
	case side.HTTPStatus >= 400:
		h.fault.SetText(fmt.Sprint("HTTP ", side.HTTPStatus))
	case side.Image == "" && pair.Key != "" && pair.Error == "" && pair.Status != result.Skipped:
		h.fault.SetText("missing")
	default:
		h.fault.SetText("")
	}
}
