package run

import (
	"cmp"
	"encoding/json"
	"html"
	"net/url"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/dom"
)

// hidden stands for a secret. It means nothing in a glob, an address or HTML.
const hidden = "-secret-"

// scrubber takes secrets out of text, in the spellings that addresses, HTML and
// JSON give them.
type scrubber struct{ replacer *strings.Replacer }

func newScrubber(secrets []string) scrubber {
	var spellings []string
	for _, secret := range secrets {
		// Taking out every "qa" or "1" would garble the result, and betray the value by its gaps.
		if len(secret) < 4 {
			continue
		}
		quoted, _ := json.Marshal(secret) // a string always marshals
		query := url.QueryEscape(secret)
		spellings = append(spellings, secret, query, strings.ReplaceAll(query, "+", "%20"), url.PathEscape(secret),
			componentEscaper.Replace(query), html.EscapeString(secret), entityEscaper.Replace(secret), string(quoted[1:len(quoted)-1]))
	}
	// The longest first, so that a secret which starts with another goes whole.
	slices.SortFunc(spellings, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	var pairs []string
	for _, spelling := range slices.Compact(spellings) {
		pairs = append(pairs, spelling, hidden)
	}
	if pairs == nil {
		return scrubber{}
	}
	return scrubber{strings.NewReplacer(pairs...)}
}

var (
	// componentEscaper turns Go's query escaping into JavaScript's encodeURIComponent.
	componentEscaper = strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*")
	entityEscaper    = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&#x27;")
)

func (s scrubber) text(text string) string {
	if s.replacer == nil {
		return text
	}
	return s.replacer.Replace(text)
}

func (s scrubber) texts(texts []string) {
	for i := range texts {
		texts[i] = s.text(texts[i])
	}
}

type scrubbedError struct {
	message string
	cause   error
}

func (e scrubbedError) Error() string { return e.message }
func (e scrubbedError) Unwrap() error { return e.cause }

func (s scrubber) error(err error) error {
	if err == nil {
		return nil
	}
	return scrubbedError{s.text(err.Error()), err}
}

// capture scrubs what is stored of a page. Its addresses are still needed whole
// to be judged and followed, and are scrubbed when they are recorded.
func (s scrubber) capture(c *browser.Capture) {
	if s.replacer == nil {
		return
	}
	c.FailedStep = s.text(c.FailedStep)
	c.HTML = []byte(s.text(string(c.HTML)))
	s.texts(c.Warnings)
	if c.Elements != nil {
		s.snapshot(c.Elements)
	}
}

func (s scrubber) snapshot(snapshot *dom.Snapshot) {
	for _, row := range snapshot.Styles {
		s.texts(row)
	}
	for i := range snapshot.Elements {
		e := &snapshot.Elements[i]
		e.Text = s.text(e.Text)
		for j := range e.Attributes {
			s.texts(e.Attributes[j][:])
		}
	}
}

// tokens are the values of a sign-in that are long enough to be its key. Pages
// often repeat them in their HTML.
func tokens(session browser.Session) []string {
	var values []string
	for _, cookie := range session.Cookies {
		values = append(values, cookie.Value)
	}
	for _, storage := range session.Storage {
		for _, item := range slices.Concat(storage.Local, storage.Session) {
			values = append(values, item[1])
		}
	}
	return slices.DeleteFunc(values, func(v string) bool { return len(v) < 12 || strings.ContainsAny(v, "/ ") && len(v) < 32 })
}
