package explore

import (
	"fmt"
	"slices"
	"strings"

	rule "pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/lazy"
	"pagepair/core/project"
)

// smallFamily is the size up to which members count as different functions, as
// the items of a menu do. The members of a larger family are data.
const smallFamily = 8

// An action is one member of a family, ready to be taken.
type action struct {
	browser.Function
	family string
	// namesakes counts the earlier members that have the same label and target.
	namesakes int
}

// id is equal for the same action in any state, where its selector may differ.
func (a action) id() string {
	return fmt.Sprintf("%q %q %q %d", a.family, a.Label, a.Target, a.namesakes)
}

func actionsIn(family browser.Family) []action {
	actions, seen := make([]action, len(family.Members)), map[[2]string]int{}
	for i, member := range family.Members {
		name := [2]string{member.Label, member.Target}
		actions[i] = action{member, family.Key, seen[name]}
		seen[name]++
	}
	return actions
}

// Describe says what using a function is, such as `click "Seating plan"`.
func Describe(f browser.Function) string {
	switch {
	case f.Kind == browser.SelectFunction:
		return fmt.Sprintf("choose “%s” in “%s”", f.Target, f.Label)
	case f.Enter:
		return fmt.Sprintf("type in “%s”", f.Label)
	case f.Kind == browser.FormFunction:
		return fmt.Sprintf("fill in and “%s”", f.Label)
	case f.Kind == browser.HoverFunction:
		return fmt.Sprintf("hover “%s”", f.Label)
	}
	return fmt.Sprintf("click “%s”", f.Label)
}

func (a action) steps(given []Given) []browser.Step {
	last := browser.Step{Action: browser.Click, Selector: a.Selector}
	switch {
	case a.Kind == browser.HoverFunction:
		last.Action = browser.Hover
	case a.Kind == browser.SelectFunction:
		last.Action, last.Value = browser.Select, project.Escape(a.Target)
	case a.Enter && len(fill(a.Fields, given)) == 0:
		return []browser.Step{last, {Action: browser.Press, Value: "Enter"}}
	case a.Enter:
		last = browser.Step{Action: browser.Press, Value: "Enter"}
	}
	return append(fill(a.Fields, given), last)
}

// harmless reports whether the action stays on the site and leaves the sign-in alone.
// Whether it may write is for the site to find out, as its requests go by.
func (a action) harmless(ignore []string) bool {
	request := rule.Request{Link: browser.Link{Words: []string{a.Label}}}
	if a.Kind == browser.LinkFunction {
		request.Name = a.Target
	}
	if a.Selector == "" || a.Download || a.Kind != browser.HoverFunction && rule.Of(request).Kind == rule.SignOut {
		return false
	}
	return a.Kind != browser.LinkFunction || strings.HasPrefix(a.Target, "/") && !crawl.LeftOut(ignore, a.Target)
}

// furnishing matches the families in the parts that a site repeats on every page.
var furnishing = lazy.Compile(`^\w+ (\S+ )*(header|nav|footer|aside|#\S*(?i:nav|side|head|foot|topbar)\w*)[ .]`)

// functionsOf is what makes a state: the families on offer, and which of their members are switched on.
func functionsOf(offer browser.Offer) []string {
	keys := make([]string, len(offer.Families))
	for i, family := range offer.Families {
		keys[i] = family.Key
		for j, member := range family.Members {
			if member.On {
				keys[i] += fmt.Sprintf(" on:%d", j)
			}
		}
	}
	slices.Sort(keys)
	return keys
}

// Alike reports whether two offers are one state.
func Alike(a, b browser.Offer) bool { return slices.Equal(functionsOf(a), functionsOf(b)) }

func actionsOf(offer browser.Offer) map[string]bool {
	ids := map[string]bool{}
	for _, family := range offer.Families {
		for _, a := range actionsIn(family) {
			ids[a.id()] = true
		}
	}
	return ids
}

// spread puts the members of a large family in an order whose first few lie far apart.
func spread(members []action) []action {
	var order []action
	for offset := range smallFamily {
		for i := offset; i < len(members); i += smallFamily {
			order = append(order, members[i])
		}
	}
	return order
}
