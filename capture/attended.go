package capture

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

var _ browser.Watcher = launcher(nil)

const recorderBinding = "__pagepairTell"

func recorderScript() string {
	return "(() => {\n'use strict';\nif (window.__pagepair) return '';\n" + joined("recorder/scope.js", "page/6-steps.js", "page/targets.js", "page/upload.js",
		"page/windows.js", "explore/3-names.js", "recorder/naming.js", "recorder/watch.js") + "return '';\n})()"
}

// deed is what recorder/watch.js tells.
type deed struct {
	Action       browser.Action
	Target       browser.Target
	Value        string
	Secret, Once bool
	// File numbers an upload among those of its document, from 1.
	File int
	// Page is set by each new document, and Leaving by one that sets out for another by itself.
	Page       string
	Leaving    bool
	Unrecorded string
}

// attended is a visible browser whose tester's steps are told.
type attended struct {
	engine engine.Engine
	tab    *tab
	// leaving is set if the next document is the doing of a step.
	leaving bool

	mu    sync.Mutex
	heard []deed
}

func (l launcher) Watch(ctx context.Context, choice browser.Choice, page browser.Request) (_ browser.Watched, err error) {
	if page.Site, err = usable(page.Site); err != nil {
		return nil, err
	}
	e, access, err := l.startFor(ctx, choice, page.Site, true)
	if err != nil {
		return nil, err
	}
	page.Timeout = cmp.Or(page.Timeout, defaultTimeout)
	a := &attended{engine: e, tab: newTab(e, page, false, nil)}
	if err = a.open(ctx, access); err == nil {
		err = a.catchUp(ctx)
	}
	if err == nil {
		err = a.tab.Tab.(engine.Listener).HandOver(ctx) // a password typed into the address bar would go to a search engine
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	return a, nil
}

func (a *attended) open(ctx context.Context, access engine.Access) (err error) {
	t, r := a.tab, a.tab.request
	t.attended = true
	t.Tab, err = a.engine.Open(ctx, engine.Setup{Site: r.Site, Viewport: r.Viewport, Locale: r.Locale, TimeZone: r.TimeZone, Block: r.Block, Preload: t.preload(), Access: access})
	if err != nil {
		return err
	}
	listener, ok := t.Tab.(engine.Listener)
	if !ok {
		return errors.New("this browser cannot record; install Chrome or Edge")
	}
	a.leaving = true
	return listener.Listen(ctx, recorderBinding, func(text string) {
		var d deed
		if json.Unmarshal([]byte(text), &d) == nil {
			a.mu.Lock()
			defer a.mu.Unlock()
			a.heard = append(a.heard, d)
		}
	})
}

// afterTyping lets a page act that waits for a pause in the typing. This browser's clock is the real one.
const afterTyping = time.Second

// catchUp opens the page and takes the steps that were made before, none of which is the tester's deed.
func (a *attended) catchUp(ctx context.Context) error {
	t := a.tab
	if err := t.within(ctx, "the server's answer", func(ctx context.Context) error { return t.Navigate(ctx, t.request.URL) }); err != nil || len(t.request.Steps) == 0 {
		return err
	}
	for n, step := range t.request.Steps {
		if step.Action == browser.Shot {
			continue
		}
		for _, aside := range t.request.Prepare {
			_ = t.awaitPage(ctx) // the step meets the same failure
			if !aside.Repeats(step) {
				_, _ = t.takeAside(ctx, aside)
			}
		}
		if failed, err := t.tryStep(ctx, n, step); err != nil {
			return err
		} else if failed != "" {
			return &browser.CatchUpError{Step: n, Why: failed}
		}
		if step.Action == browser.Type {
			_ = sleep(ctx, afterTyping) // the next step sees the context end
		}
	}
	err := t.awaitPage(ctx)
	a.Deeds(ctx, true)
	return err
}

// awaitPage is settle on the real clock.
func (t *tab) awaitPage(ctx context.Context) error {
	for {
		if err := sleep(ctx, 150*time.Millisecond); err != nil {
			return err
		}
		if a := t.Activity(); a.Err != nil || !a.Navigating && (len(a.Loads) == 0 || time.Since(a.Loads[0].Started) > 5*time.Second) {
			return a.Err
		}
	}
}

func (a *attended) Deeds(ctx context.Context, all bool) (deeds []browser.Deed, open bool) {
	// An open dialog blocks the page.
	asking, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if all {
		_ = a.tab.tell(asking, "flush") // a page that is being left has told all
	} else {
		_ = sleep(ctx, 100*time.Millisecond) // the caller sees the context end
	}
	open = !errors.Is(a.tab.Activity().Err, engine.ErrCrashed)
	a.mu.Lock()
	heard := a.heard
	a.heard = nil
	a.mu.Unlock()
	for _, d := range heard {
		switch {
		case d.Leaving:
			a.leaving = true
		case d.Page != "" && strings.HasPrefix(d.Page, "http"):
			if !a.leaving {
				deeds = append(deeds, browser.Deed{Step: browser.Step{Action: browser.Go, Value: d.Page}})
			}
			deeds, a.leaving = append(deeds, browser.Deed{Page: d.Page}), false
		case d.Page == "":
			deeds = append(deeds, a.deedOf(asking, d))
		}
	}
	return deeds, open
}

func (a *attended) deedOf(ctx context.Context, d deed) browser.Deed {
	if listener, ok := a.tab.Tab.(engine.Listener); ok && d.File > 0 {
		var err error
		if d.Value, err = listener.PathOf(ctx, fmt.Sprintf("window.__pagepair.files[%d]", d.File-1)); err != nil {
			return browser.Deed{Unrecorded: "The page went on before the place of that file was known, so its upload is not recorded."}
		}
	}
	return browser.Deed{Step: browser.Step{Action: d.Action, Selector: d.Target.String(), Value: d.Value}, Secret: d.Secret, Once: d.Once, Unrecorded: d.Unrecorded}
}

func (a *attended) Close() { a.engine.Close() }
