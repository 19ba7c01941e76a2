package model

import (
	"slices"
	"strings"

	"pagepair/core/result"
)

// Kind narrows the page list by state.
type Kind string

// The kinds.
const (
	AllPages     Kind = ""
	ToReview     Kind = "open"
	ChangedPages Kind = "changed"
	Rejections   Kind = "rejected"
	Problems     Kind = "problems"
)

// Filter narrows the page list.
type Filter struct {
	// Text is words that a page's name, title or changes must all contain.
	Text string `json:"text"`
	Kind Kind   `json:"kind"`
}

// Filter is the filter in force.
func (v *View) Filter() Filter { return v.filter }

// SetFilter narrows the list, and moves to its first page if the selected one is left out.
func (v *View) SetFilter(f Filter) {
	v.filter = f
	if pair := v.Current(); pair == nil || !v.passes(pair) {
		if i := slices.IndexFunc(v.review.pairs(), func(p result.Pair) bool { return v.passes(&p) }); i >= 0 {
			v.SelectPage(v.review.run.Pairs[i].Key)
		}
	}
	v.events.announce(Pages)
}

func (v *View) passes(pair *result.Pair) bool {
	switch v.filter.Kind {
	case ToReview:
		return v.mentions(pair) && v.review.Tally(pair).Open > 0
	case ChangedPages:
		return v.mentions(pair) && len(pair.Changes) > 0
	case Rejections:
		return v.mentions(pair) && v.review.Tally(pair).Rejected > 0
	case Problems:
		return v.mentions(pair) && (pair.Error != "" || len(pair.Warnings) > 0)
	}
	return v.mentions(pair)
}

func (v *View) mentions(pair *result.Pair) bool {
	if v.filter.Text == "" {
		return true
	}
	for _, word := range strings.Fields(strings.ToLower(v.filter.Text)) {
		has := func(text string) bool { return strings.Contains(strings.ToLower(text), word) }
		if !has(pair.Key) && !has(pair.Name) && !has(pair.Title) && !slices.ContainsFunc(pair.Changes, func(c result.Change) bool { return has(c.Summary) || has(c.Edit.Title) || has(string(c.Category)) }) {
			return false
		}
	}
	return true
}

// Listed gives the keys of the pairs that pass the filter. The selected pair
// stays listed when a decision takes it out of the filter's kind.
func (v *View) Listed() []string {
	var keys, notInSample []string // those can be thousands, and would bury the sample
	for i := range v.review.pairs() {
		switch pair := &v.review.run.Pairs[i]; {
		case !v.passes(pair) && (pair.Key != v.key || !v.mentions(pair)):
		case pair.Template != "":
			notInSample = append(notInSample, pair.Key)
		default:
			keys = append(keys, pair.Key)
		}
	}
	return append(keys, notInSample...)
}
