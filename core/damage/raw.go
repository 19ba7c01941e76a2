package damage

import (
	"slices"
	"strings"

	"pagepair/core/lazy"
)

// A sign is a pattern for text that a program let slip.
type sign struct {
	// name stands for all that the pattern matches. If it is empty, each match is a value of its own.
	name string
	// cues spare most texts the pattern: it matches none that lacks them all.
	cues    []string
	pattern *lazy.Regexp
}

const serverError, garbled = "error", "garbled"

var signs = []sign{
	{serverError, []string{" on line"}, lazy.Compile(`\b(Warning|Notice|Deprecated|Fatal error|Parse error|Strict Standards) ?: .* in .*on line\b`)},
	{serverError, []string{"Traceback", "Stack trace", "SQL", "Liquid", "ORA-", "critical error", "Fatal error"}, lazy.Compile(
		`Traceback \(most recent call last\)|Stack trace: #0|SQLSTATE\[|You have an error in your SQL syntax|Liquid (syntax )?error\b.*:|\bORA-\d{5}:|^There has been a critical error on|^Fatal error ?:`)},
	{serverError, []string{"Error", "Exception"}, lazy.Compile(
		`^(Uncaught |Unhandled )?(\w+[.\\])*[A-Z]\w+(Error|Exception): \S+ \S|\b(Uncaught|Unhandled) \w*(Error|Exception):|(Error|Exception)\b.* at \S+ ?\(.*:(line )?\d+`)},
	{"", []string{"[object "}, lazy.Compile(`\[object [A-Z]\w+\]`)},
	{"", []string{"Invalid "}, lazy.Compile(`\bInvalid [dD]ate$|\bInvalid Date\b`)},
	{"", []string{"{{", "{%", "${", "<%", "<?", "%{"}, lazy.Compile(`\{\{[^{}]{1,60}\}\}|\{%[^{}]{1,60}%\}|[$%]\{[\w.]{1,40}\}|<%=? [^%]{1,60}%>|<\?php\b`)},
	{"", []string{"ranslation missing"}, lazy.Compile(`[tT]ranslation missing: \S+`)},
	{"", []string{"&"}, lazy.Compile(`&(amp|nbsp|quot|apos|lt|gt|#0?39|#x27|#82\d\d);`)},
	{garbled, []string{"Ã", "â€", "\uFFFD"}, lazy.Compile(`Ã[\x{a1}-\x{bf}]|â€|\x{FFFD}`)},
}

// nothing matches the words that programs have for a missing value. People write them too.
var (
	nothings = []string{"undefined", "NaN", "null"}
	nothing  = lazy.Compile(`(^|[^\pL_-]|[\d ]-)(undefined|NaN|null)($|[^\pL_-]|-(NaN|undefined))`)
)

func mentions(text string, cues []string) bool {
	return slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(text, cue) })
}

func (p *page) rawValues() (flaws []flaw) {
	for _, i := range slices.Concat(p.texts, p.controls) {
		text := p.wording(i)
		found := func(value string, unsure bool) {
			seen := p.shown[i].Area() > 0 || p.Sight(i, p.Box(i)).Outer >= 0
			quoted := p.traits[i].code || value != serverError && p.between(i, -1, func(e int) bool { return p.Tag(e) == "pre" })
			if seen && !quoted {
				flaws = append(flaws, flaw{kind: raw, victim: i, culprit: i, other: -1, box: p.Box(i).Intersect(p.ink(i).Grown(p.em(i)).Joined(p.shown[i])), amount: 1, value: value, unsure: unsure})
			}
		}
		if k := slices.IndexFunc(signs, func(s sign) bool { return mentions(text, s.cues) && s.pattern.MatchString(text) }); k >= 0 && signs[k].name != "" {
			found(signs[k].name, false)
		} else if k >= 0 {
			found(signs[k].pattern.FindString(text), false)
		} else if before, word, after := splitAtNothing(text); word != "" {
			found(word, !p.standsForValue(i, before, after))
		}
	}
	return flaws
}

