package cause

import (
	"slices"
	"strings"

	"pagepair/core/content"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

// traceText finds the origin of an edit of an element's own text.
func (c *Comparison) traceText(e *Edit) {
	before, after := e.deltas[0].Production, e.deltas[0].Staging
	if wrapping := c.rewrapped[e.i]; wrapping != nil {
		e.Origin, e.Follows = wrapping, true
		return
	}
	if e.Origin = c.companionOrigin(e, [2]string{before, after}); e.Origin != nil {
		return
	}
	o := Origin{Category: result.Textual}
	_, constant := c.drift.InEvery(0, e.i, `"`+c.a.Words(e.i)+`"`)
	if c.a.control(e.i) || c.a.Pseudo(e.i) || constant && c.a.Tag(e.i) == "a" {
		o.Category = result.Design
	}
	from, to, beside := replaced(before, after)
	o.phrase = &[2]string{from, to}
	const leastDigits = 5 // that 9 became 19 in two places is chance, and that a phone's number changed is not
	digits, feature := len(strings.Join(number.FindAllString(from, -1), "")), content.Feature(c.a.Tree, e.i)
	forms := [2]string{number.ReplaceAllString(from, "#"), number.ReplaceAllString(to, "#")}
	switch dates := [2]string{letters.ReplaceAllString(number.ReplaceAllString(before, "#"), "a"), letters.ReplaceAllString(number.ReplaceAllString(after, "#"), "a")}; {
	case c.drift.Flattens(e.i, e.j):
		e.Origin = c.origin(o, "all", after, feature)
	case content.Dated(before) && content.Dated(after) && dates[0] != dates[1]:
		e.Origin = c.origin(o, "form", dates[0], dates[1])
	case digits > 0 && forms[0] != forms[1] && (!strings.Contains(forms[1], "#") || slices.Equal(number.FindAllString(from, -1), number.FindAllString(to, -1))):
		// The numbers of such elements are written in another way, or not at all.
		e.Origin = c.origin(o, "form", forms[0], forms[1], feature)
	case digits == 0 || digits >= leastDigits || letters.MatchString(from+to), year.MatchString(from) && year.MatchString(to):
		e.Origin = c.origin(o, "phrase", from, to)
	case beside != "" && letters.MatchString(before):
		e.Origin = c.origin(o, "number", from, to, beside)
	default:
		e.Origin = c.origin(o, "number", before, after, c.a.Tag(e.i), c.itemAround(0, e.i))
	}
}

// companionOrigin is nil unless the texts differ only as other content makes them.
func (c *Comparison) companionOrigin(e *Edit, texts [2]string) *Origin {
	companion, l := c.drift.Accompanies(e.Elements(), texts)
	if l != nil {
		c.counts[e] = true
		return c.countOrigin(l)
	} else if companion != "" {
		return c.origin(Origin{Category: result.Content, companion: companion}, string(companion))
	}
	return nil
}

var (
	number  = lazy.Compile(`\d+`)
	letters = lazy.Compile(`\pL+`)
	year    = lazy.Compile(`^(19|20)\d\d$`)
	// A number is one word with its separators, so that a price or a phone number is.
	word = lazy.Compile(`\d+(?:[.,:/-]\d+| \d{3,})*|[\pL\pM]+|.`)
)

// replaced is the fewest words that turn one text into the other when they are replaced everywhere.
// beside is the sign right before them, or else the word after them, or else the one before.
func replaced(before, after string) (from, to, beside string) {
	const mostWords = 12 // with the spaces between them
	a, b := word.FindAllString(before, -1), word.FindAllString(after, -1)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		if a[0] != " " || !letters.MatchString(beside) {
			beside = strings.TrimSpace(a[0])
		}
		a, b = a[1:], b[1:]
	}
	sign := beside != "" && !letters.MatchString(beside)
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		if letters.MatchString(a[len(a)-1]) && !sign {
			beside = a[len(a)-1]
		}
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for n := 1; n <= min(len(a)/2, mostWords); n++ {
		for m := range min(len(b)/2, mostWords) + 1 {
			if from, to = strings.Join(a[:n], ""), strings.Join(b[:m], ""); strings.ReplaceAll(before, from, to) == after {
				return strings.TrimSpace(from), strings.TrimSpace(to), beside
			}
		}
	}
	return strings.TrimSpace(strings.Join(a, "")), strings.TrimSpace(strings.Join(b, "")), beside
}

// sameLetters reports whether an element's own text differs only by what has gone into its children, or come out of them.
func (c *Comparison) sameLetters(i int) bool {
	letters := func(t *page, i int) (all []rune) {
		t.Walk(i, func(k int) bool {
			if !t.Pseudo(k) {
				all = append(all, []rune(strings.Join(strings.Fields(t.Elements[k].Text), ""))...)
			}
			return k == i || t.InLine(k) || t.Parent(k) == i
		})
		slices.Sort(all)
		return all
	}
	j := c.To[i]
	return j >= 0 && c.a.Elements[i].Text != c.b.Elements[j].Text && slices.Equal(letters(c.a, i), letters(c.b, j))
}

// itemAround names the nearest item of a list that an element lies in. It may be empty.
func (c *Comparison) itemAround(side, i int) string {
	for ; i >= 0; i = c.Tree(side).Parent(i) {
		if name, ok := c.drift.Item(side, i); ok {
			return name
		}
	}
	return ""
}

// control reports whether an element's words are those of navigation, a control, a label or a table's head.
func (t *page) control(i int) bool {
	return content.InMenu(t.Tree, i) || t.within(i, func(k int) bool {
		scope, _ := t.Attribute(k, "scope")
		return t.Button(k) || t.Tag(k) == "th" && scope != "row" || slices.Contains([]string{"label", "legend", "select", "summary", "thead"}, t.Tag(k))
	})
}

// within asks the element and its nearest ancestors.
func (t *page) within(i int, is func(int) bool) bool {
	const near = 4
	for n := 0; n < near && i >= 0; n, i = n+1, t.Parent(i) {
		if is(i) {
			return true
		}
	}
	return false
}
