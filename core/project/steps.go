package project

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"pagepair/core/browser"
)

var actions = []browser.Action{browser.Click, browser.Hover, browser.Type, browser.Press, browser.Select, browser.Scroll, browser.Wait}

// fills reports whether the action takes both a selector and a value.
func fills(a browser.Action) bool { return a == browser.Type || a == browser.Select }

var startsWithDigit = regexp.MustCompile(`^\.?\d`)

// simpleStep makes a step of an action that takes one argument. No selector
// starts with a digit, so such a wait is a time.
func simpleStep(action browser.Action, argument string) browser.Step {
	switch {
	case action == browser.Press:
		return browser.Step{Action: action, Value: argument}
	case action == browser.Wait && startsWithDigit.MatchString(argument):
		return browser.Step{Action: action, Value: strings.ToLower(strings.ReplaceAll(argument, " ", ""))}
	}
	return browser.Step{Action: action, Selector: argument}
}

var step = codec[browser.Step]{
	read: func(p place) browser.Step {
		if p.node.Kind != yaml.MappingNode || len(p.node.Content) != 2 {
			p.fail(`a step is one action with its target, such as {click: "#add"}`)
			return browser.Step{}
		}
		action, target := browser.Action(strings.ToLower(p.node.Content[0].Value)), p.at(p.node.Content[1])
		switch {
		case !slices.Contains(actions, action) || target.empty():
			return browser.Step{Action: action}
		case fills(action):
			return readFill(action, target)
		}
		return simpleStep(action, text.read(target))
	},
	write: func(s browser.Step) *yaml.Node {
		target := textNode(s.Selector + s.Value)
		if fills(s.Action) {
			target = mapping(flow, textNode(s.Selector), textNode(s.Value))
		}
		return mapping(flow, textNode(string(s.Action)), target)
	},
}

// readFill takes {"#name": Ada}, ["#name", Ada] or {selector: "#name", text: Ada}.
func readFill(action browser.Action, p place) browser.Step {
	parts := p.node.Content
	if selector := lookup(p.node, "selector"); selector != nil && len(parts) == 4 {
		for _, name := range []string{"text", "value", "option"} {
			if value := lookup(p.node, name); value != nil {
				parts = []*yaml.Node{selector, value}
			}
		}
	}
	if len(parts) != 2 {
		p.fail(`%[1]s takes a selector and a value, such as {%[1]s: {"#name": Ada}}`, action)
		return browser.Step{Action: action}
	}
	return browser.Step{Action: action, Selector: text.read(p.at(parts[0])), Value: verbatim.read(p.at(parts[1]))}
}

const fillSeparator = " = "

// ParseSteps reads steps as a tester types them, one a line: "click: #add",
// "type: #name = Ada", "wait: 500ms". Quotes are optional. Its error is Problems.
func ParseSteps(lines string) ([]browser.Step, error) {
	var steps []browser.Step
	var problems Problems
	for i, line := range strings.Split(lines, "\n") {
		if line = strings.TrimPrefix(strings.TrimSpace(line), "- "); line == "" {
			continue
		}
		s, message := parseStep(line)
		if message == "" {
			message = stepMistake(s)
		}
		if message != "" {
			problems = append(problems, Problem{Key: "steps." + strconv.Itoa(len(steps)), Message: fmt.Sprintf("line %d: %s", i+1, message)})
		}
		steps = append(steps, s)
	}
	if problems != nil {
		return nil, problems
	}
	return steps, nil
}

func parseStep(line string) (browser.Step, string) {
	end := strings.IndexAny(line+":", ": ")
	action := browser.Action(strings.ToLower(line[:end]))
	rest := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line[end:]), ":"))
	if !fills(action) {
		return simpleStep(action, unquote(rest)), ""
	}
	var asInFile map[string]string
	if strings.HasPrefix(rest, "{") && yaml.Unmarshal([]byte(rest), &asInFile) == nil && len(asInFile) == 1 {
		for selector, value := range asInFile {
			return browser.Step{Action: action, Selector: selector, Value: value}, ""
		}
	}
	selector, value, ok := strings.Cut(rest+" ", fillSeparator)
	if !ok {
		return browser.Step{}, fmt.Sprintf(`write the field, " = " and the value, such as "%s: #name = Ada"`, action)
	}
	return browser.Step{Action: action, Selector: unquote(selector), Value: unquote(value)}, ""
}

func unquote(s string) string {
	s = strings.TrimSpace(s)
	if bare, err := strconv.Unquote(s); err == nil && s[0] == '"' {
		return bare
	}
	return s
}

// FormatSteps writes steps as ParseSteps reads them.
func FormatSteps(steps []browser.Step) string {
	lines := make([]string, len(steps))
	for i, s := range steps {
		short, quoted := s.Selector+s.Value, strconv.Quote(s.Selector+s.Value)
		if fills(s.Action) {
			short, quoted = s.Selector+fillSeparator+s.Value, fmt.Sprintf("{%q: %q}", s.Selector, s.Value)
		}
		lines[i] = fmt.Sprintf("%s: %s", s.Action, short)
		if back, _ := parseStep(lines[i]); back != s || strings.Contains(short, "\n") {
			lines[i] = fmt.Sprintf("%s: %s", s.Action, quoted)
		}
	}
	return strings.Join(lines, "\n")
}

func stepMistake(s browser.Step) string {
	switch {
	case !slices.Contains(actions, s.Action):
		return Unknown("step", string(s.Action), actions)
	case s.Action == browser.Press && s.Value == "":
		return "press needs a key, such as Enter"
	case s.Action == browser.Press:
		return ""
	case s.Action == browser.Wait && s.Value != "":
		if _, message := parseDuration(s.Value); message != "" {
			return fmt.Sprintf("wait takes a selector or a time with its unit, such as 500ms or 2s, not %q", s.Value)
		}
		return ""
	case s.Selector == "":
		return fmt.Sprintf(`%s needs a selector, such as "#add"`, s.Action)
	}
	return selectorMistake(s.Selector)
}
