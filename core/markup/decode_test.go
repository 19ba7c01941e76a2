package markup

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestDecodeGivesOneTextForEverySpelling(t *testing.T) {
	const want = "<p>café</p>\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(want)
	for name, c := range map[string][2]string{
		"UTF-8":          {want, ""},
		"BOM and CRLF":   {"\ufeff<p>café</p>\r\n", ""},
		"UTF-16":         {wide, "text/html"},
		"header":         {"<p>caf\xe9</p>\n", "Text/HTML; charset=ISO-8859-1"},
		"no declaration": {"<p>caf\xe9</p>\n", ""},
	} {
		if got := Decode([]byte(c[0]), c[1]); got.Source != want || got.Type != "text/html" {
			t.Errorf("%s: %q as %s", name, got.Source, got.Type)
		}
	}
	if got := Decode([]byte("<meta charset=koi8-r>\xc4\xc1"), ""); !strings.HasSuffix(got.Source, "да") {
		t.Errorf("meta: %q", got.Source)
	}
}

func TestResponsesThatAreNotHTML(t *testing.T) {
	for _, c := range [][4]string{
		{"application/json", `{"a":1,"b":[2]}`, "{\n \"a\": 1, \"b\": [ 2 ]}", "raw"},
		{"application/json", `{"a":1}`, `{"a":2}`, "raw text"},
		{"application/json", `{"a":"x y"}`, `{"a":"xy"}`, "raw text"},
		{"application/pdf", "%PDF-\x00\x01", "%PDF-\x00\x02", "raw text"},
		{"text/html", "\x00\xff\xfe\x01", "\x00\xff\xfe\x02", "raw text"},
		{"", "", "", ""},
	} {
		if got := seenBy(t, NewPair(Decode([]byte(c[1]), c[0]), Decode([]byte(c[2]), c[0]), Rules{})); got != c[3] {
			t.Errorf("%q against %q is seen by %q, want %q", c[1], c[2], got, c[3])
		}
	}
}

func TestReadStopsAtTheLimit(t *testing.T) {
	if _, err := Read(bytes.NewReader(make([]byte, MaxBytes+1)), -1); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
