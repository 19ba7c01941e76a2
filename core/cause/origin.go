package cause

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"pagepair/core/content"
	"pagepair/core/dom"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

// An Origin is one thing that was done to the site, and so one decision. The docs call it an edit.
type Origin struct {
	// Key is equal for the same origin on any page.
	Key      string
	Category result.Category
	// Failed is the address of the file whose failure this is, or empty.
	Failed string

	// At most one of these describes it. With none, its edits do.
	rule      *ruleChange
	colours   *swap
	phrase    *[2]string
	list      *content.List
	companion content.Companion
	file      *dom.File
	markup    *markupChange
	replaced  *[2]string
	drawing   bool
	rewrapped bool
	column    bool

	// sites are the rules in which colours were swapped.
	sites []*ruleChange
}

// Shared reports whether the origin is known to be one for many elements, however they differ.
func (o *Origin) Shared() bool {
	return o.rule != nil || o.colours != nil || o.file != nil || o.markup != nil
}

// A ruleChange is how the declarations under one selector differ. A side that lacks one has no value.
type ruleChange struct {
	*dom.Rule
	changes []result.Property
}

var attributeSelector = lazy.Compile(`\[[\w-]+\]`)

// name says where a developer finds the rule.
func (r *ruleChange) name() string {
	const longest = 120 // a framework's reset lists dozens of selectors
	name := attributeSelector.ReplaceAllStringFunc(r.Selector, func(attribute string) string {
		if dom.MadeUp(strings.Trim(attribute, "[]")) {
			return ""
		}
		return attribute
	})
	if cut := strings.LastIndex(name[:min(len(name), longest)], ", "); len(name) > longest && cut > 0 {
		name = name[:cut] + ", …"
	}
	if r.Within != "" && r.Within != "@media screen" {
		name += " in " + r.Within
	}
	return name
}

func (r *ruleChange) file() string {
	if r.File == "" {
		return ""
	}
	return " (" + path.Base(r.File) + ")"
}

// A swap is one colour in the place of another, whatever their alpha.
type swap struct{ from, to dom.Colour }

// swapOf is nil unless that is all in which two values differ.
func swapOf(before, after string) (found *swap) {
	as, restA := dom.Colours(before)
	bs, restB := dom.Colours(after)
	if restA != restB || len(as) != len(bs) {
		return nil
	}
	for k, a := range as {
		s := swap{dom.Colour{RGB: a.RGB, Alpha: 1}, dom.Colour{RGB: bs[k].RGB, Alpha: 1}}
		switch {
		case a == bs[k]:
		case a.Alpha != bs[k].Alpha || a.Alpha == 0 || found != nil && *found != s:
			return nil
		default:
			found = &s
		}
	}
	return found
}

// commonSwap is the one that all the properties differ by, or nil.
func commonSwap(properties []result.Property) (found *swap) {
	for _, p := range properties {
		s := swapOf(p.Production, p.Staging)
		if s == nil || found != nil && *found != *s {
			return nil
		}
		found = s
	}
	return found
}

// origin is the one that the parts describe. The first that is given for them stays.
func (t *tracer) origin(o Origin, parts ...string) *Origin {
	if o.Key = fmt.Sprintf("%s %q", o.Category, parts); o.phrase != nil {
		o.Key = fmt.Sprintf("%q", parts) // a phrase may stand in a menu and in a paragraph
	}
	if own := string(o.Category) + o.Key; t.origins[own] == nil {
		t.origins[own] = &o
	}
	return t.origins[string(o.Category)+o.Key]
}

func (t *tracer) swapOrigin(s *swap, site *ruleChange) *Origin {
	o := t.origin(Origin{Category: result.Design, colours: s}, "colour", s.from.Hex(), s.to.Hex())
	if site != nil && !slices.ContainsFunc(o.sites, func(r *ruleChange) bool { return r.name() == site.name() }) {
		o.sites = append(o.sites, site)
	}
	return o
}

// listOrigin is new for each list, though lists of one kind have one key.
func (c *Comparison) listOrigin(l *content.List) *Origin {
	if c.lists[l] == nil {
		o := &Origin{Key: "list " + c.drift.Kind(l), Category: result.Content, list: l}
		if l.Emptied {
			o.Key, o.Category = "empty "+o.Key, result.Broken
		}
		c.lists[l] = o
	}
	return c.lists[l]
}

// countOrigin is the list's, unless that is damage: a count is right to say so.
func (c *Comparison) countOrigin(l *content.List) *Origin {
	if l.Emptied {
		return c.origin(Origin{Category: result.Content, companion: content.Count}, string(content.Count))
	}
	return c.listOrigin(l)
}

func (t *tracer) fileOrigin(f dom.File) *Origin {
	o := Origin{Category: result.Design, file: &f}
	if f.Failed {
		o.Failed = f.Address
	}
	return t.origin(o, string(f.Kind), dom.Unhashed(dom.FileName(f.Address)), f.Family, fmt.Sprint(f.Failed))
}

// ownOrigin is for styles that no rule is known for.
func (c *Comparison) ownOrigin(e *Edit) *Origin {
	properties := e.lasting()
	if s := commonSwap(properties); s != nil && !e.deltas[0].shown() {
		return c.swapOrigin(s, nil)
	}
	parts := []string{c.a.Tag(e.i) + c.a.firstClass(c.subject(e.i))}
	if slices.ContainsFunc(e.deltas, func(d delta) bool { return d.measured || d.shown() }) {
		parts = append(parts, fmt.Sprint(properties))
	}
	for _, p := range properties {
		parts = append(parts, p.Name, p.Staging)
	}
	return c.origin(Origin{Category: result.Design}, parts...)
}

func (t *page) firstClass(i int) string {
	if k := slices.IndexFunc(t.Names(i), func(name string) bool { return strings.HasPrefix(name, ".") }); k >= 0 {
		return t.Names(i)[k]
	}
	return ""
}

// lasting is what differs, without the names that builds make up.
func (e *Edit) lasting() []result.Property {
	properties := make([]result.Property, len(e.deltas))
	for k, d := range e.deltas {
		properties[k] = result.Property{Name: d.Name, Production: lastingValue(d.Name, d.Production), Staging: lastingValue(d.Name, d.Staging)}
	}
	return properties
}

// shown reports whether it is of the text or an attribute, and not of a style.
func (d delta) shown() bool { return d.Name == "text" || slices.Contains(shownAttributes, d.Name) }
