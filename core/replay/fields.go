package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"strings"

	"pagepair/core/lazy"
	"pagepair/core/result"
	"pagepair/core/secret"
)

func (r Request) contentType() string {
	for _, h := range r.Headers {
		if h.Name == "Content-Type" {
			return h.Value
		}
	}
	return ""
}

// An edit returns a field's new value, or the one it was given.
type edit func(name, value string) string

// edited passes each field of the query and of a form, multipart or JSON body through
// change. What stays the same keeps its place and its spelling.
func (r Request) edited(change edit) Request {
	r.Name = editAddress(r.Name, change)
	switch kind, options, _ := mime.ParseMediaType(r.contentType()); {
	case kind == "application/x-www-form-urlencoded":
		r.Body = editQuery(r.Body, change)
	case kind == "multipart/form-data":
		r.Body = editMultipart(r.Body, options["boundary"], change)
	case json.Valid([]byte(r.Body)): // scripts often send it as text/plain
		r.Body = editJSON(r.Body, change)
	}
	return r
}

func editAddress(address string, change edit) string {
	if where, query, has := strings.Cut(address, "?"); has {
		return where + "?" + editQuery(query, change)
	}
	return address
}

func editQuery(query string, change edit) string {
	plain := func(text string) string {
		if unescaped, err := url.QueryUnescape(text); err == nil {
			return unescaped
		}
		return text
	}
	fields := strings.Split(query, "&")
	for i, field := range fields {
		if name, value, _ := strings.Cut(field, "="); field != "" {
			if next := change(plain(name), plain(value)); next != plain(value) {
				fields[i] = name + "=" + url.QueryEscape(next)
			}
		}
	}
	return strings.Join(fields, "&")
}

// editMultipart leaves files alone, and a body that it cannot read.
func editMultipart(body, boundary string, change edit) string {
	var out bytes.Buffer
	in, w := multipart.NewReader(strings.NewReader(body), boundary), multipart.NewWriter(&out)
	if w.SetBoundary(boundary) != nil {
		return body
	}
	for changed := false; ; {
		part, err := in.NextRawPart()
		if errors.Is(err, io.EOF) && changed && w.Close() == nil {
			return out.String()
		} else if err != nil {
			return body
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return body
		}
		value := string(content)
		if part.FileName() == "" {
			value = change(part.FormName(), value)
		}
		changed = changed || value != string(content)
		to, _ := w.CreatePart(part.Header) // writing to memory does not fail
		_, _ = io.WriteString(to, value)
	}
}

// jsonField matches each string of a document, with the string, number or truth that
// follows if it is a key. Taking every string keeps a match from starting inside one.
var jsonField = lazy.Compile(`("(?:[^"\\]|\\.)*")(?:(\s*:\s*)("(?:[^"\\]|\\.)*"|[-\d][-+.\deE]*|true|false))?`)

func editJSON(body string, change edit) string {
	return jsonField.ReplaceAllStringFunc(body, func(match string) string {
		m := jsonField.FindStringSubmatch(match)
		name, value := "", m[3]
		if value == "" || json.Unmarshal([]byte(m[1]), &name) != nil {
			return match
		}
		_ = json.Unmarshal([]byte(m[3]), &value) // a number or truth stays as it is spelled
		next := change(name, value)
		if next == value {
			return match
		}
		quoted, _ := json.Marshal(next) // a string always marshals
		return m[1] + m[2] + string(quoted)
	})
}

func hide(name, value string) string {
	if secret.IsNamed(name) || secret.MayBe(name, value) || placeholder.MatchString(value) {
		return secret.Hidden
	}
	return value
}

// inAddress lists what a log must not pass on of an address, beside its named fields:
// tokens in its path, and e-mail addresses, which are personal data.
func inAddress(address string) []string {
	found := secret.InAddress(address, secret.MayBe)
	for part := range strings.FieldsFuncSeq(address, func(r rune) bool { return strings.ContainsRune("/?&=;,", r) }) {
		if plain, err := url.PathUnescape(part); err == nil && secret.IsEmail(plain) {
			found = append(found, plain, part)
		}
	}
	return found
}

// HideIn takes passwords, tokens and e-mail addresses out of an address.
func HideIn(address string) string {
	return secret.Of(inAddress(address)...).Text(editAddress(address, hide))
}

// Shown is the request as a result has it, with secrets hidden and long values cut.
func (r Request) Shown(secrets secret.Set) *result.Request {
	secrets = secrets.With(inAddress(r.Name)...)
	const mostFields, mostRunes = 100, 200
	shown := &result.Request{Method: r.Method}
	r.edited(func(name, value string) string {
		text := strings.ToValidUTF8(secrets.Text(hide(name, value)), "\uFFFD")
		if runes := []rune(text); len(runes) > mostRunes {
			text = string(runes[:mostRunes]) + "…"
		}
		if len(shown.Parameters) < mostFields {
			shown.Parameters = append(shown.Parameters, result.Parameter{Name: name, Value: text})
		}
		return value
	})
	return shown
}

// Secrets lists the recorded passwords and tokens, which an answer may repeat.
func (r Request) Secrets() (secrets []string) {
	r.edited(func(name, value string) string {
		if hide(name, value) != value && len(value) >= 8 {
			secrets = append(secrets, value)
		}
		return value
	})
	return append(secrets, inAddress(r.Name)...)
}
