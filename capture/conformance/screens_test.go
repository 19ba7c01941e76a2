package conformance

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"pagepair/core/browser"
	"pagepair/core/dom"
	"pagepair/core/result"
)

// labelled is a green box with a word, as what a script shows must have a text or a picture.
const labelled = `<div id=found class="box ok" style="color:lime">Found</div>`

// virtualList has 9 rows of 100 px, of which only those in view exist. The seventh is the green box.
func virtualList(scroller, top, size string) string {
	return script(`const draw=()=>{const first=Math.floor(` + top + `/100);rows.innerHTML='';for(let i=first;i<Math.min(9,first+` + size + `/100+1);i++)` +
		"rows.insertAdjacentHTML('beforeend',`<div style='position:absolute;top:${i*100}px'>${i==6?'" + labelled + "':'Row '+i}</div>`)};" + scroller + `.addEventListener('scroll',draw);draw()`)
}

func TestWhatOnePictureLacksIsOnALaterScreen(t *testing.T) {
	type later struct {
		body string
		kind result.PartKind
		// seamless is the height of the screen, if its stops must join into the part as it would be if it were opened up.
		seamless int
		watched  bool
		// wheelToo is set if a classic browser, which knows no listeners, finds the part a second time with the wheel.
		wheelToo bool
	}
	const rows = `<div id=rows style="position:relative;height:900px"></div>`
	const fullPage = `<style>html,body{height:100%;overflow:hidden}section{height:100vh}</style>`
	cases(t, map[string]later{
		"under a bar":           {body: gap(400) + labelled + gap(900) + `<div style="position:fixed;bottom:0;width:100%;height:120px;background:gray">Cookies</div>`, kind: result.Covered},
		"under a dialog":        {body: labelled + `<style>::backdrop{background:gray}</style><dialog id=d>Hello</dialog>` + script(`d.showModal()`), kind: result.Covered},
		"virtual list":          {body: gap(300) + rows + virtualList("window", "Math.max(scrollY-300,0)", "200"), kind: result.Scripted},
		"virtual list in a box": {body: `<div id=list style="width:200px;height:200px;overflow:auto">` + rows + `</div>` + gap(900) + virtualList("list", "list.scrollTop", "200"), kind: result.Scripted, seamless: 900},
		"moved by a script": {body: `<div style="position:fixed;inset:0;overflow:hidden"><div id=c>Top` + gap(876) + labelled + `</div></div>` + gap(1000) +
			script("onscroll=()=>c.style.transform=`translateY(${-scrollY}px)`"), kind: result.Scripted, seamless: 1000, wheelToo: true},
		"pinned section": {body: `<div style="height:1500px"><div id=pin style="position:sticky;top:0;height:100vh">First</div></div>` +
			script(`onscroll=()=>pin.innerHTML=scrollY>400&&scrollY<800?'`+labelled+`':'First'`), kind: result.Scripted},
		"slides on the wheel": {body: fullPage + `<div id=deck><section>One</section><section>Two</section><section>` + labelled + `</section></div>` +
			script("let at=0;addEventListener('wheel',()=>deck.style.transform=`translateY(${-Math.min(++at,2)*100}vh)`)"), kind: result.Scripted, seamless: 3 * height},
		"box on the wheel": {body: `<div id=m style="height:300px;overflow:hidden">` + numberedRows(12) + labelled + `</div>` + gap(900) +
			script(`m.onwheel=e=>{e.preventDefault();m.scrollTop+=60}`), kind: result.Scripted, seamless: 12*40 + 100},
		"pictures in a box":    {body: `<div style="width:200px;overflow:auto;white-space:nowrap"><span style="margin-right:400px">Gallery</span><img id=found src=/_/green.svg></div>`, kind: result.Scrolled},
		"slides with pictures": {body: `<div style="width:200px;overflow:hidden"><div style="display:flex;width:600px;transform:translateX(-400px)"><p style="flex:1"><img id=found src=/_/green.svg><p style="flex:1">Two<p style="flex:1">Three</div></div>`, kind: result.Scrolled},
		"fixed background":     {body: gap(900) + `<div id=found style="width:100px;height:300px;background:url(/_/green.svg) fixed"></div>` + gap(500), kind: result.Scrolled},
		"bar on scrolling":     {body: gap(1200) + `<div id=bar hidden style="position:fixed;bottom:0">` + labelled + `</div>` + script(`onscroll=()=>bar.hidden=scrollY<200`), kind: result.Passing},
		"after some seconds":   {body: `<a href=/>Home</a><div id=slot></div>` + script(`setTimeout(()=>slot.innerHTML='`+labelled+`',5000)`), kind: result.Passing, watched: true},
	}, func(t *testing.T, s *subject, c later) {
		if c.watched {
			s.watches(t)
		}
		got := s.shoot(t, page(t, c.body))
		if s.classic && c.wheelToo {
			got.Screens = got.Screens[:min(len(got.Screens), 2)]
		}
		if len(got.Screens) != 2 || got.Screens[1].Part.Kind != c.kind || len(got.Gaps) > 0 {
			t.Fatalf("got %s and the gaps %q, want one later screen of the kind %s", partsOf(got), got.Gaps, c.kind)
		}
		screen := got.Screens[1]
		p := paintOfScreen(t, screen)
		if p.green < 100*100 || c.seamless > 0 && (screen.Size[1] != c.seamless || p.green != 100*100) {
			t.Errorf("got %d green pixels in %v, want the whole box; a seamless screen would be %d high", p.green, screen.Size, c.seamless)
		}
		var around dom.Box
		boxes, _ := screen.Elements.Match("#found")
		for _, box := range boxes {
			around = around.Joined(box)
		}
		if !around.Covers(dom.BoxOf(p.greenBox, 1), 1) {
			t.Errorf("the picture has the box at %v, and the snapshot at %v", p.greenBox, boxes)
		}
	})
}

