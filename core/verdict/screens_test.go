package verdict_test

import (
	"bytes"
	"fmt"
	"image"
	"reflect"
	"strings"
	"testing"

	"pagepair/core/dom"
	"pagepair/core/dom/domtest"
	"pagepair/core/picture"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/verdict"
	"pagepair/core/zone"
)

// A view is one screen of a test's page, as a line of domtest.Sides. A side whose line is blank lacks it.
type view struct {
	title string
	part  result.Part
	line  string
}

func captured(t *testing.T, kind result.PairKind, views []view) (result.Pair, verdict.Evidence) {
	t.Helper()
	pair, e := result.NewPair(kind, "key", "/"), verdict.Evidence{}
	pair.Viewport = [2]int{800, 600}
	for _, v := range views {
		a, b := domtest.Sides(v.line)
		for side, elements := range [2]*dom.Snapshot{a, b} {
			if len(elements.Elements) == 1 {
				continue
			}
			var file bytes.Buffer
			img := domtest.Paint(elements)
			if err := picture.Encode(&file, img); err != nil {
				t.Fatal(err)
			}
			size, stored := [2]int{img.Rect.Dx(), img.Rect.Dy()}, pair.Sides()[side]
			e.Screens[side] = append(e.Screens[side], verdict.Screen{File: file.Bytes(), Elements: elements, Title: v.title, Size: size, Part: v.part})
			stored.SetScreens(append(stored.AllScreens(), result.Screen{Title: v.title, Image: v.title + ".png", Size: size, Part: v.part}))
		}
	}
	return pair, e
}

// judgedAlike checks that a run, a later look at its folder and the window agree.
func judgedAlike(t *testing.T, app project.App, kind result.PairKind, views ...view) result.Pair {
	t.Helper()
	pair, e := captured(t, kind, views)
	rules := verdict.RulesFor(app, &pair)
	judged := verdict.Judge(t.Context(), rules, pair, e)
	inspection, err := verdict.Inspect(t.Context(), rules, pair, e)
	if err != nil {
		t.Fatal(err)
	}
	if seen := inspection.Pair; !reflect.DeepEqual(seen.Changes, judged.Changes) || seen.Error != judged.Error || !reflect.DeepEqual(seen.Staging, judged.Staging) {
		t.Errorf("the window has\n%+v and the run\n%+v", seen, judged)
	}
	return judged
}

// expectChanges takes the start of each change's screen and summary, joined by "; ".
func expectChanges(t *testing.T, name string, pair result.Pair, want string) {
	t.Helper()
	var got []string
	for _, c := range pair.Changes {
		got = append(got, fmt.Sprint(c.Screen, " ", c.Summary))
	}
	starts := strings.FieldsFunc(want, func(r rune) bool { return r == ';' })
	ok := len(got) == len(starts) && pair.Error == "" && len(pair.Warnings) == 0
	for i := 0; ok && i < len(got); i++ {
		ok = strings.HasPrefix(got[i], strings.TrimSpace(starts[i]))
	}
	if !ok {
		t.Errorf("%s: got %q, %q, %q; want %q", name, got, pair.Error, pair.Warnings, want)
	}
}

var listPart = result.Part{Kind: result.Scripted, Element: "div#list", Box: result.Box{100, 100, 400, 180}}

// listPage has a list that shows two of its rows. second and last are the rest of those rows' words.
func listPage(second, last string) []view {
	return []view{
		{line: "div 0,0,800,90 ( p 0,0,300,40 'Shop' ) div 0,100,800,80 ( div#list 100,100,300,80 overflow-y:auto ( p 100,100,300,40 'One' p 100,140,300,40 " + second + " ) )"},
		{"List", listPart, "0,0,300,400 div 0,0,300,400 ( div#list 0,0,300,400 ( p 0,0,300,40 'One' p 0,40,300,40 " + second + " p 0,200,300,40 'Three' " + last + " ) )"},
	}
}

func TestOneEditIsOneChange(t *testing.T) {
	const price = "p#price 0,300,300,40 '{$36|$38}'"
	for name, c := range map[string]struct{ second, last, want string }{
		"nothing":                  {"'Two'", "", ""},
		"in the later screen":      {"'Two'", price, "1 #price: text “$36” → “$38” · List"},
		"in both screens":          {"'{Two|2}'", "", "0 "},
		"one in each":              {"'{Two|2}'", price, "0 ; 1 #price: text"},
		"a style that some take":   {"color:{red|blue} 'Two'", "p 0,300,300,40 color:red 'Four'", "0 "},
		"the like of another row":  {"color:{red|blue} 'Two'", "p 0,260,300,40 color:red 'Four' p#five 0,340,300,40 color:{red|blue} 'Five'", "0 ; 1 "},
		"at several stops":         {"'Two'", price + " =7 p#price =7 0,350,300,40 '{$36|$38}'", "1 #price: text"},
		"pixels in both screens":   {"[data-ink={a|b}]", "", "0 Changed area"},
		"other pixels further on":  {"[data-ink={a|b}]", "p 0,300,300,40 [data-ink={c|d}]", "0 Changed area; 1 Changed area"},
		"a row that is new in one": {"'Two'", "{|p#new 0,300,300,40 'New'}", "1 #new: inserted"},
	} {
		expectChanges(t, name, judgedAlike(t, project.App{}, result.Sites, listPage(c.second, c.last)...), c.want)
	}
}

