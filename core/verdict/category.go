package verdict

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pagepair/core/lazy"
	"pagepair/core/result"
)

// Categorize gives a category and an edit to each change that its oracle, or the release
// that stored it, left without. Such a change is an edit of its own, with the change's id.
func Categorize(pair *result.Pair) {
	pair.Changes = slices.Clone(pair.Changes) // copies of the pair share the slice
	for i := range pair.Changes {
		c := &pair.Changes[i]
		c.Category = cmp.Or(c.Category, categoryOf(pair, *c))
		c.Edit.ID, c.Edit.Summary = cmp.Or(c.Edit.ID, c.ID), cmp.Or(c.Edit.Summary, c.Summary)
		if c.Edit.Title == "" {
			c.Edit.Title = titleOf(pair, *c)
		}
	}
}

func categoryOf(pair *result.Pair, c result.Change) result.Category {
	switch {
	case pair.Kind == result.Files:
		return result.Design
	case c.Oracle == result.Damage, c.Oracle == result.Health:
		return result.Broken
	case c.Oracle == result.Path && c.Kind == result.Removed: // staging did not give the page
		return result.Broken
	case c.Oracle == result.Functions && c.Kind == result.Inserted: // a new script error
		return result.Broken
	case c.Oracle == result.Text, c.Oracle == result.Pixels && c.Cause != nil && len(c.Cause.Properties) == 1 && c.Cause.Properties[0].Name == "text":
		return result.Textual
	}
	return result.Design
}

// untakenStep matches the side, the number and, unless it is a selector, the element.
var untakenStep = lazy.Compile(`: on ([^,]+), step (\d+)(?:( \(\w+ \w+ ".*\))| \(.*\)) could not be taken: `)

// titleOf says a change with no selector. A summary that names no element is in a tester's words already.
func titleOf(pair *result.Pair, c result.Change) string {
	if status := statusName(pair.Staging.HTTPStatus); c.Oracle == result.Path && strings.HasSuffix(c.Summary, " → "+status) {
		return nameOf(pair) + " answers " + status
	}
	if step := untakenStep.FindStringSubmatch(c.Summary); step != nil && c.Oracle == result.Path {
		return fmt.Sprintf("Step %s%s cannot be taken on %s", step[2], step[3], step[1])
	}
	if c.Cause == nil || c.Oracle == result.Functions {
		return c.Summary
	}
	var first result.Property
	if len(c.Cause.Properties) > 0 {
		first = c.Cause.Properties[0]
	}
	switch {
	case c.Category == result.Broken:
		return "A part of the page is covered or broken"
	case c.Category == result.Textual:
		return textTitle(first)
	case c.Oracle.ReadsSource() && (first.Name == "" || first.Name == string(c.Oracle)):
		return "A part of the source " + outcomes[c.Kind]
	case c.Oracle.ReadsSource():
		return "The attribute " + first.Name + " is different"
	case c.Kind != result.Changed:
		return "A part of the page " + outcomes[c.Kind]
	}
	for _, aspect := range aspects {
		if strings.Contains(first.Name, aspect.inName) {
			return "A part of the page has " + aspect.other
		}
	}
	return "A part of the page looks different"
}

// aspects say a CSS property by a part of its name. The first that fits holds.
var aspects = []struct{ inName, other string }{
	{"color", "another colour"}, {"radius", "other corners"}, {"border", "another border"}, {"font", "other lettering"},
	{"margin", "other spacing"}, {"padding", "other spacing"}, {"width", "another size"}, {"height", "another size"},
}

var outcomes = map[result.ChangeKind]string{result.Changed: "is different", result.Inserted: "is new", result.Removed: "is gone", result.Moved: "has moved"}

// textTitle quotes both texts from the word in which they part.
func textTitle(p result.Property) string {
	const mostRunes, wordsBefore = 40, 2
	before, after := strings.Fields(p.Production), strings.Fields(p.Staging)
	shared := 0
	for shared < min(len(before), len(after)) && before[shared] == after[shared] {
		shared++
	}
	quoted := func(words []string) string {
		text := strings.Join(words, " ")
		if len([]rune(text)) > mostRunes && shared > wordsBefore {
			text = "…" + strings.Join(words[shared-wordsBefore:], " ")
		}
		if len([]rune(text)) > mostRunes {
			text = fmt.Sprintf("%.*s…", mostRunes, text)
		}
		return "“" + text + "”"
	}
	switch {
	case slices.Equal(before, after):
		return "The spacing of a text is different"
	case len(before) == 0:
		return "New text " + quoted(after)
	case len(after) == 0:
		return quoted(before) + " is gone"
	}
	return quoted(before) + " became " + quoted(after)
}
