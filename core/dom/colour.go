package dom

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"pagepair/core/lazy"
)

// A Colour has red, green and blue from 0 to 255, and an alpha from 0 to 1.
type Colour struct {
	RGB   [3]float64
	Alpha float64
}

// A custom property may hold only the three numbers, and a picture in a data: address has %23 for #.
var colourLike = lazy.Compile(`(?i)rgba?\([\d\s.,/%]+\)|(#|%23)[\da-f]{3,8}\b|^\d+, ?\d+, ?\d+$|url\("?[^d")][^)]*\)|[a-z][\w-]+`)

// Colours finds the colours in a value. rest is the value with "#" in the place of each.
func Colours(value string) (colours []Colour, rest string) {
	rest = colourLike.ReplaceAllStringFunc(value, func(text string) string {
		c, ok := parseColour(strings.ToLower(text))
		if !ok {
			return text
		}
		colours = append(colours, c)
		return "#"
	})
	return colours, rest
}

var colourNumber = lazy.Compile(`[\d.]+%?`)

func parseColour(text string) (c Colour, ok bool) {
	if named, ok := colornames.Map[text]; ok || text == "transparent" {
		return Colour{[3]float64{float64(named.R), float64(named.G), float64(named.B)}, float64(named.A) / 255}, true
	}
	var channels []float64
	if hex, isHex := strings.CutPrefix(strings.Replace(text, "%23", "#", 1), "#"); isHex {
		width := (len(hex) + 3) / 4
		for ; len(hex) >= width; hex = hex[width:] {
			n, _ := strconv.ParseUint(strings.Repeat(hex[:width], 3-width), 16, 8)
			channels = append(channels, float64(n))
		}
		if len(channels) == 4 {
			channels[3] /= 255
		}
	} else if strings.HasPrefix(text, "rgb") && strings.HasSuffix(text, ")") || text[0] <= '9' {
		for k, number := range colourNumber.FindAllString(text, -1) {
			n, _ := strconv.ParseFloat(strings.TrimSuffix(number, "%"), 64)
			if strings.HasSuffix(number, "%") {
				n *= [4]float64{2.55, 2.55, 2.55, 0.01}[min(k, 3)]
			}
			channels = append(channels, n)
		}
	}
	if len(channels) < 3 || len(channels) > 4 {
		return c, false
	}
	return Colour{[3]float64(channels), append(channels, 1)[3]}, true
}

// Hex leaves the alpha out.
func (c Colour) Hex() string {
	return fmt.Sprintf("#%02x%02x%02x", int(math.Round(c.RGB[0])), int(math.Round(c.RGB[1])), int(math.Round(c.RGB[2])))
}

// Over is what shows of a colour on an opaque one.
func (c Colour) Over(below Colour) Colour {
	for k := range c.RGB {
		below.RGB[k] += c.Alpha * (c.RGB[k] - below.RGB[k])
	}
	return below
}

// Distance is in the channel that differs most.
func (c Colour) Distance(other Colour) float64 {
	return max(math.Abs(c.RGB[0]-other.RGB[0]), math.Abs(c.RGB[1]-other.RGB[1]), math.Abs(c.RGB[2]-other.RGB[2]))
}

// Backdrop is the colour that the backgrounds of an element and its ancestors add up to, on white. It knows no pictures.
func (t *Tree) Backdrop(i int) Colour {
	if i < 0 {
		return Colour{[3]float64{255, 255, 255}, 1}
	}
	own, _ := Colours(t.Style(i, "background-color"))
	switch {
	case len(own) == 0:
		return t.Backdrop(t.Parent(i))
	case own[0].Alpha == 1:
		return own[0]
	}
	return own[0].Over(t.Backdrop(t.Parent(i)))
}