func TestAPictureThatAnEdgeCutsIsShownWhole(t *testing.T) {
	pair := judgedAlike(t, project.App{}, result.Sites,
		view{line: "div#list 100,100,300,80 overflow-y:auto ( img 100,140,300,100 [data-ink={a|b}] )"},
		view{"List", result.Part{Kind: result.Scrolled, Element: "div#list", Box: listPart.Box}, "0,0,300,400 div#list 0,0,300,400 ( img 0,40,300,100 [data-ink={a|b}] )"})
	expectChanges(t, "cut", pair, "1 img: looks different")
}

func TestAnElementAtSeveralStopsIsOneElement(t *testing.T) {
	const row = "div#list 100,100,300,80 overflow-x:auto overflow-y:auto ( img 100,100,200,80 img 300,100,200,80 [data-ink=x] img 500,100,200,80 img 700,100,200,80 )"
	const stops = "0,0,300,240 div#list 0,0,300,240 overflow-y:auto ( img =1 0,0,200,80 img =2 200,0,200,80 [data-ink=x] img =2 0,80,200,80 [data-ink=x] " +
		"img =3 200,80,200,80 [data-ink={a|b}] img =3 0,160,200,80 [data-ink={a|b}] img =4 200,160,200,80 )"
	views := []view{{line: row}, {"List", result.Part{Kind: result.Scrolled, Element: "div#list", Box: listPart.Box}, stops}}
	const third = "#list > img:nth-of-type(3)"
	for selector, want := range map[string]string{"#list > img:nth-of-type(4)": "1 " + third + ": looks different", third: ""} {
		expectChanges(t, selector, judgedAlike(t, project.App{Exclude: []zone.Zone{{Selector: selector}}}, result.Sites, views...), want)
	}
}

func TestScreensArePairedByWhatTheyShow(t *testing.T) {
	first := view{line: "p 0,0,300,40 'Shop'"}
	part := func(title, element, line string) view {
		return view{title, result.Part{Kind: result.Scrolled, Element: element}, "0,0,300,100 " + line}
	}
	changed := part("Changed", "ul", "ul 0,0,300,100 '{Tea|Jam}'")
	ids := map[string]bool{}
	for name, c := range map[string]struct {
		views []view
		want  string
	}{
		"alone":                 {[]view{first, changed}, "1 ul"},
		"after one that went":   {[]view{first, part("Gone", "ol", "{ol 0,0,300,100 'a'|}"), changed}, "1 The screen “Gone” is missing on staging; 2 ul"},
		"after one that came":   {[]view{first, part("New", "ol", "{|ol 0,0,300,100 'a'}"), changed}, "1 ul; 2 The screen “New” is new on staging"},
		"among those of a name": {[]view{first, part("New", "ul", "{|ul 0,0,300,100 'a'}"), part("Same", "ul", "ul 0,0,300,100 'b'"), changed}, "1 The screen “New” is new on staging; 3 ul"},
	} {
		pair := judgedAlike(t, project.App{}, result.Sites, c.views...)
		expectChanges(t, name, pair, c.want)
		for _, change := range pair.Changes {
			if shown := pair.Shown(change.Screen); change.Kind == result.Changed && shown[0].Title == "Changed" && shown[1].Title == "Changed" {
				ids[change.ID] = true
			} else if change.Kind == result.Changed || (shown[0].Image == "") == (shown[1].Image == "") {
				t.Errorf("%s: %q is on %+v", name, change.Summary, shown)
			}
		}
	}
	if len(ids) != 1 {
		t.Errorf("one edit has the ids %v", ids)
	}
}

func TestAScreenThatOneSideHas(t *testing.T) {
	const list = "div#list 100,100,300,80 ( p 100,100,300,40 'One' )"
	lone := view{"List", listPart, "0,0,300,400 {|div#list 0,0,300,400 ( p.ad 0,0,300,40 'One' )}"}
	for name, c := range map[string]struct {
		first string
		zone  zone.Zone
		want  string
	}{
		"of an old element":      {first: list, want: "1 The screen “List” is new on staging"},
		"of a new element":       {first: "p 0,0,300,40 'Shop' {|" + list + "}", want: "0 #list: inserted"},
		"under its zone":         {first: list, zone: zone.Zone{Selector: "#list"}},
		"under a rectangle":      {first: list, zone: zone.Zone{Rect: image.Rect(102, 98, 400, 180)}},
		"beside a rectangle":     {first: list, zone: zone.Zone{Rect: image.Rect(0, 0, 300, 100)}, want: "1 The screen “List” is new on staging"},
		"with only an advert in": {first: list, zone: zone.Zone{Selector: ".ad", Advert: true}},
	} {
		expectChanges(t, name, judgedAlike(t, project.App{Exclude: []zone.Zone{c.zone}}, result.Sites, view{line: c.first}, lone), c.want)
	}
}

