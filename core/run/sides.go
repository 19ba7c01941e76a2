package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/secret"
)

// Side is production or staging.
type Side string

// The sides.
const (
	Production Side = "production"
	Staging    Side = "staging"
)

// Session is a sign-in made by hand.
type Session = browser.Session

// Sessions are each side's sign-in. A side that has one skips the project's login.
type Sessions struct{ Production, Staging Session }

// site is one side that is visited.
type site struct {
	side   Side
	base   crawl.Base
	access browser.Site
	// writes is set if the project lets this side be changed.
	writes bool
	keys   secret.Keys // of its sign-in
	// spellings holds, by a page's name, that name with this side's own keys in it.
	spellings sync.Map
}

// site prepares a side. With a baseline, one address and its way in serve for both.
func (p *pipeline) site(side Side) (*site, error) {
	address, auth, session := p.app.URL, p.app.Auth.Production, p.Sessions.Production
	otherAddress, otherAuth, otherSession := p.app.StagingURL, p.app.Auth.Staging, p.Sessions.Staging
	if side == Staging {
		address, auth, session, otherAddress, otherAuth, otherSession = otherAddress, otherAuth, otherSession, address, auth, session
	}
	if p.app.OneSite() || p.app.Baseline != "" && (address == "" || otherAddress == "") {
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
	if auth.CA != "" {
		auth.CA = project.Resolve(p.Dir, auth.CA)
	}
	// A project's only address is production's, whichever side it stands for.
	s := &site{side: side, base: base, access: base.Site(auth), writes: p.mayWrite(side) && (address == p.app.StagingURL || p.mayWrite(Production))}
	s.access.Session = session
	return s, nil
}

func (p *pipeline) mayWrite(side Side) bool {
	return p.app.Writes == project.BothWrite || p.app.Writes == project.StagingWrites && side == Staging
}

func (p *pipeline) request(s *site, name string, viewport browser.Viewport) browser.Request {
	return browser.Request{
		URL: s.address(name), Site: s.access, Viewport: viewport,
		Locale: p.app.Locale, TimeZone: p.app.TimeZone, Timeout: p.app.Timeout, Hide: p.app.Hide, Writes: s.writes, Secrets: p.secrets.Values(),
	}
}

// visitor is the browsers and the signed-in sites of a run.
type visitor struct {
	*pipeline
	browsers []driven
	// sites holds production and staging, or the one side that is needed.
	sites []*site
	// shared is nil unless browsers are compared with each other.
	shared *sharedShots
	lost   atomic.Pointer[error]

	// keys are the secrets that open a side, which a page's name must not carry to the other.
	keys secret.Set
	// hasSignIn is set if pages are seen as a user, and not as a guest.
	hasSignIn bool
	// listedNames are the pages that the user wrote into the project.
	listedNames map[string]bool
}

// visit starts the project's browsers and signs in on each side. The caller closes the visitor.
func (p *pipeline) visit(ctx context.Context, sides ...Side) (*visitor, error) {
	v := &visitor{pipeline: p}
	for _, side := range sides {
		s, err := p.site(side)
		if err != nil {
			return nil, err
		}
		v.sites = append(v.sites, s)
	}
	p.announce("Starting the browser")
	err := v.launch(ctx)
	if err == nil {
		err = v.logIn(ctx)
	}
	if err != nil {
		v.close()
		return nil, err
	}
	return v, nil
}

func (v *visitor) logIn(ctx context.Context) error {
	var each errgroup.Group
	errs := make([]error, len(v.sites))
	for i, s := range v.sites {
		each.Go(func() error {
			if form := v.app.Login; form != nil && s.access.Session.Empty() {
				v.announce("Signing in on " + string(s.side))
				name, err := crawl.Listed(form.Path, v.bases()...)
				if err == nil {
					s.access.Session, err = v.browsers[0].LogIn(ctx, v.request(s, name, v.app.Viewports[0]), *form)
				}
				if err != nil {
					errs[i] = fmt.Errorf("the login failed on %s: %w", s.side, err)
				}
			}
			return nil
		})
	}
	err := errors.Join(each.Wait(), errors.Join(errs...))
	v.noteAccess()
	return err
}

// shortestKey tells a key among the project's secrets from a word, such as a user's name.
const shortestKey = 12

// noteAccess learns what follows from the sides' ways in, as they are now.
func (v *visitor) noteAccess() {
	v.keys = secret.Of(slices.DeleteFunc(v.secrets.Values(), func(value string) bool { return len(value) < shortestKey })...)
	for i, s := range v.sites {
		s.keys = secret.InSession(s.access.Session)
		v.keys, v.secrets = v.keys.With(s.keys.Sure...), v.secrets.With(s.keys.Sure...)
		// A password or header that only staging needs is a gate before the same public pages.
		auth := s.access.Auth
		v.hasSignIn = v.hasSignIn || !s.access.Session.Empty() || len(auth.Cookies) > 0 || i == 0 && (auth.User != "" || len(auth.Headers) > 0)
	}
	v.listedNames = map[string]bool{}
	for _, pg := range v.app.Pages {
		if name, err := crawl.Listed(pg.Path, v.bases()...); err == nil && !pg.Explored { // listed names a bad one
			v.listedNames[name] = true
		}
	}
}

func (v *visitor) close() {
	for _, b := range v.browsers {
		b.Close()
	}
}

// bases are the addresses of both sides, also if only one is visited.
func (v *visitor) bases() []crawl.Base { return basesOf(v.app) }

func basesOf(app project.App) []crawl.Base {
	var bases []crawl.Base
	for _, address := range []string{app.URL, app.StagingURL} {
		if base, err := crawl.ParseBase(address); err == nil {
			bases = append(bases, base)
		}
	}
	return bases
}

// opposite is the other side's address, or the site's own if there is none.
func (v *visitor) opposite(s *site) crawl.Base {
	bases := v.bases()
	if s.side == Staging {
		return bases[0]
	}
	return bases[len(bases)-1]
}

// nameOn is the name of an address that is on the site, and not on the other one inside it.
func (v *visitor) nameOn(s *site, address string) (string, bool) {
	name, ok := s.base.Name(address)
	return name, ok && !v.opposite(s).Claims(address, s.base)
}

// shot is what came of looking at one page on one side.
type shot struct {
	*browser.Capture // nil if err is set
	err              error
	// arrived is the page's name after redirects, or its address if it is elsewhere.
	arrived string
	// ended is the same after the steps.
	ended     string
	elsewhere bool // it arrived off the site
	crossed   bool // it arrived or ended on the other side
	links     []link
	guarded
}

func (v *visitor) shoot(ctx context.Context, s *site, t task, twin []byte) shot {
	if !t.page.sign.Allowed(s.writes, false) {
		return shot{err: &heldError{link: t.page.link}}
	}
	request := v.request(s, t.page.name, t.viewport)
	request.Steps, request.Twin, request.LinksOnly = t.page.steps, twin, !t.ours
	g := v.guard(s, t.page, &request)
	c, err := v.capture(ctx, t.browser, request)
	// A base typed as /v2 may mean that page or the folder /v2/.
	if where, query, _ := strings.Cut(request.URL, "?"); err == nil && c.Status == http.StatusNotFound && t.page.name == "/" && !strings.HasSuffix(where, "/") {
		request.URL = strings.TrimSuffix(where+"/?"+query, "?")
		if folder, err := t.browser.Capture(ctx, request); err == nil && folder.Status < 400 {
			c = folder
		}
	}
	seen, held := g.report(c)
	if held != nil {
		return shot{err: held}
	} else if err != nil {
		return shot{err: v.secrets.With(secret.InText(err.Error())...).Error(err)}
	}
	out := v.admit(s, c)
	out.guarded = seen
	return out
}

// SignIn opens a side in a visible browser, for single sign-on or a second
// factor. It returns when done is closed or the tester closes that browser.
func SignIn(ctx context.Context, o Options, side Side, done <-chan struct{}) (Session, error) {
	return call(o, func(p *pipeline) (Session, error) {
		s, err := p.site(side)
		if err != nil {
			return Session{}, err
		}
		s.access.Session = Session{}
		choice := p.app.Browsers[max(0, slices.IndexFunc(p.app.Browsers, func(b project.Browser) bool { return b.WebDriver == "" }))]
		return o.Browsers.SignIn(ctx, browser.Choice(choice), p.request(s, "/", p.app.Viewports[0]), done)
	})
}
