package run_test

import (
	"fmt"
	"testing"

	"pagepair/core/result"
)

func TestASideMayLackAScreenInTheMiddle(t *testing.T) {
	_, o := fakeProject(t, func(staging bool, _ string) string {
		return "<p>Top</p>" + either(staging, "<template title=Bar data-kind=passing data-element=nav><p>Menu</p></template>", "") +
			"<template title=List data-kind=scripted data-element=ul><p>" + either(staging, "Open", "Closed") + "</p></template>"
	})
	first := mustRun(t, o).Pairs[0]
	for _, pair := range []result.Pair{first, rejudge(t, o.Out, first, o.App)} {
		var got []string
		for _, c := range pair.Changes {
			got = append(got, fmt.Sprint(c.Screen, " ", c.Summary))
		}
		expectStarts(t, got, "1 The screen “Bar” is missing on staging", "2 p: text")
		if screens := pair.Staging.Screens; len(screens) != 3 || screens[1] != (result.Screen{}) || screens[2].Title != "List" {
			t.Errorf("staging has %+v", screens)
		}
	}
}
