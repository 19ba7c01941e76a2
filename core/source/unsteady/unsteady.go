// Package unsteady finds what changes by itself: it compares two looks at one side
// of a page, names the zone for each difference, and tells a run when a second look may pay.
package unsteady

import (
	"context"
	"errors"
	"slices"

	"pagepair/core/result"
	"pagepair/core/source"
	"pagepair/core/verdict"
	"pagepair/core/zone"
)

// Difference is a change between two looks at one side, and a zone that would leave it out on any page.
type Difference struct {
	Change result.Change
	Zone   zone.Zone
}

// Between compares two looks, which stand as the sides of a pair, outside the project's zones and some more.
func Between(ctx context.Context, env *source.Env, looks result.Pair, evidence verdict.Evidence, more []zone.Zone) (all []Difference, err error) {
	rules := env.Rules.For(&looks)
	rules.Deciding, rules.HTML, rules.Budget = []result.Oracle{result.Pixels}, nil, 0 // a sample could miss what a later run finds
	rules.Exclude = slices.Concat(rules.Exclude, more)
	if looks = env.Judge(ctx, rules, looks, evidence); looks.Error != "" {
		return nil, errors.New(looks.Error)
	}
	for _, change := range looks.Changes {
		if Possible(change) {
			all = append(all, Difference{change, ZoneFor(change, &looks, evidence.Screens[0][0].Elements, evidence.Screens[1][0].Elements)})
		}
	}
	return all, nil
}

// Possible reports whether a change is of a sort that a zone is proposed for.
func Possible(c result.Change) bool {
	return c.Oracle == result.Pixels && c.Screen == 0 && c.Category != result.Broken && c.Category != result.Unseen
}
