package pages

import (
	"slices"

	"pagepair/core/browser"
	"pagepair/core/result"
	"pagepair/core/visit"
)

// withOneScreen leaves of a shot the evidence that a baseline of an older recipe
// has too. A page that a script draws as it is scrolled is not seen by that alone.
func withOneScreen(shot visit.Shot) visit.Shot {
	if shot.Capture == nil || len(shot.Capture.Screens) < 2 {
		return shot
	}
	const lack = "an older pagepair stored only one picture of this page, which does not show all of it; store it again"
	c := *shot.Capture
	if slices.ContainsFunc(c.Screens, func(s browser.Screen) bool { return s.Part.Kind == result.Scripted }) {
		c.Gaps = append(slices.Clone(c.Gaps), result.Gap{What: "older baseline", Why: lack})
	} else {
		c.Warnings = append(slices.Clone(c.Warnings), lack)
	}
	c.Screens, shot.Capture = c.Screens[:1], &c
	return shot
}

// noteOlderRecipe adds to a pair that differs from its baseline that the way of capturing may be why.
func noteOlderRecipe(pair *result.Pair) {
	const note = "an older pagepair stored this page, so storing it again may be all that it needs"
	if pair.Status == result.Different {
		pair.Production.Warnings, pair.Warnings = append(pair.Production.Warnings, note), append(pair.Warnings, pair.Production.Label+": "+note)
	}
}
