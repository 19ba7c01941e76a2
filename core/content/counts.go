package content

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pagepair/core/dom"
	"pagepair/core/lazy"
)

// A Companion is a kind of text that changes with the items of a database.
type Companion string

// The companions.
const (
	Count  Companion = "Counts"
	Age    Companion = "Dates and ages of items"
	Paging Companion = "Links to earlier and later items"
)

const (
	number = `(?:\d+(?:\.\d)?[kKM]|\d{1,3}(?:[,.]\d{3})+|\d+)\b`
	// After any other word a number is a limit, as in "up to 50 downloads".
	opening = `(?i)(^|[^\pL\d\s.] ?|\. |\b(about|of|all|found|showing|has|with|read|view|see|show) )`
	// counted are counted by any database, and listed only by one whose items are on the page.
	counted = `comments?|repl(?:y|ies)|responses?|thoughts?|reviews?|ratings?|results?|posts?|articles?|entr(?:y|ies)|views?|likes?|votes?|followers?|` +
		`commits?|branch(?:es)?|tags?|releases?|issues?|answers?|downloads?|records?|topics?|threads?`
	listed = `items?|products?|rows?|orders?|events?|jobs?|members?|users?|messages?|open|closed|total|found|match(?:es)?`
)

var (
	ago = lazy.Compile(`(?i)\b(about |over |almost |less than )?(\d+|an?|one|a few) ?(s|m|h|d|w|y|mo|(sec|second|min|minute|hr|hour|day|week|month|year)s?) ago\b|\bjust now\b|` +
		`\bvor (\d+|eine[mr]) (Sekunde|Minute|Stunde|Tag|Woche|Monat|Jahr)\w*|\bil y a (\d+|une?) \pL+|\bhace (\d+|una?) \pL+`)
	lately     = lazy.Compile(`(?i)\b(now|today|yesterday|last (week|month|year))\b`)
	anyCount   = lazy.Compile(opening + `(` + number + `|no|one|(leave|add|write|post) an?) ((new|open|closed|active|unread) )?(` + counted + `)\b|\b(` + counted + `):? \(?` + number + `\)?$`)
	listCount  = lazy.Compile(opening + number + ` (` + listed + `)\b|\b(` + listed + `):? \(?` + number + `\)?$|\(` + number + `\)$`)
	searchTime = lazy.Compile(`\([\d.]+ ?(seconds|s|ms)\)`)
	month      = lazy.Compile(`^(January|February|March|April|May|June|July|August|September|October|November|December)( \d{4})?$|^(19|20)\d\d$`)
	span       = lazy.Compile(`(?i)\b(page \d+ (of|/) \d+|\d+ ?(-|–|to) ?\d+ of ` + number + `)`)
	plural     = lazy.Compile(`\d (\pL+ )?\pL{3,}s\b`)
	countName  = lazy.Compile(`(?i)(^|[^a-z])(count|results?)($|[^a-z])`)
	pagingName = lazy.Compile(`(?i)paginat|pager|paging|page-numbers|posts?-nav|nav-(links|next|previous)`)
)

// Accompanies says what it is that makes a text differ, if that is only other content. The text is an element's own,
// or all that it holds if the other side lacks it, and then empty for that side. The list is the one that is counted, if that is known.
func (d *Drift) Accompanies(elements [2]int, texts [2]string) (Companion, *List) {
	const longest = 80
	side := 0
	if elements[0] < 0 {
		side = 1
	}
	t, i, drifted := d.trees[side], elements[side], len(d.Lists) > 0
	if around := pagingAround(t, i); around >= 0 {
		paired, numbers := elements[1-side] >= 0, digits.ReplaceAllString(texts[0], "") == digits.ReplaceAllString(texts[1], "")
		rel, _ := t.Attribute(i, "rel")
		switch {
		case paired && (d.leadsElsewhere(elements) || drifted && (numbers || !strings.ContainsFunc(texts[0]+texts[1], unicode.IsLetter))):
			return Paging, nil
		case !paired && (drifted || around != i && numbers || rel != "" && len(strings.Fields(texts[side])) > 2):
			return Paging, nil
		}
	}
	if drifted && (texts[0] == "" || month.MatchString(texts[0])) && (texts[1] == "" || month.MatchString(texts[1])) && t.Heading(i) {
		return Age, nil
	}
	if max(len(texts[0]), len(texts[1])) > longest {
		return "", nil
	}
	if bare := digits.FindString(texts[0]) == texts[0] && digits.FindString(texts[1]) == texts[1] && texts[0]+texts[1] != ""; bare && isCounter(t, i) {
		return Count, nil
	} else if words := t.Words(max(t.Parent(i), 0)); bare && elements[1-side] >= 0 && t.Inline(i) && len(words) < longest {
		// A number in an element of its own is told by the words beside it.
		beside := " " + strings.Join(slices.DeleteFunc(strings.Fields(words), func(word string) bool { return word == texts[0] }), " ")
		texts = [2]string{texts[0] + beside, texts[1] + beside}
	}
	only := func(patterns ...*lazy.Regexp) bool {
		rest := texts
		for _, p := range patterns {
			rest = [2]string{p.ReplaceAllString(rest[0], "#"), p.ReplaceAllString(rest[1], "#")}
		}
		return rest[0] == rest[1] && rest != texts || elements[1-side] < 0 && strings.HasPrefix(rest[side], "#") && rest[side] != texts[side]
	}
	if l := d.countedBy(side, i, texts); l != nil {
		return Count, l
	}
	switch {
	case elements[1-side] >= 0 && (ago.MatchString(texts[0]) || ago.MatchString(texts[1])) && only(ago, lately):
		return Age, nil
	case elements[1-side] < 0 && !drifted:
	case only(anyCount, span, searchTime), drifted && only(anyCount, span, listCount):
		return Count, nil
	}
	return "", nil
}

