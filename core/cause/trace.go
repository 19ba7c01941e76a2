package cause

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pagepair/core/content"
	"pagepair/core/dom"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

// A tracer holds what tracing has found out about one pair of pages.
type tracer struct {
	// ruled is set if both sides have their rules.
	ruled   bool
	origins map[string]*Origin
	lists   map[*content.List]*Origin
	leads   map[question]lead
	// sites has each side's rules by site, and merged what the rules of two elements differ in at one.
	sites     [2]map[string][]*dom.Rule
	merged    map[[3]string]*ruleChange
	selectors map[string]lastingSelector
	// swaps counts the sites that have each; filled on demand.
	swaps map[swap]int
	// structure has, for an element of production, an origin that changed which elements it holds.
	structure map[int]*Origin
	// pushers has, likewise, one that has moved something in it.
	pushers map[int]*Origin
	// rewrapped has, likewise, one that has put some of its text into a child, or taken it out.
	rewrapped map[int]*Origin
	// counts are the texts that count a list's items.
	counts   map[*Edit]bool
	markups  map[int][]*markupChange
	selected [2]map[string]map[int]bool
	classes  [2]map[string]bool
	// otherFonts are the changes of a font list that draw other letters; filled on demand.
	otherFonts map[[2]string]bool
}

func newTracer(a, b *dom.Tree) tracer {
	t := tracer{
		origins: map[string]*Origin{}, lists: map[*content.List]*Origin{}, leads: map[question]lead{}, selectors: map[string]lastingSelector{},

		rewrapped: map[int]*Origin{}, counts: map[*Edit]bool{}, merged: map[[3]string]*ruleChange{}, structure: map[int]*Origin{}, markups: map[int][]*markupChange{}, selected: [2]map[string]map[int]bool{{}, {}},
	}
	// A page with no style sheet has no rules either.
	t.ruled = (a.Rules != nil || a.Fonts != nil) && (b.Rules != nil || b.Fonts != nil)
	for side, tree := range []*dom.Tree{a, b} {
		t.sites[side] = map[string][]*dom.Rule{}
		for _, rule := range tree.Rules {
			site := t.siteOf(&rule)
			t.sites[side][site] = append(t.sites[side][site], &rule)
		}
	}
	return t
}

// A question asks why a property differs between two elements, or between parts of them such as "::marker".
type question struct {
	i, j             int
	pseudo, property string
}

// A lead is the answer. With no origin, the difference is the element's own.
type lead struct {
	origin *Origin
	// proof is set for a changed rule, and says what in it was seen.
	proof string
	// follows is set if the value is only worked out from another that differs.
	follows bool
	// pushed is set if that other is not known, but is a box around or beside the element.
	pushed bool
	// inline is set if the style attribute differs.
	inline bool
}

func (l lead) known() bool { return l.origin != nil || l.pushed || l.inline }

func (c *Comparison) trace(q question) lead {
	l, asked := c.leads[q]
	if asked || !c.ruled {
		return l
	}
	c.leads[q] = lead{} // custom properties may refer to each other
	before, after := c.a.Winner(q.i, q.pseudo, q.property), c.b.Winner(q.j, q.pseudo, q.property)
	switch {
	case c.a.Resolved(q.i, before.Value) == c.b.Resolved(q.j, after.Value) && (before.Name == after.Name || before.Value != ""):
		l = c.workedOut(q, c.b.Resolved(q.j, after.Value))
	case before.Value == after.Value:
		l = c.traceVariables(q, after.Value)
	default:
		l = c.traceRules(q, [2]dom.Declared{before, after})
	}
	c.leads[q] = l
	return l
}

func (c *Comparison) traceVariables(q question, value string) lead {
	for _, name := range dom.Variables(value) {
		use := "var(" + name + ")"
		if c.a.Resolved(q.i, use) == c.b.Resolved(q.j, use) {
			continue
		}
		// The nearer of the two elements that define it is where the sides part.
		i, j := c.a.Definer(q.i, name), c.b.Definer(q.j, name)
		if j >= 0 && c.From[j] >= i {
			i = c.From[j]
		}
		if i >= 0 && c.To[i] >= 0 {
			return c.trace(question{i, c.To[i], "", name})
		}
	}
	return lead{}
}

var (
	remLength      = lazy.Compile(`\drem\b`)
	relativeToRoom = lazy.Compile(`%|auto|-content|\dfr\b|\dcq[a-z]+`)
)

