package dom

import "testing"

func TestMovingWhatNobodySeesPushesNothing(t *testing.T) {
	page := func(visibility string, top float64) *Snapshot {
		return &Snapshot{
			Properties: []string{"display", "position", "visibility"},
			Styles:     [][]string{{"block", "relative", "visible"}, {"block", "absolute", visibility}},
			Elements:   []Element{{Parent: -1, Tag: "html", Box: Box{0, 0, 800, 600}}, {Tag: "div", Style: 1, Box: Box{0, top, 100, top + 50}}},
		}
	}
	for visibility, want := range map[string]bool{"visible": true, "hidden": false} {
		edits := Compare(page(visibility, 0), page(visibility, 40)).Edits
		if len(edits) != 1 || edits[0].Pushes != want || edits[0].Doubtful == want {
			t.Errorf("%s: got %d edits, want one with Pushes %v", visibility, len(edits), want)
		}
	}
}
