package compare

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pagepair/core/cause"
	"pagepair/core/result"
)

// longestValue is in characters; the cause holds each value in full.
const longestValue = 48

func describeElement(e *cause.Edit, text string) string {
	summary := string(e.Kind)
	if height := max(e.Production[3]-e.Production[1], e.Staging[3]-e.Staging[1]); e.Kind != result.Moved && height >= 1 {
		summary += fmt.Sprintf(", %.0f px", height)
	}
	if text != "" {
		summary += ", “" + shortened(text) + "”"
	}
	return summary
}

func describeProperties(properties []result.Property) string {
	const mostShown = 3
	properties = shorthands(properties)
	var parts []string
	for _, p := range properties[:min(len(properties), mostShown)] {
		before, after := shortened(readable(p.Production)), shortened(readable(p.Staging))
		if p.Name == "text" {
			before, after = changedWords(p.Production, p.Staging)
		}
		parts = append(parts, fmt.Sprintf("%s %s → %s", p.Name, before, after))
	}
	if more := len(properties) - mostShown; more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(parts, ", ")
}

var sideInName = regexp.MustCompile(`-(top|right|bottom|left)`)

// shorthands writes four sides or corners that changed alike as one property.
func shorthands(properties []result.Property) []result.Property {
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

var opaqueColour = regexp.MustCompile(`rgb\((\d+), (\d+), (\d+)\)`)

// readable writes colours as style sheets mostly do.
func readable(value string) string {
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

func shortened(text string) string {
	if runes := []rune(text); len(runes) > longestValue {
		return string(runes[:longestValue-1]) + "…"
	}
	return text
}

// changedWords quotes two texts. Of long ones it keeps the part that differs.
func changedWords(before, after string) (string, string) {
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
			return "“…" + shortened(string(text[min(start, len(text)):])) + "”"
		}
		return "“" + shortened(string(text)) + "”"
	}
	return quote(a), quote(b)
}
