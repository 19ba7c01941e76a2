package visit

import (
	"fmt"
	"slices"
	"strings"

	"pagepair/core/result"
	"pagepair/core/store"
	"pagepair/core/verdict"
)

// Recall is the baseline's stand-in for Shoot on production.
func (v *Visitor) Recall(baseline *store.Baseline, key string, view View) Shot {
	if !view.Page.Sign.Allowed(v.o.App.Writes.Allows(result.Production), false) {
		return Shot{Arrival: v.Held(view.Page.Link, verdict.HeldBack)}
	}
	stored, ok := baseline.Page(key)
	if !ok {
		return Shot{Arrival: verdict.Arrival{Fate: verdict.NotStored, Why: "the page is not in the baseline"}}
	}
	links := v.LinksTo(stored.Links)
	for i := range links {
		if links[i].Place = OutsideLists; slices.Contains(stored.InLists, links[i].Name) {
			links[i].Place = InList
		}
	}
	if view.LinksOnly {
		return Shot{Links: links}
	}
	c, err := baseline.Capture(stored)
	if err != nil {
		return Shot{Arrival: failed(err), Links: links}
	}
	c.Gaps, c.Warnings = slices.Clone(c.Gaps), slices.Clone(c.Warnings)
	if version := view.Browser.Version(); majorVersion(version) != majorVersion(stored.BrowserVersion) || stored.System != store.System {
		mismatch := fmt.Sprintf("the baseline was made with %s on %s, but this run uses %s on %s; text and controls may look different for that reason alone, so update the baseline where the runs are made",
			stored.BrowserVersion, stored.System, version, store.System)
		v.o.Progress.Warn(mismatch)
		c.Warnings = append(c.Warnings, mismatch)
	}
	// An older recipe left in what today's takes out of the other side.
	clean(c, v.o.Secrets.With(secretsIn(c)...))
	arrival := verdict.Arrival{Status: c.Status, URL: c.URL, Arrived: stored.Arrived, Ended: stored.Ended, Stored: true}
	look(&arrival, c)
	arrival.SignIn = v.AtSignIn(v.Staging().As(view.Page.Role), stored.Name, stored.Arrived, nil)
	return Shot{Arrival: arrival, Capture: c, Links: links, Borrowed: stored.Borrowed}
}

// majorVersion turns "Chrome/140.0.7339.80" into "Chrome/140".
func majorVersion(version string) string {
	major, _, _ := strings.Cut(version, ".")
	return major
}
