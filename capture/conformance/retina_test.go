package conformance

import (
	"bytes"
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

func TestDenseTextLooksTheSameWhenAnSVGPictureWasJustDrawn(t *testing.T) {
	t.Parallel()
	subjects[0].need(t)
	shoot := func(first string) []byte {
		r := page(t, `<img id=logo hidden src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>">`+script(`onload=()=>{
			document.body.offsetWidth;`+first+`;
			document.body.insertAdjacentHTML('beforeend','<input value="Go 5.3.0" style="font:12px Arial,sans-serif">');
			document.body.offsetWidth}`))
		r.Viewport.Density = 2
		return subjects[0].shoot(t, r).Screens[0].PNG
	}
	if !bytes.Equal(shoot(""), shoot(`document.createElement('canvas').getContext('2d').drawImage(logo,0,0,20,20)`)) {
		t.Error("the field's text is drawn in two ways")
	}
}
