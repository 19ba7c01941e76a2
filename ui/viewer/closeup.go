package viewer

import (
	"image"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/font"
)

// CloseUp draws one side of a change and its surroundings as large as fits the
// size, with no tint. Both sides are framed alike, so they can be laid together.
func (s *Scene) CloseUp(m Mark, side Side, size image.Point, scale float64, backdrop color.Color) *image.RGBA {
	const (
		closest = 2
		// Below this text cannot be read, so a wide change shows only its start.
		farthest = 0.6
	)
	out := reuse(nil, size)
	p := painter{brush: newBrush(out, scale), scene: s, sheet: newSheet(s, false), backdrop: pixelOf(backdrop)}
	p.gap = mix(p.backdrop, pixelOf(color.Gray{0x80}), 60)
	r, margin := p.sheet.change(side, m.Boxes), p.units(8)
	if m.Boxes[side] == (image.Rectangle{}) {
		r = p.sheet.both(m.Boxes)
	}
	widest, tallest := max(m.Boxes[0].Dx(), m.Boxes[1].Dx(), 1), max(m.Boxes[0].Dy(), m.Boxes[1].Dy(), 1)
	zoom := min(float64(size.X-2*margin)/float64(widest), float64(size.Y-2*margin)/float64(tallest))
	// A long column would shrink to a sliver, so it shows only its top.
	sliver := zoom < farthest && zoom*float64(widest) < float64(4*margin)
	if sliver {
		zoom = min(float64(size.X-2*margin)/float64(widest), scale)
	}
	p.camera.zoom = max(min(zoom, closest*scale), minZoom)
	if zoom >= 1 {
		p.camera.zoom = math.Floor(p.camera.zoom)
	} else if tallest < size.Y {
		p.camera.zoom = max(zoom, farthest)
	}
	shown := p.camera.onPane(r)
	p.camera.scroll = grip{}.on(shown).Sub(size.Div(2))
	if first := s.firstDifference(m); shown.Dx() > size.X {
		p.camera.scroll.X = min(max(int(float64(first)*p.camera.zoom)-4*margin, shown.Min.X-margin), shown.Max.X+margin-size.X)
	}
	if sliver && shown.Dy() > size.Y {
		p.camera.scroll.Y = shown.Min.Y - margin
	}
	p.page(side)
	p.frame(p.camera.onPane(r).Inset(-p.units(3)), p.units(1), pixelOf(m.State.Colour()), solid)
	return out
}

// firstDifference is the leftmost column of a change that is not plain background.
func (s *Scene) firstDifference(m Mark) int {
	side := Staging
	if m.Boxes[Staging].Empty() {
		side = Production
	}
	box := m.Boxes[side].Intersect(image.Rectangle{Max: s.size(side)})
	first := box.Max.X
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := s.Pictures[side].levels[0].row(y)
		for x := box.Min.X; x < first; x++ {
			if row[x] != row[box.Min.X] {
				first = x
			}
		}
	}
	return first
}

// Ticket draws a change for a bug report: a title, lines of text, and both sides
// under their captions.
func (s *Scene) Ticket(m Mark, title string, lines []string, captions [2]string) *image.RGBA {
	const margin, lineHeight, width = 20, 20, 1160
	paper, ink, grey := color.Gray{0xf0}, color.Gray{0x1a}, color.Gray{0x55}
	measure := newBrush(reuse(nil, image.Point{}), 1)
	large, small := measure.face(17), measure.face(13)
	titles := wrap(title, large, width)
	var text []string
	for _, line := range lines {
		text = append(text, wrap(line, small, width)...)
	}

	// A wide change reads better with one side under the other.
	box := newSheet(s, false).both(m.Boxes)
	view := image.Pt((width-margin)/2, min(max(box.Dy()+120, 220), 700))
	step := image.Pt(view.X+margin, 0)
	if box.Dx() > view.X {
		view.X, step = width, image.Pt(0, view.Y+lineHeight+margin)
	}
	top := margin + len(titles)*(lineHeight+6) + len(text)*lineHeight + margin/2
	b := newBrush(reuse(nil, image.Pt(width+2*margin, top+lineHeight+step.Y+view.Y+margin)), 1)
	b.fill(b.clip, white, solid)
	at := image.Pt(margin, margin)
	for _, line := range titles {
		b.write(at, line, large, ink)
		at.Y += lineHeight + 6
	}
	for _, line := range text {
		b.write(at, line, small, grey)
		at.Y += lineHeight
	}
	for side, caption := range captions {
		at = image.Pt(margin, top).Add(step.Mul(side))
		b.write(at, caption, small, ink)
		at.Y += lineHeight
		closeUp := newBrush(s.CloseUp(m, Side(side), view, 1, paper), 1)
		for y := range view.Y {
			copy(b.row(at.Y + y)[at.X:], closeUp.row(y))
		}
		b.frame(image.Rectangle{at, at.Add(view)}, 1, black, 60)
	}
	return b.img
}

// wrap breaks text at spaces into lines no wider than width, where it can.
func wrap(text string, face font.Face, width int) []string {
	var lines []string
	for _, word := range strings.Fields(text) {
		if last := len(lines) - 1; last >= 0 && font.MeasureString(face, lines[last]+" "+word).Ceil() <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
