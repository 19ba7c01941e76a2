package capture

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// follow takes the request's steps, and a picture at each shot. It returns the last one,
// which is of where the steps ended or could not go on.
func (t *tab) follow(ctx context.Context, loaded browser.Capture) (*browser.Capture, error) {
	if err := t.beginSteps(ctx); err != nil {
		return nil, err
	}
	var taken []browser.Step // since the last picture
	for n, stage := 0, 0; ; n++ {
		step, last, err := t.stepAt(ctx, n)
		if err != nil {
			return nil, err
		}
		c := loaded
		if step.Action != browser.Shot {
			taken = append(taken, step)
			t.hearAnswers(ctx)
			if t.watch.Taking(n+1, numbered(n, step)); step.Action != browser.Wait {
				t.refusals.acted = n + 1
			}
			if c.FailedStep, err = t.tryStep(ctx, n, step); err != nil {
				return nil, err
			}
		}
		if last = last || c.FailedStep != "" || t.halted(); !last && step.Action != browser.Shot {
			t.took(n)
			continue
		}
		// A page whose write was held back may wait for the answer for ever, and its picture is not compared.
		t.hurried = t.hurried || t.halted()
		if err := t.afterSteps(ctx, taken); err != nil {
			return nil, err
		}
		if t.halted() {
			last, c.FailedStep, c.HaltedAt = true, "", n+1
			if step.Action == browser.Shot { // the step before it has taken its time
				c.HaltedAt = max(n, 1)
			}
		}
		if err := t.picture(ctx, &c); err != nil || last {
			return &c, err
		}
		if t.request.Shots != nil {
			t.hearAnswers(ctx)
			t.conclude(&c)
			t.request.Shots(stage, &c)
		}
		if err := t.resume(ctx); err != nil {
			return nil, err
		}
		t.took(n)
		stage, taken = stage+1, nil
	}
}

func (t *tab) stepAt(ctx context.Context, n int) (step browser.Step, last bool, err error) {
	if t.request.Live == nil {
		return t.request.Steps[n], n == len(t.request.Steps)-1, nil
	}
	step, err = t.request.Live.Step(ctx, n)
	return step, false, err
}

func (t *tab) took(n int) {
	if t.request.Live != nil {
		t.request.Live.Took(n)
	}
}

func numbered(n int, step browser.Step) string {
	return fmt.Sprintf("step %d (%s)", n+1, stepName(step))
}

// tryStep describes a step that the page does not allow.
func (t *tab) tryStep(ctx context.Context, n int, step browser.Step) (failed string, err error) {
	if t.request.Halted != nil {
		t.guard.forgetClicks()
	}
	if err = t.take(ctx, step); err == nil && t.request.Halted != nil {
		err = t.within(ctx, "the page after the step", func(ctx context.Context) error {
			return t.persist(func() error {
				if err := t.settle(ctx, span{MS: betweenSteps, Longest: briefTimers}); err != nil {
					return err
				}
				return t.hearOutcome(ctx)
			})
		})
	}
	if problem, is := errors.AsType[stepError](err); is {
		return fmt.Sprintf("%s could not be taken: %s", numbered(n, step), problem), nil
	} else if err != nil {
		return "", fmt.Errorf("%s: %w", numbered(n, step), err)
	}
	return "", nil
}

// afterSteps lets the page settle for its screenshot, with all that the steps have opened.
func (t *tab) afterSteps(ctx context.Context, steps []browser.Step) error {
	// Scrolling would undo a hover or a scroll step, unless a click came after it.
	stay, clicked, waited := false, false, false
	for _, step := range steps {
		leaves := step.Action == browser.Click || step.Action == browser.Go
		stay = step.Action == browser.Hover || step.Action == browser.Scroll || stay && !leaves
		clicked, waited = clicked || leaves, step.Action == browser.Wait
	}
	return t.within(ctx, "the page after its steps", func(ctx context.Context) error {
		return t.persist(func() error {
			longest, err := t.letStepsShow(ctx, waited)
			if err == nil && !stay {
				err = t.tourAfterSteps(ctx, longest)
			}
			if err == nil && !stay && clicked {
				err = t.restMouse(ctx, longest)
			}
			if err == nil {
				err = t.finish(ctx, longest, !stay)
			}
			if err != nil {
				return err
			}
			return t.hearOutcome(ctx)
		})
	})
}

