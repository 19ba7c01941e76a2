package dom_test

import (
	"strings"
	"testing"

	"pagepair/core/dom/domtest"
)

func TestARectangleMarksTheElementsThatItTakesIn(t *testing.T) {
	page := domtest.Page("ul#list 0,0,800,400 ( li#a 0,0,800,40 ( b 0,10,90,20 'Tea' i#price 700,10,90,20 '$3' ) li#b 0,40,800,40 'Jam' ~0,50,90,20 li#c 0,80,800,40 'Oil' ~0,90,90,20 )")
	for drawn, want := range map[string]string{
		"690,5,60,30":  "#price",
		"0,0,800,53":   "#a",
		"0,45,100,70":  "#b, #c",
		"0,200,100,50": "#list",
		"0,500,100,50": "",
	} {
		if got := strings.Join(page.Marked(domtest.Box(drawn)), ", "); got != want {
			t.Errorf("%s marks %q, want %q", drawn, got, want)
		}
	}
}
