package markup

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"pagepair/core/result"
)

// View is both filtered texts of one oracle, aligned to be shown side by side.
type View []Row

// Row is a line of production beside a line of staging.
type Row struct {
	Production Line `json:"production,omitzero"`
	Staging    Line `json:"staging,omitzero"`
	// Change is the id of the change that the row is part of; it is empty where the
	// sides agree. Only a deciding oracle's ids are among the pair's changes.
	Change string `json:"change,omitempty"`
}

// Line is one side of a row. It is zero opposite a line that only the other side has.
type Line struct {
	// Number counts the filtered text's lines from 1. It is 0 for the rest of a wrapped line.
	Number int    `json:"number,omitempty"`
	Spans  []Span `json:"spans"`
}

// Span is a stretch of a line, with no line break or tab in it.
type Span struct {
	Text string `json:"text"`
	// Marked is set on the words that the other side lacks.
	Marked bool `json:"marked,omitempty"`
}

// View filters both sides and marks their differences to the word.
func (p *Pair) View(oracle result.Oracle) (View, error) {
	lines, err := p.filter(oracle)
	if err != nil {
		return nil, err
	}
	return p.align(oracle, p.finish(oracle, lines)), nil
}

// PlainView marks the differences of any two texts.
func PlainView(production, staging string) View {
	return new(Pair).align(result.Raw, [2][]line{plainLines(production), plainLines(staging)})
}

func (p *Pair) align(oracle result.Oracle, lines [2][]line) (view View) {
	var next [2]int
	addUpTo := func(end [2]int, spans [2][][]Span, change string) {
		for i := 0; next[0] < end[0] || next[1] < end[1]; i++ {
			row := Row{Change: change}
			for side, into := range []*Line{&row.Production, &row.Staging} {
				if next[side] == end[side] {
					continue
				}
				l := lines[side][next[side]]
				next[side]++
				*into = Line{next[side], []Span{{Text: shown(l.text)}}}
				if change != "" {
					into.Spans = spans[side][i]
				}
				if oracle == result.Tag || oracle == result.TagAttributes {
					into.Spans = slices.Insert(into.Spans, 0, Span{Text: indent(l)})
				}
			}
			view = append(view, row)
		}
	}
	hunks := hunksOf(oracle, lines)
	for i, change := range p.describe(oracle, lines, hunks) {
		h := hunks[i]
		addUpTo([2]int{h.Start, h.ReplStart}, [2][][]Span{}, "")
		addUpTo([2]int{h.End, h.ReplEnd}, markWords(h), change.ID)
	}
	addUpTo([2]int{len(lines[0]), len(lines[1])}, [2][][]Span{}, "")
	return view
}

func indent(l line) string {
	const deepest = 24
	depth := -1 // the document is no element
	for range l.element.Ancestors() {
		depth++
	}
	return strings.Repeat(" ", min(depth, deepest))
}

// shown gives each character a column of its own.
func shown(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return '·'
		}
		return r
	}, strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\t", "    "))
}

// markWords compares a hunk's words across its lines, and returns each line's spans.
func markWords(h hunk) (spans [2][][]Span) {
	var all [2][]string
	var lineOf [2][]int
	for side, lines := range h.sides {
		spans[side] = make([][]Span, len(lines))
		for i, l := range lines {
			for _, word := range words(l.text) {
				all[side], lineOf[side] = append(all[side], word), append(lineOf[side], i)
			}
		}
	}
	marked := [2][]bool{make([]bool, len(all[0])), make([]bool, len(all[1]))}
	for _, d := range differences(all[0], all[1]) {
		for side, stretch := range [2]span{{d.Start, d.End}, {d.ReplStart, d.ReplEnd}} {
			// A lone space between two marked words is marked with them.
			if at := stretch.start; at > 1 && at < stretch.end && all[side][at-1] == " " && marked[side][at-2] {
				stretch.start--
			}
			for i := stretch.start; i < stretch.end; i++ {
				marked[side][i] = true
			}
		}
	}
	for side, list := range all {
		for start, end := 0, 0; start < len(list); start = end {
			for end < len(list) && lineOf[side][end] == lineOf[side][start] && marked[side][end] == marked[side][start] {
				end++
			}
			text := strings.Join(list[start:end], "")
			if marked[side][start] && text == "\n" {
				text = "¶"
			}
			into := &spans[side][lineOf[side][start]]
			*into = append(*into, Span{shown(text), marked[side][start]})
		}
	}
	return spans
}

