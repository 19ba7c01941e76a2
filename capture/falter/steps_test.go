package falter_test

import (
	"net/url"
	"testing"

	"pagepair/capture/engine"
	"pagepair/capture/falter"
	"pagepair/core/browser"
)

func TestAComplaintCountsOnlyAfterAWriteToTheSite(t *testing.T) {
	origin, _ := url.Parse(site)
	for name, c := range map[string]struct {
		method, address string
		status, since   int
		counts          bool
	}{
		"a write":            {"POST", site + "/order", 200, 2, true},
		"a read":             {"GET", site + "/order", 200, 2, false},
		"an earlier write":   {"POST", site + "/order", 200, 3, false},
		"a stranger's write": {"POST", "http://statistics.example/", 200, 2, false},
		"signing out":        {"POST", site + "/logout", 200, 2, false},
		"an error status":    {"POST", site + "/order", 422, 2, false},
	} {
		request := browser.Request{URL: site, Site: browser.Site{Origin: *origin}}
		w, _ := new(falter.Servers).Load(t.Context(), request, func(w *falter.Watch) error {
			w.Taking(2, "step 2")
			w.Sent(engine.Outgoing{ID: "1", Method: c.method, URL: c.address, Kind: engine.Fetch})
			w.Answered("1", c.status, nil)
			w.Complained(c.since, "Sold out")
			return nil
		})
		failures := w.Traffic().Failures
		if counts := len(failures) > 0 && failures[len(failures)-1].Complaint == "Sold out"; counts != c.counts {
			t.Errorf("%s: got %+v", name, failures)
		}
	}
}
