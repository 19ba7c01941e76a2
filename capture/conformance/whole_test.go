package conformance

import (
	"image"
	"net/http"
	"slices"
	"strings"
	"testing"

	"pagepair/core/browser"

	"pagepair/core/dom"
	"pagepair/core/project"
	"pagepair/core/result"
)

func TestTheWholePageIsCaptured(t *testing.T) {
	type whole struct {
		body string
		size [2]int
		at   image.Point // of the one green box
	}
	const shell = `<style>html,body{height:100%;overflow:hidden}</style>`
	cases(t, map[string]whole{
		"short":                     {green, [2]int{width, height}, image.Pt(0, 0)},
		"very tall":                 {gap(19900) + green, [2]int{width, 20000}, image.Pt(0, 19900)},
		"across strips":             {gap(4030) + green + gap(70), [2]int{width, 4200}, image.Pt(0, 4030)},
		"wide":                      {`<div class="box ok" style="margin-left:1900px"></div>`, [2]int{2000, height}, image.Pt(1900, 0)},
		"right to left":             {`<body dir=rtl><div class="box ok" style="margin-right:1900px"></div>`, [2]int{2000, height}, image.Pt(0, 0)},
		"100vh":                     {`<div style="height:100vh"></div>` + green + gap(900), [2]int{width, height + 1000}, image.Pt(0, height)},
		"fixed bar":                 {`<div class="box ok" style="position:fixed;top:0"></div>` + gap(5000), [2]int{width, 5000}, image.Pt(0, 0)},
		"sticky bar":                {`<div class="box ok" style="position:sticky;top:0"></div>` + gap(1900), [2]int{width, 2000}, image.Pt(0, 0)},
		"inner scroller":            {shell + `<main style="height:100%;overflow:auto">` + gap(1900) + green + `</main>`, [2]int{width, 2000}, image.Pt(0, 1900)},
		"fixed scroller":            {`<main style="position:fixed;inset:0;overflow:auto">` + gap(1900) + green + `</main>`, [2]int{width, 2000}, image.Pt(0, 1900)},
		"frame of another site":     {gap(1900) + framed("OTHER", green) + gap(50), [2]int{width, 2100}, image.Pt(0, 1900)},
		"frame that fills the page": {strings.Replace(framed("OTHER", gap(1900)+green), "display:block", "display:block;width:100%;height:100vh", 1), [2]int{width, 2000}, image.Pt(0, 1900)},
		"locked by a wall":          {shell + `Start` + gap(1876) + green + `<div style="position:fixed;inset:0;background:#0008"><button>OK</button></div>`, [2]int{width, 2000}, image.Pt(0, 1900)},
		"scroll snap":               {`<style>html{scroll-snap-type:y mandatory}div{scroll-snap-align:start}</style>` + gap(300) + gap(300) + gap(300) + green + gap(300), [2]int{width, 1300}, image.Pt(0, 900)},
	}, func(t *testing.T, s *subject, c whole) {
		got := s.shoot(t, page(t, c.body))
		want := image.Rect(0, 0, 100, 100).Add(c.at)
		if p := wantGreen(t, got); got.Screens[0].Size != c.size || p.greenBox != want || p.green != 100*100 {
			t.Errorf("got %d green pixels in %v of %v, want all of %v of %v", p.green, p.greenBox, got.Screens[0].Size, want, c.size)
		}
		wantBox(t, got, ".box", want)
	})
}

func wantBox(t *testing.T, c *browser.Capture, selector string, r image.Rectangle) {
	t.Helper()
	want := dom.Box{float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)}
	if boxes, err := c.Screens[0].Elements.Match(selector); err != nil || !slices.Equal(boxes, []dom.Box{want}) {
		t.Errorf("the snapshot has %s at %v (%v), want %v", selector, boxes, err, want)
	}
}

