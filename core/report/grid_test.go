package report

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"pagepair/core/result"
)

func TestAGridHasAColumnForEachBrowserAndSize(t *testing.T) {
	site := func(key, name, title string) result.Pair {
		return result.Pair{Key: key, Kind: result.Sites, Name: name, Title: title, Staging: result.Side{Browser: "chrome"}}
	}
	run := &result.Run{Pairs: []result.Pair{site("sites/chrome/800x500/a/b", "/a/b", "")}}
	if GridOf(run) != nil {
		t.Error("one browser at one size needs no grid")
	}
	run.Pairs = append(run.Pairs, site("sites/chrome/390x800-phone/a/b", "/a/b", ""), site("sites/chrome/800x500/a/b ~Open", "/a/b", "Open"),
		result.Pair{Key: "browsers/webkit/800x500/a/b", Kind: result.Browsers, Name: "/a/b", Production: result.Side{Label: "Chrome"}, Staging: result.Side{Label: "WebKit"}})
	want := &Grid{
		Columns: []GridColumn{{"Chrome", "800x500"}, {"Chrome", "390x800 phone"}, {"WebKit vs Chrome", "800x500"}},
		Rows: []GridRow{
			{"/a/b", []string{"sites/chrome/800x500/a/b", "sites/chrome/390x800-phone/a/b", "browsers/webkit/800x500/a/b"}},
			{"Open", []string{"sites/chrome/800x500/a/b ~Open", "", ""}},
		},
	}
	if diff := cmp.Diff(want, GridOf(run)); diff != "" {
		t.Error(diff)
	}
}
