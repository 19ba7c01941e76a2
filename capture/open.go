package capture

import (
	"context"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

func openTab(ctx context.Context, e engine.Engine, request browser.Request, access engine.Access, h *hopeless, traffic engine.Traffic) (_ *tab, err error) {
	t := newTab(e, request, access.SigningIn, h)
	var allow func(browser.Outgoing) bool
	if request.Allow != nil {
		allow = t.guard.allows
	}
	t.Tab, err = e.Open(ctx, engine.Setup{
		Site: request.Site, Viewport: request.Viewport, Locale: request.Locale, TimeZone: request.TimeZone,
		Timeout: request.Timeout, Preload: t.preload(), Access: access, Beacons: request.Writes,
		Allow: allow, PagesOnly: !request.Guarded || !hasSteps(request), Confirming: t.guard.confirming,
		HoldsWrites: request.Halted != nil && (!request.Writes || request.Spares),
		Onward:      func() (engine.Transport, error) { return bareTransport(request.Site, access.Certificate) },
		Block:       request.Block, Traffic: traffic,
		Probe: func(ctx context.Context, url string) error {
			a, err := askFromHere(ctx, request.Site, url)
			if a.Download {
				return browser.ErrDownload
			} else if a.tooLarge() {
				return engine.ErrTooLarge
			}
			return err
		},
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}
