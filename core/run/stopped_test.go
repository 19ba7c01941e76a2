package run_test

import (
	"strings"
	"testing"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
)

const orderForm = "<form>Order</form><b>Next</b>"

// ordering is a flow that production stops at its form. after has staging's answers, by the step that led there.
func ordering(t *testing.T, steps string, after map[string]string) (fakeSites, run.Options) {
	sites, o := fakeProject(t, func(_ bool, name string) string {
		if page, ok := after[strings.TrimPrefix(name, "/")]; ok {
			return page
		}
		return orderForm
	})
	o.App.Pages = []project.Page{{Path: "/", Name: "Buy", Writes: project.StagingWrites, Steps: stepsOf(t, steps)}}
	return sites, o
}

func TestStagingMustGetThroughWhereProductionStops(t *testing.T) {
	const steps = "shot: Start\nclick: form\nclick: b"
	for name, c := range map[string]struct {
		after  map[string]string
		status result.Status
		want   []string
		title  string // of the first finding
	}{
		"it does":         {nil, result.Same, []string{"/ skipped: production stopped at step 2"}, ""},
		"the write fails": {map[string]string{"form": "500"}, result.Error, []string{"/ error: on staging, step 2 led to GET /, which answered 500"}, ""},
		"a later page":    {map[string]string{"b": "404"}, result.Different, []string{"/: on staging, step 3 led to GET /, which answered 404"}, "Step 3 is answered with 404 Not Found"},
		"a later step":    {map[string]string{"form": "<p>Thanks"}, result.Different, []string{"/: on staging, nothing matches b"}, "/: on staging, nothing matches b"},
		"both":            {map[string]string{"form": "422"}, result.Different, []string{"/: on staging, step 2 led to GET /, which answered 422", "/: on staging, nothing matches b"}, "Step 2 is answered with 422 Unprocessable Entity"},
		"a blank page":    {map[string]string{"b": "<title>Shop</title>"}, result.Different, []string{"/: on staging, the steps from step 2 on lead to a blank page"}, "The flow leads to a blank page"},
		"to production":   {map[string]string{"b": "->http://production.test/done"}, result.Error, []string{"/ error: staging sent the browser on to production"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			_, o := ordering(t, steps, c.after)
			got := mustRun(t, o)
			if expectStarts(t, failing(got), c.want...); got.Status != c.status {
				t.Errorf("the run is %s, want %s", got.Status, c.status)
			}
			for i, f := range got.Findings() {
				if f.Category != result.Broken || i == 0 && f.Edit.Title != c.title || !strings.Contains(f.Edit.Summary, "on staging, ") {
					t.Errorf("got the %s finding %q", f.Category, f.Edit.Title)
				}
			}
		})
	}
}

func TestARefusalIsAcceptedOnceAndExcusesNoOther(t *testing.T) {
	sites, o := ordering(t, "shot: Start\nclick: form", nil)
	write := browser.Failure{Step: 2, During: "step 2", Method: "POST", URL: "http://staging.test/orders/17", Write: true, Status: 422}
	guest := browser.Failure{Method: "GET", URL: "http://staging.test/me", Status: 401}
	sites.Amend = func(c *browser.Capture) {
		again, stranger := guest, write
		if again.Step, stranger.URL = 2, "http://statistics.example/"; strings.Contains(c.URL, "staging") {
			c.Traffic.Failures = []browser.Failure{guest, write, again, stranger}
		}
	}
	first := mustRun(t, o)
	expectStarts(t, failing(first), "/: on staging, step 2 led to POST /orders/17, which answered 422")
	o.Approvals = acceptAll(first)
	write.URL = "http://staging.test/orders/18"
	expect(t, titled(mustRun(t, o)), "Buy: Start same", "Buy approved")
	write.Status = 403
	expect(t, titled(mustRun(t, o)), "Buy: Start same", "Buy different")
	write.Status = 0
	expect(t, []string{mustRun(t, o).Findings()[0].Edit.Title}, "The browser refuses a request of step 2")
	write.Lost = true
	expect(t, titled(mustRun(t, o)), "Buy: Start same", "Buy error")
}

func TestAComplaintCountsFromWhereProductionStops(t *testing.T) {
	sites, o := ordering(t, "shot: Start\nclick: form", nil)
	complaint := browser.Failure{Step: 1, During: "a step", Write: true, Complaint: "the message “Order 17 is sold out”"}
	sites.Amend = func(c *browser.Capture) {
		if strings.Contains(c.URL, "staging") {
			c.Traffic.Failures = []browser.Failure{complaint}
		}
	}
	expect(t, titled(mustRun(t, o)), "Buy: Start same", "Buy skipped")
	complaint.Step = 2
	first := mustRun(t, o)
	expectStarts(t, failing(first), "/: on staging, a step led to the message “Order 17 is sold out”")
	expect(t, []string{first.Findings()[0].Edit.Title}, "Step 2 leads to the message “Order 17 is sold out”")
	o.Approvals = acceptAll(first)
	complaint.Complaint = "the message “Order 18 is sold out”"
	expect(t, titled(mustRun(t, o)), "Buy: Start same", "Buy approved")
	complaint.Complaint = "the message “Your card was declined”"
	expect(t, titled(mustRun(t, o)), "Buy: Start same", "Buy different")
}

func TestAFlowOfWhichNothingWasComparedIsUnseen(t *testing.T) {
	_, o := ordering(t, "click: form\nshot: Found\nclick: b", nil)
	first := mustRun(t, o)
	expectStarts(t, failing(first), "unseen no part of the flow on / was compared, as production stopped at step 1, which would send POST /; if that only reads", "/ skipped")
	expect(t, append(titled(first)[:1], first.Findings()[0].Edit.Title), "Buy: Found different", "The flow stops at step 1, before its first shot")
	if again := rejudge(t, o.Out, first.Pairs[0], o.App); len(again.Changes) != 1 || again.Changes[0].ID != first.Pairs[0].Changes[0].ID {
		t.Errorf("judged again, it has %+v", again.Changes)
	}

	o.Approvals = acceptAll(first)
	if alone := mustRun(t, o); alone.Status != result.Error {
		t.Errorf("a run of nothing else is %s, want an error", alone.Status)
	}
	o.App.Pages = append(o.App.Pages, project.Page{Path: "/about"})
	if beside := mustRun(t, o); beside.Status != result.Approved {
		t.Errorf("beside a compared page the run is %s, want approved", beside.Status)
	}

	o.App.Reads = []string{"POST /"}
	expect(t, failing(mustRun(t, o)))
}
