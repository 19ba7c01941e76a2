// Package capture turns an address into a settled screenshot with its elements.
// The recipe of waiting, scrolling, steps, login and strips is written once
// here and in page/*.js, above the thin interface of package engine.
package capture

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"pagepair/capture/chromium"
	"pagepair/capture/engine"
	"pagepair/capture/falter"
	"pagepair/capture/webdriver"
	"pagepair/core/browser"
)

const defaultTimeout = time.Minute

// launcher finds the engine for a browser's name.
type launcher func(browser.Choice) (engine.Start, error)

// NewLauncher starts the browsers of this computer, and those at WebDriver addresses.
func NewLauncher() browser.Launcher { return launcher(starter) }

func starter(choice browser.Choice) (engine.Start, error) {
	if choice.WebDriver != "" {
		return webdriver.Remote(choice)
	}
	_, start, err := installed(choice.Name)
	return start, err
}

func installed(name string) (program string, start engine.Start, err error) {
	switch name {
	case "", "chrome", "chromium", "edge":
		program, err = chromium.Find(name)
		return program, chromium.Starter(program), err
	case "firefox":
		program, err = webdriver.FindFirefox()
		return program, webdriver.Firefox(program), err
	case "webkit", "safari":
		program, err = webdriver.FindDriver(name)
		return program, webdriver.Driver(name, program), err
	}
	return "", nil, fmt.Errorf("%s cannot be started here; give it a webdriver address, or use chrome, firefox or webkit", name)
}

func (l launcher) Launch(ctx context.Context, choice browser.Choice) (browser.Browser, error) {
	start, err := l(choice)
	if err != nil {
		return nil, err
	}
	first, err := start(ctx, engine.Options{})
	if err != nil {
		return nil, err
	}
	return &pool{
		name: cmp.Or(choice.Name, "chrome"), traits: first.Traits(), start: start, version: first.Version(), hopeless: &hopeless{strikes: map[string]int{}},
		engines: map[engine.Options]engine.Engine{{}: first}, certificates: map[trust]*x509.Certificate{},
	}, nil
}

func (l launcher) SignIn(ctx context.Context, choice browser.Choice, page browser.Request, done <-chan struct{}) (session browser.Session, err error) {
	// Only Chrome and Firefox on this computer can be handed to a tester. Their sign-in serves any browser.
	if choice.WebDriver != "" || choice.Name == "webkit" || choice.Name == "safari" {
		choice = browser.Choice{Name: "chrome"}
		if _, err := l(choice); err != nil {
			choice.Name = "firefox"
		}
	}
	if page.Site, err = usable(page.Site); err != nil {
		return session, err
	}
	e, access, err := l.startFor(ctx, choice, page.Site, true)
	if err != nil {
		return session, err
	}
	defer e.Close()
	access.SigningIn = true
	return watchSignIn(ctx, e, page, access, done)
}

// startFor starts a browser that serves one site alone.
func (l launcher) startFor(ctx context.Context, choice browser.Choice, site browser.Site, visible bool) (e engine.Engine, access engine.Access, err error) {
	start, err := l(choice)
	if err == nil {
		access.Certificate, err = siteCertificate(ctx, site)
	}
	if err == nil || errors.Is(err, errNotFetched) {
		e, err = start(ctx, engine.Options{Visible: visible, Trust: webdriver.KeyOf(access.Certificate)})
	}
	return e, access, err
}

// pool is a browser that outlives its processes. It has one for each key that
// must be trusted, so that one side's certificate is never excused on the other,
// and one for each way of drawing text.
type pool struct {
	name     string
	traits   engine.Traits
	start    engine.Start
	version  string
	hopeless *hopeless
	servers  falter.Servers

	mu           sync.Mutex
	engines      map[engine.Options]engine.Engine
	certificates map[trust]*x509.Certificate
}

// trust is what decides the certificate to accept for a site.
type trust struct {
	origin, ca string
	selfSigned bool
}

func (p *pool) Version() string { return p.version }

func (p *pool) Capture(ctx context.Context, page browser.Request) (c *browser.Capture, err error) {
	var last *tab
	err = p.withTab(ctx, page, engine.Access{}, func(t *tab) (err error) {
		last = t
		c, err = t.capture(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	last.conclude(c)
	return c, nil
}

func (p *pool) LogIn(ctx context.Context, page browser.Request, form browser.Login) (session browser.Session, err error) {
	err = p.withTab(ctx, page, engine.Access{SigningIn: true}, func(t *tab) (err error) {
		session, err = t.logIn(ctx, form)
		return err
	})
	return session, err
}

func (p *pool) Client(site browser.Site) (*http.Client, error) {
	site, err := usable(site)
	if err != nil {
		return nil, err
	}
	transport, err := newSiteTransport(site)
	return &http.Client{Transport: p.servers.Transport(transport)}, err
}

func (p *pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, e := range p.engines {
		e.Close()
	}
}

// withTab does some work in a new tab, and again in another for as long as a server's faltering calls for that.
func (p *pool) withTab(ctx context.Context, page browser.Request, access engine.Access, work func(*tab) error) error {
	page.Timeout = cmp.Or(page.Timeout, defaultTimeout)
	watch, err := p.servers.Load(ctx, page, func(watch *falter.Watch) error {
		return p.survivingCrash(ctx, page, access, watch, func(t *tab) error { return t.watched(ctx, watch, work) })
	})
	if err != nil && watch.LedToBlocked() {
		err = errBlocked
	}
	return err
}

func (p *pool) certificateOf(ctx context.Context, page browser.Request) (_ *x509.Certificate, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	site := page.Site
	wanted := trust{site.Origin.String(), site.Auth.CA, site.Auth.SelfSigned}
	if p.certificates[wanted] == nil {
		checking, cancel := context.WithTimeout(ctx, page.Timeout)
		defer cancel()
		p.certificates[wanted], err = siteCertificate(checking, site)
	}
	return p.certificates[wanted], err
}

func (p *pool) engineFor(ctx context.Context, options engine.Options) (e engine.Engine, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.traits.Pooled {
		return p.engines[engine.Options{}], nil
	}
	if e = p.engines[options]; e == nil {
		if e, err = p.start(ctx, options); err != nil {
			return nil, err
		}
		p.engines[options] = e
	}
	return e, nil
}
