package project

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/markup"
	"pagepair/core/result"
)

// layoutOracle is part of the format. Running without it could pass a page that it
// would fail, so naming it is a mistake and not a warning.
const layoutOracle result.Oracle = "layout"

// AllOracles lists the built-in oracles and then the project's own.
func (a App) AllOracles() []result.Oracle {
	return slices.Concat([]result.Oracle{result.Pixels}, markup.Oracles(), []result.Oracle{result.Path}, a.custom())
}

func (a App) custom() (names []result.Oracle) {
	for _, c := range a.CustomOracles {
		names = append(names, result.Oracle(c.Name))
	}
	return names
}

// Decides reports whether an oracle's findings fail a pair of that kind; other
// oracles only inform. A list of oracles that is about another kind of pair, such
// as [pixels, path] for a replay, leaves the default in force.
func (a App) Decides(kind result.PairKind, oracle result.Oracle) bool {
	pixels := slices.Contains(a.Oracles, result.Pixels)
	source := slices.ContainsFunc(a.Oracles, func(o result.Oracle) bool { return o != result.Pixels && o != result.Path })
	switch {
	case kind == result.Response && (len(a.Oracles) == 0 || pixels && !source):
		return oracle == result.Text || oracle == result.TagAttributes || oracle == result.Path || slices.Contains(a.custom(), oracle)
	case len(a.Oracles) == 0 || kind == result.Files && source && !pixels:
		return oracle == result.Pixels || oracle == result.Path || slices.Contains(a.custom(), oracle)
	}
	return slices.Contains(a.Oracles, oracle)
}

// customOracles are named values, with names in the lower case that oracles reads.
var customOracles = codec[[]browser.Pair]{
	read: func(p place) []browser.Pair {
		pairs := namedValues.read(p)
		for i := range pairs {
			pairs[i].Name = strings.ToLower(pairs[i].Name)
		}
		return pairs
	},
	write: namedValues.write,
}

var (
	oracleName    = regexp.MustCompile(`^[a-z][a-z0-9_+-]{0,23}$`)
	attributeName = regexp.MustCompile(`^[\w*:.@-]+$`)
)

func (c *checker) oracles(a App) {
	all := a.AllOracles()
	for i, oracle := range a.Oracles {
		if oracle == layoutOracle {
			c.note(item("oracles", i), `the oracle "layout" is not supported by this version of pagepair; use pixels`)
		} else if !slices.Contains(all, oracle) {
			c.note(item("oracles", i), Unknown("oracle", string(oracle), all))
		}
	}
	for i, custom := range a.CustomOracles {
		key, name := item("custom_oracles", i), result.Oracle(custom.Name)
		c.require(oracleName.MatchString(custom.Name), key, "an oracle's name is one word of at most 24 letters, digits and dashes, such as links")
		c.require(name != layoutOracle && slices.Index(all, name) == len(all)-len(a.CustomOracles)+i, key, "there is an oracle named %s already; choose another name", name)
		if _, err := markup.ParseCommand(custom.Value); err != nil {
			c.note(key, err.Error())
		}
	}
	for i, name := range a.Attributes {
		c.require(attributeName.MatchString(name), item("attributes", i), `%q is not an attribute's name; list them like [id, href, "data-*"]`, name)
	}
	for i, pattern := range a.IgnoreText {
		if _, err := regexp.Compile(pattern); err != nil {
			c.note(item("ignore_text", i), fmt.Sprintf(`this is not a regular expression (%s); put \ before a bracket, + or ? that stands for itself`, strings.TrimPrefix(err.Error(), "error parsing regexp: ")))
		}
	}
}
