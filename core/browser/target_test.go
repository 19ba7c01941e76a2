package browser

import "testing"

func TestATargetIsReadAsItIsWritten(t *testing.T) {
	for written, want := range map[string]Target{
		`#add`:                    {CSS: "#add"},
		`a[title="Add"] > b`:      {CSS: `a[title="Add"] > b`},
		`button "Add"`:            {Kind: "button", Name: "Add"},
		` Button  “Add to cart” `: {Kind: "button", Name: "Add to cart"},
		`'Say "yes"'`:             {Kind: "text", Name: `Say "yes"`},
		`link "a \"b\" \\" in "c or d" (2) or a[href="/x"]`: {Kind: "link", Name: `a "b" \`, Within: "c or d", Nth: 2, CSS: `a[href="/x"]`},
	} {
		if got := ParseTarget(written); got != want || ParseTarget(got.String()) != want {
			t.Errorf("%s is %+v, and is written %s", written, got, got)
		}
	}
}
