package visit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/secret"
	"pagepair/core/zone"
)

// Site is one side that is visited.
type Site struct {
	Side   result.SideName
	Base   crawl.Base
	Access browser.Site
	// Writes is set if the project lets this side be changed.
	Writes bool
	Keys   secret.Keys // of its first sign-in
	// countsAs is production for a project's only address, whichever side that stands for.
	countsAs result.SideName
	moves    crawl.Moves
	// login is nil for a guest. roles are the same side as others see it, by their names in lower case.
	login *browser.Login
	// hasOwnLogin is set if that is not the other side's too, so that its path has not moved.
	hasOwnLogin bool
	account     *account
	roles       map[string]*Site
	// spellings holds, by a page's name, that name with this side's own keys in it.
	spellings sync.Map
}

// site prepares a side. With a baseline, one address and its way in serve for both.
func (o *Options) site(side result.SideName, role string) (*Site, error) {
	logins := o.App.LoginOf(role)
	login := logins.For(side)
	address, auth, session := o.App.URL, o.App.Auth.Production, o.Sessions.Production
	otherAddress, otherAuth, otherSession := o.App.StagingURL, o.App.Auth.Staging, o.Sessions.Staging
	if side == result.Staging {
		address, auth, session, otherAddress, otherAuth, otherSession = otherAddress, otherAuth, otherSession, address, auth, session
	}
	if o.App.OneSite() || o.App.Baseline != "" && (address == "" || otherAddress == "") {
		address = cmp.Or(address, otherAddress)
		if reflect.ValueOf(auth).IsZero() {
			auth = otherAuth
		}
		if session.Empty() {
			session = otherSession
		}
		login = cmp.Or(login, logins.Production, logins.Staging)
	}
	if address == "" {
		return nil, fmt.Errorf("the project has no address for %s; set url and stgurl", side)
	}
	base, err := crawl.ParseBase(address)
	if err != nil {
		return nil, err
	}
	if browser.ParseBlocks(o.App.Block).Cover(address) { // checking a project cannot see through a ${NAME}
		return nil, fmt.Errorf("block covers the address of %s itself; name only other hosts there", side)
	}
	if auth.CA != "" {
		auth.CA = project.Resolve(o.Dir, auth.CA)
	}
	s := &Site{Side: side, Base: base, Access: base.Site(auth), countsAs: side, login: login, hasOwnLogin: login != logins.Both, roles: map[string]*Site{}}
	if address != o.App.StagingURL {
		s.countsAs = result.Production
	}
	if s.Writes = s.Allows(o.App.Writes); role == "" {
		s.Access.Session = session
	}
	if side == result.Staging {
		s.moves = crawl.NewMoves(o.App.Moved)
	}
	return s, nil
}

// Allows reports whether a rule lets this side be changed.
func (s *Site) Allows(w project.Writes) bool { return w.Allows(s.countsAs) }

// As is the side as a role of one of the project's pages sees it.
func (s *Site) As(role string) *Site { return cmp.Or(s.roles[strings.ToLower(role)], s) }

// URL is where the side has the page of that name.
func (s *Site) URL(name string) string { return s.Base.URL(s.moves.OnStaging(name)) }

// Named is the name of a page that the side itself calls so.
func (s *Site) Named(own string) string { return s.moves.Name(own) }

// Now is the side's way in with its latest sign-in.
func (s *Site) Now() browser.Site {
	access := s.Access
	if s.account != nil {
		access.Session = s.account.current()
	}
	return access
}

// Request asks for a side's page as the project says.
func (o *Options) Request(s *Site, name string, viewport browser.Viewport) browser.Request {
	return browser.Request{
		URL: s.address(name), Site: s.Now(), Prepare: o.App.Prepare, Expect: cmp.Or(s.login, &browser.Login{}).Expect, Viewport: viewport,
		Locale: o.App.Locale, TimeZone: o.App.TimeZone, Timeout: o.App.Timeout, Hide: o.App.Hide, Writes: s.Writes, Secrets: o.Secrets.Values(),
		Block: browser.ParseBlocks(o.App.Block), Adverts: zone.Adverts(o.App.Exclude, o.Secrets.Text(name), viewport.Width),
	}
}

var errOneSite = errors.New("url and stgurl are the same site, so staging would not be seen; correct one of them, or use suggest to see what changes by itself")

// sites prepares the sides. Two with one address must differ in their way in, such as a cookie that picks the release.
func (o *Options) sites(sides []result.SideName) (sites []*Site, err error) {
	for _, side := range sides {
		s, err := o.site(side, "")
		for _, page := range o.App.Pages {
			if role := strings.ToLower(page.Role); err == nil && role != "" && s.roles[role] == nil {
				s.roles[role], err = o.site(side, role)
			}
		}
		if err != nil {
			return nil, err
		}
		sites = append(sites, s)
	}
	if len(sites) == 2 && sites[0].Base.Same(sites[1].Base) && reflect.DeepEqual(o.App.Auth.Production, o.App.Auth.Staging) &&
		reflect.DeepEqual(o.Sessions.Production, o.Sessions.Staging) && reflect.DeepEqual(sites[0].login, sites[1].login) {
		return nil, errOneSite
	}
	return sites, nil
}

// Guest is a side with nobody signed in.
func (o *Options) Guest(side result.SideName) (*Site, error) {
	s, err := o.site(side, project.Guest)
	if err == nil {
		s.login = nil
	}
	return s, err
}

// SignIn opens a side in a visible browser, for single sign-on or a second
// factor. It returns when done is closed or the tester closes that browser.
func SignIn(ctx context.Context, o *Options, side result.SideName, done <-chan struct{}) (browser.Session, error) {
	s, err := o.Guest(side)
	if err != nil {
		return browser.Session{}, err
	}
	choice := o.App.Browsers[max(0, slices.IndexFunc(o.App.Browsers, func(b project.Browser) bool { return b.WebDriver == "" }))]
	return o.Browsers.SignIn(ctx, browser.Choice(choice), o.Request(s, "/", o.App.Viewports[0]), done)
}
