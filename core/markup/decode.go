package markup

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// MaxBytes is the largest response that is compared.
const MaxBytes = 32 << 20

// ErrTooLarge is the error for a response past MaxBytes.
var ErrTooLarge = errors.New("the response is larger than the limit of 32 MB; leave it out of the comparison")

// Read reads a body of about that size, or -1, and stops at the limit.
func Read(r io.Reader, size int64) ([]byte, error) {
	if size > MaxBytes {
		return nil, ErrTooLarge
	}
	body := bytes.NewBuffer(make([]byte, 0, max(size, 0)+bytes.MinRead))
	_, err := body.ReadFrom(io.LimitReader(r, MaxBytes+1))
	if body.Len() > MaxBytes {
		return nil, ErrTooLarge
	}
	return body.Bytes(), err
}

type format int

const (
	htmlFormat format = iota
	jsonFormat
	textFormat
	binaryFormat
)

const binaryType = "application/octet-stream"

func formatOf(mediaType string) format {
	switch {
	case mediaType == "" || strings.Contains(mediaType, "html"):
		return htmlFormat
	case strings.HasSuffix(mediaType, "json"):
		return jsonFormat
	case strings.HasPrefix(mediaType, "text/") || strings.HasSuffix(mediaType, "xml") || strings.HasSuffix(mediaType, "script"):
		return textFormat
	}
	return binaryFormat
}

// IsHTML reports whether a Response of that Type is parsed as HTML.
func IsHTML(mediaType string) bool { return formatOf(mediaType) == htmlFormat }

// typesByExtension is our own, since the system's table differs between computers.
var typesByExtension = map[string]string{
	".html": "text/html", ".htm": "text/html", ".xhtml": "application/xhtml+xml", ".json": "application/json",
	".xml": "text/xml", ".svg": "image/svg+xml", ".txt": "text/plain", ".css": "text/css", ".js": "text/javascript",
}

// TypeOf is the media type that a file's name stands for, or empty.
func TypeOf(name string) string { return typesByExtension[strings.ToLower(filepath.Ext(name))] }

// Decode turns a body into the source that oracles read, with plain line feeds.
// contentType is the header's value, if one is known. The source of a binary
// body is one line with its size and digest, so that a change to it still shows.
func Decode(body []byte, contentType string) Response {
	sniffed := http.DetectContentType(body)
	kind := contentType
	if kind == "" {
		// The sniffer knows only some of the ways in which HTML may start.
		if kind = sniffed; strings.HasPrefix(kind, "text/") && bytes.HasPrefix(bytes.TrimLeft(body, "\ufeff \t\r\n"), []byte("<")) && !strings.HasPrefix(kind, "text/xml") {
			kind = "text/html"
		}
	}
	kind, _, _ = strings.Cut(strings.ToLower(kind), ";")
	kind = cmp.Or(strings.TrimSpace(kind), "text/plain")
	if !strings.HasPrefix(sniffed, "text/") && !utf8.Valid(body) && !bytes.Contains(body, []byte("</")) && formatOf(kind) != binaryFormat {
		kind = binaryType
	}
	if formatOf(kind) == binaryFormat {
		return Response{Source: fmt.Sprintf("%s, %d bytes, SHA-256 %x\n", kind, len(body), sha256.Sum256(body)), Type: kind}
	}
	if encoding, _, declared := charset.DetermineEncoding(body, contentType); declared || !utf8.Valid(body) {
		body, _ = encoding.NewDecoder().Bytes(body) // decoders replace what they cannot read
	}
	return Response{Source: strings.ReplaceAll(strings.TrimPrefix(string(body), "\ufeff"), "\r\n", "\n"), Type: kind}
}

// plainLines keeps each line's end, so that the lines add up to the text.
func plainLines(text string) []line {
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	for l := range strings.Lines(text) {
		lines = append(lines, line{text: l})
	}
	return lines
}

// dataLines is the text of a response that is not HTML.
func dataLines(r Response) []line {
	var indented bytes.Buffer
	if formatOf(r.Type) == jsonFormat && json.Indent(&indented, []byte(r.Source), "", "") == nil {
		return plainLines(indented.String())
	}
	return plainLines(strings.ReplaceAll(r.Source, "><", ">\n<"))
}

// minified is the length in bytes from which a line is broken between its tags.
const minified = 200

func appendUnminified(lines []line, text string) []line {
	for long := len(text) > minified; long; {
		var piece, rest string
		if piece, rest, long = strings.Cut(text, "><"); long {
			lines, text = append(lines, line{text: text[:len(piece)+1]}), text[len(text)-len(rest)-1:]
		}
	}
	return append(lines, line{text: text})
}