func TestWhatACaptureHolds(t *testing.T) {
	checks(t, map[string]func(*testing.T, *subject){
		"an endless feed is cut": func(t *testing.T, s *subject) {
			s.leads(t)
			got := s.shoot(t, page(t, gap(600)+`<p id=end>.</p>`+script(`new IntersectionObserver(([e])=>e.isIntersecting&&end.insertAdjacentHTML('beforebegin','`+gap(100)+`')).observe(end)`)))
			wantGap(t, got, "keeps growing")
			if got.Screens[0].Size[1] < 100*100 || got.Screens[0].Size[1] > 110*100 {
				t.Errorf("the page is %d high, want about 100 loads of 100", got.Screens[0].Size[1])
			}
		},
		"hidden elements take no room": func(t *testing.T, s *subject) {
			r := page(t, green+script(`setTimeout(()=>document.body.insertAdjacentHTML('afterbegin','<div id=banner class=box></div>'),500)`))
			r.Hide = []string{"#banner"}
			if p := wantGreen(t, s.shoot(t, r)); p.greenBox.Min.Y != 0 {
				t.Errorf("the box is at %v", p.greenBox)
			}
		},
		"elements in frames and shadow roots": func(t *testing.T, s *subject) {
			got := s.shoot(t, page(t, gap(50)+framed("OTHER", `<div id=far class=box></div>`)+framed("", `<div id=near class=box></div>`)+inShadow("open", `<div id=shaded class=box></div>`)))
			for selector, y := range map[string]int{"#far": 50, "#near": 200, "#shaded": 350} {
				wantBox(t, got, selector, image.Rect(0, y, 100, y+100))
			}
		},
		"address, links and source": func(t *testing.T, s *subject) {
			body := `<a href=/a>Ä</a><a href=/file download>File</a>` + script(`document.body.insertAdjacentHTML('beforeend','<a href="b?x=1">B</a>')`)
			site := serve(t, routes{"/old": redirect("/new"), "/new": html(body)})
			got := s.shoot(t, request(site+"/old"))
			if want := []string{site + "/a", site + "/b?x=1"}; got.URL != site+"/new" || !slices.EqualFunc(got.Links, want, func(l browser.Link, url string) bool { return l.URL == url }) || string(got.HTML) != head+body {
				t.Errorf("got %s with the links %v and the source %q", got.URL, got.Links, got.HTML)
			}
		},
		"a strict content security policy": func(t *testing.T, s *subject) {
			site := serve(t, routes{"/{$}": func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Content-Security-Policy", "default-src 'none'; img-src 'self'; require-trusted-types-for 'script'")
				status(http.StatusTeapot, `<!doctype html><img src="/_/green.svg?ms=300">`)(w, r)
			}})
			got := s.shoot(t, request(site+"/"))
			if wantGreen(t, got); got.Status != http.StatusTeapot {
				t.Errorf("got HTTP %d", got.Status)
			}
		},
		"no page sees what another left": func(t *testing.T, s *subject) {
			r := page(t, box+script(`if(!document.cookie&&!localStorage.seen)ok();document.cookie='seen=1';localStorage.seen=1`))
			wantGreen(t, s.shoot(t, r))
			wantGreen(t, s.shoot(t, r))
		},
	})
}

func TestSettingsReachThePage(t *testing.T) {
	type setting struct {
		change func(*browser.Request)
		holds  string
		// excuse is part of the warning of a browser that cannot do it.
		excuse string
	}
	cases(t, map[string]setting{
		"desktop": {func(*browser.Request) {}, `innerWidth==800&&innerHeight==500&&matchMedia('(hover:hover) and (prefers-color-scheme:light)').matches`, "light scheme"},
		"narrow":  {func(r *browser.Request) { r.Viewport.Width = 320 }, `innerWidth==320`, "-"},
		"dark":    {func(r *browser.Request) { r.Viewport.Dark = true }, `matchMedia('(prefers-color-scheme:dark)').matches`, "-"},
		"density": {func(r *browser.Request) { r.Viewport.Density = 2 }, `devicePixelRatio==2&&innerWidth==800`, "-"},
		"phone":   {func(r *browser.Request) { r.Viewport = browser.Viewport{Width: 390, Height: 700, Phone: true} }, `/Mobile/.test(navigator.userAgent)&&innerWidth==390`, "-"},
		"locale":  {func(r *browser.Request) { r.Locale = "de-DE" }, `navigator.language=='de-DE'&&(1.5).toLocaleString()=='1,5'`, "locale"},
		"zone":    {func(r *browser.Request) { r.TimeZone = "Asia/Tokyo" }, `new Date(0).getHours()==9`, "time zone"},
	}, func(t *testing.T, s *subject, c setting) {
		r := page(t, box+script(`if(`+c.holds+`)ok()`))
		c.change(&r)
		if warnings := s.supports(t, r); s.classic && mentions(warnings, c.excuse+" ") {
			t.Skip(strings.Join(warnings, "; "))
		}
		got := s.shoot(t, r)
		scale := max(int(r.Viewport.Density), 1)
		if p := wantGreen(t, got); p.greenBox.Dx() != 100*scale || got.Screens[0].Size != [2]int{r.Viewport.Width * scale, r.Viewport.Height * scale} || got.Scale != float64(scale) {
			t.Errorf("got a box of %v in %v at scale %v", p.greenBox, got.Screens[0].Size, got.Scale)
		}
	})
}

func TestAPageTooLargeForAPictureIsStillLookedAt(t *testing.T) {
	wide := func(colour string) http.HandlerFunc {
		return html(`<div class="box" style="margin-left:16100px;background:` + colour + `"></div>`)
	}
	endless := html(gap(2_000_000))
	pairs := runApp(t, project.App{
		URL:        serve(t, routes{"/equal": wide("teal"), "/edited": wide("teal"), "/endless": endless}),
		StagingURL: serve(t, routes{"/equal": wide("teal"), "/edited": wide("navy"), "/endless": endless}),
		Pages:      []project.Page{{Path: "/equal"}, {Path: "/edited"}, {Path: "/endless"}},
		Browsers:   []project.Browser{choiceOf(t, "chrome")},
	})
	wantFinding(t, pairs["sites/chrome/800x500/equal"], "")
	// The change lies outside the picture, so it has no outline.
	edited := pairs["sites/chrome/800x500/edited"]
	if got := summaries(edited); edited.Status != result.Different || len(got) != 1 || !strings.HasPrefix(got[0], "/edited differs in the part that is too large") {
		t.Errorf("a change beyond the picture gives %s %s with the findings %q", edited.Status, edited.Error, got)
	}
	if got := pairs["sites/chrome/800x500/endless"]; got.Status != result.Error || !strings.Contains(got.Error, "1,000 megapixels") {
		t.Errorf("a page of 1,600 megapixels gives %s: %q", got.Status, got.Error)
	}
}
