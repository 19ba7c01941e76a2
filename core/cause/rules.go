package cause

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

// Rules are compared by their site: the selector, with the conditions around it.

// globalSelector matches the rules that hold a whole site's custom properties.
var globalSelector = lazy.Compile(`^(:root|:host|html|body|\*|\[data-[\w-]*theme)`)

func (c *Comparison) ruleOrigin(change *ruleChange, property, declared string) (o *Origin, proof string) {
	isOwn := func(p result.Property) bool { return p.Name == declared || dom.Sets(p.Name, property) }
	if globalSelector.MatchString(change.Selector) { // each of those is an edit by itself
		variable := strings.HasPrefix(property, "--")
		change = &ruleChange{change.Rule, slices.DeleteFunc(slices.Clone(change.changes), func(p result.Property) bool {
			return variable && !isOwn(p) || !variable && strings.HasPrefix(p.Name, "--")
		})}
	}
	own := slices.DeleteFunc(slices.Clone(change.changes), func(p result.Property) bool { return !isOwn(p) })
	if s := commonSwap(own); s != nil && (commonSwap(change.changes) != nil || c.swapCounts()[*s] > 1) {
		return c.swapOrigin(s, change), fmt.Sprintf("%q %q %v", c.siteOf(change.Rule), own[0].Name, *s)
	}
	parts := []string{c.siteOf(change.Rule)}
	for _, p := range change.changes {
		parts = append(parts, p.Name, spelledAlike(p.Name, p.Production), spelledAlike(p.Name, p.Staging))
	}
	return c.origin(Origin{Category: result.Design, rule: change}, parts...), fmt.Sprintf("%q", parts)
}

// changeAt compares what the rules with one rule's selector say of the two elements.
func (c *Comparison) changeAt(q question, rule *dom.Rule) *ruleChange {
	site, rules := c.siteOf(rule), [2][]*dom.Rule{c.a.RulesOf(q.i), c.b.RulesOf(q.j)}
	key := [3]string{site, c.a.ruleNames(q.i), c.b.ruleNames(q.j)}
	if c.merged[key] == nil {
		for side := range rules {
			rules[side] = slices.DeleteFunc(slices.Clone(rules[side]), func(r *dom.Rule) bool { return c.siteOf(r) != site })
		}
		c.merged[key] = &ruleChange{rule, changedDeclarations(rules)}
	}
	return c.merged[key]
}

func (t *page) ruleNames(i int) string {
	if i < 0 {
		return ""
	}
	return t.Elements[i].Rules
}

// changedDeclarations are in the order of their names.
func changedDeclarations(rules [2][]*dom.Rule) (changes []result.Property) {
	values := map[string][2]string{}
	for side := range rules {
		for _, rule := range rules[side] {
			for _, d := range rule.Declarations {
				if v := values[d[0]]; !strings.HasSuffix(v[side], "!important") || strings.HasSuffix(d[1], "!important") {
					v[side] = d[1]
					values[d[0]] = v
				}
			}
		}
	}
	for name, v := range values {
		if v[0] != v[1] && spelledAlike(name, v[0]) != spelledAlike(name, v[1]) {
			changes = append(changes, result.Property{Name: name, Production: v[0], Staging: v[1]})
		}
	}
	slices.SortFunc(changes, func(p, q result.Property) int { return cmp.Compare(p.Name, q.Name) })
	return changes
}

func (t *tracer) swapCounts() map[swap]int {
	if t.swaps != nil {
		return t.swaps
	}
	t.swaps = map[swap]int{}
	for site, before := range t.sites[0] {
		// Rules of one site come in no order here, so each is compared with each.
		found := map[swap]bool{}
		for _, a := range before[:min(len(before), mostRulesOfSite)] {
			for _, b := range t.sites[1][site][:min(len(t.sites[1][site]), mostRulesOfSite)] {
				for _, p := range changedDeclarations([2][]*dom.Rule{{a}, {b}}) {
					if s := swapOf(p.Production, p.Staging); s != nil && a.Selector != "" {
						found[*s] = true
					}
				}
			}
		}
		for s := range found {
			t.swaps[s]++
		}
	}
	return t.swaps
}

// mostRulesOfSite is more than a page has, but for its style attributes.
const mostRulesOfSite = 32

// spelledAlike is equal for a value before and after a build has shortened its colours.
func spelledAlike(name, value string) string {
	colours, rest := dom.Colours(lastingValue(name, value))
	return fmt.Sprint(rest, colours)
}