// words cuts text into words, numbers such as 36.00, and single other characters.
// Scripts that are written without spaces go by character.
func words(text string) (out []string) {
	inWord := func(r rune) bool {
		return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '_') && (r < 0xE00 || !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
	}
	isDigit := func(i int) bool { return i < len(text) && text[i] >= '0' && text[i] <= '9' }
	start, open := 0, false
	for i, r := range text {
		joins := inWord(r) || (r == '.' || r == ',') && i > 0 && isDigit(i-1) && isDigit(i+1)
		if i > 0 && (!joins || !open) {
			out, start = append(out, text[start:i]), i
		}
		open = joins
	}
	if start < len(text) {
		out = append(out, text[start:])
	}
	return out
}

// Starts lists the first row of each difference, for stepping through them.
func (v View) Starts() (rows []int) {
	for i, row := range v {
		if row.Change != "" && (i == 0 || v[i-1].Change != row.Change) {
			rows = append(rows, i)
		}
	}
	return rows
}

// Wrap breaks lines that have more characters than columns into further rows, for
// a list whose rows have one height.
func (v View) Wrap(columns int) (out View) {
	for _, row := range v {
		for {
			part := Row{Change: row.Change}
			part.Production, row.Production = row.Production.split(max(columns, 1))
			part.Staging, row.Staging = row.Staging.split(max(columns, 1))
			if out = append(out, part); len(row.Production.Spans)+len(row.Staging.Spans) == 0 {
				break
			}
		}
	}
	return out
}

func (l Line) split(columns int) (first, rest Line) {
	for i, s := range l.Spans {
		at := 0
		for ; at < len(s.Text) && columns > 0; columns-- {
			r, size := utf8.DecodeRuneInString(s.Text[at:])
			if at += size; size > 1 && width.LookupRune(r).Kind() == width.EastAsianWide {
				columns--
			}
		}
		if at == len(s.Text) {
			continue
		}
		if space := strings.LastIndexByte(s.Text[:at], ' '); space >= 0 && at-space < 16 {
			at = space + 1
		}
		if first = (Line{l.Number, slices.Clone(l.Spans[:i])}); at > 0 {
			first.Spans = append(first.Spans, Span{s.Text[:at], s.Marked})
		}
		return first, Line{Spans: append([]Span{{s.Text[at:], s.Marked}}, l.Spans[i+1:]...)}
	}
	return l, Line{}
}

// Fold keeps the differences and that many rows around each. A zero Row stands
// for each stretch that was left out.
func (v View) Fold(context int) (out View) {
	left := false
	for i, row := range v {
		near := slices.ContainsFunc(v[max(0, i-context):min(len(v), i+context+1)], func(r Row) bool { return r.Change != "" })
		if near {
			out = append(out, row)
		} else if !left {
			out = append(out, Row{})
		}
		left = !near
	}
	return out
}

// IsGap reports whether the row stands for those that Fold left out.
func (r Row) IsGap() bool {
	return r.Change == "" && r.Production.Number+r.Staging.Number+len(r.Production.Spans)+len(r.Staging.Spans) == 0
}

// Only keeps one side's lines, and the gaps.
func (v View) Only(staging bool) (out View) {
	for _, row := range v {
		kept := Row{Production: row.Production, Change: row.Change}
		if staging {
			kept = Row{Staging: row.Staging, Change: row.Change}
		}
		if row.IsGap() || kept.Production.Number+kept.Staging.Number > 0 {
			out = append(out, kept)
		}
	}
	return out
}
