package capture

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// logIn fills and sends the form, checks that it worked, and returns what the browser then holds.
func (t *tab) logIn(ctx context.Context, form browser.Login) (browser.Session, error) {
	var session browser.Session
	settle := func(ctx context.Context) error {
		return t.persist(func() error { return t.settle(ctx, span{MS: afterLoad, Longest: shortTimers}) })
	}
	err := t.within(ctx, "the server's answer", func(ctx context.Context) error {
		if err := t.load(ctx); err != nil {
			return err
		}
		return settle(ctx)
	})
	if err != nil {
		return session, err
	}
	steps := form.AllSteps()
	for _, step := range steps {
		if err := t.take(ctx, step); err != nil {
			return session, fmt.Errorf("cannot %s on the sign-in page (HTTP %d): %w; check the login's path and selectors", stepName(step), t.Activity().Status, err)
		}
	}
	var problem stepError
	if form.Expect != "" {
		if err := t.take(ctx, browser.Step{Action: browser.Wait, Selector: form.Expect}); errors.As(err, &problem) {
			return session, fmt.Errorf("%s did not appear after the form was sent; check the user name and password", form.Expect)
		} else if err != nil {
			return session, err
		}
	}
	err = t.within(ctx, "the page after the login", func(ctx context.Context) error {
		if err := settle(ctx); err != nil {
			return err
		}
		if form.Expect == "" {
			if err := t.checkFormLeft(ctx, steps); err != nil {
				return err
			}
		}
		if session.Landing, err = t.landing(ctx); err != nil {
			return err
		}
		return readSession(ctx, t, &session, true)
	})
	return session, err
}

// checkFormLeft is the check of a login that names nothing to expect.
func (t *tab) checkFormLeft(ctx context.Context, steps []browser.Step) error {
	if status := t.Activity().Status; status >= 400 {
		return fmt.Errorf("the site answered the form with HTTP %d; check the user name and password", status)
	}
	var last string
	for _, step := range steps {
		if step.Action == browser.Type {
			last = step.Selector
		}
	}
	if last == "" {
		return nil
	}
	found, err := call[target](ctx, t, engine.Top, "prepareStep", argumentOf(browser.Step{Action: browser.Wait, Selector: last}))
	if err == nil && found.Done {
		err = errors.New("the form is still there after it was sent; check the user name and password")
	}
	return err
}

func (t *tab) landing(ctx context.Context) (browser.Landing, error) {
	return call[browser.Landing](ctx, t, engine.Top, "landing", browser.ParseTarget(t.request.Expect))
}

// readSession updates a session with the tab's cookies and its current origin's storage.
func readSession(ctx context.Context, t engine.Tab, session *browser.Session, withDatabases bool) error {
	cookies, err := t.Cookies(ctx)
	if err != nil {
		return err
	}
	session.Cookies = cookies
	text, err := t.Eval(ctx, engine.Top, storageScript+".read("+literal(withDatabases)+")")
	if err != nil {
		return err
	}
	var storage browser.Storage
	if err := json.Unmarshal([]byte(text), &storage); err != nil {
		return err
	}
	session.Storage = slices.DeleteFunc(session.Storage, func(s browser.Storage) bool { return s.Origin == storage.Origin })
	if len(storage.Items()) > 0 {
		session.Storage = append(session.Storage, storage)
	}
	return nil
}

// watchSignIn reads the session again and again, as nothing can be read once
// the tester has closed the browser.
func watchSignIn(ctx context.Context, e engine.Engine, page browser.Request, access engine.Access, done <-chan struct{}) (browser.Session, error) {
	var session browser.Session
	t, err := e.Open(ctx, engine.Setup{Site: page.Site, Access: access})
	if err != nil {
		return session, err
	}
	defer t.Close()
	if err := t.Navigate(ctx, page.URL); err != nil {
		return session, err
	}
	for last := false; !last; {
		select {
		case <-ctx.Done():
			return browser.Session{}, ctx.Err()
		case <-done:
			last = true
		case <-time.After(250 * time.Millisecond):
		}
		// An open dialog blocks the page, and a redirect interrupts it; neither is the end.
		reading, cancel := context.WithTimeout(ctx, 5*time.Second)
		last = errors.Is(readSession(reading, t, &session, true), engine.ErrCrashed) || last
		if address, err := t.Eval(reading, engine.Top, "location.href"); err == nil {
			session.Landing.URL = address
		}
		cancel()
	}
	if session.Empty() {
		return session, errors.New("the site left no sign-in in the browser; sign in fully before you close it")
	}
	return session, nil
}
