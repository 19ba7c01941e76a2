package conformance

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"

	"pagepair/core/browser"
	"pagepair/core/dom"
)

const materialsSheet = `@import "gone-import.css";
@font-face { font-family: Mono; src: url(mono.ttf) }
@font-face { font-family: Twin; src: url(gone-first.woff2), url(twin.ttf) }
@font-face { font-family: Bold; src: url(bold.ttf) }
@font-face { font-family: "Lost Face"; src: url(gone.woff2) }
@font-face { font-family: Unused; src: url(unused.ttf) }
@font-face { font-family: Local; src: local("No Such Font") }
:root { --ink: blue }
#ruled { color: var(--ink) }
p.ruled, .other { margin: 1px; & b { color: red } }
@media (min-width: 100px) { .ruled::before { content: "a" } }
@media print { .ruled { color: black } }
li::marker { color: gray }
@scope (ul) { li { top: 0 } }`

const materialsPage = `<link rel=stylesheet href="/css/site.css?v=1"><link rel=stylesheet href=/gone.css><link rel=stylesheet href=/text.css>
<link rel=stylesheet href=/empty.css><link rel=stylesheet href=OTHER/gone-far.css><link rel=stylesheet href=OTHER/_/ok.css>
<p id=ruled class=ruled style="padding:2px"><b>Bold</b></p><ul><li id=item>Item</ul><p id=hidden style="color:red">Hidden</p>
<img id=red src=red.svg><img id=renamed src=/red-3fa9.svg><img id=blue src=/gone-src.png srcset="/blue.svg 1x"><img id=far src=OTHER/_/green.svg>
<img src=/gone.png><img src=/text.png><img src=/blocked/a.png><img src="">
<div class=box style="background:url(/back.svg)"></div><div class=box style="background:url(/gone-back.png),url(/blocked/b.png)"></div>
<div hidden style="background:url(/unused.png)"></div><svg width=9 height=9><image href=/gone-svg.png width=9 height=9 /></svg>
<p id=mono style="font-family:Mono,Unused">a<p id=twin style="font-family:Missing,Twin,serif">b<p id=bold style="font-family:Bold">c
<p id=lost style="font-family:'Lost Face',Local,serif">d<p id=serif style="font-family:serif">e</p>
<div><template shadowrootmode=open><style>i { color: teal }</style><i id=shadowed>f</i><img src=/gone-shadow.png></template></div>
<iframe srcdoc="<style>u { color: navy }</style><u id=framed>g</u><img src=/gone-frame.png>"></iframe>`

func TestSnapshotsHoldRulesFilesAndFonts(t *testing.T) {
	t.Parallel()
	inEachEngine(t, func(t *testing.T, s *subject) {
		t.Parallel()
		var asked journal
		file := func(kind, body string) http.HandlerFunc {
			return func(w http.ResponseWriter, r *http.Request) {
				asked.note(w, r)
				w.Header().Set("Content-Type", kind)
				_, _ = io.WriteString(w, body)
			}
		}
		picture := func(colour string) http.HandlerFunc {
			return file("image/svg+xml", `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="7" fill="`+colour+`"/></svg>`)
		}
		other := otherSite(serve(t, nil))
		r := request(serve(t, routes{
			"/{$}": html(strings.ReplaceAll(materialsPage, "OTHER", other)), "/css/site.css": file("text/css", materialsSheet), "/empty.css": file("text/css", ""),
			"/text.css": file("text/html", "<p>Not found"), "/text.png": file("text/html", "<p>Not found"), "/unused.png": picture("red"),
			"/red.svg": picture("red"), "/red-3fa9.svg": picture("#f00"), "/back.svg": picture("red"), "/blue.svg": picture("blue"),
			"/css/mono.ttf": file("font/ttf", string(gomono.TTF)), "/css/twin.ttf": file("font/ttf", string(gomono.TTF)),
			"/css/bold.ttf": file("font/ttf", string(gobold.TTF)), "/css/unused.ttf": file("font/ttf", string(gobold.TTF)),
		}) + "/")
		r.Hide, r.Block = []string{"#hidden"}, browser.ParseBlocks([]string{"**/blocked/**"})
		if s.name == "chromedriver-classic" {
			t.Skip("it cannot block")
		}
		tree := dom.NewTree(s.shoot(t, r).Screens[0].Elements)
		wantRules(t, tree)
		if far := slices.ContainsFunc(slices.Collect(maps.Values(tree.Rules)), func(r dom.Rule) bool { return r.File == other+"/_/ok.css" }); far == s.classic {
			t.Errorf("the other site's rule was recorded: %v", far)
		}
		wantFailedFiles(t, tree, other, s.name == "chrome" || s.name == "firefox")
		wantPrints(t, tree)
		if got := asked.sorted(); mentions(got, "unused") {
			t.Errorf("asked for %q, want only what the page uses", got)
		}
	})
}

