package verdict_test

import (
	"testing"

	"pagepair/core/result"
	"pagepair/core/verdict"
)

func TestAChangeWithoutACategoryOrAnEditGetsThem(t *testing.T) {
	element := func(oracle result.Oracle, kind result.ChangeKind, properties ...result.Property) result.Change {
		return result.Change{Oracle: oracle, Kind: kind, Summary: "#a > b: so", Cause: &result.Cause{Selector: "#a > b", Properties: properties}}
	}
	text := func(before, after string) result.Property {
		return result.Property{Name: "text", Production: before, Staging: after}
	}
	untaken := func(step string) result.Change {
		return result.Change{Oracle: result.Path, Kind: result.Removed, Summary: "/cart: on staging, step 2 (" + step + ") could not be taken: no element matches"}
	}
	const opening = "Our kitchen is open from Monday to Friday until "
	for want, c := range map[string]struct {
		kind   result.PairKind
		change result.Change
	}{
		"design Changed area, 3×4 px":                                 {result.Files, result.Change{Oracle: result.Pixels, Summary: "Changed area, 3×4 px"}},
		"design a.png is missing on staging":                          {result.Files, result.Change{Oracle: result.Path, Kind: result.Removed, Summary: "a.png is missing on staging"}},
		"broken /cart answers 500 Internal Server Error":              {result.Sites, result.Change{Oracle: result.Path, Kind: result.Removed, Summary: "/cart: 200 OK → 500 Internal Server Error"}},
		"broken Step 2 cannot be taken on staging":                    {result.Sites, untaken("click #pay")},
		`broken Step 2 (click link "Pay") cannot be taken on staging`: {result.Sites, untaken(`click link "Pay"`)},
		"design /cart is new on staging":                              {result.Sites, result.Change{Oracle: result.Path, Kind: result.Inserted, Summary: "/cart is new on staging"}},
		"unseen the feed has no end":                                  {result.Files, result.Change{Oracle: result.Path, Category: result.Unseen, Summary: "the feed has no end"}},
		"broken Script error on staging only: x":                      {result.State, result.Change{Oracle: result.Functions, Kind: result.Inserted, Summary: "Script error on staging only: x"}},
		"text “$36” became “$38”":                                     {result.Response, element(result.Text, result.Changed, text("$36", "$38"))},
		"text New text “Sale”":                                        {result.Response, element(result.Text, result.Inserted, text("", "Sale"))},
		"text “…Friday until ten” became “…Friday until noon”":        {result.Sites, element(result.Pixels, result.Changed, text(opening+"ten", opening+"noon"))},
		"design The attribute href is different":                      {result.Response, element(result.TagAttributes, result.Changed, result.Property{Name: "href"})},
		"design A part of the source is gone":                         {result.Response, element(result.Tag, result.Removed, result.Property{Name: "tag"})},
		"design A part of the page is new":                            {result.Sites, element(result.Pixels, result.Inserted)},
		"design A part of the page has another colour":                {result.Sites, element(result.Pixels, result.Changed, result.Property{Name: "background-color"}, text("a", "b"))},
	} {
		c.change.ID = "own"
		pair := result.Pair{Kind: c.kind, Name: "/cart", Staging: result.Side{HTTPStatus: 500}, Changes: []result.Change{c.change}}
		verdict.Categorize(&pair)
		if got := pair.Changes[0]; string(got.Category)+" "+got.Edit.Title != want || got.Edit.ID != "own" || got.Edit.Summary != got.Summary {
			t.Errorf("got %s %+v, want %s", got.Category, got.Edit, want)
		}
	}
}

func TestAnOraclesOwnCategoryAndEditStay(t *testing.T) {
	edit := result.Edit{ID: "posts", Title: "Other posts", Summary: "main: 3 other items"}
	pair := result.Pair{Changes: []result.Change{{ID: "own", Oracle: result.Text, Category: result.Content, Edit: edit}}}
	if verdict.Categorize(&pair); pair.Changes[0].Category != result.Content || pair.Changes[0].Edit != edit {
		t.Errorf("got %+v", pair.Changes[0])
	}
}
