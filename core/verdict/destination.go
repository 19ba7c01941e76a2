package verdict

import (
	"slices"
	"strings"

	"pagepair/core/crawl"
	"pagepair/core/lazy"
	"pagepair/core/secret"
)

var (
	// volatile matches parameter values that differ on every visit or name a
	// side: tokens, time stamps and return addresses.
	volatile   = lazy.Compile(`(?i)=(https?(:|%3A)[^&#]*|[^&#]*\d{9}[^&#]*|[^&#]*[a-z0-9]{16}[^&#]*)`)
	finalSlash = lazy.Compile(`([^/ ])/($|[?#])`)
	// A server adds its session to the path only while it has seen no cookie.
	sessionParameter = lazy.Compile(`(?i);(\w*sess(ion)?_?id|sid|cfid|cftoken)=[^;/?#]*`)
	origin           = lazy.Compile(`^https?://[^/?#]*`)
	parameterValue   = lazy.Compile(`=[^&#]+`)
	// token matches what may be made up for one visit. An escape is its own match, so that it starts none.
	token = lazy.Compile(`%[[:xdigit:]]{2}|[\w-](?:[\w-]|%2[BbFf]){15,}(?:%3[Dd]|=)*|` + secret.Hidden)
)

func withoutVolatile(name string) string {
	return finalSlash.ReplaceAllString(volatile.ReplaceAllString(name, "=…"), "$1$2")
}

// Destination is a page's name or address without what would differ between two
// sides that lead to the same place.
func Destination(name string) string {
	host, rest := withoutSession(name)
	return host + withoutRandom(rest)
}

func withoutSession(name string) (host, rest string) {
	name = withoutVolatile(crawl.WithoutSessionFolder(sessionParameter.ReplaceAllString(name, "")))
	host = origin.FindString(name)
	return host, parameterValue.ReplaceAllStringFunc(name[len(host):], func(value string) string {
		// As much goes as when volatile matches, which for a UUID is a matter of luck.
		if withoutRandom(value) != value {
			return "=…"
		}
		return value
	})
}

func withoutRandom(text string) string {
	return token.ReplaceAllStringFunc(text, func(t string) string {
		if masked := secret.WithoutIDs(t); masked != t {
			return masked
		} else if secret.IsNoise(t) {
			return "…"
		}
		return t
	})
}

// sameDestination is whether Destination is equal, but surer: a random token reads
// like words once in some hundred times, and two of one length together hardly ever.
func sameDestination(a, b string) bool {
	hostA, restA := withoutSession(a)
	hostB, restB := withoutSession(b)
	return hostA == hostB && slices.Equal(token.Split(restA, -1), token.Split(restB, -1)) &&
		slices.EqualFunc(token.FindAllString(restA, -1), token.FindAllString(restB, -1), func(x, y string) bool {
			plain := func(t string) string { return strings.ReplaceAll(withoutRandom(t), secret.Hidden, "…") }
			return plain(x) == plain(y) || len(x) == len(y) && secret.WithoutIDs(x) == x && secret.IsNoise(x, y)
		})
}
