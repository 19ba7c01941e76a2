package capture

import (
	"context"
	"fmt"
	"math"
	"strings"

	"pagepair/capture/engine"
	"pagepair/capture/webdriver"
	"pagepair/core/browser"
)

// sameDensity is how far two pixel densities may be apart and count as one.
const sameDensity = 0.01

// surroundings is what a tab really offers a page.
type surroundings struct {
	Width, Height int
	Density       float64
	Dark, Mobile  bool
	Language      string
	// InZone is set if the clock is that of the time zone asked for.
	InZone bool
}

// Check tries the request's settings on a blank tab, since what a browser can
// do depends on its version and on how its WebDriver server was set up.
func (p *pool) Check(ctx context.Context, page browser.Request) (limits []browser.Limit, err error) {
	if p.traits.Exact {
		return nil, nil
	}
	warn := func(setting browser.Setting, text string) {
		limits = append(limits, browser.Limit{Text: p.name + " " + text, Setting: setting})
	}
	if page.Site, err = usable(page.Site); err != nil {
		return nil, err
	}
	if err := p.refusal(page); err != nil {
		return nil, err
	}
	e, err := p.engineFor(ctx, engine.Options{})
	if err != nil {
		return nil, err
	}
	if err := webdriver.Refusal(e, page.Site, page.Block); err != nil {
		return nil, fmt.Errorf("%s %w", p.name, err)
	}
	if p.traits.Classic {
		warn("", "is driven by classic WebDriver, which cannot watch a page from its start: requests and timers begun while it loads are awaited only until it has been quiet for 2 s, and animated pictures other than GIFs keep moving")
		warn("", "does not tell how a server answered a form, another site's file or a script's request begun while the page loads, so one that fails now and then can look like a change, and one that fails on both sides can go unnoticed")
	}
	page.Site = browser.Site{}
	var got surroundings
	err = p.withTab(ctx, page, engine.Access{}, func(t *tab) error {
		return t.within(ctx, "a blank page", func(ctx context.Context) (err error) {
			got, err = call[surroundings](ctx, t, engine.Top, "surroundings", page.TimeZone)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	v := page.Viewport
	scaledDown := p.traits.Classic && got.Density > density(v)+sameDensity
	switch {
	case got.Width != v.Width || got.Height != v.Height:
		err = fmt.Errorf("%s gives %dx%d when asked for %dx%d", p.name, got.Width, got.Height, v.Width, v.Height)
	case math.Abs(got.Density-density(v)) > sameDensity && !scaledDown:
		err = fmt.Errorf("%s has a pixel density of %g, not %g", p.name, got.Density, density(v))
	case v.Dark && !got.Dark:
		err = fmt.Errorf("%s cannot be set to the dark scheme", p.name)
	case v.Phone && !got.Mobile:
		err = fmt.Errorf("%s cannot emulate a phone", p.name)
	}
	if err != nil {
		return limits, fmt.Errorf("%w: %w", browser.ErrUnsupported, err)
	}
	if scaledDown {
		warn("", fmt.Sprintf("draws at its display's pixel density of %g, so its pictures of both sides are scaled down to %g", got.Density, density(v)))
	}
	if v.Phone {
		warn("", "emulates a phone by its size, touch and user agent, but ignores the viewport meta tag")
	}
	if got.Dark && !v.Dark {
		warn(browser.Scheme, "cannot be set to the light scheme, and shows both sides dark")
	}
	if page.Locale != "" && !strings.EqualFold(got.Language, page.Locale) {
		warn(browser.Locale, fmt.Sprintf("cannot be set to the locale %s, and uses %s on both sides", page.Locale, got.Language))
	}
	if !got.InZone {
		warn(browser.TimeZone, fmt.Sprintf("cannot be set to the time zone %s, and uses its own on both sides", page.TimeZone))
	}
	return limits, nil
}

// refusal is what the browser cannot do of a request, whatever its settings.
func (p *pool) refusal(page browser.Request) error {
	switch {
	case p.traits.Classic && len(page.Site.Auth.Headers) > 0:
		return fmt.Errorf("%s cannot send the project's headers, as classic WebDriver has no way to; let it in with cookies or a login, or leave this browser out", p.name)
	case p.traits.Classic && page.Exploring != nil:
		return fmt.Errorf("%s cannot block requests, as classic WebDriver has no way to; leave this browser out", p.name)
	}
	return nil
}