// hearOutcome asks a flow's page what no request tells.
func (t *tab) hearOutcome(ctx context.Context) error {
	if err := t.hearHeld(ctx); err != nil {
		return err
	}
	return t.hearRefusal(ctx)
}

// letStepsShow returns the delay from which timers must stand still. One that takes
// a message away has its turn after the picture, with the late ones.
func (t *tab) letStepsShow(ctx context.Context, waited bool) (longest int, err error) {
	if err := t.settle(ctx, span{MS: briefTimers, Longest: briefTimers}); err != nil {
		return 0, err
	}
	opened, err := call[bool](ctx, t, engine.Top, "hasOpened", none(nil))
	if longest = shortTimers; opened || waited {
		longest = briefTimers
	}
	// What a slower timer opens is kept too, so those run a moment at a time.
	for ms := briefTimers; err == nil && ms < afterLoad; ms += briefTimers {
		if longest == briefTimers {
			err, ms = t.settle(ctx, span{MS: afterLoad - ms, Longest: longest}), afterLoad
		} else if err = t.settle(ctx, span{MS: briefTimers, Longest: longest}); err == nil {
			if opened, err = call[bool](ctx, t, engine.Top, "hasOpened", none(nil)); opened {
				longest = briefTimers
			}
		}
	}
	if err == nil && !waited { // a step that waits has said what it wants to see
		err = t.awaitComing(ctx, longest)
	}
	if err == nil {
		err = t.prepare(ctx, longest)
	}
	return longest, err
}

// tourAfterSteps scrolls through a page that has new content.
func (t *tab) tourAfterSteps(ctx context.Context, longest int) error {
	before := t.toured
	if err := t.tell(ctx, "hush"); err != nil {
		return err
	}
	if err := t.tourOnce(ctx, longest); err != nil {
		return err
	}
	closed, err := call[bool](ctx, t, engine.Top, "closedAgain", none(nil))
	if closed && t.toured == before {
		t.miss("opened", "what the last step opened has closed again as the page was scrolled; end the steps with a hover on it, which keeps the page where it is")
	}
	return err
}

// tourOnce is tour, unless the page is as it was after the last one.
func (t *tab) tourOnce(ctx context.Context, longest int) error {
	now, err := t.facts(ctx)
	if err != nil || now.Document == t.toured.Document && now.URL == t.toured.URL && now.Size == t.toured.Size {
		return err
	}
	if err = t.tour(ctx, longest); err == nil {
		t.toured, err = t.facts(ctx)
	}
	return err
}

// restMouse puts the mouse aside once what it clicked has gone from under
// it. Whatever came to lie there would light up, and not alike on both sides.
func (t *tab) restMouse(ctx context.Context, longest int) error {
	if err := t.tell(ctx, "toTop"); err != nil {
		return err
	}
	if held, err := call[bool](ctx, t, engine.Top, "stillAimed", none(nil)); err != nil || held {
		return err
	}
	if err := t.withMouse(ctx, func() error { return nil }); err != nil {
		return err
	}
	return t.settle(ctx, span{MS: betweenSteps, Longest: longest, Park: true})
}

// resume lets the page go on after a picture.
func (t *tab) resume(ctx context.Context) error {
	t.warnings, t.gaps, t.typed = nil, nil, slices.Clone(t.typed)
	return t.within(ctx, "the page to go on", func(ctx context.Context) error {
		return t.persist(func() error {
			return t.everywhere(func(frame engine.Frame) error {
				_, err := call[none](ctx, t, frame, "resume", none(nil))
				return err
			})
		})
	})
}
