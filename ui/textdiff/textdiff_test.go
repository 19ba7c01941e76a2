package textdiff

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"pagepair/core/markup"
	"pagepair/ui/control"
)

func drawn(d *Diff) (texts []string) {
	for _, o := range test.WidgetRenderer(d.sheet).Objects() {
		if t, ok := o.(*canvas.Text); ok {
			texts = append(texts, t.Text)
		}
	}
	return texts
}

func TestStepsThroughALongTextAndDrawsOnlyWhatIsInView(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(control.Theme(control.Light))
	var text strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&text, "line %d.\n", i)
	}
	view := markup.PlainView(text.String(), strings.NewReplacer("line 5000.", "first", "line 15000.", "second").Replace(text.String()))
	d := New()
	var picked []string
	d.Picked = func(change string) { picked = append(picked, change) }
	d.Resize(fyne.NewSize(700, 400))
	shows := func(want ...string) {
		t.Helper()
		got := slices.DeleteFunc(drawn(d), func(s string) bool { return s != "first" && s != "second" && s != "line 5000." })
		if !slices.Equal(got, want) || len(drawn(d)) > 200 {
			t.Errorf("draws %q among %d texts, want %q", got, len(drawn(d)), want)
		}
	}
	d.Set(view, Look{})
	shows("line 5000.", "first")
	if !d.Step(1) || d.Step(1) || !slices.Equal(picked, []string{view[15000].Change}) {
		t.Errorf("stepping picked %q", picked)
	}
	shows("second")
	d.Set(view, Look{Folded: true})
	shows("line 5000.", "first", "second")
	d.Set(view, Look{Hidden: [2]bool{true, false}})
	d.Reveal(view[5000].Change)
	shows("first")
}
