package secret

import (
	"strings"
	"unicode"

	"pagepair/core/lazy"
)

var id = lazy.Compile(`(?i)[0-9a-f]{8}(?:[-_][0-9a-f]{4}){3}[-_][0-9a-f]{12}|\b[0-9a-f]{16,}\b|[0-9a-f]{24,}`)

// longestNumber is that of the digits in a 64-bit key of a database.
const longestNumber = 19

// WithoutIDs writes "…" for each UUID and long hexadecimal number in a text. Plain numbers name items, and stay.
func WithoutIDs(text string) string {
	return id.ReplaceAllStringFunc(text, func(found string) string {
		if len(found) <= longestNumber && strings.Trim(found, "0123456789") == "" {
			return found
		}
		return "…"
	})
}

// IsNoise reports whether long texts, taken together, are drawn at random and are no
// slugs or model numbers. It is stricter than IsRandom, which would rather hide too much.
//
// Of the neighbouring characters in words about nine pairs in ten go together, and in base 36 to 64 three.
func IsNoise(texts ...string) bool {
	pairs, fitting := 0, 0
	for _, text := range texts {
		mixed := text != strings.ToLower(text) && text != strings.ToUpper(text)
		if len(text) < 16 || len(text) < 20 && !mixed || !mixed && !strings.ContainsAny(text, "0123456789") && len(text) < 24 {
			return false
		}
		for i := 1; i < len(text); i++ {
			if pairs++; goTogether(rune(text[i-1]), rune(text[i])) {
				fitting++
			}
		}
	}
	return 100*fitting < 55*pairs
}

// clusters are the common pairs of two vowels or two consonants in European languages.
const clusters = "ai au ay ea ee ei eu ey ia ie io oo ou ua ue ui bl br ch ck cl cr ct cz dr ff fl fr ft gh gl gr ht ld ll ls lt mb mm mp nc nd ng nk nn ns nt ph pl pp pr rc rd rk rm rn rs rt rz sc sh sk sp ss st sz th tr ts tt wh"

func goTogether(a, b rune) bool {
	isVowel := func(r rune) bool { return strings.ContainsRune("aeiouy", unicode.ToLower(r)) }
	switch {
	case a == '-' || a == '_' || b == '-' || b == '_':
		return true
	case unicode.IsDigit(a) || unicode.IsDigit(b):
		return unicode.IsDigit(a) && unicode.IsDigit(b)
	case unicode.IsLower(a) && unicode.IsUpper(b):
		return false
	}
	return isVowel(a) != isVowel(b) || strings.Contains(clusters, strings.ToLower(string([]rune{a, b})))
}
