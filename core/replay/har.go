package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"pagepair/core/browser"
	"pagepair/core/lazy"
	"pagepair/core/secret"
)

// harEntry is what is read of an entry of HAR 1.2.
type harEntry struct {
	Started string `json:"startedDateTime"`
	// Kind is Chromium's addition, such as "document" or "image".
	Kind    string `json:"_resourceType"`
	Request struct {
		Method, URL string
		Headers     []harValue
		PostData    harBody
	}
	Response struct {
		Status      int
		RedirectURL string
		Headers     []harValue
		Content     struct{ MimeType string }
	}
}

type harValue struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type harBody struct {
	MimeType string     `json:"mimeType"`
	Text     string     `json:"text"`
	Params   []harValue `json:"params,omitempty"`
}

func parseHAR(in io.Reader) (entries []entry, warnings []string, err error) {
	var file struct {
		Log struct{ Entries []json.RawMessage }
	}
	if err := json.NewDecoder(in).Decode(&file); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("%w at byte %d", err, syntax.Offset)
		}
		return nil, nil, fmt.Errorf("it is not a whole HAR file (%w); export it again", err)
	}
	if file.Log.Entries == nil {
		return nil, nil, errors.New(`it is JSON, but has no "log" with "entries" as a HAR file does; a log must be in the common or combined format`)
	}
	var bad []int
	var last time.Time
	for i, raw := range file.Log.Entries {
		var h harEntry
		err := json.Unmarshal(raw, &h)
		address, unparsed := url.Parse(strings.TrimSpace(h.Request.URL))
		if err != nil || unparsed != nil || !address.IsAbs() || h.Request.Method == "" {
			bad = append(bad, i+1)
			continue
		}
		// An entry with no usable time keeps its place after the one before.
		if when, err := time.Parse(time.RFC3339, h.Started); err == nil {
			last = when
		}
		entries = append(entries, h.entry(address, last))
	}
	return entries, unread("entry", "entries", bad), nil
}

var (
	// replayedHeader matches what decides an answer's content. Any other header may
	// hold a credential, which must not reach the other side.
	replayedHeader = lazy.Compile(`(?i)^(accept|accept-language|content-type|user-agent|x-requested-with|turbo-frame|x-pjax|x-inertia|hx-(request|target|trigger|trigger-name|boosted))$`)
	assetKinds     = strings.Fields("stylesheet script image font media manifest texttrack ping preflight websocket eventsource")
	assetType      = lazy.Compile(`(?i)^(image/|font/|audio/|video/|text/css|text/event-stream|\w+/(x-)?javascript)`)
)

func (h harEntry) entry(address *url.URL, when time.Time) entry {
	e := entry{when: when, asset: slices.Contains(assetKinds, strings.ToLower(h.Kind)) || assetType.MatchString(h.Response.Content.MimeType)}
	e.Method, e.Name, e.Status = strings.ToUpper(strings.TrimSpace(h.Request.Method)), address.String(), max(h.Response.Status, 0)
	location := h.Response.RedirectURL
	for _, header := range h.Response.Headers {
		if strings.EqualFold(header.Name, "Location") {
			location = header.Value
		}
	}
	if next, err := address.Parse(location); err == nil && location != "" {
		e.Redirect = next.String()
	}
	for _, header := range h.Request.Headers {
		if (replayedHeader.MatchString(header.Name) || secret.IsToken(header.Name)) && httpguts.ValidHeaderFieldName(header.Name) && httpguts.ValidHeaderFieldValue(header.Value) {
			e.Headers = append(e.Headers, browser.Pair{Name: http.CanonicalHeaderKey(header.Name), Value: header.Value})
		}
	}
	if posted := h.Request.PostData; e.Writes() {
		if e.contentType() == "" && posted.MimeType != "" && httpguts.ValidHeaderFieldValue(posted.MimeType) {
			e.Headers = append(e.Headers, browser.Pair{Name: "Content-Type", Value: posted.MimeType})
		}
		e.Body = cmp.Or(posted.Text, encodeParams(e.contentType(), posted.Params))
	}
	return e
}

// encodeParams makes the body of a form that a HAR file gives only as its fields.
func encodeParams(contentType string, params []harValue) string {
	if _, options, _ := mime.ParseMediaType(contentType); options["boundary"] != "" && len(params) > 0 {
		var body bytes.Buffer
		w := multipart.NewWriter(&body)
		_ = w.SetBoundary(options["boundary"]) // the site will refuse a bad one, as it did then
		for _, p := range params {
			_ = w.WriteField(p.Name, p.Value) // writing to memory does not fail
		}
		_ = w.Close()
		return body.String()
	}
	var fields []string
	for _, p := range params {
		fields = append(fields, url.QueryEscape(p.Name)+"="+url.QueryEscape(p.Value))
	}
	return strings.Join(fields, "&")
}
