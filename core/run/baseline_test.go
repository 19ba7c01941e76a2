package run_test

import (
	"testing"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/source/pages"
)

// shopWithBaseline has stored the pages of site, which the test may then change.
func shopWithBaseline(t *testing.T, edit func(*project.App)) (site map[string]string, o run.Options) {
	t.Helper()
	site = map[string]string{"/": "<p>Home", "/cart": "<p>Cart", "/sitemap.xml": sitemapOf("/", "/cart")}
	_, o = fakeProject(t, func(_ bool, name string) string {
		if page, ok := site[name]; ok {
			return page
		}
		return "404"
	})
	o.App.StagingURL, o.App.Baseline, o.App.Sitemap = "", "baseline", "/sitemap.xml"
	edit(&o.App)
	mustUpdate(t, o)
	return site, o
}

func mustUpdate(t *testing.T, o run.Options) *pages.BaselineUpdate {
	t.Helper()
	update, err := run.UpdateBaseline(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return update
}

func TestAStoredPageThatNothingLeadsToIsAChange(t *testing.T) {
	site, o := shopWithBaseline(t, func(*project.App) {})
	expect(t, statuses(mustRun(t, o)), "/ same", "/cart same")
	delete(site, "/cart")
	expect(t, failing(mustRun(t, o)), "/cart: 200 OK → 404 Not Found")

	site["/sitemap.xml"] = sitemapOf("/")
	r := mustRun(t, o)
	expectStarts(t, failing(r), "/cart is in the baseline, but no link, sitemap or listed page leads to it now")
	if gone := r.Pairs[1]; gone.Production.Image == "" || rejudge(t, o.Out, gone, o.App).Status != result.Different {
		t.Errorf("want the stored picture, and the same verdict again: %+v", gone)
	}
	narrowed, ignoring := o, o
	narrowed.Only, ignoring.App.IgnorePaths = []string{"/cart"}, []string{"/cart"}
	expect(t, statuses(mustRun(t, narrowed)), "/cart different")
	expect(t, statuses(mustRun(t, ignoring)), "/ same", "/cart skipped")

	expect(t, mustUpdate(t, o).Removed, "/cart")
	expect(t, statuses(mustRun(t, o)), "/ same")
}

func TestRunsOfOtherSizesMayShareABaseline(t *testing.T) {
	_, o := shopWithBaseline(t, func(a *project.App) {
		a.Viewports = []browser.Viewport{{Width: 800, Height: 600}, {Width: 800, Height: 600, Dark: true}}
	})
	o.App.Viewports = o.App.Viewports[:1]
	expect(t, statuses(mustRun(t, o)), "/ same", "/cart same")
}

func TestAPageThatFailsKeepsItsStoredCapture(t *testing.T) {
	site, o := shopWithBaseline(t, func(*project.App) {})
	site["/cart"], site["/"], site["/new"], site["/sitemap.xml"] = "500", "<p>Welcome", "<p>New", sitemapOf("/", "/cart", "/new")
	expectStarts(t, failing(mustRun(t, o)), "p: text", "/cart: 200 OK → 500", "/new is not in the baseline")
	update := mustUpdate(t, o)
	if expect(t, update.Stored, "/", "/new"); len(update.Failed) != 1 || len(update.Removed) > 0 {
		t.Errorf("got %+v", update)
	}
	site["/cart"] = "<p>Cart"
	expect(t, statuses(mustRun(t, o)), "/ same", "/cart same", "/new same")
}
