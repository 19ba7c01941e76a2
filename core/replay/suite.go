// Package replay reads recorded requests from HAR files and access logs, groups
// them into test cases, and sends a test case to a site as one visitor would.
package replay

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pagepair/core/atomicfile"
	"pagepair/core/browser"
	"pagepair/core/crawl"
)

// Limits of one replay.
const (
	MaxRequests  = 200_000
	MaxFileBytes = 512 << 20
)

var (
	errTooLarge = errors.New("it is larger than the limit of 512 MB; replay a part of it")
	errTooMany  = errors.New("it has more requests than the limit of 200,000; replay a part of it")
)

// Request is one recorded request. It has no cookie and no credential header.
type Request struct {
	Method string
	// Name is the path and query below the site's address.
	Name    string
	Headers []browser.Pair
	Body    string
	// Status is the recorded answer's, or 0. Redirect is the name it led to, if that is known.
	Status   int
	Redirect string
}

// Writes reports whether the request may change something on a server.
func (r Request) Writes() bool { return r.Method != http.MethodGet && r.Method != http.MethodHead }

// Case is what one user did in one sitting.
type Case struct {
	Name     string
	Requests []Request
}

// Suite is the test cases of some files.
type Suite struct {
	Cases []Case
	// Warnings count what could not be read, or was left out.
	Warnings []string
}

// Options say which requests are kept, and how they are grouped.
type Options struct {
	// Sites are production and staging. Requests recorded on either are kept.
	Sites []crawl.Base
	// Ignore holds patterns as in ignore-paths.
	Ignore []string
	// Pause is the silence after which a user's next request starts a new test case.
	Pause time.Duration
	// Assets keeps style sheets, scripts, pictures and fonts.
	Assets bool
}

// An entry is a request as a file has it, with whole addresses in Name and Redirect,
// or in a log with paths from the host's root.
type entry struct {
	Request
	user  string
	when  time.Time
	asset bool
}

// Read reads HAR files and access logs, which may be packed as .gz.
func Read(paths []string, o Options) (*Suite, error) {
	suite, taken, total := &Suite{}, map[string]int{}, 0
	for _, file := range paths {
		entries, warnings, err := readFile(file)
		if total += len(entries); err == nil && total > MaxRequests {
			err = errTooMany
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, atomicfile.Cause(err))
		}
		entries, left := o.place(entries)
		if warnings = append(warnings, left...); len(entries) == 0 {
			return nil, fmt.Errorf("%s has no request to replay; %s", file, cmp.Or(strings.Join(warnings, "; "), "record again, and use the site before you close the browser"))
		}
		for _, warning := range warnings {
			suite.Warnings = append(suite.Warnings, filepath.Base(file)+": "+warning)
		}
		name := strings.TrimSuffix(filepath.Base(file), ".gz")
		name = strings.TrimSuffix(name, filepath.Ext(name))
		if taken[name]++; taken[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, taken[name])
		}
		suite.Cases = append(suite.Cases, group(name, entries, o.Pause)...)
	}
	return suite, nil
}

func readFile(name string) ([]entry, []string, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, nil, fmt.Errorf("%v; check the path", atomicfile.Cause(err)) //nolint:errorlint // Cause would strip the advice
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, nil, errors.New("it is a folder; name the HAR files or logs in it")
	} else if err == nil && info.Size() > MaxFileBytes {
		return nil, nil, errTooLarge
	}
	var in io.Reader = file
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		if in, err = gzip.NewReader(file); err != nil {
			return nil, nil, fmt.Errorf("it cannot be unpacked (%w); copy it again", err)
		}
	}
	limited := &io.LimitedReader{R: in, N: MaxFileBytes + 1}
	entries, warnings, err := parse(limited)
	if limited.N <= 0 {
		err = errTooLarge
	}
	return entries, warnings, err
}

func parse(in io.Reader) ([]entry, []string, error) {
	text := bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	start, _ := text.Peek(512) // a shorter file gives what it has
	if bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")) {
		return parseHAR(text)
	}
	return parseLog(text)
}