// wording is an element's own text. PHP puts the first word of its warnings into an element of its own.
func (p *page) wording(i int) string {
	text := p.Elements[i].Text
	if p.Tag(i) == "input" && slices.Contains([]string{"button", "submit"}, p.attribute(i, "type")) {
		return p.attribute(i, "value")
	} else if p.Tag(i) == "input" {
		return p.attribute(i, "placeholder")
	} else if at := strings.Index(text, " on line"); at >= 0 {
		for _, child := range p.Children[i] {
			if p.Tag(child) == "b" && signs[0].pattern.MatchString(p.Elements[child].Text+": x in on line") {
				return p.Elements[child].Text + text[strings.IndexByte(text[:at]+":", ':'):]
			}
		}
	}
	return text
}

func splitAtNothing(text string) (before, word, after string) {
	if !mentions(text, nothings) {
		return "", "", ""
	}
	at := nothing.FindStringSubmatchIndex(text)
	if at == nil {
		return "", "", ""
	}
	return text[:at[4]], text[at[4]:at[5]], text[at[5]:]
}

// standsForValue tells such a word in a value's place from the same in a sentence, by the text around it.
func (p *page) standsForValue(i int, before, after string) bool {
	const short = 4 // words
	if up := p.Parent(i); up >= 0 && p.Inline(i) && len(strings.Fields(p.Elements[up].Text)) > 2*short {
		return false
	}
	lead, rest := strings.TrimSpace(before), strings.TrimLeft(after, " ")
	_, again, _ := splitAtNothing(after)
	switch ends := !strings.ContainsFunc(rest, wordy); {
	case lead == "" || !strings.ContainsFunc(lead, wordy):
		return ends || lead != "" && !strings.ContainsAny(lead, `"“'‘`) || again != "" && len(strings.Fields(rest)) < short || strings.HasPrefix(rest, "%")
	case strings.ContainsAny(lead[len(lead)-1:], "$#") || strings.HasSuffix(lead, "£") || strings.HasSuffix(lead, "€") || strings.HasPrefix(rest, "%"):
		return true
	default:
		return strings.HasSuffix(lead, ":") && len(strings.Fields(rest)) < 2 || strings.HasSuffix(lead, ",") && ends && len(strings.Fields(lead)) < short
	}
}

// rawOnProduction reports whether production shows such values too, or has nothing to say that a word is one.
func (s *search) rawOnProduction(f flaw) bool {
	twin, text := s.From[f.victim], s.b.wording(f.victim)
	anywhere, inLike := s.known[f.key(-1, "")] > 0, s.known[f.key(-1, s.b.family[f.victim])] > 0
	switch {
	case twin >= 0 && s.known[f.key(twin, "")] > 0, inLike && !s.fillsIn(f, twin), anywhere && twin < 0:
		return true
	case s.b.Tag(f.victim) == "pre":
		return s.like(f.victim) >= 0 // a page that has listings may have one more
	case !f.unsure || text == f.value:
		return f.unsure && twin < 0
	}
	const enough = 8
	likes := s.likes[s.b.family[f.victim]]
	return !s.fillsIn(f, twin) && !slices.ContainsFunc(likes[:min(len(likes), enough)], func(i int) bool { return s.fillsIn(f, i) })
}

// fillsIn reports whether element i of production has the words around a raw value, with something else in its place.
func (s *search) fillsIn(f flaw, i int) bool {
	before, after, _ := strings.Cut(s.b.wording(f.victim), f.value)
	if _, last, more := strings.Cut(after, f.value); more {
		after = last
	}
	if i < 0 || !strings.ContainsFunc(before+after, wordy) {
		return false
	}
	// Numbers around it may differ with the content.
	text, before, after := digits.ReplaceAllString(s.a.wording(i), "0"), digits.ReplaceAllString(before, "0"), digits.ReplaceAllString(after, "0")
	return len(text) >= len(before)+len(after) && strings.HasPrefix(text, before) && strings.HasSuffix(text, after) && !strings.Contains(text, f.value)
}