func TestZonesOnAnElementsScreen(t *testing.T) {
	const changed = "1 #price: text"
	here := func(selector string) zone.Zone { return zone.Zone{Selector: selector, Paths: []string{"/"}} }
	rect := func(x0, y0, x1, y1 int) zone.Zone { return zone.Zone{Rect: image.Rect(x0, y0, x1, y1)} }
	for name, c := range map[string]struct {
		zone             zone.Zone
		exclude, include string
	}{
		"an element that only it has":   {here("#price"), "0 ", changed},
		"its element":                   {here("#list"), "0 ", changed},
		"an ancestor, by its place":     {here("html > div:nth-of-type(2)"), "0 ", changed},
		"an ancestor's sibling":         {here("html > div:nth-of-type(1)"), changed, "0 "},
		"a rectangle over its part":     {rect(101, 101, 400, 180), "0 ", changed},
		"one with the same coordinates": {rect(0, 290, 320, 350), "0 ; " + changed, ""},
		"one over a piece of its part":  {rect(100, 100, 400, 140), "0 ; " + changed, ""},
	} {
		views := listPage("'Two'", "p#price 0,300,300,40 '{$36|$38}'")
		views[0].line = strings.Replace(views[0].line, "'Shop'", "'{Shop|Store}'", 1)
		expectChanges(t, "excluding "+name, judgedAlike(t, project.App{Exclude: []zone.Zone{c.zone}}, result.Sites, views...), c.exclude)
		expectChanges(t, "including "+name, judgedAlike(t, project.App{Include: []zone.Zone{c.zone}}, result.Sites, views...), c.include)
	}
	second := listPage("'{Two|2}'", "")
	expectChanges(t, "a shifted rectangle", judgedAlike(t, project.App{Exclude: []zone.Zone{rect(100, 140, 400, 180)}}, result.Sites, second...), "")
	pair := judgedAlike(t, project.App{Exclude: []zone.Zone{{Selector: "#price"}}}, result.Sites, listPage("'Two'", "p#price 0,300,300,40 '$36'")...)
	if len(pair.Zones) != 1 || !pair.Zones[0].Found {
		t.Errorf("a zone for all pages was sighted as %+v", pair.Zones)
	}
}

func TestWhatLiesUnderBars(t *testing.T) {
	const bar = " div#bar 0,540,800,60 position:fixed background-color:gold "
	covered := func(line string) view {
		return view{"Under", result.Part{Kind: result.Covered, Box: result.Box{0, 540, 800, 600}}, line}
	}
	const text, other, tall = "p#call 0,550,300,40 '{555|556}'", "p 0,550,300,40 'Call' p 0,0,300,40 [data-ink={a|b}]", "0,0,800,1500 p 0,550,300,40 'Call' p 0,1400,300,40 'Foot' "
	for name, c := range map[string]struct {
		views []view
		want  string
	}{
		"a text":                             {[]view{{line: text + bar}, covered(text)}, "1 #call: text"},
		"a change elsewhere":                 {[]view{{line: other + bar}, covered("p 0,550,300,40 'Call' p 0,0,300,40 [data-ink={c|d}]")}, "0 Changed area"},
		"one side's bubble":                  {[]view{{line: tall + "{div.chat 0,540,200,60 position:fixed background-color:gold|}"}, covered("0,0,800,1200 {p 0,550,300,40 'Call'|}")}, ""},
		"a text under that":                  {[]view{{line: text + " {div.chat 0,540,400,60 position:fixed background-color:gold|}"}, covered("{p#call 0,550,300,40 '555'|}")}, "0 #call: text"},
		"pixels under that":                  {[]view{{line: "p 0,550,300,40 [data-ink={a|b}] {div.chat 0,540,400,60 position:fixed background-color:gold|}"}, covered("{p 0,550,300,40 [data-ink=a]|}")}, "1 Changed area"},
		"a bar that one side has taken away": {[]view{{line: "p 0,0,300,40 'Shop'" + bar}, covered("{p 0,0,300,40 'Shop'" + bar + "visibility:hidden|}")}, ""},
	} {
		expectChanges(t, name, judgedAlike(t, project.App{Exclude: []zone.Zone{{Selector: ".chat"}}}, result.Sites, c.views...), c.want)
	}
}

func TestBrowsersNeedNotCutTheStopsAlike(t *testing.T) {
	views := append(listPage("'Two'", "{|p#price 0,300,300,40 '$36'}"), view{"Bar", result.Part{Kind: result.Passing}, "{|nav 0,0,800,40 'Menu'}"})
	expectChanges(t, "browsers", judgedAlike(t, project.App{}, result.Browsers, views...), "")
	expectChanges(t, "sites", judgedAlike(t, project.App{Oracles: []result.Oracle{result.Layout}}, result.Sites, views...), "1 #price")
}
