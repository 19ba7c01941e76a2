package pages

import (
	"context"
	"slices"
	"strings"

	"pagepair/core/action"
	"pagepair/core/result"
	"pagepair/core/secret"
	"pagepair/core/source"
	"pagepair/core/verdict"
	"pagepair/core/visit"
)

// resumed is a walk that starts with the pages which the last run found. It still follows the
// links of those that are captured, since a page that had failed may lead to some that nobody has seen.
type resumed struct {
	*Sites
	last  []result.Pair
	byKey map[string]*result.Pair
}

// Resume has a visit for each page of the last run too.
func (s *Sites) Resume(last []result.Pair) source.Source {
	r := &resumed{s, last, map[string]*result.Pair{}}
	for i := range last {
		r.byKey[last[i].Key] = &last[i]
	}
	s.walk.listens = false
	return r
}

func (r *resumed) Next(ctx context.Context) ([]source.Visit, error) {
	first := !r.walk.started
	visits, err := r.Sites.Next(ctx)
	if first && err == nil {
		visits = append(visits, r.walk.visits(r.foundBefore())...)
	}
	if i := slices.IndexFunc(visits, func(v source.Visit) bool { return v.Key == unvisitedKey }); i >= 0 && r.byKey[unvisitedKey] != nil {
		visits = slices.Replace(visits, i, i+1, r.moreUnvisited()...)
	}
	return visits, err
}

// foundBefore are the pages that links led to. One with a key in its address has to be found again.
func (r *resumed) foundBefore() (pages []Page) {
	for _, pair := range r.last {
		if pair.Item != "" || pair.HeldBack != nil || pair.Template != "" || isUnreached(pair) || pair.Key == verdict.AdvertsKey || strings.Contains(pair.Name, secret.Hidden) {
			continue
		}
		link := r.v.LinksTo([]string{pair.Name})[0]
		if link.Sign.Kind == action.Doubtful { // it was not held back, so its link had vouched for it
			link = visit.Link{Name: pair.Name}
		}
		if r.walk.crawler.frontier.Take(pair.Name) {
			pages = append(pages, found(link))
		}
	}
	return pages
}

// moreUnvisited adds to the last run's gaps, of which a part of the site cannot tell whether they are closed.
func (r *resumed) moreUnvisited() []source.Visit {
	old := r.byKey[unvisitedKey]
	gaps := slices.DeleteFunc(r.walk.gaps(), func(gap result.Gap) bool {
		return slices.ContainsFunc(old.Staging.Gaps, func(known result.Gap) bool { return known.What == gap.What })
	})
	if len(gaps) == 0 {
		return nil
	}
	return []source.Visit{source.One(old.Key, "", func(context.Context) (result.Pair, error) {
		return verdict.Unvisited(old.Kind, old.Key, old.Name, slices.Concat(old.Staging.Gaps, gaps)), nil
	})}
}

// Complete takes the links of the pages that were not loaded from the last run.
func (r *resumed) Complete(pair result.Pair) (result.Pair, bool) {
	old := r.byKey[pair.Key]
	if old == nil {
		return r.Sites.Complete(pair)
	}
	from := slices.Compact(slices.Sorted(slices.Values(slices.Concat(old.LinkedFrom, r.walk.linking.linkedFrom(pair.Name)))))
	return verdict.Linked(r.env.Rules.For(&pair), pair, from, [2]bool{old.Production.Listed, old.Staging.Listed})
}
