package domtest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
)

var (
	rule   = lazy.Compile(`([^{}]+)\{([^{}]*)\}`)
	rem    = lazy.Compile(`[\d.]+rem`)
	either = lazy.Compile(`<([^|<>]*)\|([^|<>]*)>`)
)

// Styled is Sides for pages with a style sheet, in which <a|b> is a in production and b in staging.
// A later rule wins over an earlier one, whatever their selectors. Shorthands are not taken apart.
func Styled(line, sheet string) (production, staging *dom.Snapshot) {
	side := func(pick string) *dom.Snapshot {
		return styled(choice.ReplaceAllString(line, pick), either.ReplaceAllString(sheet, pick))
	}
	return side("$1"), side("$2")
}

func styled(line, sheet string) *dom.Snapshot {
	elements, styles := parsed(line)
	rules := map[string]dom.Rule{}
	t := dom.NewTree(&dom.Snapshot{Elements: elements, Rules: rules})
	for _, found := range rule.FindAllStringSubmatch(sheet, -1) {
		r := dom.Rule{Selector: strings.TrimSpace(found[1]), File: "/site.css"}
		for declaration := range strings.SplitSeq(found[2], ";") {
			name, value, _ := strings.Cut(declaration, ":")
			r.Declarations = append(r.Declarations, dom.Declaration{name, value})
		}
		owner, part, _ := strings.Cut(r.Selector, "::")
		if part != "" && part != "before" && part != "after" {
			r.Pseudo = "::" + part
		}
		matched, err := t.Select(owner)
		if err != nil {
			panic(err)
		}
		name := strings.ReplaceAll(found[0], " ", "_")
		for _, i := range matched {
			if part != "" && r.Pseudo == "" {
				k := slices.IndexFunc(t.Children[i], func(child int) bool { return t.Tag(child) == "::"+part })
				if k < 0 {
					continue
				}
				i = t.Children[i][k]
			}
			rules[name], elements[i].Rules = r, strings.TrimSpace(elements[i].Rules+" "+name)
		}
	}
	for i := range elements {
		for _, property := range dom.Properties() {
			if winner := t.Winner(i, "", property); winner.Name == property && styles[i][property] == "" {
				styles[i][property] = inPixels(t.Resolved(i, winner.Value), styles[0]["font-size"])
			}
		}
	}
	s := computed(elements, styles)
	s.Rules = rules
	return s
}

func inPixels(value, rootSize string) string {
	root, ok := dom.Pixels(rootSize)
	if !ok {
		root = 16
	}
	return rem.ReplaceAllStringFunc(value, func(length string) string {
		n, _ := strconv.ParseFloat(strings.TrimSuffix(length, "rem"), 64)
		return fmt.Sprint(n*root, "px")
	})
}
