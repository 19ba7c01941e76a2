package graph

import (
	"image"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pagepair/core/explore"
)

// Look is what is shown of a state beside its name.
type Look struct {
	// Thumbnail is asked for only while the state is in view, and may return nil.
	Thumbnail func() image.Image
	Icon      fyne.Resource
	Status    string
	Selected  bool
}

// Graph is the scrolling picture.
type Graph struct {
	Content *container.Scroll

	look    func(explore.State) Look
	open    func(explore.State)
	model   *explore.Model
	spots   []spot
	nodes   []*node
	sheet   *sheet
	lines   *fyne.Container
	cards   *fyne.Container
	pointed int
}

// New returns an empty graph. open is called for a state that is clicked.
func New(look func(explore.State) Look, open func(explore.State)) *Graph {
	g := &Graph{look: look, open: open, pointed: -1, lines: container.NewWithoutLayout(), cards: container.NewWithoutLayout()}
	g.sheet = &sheet{layers: container.NewStack(g.lines, g.cards)}
	g.sheet.ExtendBaseWidget(g.sheet)
	g.Content = container.NewScroll(g.sheet)
	g.Content.OnScrolled = func(fyne.Position) { g.dress() }
	g.sheet.dragged = func(by fyne.Delta) {
		g.Content.ScrollToOffset(g.Content.Offset.Subtract(by))
		g.dress()
	}
	return g
}

// Show draws a model, or the same one again with its states' latest looks.
func (g *Graph) Show(m *explore.Model) {
	if m != g.model {
		g.model, g.spots, g.pointed = m, place(m), -1
		for id := len(g.nodes); id < len(m.States); id++ {
			g.nodes = append(g.nodes, newNode(g, id))
		}
		g.cards.Objects, g.sheet.size = nil, fyne.Size{}
		for id, s := range g.spots {
			g.nodes[id].Move(s.corner())
			g.cards.Objects = append(g.cards.Objects, g.nodes[id])
			g.sheet.size = g.sheet.size.Max(nodeSize.Add(s.corner()).AddWidthHeight(margin, margin))
		}
		g.connect()
		g.Content.Refresh()
	}
	g.dress()
}

// dress brings the nodes in view up to date.
func (g *Graph) dress() {
	top := g.Content.Offset.Y
	for id, s := range g.spots {
		if y := s.corner().Y; y+nodeSize.Height >= top && y <= top+max(g.Content.Size().Height, leastView) {
			g.nodes[id].present(g.model.States[id], s)
		}
	}
}

// leastView is the height that is dressed before the graph has been laid out.
const leastView = 1200

// connect draws the tree, and the other ways out of the state under the mouse.
func (g *Graph) connect() {
	g.lines.Objects = nil
	path := func(colour fyne.ThemeColorName, width float32, points ...fyne.Position) {
		for i := range points[1:] {
			g.lines.Objects = append(g.lines.Objects, &canvas.Line{Position1: points[i], Position2: points[i+1], StrokeColor: theme.Color(colour), StrokeWidth: width})
		}
	}
	for _, pointed := range []bool{false, true} {
		for i, t := range g.model.Transitions {
			if pointed != (t.From == g.pointed) || t.From == t.To || !pointed && g.spots[t.To].arrival != i {
				continue
			}
			colour, width := theme.ColorNameInputBorder, float32(1.5)
			if pointed {
				colour, width = theme.ColorNamePrimary, 2
			}
			from, to := g.spots[t.From].corner().AddXY(nodeSize.Width, nodeSize.Height/2), g.spots[t.To].corner().AddXY(0, nodeSize.Height/2)
			out, in := from.X+gap.Width/2, to.X-min(gap.Width/2, margin-4)
			if to.X-from.X == gap.Width {
				path(colour, width, from, fyne.NewPos(out, from.Y), fyne.NewPos(out, to.Y), to)
			} else { // through the gap above the target's row
				lane := to.Y - (nodeSize.Height+gap.Height)/2
				path(colour, width, from, fyne.NewPos(out, from.Y), fyne.NewPos(out, lane), fyne.NewPos(in, lane), fyne.NewPos(in, to.Y), to)
			}
			path(colour, width, to.AddXY(-6, -4), to, to.AddXY(-6, 4))
		}
	}
	g.lines.Refresh()
}

// sheet is as large as the tree, and can be dragged.
type sheet struct {
	widget.BaseWidget
	layers  *fyne.Container
	size    fyne.Size
	dragged func(fyne.Delta)
}

func (s *sheet) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.layers) }
func (s *sheet) MinSize() fyne.Size                  { return s.size }
func (s *sheet) Dragged(e *fyne.DragEvent)           { s.dragged(e.Dragged) }
func (s *sheet) DragEnd()                            {}

// lastPart leaves out the page's name, which the tree shows already.
func lastPart(name string) string {
	_, action, inPage := strings.Cut(name, " › ")
	if !inPage {
		return name
	}
	return strings.ToUpper(action[:1]) + action[1:]
}
