package replay

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"pagepair/core/browser"
	"pagepair/core/crawl"
)

func baseOf(t *testing.T, address string) crawl.Base {
	t.Helper()
	base, err := crawl.ParseBase(address)
	if err != nil {
		t.Fatal(err)
	}
	return base
}

func readText(t *testing.T, name, text string) (*Suite, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	sites := []crawl.Base{baseOf(t, "https://shop.example"), baseOf(t, "https://next.example/v2")}
	return Read([]string{path}, Options{Sites: sites, Ignore: []string{"admin"}, Pause: 30 * time.Minute})
}

func outline(t *testing.T, name, text string) (lines []string) {
	t.Helper()
	suite, err := readText(t, name, text)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range suite.Cases {
		line := c.Name + ":"
		for _, r := range c.Requests {
			line += strings.TrimRight(fmt.Sprintf(" %s %s %d %s %s", r.Method, r.Name, r.Status, r.Redirect, r.Body), " ") + ";"
		}
		lines = append(lines, line)
	}
	for _, warning := range suite.Warnings {
		lines = append(lines, strings.TrimPrefix(warning, name+": "))
	}
	return lines
}

const accessLog = `192.0.2.1 - - [10/Oct/2025:13:00:00 +0000] "GET / HTTP/1.1" 200 512 "-" "Firefox"
192.0.2.1 - - [10/Oct/2025:13:00:01 +0000] "GET / HTTP/1.1" 304 0 "-" "Chrome \"1\""
192.0.2.1 - - [10/Oct/2025:13:00:01 +0000] "GET /shop.css?v=2 HTTP/1.1" 200 9 "-" "Firefox"
192.0.2.1 - - [10/Oct/2025:15:20:00 +0200] "POST /cart HTTP/2.0" 303 - "https://shop.example/" "Firefox" rt=0.2
192.0.2.9 - - [10/Oct/2025:13:21:00 +0000] "\x16\x03\x01" 400 0 "-" "-"

shop.example:443 2001:db8::1 - ann [10/Oct/2025:13:22:00 +0000] "GET /caf\xC3\xA9?q=a HTTP/1.0" 200 1
192.0.2.7 - ann [10/Oct/2025:13:21:30 +0000] "GET //other.example/x HTTP/1.0" 404 1
192.0.2.7 - - [10/Oct/2025:13:23:00 +0000] "GET http://other.example/ HTTP/1.1" 404 1
192.0.2.7 - - [10/Oct/2025:13:23:00 +0000] "GET /admin/users HTTP/1.1" 200 1
192.0.2.7 - - [10/Oct/2025:13:23:00 +0000] "OPTIONS * HTTP/1.1" 200 1
192.0.2.1 - - [10/Oct/2025:14:00:00 +0000] "GET /help HTTP/1.1" 200 512 "-" "Firefox"
192.0.2.1 - - [10/Oct/2025:14:00:0
`

