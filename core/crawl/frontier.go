package crawl

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// maxVariants bounds calendars, filters and sort orders, which never run out.
const maxVariants = 20

// Frontier picks the pages to visit from the names that it is offered. The same
// offers in the same order give the same pages.
type Frontier struct {
	ignore   []string
	limit    int
	seen     map[string]bool
	taken    int
	variants map[string]int // by path
	leftOut  int
}

// NewFrontier takes at most limit pages, none of them under an ignored path.
func NewFrontier(ignore []string, limit int) *Frontier {
	return &Frontier{ignore: ignore, limit: limit, seen: map[string]bool{}, variants: map[string]int{}}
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

// Offer reports whether a page that was found is new and to be visited.
func (f *Frontier) Offer(name string) bool {
	if !f.Pass(name) || LeftOut(f.ignore, name) {
		return false
	}
	if where, _, hasQuery := strings.Cut(name, "?"); hasQuery {
		if f.variants[where]++; f.variants[where] > maxVariants {
			return false
		}
	}
	if f.taken >= f.limit {
		f.leftOut++
		return false
	}
	f.taken++
	return true
}

// Warnings says what the limits left out.
func (f *Frontier) Warnings() []string {
	var warnings []string
	if f.leftOut > 0 {
		warnings = append(warnings, fmt.Sprintf("max_pages (%d) was reached and at least %d more were not compared; raise it, or add ignore-paths", f.limit, f.leftOut))
	}
	for _, where := range slices.Sorted(maps.Keys(f.variants)) {
		if n := f.variants[where]; n > maxVariants {
			warnings = append(warnings, fmt.Sprintf("%s was found with %d queries; only the first %d were compared", where, n, maxVariants))
		}
	}
	return warnings
}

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