var (
	assetExtensions = strings.Fields(".css .js .mjs .map .wasm .png .jpg .jpeg .gif .webp .avif .svg .ico .woff .woff2 .ttf .otf .eot .mp3 .mp4 .webm .webmanifest")
	methods         = []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}
)

// place names each request below its site, and drops those that are not replayed.
func (o Options) place(entries []entry) (kept []entry, warnings []string) {
	name := func(address string) (string, bool) { return nameOn(o.Sites, address) }
	if len(entries) > 0 && !slices.ContainsFunc(entries, func(e entry) bool { _, ok := name(e.Name); return ok }) {
		// It was recorded on a third copy of the site, or behind a proxy that cuts the folder off.
		first := entries[max(0, slices.IndexFunc(entries, func(e entry) bool { return !e.asset }))]
		origin := "http://host"
		if u, err := url.Parse(first.Name); err == nil && u.Host != "" {
			origin = u.Scheme + "://" + u.Host
			warnings = append(warnings, fmt.Sprintf("no request is on either site, so those to %s are replayed", origin))
		}
		if base, err := crawl.ParseBase(origin); err == nil {
			name = func(address string) (string, bool) { return nameOn([]crawl.Base{base}, address) }
		}
	}
	var elsewhere, assets, ignored, odd int
	for _, e := range entries {
		var here bool
		e.Name, here = name(e.Name)
		e.Redirect, _ = name(e.Redirect)
		where, _, _ := strings.Cut(e.Name, "?")
		switch {
		case !here:
			elsewhere++
		case !slices.Contains(methods, e.Method):
			odd++
		case !o.Assets && !e.Writes() && (e.asset || slices.Contains(assetExtensions, strings.ToLower(path.Ext(where)))):
			assets++
		case crawl.Ignored(o.Ignore, e.Name):
			ignored++
		default:
			kept = append(kept, e)
		}
	}
	var parts []string
	for i, n := range []int{assets, elsewhere, ignored, odd} {
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", []string{"for styles, scripts, pictures or fonts", "to other sites", "under ignore-paths", "with a method such as OPTIONS"}[i]))
		}
	}
	if parts != nil {
		warnings = append(warnings, "requests left out: "+strings.Join(parts, ", "))
	}
	return kept, warnings
}

// nameOn takes a whole address, or a path from the root of a site's host.
func nameOn(sites []crawl.Base, address string) (string, bool) {
	address, _, _ = strings.Cut(address, "#")
	for i, site := range sites {
		whole := address
		if strings.HasPrefix(address, "/") {
			origin := site.Site(browser.Auth{}).Origin
			whole = origin.String() + address
		}
		if name, ok := site.Name(whole); ok && !sites[(i+1)%len(sites)].Claims(whole, site) {
			return name, true
		}
	}
	return "", false
}

// group makes a test case of each user's requests until a pause, in order of
// their starts. A name has no address or user name, which are personal data.
func group(name string, entries []entry, pause time.Duration) (cases []Case) {
	slices.SortStableFunc(entries, func(a, b entry) int { return a.when.Compare(b.when) })
	type sitting struct {
		index int
		last  time.Time
	}
	sittings := map[string]sitting{}
	for _, e := range entries {
		s, known := sittings[e.user]
		if !known || e.when.Sub(s.last) > pause {
			s.index = len(cases)
			cases = append(cases, Case{Name: fmt.Sprintf("%s %d", name, len(cases)+1)})
		}
		cases[s.index].Requests = append(cases[s.index].Requests, e.Request)
		sittings[e.user] = sitting{s.index, e.when}
	}
	if len(cases) == 1 {
		cases[0].Name = name
	}
	return cases
}

// unread words the warning about lines or entries that could not be read.
func unread(one, many string, numbers []int) []string {
	const most = 20
	switch len(numbers) {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("1 %s could not be read: %[1]s %d", one, numbers[0])}
	}
	list := strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers[:min(len(numbers), most)]), "[]"), " ", ", ")
	if len(numbers) > most {
		list += fmt.Sprintf(" and %d more", len(numbers)-most)
	}
	return []string{fmt.Sprintf("%d %s could not be read: %[2]s %s", len(numbers), many, list)}
}