// isCounter reports whether a bare number stands in a link beside an icon, or in a menu's link beside its words.
func isCounter(t *dom.Tree, i int) bool {
	const near, longest = 2, 6 // a longer number is a phone's
	link := i
	for children := t.RenderedChildren(link); t.Tag(link) != "a" && len(children) == 1; children = t.RenderedChildren(link) {
		link = children[0]
	}
	for n := 0; n <= near && link >= 0 && t.Tag(link) != "a"; n++ {
		link = t.Parent(link)
	}
	if link < 0 || t.Tag(link) != "a" || len(digits.FindString(t.Words(link))) > longest || strings.ContainsAny(t.Words(link), "$€£¥%") {
		return false
	}
	icon := slices.ContainsFunc(t.RenderedChildren(link), func(k int) bool { return t.Tag(k) == "svg" || t.Tag(k) == "i" })
	return icon || InMenu(t, link) && strings.ContainsFunc(t.Words(link), unicode.IsLetter)
}

// countedBy finds the list whose items two texts count, if they differ in nothing else.
func (d *Drift) countedBy(side, i int, texts [2]string) *List {
	stem := func(text string) string {
		return strings.ReplaceAll(strings.ReplaceAll(digits.ReplaceAllString(text, "#")+" ", "ies ", "y "), "s ", " ")
	}
	if stem(texts[0]) != stem(texts[1]) || strings.ContainsAny(texts[0], "$€£¥%") {
		return nil
	}
	before, after := digits.FindAllString(texts[0], -1), digits.FindAllString(texts[1], -1)
	named := countName.MatchString(labels(d.trees[side], i)) && plural.MatchString(texts[0])
	for _, l := range d.Lists {
		lengths, counts := l.Lengths(), true
		for up := i; up >= 0; up = d.trees[side].Parent(up) {
			counts = counts && d.items[side][up].list != l
		}
		for k := range before {
			// One side may have more items than its first page shows.
			fits := [2]bool{before[k] == strconv.Itoa(lengths[0]), after[k] == strconv.Itoa(lengths[1])}
			counts = counts && (before[k] == after[k] || fits[0] && fits[1] || (fits[0] || fits[1]) && lengths[0] != lengths[1] && plural.MatchString(texts[0]) || named)
		}
		if counts && !slices.Equal(before, after) {
			return l
		}
	}
	return nil
}

// pagingAround is the outermost element of the paging that i lies in, or -1. It takes one that holds nothing but paging for a part of it.
func pagingAround(t *dom.Tree, i int) int {
	const near, mostElements = 5, 120
	found := -1
	for depth := 0; i >= 0 && depth < near && t.Tag(i) != "body"; i, depth = t.Parent(i), depth+1 {
		rel, _ := t.Attribute(i, "rel")
		if rel != "next" && rel != "prev" && !pagingName.MatchString(labels(t, i)) {
			continue
		}
		count := 0
		t.Walk(i, func(int) bool { count++; return count <= mostElements })
		// A menu is often called "nav-links" too.
		if count <= mostElements && !inHeader(t, i) {
			found = i
		}
	}
	return found
}

// leadsElsewhere reports whether the links around two elements have other addresses.
func (d *Drift) leadsElsewhere(elements [2]int) bool {
	var addresses [2]string
	for side, i := range elements {
		for ; i >= 0 && addresses[side] == ""; i = d.trees[side].Parent(i) {
			addresses[side], _ = d.trees[side].Attribute(i, "href")
		}
	}
	return addresses[0] != "" && addresses[1] != "" && addresses[0] != addresses[1]
}
