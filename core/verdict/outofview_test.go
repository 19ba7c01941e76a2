package verdict_test

import (
	"fmt"
	"image"
	"testing"

	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/zone"
)

func sidebar(styles, first, hidden string) string {
	return "nav#side 0,0,200,100 overflow-x:auto overflow-y:auto " + styles + " ( p 0,0,200,40 " + first + " 'Start' " + hidden + " ) "
}

const (
	link     = "p#far 0,300,200,40 "
	reworded = link + "'{Install|Setup}'"
	found    = "0 #far, scrolled out of view: "
)

func TestWhatIsScrolledOutOfView(t *testing.T) {
	const window = "div 0,0,400,100 overflow-x:hidden overflow-y:hidden "
	slides := func(third string) string {
		return window + "( div 0,0,400,100 ( div.slide 0,0,400,100 'One' div.slide 400,0,400,100 'Two' div.slide 800,0,400,100 ( " + third + " ) ) )"
	}
	many := ""
	for i := range 300 {
		many += fmt.Sprintf(" p 0,%d,200,40 color:{red|blue} 'Link %d'", 200+40*i, i)
	}
	for name, c := range map[string]struct{ line, want string }{
		"a text":                {sidebar("", "", reworded), found + "text “Install” → “Setup”"},
		"one that is added":     {sidebar("", "", "{|"+link+"'New'}"), found + "inserted"},
		"one that is removed":   {sidebar("", "", "{"+link+"'Old'|}"), found + "removed"},
		"a colour":              {sidebar("", "", link+"color:{red|blue} 'A'"), found + "color"},
		"one scrolled past":     {sidebar("", "", "p#far 0,-300,200,40 '{A|B}'"), found + "text"},
		"the end of a line":     {"pre#far 0,0,400,40 overflow-x:auto overflow-y:auto 'Same' ( b 0,0,900,0 '{a = 1|a = 2}' ~0,0,900,20 )", "0 b, scrolled out of view"},
		"in a frame":            {"iframe 0,0,200,100 ( ^html 0,0,200,400 ( " + reworded + " ) )", found},
		"a slide":               {slides("p#far 800,0,400,40 '{A|B}'"), found + "text"},
		"a slide's picture":     {slides("img#far 800,0,400,40 [src=/{a|b}.png]"), found + "src"},
		"one chosen by a query": {slides("img#far 800,0,400,40 [src=/photo?id={1|2}]"), found + "src photo?id=1"},
		"over other changes":    {sidebar("", "", reworded) + "p 0,300,200,40 [data-ink={a|b}]", found + "text; 0 Changed area"},
		"300 links":             {sidebar("", "", many), "0 nav p, scrolled out of view: color"},
		"and one in view":       {sidebar("", "color:{red|blue}", many), "0 #side > p:nth-of-type(1): color"},

		"a cache buster":            {line: slides("img 800,0,400,40 [src=//{www|test}.shop/a.png?v={1|2}]")},
		"a lazy picture":            {line: slides("img 800,0,400,40 [data-src=a.png] [src={blank.gif|a.png}]")},
		"a font that looks alike":   {line: sidebar("", "font-family:{Arial|Helvetica}", link+"font-family:{Arial|Helvetica} 'A'")},
		"a colour with no text":     {line: sidebar("", "", link+"color:{red|blue}")},
		"made-up ids":               {line: sidebar("", "", `p#g{1234|5678} 0,300,200,40 filter:url("#{a|b}") [data-key={1|2}] 'A'`)},
		"what is pushed":            {line: sidebar("", "", "p 0,{300|320},200,40 margin-top:{0px|20px} 'A'")},
		"what is not displayed":     {line: sidebar("", "", "p '{A|B}'")},
		"what is hidden":            {line: sidebar("", "", reworded+" visibility:hidden")},
		"what is transparent":       {line: sidebar("", "", reworded+" opacity:0")},
		"words for screen readers":  {line: sidebar("", "", "p 0,300,1,1 overflow-x:hidden overflow-y:hidden '{A|B}' ~0,300,90,20")},
		"words put far to the left": {line: sidebar("position:relative", "", "p -9999,0,200,40 position:absolute '{A|B}'")},
		"a collapsed accordion":     {line: "div 0,0,400,0 overflow-x:auto overflow-y:auto ( p 0,0,400,40 '{A|B}' )"},
		"closed details":            {line: sidebar("", "", "details 0,300,200,40 '{A|B}'")},
		"a cut-off teaser":          {line: window + "( p 0,0,400,40 'A' p 0,200,400,40 '{A|B}' )"},
		"a menu beside the page":    {line: window + "( div.page 0,0,400,100 'A' div.menu 400,0,200,100 '{A|B}' )"},
		"a closed menu's scroller":  {line: "nav 800,0,200,100 position:fixed overflow-y:auto ( p 800,300,200,40 '{A|B}' )"},
		"words behind an ellipsis":  {line: sidebar("", "", link+"overflow-x:hidden overflow-y:hidden 'A long title, {first|second}' ~0,300,400,20")},
		"a frame that cannot move":  {line: "iframe 0,0,200,100 [scrolling=no] ( ^html 0,0,200,400 ( " + reworded + " ) )"},
	} {
		pair := judgedAlike(t, project.App{}, result.Sites, view{line: c.line})
		if expectChanges(t, name, pair, c.want); name == "a text" && pair.Changes[0].Staging != (result.Box{0, 0, 200, 100}) {
			t.Errorf("it is outlined at %v", pair.Changes[0].Staging)
		}
	}
}

func TestZonesOverWhatIsScrolledOutOfView(t *testing.T) {
	page := view{line: sidebar("", "", reworded) + "p#foot 0,300,200,40 'Foot'"}
	for name, c := range map[string]struct {
		zone zone.Zone
		over bool
	}{
		"the element":                    {zone.Zone{Selector: "#far"}, true},
		"the scroller":                   {zone.Zone{Selector: "#side"}, true},
		"a rectangle over the scroller":  {zone.Zone{Rect: image.Rect(2, 0, 200, 99)}, true},
		"an element at its coordinates":  {zone.Zone{Selector: "#foot"}, false},
		"a rectangle at its coordinates": {zone.Zone{Rect: image.Rect(0, 290, 220, 350)}, false},
	} {
		want := map[bool]string{true: found}
		expectChanges(t, "excluding "+name, judgedAlike(t, project.App{Exclude: []zone.Zone{c.zone}}, result.Sites, page), want[!c.over])
		expectChanges(t, "including "+name, judgedAlike(t, project.App{Include: []zone.Zone{c.zone}}, result.Sites, page), want[c.over])
	}
	under := view{line: sidebar("", "", reworded) + "p 0,300,200,40 [data-ink={a|b}]"}
	expectChanges(t, "pixels at its coordinates", judgedAlike(t, project.App{Exclude: []zone.Zone{{Selector: "#far"}}}, result.Sites, under), "0 Changed area")
	own := view{"Side", result.Part{Kind: result.Scrolled, Element: "nav#side", Box: result.Box{0, 0, 200, 100}}, "0,0,200,400 nav#side 0,0,200,400 ( p 0,0,200,40 'Start' " + reworded + " )"}
	expectChanges(t, "a screen of its own", judgedAlike(t, project.App{}, result.Sites, page, own), "1 #far: text")
}
