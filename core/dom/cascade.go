package dom

import (
	"slices"
	"strings"

	"pagepair/core/lazy"
)

// Declared is the declaration that gives an element a value, with its rule. The zero value is none.
type Declared struct {
	Rule *Rule
	// Name may be a shorthand's. Value is without "!important".
	Name, Value string
}

// cascadeKey asks for one property of the elements that match the same rules.
type cascadeKey struct{ rules, pseudo, property string }

// RulesOf lists the rules that an element matches, from the weakest to the strongest.
func (t *Tree) RulesOf(i int) []*Rule {
	if i < 0 || t.Elements[i].Rules == "" {
		return nil
	}
	names := t.Elements[i].Rules
	if t.matched[names] == nil {
		for name := range strings.FieldsSeq(names) {
			if rule, ok := t.Rules[name]; ok {
				t.matched[names] = append(t.matched[names], &rule)
			}
		}
	}
	return t.matched[names]
}

// Winner is the declaration of a longhand or custom property that holds for an element, or for a part
// of it such as "::marker". What is inherited, or the browser's own, has none.
func (t *Tree) Winner(i int, pseudo, property string) Declared {
	if i < 0 {
		return Declared{}
	}
	key := cascadeKey{t.Elements[i].Rules, pseudo, property}
	winner, known := t.winners[key]
	if known {
		return winner
	}
	outranks := false
	for _, rule := range t.RulesOf(i) {
		for _, d := range rule.Declarations {
			if rule.Pseudo != pseudo || !Sets(d[0], property) {
				continue
			}
			if value, important := strings.CutSuffix(d[1], "!important"); important || !outranks {
				winner, outranks = Declared{rule, d[0], strings.TrimSpace(value)}, important
			}
		}
	}
	t.winners[key] = winner
	return winner
}

// Definer is the nearest element, from i upwards, that declares a custom property. It is -1 if there is none.
func (t *Tree) Definer(i int, variable string) int {
	for ; i >= 0 && t.Winner(i, "", variable).Rule == nil; i = t.Parent(i) {
		if t.Tag(i) == "html" { // a frame inherits nothing
			return -1
		}
	}
	return i
}

var variableUse = lazy.Compile(`var\(\s*(--[^\s,)]+)\s*,?`)

// Variables lists the custom properties that a value uses, also as fallbacks.
func Variables(value string) (names []string) {
	for _, use := range variableUse.FindAllStringSubmatch(value, -1) {
		names = append(names, use[1])
	}
	return names
}

// Resolved is a value with the custom properties of an element put in.
func (t *Tree) Resolved(i int, value string) string {
	mostUses := 200 // they may refer to each other
	return t.resolved(i, value, &mostUses)
}

func (t *Tree) resolved(i int, value string, usesLeft *int) string {
	use := variableUse.FindStringSubmatchIndex(value)
	if *usesLeft--; use == nil || *usesLeft < 0 {
		return value
	}
	end := use[1]
	for depth := 0; end < len(value) && (value[end] != ')' || depth > 0); end++ {
		depth += strings.Count(value[end:end+1], "(") - strings.Count(value[end:end+1], ")")
	}
	name, scope, put := value[use[2]:use[3]], i, value[use[1]:end]
	if definer := t.Definer(i, name); definer >= 0 && t.Winner(definer, "", name).Value != "initial" {
		scope, put = definer, t.Winner(definer, "", name).Value
	}
	return value[:use[0]] + t.resolved(scope, strings.TrimSpace(put), usesLeft) + t.resolved(i, value[min(end+1, len(value)):], usesLeft)
}

// Sets reports whether a declaration of one property gives another its value. Logical
// properties are taken as those of text that runs from left to right.
func Sets(declared, property string) bool {
	if declared == property {
		return true
	} else if strings.HasPrefix(declared, "--") || strings.HasPrefix(property, "--") {
		return false
	}
	declared = strings.TrimPrefix(declared, "-webkit-")
	for _, l := range logical {
		if before, after, found := strings.Cut(declared, l.name); found {
			return slices.ContainsFunc(l.physical, func(side string) bool { return Sets(strings.TrimPrefix(before+side+after, "inset-"), property) })
		}
	}
	if longhands, ok := shorthands[declared]; ok {
		return longhands.MatchString(property)
	}
	family := slices.Contains([]string{"margin", "padding", "background", "background-position", "outline", "text-decoration", "list-style", "grid-template", "mask", "border-image", "column-rule"}, declared)
	return declared == "all" || declared == property || family && strings.HasPrefix(property, declared+"-") ||
		slices.Contains([]string{"grid-column", "grid-row", "font-variant", "white-space", "text-wrap"}, property) && strings.HasPrefix(declared, property+"-")
}

var logical = []struct {
	name     string
	physical []string
}{
	{"inline-size", []string{"width"}}, {"block-size", []string{"height"}},
	{"-inline-start", []string{"-left"}}, {"-inline-end", []string{"-right"}}, {"-block-start", []string{"-top"}}, {"-block-end", []string{"-bottom"}},
	{"-inline", []string{"-left", "-right"}}, {"-block", []string{"-top", "-bottom"}},
}

// shorthands are those whose longhands are not simply all that start with their names.
var shorthands = func() map[string]*lazy.Regexp {
	const side, line = "(top|right|bottom|left)", "(width|style|color)"
	patterns := map[string]string{
		"border": "border-" + side + "-" + line, "border-width": "border-" + side + "-width", "border-style": "border-" + side + "-style", "border-color": "border-" + side + "-color",
		"border-radius": "border-.*-radius", "inset": side, "font": "font-.*|line-height", "flex": "flex-(grow|shrink|basis)", "flex-flow": "flex-(direction|wrap)",
		"gap": "(row|column)-gap", "overflow": "overflow-[xy]", "word-wrap": "overflow-wrap", "columns": "column-(count|width)", "grid": "grid-(template|auto)-.*",
		"grid-area": "grid-(row|column)", "place-items": "(align|justify)-items", "place-self": "(align|justify)-self", "place-content": "(align|justify)-content",
		"text-stroke": "-webkit-text-stroke-.*", "text-wrap": "white-space", "text-wrap-mode": "white-space",
	}
	for _, name := range sides {
		patterns["border-"+name] = "border-" + name + "-" + line
	}
	compiled := map[string]*lazy.Regexp{}
	for name, pattern := range patterns {
		compiled[name] = lazy.Compile("^(" + pattern + ")$")
	}
	return compiled
}()
