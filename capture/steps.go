package capture

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// Spans of page time around steps, in ms.
const (
	betweenSteps = 500 // for handlers that are debounced
	betweenTries = 100
	// briefTimers replaces shortTimers after a last step that waits for an
	// element, which a timer must then not take away again.
	briefTimers = 1000
)

// stepError is a step that the page does not allow. It is a finding about the
// page, not a failure of the capture.
type stepError string

func (e stepError) Error() string { return string(e) }

// takeSteps takes the request's steps and lets the page settle for its
// screenshot. It describes the step that could not be taken, if there was one.
func (t *tab) takeSteps(ctx context.Context, arrival facts) (failed string, err error) {
	steps := t.request.Steps
	if t.request.Exploring != nil {
		t.guard.beginSteps()
		if err := t.within(ctx, "the page to take the step", func(ctx context.Context) error {
			return t.persist(func() error { return t.setGate(ctx, false) })
		}); err != nil {
			return "", err
		}
	}
	for i, step := range steps {
		var problem stepError
		if err := t.take(ctx, step); errors.As(err, &problem) {
			failed = fmt.Sprintf("step %d (%s) could not be taken: %s", i+1, stepName(step), problem)
			break
		} else if err != nil {
			return "", fmt.Errorf("step %d (%s): %w", i+1, stepName(step), err)
		}
	}
	longest := shortTimers
	if steps[len(steps)-1].Action == browser.Wait {
		longest = briefTimers
	}
	// Scrolling would undo a hover or a scroll step, unless a click came after it.
	stay := false
	for _, step := range steps {
		stay = step.Action == browser.Hover || step.Action == browser.Scroll || stay && step.Action != browser.Click
	}
	return failed, t.within(ctx, "the page after its steps", func(ctx context.Context) error {
		return t.persist(func() error {
			if err := t.settle(ctx, span{MS: afterLoad, Longest: longest}); err != nil {
				return err
			}
			if longest == shortTimers { // a step that waits has said what it wants to see
				if err := t.awaitComing(ctx, longest); err != nil {
					return err
				}
			}
			now, err := t.facts(ctx)
			// Menus close on scrolling, so only a page with new content is toured again.
			if err == nil && !stay && (now.Document != arrival.Document || now.URL != arrival.URL || now.Size != arrival.Size) {
				err = t.tour(ctx, longest)
			}
			if err == nil && !stay {
				err = t.restMouse(ctx, longest)
			}
			if err != nil {
				return err
			}
			return t.finish(ctx, longest, !stay)
		})
	})
}

// restMouse takes the mouse to the corner once what it clicked has gone from under
// it. Whatever came to lie there would light up, and not alike on both sides.
func (t *tab) restMouse(ctx context.Context, longest int) error {
	if !slices.ContainsFunc(t.request.Steps, func(s browser.Step) bool { return s.Action == browser.Click }) {
		return nil
	}
	if err := t.tell(ctx, "toTop"); err != nil {
		return err
	}
	if held, err := call[bool](ctx, t, engine.Top, "stillAimed", none(nil)); err != nil || held {
		return err
	}
	if err := t.Point(ctx, 0, 0, false); err != nil {
		return err
	}
	return t.settle(ctx, span{MS: betweenSteps, Longest: longest, Park: true})
}

// stepName leaves out what is typed, which may be a password.
func stepName(step browser.Step) string {
	if step.Selector != "" {
		return string(step.Action) + " " + step.Selector
	}
	return string(step.Action) + " " + step.Value
}

func (t *tab) take(ctx context.Context, step browser.Step) error {
	if step.Action == browser.Wait && step.Selector == "" {
		return t.pause(ctx, step.Value)
	}
	return t.within(ctx, "the page to take the step", func(ctx context.Context) error {
		// An element that is waited for may come and go within that span.
		if step.Action != browser.Wait {
			if err := t.persist(func() error { return t.settle(ctx, span{MS: betweenSteps, Longest: shortTimers}) }); err != nil {
				return err
			}
		}
		if step.Action == browser.Press {
			key, err := parseKey(step.Value)
			if err != nil {
				return err
			}
			return t.Press(ctx, key)
		}
		target, err := t.locate(ctx, step)
		if err == nil && step.Action == browser.Click && t.request.Exploring != nil {
			err = t.noteClick(ctx)
		}
		if err == nil && (step.Action == browser.Type || step.Action == browser.Select) {
			t.typed = append(t.typed, browser.Typed{Text: step.Value, Secret: target.Secret})
		}
		switch {
		case err != nil || target.Done:
			return err
		case step.Action == browser.Type:
			return t.typeText(ctx, step.Value)
		default:
			return t.Point(ctx, target.X, target.Y, step.Action == browser.Click)
		}
	})
}

// pause lets the time pass both for the server and on the page's clock.
func (t *tab) pause(ctx context.Context, written string) error {
	d, err := time.ParseDuration(written)
	if err != nil {
		return fmt.Errorf("%q is not a time; write one like 500ms or 2s", written)
	}
	if err := sleep(ctx, d); err != nil {
		return err
	}
	return t.within(ctx, "the page's timers", func(ctx context.Context) error {
		return t.persist(func() error { return t.settle(ctx, span{MS: int(d.Milliseconds()), Longest: allTimers}) })
	})
}

// stepArgument is a step as page/6-steps.js takes it, and target is the answer.
type stepArgument struct {
	Action   browser.Action `json:"action"`
	Selector string         `json:"selector"`
	Value    string         `json:"value"`
}

type target struct {
	X, Y        float64
	Problem     string
	Done, Final bool
	// Secret is set for a field that takes a password or the like.
	Secret bool
}

// locate tries a step's selector until it can be acted on, while the page's clock runs.
func (t *tab) locate(ctx context.Context, step browser.Step) (found target, err error) {
	pass := span{Longest: shortTimers}
	for waited := time.Duration(0); ; waited += betweenTries * time.Millisecond {
		err = t.persist(func() (err error) {
			if err = t.settle(ctx, pass); err == nil {
				found, err = call[target](ctx, t, engine.Top, "prepareStep", stepArgument(step))
			}
			return err
		})
		if err != nil || found.Problem == "" {
			return found, err
		}
		if found.Final || waited >= t.budget.request() || time.Now().After(t.budget.settled) {
			return found, stepError(found.Problem)
		}
		pass = span{MS: betweenTries, Longest: allTimers}
		if err := sleep(ctx, betweenTries*time.Millisecond/2); err != nil {
			return found, err
		}
	}
}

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
