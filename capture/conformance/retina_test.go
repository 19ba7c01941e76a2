package conformance

import (
	"testing"

	"pagepair/core/browser"
)

// Chromium with classic commands stands in for Safari, whose density is its display's.
func TestABrowserOnADenseDisplayGivesPicturesOfTheProjectsSize(t *testing.T) {
	t.Parallel()
	dense := &subject{name: "chrome", choose: driven(`{"webSocketUrl": false, "goog:chromeOptions": {"args": ["--force-device-scale-factor=2"]}}`)}
	dense.need(t)
	defer dense.Close()
	r := page(t, gap(1200)+green)
	r.Viewport = browser.Viewport{Width: 800, Height: 600}
	if warnings := dense.supports(t, r); !mentions(warnings, "scaled down to 1") {
		t.Errorf("the scaling is not among %q", warnings)
	}
	subjects[0].need(t)
	if got, want := wantGreen(t, dense.shoot(t, r)), wantGreen(t, subjects[0].shoot(t, r)); got != want {
		t.Errorf("got %+v, and at density 1 %+v", got, want)
	}
}