// workedOut is for a property whose declared value, if it has one, is the same on both sides.
func (c *Comparison) workedOut(q question, value string) lead {
	pa, pb := c.a.Parent(q.i), c.b.Parent(q.j)
	var effect dom.Effect
	var from []question
	add := func(so bool, i, j int, properties ...string) {
		for _, property := range properties {
			if so && i >= 0 && j >= 0 && c.a.Style(i, property) != c.b.Style(j, property) {
				from = append(from, question{i, j, "", property})
			}
		}
	}
	if k, recorded := propertyIndex[q.property]; recorded {
		effect = dom.Recorded[k].Effect
		add(dom.Recorded[k].ShownBy != "", q.i, q.j, dom.Recorded[k].ShownBy)
	}
	isLength := strings.Contains(c.a.Style(q.i, q.property)+c.b.Style(q.j, q.property), "px")
	add(value == "inherit" || effect&dom.Inherited != 0 && (value == "" || value == "unset" || value == "bolder" || value == "lighter"), pa, pb, q.property)
	add(effect&dom.FollowsColour != 0 || strings.Contains(strings.ToLower(value), "currentcolor"), q.i, q.j, "color")
	add(strings.HasPrefix(q.property, "border-") && strings.HasSuffix(q.property, "-width"), q.i, q.j, strings.TrimSuffix(q.property, "width")+"style")
	add(remLength.MatchString(value), 0, 0, "font-size")
	add(q.property == "font-size", pa, pb, "font-size")
	add(isLength && q.property != "font-size", q.i, q.j, "font-size")
	add(isLength, q.i, q.j, "font-family") // ch and ex, and the browser's smaller monospace
	// What a flex box or grid holds, what floats and what is placed becomes a block.
	blockified := slices.Contains([]string{"display", "min-width", "min-height", "float", "top", "left"}, q.property)
	add(blockified, pa, pb, "display")
	add(blockified, q.i, q.j, "position", "float")
	add(strings.HasPrefix(q.property, "overflow-"), q.i, q.j, "overflow-x", "overflow-y")
	add(isLength || q.property == "text-align", q.i, q.j, "direction")
	add(q.property == "appearance", q.i, q.j, "background-color")
	for _, source := range from {
		if l := c.trace(source); source != q && l.origin != nil {
			l.follows = true
			return l
		}
	}
	return lead{pushed: effect&dom.AffectsLayout != 0 && relativeToRoom.MatchString(value)}
}

// traceRules is for a property that has another declaration on each side, or one on only one.
func (c *Comparison) traceRules(q question, winners [2]dom.Declared) lead {
	var edited []*ruleChange
	var inline, renamed bool
	// Staging's winner comes first. If it is as it was, it wins because production's has gone.
	for _, side := range []int{1, 0} {
		w := winners[side]
		if w.Rule == nil {
			continue
		}
		change := c.changeAt(q, w.Rule)
		if !slices.ContainsFunc(change.changes, func(p result.Property) bool { return p.Name == w.Name }) {
			continue
		}
		if l := c.rematched(q, side, w.Rule); l.known() {
			return l
		} else if w.Rule.Selector == "" || c.lastingSelector(w.Rule.Selector).madeUp || c.renamed(q, w.Rule) {
			inline, renamed = inline || w.Rule.Selector == "", true
		} else if !slices.Contains(edited, change) {
			edited = append(edited, change)
		}
	}
	if renamed || len(edited) == 0 {
		return lead{inline: inline}
	}
	if failed, ok := c.failedSheet(winners[0].Rule); ok {
		return lead{origin: c.fileOrigin(failed), proof: dom.Unhashed(failed.Address)}
	}
	name := cmp.Or(winners[1].Name, winners[0].Name)
	if before := winners[0].Value; strings.HasPrefix(name, "--") && before != "" { // it replaces that value, in whatever rule it stood
		changes := slices.Clone(edited[0].changes)
		if k := slices.IndexFunc(changes, func(p result.Property) bool { return p.Name == name && p.Production == "" }); k >= 0 {
			changes[k].Production, changes[k].Staging = before, winners[1].Value
		}
		edited[0] = &ruleChange{edited[0].Rule, changes}
	}
	o, proof := c.ruleOrigin(edited[0], q.property, name)
	for _, other := range edited[1:] {
		proof += " instead of " + c.siteOf(other.Rule)
	}
	// What a value stands for may change later, with the rule as it is.
	if resolved := c.b.Resolved(q.j, winners[1].Value); resolved != winners[1].Value || strings.Contains(resolved, "url(") {
		proof += fmt.Sprintf(" %q %q", lastingValue(name, resolved), c.b.prints(c.b.Style(q.j, q.property)))
	}
	return lead{origin: o, proof: proof}
}
