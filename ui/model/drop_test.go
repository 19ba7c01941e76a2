package model_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pagepair/core/browser/fake"
	"pagepair/core/store"
	"pagepair/ui/model"
)

// blog has captured a site in a fake browser, with some more keys in its project. Each page has a changed heading.
func blog(t *testing.T, keys string) window {
	sites := &fake.Launcher{Sites: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `<h1>%s</h1><a href=/about>About</a><a href=/tag/a>A</a><a href=/tag/b>B</a>`, r.Host[:4])
	})}
	w, file := window{t: t, calls: make(chan func(), 10000)}, filepath.Join(t.TempDir(), "blog.yml")
	w.Model = model.New(model.Env{Dispatch: func(call func()) { w.calls <- call }, Browsers: sites, Memory: model.LoadMemory(t.TempDir())})
	w.Events.Failed = func(doing string, err error) { t.Fatal(doing, err) }
	t.Cleanup(w.Close)
	writeText(t, file, "app:\n  url: http://live.test\n  stgurl: http://next.test\n  resize: [[800, 600], [400, 600]]\n"+keys)
	w.did(w.Open(file))
	w.did(w.Runner.Capture())
	return w
}

func (w window) pages() string {
	var names []string
	for _, pair := range w.Review.Run().Pairs {
		names = append(names, pair.Name)
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), " ")
}

func (w window) dropsOf(name string) ([]model.Drop, error) {
	for _, pair := range w.Review.Run().Pairs {
		if pair.Name == name {
			w.View.SelectPage(pair.Key)
		}
	}
	w.did(nil)
	return w.Drops()
}

func TestTheNextCaptureAgreesWithADrop(t *testing.T) {
	for _, c := range []struct {
		keys, page string
		way        int
		left       string
	}{
		{"", "/tag/a", 0, "/ /about /tag/b"},
		{"", "/tag/a", 1, "/ /about"},
		{"  onlytest: [/, /tag/a]\n  links: follow\n", "/tag/b", 1, "/ /about"},
		{"  onlytest: [/, /tag, /tag/a]\n", "/tag", 0, "/ /tag/a"},
		{"  onlytest: [/, /tag/a]\n", "/", 0, "/tag/a"},
	} {
		w := blog(t, c.keys)
		drops, err := w.dropsOf(c.page)
		w.did(err)
		w.Drop(drops[c.way])
		if w.did(nil); w.pages() != c.left || w.Review.Outdated() || w.View.Current() == nil {
			t.Errorf("%+v leaves %s, outdated %v", c, w.pages(), w.Review.Outdated())
		}
		w.did(w.Storage.Save(w.Document.Path()))
		w.did(w.Open(w.Document.Path()))
		if w.pages() != c.left || w.Review.Outdated() {
			t.Errorf("%+v reopens with %s, outdated %v", c, w.pages(), w.Review.Outdated())
		}
		if w.did(w.Runner.Capture()); w.pages() != c.left {
			t.Errorf("%+v then captures %s", c, w.pages())
		}
	}
}

func TestADropShowsRejectionsAndIsUndone(t *testing.T) {
	w := blog(t, "")
	all := w.pages()
	w.did(w.Decisions.Decide(store.Rejected, "", model.WholeGroup))
	drops, err := w.dropsOf("/tag/a")
	w.did(err)
	rejected := model.Tally{Rejected: 1}
	if want := []model.DroppedPage{{Name: "/tag/a", Tally: rejected}, {Name: "/tag/b", Tally: rejected}}; !slices.Equal(drops[1].Pages, want) {
		t.Errorf("the preview has %+v", drops[1].Pages)
	}
	w.Drop(drops[1])
	if w.did(w.History.Undo()); w.pages() != all || w.View.Current().Name != "/tag/a" || w.Storage.Dirty() || w.Review.Outdated() {
		t.Errorf("undone, it has %s and shows %s", w.pages(), w.View.Current().Name)
	}
	w.did(w.History.Redo())
	w.did(w.Storage.Save(w.Document.Path()))
	if w.did(w.History.Undo()); w.pages() != "/ /about" || !w.Review.Outdated() {
		t.Errorf("undone after their pictures are gone, it has %s, outdated %v", w.pages(), w.Review.Outdated())
	}
}

func TestThePageThatARunStartsFromStays(t *testing.T) {
	for keys, want := range map[string]string{"": "following links", "  onlytest: [/]\n": "no page"} {
		if _, err := blog(t, keys).dropsOf("/"); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v", keys, err)
		}
	}
}

func TestAnAddedPageJoinsTheCrawledOnes(t *testing.T) {
	w := blog(t, "")
	for _, bad := range []string{" ", "http://other.test/offer"} {
		if w.Document.AddPage(bad, "") == nil {
			t.Errorf("%q was added", bad)
		}
	}
	w.did(w.Document.AddPage("http://next.test/offer", ""))
	if w.did(w.Runner.Capture()); w.pages() != "/ /about /offer /tag/a /tag/b" {
		t.Errorf("captured %s", w.pages())
	}
}
