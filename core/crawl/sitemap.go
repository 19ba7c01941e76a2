package crawl

import (
	"bufio"
	"compress/gzip"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxSitemapBytes = 50 << 20 // unpacked; the limit of the sitemap protocol
	maxSitemaps     = 1000
)

// ErrNoSitemap is returned when the site answers that it has no such file.
var ErrNoSitemap = errors.New("the site has no such file")

// ErrEmptySitemap is returned for one that lists no page of the site.
var ErrEmptySitemap = errors.New("lists no page; check that it is the right file, or take sitemap out of the project")

// Sitemap returns the names of the pages in a site's sitemap and in those that
// it is an index of, in their order. It stops reading more files once it has
// more than enough names.
//
// A staging site often serves production's sitemap, and a copy of a site its
// original's, so host names are not relied on: every file is read from this
// site, and a list with no page on either site is taken by its paths.
func Sitemap(ctx context.Context, client *http.Client, site, other Base, written string, enough int) ([]string, error) {
	first, err := Listed(written, site, other)
	if err != nil {
		return nil, err
	}
	var names []string
	queue := []string{first}
	for i := 0; i < len(queue) && len(names) <= enough; i++ {
		if i == maxSitemaps {
			return nil, fmt.Errorf("the sitemap %s leads to more than %d others; name one of them instead", first, maxSitemaps)
		}
		list, err := fetchSitemap(ctx, client, site.URL(queue[i]))
		if i > 0 && errors.Is(err, ErrNoSitemap) {
			err = fmt.Errorf("%s lists it, but the site has no such file", first)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the sitemap %s: %w", queue[i], err)
		}
		names = append(names, namesOf(list.Pages, site, other)...)
		for _, name := range namesOf(list.Sitemaps, site, other) {
			if !slices.Contains(queue, name) {
				queue = append(queue, name)
			}
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("the sitemap %s %w", first, ErrEmptySitemap)
	}
	return names, nil
}

func namesOf(addresses []string, site, other Base) []string {
	var names, byPath []string
	for _, address := range addresses {
		u, err := url.Parse(strings.TrimSpace(address))
		if err != nil || u.String() == "" {
			continue
		}
		owner := site
		if other.Claims(u.String(), site) {
			owner = other
		}
		if name, ok := owner.Name(u.String()); ok {
			names = append(names, name)
		} else if name, ok := site.below(u); ok {
			byPath = append(byPath, name)
		} else if name, ok := other.below(u); ok {
			byPath = append(byPath, name)
		}
	}
	if len(names) == 0 {
		return byPath
	}
	return names
}

type sitemap struct {
	XMLName  xml.Name
	Pages    []string `xml:"url>loc"`
	Sitemaps []string `xml:"sitemap>loc"`
}

func fetchSitemap(ctx context.Context, client *http.Client, address string) (*sitemap, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	switch response.StatusCode {
	case http.StatusOK:
		return parseSitemap(response.Body)
	case http.StatusNotFound, http.StatusGone:
		return nil, ErrNoSitemap
	default:
		return nil, fmt.Errorf("the site answered %s", response.Status)
	}
}

func parseSitemap(body io.Reader) (*sitemap, error) {
	buffered := bufio.NewReader(body)
	body = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		var err error
		if body, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	limited := &io.LimitedReader{R: body, N: maxSitemapBytes}
	decoder := xml.NewDecoder(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	decoder.Strict = false // hand-made sitemaps leave the & of a query unescaped
	decoder.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return r, nil // already converted, by its byte order mark
		}
		return charset.NewReaderLabel(label, r)
	}
	var list sitemap
	err := decoder.Decode(&list)
	switch {
	case limited.N == 0:
		return nil, fmt.Errorf("it is larger than %d MB", maxSitemapBytes>>20)
	case list.XMLName.Local != "urlset" && list.XMLName.Local != "sitemapindex":
		return nil, errors.New("it is not an XML sitemap; check the address, and whether it needs a sign-in")
	}
	return &list, err
}
