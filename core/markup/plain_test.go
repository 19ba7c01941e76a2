package markup

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func spellTree(out *strings.Builder, n *html.Node) {
	attributes := slices.SortedFunc(slices.Values(n.Attr), func(a, b html.Attribute) int { return strings.Compare(a.Key, b.Key) })
	fmt.Fprintf(out, "(%d %s %q %d %q", n.Type, n.Namespace, n.Data, n.DataAtom, attributes)
	for child := range n.ChildNodes() {
		spellTree(out, child)
	}
	out.WriteString(")")
}

// parseTwins holds parsePlain against the library, and reports whether it took the source.
func parseTwins(t *testing.T, source string) bool {
	t.Helper()
	fast := parsePlain(source)
	if fast == nil {
		return false
	}
	slow, err := parseAny(source)
	if err != nil {
		t.Fatalf("%q was taken, which the library refuses: %v", source, err)
	}
	var got, want strings.Builder
	spellTree(&got, fast)
	if spellTree(&want, slow); got.String() != want.String() {
		t.Fatalf("%q gives\n%s\nand in the library\n%s", source, &got, &want)
	}
	return true
}

// nested closes what it opens, but heeds no rule on what may stand where.
func nested(random *rand.Rand, depth int) string {
	pick := func(list string) string { all := strings.Split(list, "|"); return all[random.IntN(len(all))] }
	var out strings.Builder
	for range random.IntN(3) {
		if depth == 0 || random.IntN(4) == 0 {
			out.WriteString(pick("a| |\n|\nb|&amp;&copy|&#10;|&#13;|&#0;|é|<!-- &lt; -->|<!--->|<br>|<hr/>|<img src=a/>|<input type=hidden>|<col>|<path d='M0'/>|<|</p>|<p>"))
			continue
		}
		name := pick("div|p|a|b|B|i|span|ul|ol|li|dl|dd|dt|h1|h2|table|table><tr><td|tbody|tr|td|caption|colgroup|select|select><option|option|optgroup|datalist|svg|g|title|" +
			"form|button|pre|script|style|iframe|noscript|object|marquee|ruby|rt|label|x-y|template|textarea|font|search|address|menu|summary|selectedcontent")
		closing := strings.Split(name, "><")
		slices.Reverse(closing)
		fmt.Fprintf(&out, "<%s%s>%s</%s>", name, pick(`||| id=a| CLASS="b c" a| href='?a&copy=1&amp;b'| viewBox="0 1"| a=1 a=2| a = 1|/| size=2`), nested(random, depth-1), strings.Join(closing, "></"))
	}
	return out.String()
}

var heads = []string{"<!doctype html>\n<html><head><title>a</title></head>\n<body class=a>", "<body>", "<b><body>", "<script>'<body>'</script><body>", "<body title='>'>", "<table><body>", "<!<body>", "<form></form><body>"}

func TestPlainParsingEqualsItsTwin(t *testing.T) {
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	const rounds = 20000
	for i := range rounds {
		if parseTwins(t, heads[max(0, random.IntN(3*len(heads))-2*len(heads))]+nested(random, 4)+[]string{"", "</body>\n</html>\n", "</body>a"}[i%3]) {
			taken++
		}
	}
	if taken < rounds/10 {
		t.Errorf("only %d of %d sources were taken", taken, rounds)
	}
}

func FuzzPlainParsing(f *testing.F) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 40 {
		f.Add(heads[i%2] + nested(random, 4) + "</body></html>")
	}
	f.Fuzz(func(t *testing.T, source string) { parseTwins(t, source) })
}
