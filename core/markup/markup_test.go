package markup

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pagepair/core/result"
)

func pairOf(production, staging string, rules Rules) *Pair {
	return NewPair(Response{Source: production}, Response{Source: staging}, rules)
}

// seenBy names the oracles that see a difference, and checks that each has a change
// and a marked row exactly then.
func seenBy(t *testing.T, p *Pair) string {
	t.Helper()
	var names []string
	for _, oracle := range Oracles() {
		differs, errDiffers := p.Differs(oracle)
		changes, errChanges := p.Changes(oracle)
		view, errView := p.View(oracle)
		if err := errors.Join(errDiffers, errChanges, errView); err != nil {
			t.Fatal(err)
		}
		if differs != (len(changes) > 0) || differs != (len(view.Starts()) > 0) {
			t.Errorf("%s: differs is %v, with %d changes and %d marked places", oracle, differs, len(changes), len(view.Starts()))
		}
		if differs {
			names = append(names, string(oracle))
		}
	}
	return strings.Join(names, " ")
}

func TestWhatEachOracleSees(t *testing.T) {
	for _, c := range []struct{ name, production, staging, want string }{
		{"a word", "<p>$36</p>", "<p>$38</p>", "raw text"},
		{"a tag", "<p><b>Sale</b></p>", "<p><i>Sale</i></p>", "raw tag tag++"},
		{"a block's tag", "<div>a</div><div>b</div>", "<p>a</p><p>b</p>", "raw tag tag++"},
		{"a form's action", `<form action="/pay"></form>`, `<form action="/buy"></form>`, "raw tag++"},
		{"a lost attribute", `<input name="q">`, `<input>`, "raw tag++"},
		{"a comment", "<!-- 1 --><p>a", "<!-- 2 --><p>a", "raw"},
		{"a script", "<script>a()</script>", "<script>b()</script>", "raw"},
		{"indentation", "<ul><li>a b</li></ul>", "<ul>\n  <li>a\n b</li>\n</ul>", "raw"},
		{"quotes, case and order", `<a id="x" class="a b" href="/">a</a>`, `<A HREF=/ class='b  a' ID=x>a</A>`, "raw"},
		{"optional end tags", "<ul><li>a</li><li>b</li></ul>", "<ul><li>a<li>b</ul>", "raw"},
		{"a lost space", "<p><b>Total</b> 5</p>", "<p><b>Total</b>5</p>", "raw text"},
		{"a no-break space", "<p>5 kg</p>", "<p>5&nbsp;kg</p>", "raw text"},
		{"an entity escaped twice", "<p>a &amp; b</p>", "<p>a &amp;amp; b</p>", "raw text"},
		{"an accent as two characters", "<p>caf\u00e9", "<p>cafe\u0301", "raw"},
		{"the title", "<title>a</title>", "<title>b</title>", "raw text"},
		{"inside noscript", `<noscript><a href="/a">x</a></noscript>`, `<noscript><a href="/b">x</a></noscript>`, "raw tag++"},
		{"two rows swapped", "<p>a</p><p>b</p>", "<p>b</p><p>a</p>", "raw text"},
		{"broken markup", "<p><b>a</p></i><table><td>1<div", "<p><b>a</p></i><table><td>2<div", "raw text"},
		{"an empty response", "<p>a</p>", "", "raw text tag tag++"},
		{"nothing", "<p>a</p>", "<p>a</p>", ""},
	} {
		if got := seenBy(t, pairOf(c.production, c.staging, Rules{})); got != c.want {
			t.Errorf("%s is seen by %q, want %q", c.name, got, c.want)
		}
	}
}

