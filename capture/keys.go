package capture

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"pagepair/capture/engine"
)

// typeText replaces the selected text of the focused field, key by key.
func (t *tab) typeText(ctx context.Context, text string) error {
	if text == "" {
		return t.Press(ctx, engine.Key{Name: "Delete"})
	}
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		key := engine.Key{Name: string(r)}
		if r == '\n' {
			key.Name = "Enter"
		}
		if err := t.Press(ctx, key); err != nil {
			return err
		}
	}
	return nil
}

var keyNames = strings.Fields("Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown ArrowLeft ArrowRight ArrowUp ArrowDown")

// parseKey reads "Enter", "a" or "Control+Shift+K", in any case.
func parseKey(written string) (engine.Key, error) {
	var key engine.Key
	rest := strings.TrimSpace(written)
	modifiers := map[string]*bool{"alt": &key.Alt, "option": &key.Alt, "control": &key.Control, "ctrl": &key.Control, "meta": &key.Meta, "cmd": &key.Meta, "command": &key.Meta, "shift": &key.Shift}
	for {
		first, after, _ := strings.Cut(rest, "+")
		held := modifiers[strings.ToLower(strings.TrimSpace(first))]
		if held == nil || after == "" {
			break
		}
		*held, rest = true, strings.TrimSpace(after)
	}
	lower := strings.ToLower(rest)
	named := slices.IndexFunc(keyNames, func(name string) bool { return strings.EqualFold(name, rest) || strings.EqualFold(name, "arrow"+rest) })
	number, _ := strconv.Atoi(strings.TrimPrefix(lower, "f"))
	switch {
	case utf8.RuneCountInString(rest) == 1 && key.Shift:
		key.Name = strings.ToUpper(rest)
	case utf8.RuneCountInString(rest) == 1 && (key.Control || key.Meta || key.Alt):
		key.Name = lower
	case utf8.RuneCountInString(rest) == 1:
		key.Name = rest
	case named >= 0:
		key.Name = keyNames[named]
	case strings.HasPrefix(lower, "f") && number >= 1 && number <= 12:
		key.Name = "F" + strconv.Itoa(number)
	default:
		key.Name = map[string]string{"space": " ", "esc": "Escape", "return": "Enter", "del": "Delete"}[lower]
	}
	if key.Name == "" {
		return key, fmt.Errorf("%q is not a key; write one like Enter, Escape, ArrowDown or Control+A", written)
	}
	return key, nil
}
