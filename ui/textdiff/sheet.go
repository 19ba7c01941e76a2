package textdiff

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pagepair/core/markup"
	"pagepair/ui/control"
)

const (
	textSize = 12
	margin   = 12 // right of a side's text; it leaves the scroll bar room
)

var mono = fyne.TextStyle{Monospace: true}

func measure(text string) fyne.Size { return fyne.MeasureText(text, textSize, mono) }

// cell is the room for one character.
func cell() fyne.Size {
	size := measure("0000000000")
	return fyne.NewSize(size.Width/10, float32(math.Ceil(float64(size.Height)))+3)
}

// gutter holds a line's number and its sign.
func gutter() float32 { return 6.5 * cell().Width }

// sheet is as tall as all rows, but has objects only for those in view.
type sheet struct {
	widget.BaseWidget
	diff *Diff
}

func (s *sheet) CreateRenderer() fyne.WidgetRenderer { return &sheetRenderer{diff: s.diff} }

func (s *sheet) MinSize() fyne.Size {
	return fyne.NewSize(0, float32(len(s.diff.rows))*cell().Height)
}

func (s *sheet) Tapped(e *fyne.PointEvent) { s.diff.tapped(int(e.Position.Y / cell().Height)) }

type sheetRenderer struct {
	diff *Diff
	// The objects are reused from one drawing to the next.
	boxes                []*canvas.Rectangle
	texts                []*canvas.Text
	usedBoxes, usedTexts int
	objects              []fyne.CanvasObject
}

func (r *sheetRenderer) Destroy()                     {}
func (r *sheetRenderer) Layout(fyne.Size)             { r.Refresh() }
func (r *sheetRenderer) MinSize() fyne.Size           { return r.diff.sheet.MinSize() }
func (r *sheetRenderer) Objects() []fyne.CanvasObject { return r.objects }

func (r *sheetRenderer) box(fill color.Color, x, y, width, height float32) {
	if r.usedBoxes == len(r.boxes) {
		r.boxes = append(r.boxes, &canvas.Rectangle{})
	}
	b := r.boxes[r.usedBoxes]
	b.FillColor, r.objects = fill, append(r.objects, b)
	b.Move(fyne.NewPos(x, y))
	b.Resize(fyne.NewSize(width, height))
	r.usedBoxes++
}

func (r *sheetRenderer) text(text string, ink fyne.ThemeColorName, x, y float32) {
	if r.usedTexts == len(r.texts) {
		r.texts = append(r.texts, &canvas.Text{TextSize: textSize, TextStyle: mono})
	}
	t := r.texts[r.usedTexts]
	t.Text, t.Color, r.objects = text, theme.Color(ink), append(r.objects, t)
	t.Move(fyne.NewPos(x, y))
	t.Resize(fyne.NewSize(measure(text).Width, cell().Height))
	r.usedTexts++
}

func (r *sheetRenderer) Refresh() {
	d, height := r.diff, cell().Height
	r.objects, r.usedBoxes, r.usedTexts = r.objects[:0], 0, 0
	size, top, sides := d.Size(), d.scroll.Offset.Y, d.sides()
	width := float32(int(size.Width) / len(sides))
	r.box(theme.Color(control.Panel), 0, top, size.Width, size.Height)
	for i := max(int(top/height), 0); i < len(d.rows) && float32(i)*height < top+size.Height; i++ {
		row, y := d.rows[i], float32(i)*height
		if row.IsGap() {
			r.box(theme.Color(theme.ColorNameHeaderBackground), 0, y, size.Width, height)
			r.text("··· equal lines; click to show them", control.Muted, gutter(), y)
			continue
		}
		for column, side := range sides {
			r.line([2]markup.Line{row.Production, row.Staging}[side], side, row.Change != "", float32(column)*width, y, width)
		}
		if row.Change != "" && d.differenceOf(i) == d.at {
			r.box(theme.Color(theme.ColorNamePrimary), 0, y, 3, height)
		}
	}
	if len(sides) == 2 {
		r.box(theme.Color(theme.ColorNameSeparator), width, top, 1, size.Height)
	}
	canvas.Refresh(d.sheet)
}

// tint is orange for what production had and blue for what staging has, which
// people who confuse red and green can tell apart.
func tint(side int, alpha uint8) color.Color {
	return [2]color.NRGBA{{0xe6, 0x7a, 0x14, alpha}, {0x2f, 0x8f, 0xf0, alpha}}[side]
}

func (r *sheetRenderer) line(l markup.Line, side int, changed bool, x, y, width float32) {
	c := cell()
	if changed && len(l.Spans) > 0 {
		r.box(tint(side, 0x20), x, y, width, c.Height)
	}
	if l.Number > 0 {
		number := strconv.Itoa(l.Number)
		r.text(number, control.Muted, x+gutter()-(float32(len(number))+1.8)*c.Width, y)
		if changed {
			r.text([2]string{"-", "+"}[side], theme.ColorNameForeground, x+gutter()-1.4*c.Width, y)
		}
	}
	text := ""
	for _, span := range l.Spans {
		if span.Marked {
			r.box(tint(side, 0x70), x+gutter()+measure(text).Width, y+1, measure(span.Text).Width, c.Height-2)
		}
		text += span.Text
	}
	// At most sizes Fyne cuts the underscore off its monospaced font, so it is drawn here.
	for i, letter := range text {
		if letter == '_' {
			r.box(theme.Color(theme.ColorNameForeground), x+gutter()+measure(text[:i]).Width, y+c.Height-2, c.Width-1, 1)
		}
	}
	r.text(strings.ReplaceAll(text, "_", " "), theme.ColorNameForeground, x+gutter(), y)
}
