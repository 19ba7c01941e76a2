package replay

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/lazy"
	"pagepair/core/secret"
)

// placeholder is what a recording has in place of a password. Its prefix keeps a file
// from someone else from reading any other environment variable.
var (
	placeholder = lazy.Compile(`\$\{(RECORDED_[A-Z0-9_]*)\}`)
	notInName   = lazy.Compile(`[^A-Z0-9]+`)
)

// Names lists the ${NAMES} that the request needs a value for.
func (r Request) Names() (names []string) {
	r.edited(func(_, value string) string {
		for _, m := range placeholder.FindAllStringSubmatch(value, -1) {
			names = append(names, m[1])
		}
		return value
	})
	return names
}

// Expanded gives each of the request's Names its value.
func (r Request) Expanded(lookup func(name string) (string, bool)) Request {
	return r.edited(func(_, value string) string {
		return placeholder.ReplaceAllStringFunc(value, func(match string) string {
			value, _ := lookup(match[2 : len(match)-1])
			return value
		})
	})
}

// The parts of HAR 1.2 that the format requires. Sizes and timings are not recorded.
type (
	harFile struct {
		Log struct {
			Version string `json:"version"`
			Creator struct {
				Name    string `json:"name"`
				Version string `json:"version"`
			} `json:"creator"`
			Entries []harRecord `json:"entries"`
		} `json:"log"`
	}
	harRecord struct {
		Started  string      `json:"startedDateTime"`
		Time     int         `json:"time"`
		Kind     string      `json:"_resourceType"`
		Request  harRequest  `json:"request"`
		Response harResponse `json:"response"`
		Cache    struct{}    `json:"cache"`
		Timings  struct {
			Send    int `json:"send"`
			Wait    int `json:"wait"`
			Receive int `json:"receive"`
		} `json:"timings"`
	}
	harMessage struct {
		HTTPVersion string     `json:"httpVersion"`
		Cookies     []harValue `json:"cookies"`
		Headers     []harValue `json:"headers"`
		HeadersSize int        `json:"headersSize"`
		BodySize    int        `json:"bodySize"`
	}
	harRequest struct {
		Method      string     `json:"method"`
		URL         string     `json:"url"`
		QueryString []harValue `json:"queryString"`
		PostData    *harBody   `json:"postData,omitempty"`
		harMessage
	}
	harResponse struct {
		Status      int    `json:"status"`
		StatusText  string `json:"statusText"`
		RedirectURL string `json:"redirectURL"`
		Content     struct {
			Size     int    `json:"size"`
			MimeType string `json:"mimeType"`
		} `json:"content"`
		harMessage
	}
)

// Saved is a recording as a HAR file.
type Saved struct {
	HAR      []byte
	Requests int
	// Names stand for the passwords that were typed. A replay needs their values.
	Names []string
}

// Save keeps the requests to the site that are not for assets. It keeps no cookie,
// credential header, token or password, nor any of the secrets.
func Save(recording browser.Recording, site crawl.Base, secrets secret.Set) (Saved, error) {
	var file harFile
	var saved Saved
	file.Log.Version, file.Log.Creator.Name, file.Log.Creator.Version = "1.2", "pagepair", "1"
	conceal := func(name, value string) string {
		switch {
		case secret.IsToken(name):
			return "" // a replay takes a fresh one
		case value != "" && (secret.IsNamed(name) || secret.Is(name, value) || slices.Contains(recording.Passwords, value) || secrets.Text(value) != value):
			return "${RECORDED_" + strings.Trim(notInName.ReplaceAllString(strings.ToUpper(name), "_"), "_") + "}"
		}
		return value
	}
	// A password may also be part of a value, or in a body whose fields are not known.
	sweep := secrets.With(recording.Passwords...).Text
	for _, x := range recording.Exchanges {
		address, err := url.Parse(x.URL)
		if _, ours := site.Name(x.URL); err != nil || !ours {
			continue
		}
		e := entryOf(x, address)
		if e.asset && !e.Writes() {
			continue
		}
		r := e.edited(conceal)
		r.Name, r.Body, r.Redirect = sweep(r.Name), sweep(r.Body), sweep(editAddress(r.Redirect, conceal))
		saved.Names = append(saved.Names, r.Names()...)
		file.Log.Entries = append(file.Log.Entries, recordOf(r, x))
	}
	slices.Sort(saved.Names)
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(file)
	return Saved{out.Bytes(), len(file.Log.Entries), slices.Compact(saved.Names)}, err
}

// entryOf reads an exchange as it would be read from a file, so the same headers are kept.
func entryOf(x browser.Exchange, address *url.URL) entry {
	h := harEntry{Kind: x.Kind}
	h.Request.Method, h.Request.PostData.Text = x.Method, x.Body
	h.Response.Status, h.Response.RedirectURL, h.Response.Content.MimeType = x.Status, x.Location, x.ContentType
	for _, header := range x.Headers {
		h.Request.Headers = append(h.Request.Headers, harValue(header))
	}
	address.User = nil
	return h.entry(address, x.Started)
}

func recordOf(r Request, x browser.Exchange) harRecord {
	blank := harMessage{"HTTP/1.1", []harValue{}, []harValue{}, -1, -1}
	h := harRecord{
		Started: x.Started.UTC().Format(time.RFC3339Nano), Kind: x.Kind,
		Request:  harRequest{Method: r.Method, URL: r.Name, QueryString: []harValue{}, harMessage: blank},
		Response: harResponse{Status: r.Status, StatusText: http.StatusText(r.Status), RedirectURL: r.Redirect, harMessage: blank},
	}
	h.Response.Content.MimeType = x.ContentType
	editAddress(r.Name, func(name, value string) string {
		h.Request.QueryString = append(h.Request.QueryString, harValue{name, value})
		return value
	})
	for _, header := range r.Headers {
		if secret.IsToken(header.Name) {
			header.Value = ""
		}
		h.Request.Headers = append(h.Request.Headers, harValue(header))
	}
	if r.Body != "" {
		h.Request.PostData = &harBody{MimeType: r.contentType(), Text: r.Body}
	}
	return h
}
