package verdict

import (
	"errors"
	"fmt"
	"slices"

	"pagepair/core/markup"
	"pagepair/core/replay"
	"pagepair/core/result"
	"pagepair/core/zone"
)

// Under puts the sources under a pair's zones and patterns.
func (s *Sources) Under(r Rules) *markup.Pair {
	return markup.NewPair(s[0], s[1], markup.Rules{
		Exclude: slices.Concat(r.selectors(r.Exclude), r.Hide), Include: r.selectors(r.Include), Attributes: r.Attributes, Patterns: r.IgnoreText,
	})
}

// forHTML leaves out the rectangles, which the HTML oracles do not know.
func (r Rules) forHTML() Rules {
	isRectangle := func(z zone.Zone) bool { return z.Selector == "" }
	r.Exclude, r.Include = slices.DeleteFunc(slices.Clone(r.Exclude), isRectangle), slices.DeleteFunc(slices.Clone(r.Include), isRectangle)
	return r
}

var errNoSource = errors.New("a side has no source; capture it again in Chrome, or let pixels decide")

// htmlOpinions has one for each HTML oracle, and the changes of those that decide.
func htmlOpinions(r Rules, pair *result.Pair, s Sources) (opinions []opinion) {
	if pair.Kind == result.Files || pair.Kind == result.Browsers || pair.Error != "" || pair.Skipped != "" || !lookedAt(*pair) {
		return nil
	}
	// The many differences from a redirect would bury the change that matters.
	redirected := (replay.IsRedirect(pair.Production.HTTPStatus) || replay.IsRedirect(pair.Staging.HTTPStatus)) && len(pathOpinion(r, pair).changes) > 0
	var both *markup.Pair
	if s[0].Type != "" && s[1].Type != "" {
		both = s.Under(r)
	}
	for _, oracle := range r.HTML {
		o := opinion{oracle: oracle, err: errNoSource, fatal: Comparable(pair) && !redirected && r.Decides(oracle)}
		if both != nil {
			o.differs, o.err = both.Differs(oracle)
		}
		if o.differs && o.fatal {
			o.changes, o.err = both.Changes(oracle)
		}
		if o.err != nil && o.fatal {
			o.err = fmt.Errorf("the %s oracle cannot judge: %w", oracle, o.err)
		}
		opinions = append(opinions, o)
	}
	return opinions
}
