package secret

import (
	"net/url"
	"strings"
	"unicode"

	"pagepair/core/lazy"
)

var (
	tokenName = lazy.Compile(`(?i)[cx]srf|authenticity_token|verificationtoken|^_?token$|\[_token\]$|nonce$|^form_?(key|token|build_id)$|viewstate(generator)?$|^__eventvalidation$|^sesskey$|^sectok$`)
	ownName   = lazy.Compile(`(?i)passw|passphrase|passcode|secret|api_?key|(access|refresh|id|auth)_?token|sess(ion)?_?id|card_?n(um|o)|(^|[^a-z])(pass|pwd?|sid|otp|pin|cv[cv]2?)($|[^a-z])`)
	keyName   = lazy.Compile(`(?i)token|jwt|signature|credential|bearer|(access|private|session|auth)[-_]?key`)
	looseName = lazy.Compile(`(?i)key$|sess|auth($|[^o]|oriz)|(^|[^a-z])(sid|sig|hash|code|ticket)$`)
	// A token for paging names a place in a list.
	pagingName = lazy.Compile(`(?i)page|next|prev|continu|cursor`)
	// An issue's key, such as SHOP-1234, or an article's number.
	reference = lazy.Compile(`^[A-Za-z]+[-_ ]?\d+$`)
	email     = lazy.Compile(`^[^@\s/]+@[^@\s/]+\.\pL{2,}$`)
)

// IsToken reports whether a field, header or cookie of this name is one in which web
// frameworks keep a value that holds for one session or one form only.
func IsToken(name string) bool { return tokenName.MatchString(name) }

// IsNamed reports whether a field's name says that it is secret, whatever its value.
func IsNamed(name string) bool { return IsToken(name) || ownName.MatchString(name) }

// Is reports whether a field is surely a secret: it is named as one, and its value looks made up.
func Is(name, value string) bool {
	return madeUp(value) && (IsNamed(name) && !strings.EqualFold(name, "sid") || keyName.MatchString(name) && !pagingName.MatchString(name))
}

// MayBe is Is for names such as "key" too, which may as well choose an item.
func MayBe(name, value string) bool {
	return Is(name, value) || madeUp(value) && looseName.MatchString(name) && (len(value) >= 12 || !reference.MatchString(value))
}

// IsEmail reports whether a value is an e-mail address.
func IsEmail(value string) bool { return email.MatchString(value) }

// madeUp tells a key from a word or a small number.
func madeUp(value string) bool {
	if len(value) < 8 || strings.ContainsFunc(value, unicode.IsSpace) || strings.Contains(value, "://") || strings.Contains(value, Hidden) {
		return false
	}
	return strings.ContainsAny(value, "0123456789") || len(value) >= 20 && IsRandom(value)
}

// IsRandom reports whether a value has no sense to it: it is long, and keeps
// changing between digits, capitals and small letters, as words and dates do not.
func IsRandom(value string) bool {
	changes, last := 0, 0
	for _, r := range value {
		kind := 0
		switch {
		case unicode.IsSpace(r) || r > unicode.MaxASCII:
			return false
		case unicode.IsDigit(r):
			kind = 1
		case unicode.IsUpper(r):
			kind = 2
		case unicode.IsLower(r):
			kind = 3
		}
		// A capital before small letters begins a word.
		if kind != 0 && last != 0 && kind != last && (last != 2 || kind != 3) {
			changes++
		}
		last = kind
	}
	return len(value) >= 12 && changes >= 3 && 5*changes >= min(len(value), 60)
}

// parameter matches one of an address's query or path, also within HTML.
var parameter = lazy.Compile(`[?&;#]([\w.%\[\]-]{1,60})=([^&;#?\s"'<>\\]*)`)

// EditParameters passes the name and value of each parameter of an address
// through edit, which returns the value to write or the one it was given.
func EditParameters(address string, edit func(name, value string) string) string {
	return parameter.ReplaceAllStringFunc(address, func(match string) string {
		name, written, _ := strings.Cut(match, "=")
		value := unescaped(written)
		if next := edit(unescaped(name[1:]), value); next != value {
			return name + "=" + next
		}
		return match
	})
}

func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// inPath matches a segment after one that says what it unlocks, as in /password-reset/9f8e….
var inPath = lazy.Compile(`(?i)(?:token|key|reset|password|confirm\w*|verif\w+|activat\w+|invit\w+|unsubscribe|magic\W?link|login|session)s?/([^/?#;]{16,})`)

// InPath lists the tokens in an address's path.
func InPath(address string) (found []string) {
	for _, m := range inPath.FindAllStringSubmatch(address, -1) {
		if IsRandom(m[1]) {
			found = append(found, m[1])
		}
	}
	return found
}

// InAddress adds to InPath the values of the parameters that pass a test, such as Is or MayBe.
func InAddress(address string, test func(name, value string) bool) []string {
	found := InPath(address)
	EditParameters(address, func(name, value string) string {
		if test(name, value) {
			found = append(found, value)
		}
		return value
	})
	return found
}

// HideIn takes out of an address what InAddress finds in it.
func HideIn(address string, test func(name, value string) bool) string {
	return Of(InAddress(address, test)...).Text(address)
}
