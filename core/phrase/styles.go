package phrase

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

// Styles is a title for computed properties that differ. Where there are many, it names none.
func Styles(s Subject, properties []result.Property) string {
	const mostSaid = 2
	if s.Noun == "page" && !slices.ContainsFunc(properties, func(p result.Property) bool { return !ofText.MatchString(p.Name) }) {
		s = Subject{Noun: "text"}
	}
	var predicates, topics []string
	for _, p := range properties {
		topic, predicate := predicateOf(p, s.Noun)
		if !slices.Contains(topics, topic) && predicate != "" {
			topics, predicates = append(topics, topic), append(predicates, predicate)
		}
	}
	if side := oneSide.FindStringSubmatch(properties[0].Name); len(properties) == 1 && side != nil {
		predicates[0] = strings.TrimSuffix(strings.TrimSuffix(predicates[0], "around"), "inside") + sides[side[1]]
	}
	if len(predicates) == 0 || len(predicates) > mostSaid {
		return s.Does("has a new look")
	}
	if len(predicates) == mostSaid && predicates[0][:2] == predicates[1][:2] {
		_, predicates[1], _ = strings.Cut(predicates[1], " ")
	}
	return s.Does(List(predicates))
}

var (
	ofText      = lazy.Compile(`^(color|font.*|line-height|letter-spacing|word-spacing|text-.*)$`)
	oneSide     = lazy.Compile(`^(?:margin|padding)-(\w+)$`)
	sides       = map[string]string{"top": "above", "right": "on the right", "bottom": "below", "left": "on the left"}
	firstNumber = lazy.Compile(`-?[\d.]+`)
)

// A rule words the properties whose names match, as one got more, got less, or changed in another way.
// A "%s" stands for the new colour.
var rules = []struct {
	names             *lazy.Regexp
	more, less, other string
}{
	{lazy.Compile(`^::marker`), "", "", "has other list markers"},
	{lazy.Compile(`^::placeholder`), "", "", "has a hint with a new look"},
	{lazy.Compile(`^(color|fill|stroke|-webkit-text-fill-color)$`), "", "", "is %s"},
	{lazy.Compile(`^background-color$`), "", "", "is %s behind"},
	{lazy.Compile(`^(background|mask)-`), "", "", "has another background"},
	{lazy.Compile(`^font-size$`), "has larger text", "has smaller text", "has another size of text"},
	{lazy.Compile(`^font-weight$`), "is bolder", "is less bold", "has another weight"},
	{lazy.Compile(`^font`), "", "", "has another font"},
	{lazy.Compile(`^line-height$`), "has more space between lines", "has less space between lines", "has other space between lines"},
	{lazy.Compile(`^(letter|word)-spacing$`), "has more space between letters", "has less space between letters", "has other space between letters"},
	{lazy.Compile(`^text-decoration`), "has an underline", "has no underline", "has another underline"},
	{lazy.Compile(`^text-transform$`), "", "", "has other capitals"},
	{lazy.Compile(`-radius$`), "has rounder corners", "has sharper corners", "has other corners"},
	{lazy.Compile(`^border-\w+-width$`), "has a thicker border", "has a thinner border", "has another border"},
	{lazy.Compile(`^(border|outline)-`), "", "", "has another border"},
	{lazy.Compile(`-shadow$`), "", "", "has another shadow"},
	{lazy.Compile(`^padding-`), "has more space inside", "has less space inside", "has other space inside"},
	{lazy.Compile(`^margin-`), "has more space around", "has less space around", "has other space around"},
	{lazy.Compile(`-gap$`), "has wider gaps", "has narrower gaps", "has other gaps"},
	{lazy.Compile(`^max-width$`), "is wider", "is narrower", "has another width"},
	{lazy.Compile(`^(min-)?width$|^flex-basis$`), "is wider", "is narrower", "has another width"},
	{lazy.Compile(`height$`), "is taller", "is shorter", "has another height"},
	{lazy.Compile(`^(top|left|right|bottom|position|translate|float|order|z-index)$`), "", "", "has moved"},
	{lazy.Compile(`align|^justify-`), "", "", "is aligned in another way"},
	{lazy.Compile(`^(display|flex-.*|grid-.*|column-.*)$`), "", "", "is laid out in another way"},
	{lazy.Compile(`^(white-space|word-break|overflow-wrap|hyphens|text-wrap)$`), "", "", "has other line breaks"},
	{lazy.Compile(`^opacity$`), "is less faded", "is faded", ""},
	{lazy.Compile(`^visibility$`), "is shown", "is hidden", ""},
	{lazy.Compile(`^(src|d|points)$`), "", "", "is another one"},
	{lazy.Compile(`^list-style`), "", "", "has other list markers"},
	{lazy.Compile(`^(value|placeholder|text)$`), "", "", "has other words"},
	{lazy.Compile(`^order of words$`), "", "", "has its words in another order"},
	{lazy.Compile(`^(start|reversed|counter-.*)$`), "", "", "is numbered in another way"},
	{lazy.Compile(`^disabled$`), "is disabled", "is enabled", ""},
	{lazy.Compile(`^checked$`), "is ticked", "is not ticked", ""},
}

