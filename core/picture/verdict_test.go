package picture_test

import (
	"errors"
	"testing"

	"pagepair/core/compare"
	"pagepair/core/picture"
)

func TestColoursAreJudgedAsTheyLook(t *testing.T) {
	for _, c := range picture.ColourCases() {
		for _, files := range [][2][]byte{{c.A, c.B}, {c.B, c.A}} {
			a, errA := picture.Frames(files[0])
			b, errB := picture.Frames(files[1])
			converted, err := picture.Reconcile(files[0], files[1], a, b)
			if err := errors.Join(errA, errB, err); err != nil || !converted {
				t.Fatalf("%s: converted %t, %v", c.Name, converted, err)
			}
			comparison, err := compare.Pair(t.Context(), compare.Side{Image: a[0]}, compare.Side{Image: b[0]}, compare.Settings{})
			if err != nil {
				t.Fatal(err)
			}
			if same := len(comparison.Changes) == 0; same != c.Same {
				t.Errorf("%s: same is %t; they begin with %v and %v", c.Name, same, a[0].Pix[:4], b[0].Pix[:4])
			}
		}
	}
}
