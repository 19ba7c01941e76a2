package secret

import (
	"encoding/json"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/lazy"
)

// Keys are what a browser holds of a sign-in. Pages often repeat them in links and scripts.
type Keys struct {
	// Sure are keys by their names or by how they are kept.
	Sure []string
	// Likely only look like keys. They may as well be the ids of items that a page has cached.
	Likely []string
}

// InSession finds the keys in cookies and web storage, also inside JSON there.
func InSession(session browser.Session) (keys Keys) {
	for _, cookie := range session.Cookies {
		value, before := unescaped(strings.Trim(cookie.Value, `"`)), len(keys.Sure)
		if keys.read(cookie.Name, value, true); len(keys.Sure) > before || cookie.HTTPOnly && len(value) >= 12 && !strings.ContainsAny(value, "/ ") {
			keys.Sure = append(keys.Sure, cookie.Value, value)
		}
	}
	for _, storage := range session.Storage {
		for _, item := range storage.Items() {
			keys.read(item[0], item[1], true)
		}
	}
	return keys
}

var (
	// An id names something that the site shows, such as the last project that was open.
	idName      = lazy.Compile(`(^|[^A-Za-z])(?i:u?u?ids?)$|[a-z](Id|ID)s?$`)
	sessionName = lazy.Compile(`(?i)sess|auth($|[^o]|oriz)|sid$`)
)

// read goes into JSON, which may hold more JSON as text. whole is set for all that is kept under a name.
func (k *Keys) read(name, value string, whole bool) {
	var fields map[string]json.RawMessage
	var items []json.RawMessage
	var text string
	switch data := []byte(value); {
	case json.Unmarshal(data, &fields) == nil:
		for name, field := range fields {
			k.read(name, string(field), false)
		}
	case json.Unmarshal(data, &items) == nil:
		for _, item := range items {
			k.read(name, string(item), false)
		}
	case json.Unmarshal(data, &text) == nil:
		k.read(name, text, whole)
	default:
		value = strings.TrimPrefix(value, "Bearer ")
		named := IsNamed(name) || keyName.MatchString(name) || sessionName.MatchString(name)
		random := IsRandom(value) && !idName.MatchString(name) && !strings.HasPrefix(value, "/") && !strings.Contains(value, ":/")
		if named && (madeUp(value) || len(value) >= 12 && !strings.ContainsAny(value, "/ ")) || random && (whole || strings.HasPrefix(value, "eyJ")) {
			k.Sure = append(k.Sure, value)
		} else if random || MayBe(name, value) {
			k.Likely = append(k.Likely, value)
		}
	}
}

// HideIn hides the likely keys that an address has as parameters, unless those name an item.
func (k Keys) HideIn(address string) string {
	if len(k.Likely) == 0 {
		return address
	}
	return EditParameters(address, func(name, value string) string {
		if !idName.MatchString(name) && slices.Contains(k.Likely, value) {
			return Hidden
		}
		return value
	})
}
