package dom_test

import (
	"strings"
	"testing"

	"pagepair/core/dom"
	"pagepair/core/dom/domtest"
)

func TestASelectorIsShortAndMatchesItsElementAlone(t *testing.T) {
	// The last element is the one to name.
	for page, want := range map[string]string{
		"p#price.big":                         "#price",
		"p.big [data-testid=price]":           `[data-testid="price"]`,
		"p.big p.big.price":                   ".price",
		"input input [name=email]":            `[name="email"]`,
		"a [name=x] a [name=top]":             "html > a:nth-of-type(2)",
		"p footer":                            "footer",
		"main ( div )":                        "main div",
		"p nav ( ul ( p ) )":                  "ul p",
		"main ( div ( p ) p )":                "main > p",
		"ul ( li b li li )":                   "ul > li:nth-of-type(3)",
		"main ( ^p div ( p ) ^p )":            "main p:nth-of-type(2)",
		"p#ember42.css-1x2y3z.is-open.active": "p",
		"p#row-20240131.col-6":                ".col-6",
	} {
		s := domtest.Page(page)
		last := len(s.Elements) - 1
		for i := range s.Elements {
			s.Elements[i].Box = dom.Box{0, 0, 10, 10}
		}
		s.Elements[last].Box = dom.Box{1, 1, 2, 2}
		got := dom.NewTree(s).Selector(last)
		if boxes, err := s.Match(got); got != want || err != nil || domtest.Spell(boxes...) != "1,1,1,1" {
			t.Errorf("%s: got %s, which matches %v (%v); want %s", page, got, boxes, err, want)
		}
	}
}

func TestAPseudoElementIsNamedAfterItsOwner(t *testing.T) {
	if got := dom.NewTree(domtest.Page("p#a ( ::before )")).Selector(2); got != "#a::before" {
		t.Errorf("got %s", got)
	}
}

func TestMatchFindsBoxesAsABrowserWould(t *testing.T) {
	for _, c := range []struct{ page, selector, want string }{
		{"p.ad 0,0,9,9 p 0,10,9,9 p.ad 0,20,9,9", ".ad", "0,0,9,9 0,20,9,9"},
		{"p.ad", ".ad", ""},
		{"p p 0,10,9,9", "p:nth-child(2)", "0,10,9,9"},
		{"div 0,0,9,9 ( ::before 0,0,9,9 p 1,1,2,2 )", "p:first-child", "1,1,2,2"},
		{"nav 0,0,9,9 ( ^p 1,1,2,2 )", "nav p", "1,1,2,2"},
		{"nav 0,0,9,9 ( ^p 1,1,2,2 )", "nav > p", ""},
		{"nav 0,0,9,9 ( p 1,1,2,2 ul 0,9,9,50 )", "nav", "0,0,9,9 0,9,9,50"},
		{"nav 0,0,9,9 overflow-y:hidden ( ul 0,9,9,50 )", "nav", "0,0,9,9"},
		{"nav 0,0,9,9 ( ul 0,9,9,50 opacity:0 )", "nav", "0,0,9,9"},
		{"nav display:contents ( p 1,1,2,2 )", "nav", "1,1,2,2"},
		{"dialog 0,0,9,9 visibility:hidden", "dialog", "0,0,9,9"},
		{"dialog 0,0,9,9 visibility:hidden position:fixed", "dialog", ""},
	} {
		if boxes, err := domtest.Page(c.page).Match(c.selector); err != nil || domtest.Spell(boxes...) != c.want {
			t.Errorf("%s in %s: got %q and %v, want %q", c.selector, c.page, domtest.Spell(boxes...), err, c.want)
		}
	}
}

func TestABadSelectorIsExplained(t *testing.T) {
	for selector, want := range map[string]string{" ": "is empty", "p[": "not a CSS selector", " .ad, #a > p ": ""} {
		if err := dom.CheckSelector(selector); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", selector, err, want)
		}
	}
}
