package capture

import (
	"context"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// survey lists what the frozen page offers. Its functions are left out unless they were asked for.
func (t *tab) survey(ctx context.Context, c *browser.Capture) (err error) {
	if e := t.request.Exploring; e != nil {
		c.Offer, err = call[browser.Offer](ctx, t, engine.Top, "survey", e.Survey)
	}
	return err
}
