package webdriver

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"pagepair/capture/engine"
)

// A real browser sends these in an order that depends on the moment of its crash.
func TestFirefoxsCrashIsKnownByWhatTakesThePagesPlace(t *testing.T) {
	type heard struct{ method, context, navigation, url string }
	const started, committed, page = "navigationStarted", "navigationCommitted", "http://shop.example/"
	for name, c := range map[string]struct {
		events  []heard
		crashed bool
	}{
		"on its way to a page":      {[]heard{{started, "top", "1", page}, {committed, "top", "1", blankPage}}, true},
		"while it shows one":        {[]heard{{started, "top", "1", page}, {committed, "top", "1", page}, {committed, "top", "2", blankPage}}, true},
		"after an empty page":       {[]heard{{started, "top", "1", blankPage}, {committed, "top", "1", blankPage}, {committed, "top", "2", blankPage}}, true},
		"its own page for that":     {[]heard{{committed, "top", "1", "about:tabcrashed?e=tabcrashed"}}, true},
		"a visit to an empty page":  {[]heard{{started, "top", "1", blankPage}, {committed, "top", "1", blankPage}}, false},
		"an empty frame or window":  {[]heard{{committed, "other", "1", blankPage}}, false},
		"a page that has just come": {[]heard{{started, "top", "1", page}, {committed, "top", "1", page}}, false},
	} {
		tab := &bidiTab{browser: &bidiSession{firefox: true}, top: "top"}
		tab.alive, tab.end = context.WithCancelCause(t.Context())
		tab.tracker = engine.NewTracker(tab.alive, tab.end, tab.top)
		for _, e := range c.events {
			tab.handle("browsingContext."+e.method, fmt.Appendf(nil, `{"context": %q, "navigation": %q, "url": %q}`, e.context, e.navigation, e.url))
		}
		if err := tab.Activity().Err; errors.Is(err, engine.ErrCrashed) != c.crashed {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
