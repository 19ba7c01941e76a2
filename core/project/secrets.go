package project

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/lazy"
	redact "pagepair/core/secret"
)

// namePattern matches ${NAME}, and $${NAME}, which stands for those very characters.
var namePattern = lazy.Compile(`\$?\$\{([A-Za-z_][A-Za-z0-9_]*)\}`)

// secretWord matches the names of fields, headers, cookies and query parameters
// that usually hold a credential.
var secretWord = lazy.Compile(`(?i)pass|pwd|\bpw\b|secret|token|auth(?:$|[^o]|oriz)|key\b|sess|\bsid\b|cookie|\botp\b|\bpin\b|signature`)

// A slot is a setting in which ${NAMES} are replaced.
type slot struct {
	key  string // as in Problem
	text *string
	kind slotKind
	name string // for the variable that stands in for a secret written out
}

type slotKind int

const (
	public    slotKind = iota
	address            // its password and some of its query are secret
	private            // what a ${NAME} puts here is secret
	typed              // private, and secret if it goes into a password field
	secret             // secret however it is written
	jsonTexts          // each of its strings is private or secret
)

func privateOrSecret(isSecret bool) slotKind {
	if isSecret {
		return secret
	}
	return private
}

func typedInto(selector string) slotKind {
	if secretWord.MatchString(selector) {
		return secret
	}
	return typed
}

func (a *App) slots() []slot {
	slots := []slot{
		{"url", &a.URL, address, "PRODUCTION"}, {"stgurl", &a.StagingURL, address, "STAGING"}, {"sitemap", &a.Sitemap, address, "SITEMAP"},
		{"files.url", &a.Files.URL, address, "PRODUCTION"}, {"files.stgurl", &a.Files.StagingURL, address, "STAGING"},
	}
	for _, path := range append(a.Inputs(), &a.OutputPath) {
		slots = append(slots, slot{text: path})
	}
	for i := range a.Browsers {
		slots = append(slots, slot{item("browser", i) + ".webdriver", &a.Browsers[i].WebDriver, address, "WEBDRIVER"})
		slots = append(slots, slot{item("browser", i) + ".capabilities", &a.Browsers[i].Capabilities, jsonTexts, "WEBDRIVER"})
	}
	for i := range a.Pages {
		key := item("onlytest", i)
		slots = append(slots, slot{key + ".path", &a.Pages[i].Path, address, "PAGE"})
		for j := range a.Pages[i].Steps {
			if s := &a.Pages[i].Steps[j]; s.Action == browser.Go {
				slots = append(slots, slot{item(key+".steps", j), &s.Value, address, "PAGE"})
			} else if fills(s.Action) && s.Action != browser.Upload {
				// A password that exploring made up is no secret.
				kind := private
				if !a.Pages[i].Explored && (s.Action == browser.Type || secretWord.MatchString(s.Selector)) {
					kind = typedInto(s.Selector)
				}
				slots = append(slots, slot{item(key+".steps", j), &s.Value, kind, "TYPED_" + shortName(s.Selector)})
			}
		}
	}
	slots = append(slots, a.Explore.slots()...)
	slots = append(slots, authSlots("production", &a.Auth.Production)...)
	slots = append(slots, authSlots("staging", &a.Auth.Staging)...)
	for i := range a.Prepare {
		if s := &a.Prepare[i]; fills(s.Action) {
			slots = append(slots, slot{item("prepare", i), &s.Value, privateOrSecret(secretWord.MatchString(s.Selector)), "TYPED_" + shortName(s.Selector)})
		}
	}
	return append(slots, a.loginSlots()...)
}

// shortName is the part of a selector that a variable is named after.
func shortName(selector string) string { return cmp.Or(browser.ParseTarget(selector).Name, selector) }

func authSlots(side string, auth *browser.Auth) []slot {
	key := "auth." + side
	slots := []slot{{key + ".user", &auth.User, public, ""}, {key + ".password", &auth.Password, secret, side + "_PASSWORD"}}
	add := func(key string, pairs []browser.Pair) {
		for i := range pairs {
			// Short values under other names are switches, such as consent: yes.
			isSecret := len(pairs[i].Value) >= 12 || len(pairs[i].Value) > 4 && secretWord.MatchString(pairs[i].Name)
			slots = append(slots, slot{item(key, i), &pairs[i].Value, privateOrSecret(isSecret), side + "_" + pairs[i].Name})
		}
	}
	add(key+".headers", auth.Headers)
	add(key+".cookies", auth.Cookies)
	return slots
}

var inAddress = lazy.Compile(`(//[^/?#:@]*:)([^/?#]*)@|[?&]([^=&#]+)=([^&#]*)`)

// replaceSensitive passes each part of the slot that may be secret through
// replace, with its kind and a name for it.
func (s slot) replaceSensitive(replace func(part string, kind slotKind, name string) string) {
	switch s.kind {
	case public:
	case private, typed, secret:
		*s.text = replace(*s.text, s.kind, s.name)
	case jsonTexts:
		*s.text = replaceTexts(*s.text, func(key, text string) string {
			return replace(text, privateOrSecret(secretWord.MatchString(key)), s.name+"_"+key)
		})
	case address:
		*s.text = inAddress.ReplaceAllStringFunc(*s.text, func(match string) string {
			m := inAddress.FindStringSubmatch(match)
			if m[1] != "" {
				return m[1] + replace(m[2], secret, s.name+"_PASSWORD") + "@"
			}
			_, noFlag := strconv.ParseBool(m[4]) // as in ?reauth=1
			return strings.TrimSuffix(match, m[4]) + replace(m[4], privateOrSecret(noFlag != nil && secretWord.MatchString(m[3])), s.name+"_"+m[3])
		})
	}
}

