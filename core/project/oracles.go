package project

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/lazy"
	"pagepair/core/markup"
	"pagepair/core/result"
)

// AllOracles lists the built-in oracles and then the project's own.
func (a App) AllOracles() []result.Oracle {
	return slices.Concat([]result.Oracle{result.Pixels}, markup.Oracles(), []result.Oracle{result.Path}, a.custom())
}

// ofCapturedPages are the oracles that have no view of their own, and need what only a browser records.
var ofCapturedPages = []result.Oracle{result.Layout, result.Damage, result.Health}

func (a App) custom() (names []result.Oracle) {
	for _, c := range a.CustomOracles {
		names = append(names, result.Oracle(c.Name))
	}
	return names
}

// SourceOracles lists those that read a response's source. One of the project's own may have the
// name of damage or health, and then takes its place.
func (a App) SourceOracles() []result.Oracle { return slices.Concat(markup.Oracles(), a.custom()) }

// Decides reports whether an oracle's findings fail a pair of that kind; other
// oracles only inform. A list of oracles that is about another kind of pair, such
// as [pixels, path] for a replay, leaves the default in force.
func (a App) Decides(kind result.PairKind, oracle result.Oracle) bool {
	lists := func(oracles ...result.Oracle) bool {
		return slices.ContainsFunc(a.Oracles, func(o result.Oracle) bool { return slices.Contains(oracles, o) })
	}
	own := slices.Contains(a.custom(), oracle)
	pixels, captured := lists(result.Pixels, result.Layout), lists(ofCapturedPages...)
	source := slices.ContainsFunc(a.Oracles, result.Oracle.ReadsSource) || lists(a.custom()...)
	switch {
	case kind == result.Browsers:
		return oracle == result.Layout || oracle == result.Path
	case kind == result.Response && (len(a.Oracles) == 0 || (pixels || captured) && !source):
		return oracle == result.Text || oracle == result.TagAttributes || oracle == result.Path || own
	case len(a.Oracles) == 0 || kind == result.Files && (source || captured) && !pixels:
		return oracle == result.Pixels || oracle == result.Path || oracle == result.Damage && kind != result.Files || own
	case oracle == result.Damage && !own && len(a.Oracles) == 2 && lists(result.Layout) && lists(result.Path):
		return true // this is the default with the layout in the place of pixels
	}
	return lists(oracle)
}

// Deciding is the project's list of oracles with one more or one less that decides on captured pages.
// It is nil where that is the default.
func (a App) Deciding(oracle result.Oracle, decides bool) []result.Oracle {
	var before, after, usual []result.Oracle
	for _, o := range slices.Concat([]result.Oracle{result.Pixels}, ofCapturedPages, a.AllOracles()[1:]) {
		if a.Decides(result.Sites, o) {
			before = append(before, o)
		}
		if o == oracle && decides || o != oracle && a.Decides(result.Sites, o) {
			after = append(after, o)
		}
		if (App{CustomOracles: a.CustomOracles}).Decides(result.Sites, o) {
			usual = append(usual, o)
		}
	}
	switch {
	case slices.Equal(before, after):
		return a.Oracles
	case slices.Equal(after, usual) && len(a.CustomOracles) == 0: // naming one's own also bears on responses
		return nil
	}
	return after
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
	oracleName    = lazy.Compile(`^[a-z][a-z0-9_+-]{0,23}$`)
	attributeName = lazy.Compile(`^[\w*:.@-]+$`)
)

func (c *checker) oracles(a App) {
	all := a.AllOracles()
	known := func(key string, oracles []result.Oracle) {
		for i, oracle := range oracles {
			if names := slices.Concat(all, ofCapturedPages); !slices.Contains(names, oracle) {
				c.note(item(key, i), Unknown("oracle", string(oracle), names))
			}
		}
	}
	known("oracles", a.Oracles)
	for i, page := range a.Pages {
		known(item("onlytest", i)+".oracles", page.Oracles)
	}
	c.require(a.Files.Production == "" || !slices.Contains(a.Oracles, result.Layout), "oracles", "the layout oracle needs captured pages, and these are files; use pixels")
	for i, custom := range a.CustomOracles {
		key, name := item("custom_oracles", i), result.Oracle(custom.Name)
		c.require(oracleName.MatchString(custom.Name), key, "an oracle's name is one word of at most 24 letters, digits and dashes, such as links")
		c.require(name != result.Layout && slices.Index(all, name) == len(all)-len(a.CustomOracles)+i, key, "there is an oracle named %s already; choose another name", name)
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
