package verdict

import (
	"net/http"
	"slices"

	"pagepair/core/compare"
	"pagepair/core/result"
)

// OnlyOn is the side that has a page which the other lacks, or is empty.
func OnlyOn(production, staging Arrival) result.SideName {
	has := func(a Arrival) bool { return a.Fate == Came && a.Status < http.StatusBadRequest }
	lacks := func(a Arrival) bool { return a.Fate == NotStored || a.Fate == Came && dead(a.Status) }
	switch {
	case has(production) && lacks(staging):
		return result.Production
	case has(staging) && lacks(production):
		return result.Staging
	}
	return ""
}

// Linked is a judged pair with what a whole crawl has learnt: the sides that link to its page,
// and Listed for production and staging. sorted is set if its findings may be others for that.
func Linked(r Rules, pair result.Pair, from []result.SideName, listed [2]bool) (_ result.Pair, sorted bool) {
	pair.LinkedFrom = from
	if pair.Kind != result.Sites || !slices.ContainsFunc(slices.Concat(pair.Changes, pair.Ignored), isArrival) {
		return pair, false
	}
	pair.Production.Listed, pair.Staging.Listed = listed[0], listed[1]
	pair.Changes, pair.Ignored = slices.Concat(pair.Changes, pair.Ignored), nil
	for i := range pair.Changes {
		sortArrival(&pair, &pair.Changes[i])
	}
	ignoreContent(r, &pair, Evidence{})
	Settle(&pair)
	return pair, true
}

// describeArrival gives the change that Arrive has made an id that covers what staging shows, if the
// other side has nothing to compare that with. The pair must not share its changes.
func describeArrival(r Rules, pair *result.Pair, e Evidence) {
	for i := range pair.Changes {
		c := &pair.Changes[i]
		if !isArrival(*c) {
			continue
		}
		if c.Kind == result.Inserted {
			if shown := shownOnStaging(r, pair, e); shown != nil {
				c.ID = compare.FindingID(result.Path, append([]string{"new", nameOf(pair), statusName(pair.Production.HTTPStatus)}, shown...)...)
				c.Edit.ID = c.ID
			}
		}
		sortArrival(pair, c)
	}
}

// sortArrival gives a category and an edit to the change of a page that one side lacks. Categorize serves all others.
func sortArrival(pair *result.Pair, c *result.Change) {
	a, b := &pair.Production, &pair.Staging
	has := func(s *result.Side) bool { return s.HTTPStatus != 0 && s.HTTPStatus < http.StatusBadRequest }
	lacks := func(s *result.Side) bool { return s.URL == "" || dead(s.HTTPStatus) } // a baseline's page may not have been asked for
	came, gone := has(b) && lacks(a), has(a) && lacks(b)
	if pair.Kind != result.Sites || wasStopped(pair) || !came && !gone {
		return
	}
	named := pair.Item != "" || pair.Name == "/"
	c.Category, c.Edit = result.Design, result.Edit{ID: compare.FindingID(result.Path, "page", string(c.Kind), pair.Name), Summary: c.Summary}
	switch {
	case gone && (named || slices.Contains(pair.LinkedFrom, result.Staging)):
		c.Category, c.Edit.Title = result.Broken, "The page "+pair.Name+" is missing"
	case gone && a.Listed:
		c.Category, c.Edit = result.Content, listedPages(result.Production, a.Label)
	case gone:
		c.Edit.Title = "The page " + pair.Name + " is gone"
	case b.Listed && !named:
		c.Category, c.Edit = result.Content, listedPages(result.Staging, b.Label)
	default:
		c.Edit.Title = "New page " + pair.Name
	}
}

func listedPages(side result.SideName, label string) result.Edit {
	return result.Edit{
		ID: compare.FindingID(result.Path, "listed pages", string(side)), Title: label + " has pages for other items",
		Summary: "pages that only " + string(side) + " has, and that only its lists lead to",
	}
}
