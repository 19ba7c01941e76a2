package capture

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// preparation is a step of Prepare on one page.
type preparation struct {
	step browser.Step
	page string
}

func preparationOn(address string, step browser.Step) preparation {
	return preparation{step, strings.TrimRight(browser.WithoutQuery(address), "/")}
}

// prepare takes those of the project's preparing steps whose element shows, each once on a page.
func (t *tab) prepare(ctx context.Context, longest int) error {
	for _, step := range t.request.Prepare {
		if slices.ContainsFunc(t.request.Steps, step.Repeats) {
			continue
		}
		now, err := t.facts(ctx)
		if err != nil {
			return err
		}
		here, asked := preparationOn(now.URL, step), preparationOn(t.request.URL, step)
		// Every page would be compared as that other one, and pass.
		if t.prepared[asked] && here != asked && t.toured.Document == "" && !t.signingIn {
			return fmt.Errorf("the step %q under prepare leads away from the page; take it out, or choose the button that closes the banner", step.Words())
		}
		if t.prepared[here] {
			continue
		}
		if t.prepared[here], err = t.takeAside(ctx, step); err != nil {
			return err
		} else if !t.prepared[here] {
			continue
		}
		if err := t.settle(ctx, span{MS: afterScroll, Longest: longest, Park: true}); err != nil {
			return err
		}
	}
	return nil
}

// takeAside reports whether the step's element showed.
func (t *tab) takeAside(ctx context.Context, step browser.Step) (taken bool, err error) {
	argument := argumentOf(step)
	argument.Aside = true
	found, err := call[target](ctx, t, engine.Top, "prepareStep", argument)
	switch {
	case err != nil:
		return false, err
	case found.Problem == "" && t.attended: // the recorder's script parks no mouse, and is in no stranger's frame
		return true, t.act(ctx, step, found)
	case found.Problem == "":
		return true, t.withMouse(ctx, func() error { return t.act(ctx, step, found) })
	case step.Action != browser.Click || t.attended:
		return false, nil
	}
	err = t.inFrames(func(frame engine.Frame) (err error) {
		if !taken {
			taken, err = call[bool](ctx, t, frame, "clickAside", argument.Target)
		}
		return err
	})
	return taken, err
}
