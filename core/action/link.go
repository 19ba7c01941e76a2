package action

import (
	"fmt"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/lazy"
)

var (
	// Libraries send a link by another method if an attribute names it, as data-method=delete and hx-post do.
	methodAttribute = lazy.Compile(`(^|-|form)(method|verb)$`)
	writingMethod   = lazy.Compile(`(?i)(^|-)(post|put|patch|delete)$`)
	// An inline handler whose answer decides whether the link is followed.
	deciding = lazy.Compile(`^\s*(javascript:)?\s*(return\s+!?[\w$.]+\s*\(|if\s*\()`)
	// The classes, ids and icons of links that destroy.
	destroying = lazy.Compile(`(?i)delete|remove|destroy|trash|danger`)
	counted    = lazy.Compile(`\(\s*\d[\d.,\s]*\)|\s\d+$`)
)

// handlerSign goes by what a click on the link would set off.
func handlerSign(link browser.Link) (sign Sign) {
	asks := Sign{Certain, "it asks for confirmation"}
	if link.Asks {
		return asks
	}
	if link.Sends {
		sign = Sign{Doubtful, "a click on it sends a form"}
	}
	for _, a := range link.Attributes {
		switch name, value := strings.ToLower(a[0]), strings.TrimSpace(a[1]); {
		case strings.Contains(name, "confirm") && value != "false":
			return asks
		case methodAttribute.MatchString(name) && writingMethod.MatchString(value):
			return Sign{Certain, "it is sent as a " + strings.ToUpper(writingMethod.FindStringSubmatch(value)[2])}
		case strings.Contains(name, "hx-") && writingMethod.MatchString(name):
			return Sign{Certain, "it is sent as a " + strings.ToUpper(writingMethod.FindStringSubmatch(name)[2])}
		case name == "onclick" && deciding.MatchString(value), (name == "data-remote" || name == "data-ajax") && value == "true":
			sign = sign.Or(Sign{Doubtful, "a script takes its click"})
		}
	}
	return sign
}

func labelSignsOut(labels []string) bool {
	return slices.ContainsFunc(labels, func(label string) bool { return signOutLabel.MatchString(label) && !isProse(wordsOf(label)) })
}

// wordSign goes by what the link says. One with a count, such as "Trash (3)", names a list.
func wordSign(labels []string, a address) (sign Sign) {
	if a.isArticle() || slices.ContainsFunc(labels, counted.MatchString) && !slices.ContainsFunc(labels, startsStrong) {
		return sign
	}
	for _, label := range labels {
		words := wordsOf(label)
		verb, f := verbIn(words)
		kind := Doubtful
		switch {
		case f == noVerb || len(words) > 5:
			continue
		case f == strong && len(words) == 1 && a.hasID():
			kind = Certain
		// The verb comes last in "Beitrag löschen", and also in many a title.
		case verb != words[0] && len(words) > 2, a.shows(), f < strong && isProse(words), f < plain && !a.hasID():
			continue
		}
		sign = sign.Or(Sign{kind, fmt.Sprintf("its link says “%s”", label)})
	}
	return sign
}

func startsStrong(label string) bool {
	words := wordsOf(label)
	return len(words) > 0 && forceOf(words[0]) == strong
}

// lookSign goes by how the link is marked and drawn.
func lookSign(link browser.Link, a address) (sign Sign) {
	if a.isArticle() || a.shows() {
		return sign
	}
	takesObject := a.hasID() || len(a.objects()) > 0
	if takesObject && destroying.MatchString(link.Icon) {
		sign = Sign{Doubtful, "its icon is one for deleting"}
	}
	for _, attribute := range link.Attributes {
		switch name, value := strings.ToLower(attribute[0]), strings.ToLower(attribute[1]); {
		case name == "rel" && slices.Contains(strings.Fields(value), "nofollow"):
			sign = sign.Or(Sign{Doubtful, "it is marked nofollow"})
		case name == "role" && takesObject && slices.Contains([]string{"button", "switch", "checkbox", "menuitemcheckbox"}, value):
			sign = sign.Or(Sign{Doubtful, "it is marked as a " + value})
		case (name == "class" || name == "id" || strings.Contains(name, "click") || strings.HasSuffix(name, "action")) && takesObject && destroying.MatchString(value):
			sign = sign.Or(Sign{Doubtful, "it is marked as one for deleting"})
		}
	}
	return sign
}
