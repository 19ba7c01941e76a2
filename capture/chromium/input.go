package chromium

import (
	"context"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"pagepair/capture/engine"
)

func (t *tab) Point(ctx context.Context, x, y float64, click bool) error {
	events := []proto.InputDispatchMouseEvent{{Type: proto.InputDispatchMouseEventTypeMouseMoved}}
	if click {
		events = append(events,
			proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMousePressed, Button: proto.InputMouseButtonLeft, ClickCount: 1},
			proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseReleased, Button: proto.InputMouseButtonLeft, ClickCount: 1})
	}
	for _, e := range events {
		e.X, e.Y = x, y
		if err := e.Call(t.in(ctx)); err != nil {
			return err
		}
	}
	return nil
}

func (t *tab) Wheel(ctx context.Context, x, y float64, by int) error {
	return proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseWheel, X: x, Y: y, DeltaY: float64(by)}.Call(t.in(ctx))
}

var namedKeys = map[string]input.Key{
	"Enter": input.Enter, "Tab": input.Tab, "Escape": input.Escape, "Backspace": input.Backspace, "Delete": input.Delete, "Insert": input.Insert,
	"Home": input.Home, "End": input.End, "PageUp": input.PageUp, "PageDown": input.PageDown,
	"ArrowLeft": input.ArrowLeft, "ArrowRight": input.ArrowRight, "ArrowUp": input.ArrowUp, "ArrowDown": input.ArrowDown,
	"F1": input.F1, "F2": input.F2, "F3": input.F3, "F4": input.F4, "F5": input.F5, "F6": input.F6,
	"F7": input.F7, "F8": input.F8, "F9": input.F9, "F10": input.F10, "F11": input.F11, "F12": input.F12,
}

func (t *tab) Press(ctx context.Context, key engine.Key) error {
	down := proto.InputDispatchKeyEvent{Type: proto.InputDispatchKeyEventTypeKeyDown, Key: key.Name}
	for bit, held := range map[int]bool{input.ModifierAlt: key.Alt, input.ModifierControl: key.Control, input.ModifierMeta: key.Meta, input.ModifierShift: key.Shift} {
		if held {
			down.Modifiers |= bit
		}
	}
	known, named := namedKeys[key.Name]
	if r, _ := utf8.DecodeRuneInString(key.Name); !named {
		if down.Text = key.Name; r >= ' ' && r < unicode.MaxASCII {
			known = input.Key(r)
		}
	} else if known == input.Enter {
		down.Text = "\r"
	}
	if known != 0 {
		down.Code, down.WindowsVirtualKeyCode = known.Info().Code, known.Info().KeyCode
	}
	if key.Alt || key.Control || key.Meta {
		down.Text = ""
	}
	// On macOS the menu bar, which is not there, handles this shortcut.
	if runtime.GOOS == "darwin" && (key.Control || key.Meta) && strings.EqualFold(key.Name, "a") {
		down.Commands = []string{"selectAll"}
	}
	if err := down.Call(t.in(ctx)); err != nil {
		return err
	}
	up := down
	up.Type, up.Text, up.Commands = proto.InputDispatchKeyEventTypeKeyUp, "", nil
	return up.Call(t.in(ctx))
}
