package visit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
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
	Keys   secret.Keys // of its sign-in
	// spellings holds, by a page's name, that name with this side's own keys in it.
	spellings sync.Map
}

// site prepares a side. With a baseline, one address and its way in serve for both.
func (o *Options) site(side result.SideName) (*Site, error) {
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
	// A project's only address is production's, whichever side it stands for.
	s := &Site{Side: side, Base: base, Access: base.Site(auth), Writes: o.MayWrite(side) && (address == o.App.StagingURL || o.MayWrite(result.Production))}
	s.Access.Session = session
	return s, nil
}

// MayWrite reports whether the project lets a side be changed.
func (o *Options) MayWrite(side result.SideName) bool {
	return o.App.Writes == project.BothWrite || o.App.Writes == project.StagingWrites && side == result.Staging
}

// Request asks for a side's page as the project says.
func (o *Options) Request(s *Site, name string, viewport browser.Viewport) browser.Request {
	return browser.Request{
		URL: s.address(name), Site: s.Access, Viewport: viewport,
		Locale: o.App.Locale, TimeZone: o.App.TimeZone, Timeout: o.App.Timeout, Hide: o.App.Hide, Writes: s.Writes, Secrets: o.Secrets.Values(),
		Block: browser.ParseBlocks(o.App.Block), Adverts: zone.Adverts(o.App.Exclude, o.Secrets.Text(name), viewport.Width),
	}
}

var errOneSite = errors.New("url and stgurl are the same site, so staging would not be seen; correct one of them, or use suggest to see what changes by itself")

// sites prepares the sides. Two with one address must differ in their way in, such as a cookie that picks the release.
func (o *Options) sites(sides []result.SideName) (sites []*Site, err error) {
	for _, side := range sides {
		s, err := o.site(side)
		if err != nil {
			return nil, err
		}
		sites = append(sites, s)
	}
	if len(sites) == 2 && sites[0].Base.Same(sites[1].Base) && reflect.DeepEqual(o.App.Auth.Production, o.App.Auth.Staging) && reflect.DeepEqual(o.Sessions.Production, o.Sessions.Staging) {
		return nil, errOneSite
	}
	return sites, nil
}

// SignIn opens a side in a visible browser, for single sign-on or a second
// factor. It returns when done is closed or the tester closes that browser.
func SignIn(ctx context.Context, o *Options, side result.SideName, done <-chan struct{}) (browser.Session, error) {
	s, err := o.site(side)
	if err != nil {
		return browser.Session{}, err
	}
	s.Access.Session = browser.Session{}
	choice := o.App.Browsers[max(0, slices.IndexFunc(o.App.Browsers, func(b project.Browser) bool { return b.WebDriver == "" }))]
	return o.Browsers.SignIn(ctx, browser.Choice(choice), o.Request(s, "/", o.App.Viewports[0]), done)
}
