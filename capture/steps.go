package capture

import (
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// Spans of page time around steps, in ms.
const (
	betweenSteps = 500 // for handlers that are debounced
	betweenTries = 100
	// briefTimers replaces shortTimers after steps that have opened or waited
	// for an element, which a timer must then not take away again.
	briefTimers = 1000
)

// stepError is a step that the page does not allow. It is a finding about the
// page, not a failure of the capture.
type stepError string

func (e stepError) Error() string { return string(e) }

// stepName leaves out what is typed, which may be a password.
func stepName(step browser.Step) string {
	if target := browser.ParseTarget(step.Selector); step.Selector != "" {
		if target.Kind != "" {
			target.CSS = ""
		}
		return string(step.Action) + " " + target.String()
	} else if step.Action == browser.Go && !step.InHistory() {
		return "go to a page" // its address names the side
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
			if err := t.persist(func() error { return t.beforeStep(ctx) }); err != nil {
				return err
			}
		}
		switch step.Action {
		case browser.Press:
			key, err := parseKey(step.Value)
			if err != nil {
				return err
			}
			return t.Press(ctx, key)
		case browser.Go:
			return t.goTo(ctx, step)
		}
		found, err := t.locate(ctx, step)
		if err != nil {
			return err
		}
		if goes, err := t.mayTake(ctx, step, found); err != nil || !goes {
			return err
		}
		return t.act(ctx, step, found)
	})
}

// beforeStep lets the page come to rest, and treats a new one as the first was treated.
func (t *tab) beforeStep(ctx context.Context) error {
	if err := t.settle(ctx, span{MS: betweenSteps, Longest: shortTimers}); err != nil || t.attended {
		return err
	}
	if err := t.prepare(ctx, shortTimers); err != nil {
		return err
	}
	if t.toured.Document != "" && t.toured.Document != t.document && t.request.Exploring == nil {
		if err := t.tourOnce(ctx, shortTimers); err != nil {
			return err
		}
	}
	return t.tell(ctx, "beforeStep")
}

// act does with the mouse and the keys what the page has left to do.
func (t *tab) act(ctx context.Context, step browser.Step, found target) error {
	if step.Action == browser.Type || step.Action == browser.Select {
		t.typed = append(t.typed, browser.Typed{Text: step.Value, Secret: found.Secret})
	}
	switch {
	case found.Done:
		return nil
	case step.Action == browser.Type:
		return t.typeText(ctx, step.Value)
	}
	return t.Point(ctx, found.X, found.Y, step.Action == browser.Click)
}

func (t *tab) goTo(ctx context.Context, step browser.Step) error {
	if step.InHistory() {
		_, err := call[none](ctx, t, engine.Top, "traverse", map[string]int{browser.Back: -1, browser.Forward: 1}[step.Value])
		if err == nil || errors.Is(err, engine.ErrGone) {
			err = sleep(ctx, 300*time.Millisecond) // nothing tells that the browser is about to go
		}
		return err
	}
	if t.request.Guarded && !t.guard.allows(browser.Outgoing{Method: http.MethodGet, URL: step.Value, Page: true}) {
		return nil
	}
	err := t.Navigate(ctx, step.Value)
	if errors.Is(err, browser.ErrDownload) {
		return stepError("it gives no page")
	}
	return err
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
	Action browser.Action `json:"action"`
	Target browser.Target `json:"target"`
	Value  string         `json:"value"`
	File   *upload        `json:"file"`
	// Aside is set for a step of Prepare.
	Aside bool `json:"aside"`
}

type upload struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Data []byte `json:"data"`
}

func argumentOf(step browser.Step) stepArgument {
	return stepArgument{Action: step.Action, Target: browser.ParseTarget(step.Selector), Value: step.Value}
}

func readUpload(path string) (*upload, error) {
	if info, err := os.Stat(path); err == nil && (info.Size() > browser.MaxUpload || !info.Mode().IsRegular()) {
		return nil, fmt.Errorf("%s is no file of at most %d MB; upload another", path, browser.MaxUpload>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w; an upload's path starts from the project's folder", err)
	}
	kind, _, _ := mime.ParseMediaType(mime.TypeByExtension(filepath.Ext(path))) // an unknown one is empty, as in a browser
	return &upload{filepath.Base(path), kind, append([]byte{}, data...)}, nil
}

type target struct {
	X, Y        float64
	Problem     string
	Done, Final bool
	// Scrolled is set if the page has yet to hear that it was scrolled to the element.
	Scrolled bool
	// Reveals is set, with a Problem, if the point is where the mouse may bring the element out.
	Reveals bool
	// Secret is set for a field that takes a password or the like.
	Secret bool
}

// locate tries a step's selector until it can be acted on, while the page's clock runs.
func (t *tab) locate(ctx context.Context, step browser.Step) (found target, err error) {
	argument := argumentOf(step)
	if step.Action == browser.Upload {
		if argument.File, err = readUpload(step.Value); err != nil {
			return found, err
		}
	}
	pass, scrolled := span{Longest: shortTimers}, false
	for waited := time.Duration(0); ; waited += betweenTries * time.Millisecond {
		err = t.persist(func() (err error) {
			if err = t.settle(ctx, pass); err == nil {
				found, err = call[target](ctx, t, engine.Top, "prepareStep", argument)
			}
			return err
		})
		if err == nil && found.Reveals {
			err = t.Point(ctx, found.X, found.Y, false)
		}
		switch {
		case err != nil:
			return found, err
		case found.Problem == "" && found.Scrolled && !scrolled:
			scrolled = true // a menu would otherwise hear of that after the click, and close
			continue
		case found.Problem == "":
			return found, nil
		case found.Final || waited >= t.budget.request() || time.Now().After(t.budget.settled):
			return found, stepError(found.Problem)
		}
		pass = span{MS: betweenTries, Longest: allTimers}
		if err := sleep(ctx, betweenTries*time.Millisecond/2); err != nil {
			return found, err
		}
	}
}
