package verdict

import (
	"fmt"
	"slices"
	"strings"

	"pagepair/core/compare"
	"pagepair/core/dom"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

// mostHealthWarnings keeps one page's findings from burying the warnings of all others.
const mostHealthWarnings = 5

// healthOpinion is silent unless both sides are captured sites. While it only informs, its findings are warnings.
func healthOpinion(r Rules, pair *result.Pair, e Evidence) []opinion {
	a, b := pair.Production.Vitals, pair.Staging.Vitals
	if pair.Kind != result.Sites || a == nil || b == nil || slices.Contains(r.HTML, result.Health) {
		return nil
	}
	var named []dom.File
	if elements := e.screen(1, 0).Elements; elements != nil && r.Decides(result.Damage) {
		named = elements.Files
	}
	changes := slices.Concat(newErrors(r, a.Errors, b.Errors), newFailures(a.Failed, b.Failed, named), headChanges(r, a, b))
	o := opinion{oracle: result.Health, differs: len(changes) > 0}
	if r.Decides(result.Health) {
		o.changes = changes
		return []opinion{o}
	}
	for _, c := range changes[:min(len(changes), mostHealthWarnings)] {
		o.warnings = append(o.warnings, "health: "+c.Edit.Title)
	}
	if len(changes) > mostHealthWarnings {
		o.warnings = append(o.warnings, "health: there is more; add health to oracles to see it all")
	}
	return []opinion{o}
}

// healthChange is its own edit, on every page that has the same key.
func healthChange(kind result.ChangeKind, category result.Category, key, title, summary string) result.Change {
	id := compare.FindingID(result.Health, key)
	return result.Change{ID: id, Oracle: result.Health, Kind: kind, Category: category, Summary: summary, Edit: result.Edit{ID: id, Title: title, Summary: summary}}
}

var (
	// buildHash is the part of a file's name that a bundler makes up, where it has no digit.
	buildHash = lazy.Compile(`[.-][\w-]{8}(\.(m?js|css|json|wasm|woff2?|svg|png|jpe?g|webp|avif))\b`)
	numbered  = lazy.Compile(`\w*\d\w*`)
	// minified is a variable's name that the next build may shorten otherwise.
	minified = lazy.Compile(`(^|[^\w$])[A-Za-z_$][\w$]?\b`)
	inText   = lazy.Compile(`https?://[^/\s]*|\?[^\s'")]+`)
)

// acrossBuilds is a text without its hashes and numbers.
func acrossBuilds(text string) string {
	text = buildHash.ReplaceAllStringFunc(Destination(text), func(name string) string {
		if name == strings.ToLower(name) && !digits.MatchString(name) {
			return name
		}
		return buildHash.ReplaceAllString(name, "-0$1")
	})
	return numbered.ReplaceAllString(text, "0")
}

func newErrors(r Rules, production, staging []string) (changes []result.Change) {
	keyOf := func(message string) string {
		return minified.ReplaceAllString(acrossBuilds(inText.ReplaceAllString(withoutIgnored(r, message), "")), "${1}_")
	}
	known := map[string]bool{}
	for _, message := range production {
		known[keyOf(message)] = true
	}
	for _, message := range staging {
		if key := keyOf(message); !known[key] {
			known[key] = true
			changes = append(changes, healthChange(result.Inserted, result.Broken, "error "+key, "New script error: "+message, "script error on staging only: "+message))
		}
	}
	return changes
}

// newFailures leaves out the files that the oracle Damage has named.
func newFailures(production, staging []result.FailedRequest, named []dom.File) (changes []result.Change) {
	known := map[string]bool{}
	for _, request := range production {
		known[acrossBuilds(request.Address)] = true
	}
	for _, request := range staging {
		key := acrossBuilds(request.Address)
		if known[key] || slices.ContainsFunc(named, func(f dom.File) bool {
			address, _, _ := strings.Cut(f.Address, "?")
			return f.Failed && strings.HasSuffix(address, request.Address)
		}) {
			continue
		}
		known[key] = true
		outcome := "is refused by the browser"
		if request.Status != 0 {
			outcome = "answers " + statusName(request.Status)
		}
		what := fmt.Sprint(request.Kind, " ", request.Address, " ", outcome)
		changes = append(changes, healthChange(result.Inserted, result.Broken, fmt.Sprint("request ", key, " ", request.Status), "The "+what, what+" on staging only"))
	}
	return changes
}

// headChanges compares what search engines and a browser's tab are told.
func headChanges(r Rules, a, b *result.Vitals) (changes []result.Change) {
	if from, to := robotRules(a.Robots), robotRules(b.Robots); from != to {
		changes = append(changes, healthChange(result.Changed, result.Design, "robots "+from+" → "+to,
			fmt.Sprintf("Search engines are told “%s”, and were told “%s”", to, from), "robots: "+from+" → "+to))
	}
	if !sameDestination(a.Canonical, b.Canonical) {
		from, to := Destination(a.Canonical), Destination(b.Canonical)
		// One template takes the address from every page, or gives all the same.
		key, title := "to "+to, "The canonical address is now "+to
		if to == "" {
			key, title = "gone", "The canonical address is gone"
		} else if from == "" && to == Destination(r.Name) {
			key, title = "own", "The page now names itself as its canonical address"
		}
		changes = append(changes, healthChange(result.Changed, result.Design, "canonical "+key, title, fmt.Sprintf("canonical: “%s” → “%s”", from, to)))
	}
	if from, to := withoutIgnored(r, a.Title), withoutIgnored(r, b.Title); from != to {
		gone, come := differingWords(from, to)
		title := fmt.Sprintf("The title has “%s” in place of “%s”", come, gone)
		if gone == "" {
			title = fmt.Sprintf("The title has gained “%s”", come)
		} else if come == "" {
			title = fmt.Sprintf("The title has lost “%s”", gone)
		}
		changes = append(changes, healthChange(result.Changed, result.Textual, "title "+gone+" → "+come, title, fmt.Sprintf("title: “%s” → “%s”", a.Title, b.Title)))
	}
	return changes
}

// robotRules puts them in order, without those that hold anyway.
func robotRules(said string) string {
	rules := strings.FieldsFunc(strings.ReplaceAll(strings.ToLower(said), " ", ""), func(r rune) bool { return r == ',' || r == '\n' })
	rules = slices.DeleteFunc(rules, func(rule string) bool { return rule == "index" || rule == "follow" || rule == "all" })
	if len(rules) == 0 {
		return "all"
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(rules))), ", ")
}

// differingWords drops the words that two texts begin and end with, so that a site's new name is one edit on all pages.
func differingWords(from, to string) (gone, come string) {
	a, b := strings.Fields(from), strings.Fields(to)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return strings.Join(a, " "), strings.Join(b, " ")
}