func withID(tree *dom.Tree, id string) int {
	return slices.IndexFunc(tree.Elements, func(e dom.Element) bool { return slices.Contains(e.Attributes, [2]string{"id", id}) })
}

func wantRules(t *testing.T, tree *dom.Tree) {
	t.Helper()
	ruled := withID(tree, "ruled")
	for i, want := range map[int]string{
		0:                        "/css/site.css :root [[--ink blue]]",
		ruled:                    "/css/site.css p.ruled, .other [[margin 1px]]; /css/site.css #ruled [[color var(--ink)]]; [[padding 2px]]",
		ruled + 1:                `/css/site.css @media (min-width: 100px) .ruled::before [[content "a"]]`,
		ruled + 2:                "/css/site.css :is(p.ruled, .other) b [[color red]]",
		withID(tree, "item"):     "/css/site.css li::marker ::marker [[color gray]]; /css/site.css @scope (ul) :is(ul) li [[top 0px]]",
		withID(tree, "hidden"):   "[[color red]]",
		withID(tree, "shadowed"): "i [[color teal]]",
		withID(tree, "framed"):   "u [[color navy]]",
	} {
		var got []string
		for name := range strings.FieldsSeq(tree.Elements[i].Rules) {
			r := tree.Rules[name]
			got = append(got, strings.Join(strings.Fields(fmt.Sprintln(r.File, r.Within, r.Selector, r.Pseudo, r.Declarations)), " "))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s has the rules %q, want %s", tree.Tag(i), got, want)
		}
	}
}

func wantFailedFiles(t *testing.T, tree *dom.Tree, other string, tellsAll bool) {
	t.Helper()
	var got []string
	for _, f := range tree.Files {
		if f.Failed && !tellsAll && f.Status == 0 {
			f.Status = http.StatusNotFound
			if f.Address == "/text.png" {
				f.Status = http.StatusOK
			}
		}
		if f.Failed {
			got = append(got, strings.TrimSpace(fmt.Sprintln(f.Kind, f.Address, f.Status, f.Family)))
		}
	}
	slices.Sort(got)
	want := []string{
		"background /gone-back.png 404", "font /css/gone.woff2 404 Lost Face",
		"picture /gone-frame.png 404", "picture /gone-shadow.png 404", "picture /gone-svg.png 404", "picture /gone.png 404", "picture /text.png 200",
		"style sheet /css/gone-import.css 404", "style sheet /gone.css 404", "style sheet /text.css 200", "style sheet " + other + "/gone-far.css 404",
	}
	if !slices.Equal(got, want) {
		t.Errorf("these failed:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func wantPrints(t *testing.T, tree *dom.Tree) {
	t.Helper()
	picture := func(id string) string { return tree.PictureOf(withID(tree, id)).Print }
	if red := picture("red"); red == "" || picture("renamed") != red || !slices.Contains(tree.Files, dom.File{Kind: dom.Background, Address: "/back.svg", Print: red}) || picture("blue") == red || picture("blue") == "" || picture("far") != "" {
		t.Errorf("got the files %+v, want one print for the red pictures, another for the blue, and none from the other site", tree.Files)
	}
	font := func(id string) string { return tree.FontPrint(withID(tree, id)) }
	if mono := font("mono"); mono == "" || font("twin") != mono || font("bold") == mono || font("serif") == mono || font("lost") != font("serif") {
		t.Errorf("got the fonts %q, want Mono equal to Twin only, and Lost Face to serif", tree.Fonts)
	}
}