// predicateOf also gives a topic that is equal for the properties that one predicate stands for.
func predicateOf(p result.Property, noun string) (topic, predicate string) {
	for _, r := range rules {
		if !r.names.MatchString(p.Name) {
			continue
		}
		predicate = r.other
		if growth := amount(p, p.Staging) - amount(p, p.Production); growth > 0 {
			predicate = cmp.Or(r.more, r.other)
		} else if growth < 0 {
			predicate = cmp.Or(r.less, r.other)
		}
		if strings.Contains(predicate, "%s") {
			predicate = recoloured(p, predicate)
		}
		if noun == "text" {
			predicate = strings.NewReplacer("has larger text", "is larger", "has smaller text", "is smaller").Replace(predicate)
		}
		if topic = r.other; strings.HasSuffix(p.Name, "-width") && strings.HasPrefix(p.Name, "border") && p.Staging == "0px" {
			predicate = "has no border"
		} else if strings.HasPrefix(p.Name, "border") && strings.HasSuffix(p.Name, "-width") && p.Production == "0px" {
			predicate = "has a border"
		}
		return topic, predicate
	}
	return "", ""
}

// amount is NaN for a value that is neither more nor less than another.
func amount(p result.Property, value string) float64 {
	switch value {
	case "none":
		if strings.HasPrefix(p.Name, "max-") {
			return math.Inf(1)
		}
		return 0
	case "", "hidden":
		return 0
	case "underline", "visible", "checked", "disabled":
		return 1
	}
	n, err := strconv.ParseFloat(firstNumber.FindString(value), 64)
	if err != nil && (value == "auto" && strings.HasPrefix(p.Name, "min-") || value == "normal" && p.Name != "line-height") {
		return 0
	} else if unit := func(v string) string { return firstNumber.ReplaceAllString(v, "") }; err != nil || firstNumber.MatchString(p.Production) && firstNumber.MatchString(p.Staging) && unit(p.Production) != unit(p.Staging) {
		return math.NaN()
	}
	return n
}

func recoloured(p result.Property, predicate string) string {
	before, _ := dom.Colours(p.Production)
	after, _ := dom.Colours(p.Staging)
	name := "another colour"
	if len(after) == 1 && len(before) == 1 {
		name = NewColour(before[0], after[0])
	} else if len(after) == 1 {
		name = Colour(after[0])
	}
	if !strings.HasSuffix(predicate, "behind") {
		return "is " + name
	}
	if name == "transparent" {
		return "has no background"
	} else if strings.HasPrefix(name, "another colour") {
		return "has another background"
	} else if !strings.HasPrefix(name, "a") {
		name = strings.Replace("a "+name, "a o", "an o", 1)
	}
	return "has " + name + " background"
}

// NewColour names a colour so that it differs from the name of the one before it.
func NewColour(before, after dom.Colour) string {
	name := Colour(after)
	if name != Colour(before) {
		return name
	}
	const noticeable = 0.03
	white := dom.Colour{RGB: [3]float64{255, 255, 255}, Alpha: 1}
	_, _, from := hsl(before.Over(white))
	if _, _, to := hsl(after.Over(white)); to > from+noticeable {
		return "a lighter " + name
	} else if to < from-noticeable {
		return "a darker " + name
	}
	return "another " + name
}

// Colour is an everyday name.
func Colour(c dom.Colour) string {
	hue, chroma, lightness := hsl(c)
	switch {
	case c.Alpha == 0:
		return "transparent"
	case chroma < 0.13 && lightness < 0.17:
		return "black"
	case chroma < 0.05 && lightness > 0.94:
		return "white"
	case chroma < 0.13 && lightness < 0.8 || chroma < 0.08:
		return "grey"
	case hue >= 15 && hue < 45 && lightness < 0.4:
		return "brown"
	case hue >= 345 && lightness > 0.8:
		return "pink"
	}
	ends := []float64{15, 42, 70, 165, 190, 252, 295, 340, 361}
	k, _ := slices.BinarySearch(ends, hue)
	return []string{"red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "red"}[k]
}

// hsl has the hue in degrees, and the chroma and lightness from 0 to 1.
func hsl(c dom.Colour) (hue, chroma, lightness float64) {
	r, g, b := c.RGB[0]/255, c.RGB[1]/255, c.RGB[2]/255
	most, least := max(r, g, b), min(r, g, b)
	return math.Mod(math.Atan2(math.Sqrt(3)*(g-b), 2*r-g-b)*180/math.Pi+360, 360), most - least, (most + least) / 2
}
