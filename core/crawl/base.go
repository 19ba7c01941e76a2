// Package crawl decides which pages of a site are compared: it maps addresses to
// names that both sides share, reads sitemaps, and orders the links found.
package crawl

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/lazy"
)

// Base is a site's address. Its path and query carry to every page.
type Base struct {
	address url.URL
	// folder is the escaped path that names are appended to, with no final slash.
	folder string
}

// ParseBase reads a site's address. One that ends in a file, such as
// /docs/index.html, is the start page of that file's folder.
func ParseBase(address string) (Base, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return Base{}, fmt.Errorf("%q is not a web address; write it like https://shop.example", address)
	}
	folder := u.EscapedPath()
	if slices.Contains([]string{".html", ".htm", ".php", ".asp", ".aspx", ".jsp"}, strings.ToLower(path.Ext(folder))) {
		folder = path.Dir(folder)
	}
	return Base{address: *u, folder: strings.TrimRight(folder, "/")}, nil
}

// Site is the base's origin with a way in. A user name and password in the
// address count as basic authentication.
func (b Base) Site(auth browser.Auth) browser.Site {
	if user := b.address.User; user != nil && auth.User == "" {
		auth.User = user.Username()
		auth.Password, _ = user.Password()
	}
	return browser.Site{Origin: url.URL{Scheme: b.address.Scheme, Host: browser.Spelled(b.address.Host)}, Auth: auth}
}

// URL is the address of the page with that name. The start page, "/", is the
// base as it was typed.
func (b Base) URL(name string) string {
	rest, route, _ := strings.Cut(name, "#")
	where, query, _ := strings.Cut(rest, "?")
	address := b.address.Scheme + "://" + b.address.Host
	if name == "/" {
		route = b.address.EscapedFragment()
	}
	if where == "/" && b.address.Path != "" {
		address += b.address.EscapedPath()
	} else {
		address += b.folder + where
	}
	own := parameters(query)
	carried := slices.DeleteFunc(parameters(b.address.RawQuery), func(p string) bool { return hasKey(own, p) })
	if all := slices.Concat(own, carried); len(all) > 0 {
		address += "?" + strings.Join(all, "&")
	}
	if route != "" {
		address += "#" + route
	}
	return address
}

// Name is an address's path below the base, with its query and route. It is
// false for an address elsewhere.
func (b Base) Name(address string) (string, bool) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || !b.sameHost(u) {
		return "", false
	}
	return b.below(u)
}

func (b Base) below(u *url.URL) (string, bool) {
	name, ok := strings.CutPrefix(WithoutSessionFolder(readable(u.EscapedPath())), WithoutSessionFolder(readable(b.folder)))
	if !ok || name != "" && name[0] != '/' {
		return "", false
	}
	if name == "" || u.Path == b.address.Path {
		name = "/"
	}
	carried := parameters(b.address.RawQuery)
	own := slices.DeleteFunc(parameters(u.RawQuery), func(p string) bool { return slices.Contains(carried, p) })
	if len(own) > 0 {
		name += "?" + strings.Join(own, "&")
	}
	if route := u.EscapedFragment(); isRoute(route) && (name != "/" || route != b.address.EscapedFragment()) {
		name += "#" + route
	}
	return name, true
}

// sessionFolder is where ASP.NET keeps a session that has no cookie: /(S(lit3py55t21z5v55vlm25s55))/.
var sessionFolder = lazy.Compile(`/\((?:[A-Z]\([\w-]+\))+\)(/|$)`)

// WithoutSessionFolder is an address as a new visitor would ask for it.
func WithoutSessionFolder(address string) string { return sessionFolder.ReplaceAllString(address, "/") }

// Claims reports whether an address is this site's and not the other's, which
// may lie in a folder of this one or around it.
func (b Base) Claims(address string, other Base) bool {
	u, err := url.Parse(address)
	if _, ours := b.Name(address); err != nil || !ours {
		return false
	}
	if _, theirs := other.Name(address); !theirs {
		return true
	}
	if len(b.folder) != len(other.folder) {
		return len(b.folder) > len(other.folder)
	}
	return b.exact(u) && !other.exact(u)
}

func (b Base) exact(u *url.URL) bool {
	return u.Scheme == b.address.Scheme && browser.Spelled(u.Host) == browser.Spelled(b.address.Host)
}

// sameHost takes HTTP and HTTPS, with and without "www.", for one site, since
// most sites redirect three of those spellings to the fourth.
func (b Base) sameHost(u *url.URL) bool {
	spelling := func(u *url.URL) string {
		port := browser.Port(u)
		if port == "443" {
			port = "80"
		}
		return strings.TrimPrefix(browser.Spelled(u.Hostname()), "www.") + ":" + port
	}
	return (u.Scheme == "http" || u.Scheme == "https") && spelling(u) == spelling(&b.address)
}

// isRoute tells "#/cart" and "#!cart" from an anchor within the page.
func isRoute(fragment string) bool {
	return strings.IndexAny(fragment, "/!") == 0 && strings.Trim(fragment, "/!") != ""
}

// readable undoes the escapes of a path that change nothing, so that "/caf%C3%A9"
// and "/café" are one page.
func readable(escaped string) string {
	segments := strings.Split(escaped, "/")
	for i, segment := range segments {
		plain, err := url.PathUnescape(segment)
		if err == nil && !strings.ContainsAny(plain, `/\?#%`) && plain == strings.TrimSpace(plain) &&
			!strings.ContainsFunc(plain, func(r rune) bool { return r < ' ' || r == '\uFFFD' }) {
			segments[i] = plain
		}
	}
	return strings.Join(segments, "/")
}

func parameters(query string) []string {
	return strings.FieldsFunc(query, func(r rune) bool { return r == '&' })
}

func hasKey(among []string, parameter string) bool {
	key, _, _ := strings.Cut(parameter, "=")
	return slices.ContainsFunc(among, func(p string) bool { return p == key || strings.HasPrefix(p, key+"=") })
}

// Listed is the name of a page as a tester wrote it: a path, with or without
// its slash, or a whole address on one of the sites.
func Listed(written string, bases ...Base) (string, error) {
	written = strings.TrimSpace(written)
	if u, err := url.Parse(written); err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return "/" + strings.TrimPrefix(written, "/"), nil
	}
	for i, base := range bases {
		if name, ok := base.Name(written); ok && !bases[(i+1)%len(bases)].Claims(written, base) {
			return name, nil
		}
	}
	return "", fmt.Errorf("the page %s is on neither site; write its path, such as /cart", written)
}
