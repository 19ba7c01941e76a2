// Package phrase words changes: in a summary for a developer, and in a title for a tester.
package phrase

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pagepair/core/lazy"
	"pagepair/core/result"
)

// longestValue is in characters; the cause holds each value in full.
const longestValue = 48

// Element summarises one that came, went or moved. The height is in CSS pixels.
func Element(kind result.ChangeKind, height float64, text string) string {
	summary := string(kind)
	if kind != result.Moved && height >= 1 {
		summary += fmt.Sprintf(", %.0f px", height)
	}
	if text != "" {
		summary += ", " + Quoted(text)
	}
	return summary
}

// Quoted is shortened too.
func Quoted(text string) string { return "“" + Shortened(text) + "”" }

// List joins words with commas and a last "and".
func List(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

// Properties summarises the first few that differ.
func Properties(properties []result.Property) string {
	const mostShown = 3
	properties = Shorthands(properties)
	var parts []string
	for _, p := range properties[:min(len(properties), mostShown)] {
		before, after := Shortened(Readable(p.Production)), Shortened(Readable(p.Staging))
		if p.Name == "text" {
			before, after = ChangedWords(p.Production, p.Staging)
		}
		parts = append(parts, fmt.Sprintf("%s %s → %s", p.Name, before, after))
	}
	if more := len(properties) - mostShown; more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(parts, ", ")
}

var sideInName = lazy.Compile(`-(top|right|bottom|left)`)

// Shorthands writes four sides or corners that changed alike as one property.
func Shorthands(properties []result.Property) []result.Property {
	shorthand := func(p result.Property) result.Property {
		p.Name = sideInName.ReplaceAllString(p.Name, "")
		return p
	}
	counts := map[result.Property]int{}
	for _, p := range properties {
		counts[shorthand(p)]++
	}
	var out []result.Property
	for _, p := range properties {
		if counts[shorthand(p)] == 4 {
			p = shorthand(p)
		}
		if !slices.Contains(out, p) {
			out = append(out, p)
		}
	}
	return out
}

var opaqueColour = lazy.Compile(`rgb\((\d+), (\d+), (\d+)\)`)

// Readable writes colours as style sheets mostly do.
func Readable(value string) string {
	if value == "" {
		return "none"
	}
	return opaqueColour.ReplaceAllStringFunc(strings.ReplaceAll(value, "rgba(0, 0, 0, 0)", "transparent"), func(colour string) string {
		hex := "#"
		for _, channel := range opaqueColour.FindStringSubmatch(colour)[1:] {
			n, _ := strconv.Atoi(channel)
			hex += fmt.Sprintf("%02x", n)
		}
		return hex
	})
}

// Shortened fits a text into a line with others.
func Shortened(text string) string {
	if runes := []rune(text); len(runes) > longestValue {
		return string(runes[:longestValue-1]) + "…"
	}
	return text
}

// ChangedWords quotes two texts. Of long ones it keeps the part that differs.
func ChangedWords(before, after string) (string, string) {
	a, b := []rune(before), []rune(after)
	start := 0
	if max(len(a), len(b)) > longestValue {
		const lead = 12
		for start < min(len(a), len(b)) && a[start] == b[start] {
			start++
		}
		start = max(start-lead, 0)
		if space := slices.Index(a[start:min(start+lead, len(a))], ' '); start > 0 && space >= 0 {
			start += space + 1
		}
	}
	quote := func(text []rune) string {
		if start > 0 {
			return "“…" + Shortened(string(text[min(start, len(text)):])) + "”"
		}
		return Quoted(string(text))
	}
	return quote(a), quote(b)
}
