package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"pagepair/core/browser"
)

// driven is a running browser.
type driven struct {
	browser.Browser
	name string
	// cannot holds why the browser cannot show some of the project's viewports.
	cannot map[browser.Viewport]error
}

// launch starts the project's browsers, and says what each cannot do before any page is opened.
func (v *visitor) launch(ctx context.Context) error {
	if v.Browsers == nil {
		return errors.New("no browser is at hand to capture pages")
	}
	all := make([]driven, len(v.app.Browsers))
	warnings := make([][]string, len(all))
	each, starting := errgroup.WithContext(ctx)
	for i, choice := range v.app.Browsers {
		each.Go(func() (err error) {
			all[i].name = choice.Name
			if all[i].Browser, err = v.Browsers.Launch(starting, browser.Choice(choice)); err == nil {
				warnings[i], err = v.check(starting, &all[i])
			}
			return err
		})
	}
	err := each.Wait()
	v.browsers = slices.DeleteFunc(all, func(b driven) bool { return b.Browser == nil })
	if err != nil {
		return err
	}
	for _, warning := range slices.Compact(slices.Concat(warnings...)) {
		v.warn(warning)
		v.report(Event{Doing: "Starting the browser", Warning: warning})
	}
	return nil
}

func (v *visitor) check(ctx context.Context, b *driven) (warnings []string, err error) {
	b.cannot = map[browser.Viewport]error{}
	for _, viewport := range v.app.Viewports {
		request := v.request(v.sites[0], "/", viewport)
		request.Site = v.allWaysIn()
		if v.Explore {
			request.Exploring = &browser.Exploring{}
		}
		limits, err := b.Check(ctx, request)
		if errors.Is(err, browser.ErrUnsupported) {
			b.cannot[viewport] = err
			limits = append(limits, fmt.Sprintf("no page is compared in %s at %s, as %v", b.name, viewportName(viewport), err))
		} else if err != nil {
			return nil, err
		}
		warnings = append(warnings, slices.DeleteFunc(limits, func(w string) bool { return slices.Contains(warnings, w) })...)
	}
	if len(b.cannot) == len(v.app.Viewports) {
		return nil, fmt.Errorf("%w; add a size that it can show, or leave this browser out", b.cannot[v.app.Viewports[0]])
	}
	return warnings, nil
}

// allWaysIn is a site that asks of a browser all that either side will. It is never visited.
func (v *visitor) allWaysIn() (all browser.Site) {
	for _, s := range v.sites {
		auth := s.access.Auth
		all.Auth.Headers, all.Auth.Cookies = append(all.Auth.Headers, auth.Headers...), append(all.Auth.Cookies, auth.Cookies...)
		all.Auth.CA, all.Auth.SelfSigned = cmp.Or(all.Auth.CA, auth.CA), all.Auth.SelfSigned || auth.SelfSigned
		if v.app.Login != nil || !s.access.Session.Empty() {
			all.Session.Cookies = []browser.Cookie{{Name: "session"}} // a login has yet to be made
		}
	}
	return all
}

// capture also notes a server that is lost, after which no page is tried.
func (v *visitor) capture(ctx context.Context, b driven, request browser.Request) (*browser.Capture, error) {
	if err := errors.Join(b.cannot[request.Viewport], v.loss()); err != nil {
		return nil, err
	}
	c, err := b.Capture(ctx, request)
	if errors.Is(err, browser.ErrLost) {
		v.lost.CompareAndSwap(nil, &err)
	}
	return c, err
}

func (v *visitor) loss() error {
	if err := v.lost.Load(); err != nil {
		return *err
	}
	return nil
}

// reference is the browser that the others are compared with, or nil.
func (v *visitor) reference() *driven {
	if i := slices.IndexFunc(v.browsers, func(b driven) bool { return b.name == v.app.CrossBrowser.Reference }); i >= 0 {
		return &v.browsers[i]
	}
	return nil
}

// withCrossTasks adds, to a page's tasks, those that compare it between browsers.
func (v *visitor) withCrossTasks(tasks []task) []task {
	reference := v.reference()
	if reference == nil || v.shared == nil {
		return tasks
	}
	var cross []task
	for _, t := range tasks {
		if t.browser.name != reference.name {
			t.reference, t.key = reference, "browsers/"+strings.TrimPrefix(t.key, "sites/")
			cross = append(cross, t)
		}
	}
	if v.app.OneSite() {
		return cross
	}
	return append(tasks, cross...)
}

// sharedShots holds the latest shots of staging, each of which serves its own
// pair and those between browsers. One that was dropped is simply taken again.
type sharedShots struct {
	mu     sync.Mutex
	recent []sharedShot
}

type sharedShot struct {
	key string
	get func() shot
}

// shootShared takes the task's page on staging in a browser, unless that is done or under way.
func (v *visitor) shootShared(ctx context.Context, t task, b driven) shot {
	t.browser = b
	take := func() shot { return v.shoot(ctx, v.sites[len(v.sites)-1], t, nil) }
	if !t.ours {
		return take()
	}
	key, s := fmt.Sprintf("%q %q %q %v", b.name, t.page.name, t.page.id, t.viewport), v.shared
	s.mu.Lock()
	i := slices.IndexFunc(s.recent, func(r sharedShot) bool { return r.key == key })
	if i < 0 {
		kept := min(len(s.recent), 2*v.Jobs+len(v.browsers)*len(v.app.Viewports))
		s.recent, i = append(slices.Delete(s.recent, 0, len(s.recent)-kept), sharedShot{key, sync.OnceValue(take)}), kept
	}
	get := s.recent[i].get
	s.mu.Unlock()
	return get()
}
