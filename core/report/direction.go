package report

import (
	"strings"

	"golang.org/x/text/unicode/bidi"

	"pagepair/core/lazy"
)

// The isolates of Unicode's bidirectional algorithm (UAX #9, section 2.4).
const (
	leftToRightIsolate = "\u2066"
	firstStrongIsolate = "\u2068"
	endOfIsolate       = "\u2069"
)

var quotedOrBetween = lazy.Compile(`“[^”]*”|[^“→]+`)

// isolated is OneLine for a page. An arrow between two right-to-left values would join them
// into one run that shows the new value first, so each gets a direction of its own.
func isolated(text string) string {
	if text = OneLine(text); !strings.ContainsFunc(text, rightToLeft) {
		return text
	}
	return quotedOrBetween.ReplaceAllStringFunc(text, func(part string) string {
		if !strings.ContainsFunc(part, rightToLeft) {
			return part
		}
		if quoted, ok := strings.CutPrefix(part, "“"); ok {
			return "“" + firstStrongIsolate + strings.TrimSuffix(quoted, "”") + endOfIsolate + "”"
		}
		return leftToRightIsolate + part + endOfIsolate
	})
}

func rightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL || properties.Class() == bidi.AN
}