func TestRules(t *testing.T) {
	date := []*regexp.Regexp{regexp.MustCompile(`\d{4}-\d\d-\d\d`)}
	for _, c := range []struct {
		name, production, staging string
		rules                     Rules
		want                      string
	}{
		{"a zone", `<div class=ad><b>x</b></div><p>a`, `<div class=ad><i>y</i></div><p>a`, Rules{Exclude: []string{".ad"}}, ""},
		{"a zone on one side only", `<p>a</p>`, `<div class=ad>y</div><p>a</p>`, Rules{Exclude: []string{".ad"}}, ""},
		{"beside a zone", `<div class=ad>x</div><p>a`, `<div class=ad>y</div><p>b`, Rules{Exclude: []string{".ad"}}, "raw text"},
		{"after a zone with no end tag", `<li class=ad>x<li>a`, `<li class=ad>y<li>b`, Rules{Exclude: []string{".ad"}}, "raw text"},
		{"outside what is included", `<nav>x</nav><main>a</main>`, `<nav>y</nav><main>a</main>`, Rules{Include: []string{"main"}}, ""},
		{"an include that matches nothing", `<p>a`, `<p>b`, Rules{Include: []string{"main"}}, "raw text"},
		{"an included element that is gone", `<main>a</main>`, `<div>a</div>`, Rules{Include: []string{"main"}}, "raw text tag tag++"},
		{"a selector that cannot be parsed", `<p>a`, `<p>b`, Rules{Exclude: []string{"p:nonsense("}}, "raw text"},
		{"a pattern", `<a href="/d/2024-01-02">On 2024-01-02</a>`, `<a href="/d/2025-03-04">On 2025-03-04</a>`, Rules{Patterns: date}, ""},
		{"beside a pattern", `<p>On 2024-01-02`, `<p>At 2025-03-04`, Rules{Patterns: date}, "raw text"},
		{"a chosen attribute", `<p data-x=1 id=a>`, `<p data-x=2 id=a>`, Rules{Attributes: []string{"data-*"}}, "raw tag++"},
		{"one that is not chosen", `<p id=a>`, `<p id=b>`, Rules{Attributes: []string{"data-*"}}, "raw"},
	} {
		if got := seenBy(t, pairOf(c.production, c.staging, c.rules)); got != c.want {
			t.Errorf("%s is seen by %q, want %q", c.name, got, c.want)
		}
	}
}

func TestOwnAddressesAreNoDifference(t *testing.T) {
	for _, c := range [][3]string{
		{`<a href="https://shop.example/cart">shop.example</a>`, `<a href="http://next.shop.example/v2/cart">next.shop.example</a>`, ""},
		{`<a href="/cart"></a><a href="/"></a>`, `<a href="/v2/cart"></a><a href="/v2"></a>`, ""},
		{`<script>u="https:\/\/shop.example\/a"</script>`, `<script>u="http:\/\/next.shop.example\/v2\/a"</script>`, ""},
		{`<a href="/in?to=https%3A%2F%2Fshop.example"></a>`, `<a href="/v2/in?to=http%3A%2F%2Fnext.shop.example%2Fv2"></a>`, ""},
		{`<a href="https://shop.example/cart"></a>`, `<a href="http://next.shop.example/v2/basket"></a>`, "raw tag++"},
		{`<a href="https://shop.example/cart"></a>`, `<a href="https://other.example/cart"></a>`, "raw tag++"},
	} {
		p := NewPair(Response{Source: c[0], Base: "https://shop.example"}, Response{Source: c[1], Base: "http://next.shop.example/v2"}, Rules{})
		if got := seenBy(t, p); got != c[2] {
			t.Errorf("%s is seen by %q, want %q", c[1], got, c[2])
		}
	}
}

func changesOf(t *testing.T, oracle result.Oracle, production, staging string) (summaries, ids []string) {
	t.Helper()
	changes, err := pairOf(production, staging, Rules{}).Changes(oracle)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range changes {
		summaries, ids = append(summaries, c.Summary), append(ids, c.ID)
	}
	return summaries, ids
}

