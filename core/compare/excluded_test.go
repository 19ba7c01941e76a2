package compare_test

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"

	"pagepair/core/compare"
	"pagepair/core/dom"
	"pagepair/core/dom/domtest"
	"pagepair/core/result"
	"pagepair/core/zone"
)

func painted(s *dom.Snapshot) compare.Side { return compare.Side{Image: domtest.Paint(s), Elements: s} }

func underZone(t *testing.T, line string, z zone.Zone) []result.Change {
	t.Helper()
	a, b := domtest.Sides(line)
	c, err := compare.Pair(t.Context(), painted(a), painted(b), compare.Settings{Exclude: []zone.Zone{z}})
	if err != nil {
		t.Fatal(err)
	}
	return c.Changes
}

func TestAZoneExcusesItsElementAndNothingElse(t *testing.T) {
	const (
		ad        = " div.ad 0,100,728,90 background-color:{gold|teal} "
		wallpaper = " div.ad 0,0,800,500 position:fixed z-index:-1 background-color:{gold|teal} "
		menu      = " p#menu 40,110,200,40 position:absolute z-index:2 "
		solid     = " background-color:rgb(255,_255,_255) "
		bar       = " div.ad 0,{550,800,50|510,800,90} position:fixed background-color:{gold|teal} "
	)
	for name, c := range map[string]struct {
		line   string
		advert bool
		want   string
	}{
		"the advert alone":             {line: ad + menu + "'Shop'"},
		"a solid menu alone":           {line: ad + menu + solid + "'Shop'"},
		"a menu's words":               {line: ad + menu + solid + "'{In stock|Sold out}'", want: "#menu: text"},
		"a menu's pixels":              {line: ad + menu + solid + "[data-ink={old|new}]", want: "Changed area"},
		"words with no ground":         {line: ad + menu + "'{In stock|Sold out}'", want: "#menu: text"},
		"a menu that opens":            {line: ad + menu + solid + "opacity:{0|1} 'Sign up'", want: "#menu: opacity"},
		"a menu that slips behind it":  {line: ad + "position:relative z-index:1" + menu + solid + "z-index:{2|0} 'Shop'", want: ".ad covers “Shop”"},
		"a dialog that comes":          {line: ad + "{|" + menu + solid + "'Sign up'}", want: "#menu: inserted"},
		"a heading on a wallpaper":     {line: wallpaper + "h1 0,0,300,40 color:{red|blue} 'Shop'", want: "h1: color"},
		"a font that looks the same":   {line: wallpaper + "div 0,0,800,600 font-family:{Arial|Arial,_serif} ( h1 0,0,300,40 'Shop' p 0,550,300,40 'Foot' )"},
		"a clear overlay around it":    {line: "div.ad 0,0,800,600 position:fixed ( b 0,0,90,40 '{Tea|Jam}' ) p 0,300,300,40 [data-ink={old|new}]", want: "Changed area"},
		"a line under a bar":           {line: "p#call 0,560,300,24 '{555-0142|555-0124}'" + bar, want: "#call: text"},
		"a bar of another height":      {line: "p 0,520,300,24 'Call us'" + bar},
		"a bar that fills the screen":  {line: "p 0,320,300,24 'Call us' div.ad 0,{550,800,50|0,800,600} position:fixed background-color:gold", want: ".ad covers “Call us”"},
		"an advert that grows":         {line: "div 0,100,800,90 ( div.ad 0,100,728,{90|200} position:absolute background-color:gold ) p 0,200,300,24 'Row'", advert: true, want: ".ad covers “Row”"},
		"one that covers on both":      {line: "div 0,100,800,90 ( div.ad 0,100,728,{150|200} position:absolute background-color:gold ) p 0,200,300,24 'Row'"},
		"one that starts to float":     {line: "p 0,10,300,24 'Menu' div.ad 0,{100|0},728,90 position:{static|fixed} opacity:{1|0} background-color:gold", advert: true, want: ".ad covers “Menu”"},
		"a hidden one of any size":     {line: "p 0,320,300,24 'Call us' div.ad 0,{550,800,50|0,800,600} position:fixed opacity:0 background-color:gold p 0,0,90,24 [data-ink={old|new}]", advert: true, want: "Changed area"},
		"text that flows round":        {line: "div.ad 500,0,300,{100|250} float:right background-color:gold p 0,0,800,{160|260} 'Long' [data-ink={old|new}] p 0,{170|270},300,24 'Next'"},
		"a rule that makes way":        {line: "div 0,0,800,300 ( div.ad 500,0,300,{100|250} float:right background-color:gold ) div 0,0,800,400 ( hr 0,160,{800|500},8 overflow-y:hidden background-color:grey )"},
		"a label that goes with it":    {line: "{small 0,80,90,20 'Advertisement'" + " div.ad 0,100,728,90 background-color:gold|} p 0,{200|80},300,24 'Row'", advert: true},
		"a line that goes with it":     {line: "{p#by 0,80,90,20 'By the editor'" + " div.ad 0,100,728,90 background-color:gold|} p 0,{200|80},300,24 'Row'", advert: true, want: "#by: removed"},
		"one that moves among stories": {line: "{div.ad 0,0,300,40 'Tea'|} div 0,{50|0},300,40 'One' {|div.ad 0,50,300,40 'Tea'} div 0,100,300,40 'Two'"},
	} {
		changes := underZone(t, c.line, zone.Zone{Selector: ".ad", Advert: c.advert})
		if len(changes) != min(len(c.want), 1) || c.want != "" && !strings.HasPrefix(changes[0].Summary, c.want) {
			t.Errorf("%s: got %q, want %q", name, summaries(&compare.Comparison{Changes: changes}), c.want)
		}
	}
}

func TestAnUnfilledSlotIsExcludedThoughItsSelectorAsksForAnAdvert(t *testing.T) {
	const line = "div.mid 0,0,800,100 background-color:{white|silver} ( {img 0,0,728,90 [data-ink=a]|small 0,0,90,20 'Advertisement'} )"
	if changes := underZone(t, line, zone.Zone{Selector: ".mid:has(img)", Advert: true}); len(changes) > 0 {
		t.Errorf("got %+v", changes)
	}
}

func TestAChangeKeepsItsIDAsAdvertsComeAndGo(t *testing.T) {
	ids := map[string]bool{}
	for _, first := range []string{"", "div.ad 0,0,300,40 ( p 0,0,300,40 '$8' )"} {
		line := "main 0,0,800,600 ( " + first + " div 0,50,300,40 ( p 0,50,300,40 '$8' ) div 0,100,300,40 ( p 0,100,300,40 '{$8|$9}' ) )"
		for _, c := range underZone(t, line, zone.Zone{Selector: ".ad", Advert: true}) {
			ids[c.ID] = true
		}
	}
	if len(ids) != 1 {
		t.Errorf("one changed price has the ids %v", ids)
	}
}

func TestABlockOfAnotherColourHasNotMoved(t *testing.T) {
	var sides [2]compare.Side
	for i, ink := range []color.NRGBA{{0x0d, 0x6e, 0xfd, 0xff}, {0x6f, 0x42, 0xc1, 0xff}} {
		sides[i].Image = painted(domtest.Page("")).Image
		draw.Draw(sides[i].Image, image.Rect(50, 50, 200, 90), image.NewUniform(ink), image.Point{}, draw.Src)
	}
	if c, err := compare.Pair(t.Context(), sides[0], sides[1], compare.Settings{}); err != nil || len(c.Changes) != 1 || c.Changes[0].Kind != result.Changed {
		t.Errorf("got %+v, %v", c.Changes, err)
	}
}