func namesIn(text string) []string {
	var names []string
	for _, m := range namePattern.FindAllStringSubmatch(text, -1) {
		if !strings.HasPrefix(m[0], "$$") {
			names = append(names, m[1])
		}
	}
	return names
}

func writtenOut(part string, kind slotKind) bool {
	return kind == secret && part != "" && part != redact.Hidden && len(namesIn(part)) == 0
}

// Names lists the ${NAMES} that the settings use, in order of name.
func (a App) Names() []string {
	var names []string
	for _, s := range a.slots() {
		names = append(names, namesIn(*s.text)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// MissingError names the ${NAMES} that have no value.
type MissingError struct{ Names []string }

func (e *MissingError) Error() string {
	return fmt.Sprintf("the project needs a value for ${%s}; set it as an environment variable, or as a secret in CI", strings.Join(e.Names, "}, ${"))
}

// Expand returns a copy with each ${NAME} replaced by its value; lookup may be
// nil. An empty value counts as missing, because that is how CI passes a secret
// that was never set. Its error is a *MissingError.
func (a App) Expand(lookup func(name string) (string, bool)) (App, error) {
	if missing := slices.DeleteFunc(a.Names(), func(name string) bool { return valueOf(name, lookup) != "" }); len(missing) > 0 {
		return a, &MissingError{missing}
	}
	a = a.Clone()
	for _, s := range a.slots() {
		if s.kind == jsonTexts {
			*s.text = replaceTexts(*s.text, func(_, text string) string { return expand(text, lookup) })
		} else {
			*s.text = expand(*s.text, lookup)
		}
	}
	return a, nil
}

func valueOf(name string, lookup func(string) (string, bool)) string {
	if lookup == nil {
		return ""
	}
	value, _ := lookup(name)
	return value
}

func expand(text string, lookup func(string) (string, bool)) string {
	return namePattern.ReplaceAllStringFunc(text, func(match string) string {
		if strings.HasPrefix(match, "$$") {
			return match[1:]
		}
		return valueOf(match[2:len(match)-1], lookup)
	})
}

// Secrets lists every text that must not be stored or shown, in the spellings
// that it takes in addresses and headers too, the longest first. Call it on the
// settings as written.
func (a App) Secrets(lookup func(name string) (string, bool)) []string {
	var secrets []string
	add := func(value string) {
		if value != "" {
			secrets = append(secrets, value, url.QueryEscape(value), url.PathEscape(value))
		}
	}
	a = a.Clone()
	for _, s := range a.slots() {
		if s.kind == address {
			// A name may stand for a whole address that has a password in it.
			expanded := slot{text: new(expand(*s.text, lookup)), kind: address}
			expanded.replaceSensitive(func(part string, kind slotKind, _ string) string {
				if kind == secret {
					add(part)
				}
				return part
			})
		}
		s.replaceSensitive(func(part string, kind slotKind, _ string) string {
			if writtenOut(part, kind) {
				add(expand(part, nil))
			}
			for _, name := range namesIn(part) {
				add(valueOf(name, lookup))
			}
			return part
		})
	}
	for _, auth := range []browser.Auth{a.Auth.Production, a.Auth.Staging} {
		if auth.Password != "" {
			add(base64.StdEncoding.EncodeToString([]byte(expand(auth.User+":"+auth.Password, lookup))))
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return slices.Compact(secrets)
}

// Concealment is a secret that was written out, and the name that replaces it.
type Concealment struct{ Key, Name, Value string }

var notInName = lazy.Compile(`[^A-Z0-9]+`)

// NewName makes the name of a variable from some words. It is none of those that are taken.
func NewName(words string, taken []string) string {
	base := strings.Trim(notInName.ReplaceAllString(strings.ToUpper(words), "_"), "_")
	if base == "" || base[0] <= '9' {
		base = strings.TrimSuffix("SECRET_"+base, "_")
	}
	name := base
	for n := 2; slices.Contains(taken, name); n++ {
		name = fmt.Sprintf("%s_%d", base, n)
	}
	return name
}

// Concealed returns a copy in which each secret that was written out is a ${NAME}.
func (a App) Concealed() (App, []Concealment) {
	return a.ConcealedBut(func(string) bool { return true })
}

// ConcealedBut is Concealed for all that steps and forms type too, but for the texts
// that are known to be plain. A selector does not tell what kind its field is.
func (a App) ConcealedBut(plain func(text string) bool) (App, []Concealment) {
	taken := a.Names()
	a = a.Clone()
	var found []Concealment
	for _, s := range a.slots() {
		s.replaceSensitive(func(part string, kind slotKind, base string) string {
			if kind == typed && !plain(expand(part, nil)) {
				kind = secret
			}
			if !writtenOut(part, kind) {
				return part
			}
			name := NewName(base, taken)
			taken, found = append(taken, name), append(found, Concealment{s.key, name, expand(part, nil)})
			return "${" + name + "}"
		})
	}
	return a, found
}

// Types reports whether a step or a form has this very text written out.
func (a App) Types(text string) bool {
	return slices.ContainsFunc(a.slots(), func(s slot) bool { return s.kind == typed && *s.text == Escape(text) })
}

// Escape returns the setting that stands for exactly this text, even if it has a ${NAME} in it.
func Escape(text string) string { return namePattern.ReplaceAllString(text, "$$$0") }
