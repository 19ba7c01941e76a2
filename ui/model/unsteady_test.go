package model_test

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"pagepair/core/browser/fake"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/ui/model"
)

func TestWhatComesAndGoesKeepsItsMarkUntilItHasAZone(t *testing.T) {
	var visitors atomic.Int64
	site := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "<h1>Shop</h1><p id=count>Visitor %d</p><p>Open</p>", visitors.Add(1))
	})
	w := window{t: t, calls: make(chan func(), 10000)}
	w.Model = model.New(model.Env{Dispatch: func(call func()) { w.calls <- call }, Browsers: &fake.Launcher{Sites: site}, Memory: model.LoadMemory(t.TempDir())})
	t.Cleanup(w.Close)
	w.Begin(project.App{URL: "http://production.test", StagingURL: "http://staging.test"})
	w.did(w.Runner.Capture())
	if c, _, _ := w.View.Selected(); !c.Unsteady || w.Review.Run().Status != result.Different {
		t.Fatalf("the run is %s, with %+v", w.Review.Run().Status, c)
	}
	w.Zones.Exclusion(w.Decisions.Scope()).Apply()
	if w.did(nil); w.Review.Run().Status != result.Same || w.Document.App().Exclude[0].Selector != "#count" {
		t.Errorf("the run is %s, with the zones %+v", w.Review.Run().Status, w.Document.App().Exclude)
	}
	if w.did(w.History.Undo()); !w.View.Changes()[0].Unsteady {
		t.Error("judging again lost the mark")
	}
}