func TestChangesNameTheirElement(t *testing.T) {
	for _, c := range []struct {
		oracle              result.Oracle
		production, staging string
		want                []string
	}{
		{result.Text, `<p id=price>$36</p><p>same</p>`, `<p id=price>$38</p><p>same</p><p class=new>Sale</p>`, []string{"#price: “$36” → “$38”", "body > p.new: added “Sale”"}},
		{result.TagAttributes, `<a id=go href=/a>x</a>`, `<a id=go href=/b>x</a>`, []string{"#go: href /a → /b"}},
		{result.Tag, `<div id=u><p></p><ul></ul></div>`, `<div id=u><p></p></div>`, []string{"#u > ul: removed <ul> </ul>"}},
	} {
		got, _ := changesOf(t, c.oracle, c.production, c.staging)
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.oracle, diff)
		}
	}
}

func TestAnIDStandsForOneEdit(t *testing.T) {
	id := func(around, from, to string) string {
		_, ids := changesOf(t, result.Text, fmt.Sprintf(around, from), fmt.Sprintf(around, to))
		if len(ids) != 1 {
			t.Fatalf("%d changes in %s", len(ids), around)
		}
		return ids[0]
	}
	first := id(`<h1>Home</h1><p id=a>%s</p>`, "Help", "Support")
	if id(`<h1>Cart</h1><ul><li>1</ul><p id=a>%s</p>`, "Help", "Support") != first {
		t.Error("one edit has two ids on two pages")
	}
	if id(`<h1>Home</h1><p id=a>%s</p>`, "Help", "Supper") == first || id(`<h1>Home</h1><p id=b>%s</p>`, "Help", "Support") == first {
		t.Error("another edit has the same id")
	}
}

func TestManyPlacesAreOneChangeThatCoversThemAll(t *testing.T) {
	page := func(word, last string) string {
		var b strings.Builder
		for i := range 300 {
			fmt.Fprintf(&b, "<h2>%d</h2><p>%s %d</p>", i, word, i)
		}
		return b.String() + last
	}
	summaries, ids := changesOf(t, result.Text, page("a", "x"), page("b", "x"))
	if len(summaries) != 1 || !strings.Contains(summaries[0], "300 places") {
		t.Fatalf("got %q", summaries)
	}
	if _, other := changesOf(t, result.Text, page("a", "x"), page("b", "y")); other[0] == ids[0] {
		t.Error("accepting it would excuse a further edit")
	}
}

func marked(view View) (words []string) {
	for _, row := range view {
		for _, span := range slices.Concat(row.Production.Spans, row.Staging.Spans) {
			if span.Marked {
				words = append(words, span.Text)
			}
		}
	}
	return words
}

func TestMinifiedSourceIsMarkedToTheWord(t *testing.T) {
	page := func(price string) string {
		return strings.Repeat("<li><a href=/x>item</a></li>", 200) + "<p>Total today: " + price + " dollars</p>" + strings.Repeat("<br>", 50)
	}
	view, err := pairOf(page("36.00"), page("38.00"), Rules{}).View(result.Raw)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"36.00", "38.00"}, marked(view)); diff != "" || len(view) < 200 {
		t.Errorf("%d rows (-want +got):\n%s", len(view), diff)
	}
	if folded := view.Fold(2); len(folded) != 7 || folded[3].Change == "" {
		t.Errorf("folded to %d rows", len(folded))
	}
	if narrow := view.Wrap(16); !slices.Equal(marked(narrow), marked(view)) || len(narrow) <= len(view) {
		t.Errorf("wrapping gave %d rows, marked %q", len(narrow), marked(narrow))
	}
}

func TestMarkupNestedTooDeeplyIsAnErrorButRawStillJudges(t *testing.T) {
	p := pairOf(strings.Repeat("<div>", 5000)+"a", strings.Repeat("<div>", 5000)+"b", Rules{})
	if _, err := p.Differs(result.Text); err == nil || !strings.Contains(err.Error(), "never closed") {
		t.Errorf("text: %v", err)
	}
	if differs, err := p.Differs(result.Raw); !differs || err != nil {
		t.Errorf("raw: %v, %v", differs, err)
	}
}