func numberedRows(count int) string {
	var rows strings.Builder
	for i := range count {
		fmt.Fprintf(&rows, `<div style="height:40px">Row %d</div>`, i)
	}
	return rows.String()
}

func partsOf(c *browser.Capture) (parts []string) {
	for _, s := range c.Screens[1:] {
		parts = append(parts, fmt.Sprint(s.Title, s.Part))
	}
	return parts
}

func TestOrdinaryPagesHaveOneScreen(t *testing.T) {
	cases(t, map[string]string{
		"bar that shrinks": `<nav id=n style="position:fixed;top:0;background:gray">Menu</nav>` + gap(1200) + script(`onscroll=()=>n.style.padding=scrollY?0:'9px'`),
		"map":              `<div id=m style="height:300px;overflow:hidden"><p id=z style="height:900px">Scale 1</p></div>` + gap(900) + script(`let n=1;m.onwheel=e=>{e.preventDefault();z.textContent='Scale '+ ++n}`),
		"text in a box":    `<div style="width:200px;height:100px;overflow:auto" onscroll="this.title=this.scrollTop">` + numberedRows(9) + `</div>` + gap(900),
	}, func(t *testing.T, s *subject, body string) {
		s.leads(t)
		if got := s.shoot(t, page(t, body)); len(got.Screens) != 1 || len(got.Gaps) > 0 {
			t.Errorf("got %s and the gaps %q", partsOf(got), got.Gaps)
		}
	})
}

func TestWhatNoScreenShowsIsUnseen(t *testing.T) {
	cases(t, map[string]string{
		"stayed invisible":      gap(600) + `<div style="opacity:0;height:300px">Never</div>` + script(`onscroll=()=>{}`),
		"wheel did not move it": `<main id=m style="height:100vh;overflow:hidden">` + numberedRows(30) + `</main>` + script(`m.addEventListener('touchmove',()=>{})`),
		"lies in a frame":       framed("", `<div id=list style="height:120px;overflow:auto"><div style="height:2000px">`+numberedRows(4)+`</div></div>`+script(`list.onscroll=()=>{}`)),
	}, func(t *testing.T, s *subject, body string) {
		s.leads(t)
		wantGap(t, s.shoot(t, page(t, body)), strings.ReplaceAll(t.Name()[strings.LastIndex(t.Name(), "/")+1:], "_", " "))
	})
}

func TestTwoSidesGetTheSameChanceAndAddress(t *testing.T) {
	t.Parallel()
	inEachEngine(t, func(t *testing.T, s *subject) {
		t.Parallel()
		s.watches(t)
		body := box + `<p id=p></p>` + script(`p.textContent=[Math.random(),new Date,Intl.DateTimeFormat('en',{timeStyle:'long'}).format(),location.href];`+
			`document.cookie='kept=1;expires='+new Date(Date.now()+6e4).toUTCString();if(document.cookie&&new Date().getFullYear()==2020)ok()`)
		production, staging := page(t, body), page(t, body)
		var shots [3][]byte
		for i, r := range []browser.Request{production, staging, staging} {
			r.Clock, r.Seed = time.Date(2020, 2, 2, 0, 0, 0, 0, time.UTC), uint64(1+i/2)
			r.Aliases = []browser.Pair{{Name: staging.Site.Origin.Host, Value: production.Site.Origin.Host}}
			got := s.shoot(t, r)
			wantGreen(t, got)
			shots[i] = got.Screens[0].PNG
		}
		if !bytes.Equal(shots[0], shots[1]) || bytes.Equal(shots[1], shots[2]) {
			t.Error("want the same picture from both sides, and another from another seed")
		}
	})
}

func TestALateTimerChangesNothing(t *testing.T) {
	inEach(t, func(t *testing.T, s *subject) {
		t.Parallel()
		s.watches(t)
		site := serve(t, routes{
			"/{$}":  html(`<a href=/>Home</a><p id=p></p>` + script(`setTimeout(()=>{fetch('/read',{method:'POST'});p.textContent='Marked as read'},5000)`)),
			"/read": func(http.ResponseWriter, *http.Request) { t.Error("the timer's POST was sent") },
		})
		if got := s.shoot(t, request(site+"/")); len(got.Screens) != 2 {
			t.Errorf("got %s, so the timer has not fired", partsOf(got))
		}
	})
}
