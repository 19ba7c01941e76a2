package visit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"pagepair/core/browser"
	"pagepair/core/result"
)

// Browser is a running browser.
type Browser struct {
	browser.Browser
	Name string
	// cannot holds why the browser cannot show some of the project's viewports,
	// and gaps the settings that it cannot follow in the others.
	cannot map[browser.Viewport]error
	gaps   map[browser.Viewport][]result.Gap
}

const starting = "Starting the browser"

// launch starts the project's browsers, and says what each cannot do before any page is opened.
func (v *Visitor) launch(ctx context.Context) error {
	if v.o.Browsers == nil {
		return errors.New("no browser is at hand to capture pages")
	}
	all := make([]Browser, len(v.o.App.Browsers))
	warnings := make([][]string, len(all))
	each, ctx := errgroup.WithContext(ctx)
	for i, choice := range v.o.App.Browsers {
		each.Go(func() (err error) {
			all[i].Name = choice.Name
			if all[i].Browser, err = v.o.Browsers.Launch(ctx, browser.Choice(choice)); err == nil {
				warnings[i], err = v.check(ctx, &all[i])
			}
			return err
		})
	}
	err := each.Wait()
	v.Browsers = slices.DeleteFunc(slices.Clone(all), func(b Browser) bool { return b.Browser == nil })
	if err != nil {
		return err
	}
	for i, b := range all {
		isEdgeToo := func(other Browser) bool {
			return other.Name != b.Name && other.Version() == b.Version() && strings.HasPrefix(b.Version(), "Edg")
		}
		if twin := slices.IndexFunc(all[:i], isEdgeToo); twin >= 0 {
			return fmt.Errorf("%s and %s are both Edge on this computer; install Chrome, or leave one of them out", all[twin].Name, b.Name)
		}
	}
	for _, warning := range slices.Compact(slices.Concat(warnings...)) {
		v.o.Progress.Warn(warning)
		v.o.Progress.Alert(starting, warning)
	}
	return nil
}

func (v *Visitor) check(ctx context.Context, b *Browser) (warnings []string, err error) {
	b.cannot, b.gaps = map[browser.Viewport]error{}, map[browser.Viewport][]result.Gap{}
	// Where the project names no locale or time zone, any will do that both sides share.
	wanted := map[browser.Setting]bool{browser.Scheme: true, browser.Locale: v.o.Written.Locale != "", browser.TimeZone: v.o.Written.TimeZone != ""}
	viewports := v.o.App.Viewports
	for _, viewport := range viewports {
		request := v.o.Request(v.Sites[0], "/", viewport)
		request.Site = v.allWaysIn()
		if v.o.Exploring {
			request.Exploring = &browser.Exploring{}
		}
		limits, err := b.Check(ctx, request)
		if errors.Is(err, browser.ErrUnsupported) {
			b.cannot[viewport] = err
			limits = append(limits, browser.Limit{Text: fmt.Sprintf("no page is compared in %s at %s, as %v", b.Name, viewport, err)})
		} else if err != nil {
			return nil, err
		}
		for _, limit := range limits {
			if wanted[limit.Setting] {
				b.gaps[viewport] = append(b.gaps[viewport], result.Gap{What: string(limit.Setting), Why: limit.Text})
			}
			if !slices.Contains(warnings, limit.Text) {
				warnings = append(warnings, limit.Text)
			}
		}
	}
	if len(b.cannot) == len(viewports) {
		return nil, fmt.Errorf("%w; add a size that it can show, or leave this browser out", b.cannot[viewports[0]])
	}
	return warnings, nil
}

// allWaysIn is a site that asks of a browser all that either side will. It is never visited.
func (v *Visitor) allWaysIn() (all browser.Site) {
	for _, s := range v.everyone() {
		auth := s.Access.Auth
		all.Auth.Headers, all.Auth.Cookies = append(all.Auth.Headers, auth.Headers...), append(all.Auth.Cookies, auth.Cookies...)
		all.Auth.CA, all.Auth.SelfSigned = cmp.Or(all.Auth.CA, auth.CA), all.Auth.SelfSigned || auth.SelfSigned
		if s.login != nil || !s.Access.Session.Empty() {
			all.Session.Cookies = []browser.Cookie{{Name: "session"}} // a login has yet to be made
		}
	}
	return all
}

// capture also notes a server that is lost, after which no page is tried.
func (v *Visitor) capture(ctx context.Context, b Browser, request browser.Request) (*browser.Capture, error) {
	v.capturing <- struct{}{}
	defer func() { <-v.capturing }()
	if err := errors.Join(b.cannot[request.Viewport], v.Lost()); err != nil {
		return nil, err
	}
	c, err := b.Capture(ctx, request)
	if errors.Is(err, browser.ErrLost) {
		v.lost.CompareAndSwap(nil, &err)
	} else if err == nil {
		c.Gaps = append(c.Gaps, b.gaps[request.Viewport]...)
	}
	return c, err
}

// Lost is set once a browser's server gives no more browsers, which ends the run.
func (v *Visitor) Lost() error {
	if err := v.lost.Load(); err != nil {
		return *err
	}
	return nil
}

// Reference is the browser that the others are compared with, or nil.
func (v *Visitor) Reference() *Browser {
	if i := slices.IndexFunc(v.Browsers, func(b Browser) bool { return b.Name == v.o.App.CrossBrowser.Reference }); i >= 0 {
		return &v.Browsers[i]
	}
	return nil
}