func TestInertPageReachesNothing(t *testing.T) {
	page, err := Inert(Response{Source: `<meta http-equiv=refresh content="0;url=//h.test"><link rel=preconnect href=//h.test><base href=//h.test>
		<script>alert(1)</script><a href=//h.test ping=//h.test>kept</a><img src=//h.test srcset=//h.test><iframe src=//h.test></iframe>
		<object data=//h.test></object><svg><image xlink:href=//h.test /></svg><template><img src=//h.test></template>`})
	if err != nil || strings.Contains(page, "=\"//h.test") || strings.Contains(page, "alert") || strings.Contains(page, "http-equiv") || !strings.Contains(page, "kept") {
		t.Errorf("%v: %s", err, page)
	}
	if page, _ := Inert(Response{Source: "<b>", Type: "application/json"}); !strings.Contains(page, "&lt;b&gt;") {
		t.Errorf("data became markup: %s", page)
	}
}

// Tags drawn at random make the misnested markup in which a shortcut would go wrong.
// seenBy holds Differs, which takes the shortcut, against Changes, which never does.
func TestTheShortcutAgreesWithTheParser(t *testing.T) {
	pieces := strings.Fields(`<p> </p> <b_x=?> </b> <a_href=/?> <a_x=?> </a> <svg> </svg> <svg/> <math> <foreignObject> <script> </script> <style> </style> <title> </title>
		<textarea> <select> </select> <table> <td> <noscript> </noscript> <template> </template> <frameset> <input_value=?> <input_type=?> <font_color=?> <body_x=?>
		<!--?--> <![CDATA[?]]> <!-- --> ? a _ <i_class=?>`)
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	for range 8000 {
		var sources [2]string
		for range 1 + random.IntN(12) {
			piece := strings.ReplaceAll(pieces[random.IntN(len(pieces))], "_", " ")
			for side := range sources {
				sources[side] += strings.ReplaceAll(piece, "?", []string{"1", "hidden"}[random.IntN(2)])
			}
		}
		p := pairOf(sources[0], sources[1], []Rules{{}, {Attributes: []string{"id"}, Exclude: []string{"[x='1']", ".hidden"}}}[random.IntN(2)])
		if sources[0] == sources[1] || !p.alike() {
			continue
		}
		taken++
		if seenBy(t, p); t.Failed() {
			t.Fatalf("%q against %q", sources[0], sources[1])
		}
	}
	if taken < 400 {
		t.Errorf("the shortcut was taken only %d times", taken)
	}
}

func FuzzOracles(f *testing.F) {
	f.Add("<p class=ad>a<p>b", "<table><div class=ad>x<td><main>b</table>")
	f.Add("<main><b class=ad>1<p>2</b>3</main>", "<svg><title/><p class=ad></svg><noscript><a pagepair-tag=9></noscript>")
	f.Add("a\n\nb", "<frameset><body class=ad><template><tr class=ad></template>\x00\xff")
	f.Add("<svg><script>a</script><![CDATA[b]]></svg><!--1-->", "<svg><script>c</script><![CDATA[d]]></svg><!--2-->")
	f.Add("<table><input type=hidden value=1><p x=1>", "<table><input type=text value=2><p x=2>")
	f.Add("<p><b x=1><b x=1><b x=1><b x=1></p>a", "<p><b x=1><b x=1><b x=1><b x=2></p>a")
	f.Fuzz(func(t *testing.T, a, b string) {
		for _, rules := range []Rules{{}, {Attributes: []string{"id"}, Exclude: []string{"[x='1']"}}, {Exclude: []string{".ad"}, Include: []string{"main"}}} {
			p := pairOf(a, b, rules)
			if _, err := p.parse(); err != nil {
				return
			}
			if seen := seenBy(t, p); rules.Exclude == nil && (a != b) != strings.HasPrefix(seen, "raw") {
				t.Errorf("seen by %q", seen)
			}
			view, _ := p.View(result.Raw)
			view.Wrap(3).Fold(1)
		}
	})
}
