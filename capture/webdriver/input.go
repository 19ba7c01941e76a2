package webdriver

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync/atomic"

	"pagepair/capture/engine"
)

// source is a device with its actions, in the shape that both protocols share.
type source struct {
	Type    string   `json:"type"`
	ID      string   `json:"id"`
	Actions []action `json:"actions"`
}

type action struct {
	Type   string `json:"type"`
	X      *int   `json:"x,omitempty"`
	Y      *int   `json:"y,omitempty"`
	DeltaX *int   `json:"deltaX,omitempty"`
	DeltaY *int   `json:"deltaY,omitempty"`
	Button *int   `json:"button,omitempty"`
	Value  string `json:"value,omitempty"`
}

func pointing(x, y float64, click bool) []source {
	actions := []action{{Type: "pointerMove", X: new(int(math.Floor(x))), Y: new(int(math.Floor(y)))}}
	if click {
		actions = append(actions, action{Type: "pointerDown", Button: new(0)}, action{Type: "pointerUp", Button: new(0)})
	}
	return []source{{"pointer", "mouse", actions}}
}

// wheels counts the turns. Each needs a device of its own, since WebKit scrolls by the difference from a device's last one.
var wheels atomic.Int64

func wheeling(x, y float64, by int) []source {
	return []source{{"wheel", fmt.Sprint("wheel ", wheels.Add(1)), []action{{Type: "scroll", X: new(int(x)), Y: new(int(y)), DeltaX: new(0), DeltaY: &by}}}}
}

// keyCodes are from the WebDriver specification, "Keyboard actions".
var keyCodes = map[string]rune{
	"Backspace": 0xE003, "Tab": 0xE004, "Enter": 0xE006, "Shift": 0xE008, "Control": 0xE009, "Alt": 0xE00A, "Escape": 0xE00C,
	"PageUp": 0xE00E, "PageDown": 0xE00F, "End": 0xE010, "Home": 0xE011,
	"ArrowLeft": 0xE012, "ArrowUp": 0xE013, "ArrowRight": 0xE014, "ArrowDown": 0xE015,
	"Insert": 0xE016, "Delete": 0xE017, "F1": 0xE031, "Meta": 0xE03D,
}

func keyCode(name string) string {
	if code, named := keyCodes[name]; named {
		return string(code)
	}
	if number, err := strconv.Atoi(strings.TrimPrefix(name, "F")); err == nil && name[0] == 'F' {
		return string(keyCodes["F1"] + rune(number-1))
	}
	return name
}

func pressing(key engine.Key) []source {
	var downs, ups []action
	for _, k := range []struct {
		name string
		held bool
	}{{"Control", key.Control}, {"Alt", key.Alt}, {"Meta", key.Meta}, {"Shift", key.Shift}, {key.Name, true}} {
		if k.held {
			downs = append(downs, action{Type: "keyDown", Value: keyCode(k.name)})
			ups = append([]action{{Type: "keyUp", Value: keyCode(k.name)}}, ups...)
		}
	}
	return []source{{"key", "keyboard", append(downs, ups...)}}
}
