package project

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"pagepair/core/browser"
	"pagepair/core/lazy"
)

var actions = []browser.Action{browser.Click, browser.Hover, browser.Type, browser.Press, browser.Select, browser.Scroll, browser.Wait, browser.Upload, browser.Go, browser.Shot}

// fills reports whether the action takes both a selector and a value.
func fills(a browser.Action) bool {
	return a == browser.Type || a == browser.Select || a == browser.Upload
}

var startsWithDigit = lazy.Compile(`^\.?\d`)

// simpleStep makes a step of an action that takes one argument. No selector
// starts with a digit, so such a wait is a time.
func simpleStep(action browser.Action, argument string) browser.Step {
	switch {
	case action == browser.Go && (strings.EqualFold(argument, browser.Back) || strings.EqualFold(argument, browser.Forward)):
		return browser.Step{Action: action, Value: strings.ToLower(argument)}
	case action == browser.Press || action == browser.Go || action == browser.Shot:
		return browser.Step{Action: action, Value: argument}
	case action == browser.Wait && startsWithDigit.MatchString(argument):
		return browser.Step{Action: action, Value: strings.ToLower(strings.ReplaceAll(argument, " ", ""))}
	}
	return browser.Step{Action: action, Selector: argument}
}

var step = codec[browser.Step]{
	read: func(p place) (s browser.Step) {
		var name string
		var named int
		for key, node := range entries(p.node) {
			action, target := browser.Action(strings.ToLower(key.Value)), p.at(node)
			if action == "name" {
				name = text.read(target)
				continue
			}
			switch named++; {
			case !slices.Contains(actions, action) || target.empty():
				s = browser.Step{Action: action}
			case fills(action):
				s = readFill(action, target)
			default:
				s = simpleStep(action, text.read(target))
			}
		}
		if s.Name = name; named != 1 {
			p.fail(`a step is one action with its target, such as {click: "#add"}`)
		}
		return s
	},
	write: func(s browser.Step) *yaml.Node {
		target := textNode(s.Selector + s.Value)
		if fills(s.Action) {
			target = mapping(flow, textNode(s.Selector), textNode(s.Value))
		}
		node := mapping(flow, textNode(string(s.Action)), target)
		if s.Name != "" {
			node.Content = append(node.Content, textNode("name"), textNode(s.Name))
		}
		return node
	},
}

// readFill takes {"#name": Ada}, ["#name", Ada] or {selector: "#name", text: Ada}.
func readFill(action browser.Action, p place) browser.Step {
	parts := p.node.Content
	if selector := lookup(p.node, "selector"); selector != nil && len(parts) == 4 {
		for _, name := range []string{"text", "value", "option", "file"} {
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
// "type: #name = Ada", "wait: 500ms". Quotes are optional. A line that
// starts with "#" names the next step. Its error is Problems.
func ParseSteps(lines string) ([]browser.Step, error) {
	var steps []browser.Step
	var problems Problems
	name := ""
	for i, line := range strings.Split(lines, "\n") {
		if line = strings.TrimPrefix(strings.TrimSpace(line), "- "); line == "" {
			continue
		}
		if words, names := strings.CutPrefix(line, "# "); names {
			name = strings.TrimSpace(words)
			continue
		}
		s, message := parseStep(line)
		if s.Name, name = name, ""; message == "" {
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
		name := strings.Join(strings.Fields(s.Name), " ")
		s.Name = ""
		short, quoted := s.Selector+s.Value, strconv.Quote(s.Selector+s.Value)
		if fills(s.Action) {
			short, quoted = s.Selector+fillSeparator+s.Value, fmt.Sprintf("{%q: %q}", s.Selector, s.Value)
		}
		lines[i] = fmt.Sprintf("%s: %s", s.Action, short)
		if back, _ := parseStep(lines[i]); back != s || strings.Contains(short, "\n") {
			lines[i] = fmt.Sprintf("%s: %s", s.Action, quoted)
		}
		if name != "" {
			lines[i] = "# " + name + "\n" + lines[i]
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
	case s.Action == browser.Go && s.Value == "":
		return "go needs a page, such as /cart, or back or forward"
	case s.Action == browser.Shot && s.Value == "":
		return "shot needs a title, such as {shot: Full basket}"
	case s.Action == browser.Upload && s.Value == "":
		return `upload needs a file, such as {upload: {"#photo": photo.png}}`
	case s.Action == browser.Press || s.Action == browser.Go || s.Action == browser.Shot:
		return ""
	case s.Action == browser.Wait && s.Value != "":
		if _, message := parseDuration(s.Value); message != "" {
			return fmt.Sprintf("wait takes a selector or a time with its unit, such as 500ms or 2s, not %q", s.Value)
		}
		return ""
	case s.Selector == "":
		return fmt.Sprintf(`%s needs a selector, such as "#add"`, s.Action)
	}
	return targetMistake(s.Selector)
}

func targetMistake(selector string) string {
	switch t := browser.ParseTarget(selector); {
	case t.Kind == "":
		if kind, rest, _ := strings.Cut(selector, " "); slices.Contains(browser.TargetKinds(), kind) && strings.HasPrefix(rest, `"`) {
			return fmt.Sprintf(`%q is not understood; write it like button "Add to cart" in "Blue mug" or #add`, selector)
		}
		return selectorMistake(selector)
	case !slices.Contains(browser.TargetKinds(), t.Kind):
		return Unknown("kind of element", t.Kind, browser.TargetKinds())
	case strings.TrimSpace(t.Name) == "":
		return fmt.Sprintf(`the %s has no name; write it like %[1]s "Save"`, t.Kind)
	case t.CSS != "":
		return selectorMistake(t.CSS)
	}
	return ""
}

// steps is for a list in which the unfit actions make no sense.
func (c *checker) steps(key string, steps []browser.Step, unfit ...browser.Action) {
	for i, s := range steps {
		if slices.Contains(unfit, s.Action) {
			c.note(item(key, i), fmt.Sprintf("%s is only for the steps of a page; delete it here", s.Action))
		} else {
			c.note(item(key, i), stepMistake(s))
		}
	}
}
