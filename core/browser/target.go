package browser

import (
	"cmp"
	"strconv"
	"strings"

	"pagepair/core/lazy"
)

// Target is the element of a step, as a person would name it or as CSS does. It is written
//
//	button "Add to cart" in "Blue mug" (2) or #add
//
// where all but the kind and the name may be left out. No CSS selector starts like that.
type Target struct {
	// Kind is a role, or "field", "label", "text" or "testid". It is empty for plain CSS.
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Within is a text in the row, card or other part that holds the element.
	Within string `json:"within"`
	// Nth picks one of several that are alike, from 1.
	Nth int `json:"nth"`
	// CSS is tried where nothing has the name.
	CSS string `json:"css"`
}

const quotedText = `("(?:[^"\\]|\\.)*"|'[^']*'|“[^”]*”)`

var (
	writtenTarget = lazy.Compile(`(?is)^([a-z]*)\s*` + quotedText + `(?:\s+in\s+` + quotedText + `)?(?:\s*\((\d{1,4})\))?(?:\s+or\s+(.+))?$`)
	backslashed   = lazy.Compile(`\\(.)`)
	escaper       = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
)

// ParseTarget takes for CSS whatever is not written like a name.
func ParseTarget(selector string) Target {
	m := writtenTarget.FindStringSubmatch(strings.TrimSpace(selector))
	if m == nil {
		return Target{CSS: selector}
	}
	nth, _ := strconv.Atoi(m[4]) // none is 0
	return Target{Kind: cmp.Or(strings.ToLower(m[1]), "text"), Name: unquoted(m[2]), Within: unquoted(m[3]), Nth: nth, CSS: m[5]}
}

func unquoted(text string) string {
	runes := []rune(text)
	if len(runes) < 2 {
		return ""
	}
	if inner := string(runes[1 : len(runes)-1]); runes[0] != '"' {
		return inner
	}
	return backslashed.ReplaceAllString(text[1:len(text)-1], "$1")
}

// String is the target as a step has it.
func (t Target) String() string {
	if t.Kind == "" {
		return t.CSS
	}
	text := t.Kind + ` "` + escaper.Replace(t.Name) + `"`
	if t.Within != "" {
		text += ` in "` + escaper.Replace(t.Within) + `"`
	}
	if t.Nth > 0 {
		text += " (" + strconv.Itoa(t.Nth) + ")"
	}
	if t.CSS != "" {
		text += " or " + t.CSS
	}
	return text
}

// Words name the target to a tester.
func (t Target) Words() string {
	if t.Kind == "" {
		return t.CSS
	}
	words := "“" + t.Name + "”"
	if t.Within != "" {
		words += " in “" + t.Within + "”"
	}
	if t.Nth > 1 {
		words += " (number " + strconv.Itoa(t.Nth) + ")"
	}
	return words
}

// TargetKinds are the usual values of Kind.
func TargetKinds() []string {
	return strings.Fields(`button link field label text testid checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem
		heading img textbox searchbox combobox listbox slider spinbutton dialog alert status menu navigation row cell gridcell listitem`)
}
