// Package markup holds the HTML oracles. Each filters both responses into lines
// and compares those, after Hazelwood and Esquivel, "WebVizOr: A Fault Detection
// Visualization Tool for Web Applications".
package markup

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/text/unicode/norm"

	"pagepair/core/result"
)

// Oracles lists the built-in filters, from the one that sees most.
func Oracles() []result.Oracle {
	return []result.Oracle{result.Raw, result.Text, result.Tag, result.TagAttributes}
}

// DefaultAttributes are those that tag++ compares unless the project names others.
func DefaultAttributes() []string {
	return []string{"id", "class", "name", "type", "href", "src", "action", "method"}
}

// Response is one side of a comparison.
type Response struct {
	// Source is UTF-8, and Type a media type, as Decode returns them. No Type means HTML.
	Source, Type string
	// Base is the address of the site that answered. It may be empty.
	Base string
	// Filtered holds what users' commands made of the response.
	Filtered map[result.Oracle]string
}

// Rules say what is left out of a comparison.
type Rules struct {
	// Exclude and Include are CSS selectors. One that cannot be parsed has no effect.
	Exclude, Include []string
	// Patterns are cut out of each filtered line.
	Patterns []*regexp.Regexp
	// Attributes are globs on the names that tag++ compares; empty means the default.
	Attributes []string
}

// ErrNotRun is the answer of a user's oracle whose command was not run.
var ErrNotRun = errors.New("its command was not run on these responses; allow the project's commands and compare again")

// Pair is two responses under one set of rules. It parses each at most once, and
// is not for use by several goroutines.
type Pair struct {
	sides [2]Response
	rules Rules
	sites *strings.Replacer // made when first needed
	trees *[2]tree
	err   error // of parsing
	// quick is the answer of alike, once it has been asked.
	quick *bool
	// text is what finish has made of the text oracle's lines.
	text *[2][]line
}

// NewPair does no work yet.
func NewPair(production, staging Response, rules Rules) *Pair {
	if len(rules.Attributes) == 0 {
		rules.Attributes = DefaultAttributes()
	}
	return &Pair{sides: [2]Response{production, staging}, rules: rules}
}

// A line is one line of an oracle's filtered text.
type line struct {
	text string
	// element is where it comes from; nil in raw and in a command's output.
	element *html.Node
}

// Differs reports whether the oracle sees a difference.
func (p *Pair) Differs(oracle result.Oracle) (bool, error) {
	a, b := p.sides[0], p.sides[1]
	if a.Source == b.Source && formatOf(a.Type) == formatOf(b.Type) {
		return false, nil
	}
	if oracle == result.Text || oracle == result.Tag || oracle == result.TagAttributes {
		if p.quick == nil {
			p.quick = new(p.alike())
		}
		if *p.quick {
			return false, nil
		}
	}
	if oracle == result.Tag || oracle == result.TagAttributes {
		trees, err := p.parse()
		return err == nil && !p.sameTags(trees, map[result.Oracle][]string{result.TagAttributes: p.rules.Attributes}[oracle]), err
	}
	lines, err := p.filter(oracle)
	if err != nil {
		return false, err
	}
	// Masking is slow, and equal lines stay equal under it.
	if slices.EqualFunc(lines[0], lines[1], func(x, y line) bool { return x.text == y.text || p.mask(x.text) == p.mask(y.text) }) {
		return false, nil
	}
	if oracle != result.Text {
		return true, nil
	}
	lines = p.finish(oracle, lines)
	return !sameContent(oracle, lines[0], lines[1]), nil
}

// sameContent overlooks where the lines of text break, since that is up to tags.
func sameContent(oracle result.Oracle, a, b []line) bool {
	if oracle == result.Text {
		return joined(a, " ") == joined(b, " ")
	}
	return slices.EqualFunc(a, b, func(x, y line) bool { return x.text == y.text })
}

func texts(lines []line) []string {
	out := make([]string, len(lines))
	for i, l := range lines {
		out[i] = l.text
	}
	return out
}

func joined(lines []line, between string) string { return strings.Join(texts(lines), between) }

// filter returns both sides' lines, not yet masked.
func (p *Pair) filter(oracle result.Oracle) (lines [2][]line, err error) {
	if !slices.Contains(Oracles(), oracle) {
		for i, side := range p.sides {
			output, ran := side.Filtered[oracle]
			if !ran && side.Source != "" {
				return lines, ErrNotRun
			}
			lines[i] = plainLines(output)
		}
		return lines, nil
	}
	if oracle == result.Raw {
		sources, err := p.cut()
		return [2][]line{plainLines(sources[0]), plainLines(sources[1])}, err
	}
	trees, err := p.parse()
	if err != nil {
		return lines, err
	}
	for i := range trees {
		switch t := &trees[i]; {
		case t.root == nil && oracle == result.Text:
			lines[i] = dataLines(p.sides[i])
		case t.root == nil:
		case oracle == result.Text:
			if t.runs == nil {
				t.runs = t.text()
			}
			lines[i] = t.runs
		case oracle == result.Tag:
			lines[i] = t.tags(nil)
		default:
			lines[i] = t.tags(p.rules.Attributes)
		}
	}
	return lines, nil
}

// finish masks the lines and makes them fit to read.
func (p *Pair) finish(oracle result.Oracle, lines [2][]line) (out [2][]line) {
	if oracle == result.Text && p.text != nil {
		return *p.text
	} else if oracle == result.Text {
		p.text = &out
	}
	for i, side := range lines {
		out[i] = make([]line, 0, len(side))
		for n, l := range side {
			// Most lines are production's, whose work need not be done twice.
			if i == 1 && oracle == result.Text && len(out[0]) == len(lines[0]) && n < len(lines[0]) && l.text == lines[0][n].text {
				out[1] = append(out[1], line{out[0][n].text, l.element})
				continue
			}
			switch l.text = p.mask(l.text); {
			case oracle == result.Text:
				if l.text = norm.NFC.String(collapse(l.text)); l.text != "" {
					out[i] = append(out[i], l)
				}
			case l.element == nil:
				out[i] = appendUnminified(out[i], l.text)
			default:
				out[i] = append(out[i], l)
			}
		}
	}
	return out
}

// Inputs are what a user's command reads: each source without its zones and the
// sites' addresses.
func (p *Pair) Inputs() ([2]string, error) {
	sources, err := p.cut()
	return [2]string{p.withoutSites(sources[0]), p.withoutSites(sources[1])}, err
}
