package model_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"testing"

	"pagepair/core/result"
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
