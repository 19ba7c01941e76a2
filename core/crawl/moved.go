package crawl

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"pagepair/core/lazy"
)

// Move says where some of production's pages are on staging. In both patterns ** stands for
// any text and * for any without a slash. The first of From is the first of To, and so on.
type Move struct{ From, To string }

var wildcard = lazy.Compile(`\*\*?`)

// Check says why a move cannot be followed both ways, if so.
func (m Move) Check() error {
	switch {
	case m.From == "" || m.To == "":
		return errors.New(`a move needs from and to, such as {from: "/blog/**", to: "/news/**"}`)
	case strings.Contains(m.From+m.To, "://"):
		return errors.New(`a move takes paths and no whole addresses, such as {from: "/blog/**", to: "/news/**"}`)
	case len(wildcard.FindAllString(m.From, -1)) != len(wildcard.FindAllString(m.To, -1)):
		return fmt.Errorf("%s and %s need as many * and ** as each other, so that each page has one place on each side", m.From, m.To)
	}
	return nil
}

// Moves turn names from one side's into the other's. The first that fits holds.
type Moves struct{ forth, back []rewrite }

type rewrite struct {
	from *regexp.Regexp
	to   string
	// whole is set if the pattern also speaks of the query or the route.
	whole bool
}

// NewMoves takes moves that have been checked.
func NewMoves(moves []Move) (m Moves) {
	for _, move := range moves {
		from, to := "/"+strings.TrimPrefix(move.From, "/"), "/"+strings.TrimPrefix(move.To, "/")
		m.forth, m.back = append(m.forth, rewrites(from, to)...), append(m.back, rewrites(to, from)...)
	}
	return m
}

func rewrites(from, to string) []rewrite {
	expression := strings.NewReplacer(`\*\*`, `(.*)`, `\*`, `([^/&]*)`).Replace(regexp.QuoteMeta(from))
	all := []rewrite{{regexp.MustCompile("^" + expression + "$"), to, strings.ContainsAny(from, "?#")}} // all else in it is quoted
	// A folder's own page moves with it.
	if strings.HasSuffix(from, "/**") && strings.HasSuffix(to, "/**") && from != "/**" {
		all = append(all, rewrites(strings.TrimSuffix(from, "/**"), cmp.Or(strings.TrimSuffix(to, "/**"), "/"))...)
	}
	return all
}

// OnStaging is where staging has the page of that name.
func (m Moves) OnStaging(name string) string { return rewritten(m.forth, name) }

// Name is production's name for one of staging's pages.
func (m Moves) Name(onStaging string) string { return rewritten(m.back, onStaging) }

func rewritten(all []rewrite, name string) string {
	for _, r := range all {
		where := name
		if !r.whole {
			where = pathOf(name)
		}
		if parts := r.from.FindStringSubmatch(where); parts != nil {
			to, rest := wildcard.ReplaceAllStringFunc(r.to, func(string) string { parts = parts[1:]; return parts[0] }), name[len(where):]
			if query, has := strings.CutPrefix(rest, "?"); has && strings.Contains(to, "?") {
				rest = "&" + query
			}
			return to + rest
		}
	}
	return name
}

// fewestMoved is how many pages make a pattern.
const fewestMoved = 3

// Migration is a move, and the number of pages that were seen to follow it.
type Migration struct {
	Move
	Pages int
}

// Migrations finds the patterns in some redirects, which are by the name that was asked for. The widest comes first.
func Migrations(redirects map[string]string) (found []Migration) {
	left := maps.Clone(redirects)
	for {
		proposed := map[Move]int{}
		for from, to := range left {
			for _, move := range movesBetween(from, to) {
				proposed[move]++
			}
		}
		if len(proposed) == 0 {
			return found
		}
		// Of two that hold as often, the longer claims less.
		best := slices.MinFunc(slices.Collect(maps.Keys(proposed)), func(a, b Move) int {
			return cmp.Or(proposed[b]-proposed[a], len(b.From)-len(a.From), strings.Compare(a.From+a.To, b.From+b.To))
		})
		if proposed[best] < fewestMoved {
			return found
		}
		moves, before := NewMoves([]Move{best}), len(left)
		maps.DeleteFunc(left, func(from, to string) bool { return moves.OnStaging(from) == to })
		if len(left) == before {
			return found
		}
		found = append(found, Migration{best, before - len(left)})
	}
}

// movesBetween are those that keep one run of whole words, which is not empty.
func movesBetween(from, to string) (moves []Move) {
	if strings.Contains(from+to, "*") || !strings.HasPrefix(to, "/") {
		return nil
	}
	var edges []int
	for i, r := range from {
		if strings.ContainsRune("/.?=&", r) {
			edges = append(edges, i, i+1)
		}
	}
	edges = slices.Compact(append(edges, len(from)))
	for i, start := range edges[1:] {
		for _, end := range edges[i+2:] {
			kept := from[start:end]
			if at := strings.LastIndex(to, kept); at > 0 && strings.ContainsFunc(kept[:1], func(r rune) bool { return !unicode.IsPunct(r) && r != '=' }) {
				moves = append(moves, Move{from[:start] + "**" + from[end:], to[:at] + "**" + to[at+len(kept):]})
			}
		}
	}
	return moves
}
