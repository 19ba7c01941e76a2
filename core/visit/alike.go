package visit

import (
	"cmp"
	"net/url"
	"strings"
	"time"

	"pagepair/core/browser"
	"pagepair/core/crawl"
)

// Chance is what would make two captures of one page differ, and so is the same for both sides.
type Chance struct {
	// Clock is the time at which the page believes it begins to load.
	Clock time.Time
	// Seed fixes its Math.random.
	Seed uint64
}

// ChanceOf is the view's own, or else the run's. Each page has its own clock,
// since one for all would fall ever further behind the servers'.
func (v *Visitor) ChanceOf(view View) Chance {
	if !view.Chance.Clock.IsZero() {
		return view.Chance
	}
	first, _ := v.clocks.LoadOrStore(view.Page.Name, time.Now().UTC().Truncate(time.Second))
	return Chance{first.(time.Time), cmp.Or(v.o.App.Seed, 1)}
}

// aliases lets staging's address be shown as production's, in the ways that pages
// print one, longest first. Both sides get them, since both may name staging.
func aliases(bases []crawl.Base) (all []browser.Pair) {
	if len(bases) < 2 {
		return nil
	}
	spellings := func(b crawl.Base) []string {
		root := strings.TrimSuffix(b.Root(), "/")
		site := b.Site(browser.Auth{}).Origin
		return []string{url.QueryEscape(root), root, strings.TrimPrefix(root, site.Scheme+"://"), site.String(), site.Host, site.Hostname()}
	}
	production := spellings(bases[0])
	for i, own := range spellings(bases[1]) {
		// A name such as "staging" or "web" is also a word.
		if own != production[i] && strings.ContainsAny(own, ".:/%") {
			all = append(all, browser.Pair{Name: own, Value: production[i]})
		}
	}
	return all
}