func TestLogsAreGroupedByUserAndTimeHoweverTheyAreSaved(t *testing.T) {
	want := []string{
		"access 1: GET / 200; POST /cart 303;",
		"access 2: GET / 304;",
		"access 3: GET //other.example/x 404; GET /café?q=a 200;",
		"access 4: GET /help 200;",
		"2 lines could not be read: lines 5, 13",
		"requests left out: 1 for styles, scripts, pictures or fonts, 2 to other sites, 1 under ignore-paths",
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(accessLog))
	_ = w.Close()
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(accessLog)
	for name, text := range map[string]string{
		"access.log": accessLog, "access.log.gz": packed.String(), "access.wide": wide, "access.mac": strings.ReplaceAll(accessLog, "\n", "\r"),
		"access.txt": "\ufeff" + strings.ReplaceAll(accessLog, "\n", " \r\n"),
	} {
		if diff := cmp.Diff(want, outline(t, name, text)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestALineOfMegabytesIsOneUnreadLine(t *testing.T) {
	line, _, _ := strings.Cut(accessLog, "\n")
	hole := strings.Repeat("\x00", 1<<20)
	for _, end := range []string{"\n", "\r\n", "\r"} {
		got := outline(t, "a.log", strings.Join([]string{line, hole + line, line, ""}, end))
		if diff := cmp.Diff([]string{"a: GET / 200; GET / 200;", "1 line could not be read: line 2"}, got); diff != "" {
			t.Errorf("with %q (-want +got):\n%s", end, diff)
		}
	}
}

const harText = `{"log": {"entries": [
{"startedDateTime": "2025-10-10T13:00:02.5+02:00", "request": {"method": "post", "url": "https://next.example/v2/cart",
  "headers": [{"name": "cookie", "value": "s=1"}, {"name": "Authorization", "value": "Bearer x"}, {"name": "X-Api-Key", "value": "k"}, {"name": ":path", "value": "/"}, {"name": "accept", "value": "text/html"}],
  "postData": {"mimeType": "application/x-www-form-urlencoded", "params": [{"name": "a b", "value": "1&2"}]}},
  "response": {"status": 303, "redirectURL": "", "headers": [{"name": "location", "value": "cart?ok=1"}]}},
{"startedDateTime": "2025-10-10T11:00:00Z", "request": {"method": "GET", "url": "https://shop.example/#top"}, "response": {"status": 200}},
{"request": {"method": "GET", "url": "https://shop.example/logo"}, "response": {"status": 200, "content": {"mimeType": "image/png"}}},
{"request": {"method": "GET", "url": "https://ads.example/"}},
{"request": 5}]}}`

func TestHAR(t *testing.T) {
	want := []string{
		"buy: GET / 200; POST /cart 303 /cart?ok=1 a+b=1%262;",
		"1 entry could not be read: entry 5",
		"requests left out: 1 for styles, scripts, pictures or fonts, 1 to other sites",
	}
	if diff := cmp.Diff(want, outline(t, "buy.har", "\ufeff\r\n"+harText)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	suite, _ := readText(t, "buy.har", harText)
	headers := []browser.Pair{{Name: "Accept", Value: "text/html"}, {Name: "Content-Type", Value: "application/x-www-form-urlencoded"}}
	if diff := cmp.Diff(headers, suite.Cases[0].Requests[1].Headers); diff != "" {
		t.Errorf("a credential would be replayed (-want +got):\n%s", diff)
	}
}

func TestAHARFromAThirdCopyOfTheSite(t *testing.T) {
	got := outline(t, "a.har", `{"log": {"entries": [{"request": {"method": "GET", "url": "http://localhost:3000/a"}}, {"request": {"method": "GET", "url": "http://ads.example/b"}}]}}`)
	if got[0] != "a: GET /a 0;" || !strings.Contains(got[1], "those to http://localhost:3000") {
		t.Errorf("got %q", got)
	}
}

func TestBadFilesGetAdvice(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "it is empty",
		"hello\nworld":             "neither a HAR file nor an access log",
		"\x89PNG\x00\xff":          "neither a HAR file nor an access log",
		harText[:200]:              "export it again",
		`{"level": "info"}`:        `no "log" with "entries"`,
		`{"log": {"entries": []}}`: "no request to replay",
		strings.Repeat(`h - - [10/Oct/2025:13:00:00 +0000] "GET /" 200 1`+"\n", MaxRequests+1): "limit of 200,000",
	} {
		if _, err := readText(t, "file", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
	if _, err := Read([]string{filepath.Join(t.TempDir(), "none.har")}, Options{}); err == nil || !strings.Contains(err.Error(), "check the path") {
		t.Errorf("a missing file: %v", err)
	}
}

// Whatever a file holds, no request may leave the site.
func FuzzParse(f *testing.F) {
	f.Add(accessLog)
	f.Add(harText)
	f.Add(`h - - [10/Oct/2025:13:00:00 +0000] "GET /@evil.example\x2F HTTP/1.1" 200 1`)
	f.Fuzz(func(t *testing.T, text string) {
		site := baseOf(t, "https://shop.example")
		entries, _, _ := parse(strings.NewReader(text))
		entries, _ = Options{Sites: []crawl.Base{site}}.place(entries)
		for _, c := range group("a", entries, time.Minute) {
			for _, r := range c.Requests {
				if address := site.URL(r.Name); !strings.HasPrefix(address, "https://shop.example/") {
					t.Errorf("%q goes to %s", r.Name, address)
				}
			}
		}
	})
}
