package model_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"net/http"
	"slices"
	"testing"

	"pagepair/core/browser/fake"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/ui/model"
	"pagepair/ui/viewer"
)

func animation(t *testing.T, greys ...uint8) string {
	t.Helper()
	all := &gif.GIF{Delay: make([]int, len(greys))}
	for _, grey := range greys {
		all.Image = append(all.Image, image.NewPaletted(image.Rect(0, 0, 40, 40), color.Palette{color.Gray{grey}}))
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, all); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestThePanesShowTheSelectedChangesScreen(t *testing.T) {
	w := responses(t, map[string][2]string{"a.gif": {animation(t, 10, 60), animation(t, 200, 250)}})
	changes := w.View.Changes()
	if len(changes) != 2 {
		t.Fatalf("got %+v", changes)
	}
	for n, grey := range []uint8{200, 250} {
		w.View.SelectChange(changes[n].ID, 0)
		scene := w.Panes.Scene()
		if shown := w.Comparisons.Screen().Staging.Image.Pix[0]; shown != grey || len(scene.Marks) != 1 || scene.Changes[0].ID != changes[n].ID || scene.Pictures[viewer.Staging] == nil {
			t.Errorf("screen %d shows the grey %d, and the changes %v", n, shown, scene.Changes)
		}
	}
}

// withList has a page whose heading has changed, an equal screen, and a list whose second row has.
func withList(t *testing.T) window {
	w := window{t: t, calls: make(chan func(), 10000)}
	sites := http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(out, `<p>Shop</p><h1>%[1]s</h1><template title=Bar data-kind=passing data-element=nav><b>Menu</b></template>
			<template title=List data-kind=scripted data-element=ul data-box="0 64 64 72"><i>Tea</i><u id=price>%[1]s</u></template>`, r.Host)
	})
	w.Model = model.New(model.Env{Dispatch: func(call func()) { w.calls <- call }, Memory: model.LoadMemory(t.TempDir()), Browsers: &fake.Launcher{Sites: sites}})
	w.Events.Failed = func(doing string, err error) { t.Fatal(doing, err) }
	t.Cleanup(w.Close)
	w.Begin(project.App{URL: "http://live.test", StagingURL: "http://next.test", Pages: []project.Page{{Path: "/"}}})
	w.did(w.Runner.Capture())
	w.View.SelectPage(w.View.Listed()[0])
	w.did(nil)
	return w
}

func TestATesterTurnsThroughTheScreens(t *testing.T) {
	w := withList(t)
	if want := []model.ScreenTab{{"Whole page", model.Tally{Open: 1}}, {Title: "Bar"}, {"List", model.Tally{Open: 1}}}; !slices.Equal(w.View.Screens(), want) {
		t.Fatalf("got %v", w.View.Screens())
	}
	for _, want := range []int{1, 2, 0} {
		w.View.StepScreen(1)
		c, _, selected := w.View.Selected()
		if w.View.Screen() != want || selected != (want != 1) || selected && c.Screen != want || w.Panes.Scene().Pictures[viewer.Staging] == nil {
			t.Errorf("screen %d is shown for %d, with the change %+v", w.View.Screen(), want, c)
		}
	}
	w.View.ShowScreen(1)
	if w.View.StepChange(1); w.View.Screen() != 0 {
		t.Errorf("the next change left screen %d in view", w.View.Screen())
	}
}

func TestAZoneMadeOnAnElementsScreenLeavesThePageAlone(t *testing.T) {
	for name, exclude := range map[string]func(window){
		"drawn":    func(w window) { w.Zones.Draw(image.Rect(0, 28, 70, 44)) }, // where the page has its heading
		"excluded": func(w window) { w.Zones.Exclusion(model.ThisPage).Apply(); w.View.ShowScreen(2) },
	} {
		w := withList(t)
		w.View.ShowScreen(2)
		exclude(w)
		w.did(nil)
		changes, zones := w.View.Changes(), w.Panes.Scene().Zones
		if len(changes) != 1 || changes[0].Screen != 0 || w.View.Screen() != 2 || len(zones) != 1 || zones[0].Boxes[0] != image.Rect(0, 32, 64, 40) || len(w.View.Current().Warnings) > 0 {
			t.Errorf("%s: screen %d has the zones %v, and the pair is %+v", name, w.View.Screen(), zones, w.View.Current())
		}
	}
}

func TestAZoneOverAllOfAPageIsAnErrorUntilItIsUndone(t *testing.T) {
	w, _ := release(t)
	w.Zones.Draw(image.Rect(0, 0, 200, 300))
	if w.did(nil); w.View.Current().Status != result.Error || w.Panes.Scene().Zones == nil {
		t.Errorf("the pair is %s, with the zones %v", w.View.Current().Status, w.Panes.Scene().Zones)
	}
	if w.did(w.History.Undo()); w.View.Current().Status != result.Different {
		t.Errorf("the pair is %s: %s", w.View.Current().Status, w.View.Current().Error)
	}
}
