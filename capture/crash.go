package capture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"pagepair/capture/chromium"
	"pagepair/capture/engine"
	"pagepair/capture/webdriver"
	"pagepair/core/browser"
)

var errCrashedWriting = fmt.Errorf("%w after the page had sent a write, so it was not loaded again; run it again, perhaps with fewer --jobs", engine.ErrCrashed)

// survivingCrash does the work once more after a crash, in a browser of its own,
// where the page that caused the crash cannot harm this one again.
func (p *pool) survivingCrash(ctx context.Context, page browser.Request, access engine.Access, traffic engine.Traffic, work func(*tab) error) (err error) {
	if page.Site, err = usable(page.Site); err != nil {
		return err
	}
	if err := p.refusal(page); err != nil {
		return err
	}
	var unfetched error
	if access.Certificate, unfetched = p.certificateOf(ctx, page); unfetched != nil && !errors.Is(unfetched, errNotFetched) {
		return unfetched
	}
	options := engine.Options{Trust: webdriver.KeyOf(access.Certificate), Unhinted: chromium.NeedsUnhinted(page.Viewport.Density)}
	shared, err := p.engineFor(ctx, options)
	if err != nil {
		return err
	}
	try := func(e engine.Engine) error {
		t, err := openTab(ctx, e, page, access, p.hopeless, traffic)
		if err != nil {
			return err
		}
		defer t.Close()
		return t.crashOr(ctx, work(t))
	}
	err = try(shared)
	if auth := page.Site.Auth; errors.Is(err, engine.ErrCertificate) && options.Trust == "" && (auth.CA != "" || auth.SelfSigned) {
		return fmt.Errorf("the browser does not trust a certificate, and %w; check that %s is the site's HTTPS address, and try \"pagepair doctor\" with the project", cmp.Or(unfetched, errNotFetched), page.Site.Origin.String())
	} else if !errors.Is(err, engine.ErrCrashed) || ctx.Err() != nil {
		return err
	}
	if !p.traits.Pooled {
		p.dropIfDead(ctx, options, shared)
	}
	if !traffic.Crashed() {
		return errCrashedWriting
	}
	fresh := shared
	if !p.traits.Pooled {
		if fresh, err = p.start(ctx, options); err != nil {
			return err
		}
		defer fresh.Close()
	}
	if err = try(fresh); errors.Is(err, engine.ErrCrashed) {
		return fmt.Errorf("%w twice on this page; it may need more memory than there is, so try fewer --jobs", engine.ErrCrashed)
	}
	return err
}

// crashOr is the outcome of some work, unless the tab has died. A dying tab gives wrong answers and misleading
// errors just before its death is told, so it is asked once more. A classic driver tells it with each answer.
func (t *tab) crashOr(ctx context.Context, outcome error) error {
	if t.classic {
		return outcome
	}
	asking, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if _, err := t.Eval(asking, engine.Top, "''"); errors.Is(err, engine.ErrCrashed) {
		return err
	}
	return outcome
}

// dropIfDead keeps a browser of which only one tab has crashed.
func (p *pool) dropIfDead(ctx context.Context, options engine.Options, e engine.Engine) {
	asking, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	if e.Answers(asking) {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.engines[options] == e {
		delete(p.engines, options)
	}
	e.Close()
}
