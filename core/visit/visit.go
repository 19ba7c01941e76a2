// Package visit looks at one page on one side, and does no harm: it starts the
// browsers, signs in, holds actions back, and takes the secrets out of each capture.
package visit

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/secret"
)

// Options are what a visitor needs of a run.
type Options struct {
	// Written is the project as it is written, and App the same with its defaults and values.
	Written, App project.App
	// Dir is the folder that the project's relative paths start from.
	Dir      string
	Browsers browser.Launcher
	Sessions browser.Sessions
	// Jobs is the number of visits in work at once.
	Jobs      int
	Exploring bool
	Secrets   *Secrets
	Progress  Progress
	// Met, if set, hears of the third-party hosts that each page asked for. It is called from many goroutines.
	Met func(hosts []string)
	// Rotated, if set, hears of the new keys of a sign-in that was made by hand.
	Rotated func(result.SideName, browser.Session)
}

// Progress hears how the work goes. It may be called from any goroutine.
type Progress interface {
	Doing(what string)
	// Warn adds a warning to the result, and Alert shows one at once.
	Warn(warning string)
	Alert(doing, warning string)
}

// Visitor is the browsers and the signed-in sites of a run.
type Visitor struct {
	Browsers []Browser
	// Sites holds production and staging, or the one side that is needed.
	Sites []*Site
	// Bases are the addresses of both sides, also if only one is visited.
	Bases []crawl.Base
	// HasSignIn is set if pages are seen as a user, and not as a guest.
	HasSignIn bool

	o *Options
	// capturing bounds the pages that are open at once.
	capturing chan struct{}
	lost      atomic.Pointer[error]
	// keys are the secrets that open a side, which a page's name must not carry to the other.
	keys secret.Set
	// listed are the pages that the user wrote into the project.
	listed map[string]bool
	// clocks holds, by a page's name, the time at which either side first asked for it.
	clocks sync.Map
}

// Open starts the project's browsers and signs in on each side. The caller closes the visitor.
func Open(ctx context.Context, o *Options, sides ...result.SideName) (*Visitor, error) {
	return open(ctx, o, sides, true)
}

// OpenForRequests is Open for work that needs a browser only to fill in the project's login.
func OpenForRequests(ctx context.Context, o *Options, sides ...result.SideName) (*Visitor, error) {
	return open(ctx, o, sides, false)
}

func open(ctx context.Context, o *Options, sides []result.SideName, captures bool) (*Visitor, error) {
	sites, err := o.sites(sides)
	if err != nil {
		return nil, err
	}
	v := &Visitor{Sites: sites, Bases: crawl.Bases(o.App.URL, o.App.StagingURL), o: o, capturing: make(chan struct{}, o.Jobs)}
	if captures || slices.ContainsFunc(v.everyone(), v.needsLogin) {
		o.Progress.Doing(starting)
		err = v.launch(ctx)
	}
	if err == nil {
		err = v.LogIn(ctx)
	}
	if err != nil {
		v.Close()
		return nil, err
	}
	return v, nil
}

func (v *Visitor) needsLogin(s *Site) bool { return s.login != nil && s.Access.Session.Empty() }

// everyone is each side as each role sees it.
func (v *Visitor) everyone() []*Site {
	all := slices.Clone(v.Sites)
	for _, s := range v.Sites {
		for _, role := range slices.Sorted(maps.Keys(s.roles)) {
			all = append(all, s.roles[role])
		}
	}
	return all
}

// LogIn signs in whoever has a login and no sign-in.
func (v *Visitor) LogIn(ctx context.Context) error {
	var each sync.WaitGroup
	errs := make([]error, len(v.Sites))
	for i, side := range v.Sites {
		each.Go(func() {
			for _, role := range append([]string{""}, slices.Sorted(maps.Keys(side.roles))...) {
				s := side.As(role)
				byHand := !v.needsLogin(s)
				if !byHand {
					v.o.Progress.Doing("Signing in on " + string(s.Side))
					s.Access.Session, errs[i] = v.NewSession(ctx, s)
				}
				if errs[i] != nil {
					errs[i] = fmt.Errorf("the login%s failed on %s: %w", ofRole(role), s.Side, errs[i])
					return
				}
				s.account = newAccount(s.Access.Session, byHand)
			}
		})
	}
	each.Wait()
	v.noteAccess()
	return errors.Join(errs...)
}

func ofRole(role string) string {
	if role == "" {
		return ""
	}
	return " of " + role
}

// NewSession fills in a site's login. The session is empty if it has none.
func (v *Visitor) NewSession(ctx context.Context, s *Site) (browser.Session, error) {
	if s.login == nil {
		return browser.Session{}, nil
	}
	name, err := crawl.Listed(s.login.Path, v.Bases...)
	if err != nil {
		return browser.Session{}, err
	}
	request := v.o.Request(s, name, v.o.App.Viewports[0])
	request.Site.Session = browser.Session{}
	if s.hasOwnLogin {
		request.URL = s.Base.URL(name)
	}
	return v.Browsers[0].LogIn(ctx, request, *s.login)
}

// shortestKey tells a key among the project's secrets from a word, such as a user's name.
const shortestKey = 12

// noteAccess learns what follows from the sides' ways in, as they are now.
func (v *Visitor) noteAccess() {
	v.keys = secret.Of(slices.DeleteFunc(v.o.Secrets.Values(), func(value string) bool { return len(value) < shortestKey })...)
	for _, s := range v.everyone() {
		s.Keys = secret.InSession(s.Access.Session)
		v.keys, v.o.Secrets.Set = v.keys.With(s.Keys.Sure...), v.o.Secrets.With(s.Keys.Sure...)
	}
	for i, s := range v.Sites {
		// A password or header that only staging needs is a gate before the same public pages.
		auth := s.Access.Auth
		v.HasSignIn = v.HasSignIn || !s.Access.Session.Empty() || len(auth.Cookies) > 0 || i == 0 && (auth.User != "" || len(auth.Headers) > 0)
	}
	v.listed = map[string]bool{}
	for _, pg := range v.o.App.Pages {
		if name, err := crawl.Listed(pg.Path, v.Bases...); err == nil && !pg.Explored { // the list of pages names a bad one
			v.listed[name] = true
		}
	}
}

// Close ends the browsers.
func (v *Visitor) Close() {
	for _, b := range v.Browsers {
		b.Close()
	}
}

// Staging is the last of the sites, which is the only one if production is a baseline or a browser.
func (v *Visitor) Staging() *Site { return v.Sites[len(v.Sites)-1] }

// Opposite is the other side's address, or the site's own if there is none.
func (v *Visitor) Opposite(s *Site) crawl.Base {
	if s.Side == result.Staging {
		return v.Bases[0]
	}
	return v.Bases[len(v.Bases)-1]
}

// NameOn is the name of an address that is on the site, and not on the other one inside it.
func (v *Visitor) NameOn(s *Site, address string) (string, bool) {
	name, ok := s.Base.Name(address)
	return s.Named(name), ok && !v.Opposite(s).Claims(address, s.Base)
}
