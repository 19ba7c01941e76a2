package journey

import (
	"os"
	"slices"
	"testing"

	"pagepair/core/picture"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/store"
	"pagepair/ui/model"
)

// The files in testdata/release-1 are never written again: they stand for those that users have.
func TestWhatReleaseOneStoredStillOpens(t *testing.T) {
	d := newDesk(t)
	d.must(os.CopyFS(d.dir, os.DirFS("testdata/release-1")))
	d.wantIn(d.pagepair(0, "check", "shop.yml").stdout, "2 listed pages", "2 zones")
	if approved := d.result(0, "run", "shots.yml"); approved.Status != result.Approved {
		t.Errorf("the approved screenshots are %s", approved.Status)
	}

	window := openInWindow(d, "shop.yml")
	if got := window.Progress(); got != (model.Tally{Accepted: 1, Rejected: 1}) || len(window.Run().Pairs) != 2 {
		t.Errorf("the review is at %+v", got)
	}
	for _, pair := range window.Run().Pairs {
		again, err := run.Rejudge(t.Context(), window.Dir(), pair, window.App())
		d.must(err)
		if !slices.EqualFunc(again.Changes, pair.Changes, func(a, b result.Change) bool { return a.ID == b.ID }) {
			t.Errorf("%s: the ids are no longer those that were approved: %+v", pair.Name, again.Changes)
		}
	}

	baseline, err := store.OpenBaseline(d.path("baseline"))
	d.must(err)
	for _, pair := range window.Run().Pairs {
		page, _ := baseline.Page(pair.Key)
		_, err := picture.Load(d.path("baseline/" + page.Image))
		d.must(err)
	}
}

func TestReleaseOnesBaselineStillServesARun(t *testing.T) {
	t.Parallel()
	needChromium(t)
	d := newDesk(t)
	d.must(os.CopyFS(d.dir, os.DirFS("testdata/release-1")))
	site := serve(t, map[string]string{"/": "Rebuilt", "/fares.html": "<p id=fare>Free</p>"})
	for _, pair := range d.result(1, "run", "shop.yml", "--url", site.url).Pairs {
		if pair.Production.Image == "" || pair.Oracles[result.Pixels] != result.Different {
			t.Errorf("%s was not compared with its baseline: %+v", pair.Name, pair)
		}
	}
}
