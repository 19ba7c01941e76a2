package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"pagepair/core/closeup"
	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/ui/control"
	"pagepair/ui/model"
)

// sheet shows all places of the selected finding close up, in the middle of the window.
type sheet struct {
	review *model.Review
	view   *model.View

	content, frame *fyne.Container
	list           *control.List
	about          *control.Text
	labels         [2]*control.Text
	tiles          []closeup.Tile
	// of is the edit whose tiles these are, and height that of their pictures.
	of     string
	height float32
}

func newSheet(k kit, review *model.Review, view *model.View, closeUps *model.CloseUps, banners fyne.CanvasObject) *sheet {
	s := &sheet{review: review, view: view, about: control.Line(""), labels: [2]*control.Text{control.Line("").Bold(), control.Line("").Bold()}}
	s.list = k.tips.List(func() int { return len(s.tiles) }, func() control.RowView { return sheetRow{s, newTile(closeUps, false, s.height)} }, func(i int) { view.OpenTile(s.tiles[i]) })
	open := k.button(k.do.sheet, "Show on the page", nil).With(control.Filled)
	open.Key = k.do.sheet.key.String()
	s.frame = control.Frame(
		control.Column(0, control.Inset(5, 10, control.Between(nil, control.Middle(s.about), open)), control.Rule(), control.Inset(6, 12, control.Even(s.labels[0], control.Inset(0, 2, s.labels[1])))),
		banners, nil, nil, control.Inset(0, 4, s.list))
	s.content = container.NewStack(control.NewFill(theme.ColorNameBackground), s.frame)
	return s
}

func (s *sheet) update() {
	s.tiles = s.view.Sheet()
	first := s.tiles[0]
	s.labels[0].SetText(first.Pair.Production.Label)
	s.labels[1].SetText(first.Pair.Staging.Label)
	places, odd := make([]result.Place, len(s.tiles)), ""
	count := 0
	for i, t := range s.tiles {
		places[i], count = t.Place, count+t.Places
	}
	if first.Odd != "" {
		odd = ", the odd ones first"
	}
	s.about.SetText(fmt.Sprintf("%s on %s%s", report.Plural(count, "place"), report.Plural(report.CountPages(places), "page"), odd))
	s.height = tileHeight(s.tiles, 64, 200)
	s.frame.Layout.Layout(s.frame.Objects, s.frame.Size())
	if s.list.Refresh(); first.Edit.ID != s.of {
		s.of = first.Edit.ID
		s.list.ScrollToTop()
	}
}

// tileHeight suits the tallest change among the first few tiles.
func tileHeight(tiles []closeup.Tile, least, most float32) (height float32) {
	const around, few = 28, 4
	for t := range slices.Values(tiles[:min(len(tiles), few)]) {
		if changed := changedSize(t.Place); changed.IsZero() {
			height = most
		} else {
			height = max(height, changed.Height*farthest+around)
		}
	}
	return float32(int(min(max(height, least), most)))
}

type sheetRow struct {
	sheet *sheet
	tile  *tile
}

func (r sheetRow) Content() fyne.CanvasObject { return control.Inset(2, 8, r.tile.content) }

func (r sheetRow) Present(i int) string {
	t := r.sheet.tiles[i]
	caption := r.sheet.review.Overview().Naming.Pair(t.Pair)
	if r.sheet.view.OnFold() {
		caption = report.OneLine(t.Title) + " · " + caption
	}
	r.tile.height = r.sheet.height
	r.tile.present(t, caption)
	return ""
}

// withCentres shows the sheet or the summary in place of the panes while that is asked for.
func withCentres(k kit, view *model.View, panes fyne.CanvasObject, sheet *sheet, summary *summary) fyne.CanvasObject {
	stack := container.NewStack(panes, sheet.content, summary.content)
	k.do.scrollCentre = func(down float32) {
		if view.Centre() == model.TheSheet {
			sheet.list.ScrollToOffset(sheet.list.GetScrollOffset() + down*sheet.list.Size().Height)
		} else {
			summary.scroll.ScrollToOffset(summary.scroll.Offset.AddXY(0, down*summary.scroll.Size().Height))
		}
	}
	k.events.Watch(model.Everything|model.Thumbnails, func() {
		centre := view.Centre()
		for i, o := range stack.Objects {
			control.Show(o, model.Centre(i) == centre)
		}
		switch stack.Layout.Layout(stack.Objects, stack.Size()); centre {
		case model.TheSheet:
			sheet.update()
		case model.TheSummary:
			summary.update()
		case model.ThePanes:
		}
	})
	return stack
}
