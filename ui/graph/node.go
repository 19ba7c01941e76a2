package graph

import (
	"cmp"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pagepair/core/explore"
	"pagepair/ui/control"
)

// node is one state's card.
type node struct {
	widget.BaseWidget
	graph             *Graph
	id                int
	frame             *canvas.Rectangle
	thumbnail         *canvas.Image
	icon              *widget.Icon
	name, way, status *control.Text
}

var noThumbnail = image.NewRGBA(image.Rect(0, 0, 1, 1))

func newNode(g *Graph, id int) *node {
	n := &node{
		graph: g, id: id, frame: &canvas.Rectangle{CornerRadius: 7}, thumbnail: canvas.NewImageFromImage(noThumbnail), icon: widget.NewIcon(nil),
		name: control.Line("").Bold(), way: control.Line("").Faint(), status: control.Line("").Faint(),
	}
	n.thumbnail.SetMinSize(fyne.NewSize(72, 0))
	n.ExtendBaseWidget(n)
	n.Resize(nodeSize)
	return n
}

func (n *node) CreateRenderer() fyne.WidgetRenderer {
	picture := container.NewStack(control.NewFill(theme.ColorNameSeparator), control.Inset(1, 1, n.thumbnail))
	words := control.Inset(0, 2, control.Middle(control.Column(0, n.name, n.way, control.Between(n.icon, n.status, nil))))
	return widget.NewSimpleRenderer(container.NewStack(n.frame, control.Inset(6, 6, control.Between(picture, words, nil))))
}

func (n *node) present(s explore.State, at spot) {
	look, way := n.graph.look(s), s.Path
	if name := lastPart(s.Name); at.arrival >= 0 && name == s.Name {
		way = n.graph.model.Transitions[at.arrival].Action
	} else if at.arrival >= 0 {
		way = "" // the name is the action
	}
	if n.name.Lines = 1; way == "" {
		n.name.Lines = 2
	}
	control.Show(n.way, way != "")
	n.name.SetText(lastPart(s.Name))
	n.way.SetText(way)
	n.status.SetText(look.Status)
	n.icon.SetResource(look.Icon)
	if thumbnail := cmp.Or[image.Image](look.Thumbnail(), noThumbnail); thumbnail != n.thumbnail.Image {
		n.thumbnail.Image = thumbnail
		n.thumbnail.Refresh()
	}
	n.frame.FillColor, n.frame.StrokeColor, n.frame.StrokeWidth = theme.Color(control.Panel), theme.Color(theme.ColorNameInputBorder), 1
	if look.Selected || n.graph.pointed == n.id {
		n.frame.StrokeColor, n.frame.StrokeWidth = theme.Color(theme.ColorNamePrimary), 2
	}
	n.frame.Refresh()
}

func (n *node) Tapped(*fyne.PointEvent)        { n.graph.open(n.graph.model.States[n.id]) }
func (n *node) Cursor() desktop.Cursor         { return desktop.PointerCursor }
func (n *node) MouseIn(*desktop.MouseEvent)    { n.point(n.id) }
func (n *node) MouseMoved(*desktop.MouseEvent) {}
func (n *node) MouseOut()                      { n.point(-1) }

func (n *node) point(id int) {
	g := n.graph
	if g.pointed = id; n.id < len(g.spots) {
		g.connect()
		n.present(g.model.States[n.id], g.spots[n.id])
	}
}
