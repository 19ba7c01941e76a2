// Package secret recognises passwords, session keys and tokens, and takes them
// out of text. It is the only redactor.
package secret

import (
	"cmp"
	"encoding/json"
	"html"
	"net/url"
	"slices"
	"strings"
)

// Hidden stands for a secret. It means nothing in a glob, an address or HTML.
const Hidden = "-secret-"

// shortest is in bytes. Taking out every "qa" or "1" would garble a result, and betray the value by its gaps.
const shortest = 4

// Set is some secrets. It never changes, and its zero value is empty.
type Set struct {
	values   []string // the longest first
	replacer *strings.Replacer
}

// Of is the set of these values.
func Of(values ...string) Set { return Set{}.With(values...) }

// With is the set with more values.
func (s Set) With(values ...string) Set {
	values = longestFirst(slices.DeleteFunc(slices.Concat(s.values, values), func(v string) bool { return len(v) < shortest || v == Hidden }))
	if len(values) == len(s.values) {
		return s
	}
	// What is hidden stays as it is, even if a secret is part of that word.
	all, pairs := []string{}, []string{Hidden, Hidden}
	for _, value := range values {
		all = append(all, spellings(value)...)
	}
	for _, spelling := range longestFirst(all) {
		pairs = append(pairs, spelling, Hidden)
	}
	return Set{values, strings.NewReplacer(pairs...)}
}

// longestFirst lets a secret that starts with another go whole.
func longestFirst(texts []string) []string {
	slices.SortFunc(texts, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return slices.Compact(texts)
}

var (
	// componentEscaper turns Go's query escaping into JavaScript's encodeURIComponent.
	componentEscaper = strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*")
	entityEscaper    = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&#x27;")
)

// spellings are those that addresses, HTML and JSON give a value.
func spellings(value string) []string {
	quoted, _ := json.Marshal(value) // a string always marshals
	query, inJSON := url.QueryEscape(value), string(quoted[1:len(quoted)-1])
	return []string{
		value, query, strings.ReplaceAll(query, "+", "%20"), url.PathEscape(value), componentEscaper.Replace(query),
		html.EscapeString(value), entityEscaper.Replace(value), inJSON, strings.ReplaceAll(inJSON, "/", `\/`),
	}
}

// Empty reports whether the set has no secret.
func (s Set) Empty() bool { return s.replacer == nil }

// Values lists the secrets, the longest first.
func (s Set) Values() []string { return slices.Clone(s.values) }

// Text has Hidden in place of each secret.
func (s Set) Text(text string) string {
	if s.Empty() {
		return text
	}
	return s.replacer.Replace(text)
}

// Clean passes each text through Text, in place.
func (s Set) Clean(texts ...*string) {
	for _, text := range texts {
		*text = s.Text(*text)
	}
}

// Texts is Text for a list, which is left as it is.
func (s Set) Texts(texts []string) []string {
	texts = slices.Clone(texts)
	for i := range texts {
		s.Clean(&texts[i])
	}
	return texts
}

// In lists the secrets that a text holds as they are, the longest first.
func (s Set) In(text string) []string {
	return slices.DeleteFunc(s.Values(), func(value string) bool { return !strings.Contains(text, value) })
}

type cleanError struct {
	message string
	cause   error
}

func (e cleanError) Error() string { return e.message }
func (e cleanError) Unwrap() error { return e.cause }

// Error is the same error with a clean message.
func (s Set) Error(err error) error {
	if err == nil {
		return nil
	}
	return cleanError{s.Text(err.Error()), err}
}
