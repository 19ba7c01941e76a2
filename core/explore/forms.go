package explore

import (
	"cmp"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode/utf8"

	"pagepair/core/browser"
	"pagepair/core/lazy"
	"pagepair/core/project"
)

// Given is the user's text for a field.
type Given struct {
	Value string
	// Name is a ${NAME} for it, which takes its place if the field is one for a password.
	Name string
}

// fill returns the steps that make a form valid. given holds the user's values, by Field.Given.
func fill(fields []browser.Field, given []Given) []browser.Step {
	var steps []browser.Step
	for _, f := range fields {
		step := browser.Step{Action: browser.Type, Selector: f.Selector}
		isGiven := f.Given >= 0 && f.Given < len(given)
		switch {
		case f.Type == "checkbox" || f.Type == "radio":
			step.Action = browser.Click
			wanted := f.Filled || f.Required
			if isGiven {
				wanted = !saysNo.MatchString(given[f.Given].Value)
			}
			if wanted == f.Filled {
				continue
			}
		case isGiven && f.Type == "password":
			step.Value = given[f.Given].Name
		case isGiven:
			step.Value = given[f.Given].Value
		case f.Filled || f.Type == "select" && f.Option == "":
			continue
		case f.Type == "select":
			step.Value = project.Escape(f.Option)
		default:
			step.Value = project.Escape(valueFor(f))
		}
		if f.Type == "select" {
			step.Action = browser.Select
		}
		steps = append(steps, step)
	}
	return steps
}

var saysNo = lazy.Compile(`(?i)^\s*(no|off|false|0|)\s*$`)

// The addresses and numbers are those set aside for examples, so no mail or call reaches anyone.
var (
	byType = map[string]string{
		"email": "tester@example.com", "tel": "2025550143", "url": "https://example.com/", "password": "Example-Pass-42!",
		"date": "2040-06-15", "datetime-local": "2040-06-15T10:30", "month": "2040-06", "week": "2040-W24", "time": "10:30", "color": "#336699",
	}
	byHint = []struct {
		words *lazy.Regexp
		value string
	}{
		{lazy.Compile(`e-?mail`), byType["email"]},
		{lazy.Compile(`phone|mobile|\btel\b`), byType["tel"]},
		{lazy.Compile(`\burl\b|website`), byType["url"]},
		{lazy.Compile(`zip|post.?(al|code)`), "10001"},
		{lazy.Compile(`cc-number|card.?num`), "4111111111111111"},
		{lazy.Compile(`cc-csc|cv[vc]`), "123"},
		{lazy.Compile(`cc-exp|expir`), "12/40"},
		{lazy.Compile(`user.?name|login`), "tester"},
		{lazy.Compile(`(first|given).?name`), "Test"},
		{lazy.Compile(`(last|family|sur).?name`), "User"},
		{lazy.Compile(`city|town`), "Exampleton"},
		{lazy.Compile(`street|address`), "1 Example Street"},
		{lazy.Compile(`name`), "Test User"},
		{lazy.Compile(`\bage\b`), "30"},
		{lazy.Compile(`quantity|qty|amount|numeric|decimal`), "1"},
	}
	born = lazy.Compile(`birth|bday|\bdob\b`)
)

// valueFor makes up a value from a field's type and hints, within its constraints.
func valueFor(f browser.Field) string {
	hints := strings.ToLower(f.Hints)
	value := byType[f.Type]
	for _, h := range byHint {
		if value == "" && h.words.MatchString(hints) {
			value = h.value
		}
	}
	switch f.Type {
	case "number", "range":
		return numberFor(f, value)
	case "date", "datetime-local", "month", "week", "time":
		if born.MatchString(hints) {
			value = strings.Replace(value, "2040", "1990", 1)
		}
		// These formats sort as text, and steps count from the least value.
		if value < f.Min || f.Min != "" && f.Step != "" {
			return f.Min
		}
		return min(value, cmp.Or(f.Max, value))
	}
	value = cmp.Or(value, "test")
	if short := f.MinLength - utf8.RuneCountInString(value); short > 0 {
		value = strings.Repeat(value[:1], min(short, longestValue)) + value
	}
	if over := len(value) - f.MaxLength; f.MaxLength > 0 && over > 0 {
		value = value[:f.MaxLength]
	}
	return matching(f, value)
}

const longestValue = 500

func numberFor(f browser.Field, hinted string) string {
	n, err := strconv.ParseFloat(hinted, 64)
	if err != nil {
		n = 1
	}
	if least, err := strconv.ParseFloat(f.Min, 64); err == nil && (least > n || f.Step != "") {
		return f.Min
	}
	if step, err := strconv.ParseFloat(f.Step, 64); err == nil && step > 0 {
		n = step
	}
	if most, err := strconv.ParseFloat(f.Max, 64); err == nil {
		n = min(n, most)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// matching keeps a value that fits the field's pattern, and otherwise makes one from the pattern.
// Go cannot read a pattern that looks ahead; those are nearly all for passwords, and ours suits them.
func matching(f browser.Field, value string) string {
	whole, err := regexp.Compile("^(?:" + f.Pattern + ")$")
	if f.Pattern == "" || err != nil || whole.MatchString(value) {
		return value
	}
	tree, _ := syntax.Parse(whole.String(), syntax.Perl) // it compiled
	for repeats := 1; ; repeats++ {
		if value = sample(tree, repeats); len(value) >= f.MinLength || repeats >= min(f.MinLength, longestValue) {
			return value
		}
	}
}

func sample(re *syntax.Regexp, repeats int) string {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpCharClass:
		for _, plain := range "a1A" {
			for i := 0; i < len(re.Rune); i += 2 {
				if re.Rune[i] <= plain && plain <= re.Rune[i+1] {
					return string(plain)
				}
			}
		}
		return string(re.Rune[max(len(re.Rune)-1, 0):])
	case syntax.OpStar, syntax.OpPlus:
		return strings.Repeat(sample(re.Sub[0], 1), repeats)
	case syntax.OpRepeat:
		if re.Max >= 0 {
			repeats = min(repeats, re.Max)
		}
		return strings.Repeat(sample(re.Sub[0], 1), max(re.Min, repeats))
	case syntax.OpAlternate, syntax.OpCapture:
		return sample(re.Sub[0], repeats)
	case syntax.OpConcat:
		var text strings.Builder
		for _, part := range re.Sub {
			text.WriteString(sample(part, repeats))
		}
		return text.String()
	default:
		return ""
	}
}
