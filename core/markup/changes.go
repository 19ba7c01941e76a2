package markup

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	"golang.org/x/net/html"

	"pagepair/core/compare"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

const (
	// maxChanges is the number of places past which a response is one change: it
	// is then another page, and nobody would review it piece by piece.
	maxChanges = 50
	// Lengths in characters of what a change quotes.
	summaryRunes = 48
	excerptRunes = 400
)

// differences finds the stretches in which two lists differ. The library gives
// up after a hundred edits and leaves the middle as one stretch, so long
// stretches are searched again, as long as that finds more.
func differences(a, b []string) (all []lcs.Diff) {
	const rounds = 40
	var search func(within lcs.Diff, round int)
	search = func(within lcs.Diff, round int) {
		for _, d := range lcs.DiffLines(a[within.Start:within.End], b[within.ReplStart:within.ReplEnd]) {
			d = lcs.Diff{Start: within.Start + d.Start, End: within.Start + d.End, ReplStart: within.ReplStart + d.ReplStart, ReplEnd: within.ReplStart + d.ReplEnd}
			if d != within && round < rounds && min(d.End-d.Start, d.ReplEnd-d.ReplStart) > 8 {
				search(d, round+1)
			} else {
				all = append(all, d)
			}
		}
	}
	search(lcs.Diff{End: len(a), ReplEnd: len(b)}, 0)
	return all
}

// A hunk is one place where the filtered texts differ.
type hunk struct {
	lcs.Diff
	sides [2][]line
}

func hunksOf(oracle result.Oracle, lines [2][]line) (hunks []hunk) {
	if sameContent(oracle, lines[0], lines[1]) {
		return nil
	}
	add := func(d lcs.Diff) {
		if a, b := lines[0][d.Start:d.End], lines[1][d.ReplStart:d.ReplEnd]; !sameContent(oracle, a, b) {
			hunks = append(hunks, hunk{d, [2][]line{a, b}})
		}
	}
	for _, d := range differences(texts(lines[0]), texts(lines[1])) {
		d = slide(d, lines, hunks)
		// Neighbouring elements that were each edited are a change each, so that one
		// which many pages share is one decision.
		if !slices.EqualFunc(lines[0][d.Start:d.End], lines[1][d.ReplStart:d.ReplEnd], func(a, b line) bool {
			return a.element != nil && b.element != nil && a.element.Data == b.element.Data
		}) {
			add(d)
			continue
		}
		for i := range d.End - d.Start {
			add(lcs.Diff{Start: d.Start + i, End: d.Start + i + 1, ReplStart: d.ReplStart + i, ReplEnd: d.ReplStart + i + 1})
		}
	}
	return hunks
}

// slide moves an insertion or removal that starts with an end tag up to the start
// of a whole element, where the lines allow both readings.
func slide(d lcs.Diff, lines [2][]line, before []hunk) lcs.Diff {
	side, start, end := lines[1], d.ReplStart, d.ReplEnd
	if start == end {
		side, start, end = lines[0], d.Start, d.End
	} else if d.Start != d.End {
		return d
	}
	room := min(d.Start, d.ReplStart)
	if len(before) > 0 {
		last := before[len(before)-1]
		room = min(d.Start-last.End, d.ReplStart-last.ReplEnd)
	}
	for by := 0; by <= room && start < end && side[start-by].element != nil; by++ {
		if by > 0 && side[start-by].text != side[end-by].text {
			break
		}
		if side[start-by].element == side[end-by-1].element {
			return lcs.Diff{Start: d.Start - by, End: d.End - by, ReplStart: d.ReplStart - by, ReplEnd: d.ReplEnd - by}
		}
	}
	return d
}

// Changes lists what the oracle sees. An id covers the lines and their place in
// the document, so it is equal on every page that has the same edit there.
func (p *Pair) Changes(oracle result.Oracle) ([]result.Change, error) {
	lines, err := p.filter(oracle)
	if err != nil {
		return nil, err
	}
	lines = p.finish(oracle, lines)
	changes := p.describe(oracle, lines, hunksOf(oracle, lines))
	if len(changes) > maxChanges {
		changes = changes[:1]
	}
	return changes, nil
}

// describe returns a change for each hunk; past maxChanges they are all the same one.
func (p *Pair) describe(oracle result.Oracle, lines [2][]line, hunks []hunk) []result.Change {
	if len(hunks) > maxChanges {
		whole := p.change(oracle, hunks[0])
		whole.ID, whole.Kind = compare.FindingID(oracle, joined(lines[0], "\n"), joined(lines[1], "\n")), result.Changed
		whole.Summary = fmt.Sprintf("%s differs in %d places, first %s", oracle, len(hunks), whole.Summary)
		return slices.Repeat([]result.Change{whole}, len(hunks))
	}
	changes := make([]result.Change, len(hunks))
	seen := map[string]int{}
	for i, h := range hunks {
		c := p.change(oracle, h)
		place := c.Cause.Selector
		if place == "" && h.Start > 0 {
			place = lines[0][h.Start-1].text
		}
		// A second equal edit must not be excused by the approval of the first.
		id := compare.FindingID(oracle, place, joined(h.sides[0], "\n"), joined(h.sides[1], "\n"))
		if seen[id]++; seen[id] > 1 {
			id = compare.FindingID(oracle, id, strconv.Itoa(seen[id]))
		}
		c.ID = id
		changes[i] = c
	}
	return changes
}

