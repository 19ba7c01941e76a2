package capture

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"

	"pagepair/capture/engine"
	"pagepair/core/result"
)

// numbers are left out of a gap's name, since they are mostly the ids of records.
var numbers = regexp.MustCompile(`\d+`)

// miss notes something that a visitor can reach and the capture lacks.
func (t *tab) miss(what, why string) {
	if !slices.ContainsFunc(t.gaps, func(g result.Gap) bool { return g.What == what }) {
		t.gaps = append(t.gaps, result.Gap{What: what, Why: why})
	}
}

// missLoad notes a file that did not come in time. A stranger's is the same on both
// sides and is mostly statistics, so it only gets a warning.
func (t *tab) missLoad(l engine.Load) {
	u, err := url.Parse(l.URL)
	if err != nil || !t.request.Site.Neighbours(u) {
		t.warn("gave up waiting for the %s %s", l.Kind, brief(l.URL))
		return
	}
	t.miss("load "+u.Path, fmt.Sprintf("the %s %s did not come in time; raise timeout if it is just slow", l.Kind, u.Path))
}

// fileWait is how the page's own scripts name a wait for a file that is shown, in a browser that does not tell us of loads.
var fileWait = regexp.MustCompile(`^the ([a-z ]+) (https?://\S+)$`)

// missWait notes a wait that ran out in the page. A script's request may be meant never to end, so it only gets a warning.
func (t *tab) missWait(name string) {
	if m := fileWait.FindStringSubmatch(name); m != nil && m[1] != "request" && m[1] != "stream" {
		t.missLoad(engine.Load{Kind: engine.Kind(m[1]), URL: m[2]})
	} else {
		t.warn("gave up waiting for %s", brief(name))
	}
}
