package crawl

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const (
	// firstQueries is how many queries of one path are taken at once. The others wait
	// for all other pages, so that filters and sort orders do not use up the limit.
	firstQueries = 20
	// LongestChain bounds calendars and other rows of queries, each found only from the last, which never run out.
	LongestChain = 40
)

// Frontier picks the pages to visit from the names that it is offered. The same
// offers in the same order give the same pages.
type Frontier struct {
	ignore  []string
	limit   int
	seen    map[string]bool
	taken   int
	queries map[string]int // by path
	// chain counts, for a page with a query, the pages with one that led to it in a row, itself included.
	chain   map[string]int
	waiting []string
	beyond  []string
	endless []string
	// putOff is set if every page waits.
	putOff bool
}

// PutAllOff makes every page wait, so that a sample can be drawn from many at once.
func (f *Frontier) PutAllOff() { f.putOff = true }

// Thin lets a function choose which of the waiting pages stay.
func (f *Frontier) Thin(keep func(waiting []string) []string) { f.waiting = keep(f.waiting) }

// NewFrontier takes at most limit pages, none of them under an ignored path.
func NewFrontier(ignore []string, limit int) *Frontier {
	return &Frontier{ignore: ignore, limit: limit, seen: map[string]bool{}, queries: map[string]int{}, chain: map[string]int{}}
}

// List counts a page that the tester named, which no rule leaves out.
func (f *Frontier) List(name string) {
	if f.Pass(name) {
		f.taken++
	}
}

// Knows reports whether a name has been listed, offered or passed.
func (f *Frontier) Knows(name string) bool { return f.seen[name] }

// Pass reports whether an address that will not be visited is new. It counts toward no limit.
func (f *Frontier) Pass(name string) bool {
	fresh := !f.seen[name]
	f.seen[name] = true
	return fresh
}

// Offer reports whether a page that was found is new and to be visited now. from is the page that links to it, if any.
func (f *Frontier) Offer(name, from string) bool {
	if !f.Pass(name) || LeftOut(f.ignore, name) {
		return false
	}
	if where, _, hasQuery := strings.Cut(name, "?"); hasQuery {
		if f.chain[name] = f.chain[from] + 1; f.chain[name] > LongestChain {
			f.endless = append(f.endless, name)
			return false
		}
		if f.queries[where]++; f.queries[where] > firstQueries {
			f.waiting = append(f.waiting, name)
			return false
		}
	}
	if f.putOff {
		f.waiting = append(f.waiting, name)
		return false
	}
	return f.take(name)
}

// Take is Offer for an address that must not wait, and that leads nowhere.
func (f *Frontier) Take(name string) bool { return f.Pass(name) && f.take(name) }

// Waiting returns the pages that were put off, once no other is left.
func (f *Frontier) Waiting() []string {
	names := slices.DeleteFunc(f.waiting, func(name string) bool { return !f.take(name) })
	f.waiting = nil
	return names
}

func (f *Frontier) take(name string) bool {
	if f.taken >= f.limit {
		f.beyond = append(f.beyond, name)
		return false
	}
	f.taken++
	return true
}

// Beyond lists the pages that the limit left out.
func (f *Frontier) Beyond() []string { return f.beyond }

// Endless lists the pages at which a row of queries was cut.
func (f *Frontier) Endless() []string { return f.endless }

// LeftOut reports whether a page is not to be visited unasked: it is ignored or is a download.
func LeftOut(ignore []string, name string) bool { return Ignored(ignore, name) || isDownload(name) }

// Ignored reports whether a pattern of ignore-paths covers the page: as a glob,
// or as the page's path or a folder above it.
func Ignored(patterns []string, name string) bool {
	where := pathOf(name)
	return slices.ContainsFunc(patterns, func(written string) bool {
		pattern := "/" + strings.Trim(strings.TrimSpace(written), "/")
		under := pattern + "/**"
		if pattern == "/" {
			under = pattern
		}
		return pattern == name || strings.HasPrefix(where+"/", pattern+"/") ||
			doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(under, name) || doublestar.MatchUnvalidated(under, where)
	})
}

func pathOf(name string) string {
	if end := strings.IndexAny(name, "?#"); end >= 0 {
		return name[:end]
	}
	return name
}

var downloads = strings.Fields(`7z apk avi bin bz2 csv deb dmg doc docx eps epub exe flac gz ics iso jar mkv mov mp3 mp4 msi
	odp ods odt ogg pdf pkg ppt pptx ps rar rpm rtf tar tgz vcf wav webm whl xls xlsx xz zip zst
	atom avif bmp gif ico jpeg jpg json png rss svg tif tiff txt webp xml`)

// isDownload also covers pictures, feeds and data, which are not pages either.
func isDownload(name string) bool {
	return slices.Contains(downloads, strings.ToLower(strings.TrimPrefix(path.Ext(pathOf(name)), ".")))
}
