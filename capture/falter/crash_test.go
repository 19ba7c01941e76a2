package falter_test

import (
	"net/url"
	"testing"

	"pagepair/capture/engine"
	"pagepair/capture/falter"
	"pagepair/core/browser"
)

func TestACrashedPageIsRepeatedUnlessThatWouldWriteTwice(t *testing.T) {
	origin, _ := url.Parse(site)
	for name, c := range map[string]struct {
		step    int
		sent    engine.Outgoing
		repeats bool
	}{
		"a step's read":                 {1, engine.Outgoing{Method: "GET", URL: site + "/order", Kind: engine.Fetch}, true},
		"a step's write":                {1, engine.Outgoing{Method: "POST", URL: site + "/order", Kind: engine.Fetch}, false},
		"a step's write to a stranger":  {1, engine.Outgoing{Method: "POST", URL: "http://statistics.example/", Kind: engine.Fetch}, true},
		"a query as the page is loaded": {0, engine.Outgoing{Method: "POST", URL: site + "/graphql", Kind: engine.Fetch}, true},
		"a form that sends itself":      {0, engine.Outgoing{Method: "POST", URL: site + "/order", Kind: engine.Document, Page: true}, false},
	} {
		loads := 0
		w, _ := new(falter.Servers).Load(t.Context(), browser.Request{URL: site, Site: browser.Site{Origin: *origin}}, func(w *falter.Watch) error {
			loads++
			w.Taking(c.step, "")
			c.sent.ID = "1"
			w.Sent(c.sent)
			w.Ended("1", falter.Dropped)
			if repeats := w.Crashed(); repeats != c.repeats {
				t.Errorf("%s: it repeats: %v", name, repeats)
			}
			return nil
		})
		if left := w.Traffic(); loads > 1 || c.repeats && len(left.Lost)+len(left.Failures) > 0 {
			t.Errorf("%s: after %d loads, the dead tab has left %+v", name, loads, left)
		}
	}
}