func (p *Pair) change(oracle result.Oracle, h hunk) result.Change {
	before, after := collapse(joined(h.sides[0], " ")), collapse(joined(h.sides[1], " "))
	c := result.Change{Oracle: oracle, Kind: result.Changed, Cause: &result.Cause{}}
	where := string(oracle)
	if element := slices.Concat(h.sides[0], h.sides[1])[0].element; element != nil {
		c.Cause.Selector = selectorOf(element)
		steps := strings.Split(c.Cause.Selector, " > ")
		where = strings.Join(steps[max(0, len(steps)-2):], " > ")
	}
	long, short := excerpts(before, after, excerptRunes), excerpts(before, after, summaryRunes)
	c.Cause.Properties = []result.Property{{Name: string(oracle), Production: long[0], Staging: long[1]}}
	if oracle == result.Text {
		short = [2]string{"“" + short[0] + "”", "“" + short[1] + "”"}
	}
	what := short[0] + " → " + short[1]
	switch {
	case len(h.sides[0]) == 0:
		c.Kind, what = result.Inserted, "added "+short[1]
	case len(h.sides[1]) == 0:
		c.Kind, what = result.Removed, "removed "+short[0]
	case before == after:
		what = "white space differs near " + short[0]
	case oracle == result.TagAttributes:
		if edits := attributeEdits(h); len(edits) > 0 {
			short = excerpts(cmp.Or(edits[0].Production, "none"), cmp.Or(edits[0].Staging, "none"), summaryRunes)
			c.Cause.Properties, what = edits, edits[0].Name+" "+short[0]+" → "+short[1]
			if len(edits) > 1 {
				what += fmt.Sprintf(", and %d more", len(edits)-1)
			}
		}
	}
	c.Summary = where + ": " + what
	return c
}

var inTag = lazy.Compile(` ([^ =]+)="([^"]*)"`)

// attributeEdits reads the masked lines of a start tag that only changed its attributes.
func attributeEdits(h hunk) (edits []result.Property) {
	if len(h.sides[0]) != 1 || len(h.sides[1]) != 1 || h.sides[0][0].element.Data != h.sides[1][0].element.Data {
		return nil
	}
	for side, lines := range h.sides {
		for _, m := range inTag.FindAllStringSubmatch(lines[0].text, -1) {
			i := slices.IndexFunc(edits, func(e result.Property) bool { return e.Name == m[1] })
			if i < 0 {
				i, edits = len(edits), append(edits, result.Property{Name: m[1]})
			}
			*[]*string{&edits[i].Production, &edits[i].Staging}[side] = m[2]
		}
	}
	for i, e := range edits {
		long := excerpts(e.Production, e.Staging, excerptRunes)
		edits[i].Production, edits[i].Staging = long[0], long[1]
	}
	return slices.DeleteFunc(edits, func(e result.Property) bool { return e.Production == e.Staging })
}

// excerpts shortens two texts to the stretch around their first difference.
func excerpts(a, b string, most int) (out [2]string) {
	runes := [2][]rune{[]rune(a), []rune(b)}
	first := 0
	for first < min(len(runes[0]), len(runes[1])) && runes[0][first] == runes[1][first] {
		first++
	}
	start := 0
	if max(len(runes[0]), len(runes[1])) > most && first > most/2 && a != b {
		start = first - most/3
		if space := slices.Index(runes[0][start:first], ' '); space >= 0 {
			start += space + 1
		}
	}
	for i, text := range runes {
		if out[i] = string(text[start:min(len(text), start+most)]); start > 0 {
			out[i] = "…" + out[i]
		}
		if start+most < len(text) {
			out[i] += "…"
		}
	}
	return out
}

var plainName = lazy.Compile(`^[A-Za-z_][\w-]*$`)

// selectorOf is the path to an element from its nearest ancestor with an id.
func selectorOf(n *html.Node) string {
	var steps []string
	for ; n != nil && n.Type == html.ElementNode; n = n.Parent {
		if id := attribute(n, "id"); plainName.MatchString(id) {
			steps = append(steps, "#"+id)
			break
		}
		if steps = append(steps, stepTo(n)); n.Data == "body" || n.Data == "head" {
			break
		}
	}
	slices.Reverse(steps)
	return strings.Join(steps, " > ")
}

// stepTo tells an element from its siblings, by a class where that is enough,
// since its number differs from page to page.
func stepTo(n *html.Node) string {
	class, _, _ := strings.Cut(collapse(attribute(n, "class")), " ")
	number, ofType, ofClass := 0, 0, 0
	for sibling := range n.Parent.ChildNodes() {
		if sibling.Type != html.ElementNode || sibling.Data != n.Data {
			continue
		}
		if ofType++; sibling == n {
			number = ofType
		}
		if slices.Contains(strings.Fields(attribute(sibling, "class")), class) {
			ofClass++
		}
	}
	switch {
	case ofClass == 1 && plainName.MatchString(class):
		return n.Data + "." + class
	case ofType == 1:
		return n.Data
	}
	return fmt.Sprintf("%s:nth-of-type(%d)", n.Data, number)
}
