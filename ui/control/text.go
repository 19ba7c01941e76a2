package control

import (
	"cmp"
	"sort"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Text is a label with no padding, which wraps over a given number of lines and
// then ends in an ellipsis. Fyne's label can do only one of the two.
type Text struct {
	widget.BaseWidget
	Text   string
	Colour fyne.ThemeColorName
	Font   fyne.ThemeSizeName
	Style  fyne.TextStyle
	Align  fyne.TextAlign
	// Lines is the most lines to take. With 0 the text is one line that asks for
	// its full width.
	Lines int
	// KeepEnd cuts a text of one line at its start, as suits a path.
	KeepEnd bool
}

const many = 1000 // lines

// Label is one line at its full width.
func Label(text string) *Text { return &Text{Text: text} }

// Line is one line that is cut to the width it gets.
func Line(text string) *Text { return &Text{Text: text, Lines: 1} }

// Paragraph wraps over as many lines as it needs.
func Paragraph(text string) *Text { return &Text{Text: text, Lines: many} }

// Faint makes the text small and grey.
func (t *Text) Faint() *Text {
	t.Colour, t.Font = Muted, theme.SizeNameCaptionText
	return t
}

// In gives the text a colour.
func (t *Text) In(colour fyne.ThemeColorName) *Text {
	t.Colour = colour
	return t
}

// Bold makes the text bold.
func (t *Text) Bold() *Text {
	t.Style.Bold = true
	return t
}

// Heading makes the text larger and bold.
func (t *Text) Heading() *Text {
	t.Font = theme.SizeNameSubHeadingText
	return t.Bold()
}

// SetText changes the text.
func (t *Text) SetText(text string) {
	if t.Text != text {
		t.Text = text
		t.Refresh()
	}
}

// MinSize is required by fyne.CanvasObject.
func (t *Text) MinSize() fyne.Size {
	t.ExtendBaseWidget(t)
	return t.BaseWidget.MinSize()
}

// Resize is required by fyne.CanvasObject.
func (t *Text) Resize(size fyne.Size) {
	t.ExtendBaseWidget(t)
	t.BaseWidget.Resize(size)
}

// Refresh is required by fyne.CanvasObject.
func (t *Text) Refresh() {
	t.ExtendBaseWidget(t)
	t.BaseWidget.Refresh()
}

// CreateRenderer is required by fyne.Widget.
func (t *Text) CreateRenderer() fyne.WidgetRenderer {
	t.ExtendBaseWidget(t)
	r := &textRenderer{text: t}
	r.Refresh()
	return r
}

func (t *Text) size() float32 { return theme.Size(cmp.Or(t.Font, theme.SizeNameText)) }

func (t *Text) measure(s string) fyne.Size { return fyne.MeasureText(s, t.size(), t.Style) }

// wrap breaks the text into lines that fit a width.
func (t *Text) wrap(width float32) []string {
	const longest = 400 // characters; no line holds more, and measuring is slow
	if t.Lines == 0 {
		return []string{strings.ReplaceAll(t.Text, "\n", " ")}
	}
	if width <= 0 {
		return []string{""}
	}
	if runes := []rune(t.Text); t.KeepEnd && t.measure(t.Text).Width > width+0.5 {
		runes = runes[max(len(runes)-longest, 0):]
		cut := sort.Search(len(runes), func(n int) bool { return t.measure("…"+string(runes[n:])).Width <= width })
		return []string{"…" + string(runes[cut:])}
	}
	var lines []string
	for rest := []rune(strings.ReplaceAll(t.Text, "\t", " ")); ; {
		last := len(lines) == t.Lines-1
		line, _, broken := strings.Cut(string(rest[:min(len(rest), longest)]), "\n")
		runes := []rune(line)
		if t.measure(line).Width <= width+0.5 && len(runes) < longest && (!broken || !last) {
			if lines = append(lines, line); !broken {
				return lines
			}
			rest = rest[len(runes)+1:]
			continue
		}
		ending := ""
		if last {
			ending = "…"
		}
		fits := sort.Search(len(runes), func(n int) bool { return t.measure(string(runes[:n+1])+ending).Width > width })
		if last {
			return append(lines, string(runes[:fits])+ending)
		}
		cut := max(fits, 1)
		for i := min(fits, len(runes)-1); i > fits/3; i-- {
			if unicode.IsSpace(runes[i]) {
				cut = i + 1
				break
			}
		}
		lines, rest = append(lines, string(runes[:cut])), rest[cut:]
	}
}

type textRenderer struct {
	text  *Text
	lines []fyne.CanvasObject
	width float32
}

func (r *textRenderer) Destroy()                     {}
func (r *textRenderer) Objects() []fyne.CanvasObject { return r.lines }

func (r *textRenderer) MinSize() fyne.Size {
	size := fyne.NewSize(0, r.text.measure("M").Height*float32(len(r.lines)))
	if r.text.Lines == 0 {
		size.Width = r.lines[0].MinSize().Width
	}
	return size
}

func (r *textRenderer) Layout(size fyne.Size) {
	if size.Width != r.width {
		r.Refresh()
		return
	}
	height := r.text.measure("M").Height
	top := max(size.Height-height*float32(len(r.lines)), 0) / 2
	for i, line := range r.lines {
		line.Move(fyne.NewPos(0, top+float32(i)*height))
		line.Resize(fyne.NewSize(size.Width, height))
	}
}

func (r *textRenderer) Refresh() {
	t := r.text
	r.width = t.Size().Width
	wrapped := t.wrap(r.width)
	for len(r.lines) < len(wrapped) {
		r.lines = append(r.lines, &canvas.Text{})
	}
	r.lines = r.lines[:len(wrapped)]
	for i, words := range wrapped {
		line := r.lines[i].(*canvas.Text)
		line.Text, line.TextSize, line.TextStyle, line.Alignment = words, t.size(), t.Style, t.Align
		line.Color = theme.Color(cmp.Or(t.Colour, theme.ColorNameForeground))
		line.Refresh()
	}
	r.Layout(t.Size())
}
