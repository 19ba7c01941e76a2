package project

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Problem is a mistake in a project, or a warning about it.
type Problem struct {
	File         string
	Line, Column int // from 1; 0 if unknown
	// Key is the setting's path below app, such as "auth.staging.user" or
	// "onlytest.2.steps.0".
	Key     string
	Message string
}

func (p Problem) Error() string {
	switch {
	case p.Line > 0:
		return fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Message)
	case p.File != "":
		return p.File + ": " + p.Message
	}
	return p.Message
}

// Problems is every mistake found, in the file's order.
type Problems []Problem

func (ps Problems) Error() string {
	const most = 50
	var lines []string
	for _, p := range ps[:min(len(ps), most)] {
		lines = append(lines, p.Error())
	}
	if len(ps) > most {
		lines = append(lines, fmt.Sprintf("and %d more mistakes", len(ps)-most))
	}
	return strings.Join(lines, "\n")
}

// Unknown says that word is none of the choices, and which was likely meant.
func Unknown[S ~string](what, word string, choices []S) string {
	if near := nearest(word, choices); near != "" {
		return fmt.Sprintf("unknown %s %q; did you mean %q?", what, word, near)
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return fmt.Sprintf("unknown %s %.40q; use one of: %s", what, word, strings.Join(names, ", "))
}

func nearest[S ~string](word string, choices []S) S {
	var best S
	if len(word) > 40 {
		return best
	}
	letters := utf8.RuneCountInString(word)
	least := min(letters/3+2, letters)
	for _, choice := range choices {
		if d := levenshtein.ComputeDistance(fold(word), fold(string(choice))); d < least {
			best, least = choice, d
		}
	}
	return best
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// fold makes spellings of a key equal: "Ignore_Paths" is "ignore-paths".
func fold(key string) string {
	if key = separators.Replace(strings.ToLower(key)); key == "rb" {
		return "br"
	}
	return key
}
