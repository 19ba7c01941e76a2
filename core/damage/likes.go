package damage

import (
	"math"
	"slices"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
)

var digits = lazy.Compile(`\d+`)

// learnFamilies gives like elements one name on both sides: their tag and first class or, with
// none, the way up to an element that has one. A class of one word that only one side uses may be
// made up, and a name with a number is an item's own.
func (s *search) learnFamilies() {
	sides := map[string]int{}
	for side, p := range []*page{s.a, s.b} {
		for i := range p.Elements {
			for _, name := range p.Names(i) {
				sides[name] |= 1 << side
			}
		}
	}
	for _, p := range []*page{s.a, s.b} {
		p.family = make([]string, len(p.Elements))
		for i := range p.Elements {
			named := func(sign byte) int {
				return slices.IndexFunc(p.Names(i), func(name string) bool {
					made := sign == '.' && sides[name] != 3 && !strings.ContainsAny(name, "-_")
					return name != "" && name[0] == sign && !made && !strings.ContainsAny(name, "0123456789")
				})
			}
			switch class, id, up := named('.'), named('#'), p.Parent(i); {
			case up < 0 || p.Tag(i) == "body":
			case class >= 0:
				p.family[i] = p.Tag(i) + p.Names(i)[class]
			case id >= 0 && !slices.Contains([]string{"li", "tr", "td", "dt", "article"}, p.Tag(i)):
				p.family[i] = p.Tag(i) + p.Names(i)[id]
			case p.Tag(i) == p.Tag(up) && strings.Contains(p.family[up], ">"): // however many wrappers there are
				p.family[i] = p.family[up]
			default:
				p.family[i] = p.family[up] + ">" + p.Tag(i)
			}
		}
	}
	s.likes = map[string][]int{}
	for i, family := range s.a.family {
		if s.a.Rendered(i) {
			s.likes[family] = append(s.likes[family], i)
		}
	}
}

// A flawKey finds production's flaws by an element that has a part in them, or by its family.
type flawKey struct {
	kind    kind
	value   string
	element int
	family  string
}

// layered takes the two kinds in which one thing lies on another as one.
func layered(k kind) kind {
	if k == covered {
		return overlap
	}
	return k
}

func (f flaw) key(element int, family string) flawKey {
	key := flawKey{kind: layered(f.kind), element: element, family: family}
	if f.kind == raw {
		key.value = f.value
	}
	return key
}

func (s *search) learnFlaws() {
	s.known = map[flawKey]float64{}
	for _, f := range s.a.flaws() {
		if f.meant {
			f.amount = math.Inf(1)
		}
		keys := []flawKey{f.key(f.culprit, ""), f.key(-1, s.a.family[f.culprit])}
		if f.kind == sideways || f.kind == raw {
			keys = append(keys, f.key(-1, ""))
		} else if f.other >= 0 {
			keys = append(keys, s.a.pairKey(f))
		}
		for _, key := range keys {
			s.known[key] = max(s.known[key], f.amount)
		}
	}
}

// pairKey is for two things that lie on each other, whichever is to blame.
func (p *page) pairKey(f flaw) flawKey {
	a, b := p.family[f.victim], p.family[f.other]
	return f.key(-1, min(a, b)+" "+max(a, b))
}

// sameThing reports whether production has an element of staging, with the same words or picture.
func (s *search) sameThing(j int) bool {
	return s.From[j] >= 0 && s.a.label(s.From[j]) == s.b.label(j)
}

// otherItem reports whether an element of staging lies in an item of a list, and production has other words or pictures there.
func (s *search) otherItem(j int) bool { return !s.sameThing(j) && s.lists.Listed(j) }

// sameRoom reports whether an element of each side gives the same room to whatever it holds.
func (s *search) sameRoom(i, j int) bool {
	return !dom.Differ(s.a.Box(i).Width(), s.b.Box(j).Width()) && s.a.Style(i, "height") == s.b.Style(j, "height") && s.a.Style(i, "max-height") == s.b.Style(j, "max-height")
}

// onProduction reports whether production has a flaw of staging too, or leaves that unknown.
func (s *search) onProduction(f flaw) bool {
	switch f.kind {
	case sideways:
		return !worse(f, s.known[f.key(-1, "")])
	case raw:
		return s.rawOnProduction(f)
	}
	same := s.sameThing(f.victim)
	for _, j := range []int{f.victim, f.other} {
		// Where production does not show it, it may be just the same there.
		if j >= 0 && s.sameThing(j) && s.b.shown[j].Area() > 0 && s.a.shown[s.From[j]].Area() == 0 {
			return true
		}
	}
	if f.unsure && (!same || s.a.shown[s.From[f.victim]].Area() == 0) {
		return true
	}
	before, twin := 0.0, s.From[f.culprit]
	if twin >= 0 {
		before = s.known[f.key(twin, "")]
	}
	if !same || twin < 0 || f.other >= 0 && !s.sameThing(f.other) {
		before = max(before, s.known[f.key(-1, s.b.family[f.culprit])])
	}
	if f.other >= 0 {
		before = max(before, s.known[s.b.pairKey(f)])
	}
	if before > 0 && !same && f.kind != unreadable && f.kind != tiny {
		return true // how much it is depends on the content
	}
	switch f.kind {
	case cut:
		return !worse(f, before) || s.cutByDesign(f)
	case squashed:
		like := s.like(f.victim)
		return !worse(f, max(before, s.unrecordedSquash(f.victim))) ||
			s.otherItem(f.victim) && like >= 0 && s.sameRoom(like, f.victim) && s.a.Style(like, "object-fit") == "fill"
	case unreadable:
		return !worse(f, before) || same && s.a.veiled[s.From[f.victim]] || f.amount < faintness(hardlyThere) && s.like(f.victim) < 0
	case tiny:
		return !worse(f, before) || s.like(f.victim) < 0
	}
	return !worse(f, before)
}

// worse reports whether a flaw is clearly more than an amount of production's, which is 0 for none.
func worse(f flaw, before float64) bool {
	switch f.kind {
	case tiny:
		return f.amount > 1.4*before
	case unreadable, squashed, crowded:
		return f.amount > 3*before
	}
	const little = 8 // CSS pixels
	return before == 0 || f.amount > 3*before+little
}

// like is production's element for one of staging, or else the first of its family, or -1.
func (s *search) like(j int) int {
	if likes := s.likes[s.b.family[j]]; s.From[j] < 0 && len(likes) > 0 {
		return likes[0]
	}
	return s.From[j]
}
